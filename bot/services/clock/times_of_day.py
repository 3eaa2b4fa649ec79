"""Times of day as people write them, and the questions to ask about those that could mean two things."""

import re
from datetime import timedelta
from typing import NamedTuple

from bot.rules.errors import Refusal
from bot.rules.text import quoted

CLOCK = (
    r"(?:12(?::00)? ?)?(?P<word>noon|midday|midnight)|"
    r"(?:(?:a )?(?P<share>half past|quarter past|quarter to) )?"
    r"(?P<hour>[0-9]{1,2})(?:(?P<mark>[:.]?)(?P<minute>[0-9]{2})(?::[0-5][0-9](?:\.[0-9]+)?)?)?"
    r"(?P<oclock> ?oclock)?(?: ?(?P<half>[ap])(?:\.? ?m\b|(?<=[0-9][ap]))|(?<=[0-9:]{4}) ?h(?:ours|rs)?)?"
)
"""The pattern of a time of day, in lower case and with its numbers in digits."""

_SHARES = {"half past": 30, "quarter past": 15, "quarter to": -15}
# The hours that each part of a day can cover. A night runs on into the next day.
_PARTS = {"morning": range(1, 12), "afternoon": range(12, 19), "evening": range(16, 25), "night": range(17, 29)}


class Clock(NamedTuple):
    minutes: int
    """Minutes after the start of the day. A midnight that ends the day is a whole day's worth."""
    twelve_hour: bool = False
    """Whether it could as well be twelve hours later."""
    certain: bool = True
    """Whether it can be taken as it stands, when nothing else says which half of the day is meant."""


def clock_of(found: re.Match[str]) -> Clock:
    """Read a match of `CLOCK`."""
    if found["word"]:
        return Clock(60 * (24 if found["word"] == "midnight" else 12))
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if minute > 59 or (not 1 <= hour <= 12 if half else 60 * hour + minute > 24 * 60):
        raise Refusal(f"{quoted(found[0])} is not a time of day. Type one like 8pm or 20:00, or a length like 36h.")
    if found["share"]:
        if found["minute"] or (found["share"] == "quarter to" and hour % 12 == 0):
            raise Refusal(f"I cannot be sure when {quoted(found[0])} is. Type it in digits, like 23:45.")
        minute = _SHARES[found["share"]]
    if half:
        hour = hour % 12 + 12 * (half == "p")
        return Clock(60 * hour + minute, certain=bool(hour or minute))
    # Two digits and their minutes are the 24-hour clock, as the bot itself writes it.
    full = len(found["hour"]) == 2 and bool(found["minute"])
    said_as_time = found["minute"] or found["oclock"] or found.string[: found.start()].endswith(("at ", "@", "@ "))
    return Clock(60 * hour + minute, 1 <= hour <= 12, full or (not 1 <= hour <= 12 and bool(said_as_time)))


def time_into_day(clock: Clock, typed: str, part_of_day: str | None, *, day_is_named: bool) -> timedelta:
    """Return how long after the start of the named day a time comes, or ask if it could be two times."""
    hour, minute = divmod(clock.minutes, 60)
    # Four at night could be the end of the afternoon or the start of the morning.
    if part_of_day == "night" and clock.twelve_hour and hour == 4:
        clock = clock._replace(certain=False)
    elif part_of_day:
        readings = (hour % 12, hour % 12 + 12, hour % 12 + 24) if clock.twelve_hour else (hour, hour + 24)
        if fitting := [each for each in readings if each in _PARTS[part_of_day]]:
            return timedelta(hours=fitting[0], minutes=minute)
        raise Refusal(f"{quoted(typed)} is not in the {part_of_day}. Give only the day and the time, like fri 8pm.")
    if clock.certain:
        return timedelta(minutes=clock.minutes)
    if clock.twelve_hour:
        time = f"{hour}:{minute:02}" if minute else hour
        choices = "noon or midnight" if time == 12 else f"{time}am or {time}pm"
        raise Refusal(f"{quoted(typed)} could be in either half of the day. Type {choices} in its place.")
    if hour:
        raise Refusal(f"{quoted(typed)} could be a date or a time. For the time, type {hour}:00.")
    if day_is_named:
        raise Refusal(
            f"{quoted(typed)} could be the start or the end of that day. "
            "Type midnight in its place for the end, or 00:00 for the start."
        )
    return timedelta(days=1)
