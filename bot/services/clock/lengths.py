"""Lengths of time, as people write them and as the bot says them."""

import re
from datetime import timedelta

from bot.rules.errors import Refusal
from bot.rules.text import counted, listed, quoted

SHORTEST = timedelta(minutes=5)
LONGEST = timedelta(days=90)

_MINUTES = {"f": 14 * 24 * 60, "w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_COUNTS = {"a": 1, "an": 1, "another": 1, "half": 0.5, "quarter": 0.25, "3 quarters": 0.75, "couple": 2}
_PART = (
    r"(?:(?:an? )?(half|quarter|3 quarters|couple)(?: of)?(?: an?)?[ -]|(an?|another) |([0-9]{0,6}\.?[0-9]{1,6}))"
    r"( and a half)?[ -]?(?:(?:more|extra) )?"
    r"(fortnights?|w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)(?![a-z])"
    r"( and a half(?![ -](?:an? )?(?:hour|day|week)))?"
)
LENGTH = rf"{_PART}(?:[ ,]*(?:and )?{_PART})*"
"""The pattern of a length, in lower case and with its whole numbers in digits."""


def length_of(text: str) -> timedelta:
    """Add up a text that matches `LENGTH`."""
    minutes, units = 0.0, set()
    for share, article, digits, half_before, unit, half_after in re.findall(_PART, text):
        if unit[0] in units:
            raise Refusal(f"{quoted(text)} gives two lengths. Give one, like 36h.")
        units.add(unit[0])
        count = float(digits) if digits else _COUNTS[share or article]
        minutes += (count + 0.5 * bool(half_before or half_after)) * _MINUTES[unit[0]]
    # Past every limit, but within the calendar.
    return timedelta(minutes=min(round(minutes), 10 * LONGEST / timedelta(minutes=1)))


def in_words(length: timedelta) -> str:
    hours, minutes = divmod(int(length.total_seconds()) // 60, 60)
    days, hours = divmod(hours, 24) if hours > 48 else (0, hours)
    parts = [counted(count, unit) for count, unit in ((days, "day"), (hours, "hour"), (minutes, "minute")) if count]
    return listed(parts)
