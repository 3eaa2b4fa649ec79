"""What a typed deadline, turn length or grace period means. A wrong guess would cost a turn, so doubt is a question."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise

from bot.rules.errors import Refusal
from bot.rules.text import listed, plain, quoted
from bot.services.clock.lengths import LONGEST, SHORTEST, in_words
from bot.services.clock.phrases import DAYS, EVERY_DAY, Date, Phrase, read_phrase
from bot.services.clock.times_of_day import Clock, time_into_day
from bot.services.clock.zones import zone_for, zone_named, zones_meant

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_LEAST_NOTICE = timedelta(hours=12)
_NO_GRACE = {"0", "none", "off", "no", "zero", "no grace", "no grace period", "disable", "disabled"}
_GRACES = "Try 6h, half an hour, or none."
_CADENCES = "Give a length, like 36h or weekly, or days and one time, like mon,thu 20:00."
_MOMENTS = "Try +12h, -6h, 36h (from now), fri 20:00, tomorrow 8pm, or 2027-03-14 20:00."
_TIME = "clock part_of_day zone"


def _read(text: str, advice: str) -> Phrase:
    if (number := text.strip(" +-")).isdecimal() and len(number) < len("0800"):
        text = text.strip()
        raise Refusal(f"{quoted(text)} needs a unit. Type {text}m for minutes, {text}h for hours, or {text}d for days.")
    return read_phrase(text, advice)


def read_length(text: str) -> timedelta:
    """Read a grace period, which may be none."""
    if " ".join(plain(text).strip('"“”.! ').split()) in _NO_GRACE:
        return timedelta()
    phrase = _read(text, _GRACES)
    phrase.allow("length", _GRACES)
    if phrase.length is None or phrase.length > LONGEST:
        raise Refusal(f"I cannot read {quoted(text)} as a length of up to {in_words(LONGEST)}. {_GRACES}")
    return phrase.length


@dataclass(frozen=True)
class Cadence:
    """How long turns last: a length, or until the next of some fixed local times."""

    length: timedelta | None = None
    days: tuple[int, ...] = ()
    clock: time = time()
    zone: str | None = field(default=None, compare=False)
    """The zone that was typed after the time. It is not stored, because fixed times are in the campaign's zone."""

    @staticmethod
    @lru_cache(maxsize=256)
    def read(text: str) -> "Cadence":
        phrase = _read(text, _CADENCES)
        if phrase.clock or phrase.days or phrase.days_off is not None:
            return _fixed_times(phrase)
        phrase.allow("length repeats until" if phrase.length is not None else "daily repeats", _CADENCES)
        length = _DAY if phrase.daily else phrase.length
        if length is None:
            raise Refusal(f"{quoted(text)} does not say how long a turn lasts. {_CADENCES}")
        if not SHORTEST <= length <= LONGEST:
            raise Refusal(f"A turn can last from {in_words(SHORTEST)} to {in_words(LONGEST)}.")
        return Cadence(length)

    def __str__(self) -> str:
        if self.length:
            return in_words(self.length)
        days = "daily" if len(self.days) == len(DAYS) else ", ".join(DAYS[day][:3].title() for day in self.days)
        return f"{days} {self.clock:%H:%M}"

    def after(self, now: datetime, zone: tzinfo) -> datetime:
        """Return the deadline of a turn that opens now. A fixed time that is too near to be fair is passed over."""
        if self.length:
            return now + self.length
        gaps = (later - day for day, later in pairwise((*self.days, self.days[0] + len(DAYS))))
        notice = min(_LEAST_NOTICE, timedelta(days=min(gaps)) / 2)
        return next(moment for moment in self._times(now, zone) if moment >= now + notice)

    def _times(self, now: datetime, zone: tzinfo) -> Iterator[datetime]:
        today = now.astimezone(zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(16))
        return (_in_utc(datetime.combine(day, self.clock), zone) for day in days if day.weekday() in self.days)


def _in_utc(wall: datetime, zone: tzinfo) -> datetime:
    """Convert a local time. One that the clocks skip comes an hour later; one that they repeat comes the first time."""
    return wall.replace(tzinfo=zone).astimezone(UTC)


def _time_of(phrase: Phrase, *, day_is_named: bool) -> timedelta:
    if phrase.clock is None:
        raise Refusal("That does not say at what time. Add one, like 8pm, 20:00 or midnight.")
    return time_into_day(phrase.clock, phrase.typed["clock"], phrase.part_of_day, day_is_named=day_is_named)


def _fixed_times(phrase: Phrase) -> Cadence:
    weekly = " length" if phrase.length == _WEEK and phrase.repeats else ""
    phrase.allow(f"{_TIME} repeats daily days days_off{weekly}", _CADENCES)
    days = phrase.days or (EVERY_DAY if phrase.daily else frozenset())
    if phrase.daily and len(phrase.days) == 1:
        raise Refusal(f"That says both {quoted(phrase.typed['daily'])} and one day. Give only one of them.")
    if phrase.days_off is not None:
        if not phrase.days_off or not phrase.days_off < days:
            raise Refusal("I cannot tell which days that leaves. List them, like mon,thu 20:00.")
        days -= phrase.days_off
    into_day = _time_of(phrase, day_is_named=bool(days) and days != EVERY_DAY)
    clock = (datetime.min + into_day).time()  # noqa: DTZ901
    if not days:
        raise Refusal(f"That does not say on which days. Type daily {clock:%H:%M}, or mon,thu {clock:%H:%M}.")
    return Cadence(None, tuple(sorted((day + into_day.days) % len(DAYS) for day in days)), clock, phrase.zone)


def read_moment(text: str, now: datetime, deadline: datetime, zone: tzinfo) -> datetime:
    """Read a new deadline for the open turn, whose present one is `deadline`."""
    phrase = _read(text, _MOMENTS)
    if phrase.repeats or phrase.daily:
        raise Refusal(f"This moves one deadline. For every turn's, use /mod settings deadline. {_MOMENTS}")
    if not phrase.typed:
        raise Refusal(f"I cannot tell when {quoted(text)} is. {_MOMENTS}")
    if phrase.length is not None and not phrase.clock:
        moment = _after_length(phrase, phrase.length, now, deadline)
    elif phrase.shift and not phrase.until:
        raise Refusal("That does not say how far to move it. Type a length, like +12h, or a time, like fri 20:00.")
    else:
        if phrase.stamp:
            phrase.allow("stamp shift until", "Give the timestamp alone.")
        # "Same time tomorrow" could as well be the time that it is now.
        if phrase.same_time and not phrase.zone and phrase.days_ahead is None and (phrase.days or phrase.dates):
            due = deadline.astimezone(zone)
            phrase.put(phrase.typed.pop("same_time"), clock=Clock(60 * due.hour + due.minute))
        moment = phrase.stamp or _on_the_calendar(phrase, now, zone)
        if phrase.shift and (moment > deadline) != (phrase.shift > 0):
            raise Refusal(
                f"That is no {'later' if phrase.shift > 0 else 'earlier'} than the present deadline, "
                f"{_shown(deadline, zone)}. If you mean it, leave out {quoted(phrase.typed['shift'])}."
            )
    if moment <= now:
        raise Refusal(
            f"That would be in the past: {_shown(moment, zone)}. Name a later day, like tomorrow 8pm, or type 2h "
            "for two hours from now."
        )
    if moment > now + LONGEST:
        raise Refusal(f"A deadline can be at most {in_words(LONGEST)} away. For a longer break, use /turn pause.")
    return moment


def _shown(moment: datetime, zone: tzinfo) -> str:
    return f"{moment.astimezone(zone):%a %d %b %Y %H:%M} ({zone})"


def _after_length(phrase: Phrase, length: timedelta, now: datetime, deadline: datetime) -> datetime:
    advice = "Type +12h to add to the deadline, 12h to count from now, or a day and a time, like fri 20:00."
    phrase.allow("length shift" if phrase.shift else "length from_now until", advice)
    if phrase.shift:
        return deadline + phrase.shift * length
    if phrase.by:
        raise Refusal(f"That does not say which way to move it. {advice}")
    return now + length


def _on_the_calendar(phrase: Phrase, now: datetime, home: tzinfo) -> datetime:
    """Return the moment that a day and a time of day name."""
    ahead, counted = phrase.days_ahead, ""
    if phrase.length and phrase.from_now and not phrase.length % _DAY and ahead is None:
        ahead, counted = phrase.length.days, " length from_now"
    phrase.allow(f"{_TIME} days which days_ahead dates shift until{counted}", _MOMENTS)
    if len(phrase.days) > 1:
        raise Refusal("That names several days. Give one, like fri 20:00.")
    into_day = _time_of(phrase, day_is_named=bool(phrase.days or phrase.dates or ahead))

    def at(day: date) -> datetime:
        wall = datetime.combine(day, time()) + into_day
        return _in_utc(wall, zone_for(phrase.zone, wall, home) if phrase.zone else home)

    zone = home
    if phrase.zone and home.tzname(now.replace(tzinfo=None)) != phrase.zone.upper():
        zone = zone_named(zones_meant(phrase.zone)[0])
    today = now.astimezone(zone).date()
    if ahead is not None and today != now.astimezone(home).date():
        at(today)  # A doubt about the zone comes first.
        raise Refusal(f"It is {today:%A} in {zone}, but not in {home}. Name the day, like fri 20:00.")
    if phrase.dates or ahead is not None:
        day = _one_day(phrase, today, ahead)
        # In the small hours, "tonight" is the night that has already begun.
        still_tonight = ahead == 0 and into_day > _DAY and at(day - _DAY) > now
        return at(day - _DAY if still_tonight else day)
    if not phrase.days:
        # Alone, 00:00 is the coming midnight.
        day = today if into_day else today + _DAY
        return at(day - _DAY if into_day > _DAY and at(day - _DAY) > now else day)
    [weekday] = phrase.days
    day = today + timedelta(days=(weekday - today.weekday()) % len(DAYS))
    if phrase.which == "next":
        first = day + _WEEK * (day == today)
        raise _which_date(f"next {phrase.typed['days']}", [first, first + _WEEK])
    if into_day > _DAY and at(day - _WEEK) > now:
        return at(day - _WEEK)
    return at(day if phrase.which or at(day) > now else day + _WEEK)


def _one_day(phrase: Phrase, today: date, ahead: int | None) -> date:
    """Return the one day that fits the date, the weekday and a word like "tomorrow", as far as each is given."""
    counted = [] if ahead is None else [today + timedelta(days=ahead)]
    written = sorted({day for each in phrase.dates or () if (day := _date(each, today))})
    if phrase.dates and not written:
        raise Refusal(f"There is no such date as {quoted(phrase.typed['dates'])}. Type one like 14 March 20:00.")
    days = written or counted
    fitting = [day for day in days if day.weekday() in (phrase.days or EVERY_DAY) and day in (counted or days)]
    if not fitting:
        named = listed((f"{day:%A} {day.day} {day:%B %Y}" for day in days), "or")
        raise Refusal(f"That names two different days: one of them is {named}. Give only the date or the weekday.")
    if len(fitting) > 1:
        raise _which_date(phrase.typed["dates"], fitting)
    return fitting[0]


def _which_date(typed: str, days: list[date]) -> Refusal:
    choices = listed((f"{day.day} {day:%B}" for day in days), "or")
    return Refusal(f"{quoted(typed)} could be either of two days. Type {choices} in its place.")


def _date(written: Date, today: date) -> date | None:
    day, month, year = written
    if month is None:
        month = today.month if day >= today.day else today.month % 12 + 1
    with suppress(ValueError):
        # In December, January is next year's; last week is still the past.
        return date(year or today.year + (today.month - month > 6), month, day)
    return None
