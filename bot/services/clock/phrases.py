"""Taking a typed deadline apart into its day, time, zone and so on. Every word has a use, or the text is refused."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from bot.rules.errors import Refusal
from bot.rules.reading.numbers import NUMBER_WORDS, ORDINALS, number_at
from bot.rules.reading.tokens import tokens
from bot.rules.text import quoted
from bot.services.clock.lengths import LENGTH, length_of
from bot.services.clock.times_of_day import CLOCK, Clock, clock_of
from bot.services.clock.zones import zones_meant

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
EVERY_DAY = frozenset(range(len(DAYS)))
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:size]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for size in range(3, 10)}
_WEEKDAYS = {f"{name}s"[:size]: day for day, name in enumerate(DAYS) for size in range(2, 11)} | {"weds": 2}
_PERIODS = {"hourly": "1h", "hour": "1h", "weekly": "1w", "week": "1w", "fortnightly": "2w", "fortnight": "2w"}
_LONGEST_TEXT = 200
_LONGEST_ZONE = 6
# Each is also the last part of a zone's name.
_NOT_PLACES = {"act", "center", "christmas", "east", "easter", "general", "midway", "north", "south", "wake", "west"}

_DAY = f"(?:{'|'.join(_WEEKDAYS)})(?![a-z])"
_MONTH = f"({'|'.join(_MONTHS)})(?![a-z])"
_NTH = r"([0-9]{1,2})(?:st|nd|rd|th)?"
_NO_TIME = r"(?![:.][0-9]| ?[ap]\.?m\b)"
_YEAR = r"(?:[ ,-]+(20[2-9][0-9])(?! ?h))?"
_BETWEEN = re.compile(r"(?:[ ,;/@()\"“”*!]|\.(?![0-9])|(?<=[a-z])[:.]| ?- (?![0-9]+ ?[wdhm])|(?<=[a-z])-(?=[a-z]))*+")


class Date(NamedTuple):
    day: int
    month: int | None = None
    year: int | None = None


@dataclass
class Phrase:
    """The parts of a typed deadline. Those that it lacks are empty."""

    stamp: datetime | None = None
    length: timedelta | None = None
    shift: int | None = None
    """1 if it puts the present deadline later, and -1 if it puts it earlier."""
    from_now: bool = False
    until: bool = False
    by: bool = False
    """Whether its length is a move that needs a direction, as in "by 2 hours"."""
    same_time: bool = False
    repeats: bool = False
    daily: bool = False
    days: frozenset[int] = frozenset()
    days_off: frozenset[int] | None = None
    which: str | None = None
    """The word before its weekday: this, or next."""
    days_ahead: int | None = None
    dates: tuple[Date, ...] | None = None
    """Each way in which its date can be read."""
    clock: Clock | None = None
    part_of_day: str | None = None
    zone: str | None = None
    typed: dict[str, str] = field(default_factory=dict)
    """The words that gave each part."""

    def put(self, words: str, **parts: Any) -> None:
        for name, value in parts.items():
            if name == "days" and self.days_off is not None:
                self.days_off |= value
            elif name == "days":
                self.days |= value
            elif name in self.typed and (getattr(self, name) != value or name in ("length", "days_off", "days_ahead")):
                raise Refusal(f"That has both {quoted(self.typed[name])} and {quoted(words)}. Give only one of them.")
            else:
                setattr(self, name, value)
            self.typed.setdefault(name, words)

    def allow(self, parts: str, advice: str) -> None:
        """Refuse the phrase if it has any part besides these, so that none is passed over."""
        for name, words in self.typed.items():
            if name not in ("by", *parts.split()):
                raise Refusal(f"I cannot use {quoted(words)} there. {advice}")


def _day_range(found: re.Match[str]) -> dict[str, Any]:
    first, last = _WEEKDAYS[found[1]], _WEEKDAYS[found[2] or found[1]]
    return {"days": frozenset((first + ahead) % len(DAYS) for ahead in range((last - first) % len(DAYS) + 1))}


def _named_date(day: str, month: str, year: str | None) -> dict[str, Any]:
    return {"dates": (Date(int(day), _MONTHS[month], int(year) if year else None),)}


def _either_order(first: str, second: str, year: str | None) -> dict[str, Any]:
    whole_year = int(f"20{year}"[-4:]) if year else None
    return {"dates": (Date(int(first), int(second), whole_year), Date(int(second), int(first), whole_year))}


def _length(found: re.Match[str]) -> dict[str, Any]:
    return {"length": length_of(found[0])} | ({"shift": 1} if re.search("another|more|extra", found[0]) else {})


def _refuse(why: str) -> Callable[[re.Match[str]], dict[str, Any]]:
    def refuse(found: re.Match[str]) -> dict[str, Any]:
        raise Refusal(f"{quoted(found[0])} {why}")

    return refuse


_IT = r"(?: it| the deadline| deadline)?"
# The first form that fits is taken, so the longer ones come before those that they start with.
_FORMS: dict[str, dict[str, Any] | Callable[[re.Match[str]], dict[str, Any]]] = {
    r"<t:([0-9]{1,11})(?::[a-z])?>": lambda found: {"stamp": datetime.fromtimestamp(int(found[1]), UTC)},
    # Dates.
    r"(2[0-9]{3})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})": lambda found: {
        "dates": (Date(int(found[3]), int(found[2]), int(found[1])),)
    },
    r"([0-9]{1,2})/([0-9]{1,2})(?:/((?:20)?[0-9]{2}))?": lambda found: _either_order(*found.groups()),
    r"([0-9]{1,2})[-.]([0-9]{1,2})[-.](20[0-9]{2})": lambda found: _either_order(*found.groups()),
    rf"{_NTH}(?: of |\.? |-)?{_MONTH}\.?{_YEAR}": lambda found: _named_date(*found.groups()),
    rf"{_MONTH}\.? ?(?:the )?{_NTH}{_NO_TIME}{_YEAR}": lambda found: _named_date(found[2], found[1], found[3]),
    rf"(?:1st|2nd|3rd|4th|last) {_DAY}": _refuse("could be several days. Give the date, like 14 March 20:00."),
    r"([0-9]{1,2})(?:st|nd|rd|th)": lambda found: {"dates": (Date(int(found[1])),)},
    r"day after tomorrow": {"days_ahead": 2},
    r"tomorrow|tomorow|tommorr?ow|tmrw?|tmw": {"days_ahead": 1},
    r"today": {"days_ahead": 0},
    r"tonight|tonite": {"days_ahead": 0, "part_of_day": "night"},
    r"this (morning|afternoon|evening)": lambda found: {"days_ahead": 0, "part_of_day": found[1]},
    # Repeats.
    rf"every (?:other|2nd) {_DAY}|(?:bi-?weekly|twice|thrice|[0-9]+ (?:times|turns))": _refuse(
        "is no schedule that I can keep. Name the days of each week, like mon,thu 20:00, or a length, like 14d."
    ),
    r"(?:(?:an?|[0-9]+|every) )?(?:month(?:s|ly)?|years?)": _refuse("has no fixed length. Give it in days, like 30d."),
    r"[0-9]+ ?(?:s|secs?|seconds?|2nd)": _refuse("is in seconds. Give whole minutes, like 5m."),
    r"every (?:other|2nd) (day|week)": lambda found: {"repeats": True, "length": length_of(f"2 {found[1]}")},
    r"(?:every ?|each |once (?:a|per|every) )day|daily|^day": {"daily": True},
    r"(?:every|each) (morning|afternoon|evening|night)|(night)ly": lambda found: {
        "daily": True,
        "part_of_day": found[1] or found[2],
    },
    r"(?:every|each|once (?:an?|per|every)) (hour|week|fortnight)|(hourly|weekly|fortnightly)": lambda found: {
        "repeats": True,
        "length": length_of(_PERIODS[found[1] or found[2]]),
    },
    r"(?:per|each|every|a) turn|(?:once )?every|each|turns": {"repeats": True},
    # Days of the week.
    r"weekdays?": {"days": frozenset(range(5))},
    r"weekends": {"days": frozenset((5, 6))},
    rf"({_DAY})(?:(?: ?- ?| to | through | thru )({_DAY}))?": _day_range,
    r"except(?: for)?|but not": {"days_off": frozenset()},
    rf"(this|next)(?: coming)?(?= {_DAY})": lambda found: {"which": found[1]},
    r"(?:in the )?(morning|afternoon|evening|night)s?": lambda found: {"part_of_day": found[1]},
    # Lengths and times. "1800 hours" is a time of day.
    rf"(?!(?:[01][0-9]|2[0-3])[0-5][0-9] ?h){LENGTH}(?![a-z0-9])": _length,
    CLOCK: lambda found: {"clock": clock_of(found)},
    # Moves.
    rf"(?:move|push|put|set){_IT} (?:forwards?|up|ahead)|(?:move|set){_IT} back|forwards?": _refuse(
        "could mean earlier or later. Type +12h for later, or -12h for earlier."
    ),
    rf"(?:push|put){_IT} (?:back|out)|extend(?:ed)?|extension|delay(?:ed)?|postponed?|add|plus|later|longer": {
        "shift": 1
    },
    rf"bring{_IT} forward|shorten(?:ed)?|reduce|subtract|minus|earlier|sooner|shorter|less": {"shift": -1},
    r"from now|in(?= (?:[0-9]|an? |half))": {"from_now": True},
    r"to|until|till?": {"until": True},
    rf"by|give(?: them| everyone| us)?|(?:move|change)(?!{_IT} to)": {"by": True},
    r"same time": {"same_time": True},
    r"at|on|the|of|and|for|it|is|due|deadline|set|move|make|change|sharp|exactly": {},
    r"lets(?: do| say)?|ok|okay|please|pls|thanks": {},
}
_COMPILED = [(re.compile(rf"(?:{pattern})(?![a-z0-9])"), meaning) for pattern, meaning in _FORMS.items()]
_OFFSET = re.compile(r"(?:(?:etc/)?(?:utc|gmt) ?[+-] ?|\+|(?<= )-)[0-9]{1,2}(?::?[0-9]{2})?(?![a-z0-9:.]| ?[wdhmap]\b)")


def _in_digits(text: str) -> str:
    """Return the text in lower case, with its numbers and ordinals in digits."""
    found, spelt, at, after_hour = tokens(text.replace("½", " and a half ")), "", 0, False
    while at < len(found):
        token = found[at]
        run = [token.word, *(each.word for each in takewhile(lambda each: each.gap in (" ", "-"), found[at + 1 :]))]
        number = None if token.word[:1].isdigit() or NUMBER_WORDS.isdisjoint(run[:3]) else number_at(run)
        gap, word, taken = token.gap, ORDINALS.get(token.word, token.word), 1
        if number:
            word, taken = str(number.value), number.length
            if number.value in (20, 30) and len(nth := ORDINALS.get("".join(run[1:2]), "")) == len("1st"):
                word, taken = word[0] + nth, 2
            elif after_hour and gap in (" ", "-") and 10 <= number.value < 60:
                gap = ":"
        spelt, at, after_hour = spelt + gap + word, at + taken, bool(number) and word.isdigit()
    # A machine's timestamp is on the 24-hour clock, and runs its date, time and zone together.
    spelt = re.sub(r"(-[0-9]{1,2})t(?=[0-9])", r"\1 ", " ".join(spelt.split()))
    spelt = re.sub(r"([0-9]{4}-[0-9]{2}-[0-9]{2} )(?=[0-9]:)", r"\g<1>0", spelt)
    spelt = re.sub(r"(-[0-9]{2} [0-9]{2}:[0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?(?=[+-])", r"\1 ", spelt)
    return re.sub(r"(?:(?<=[0-9]{2})|(?<=[0-9][ap]m))(?=(?:z|utc|gmt)\b)", " ", spelt)


def _zone_at(text: str, at: int, phrase: Phrase) -> str | None:
    """Return the longest name of a zone that starts at a place in the text."""
    if (offset := _OFFSET.match(text, at)) and (phrase.clock or offset[0][0] not in "+-"):
        return offset[0]
    ends = [word.end() for word in re.compile(r"[a-z]+").finditer(text, at)][:_LONGEST_ZONE]
    names = (text[at:end] for end in reversed(ends) if re.fullmatch(r"[a-z][a-z/_ -]*", text[at:end]))
    return next((name for name in names if name.removesuffix(" time") not in _NOT_PLACES and zones_meant(name)), None)


def read_phrase(typed: str, advice: str) -> Phrase:
    """Take a text apart. `advice` says what to type in place of a word that has no use."""
    if len(typed) > _LONGEST_TEXT:
        raise Refusal(f"That is too long to be a time. {advice}")
    text, phrase, at = _in_digits(typed).strip('"“”* '), Phrase(), 0
    if text[:1] in ("+", "-"):
        phrase.put(text[0], shift=-1 if text[0] == "-" else 1)
        at = 1
    while (at := _past_marks(text, at)) < len(text):
        at = _read_part(text, at, phrase, advice)
    return phrase


def _past_marks(text: str, at: int) -> int:
    marks = _BETWEEN.match(text, at)
    return marks.end() if marks else at


def _read_part(text: str, at: int, phrase: Phrase, advice: str) -> int:
    for pattern, meaning in _COMPILED:
        if found := pattern.match(text, at):
            phrase.put(found[0], **(meaning(found) if callable(meaning) else meaning))
            return found.end()
    if zone := _zone_at(text, at, phrase):
        phrase.put(zone, zone=zone)
        return at + len(zone)
    if text[at] == "+" and phrase.clock is None and (phrase.days or phrase.shift == 1) and not phrase.length:
        return at + 1
    raise Refusal(f"I do not understand {quoted(text[at:].split()[0].rstrip(',.'))} in {quoted(text)}. {advice}")
