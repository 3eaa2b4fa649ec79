"""Deadlines as people write them. Only a short, strict set of forms is read: a wrong guess would cost a turn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.errors import Refusal
from bot.rules.text import counted, fold, listed, nearest, plain, quoted

SHORTEST = timedelta(minutes=5)
LONGEST = timedelta(days=90)
_LEAST_NOTICE = timedelta(hours=12)
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_MINUTES = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_PART = r"([0-9]{1,5}(?:\.[0-9]{1,2})?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?)(?![a-z])"
_LENGTH = re.compile(rf"(?:{_PART}[\s,]*(?:and\s+)?)+")
_CLOCK = re.compile(
    r"(?:^|(?<=[\s,t]))(?:at\s+)?(?:([0-9]{1,2})(?:[:.]([0-9]{2}))?\s*([ap])\.?m\.?|([0-9]{1,2})[:.]([0-9]{2})|(noon))$"
)
_STAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_MOMENTS = "Try +12h, -6h, 36h (from now), fri 20:00, tomorrow 8pm, or 2027-03-14 20:00."


def _tidy(text: str) -> str:
    """Text too long to be a time is unreadable: a part of it could mean something else."""
    return " ".join(plain(text).strip('`"“”.! ').split()) if len(text) <= 200 else ""


def _length(text: str) -> timedelta | None:
    text = re.sub(r"^(?:an?|one) ", "1 ", text)
    if not _LENGTH.fullmatch(text):
        return None
    minutes = sum(float(number) * _MINUTES[unit[0]] for number, unit in re.findall(_PART, text))
    # Past every limit, but within the calendar.
    return min(timedelta(minutes=round(minutes)), 10 * LONGEST)


def _clock(text: str) -> tuple[str, time] | None:
    """A time of day at the end of the text, and what comes before it. "8pm friday" is turned round first."""
    match = _CLOCK.search(text)
    if not match and (first := re.fullmatch(r"((?:at )?[0-9:.]+ ?(?:[ap]m)?|noon),? ([a-z].*)", text)):
        match = _CLOCK.search(text := f"{first[2]} {first[1]}")
    if not match:
        return None
    hour, minute = (12, 0) if match[6] else (int(match[1] or match[4]), int(match[2] or match[5] or 0))
    if minute > 59 or (not 1 <= hour <= 12 if match[3] else hour > 23):
        raise Refusal(f"{quoted(match[0])} is not a time of day.")
    if match[3]:
        hour = hour % 12 + 12 * (match[3] == "p")
    elif text.startswith("tonight") and 1 <= hour < 12:
        hour += 12
    return text[: match.start()].strip(" ,"), time(hour, minute)


def _weekday(word: str) -> int | None:
    word = "wed" if word == "weds" else word
    fitting = [index for index, day in enumerate(_DAYS) if len(word) >= 2 and f"{day}s".startswith(word)]
    return fitting[0] if fitting else None


def _days(text: str) -> tuple[int, ...]:
    """Days of the week, as a list or a range. None at all, if any word is not a day."""
    text = re.sub(r" ?- ?| to ", "-", text.replace("weekdays", "mon-fri"))
    days: set[int] = set()
    for word in re.findall(r"[^\s,;/+.]+", text):
        if word in ("and", "every", "each", "on"):
            continue
        ends = [_weekday(end) for end in ("mon-sun" if word in ("daily", "day") else word).split("-", 1)]
        first, last = ends[0], ends[-1]
        if first is None or last is None:
            return ()
        days |= {(first + ahead) % len(_DAYS) for ahead in range((last - first) % len(_DAYS) + 1)}
    return tuple(sorted(days))


def _date(text: str, today: date) -> date | None:
    """Year first, or with the month's name: 3/4 is two different days."""
    if written := re.fullmatch(r"(2[0-9]{3})[-/]([0-9]{1,2})[-/]([0-9]{1,2})t?", text):
        return date(*map(int, written.groups()))
    text = re.sub(r"^([a-z]+) ([0-9]{1,2}(?:st|nd|rd|th)?)\b", r"\2 \1", text.replace(",", ""))
    named = re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)? ([a-z]{3,})(?: (2[0-9]{3}))?", text)
    months = [number for number, month in enumerate(_MONTHS, 1) if named and month.startswith(named[2])]
    if not named or not months:
        return None
    # In December, January is next year's; last week is still the past.
    year = int(named[3]) if named[3] else today.year + (today.month - months[0] > 6)
    return date(year, months[0], int(named[1]))


def _at(day: date, clock: time, zone: ZoneInfo) -> datetime:
    """A time that the clocks skip comes an hour later; one that they repeat comes the first time."""
    return datetime.combine(day, clock, zone).astimezone(UTC)


def in_words(length: timedelta) -> str:
    hours, minutes = divmod(int(length.total_seconds()) // 60, 60)
    days, hours = divmod(hours, 24) if hours > 48 else (0, hours)
    parts = [counted(count, unit) for count, unit in ((days, "day"), (hours, "hour"), (minutes, "minute")) if count]
    return listed(parts)


def read_length(text: str) -> timedelta:
    """A length, where none is a fair answer."""
    if (tidy := _tidy(text)) in ("0", "none", "off", "no"):
        return timedelta()
    if (length := _length(tidy)) is None or length > LONGEST:
        raise Refusal(f"I cannot read {quoted(text)} as a length of up to {in_words(LONGEST)}. Try 6h, 1d, or none.")
    return length


@cache
def time_zones() -> dict[str, str]:
    return {fold(name): name for name in sorted(available_timezones()) if "/" in name or name == "UTC"}


def read_time_zone(text: str) -> str:
    zones, wanted = time_zones(), fold(text)
    # "Etc/GMT+2" is two hours behind GMT, and folds to the same words as "Etc/GMT-2".
    usable = {folded: name for folded, name in zones.items() if not name.startswith("Etc/")}
    cities = [name for name in usable.values() if fold(name.rsplit("/", 1)[-1]) == wanted]
    if wanted in usable or cities:
        return usable.get(wanted) or cities[0]
    near = nearest(text, usable.values())
    hint = (
        f"Did you mean {near}?" if near else "Name a city, like Europe/London, so that I can follow its clock changes."
    )
    raise Refusal(f"I know no time zone {quoted(text)}. {hint}")


@dataclass(frozen=True)
class Cadence:
    """How long turns last: a length, or until the next of some fixed local times."""

    length: timedelta | None = None
    days: tuple[int, ...] = ()
    clock: time = time()

    @classmethod
    def read(cls, text: str) -> "Cadence":
        tidy = _tidy(text)
        if (length := _length(tidy.removeprefix("every "))) is not None:
            if not SHORTEST <= length <= LONGEST:
                raise Refusal(f"A turn can last from {in_words(SHORTEST)} to {in_words(LONGEST)}.")
            return cls(length)
        if (found := _clock(tidy)) and (days := _days(found[0])):
            return cls(days=days, clock=found[1])
        raise Refusal(
            f"I cannot read {quoted(text)}. Give a length, like 36h or 3d, or days and one time, like mon,thu 20:00."
        )

    def __str__(self) -> str:
        if self.length:
            return in_words(self.length)
        days = "daily" if len(self.days) == len(_DAYS) else ", ".join(_DAYS[day][:3].title() for day in self.days)
        return f"{days} {self.clock:%H:%M}"

    def after(self, now: datetime, zone: ZoneInfo) -> datetime:
        """The deadline of a turn that opens now. A fixed time that is too near to be fair is passed over."""
        if self.length:
            return now + self.length
        gaps = (later - day for day, later in pairwise((*self.days, self.days[0] + len(_DAYS))))
        notice = min(_LEAST_NOTICE, timedelta(days=min(gaps)) / 2)
        return next(moment for moment in self.times(now, zone) if moment >= now + notice)

    def times(self, now: datetime, zone: ZoneInfo) -> Iterator[datetime]:
        today = now.astimezone(zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(16))
        return (_at(day, self.clock, zone) for day in days if day.weekday() in self.days)


def read_moment(text: str, now: datetime, deadline: datetime, zone: ZoneInfo) -> datetime:
    """A new deadline. A signed length moves the present one."""
    moment = _moment(_tidy(text), now, deadline, zone)
    if moment is None:
        raise Refusal(f"I cannot tell when {quoted(text)} is. {_MOMENTS}")
    if moment <= now:
        raise Refusal(f"That would be in the past: {moment.astimezone(zone):%a %d %b %Y %H:%M} ({zone.key}).")
    if moment > now + LONGEST:
        raise Refusal(f"A deadline can be at most {in_words(LONGEST)} away. For a longer break, use /turn pause.")
    return moment


def _moment(text: str, now: datetime, deadline: datetime, zone: ZoneInfo) -> datetime | None:
    if stamp := _STAMP.fullmatch(text):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    if text[:1] in ("+", "-") and (shift := _length(text[1:].strip())) is not None:
        return deadline + shift if text[0] == "+" else deadline - shift
    if (length := _length(text.removeprefix("in ").removesuffix(" from now"))) is not None:
        return now + length
    found = _clock(text)
    if found is None:
        return None
    (day, clock), today = found, now.astimezone(zone).date()
    day = day.removeprefix("on ")
    if day in ("", "today", "tonight", "tomorrow"):
        return _at(today + timedelta(days=day == "tomorrow"), clock, zone)
    if (weekday := _weekday(day)) is not None:
        return next(moment for moment in Cadence(days=(weekday,), clock=clock).times(now, zone) if moment > now)
    try:
        return _at(written, clock, zone) if (written := _date(day, today)) else None
    except ValueError:
        return None
