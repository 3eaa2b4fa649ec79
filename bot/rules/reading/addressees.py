"""Whom a letter is for: sides by their names or their peoples', the umpire, or everyone."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.rules.text import choose, fold, nearest

UMPIRE_WORDS = "umpires?|gm|game ?master|referee|moderators?"
SHORT_UMPIRE_WORDS = "mods?|ref"
_EVERYONE = re.compile("all(?: (?:sides|nations|players|powers|of you))?|every(?:one|body| side)")
_TITLES = re.compile(
    "^(?:(?:my|our|dear|good|the) )*(?:(?:king|queen|emperor|empress|tsar|sultan|president|leaders?|rulers?|court"
    "|government|people|friends?|allies|ally) (?:of|in) (?:the )?)?| (?:king|queen|ambassador|court|government|player)$"
)
_ENDING = re.compile("(?:ians?|ans?|ese|ish|ites?|es|s)$")
_PEOPLES = {
    "denmark": "danes? danish",
    "sweden": "swedes? swedish",
    "norway": "norwegians? norse",
    "finland": "finns? finnish",
    "poland": "poles? polish",
    "france": "french",
    "spain": "spanish spaniards?",
    "portugal": "portuguese",
    "netherlands": "dutch",
    "holland": "dutch",
    "switzerland": "swiss",
    "britain": "british brits?",
    "england": "english",
    "ireland": "irish",
    "wales": "welsh",
    "greece": "greeks?",
    "rome": "romans?",
}
_BETWEEN_NAMES = re.compile(r"[,/&+]|\band\b", re.I)
_SHORTEST_PART, _SHORTEST_STEM = 3, 4


@dataclass(frozen=True)
class To:
    sides: tuple[int, ...] = ()
    umpire: bool = False
    everyone: bool = False

    def __bool__(self) -> bool:
        return bool(self.sides or self.umpire or self.everyone)

    def __or__(self, other: "To") -> "To":
        sides = tuple(sorted({*self.sides, *other.sides}))
        return To(sides, self.umpire or other.umpire, self.everyone or other.everyone)


class Fit(IntEnum):
    """How well some words fit an addressee."""

    NONE = 0
    GUESS = 1
    CLOSE = 2
    EXACT = 3


class Match(NamedTuple):
    to: To
    fit: Fit


NOBODY = Match(To(), Fit.NONE)


class Addressees:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._folded = [fold(name).removeprefix("the ") for name in names]

    def one(self, typed: str) -> Match:
        """Match one name. Words that could mean several sides are a guess at nobody."""
        said = fold(typed).removeprefix("the ")
        if said in self._folded:
            return Match(To((self._folded.index(said),)), Fit.EXACT)
        if re.fullmatch(f"{UMPIRE_WORDS}|{SHORT_UMPIRE_WORDS}", said):
            return Match(To(umpire=True), Fit.EXACT if re.fullmatch(UMPIRE_WORDS, said) else Fit.CLOSE)
        if _EVERYONE.fullmatch(said):
            return Match(To(everyone=True), Fit.EXACT)
        if len(said := _TITLES.sub("", said)) < _SHORTEST_PART:
            return NOBODY
        if fitting := [side for side, name in enumerate(self._folded) if _could_mean(said, name)]:
            return Match(To(), Fit.GUESS) if fitting[1:] else Match(To(tuple(fitting)), Fit.CLOSE)
        near = nearest(said, [*self._folded, "umpire"])
        if near is None:
            return NOBODY
        return Match(To((self._folded.index(near),)) if near in self._folded else To(umpire=True), Fit.GUESS)

    def several(self, typed: str) -> Match:
        """Match a list of names. It fits as well as its worst one does."""
        whole, parts = self.one(typed), _parts(typed)
        if whole.fit is Fit.EXACT or len(parts) < 2:
            return whole
        to, fit = To(), Fit.EXACT
        for match in map(self.one, parts):
            to, fit = to | match.to, min(fit, match.fit)
        return Match(to, fit) if fit else NOBODY

    def named(self, typed: str) -> To:
        """Read a command's option, and refuse a name that does not plainly fit."""
        if (whole := self.one(typed)).fit is Fit.EXACT:
            return whole.to
        to = To()
        for part in _parts(typed) or [typed]:
            match = self.one(part)
            to |= match.to if match.fit >= Fit.CLOSE else To((self._names.index(choose(part, self._names, "side")),))
        return to


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_NAMES.split(typed) if fold(part)]


def _could_mean(said: str, name: str) -> bool:
    """Say whether some words are a part of a side's name, or the name of its people."""
    if f" {said} " in f" {name} ":
        return True
    stem = _ENDING.sub("", said)
    return any(
        said.removesuffix("s") == word.removesuffix("s")
        or (stem != said and len(stem) >= _SHORTEST_STEM and word.startswith(stem))
        or (word in _PEOPLES and re.fullmatch(_PEOPLES[word].replace(" ", "|"), said))
        for word in name.split()
    )
