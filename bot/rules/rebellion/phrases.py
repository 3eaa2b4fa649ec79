"""A typed order as the things that it names: fleets, verbs, places and numbers."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.errors import Refusal
from bot.rules.reading.effort import Effort
from bot.rules.reading.hedges import HEDGES
from bot.rules.reading.names import Names
from bot.rules.rebellion.legal import Verb
from bot.rules.rebellion.space import CAPITAL, EDGE, REGIONS, RIM
from bot.rules.rebellion.war import LETTERS, Rebellion
from bot.rules.text import WORD, fold, listed, nearest, plain, quoted


class Slot(Enum):
    FLEET = auto()
    GROUP = auto()
    VERB = auto()
    PLACE = auto()
    NUMBER = auto()
    LINK = auto()
    """A small word that bears on the meaning, or a comma."""


class Thing(NamedTuple):
    part: Slot
    value: str


ALL, REST, HALF = "all", "rest", "half"
JOIN, LEAVE, RETREAT, GARRISON = "join", "leave", "retreat", "garrison"
"""Verbs that mean nearly, but not quite, the same as merge, split, move and land."""
PICKET_WORDS = ("picket", "pickets")
_FORMS: dict[Thing, str] = {
    Thing(Slot.VERB, Verb.HOLD): "hold,holds,holding,defend,defends,guard,guards,stay,stays,wait,waits,remain,stand by",
    Thing(Slot.VERB, Verb.MOVE): "move,moves,moving,go,goes,sail,sails,send,sends,reinforce,reinforces",
    Thing(Slot.VERB, RETREAT): "return,returns,retreat,retreats,fall back,withdraw,withdraws,pull back",
    Thing(Slot.VERB, Verb.ATTACK): "attack,attacks,attacking,atk,att,assault,assaults,take,takes,capture,captures,"
    "retake,retakes,recapture,strike,strikes,relieve,relieves",
    Thing(Slot.VERB, Verb.BESIEGE): "besiege,besieges,besieging,siege,lay siege,blockade,blockades",
    Thing(Slot.VERB, Verb.LAND): "land,lands,landing,invade,invades",
    Thing(Slot.VERB, GARRISON): "garrison,garrisons,leave a garrison",
    Thing(Slot.VERB, LEAVE): "leave,leaves",
    Thing(Slot.VERB, Verb.THREATEN): "threaten,threatens,threaten to bombard,threaten bombardment,bombard",
    Thing(Slot.VERB, Verb.MERGE): "merge,merges,combine,combines",
    Thing(Slot.VERB, JOIN): "join,joins",
    Thing(Slot.VERB, Verb.SPLIT): "split,splits,split off,splits off,detach,detaches",
    Thing(Slot.VERB, "picket"): "picket,post,posts",
    Thing(Slot.VERB, "pickets"): "pickets",
    Thing(Slot.VERB, Verb.RECALL): "recall,recalls",
    Thing(Slot.GROUP, ALL): "all,all fleets,all my fleets,every fleet,everyone,everybody,everything",
    Thing(Slot.GROUP, REST): "rest,all the rest,others,all others,all other fleets,everyone else,everything else",
    Thing(Slot.PLACE, RIM): "rim",
    Thing(Slot.PLACE, EDGE): "edge,outer edge",
    Thing(Slot.PLACE, CAPITAL): "capital",
    Thing(Slot.NUMBER, HALF): "half",
    Thing(Slot.NUMBER, "0"): "nothing,none",
    Thing(Slot.LINK, "and"): "and,then,plus",
    Thing(Slot.LINK, "to"): "to,towards",
    Thing(Slot.LINK, "into"): "into",
    Thing(Slot.LINK, "at"): "at,on,in",
    Thing(Slot.LINK, "with"): "with,using",
    Thing(Slot.LINK, "from"): "from",
    Thing(Slot.LINK, "through"): "through,thru,via,cut through,cutting through",
    Thing(Slot.LINK, "ships"): "ship,ships,cruiser,cruisers",
    Thing(Slot.LINK, "fleets"): "fleet,fleets",
    Thing(Slot.LINK, "troops"): "troops,army,armies,members,infantry",
}
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS = {word: number for number, word in enumerate(_ORDINAL_WORDS.split(), 1)}
_KNOWN = {
    **{form: thing for thing, forms in _FORMS.items() for form in forms.split(",")},
    **{word: Thing(Slot.NUMBER, str(number)) for number, word in enumerate(_SMALL_NUMBERS.split())},
}
_FILLER_WORDS = (
    "the a an my our its it their of for will shall should please which who both position here put behind continue "
    "region colony x"
)
_FILLERS = frozenset(_FILLER_WORDS.split())
_LONGEST_FORM = 3
_RANGE = re.compile(r"\b([fg])([0-9]{1,3})(?:\s*(?:-{1,2}|\.{2,3})\s*\1|-)([0-9]{1,3})\b(?! (?:ship|picket))")
_WORDED_RANGE = re.compile(r"\b([fg])([0-9]{1,3}) (?:to|through|thru) \1([0-9]{1,3})\b")
_NUMBERED_FLEETS = re.compile(r"\bfleets ([0-9]{1,3}(?:[ ,]{1,3}(?:and )?[0-9]{1,3}){1,40})\b")
_THOUSANDS = re.compile(r"(?<![0-9a-z])([0-9]{1,3}),([0-9]{3})(?![0-9])")
_CODE = re.compile(r"([a-dfg]) ?0*([0-9]{1,4})")
_ORDINAL = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th)")
_NUMBER = re.compile(r"x?([0-9]{1,9})x?")


def _plain(statement: str) -> str:
    return _THOUSANDS.sub(r"\1\2", plain(statement))


def pieces(statement: str) -> list[str]:
    """The items of a list, folded."""
    return [folded for piece in re.split(r"[,;+]|\band\b", _plain(statement)) if (folded := fold(piece))]


def check_colony_name(name: str) -> None:
    words = fold(name).split()
    if all(word in _KNOWN or word in _FILLERS or _CODE.fullmatch(word) or word.isdigit() for word in words):
        raise Refusal(f"{quoted(name)} would be read as part of an order. Give the colony another name.")


class Phrases:
    def __init__(self, war: Rebellion, side: int, effort: Effort) -> None:
        self._letter, self._effort = LETTERS[side], effort
        self._names = Names({code: region.name for code, region in war.regions.items()}, effort)
        self._enemies = {fleet.code: fleet.at for fleet in war.fleets_of(1 - side) if fleet.identified}
        whole = {fold(region.name): Thing(Slot.PLACE, code) for code, region in war.regions.items()}
        self._known = _KNOWN | whole
        self._longest = max(_LONGEST_FORM, *(len(name.split()) for name in whole))

    def things(self, statement: str) -> list[Thing]:
        if "%" in statement:
            raise Refusal("Give a number of ships, or half, and not a percentage.")
        if re.search(r"\s-[0-9]|(?<![a-z0-9])[0-9]+\.[0-9]", plain(statement)):
            raise Refusal("Give a whole number, from 0 up.")
        text = self._with_codes_spelled_out(re.sub("[>→➡]", " to ", _plain(statement)))
        found = list(WORD.finditer(text))
        self._effort.spend(len(found) * self._longest)
        words, things, unknown, at = [match[0] for match in found], list[Thing](), list[str](), 0
        while at < len(words):
            thing, length = self._next(words, at)
            has_comma = at and any(mark in text[found[at - 1].end() : found[at].start()] for mark in ",.+/")
            if thing or has_comma or words[at] in _FILLERS:
                things += self._place_named(unknown)
                unknown = []
            if has_comma:
                things.append(Thing(Slot.LINK, ","))
            if thing:
                things.append(thing)
            elif words[at] not in _FILLERS:
                unknown.append(words[at])
            at += length
        return self._enemies_as_places([*things, *self._place_named(unknown)])

    def _with_codes_spelled_out(self, text: str) -> str:
        text = _NUMBERED_FLEETS.sub(lambda match: re.sub("[0-9]+", rf"{self._letter.lower()}\g<0>", match[1]), text)
        # "Merge F1 to F3" names two fleets.
        text = text if re.search("merge|join|combine", text) else _WORDED_RANGE.sub(self._spelled_out, text)
        return _RANGE.sub(self._spelled_out, text)

    def _enemies_as_places(self, things: list[Thing]) -> list[Thing]:
        """To attack a fleet that is in sight is to attack where it is."""
        for at, thing in enumerate(things[1:], 1):
            if things[at - 1].value == Verb.ATTACK and thing.value in self._enemies:
                things[at] = Thing(Slot.PLACE, self._enemies[thing.value])
        return things

    def _spelled_out(self, match: re.Match[str]) -> str:
        first, last = sorted((int(match[2]), int(match[3])))
        self._effort.spend(2 * (last - first))
        return " ".join(f"{match[1]}{number}" for number in range(first, last + 1))

    def _next(self, words: Sequence[str], at: int) -> tuple[Thing | None, int]:
        """What the words from here on begin with, and how many of them that takes."""
        for length in range(min(self._longest, len(words) - at), 1, -1):
            if thing := self._known.get(" ".join(words[at : at + length])):
                return thing, length
        word, following = words[at], list(words[at + 1 : at + 3])
        for length in (1, 2):
            if code := _CODE.fullmatch(" ".join(words[at : at + length])):
                return _coded(f"{code[1].upper()}{code[2]}"), length
        if word == "fleet" and following and following[0].isascii() and following[0].isdigit():
            return Thing(Slot.FLEET, f"{self._letter}{int(following[0][:9])}"), 2
        if thing := self._known.get(word):
            return thing, 1
        if (ordinal := _ORDINAL.fullmatch(word)) or (word in _ORDINALS and following[:1] in (["fleet"], ["strike"])):
            number = int(ordinal[1]) if ordinal else _ORDINALS[word]
            is_strike = following == ["strike", "fleet"]
            return Thing(Slot.FLEET, f"{LETTERS[1] if is_strike else self._letter}{number}"), 1 + 2 * is_strike
        digits = _NUMBER.fullmatch(word)
        return (Thing(Slot.NUMBER, str(int(digits[1]))) if digits else None), 1

    def _place_named(self, words: Sequence[str]) -> Iterator[Thing]:
        if not words:
            return
        phrase, fitting = " ".join(words), self._names.fitting(words)
        if len(fitting) == 1:
            yield Thing(Slot.PLACE, fitting[0])
        elif fitting:
            raise Refusal(f"{quoted(phrase)} could be {listed(map(self._names.label, fitting[:4]), 'or')}. Say which.")
        elif hedge := next((word for word in words if word in HEDGES), None):
            raise Refusal(f"An order cannot have {quoted(hedge)} in it. Say only what the fleet is to do.")
        elif near := self._names.near(phrase):
            raise Refusal(f"I know no colony called {quoted(phrase)}. Did you mean {self._names.label(near)}?")
        else:
            self._effort.spend(100)
            meant = nearest(words[0], (verb for verb in Verb if verb in _KNOWN))
            raise Refusal(f"I did not understand {quoted(phrase)}." + (f" Did you mean {meant}?" if meant else ""))


def _coded(code: str) -> Thing:
    if code[0] in LETTERS:
        return Thing(Slot.FLEET, code)
    if code not in REGIONS:
        raise Refusal(f"There is no region {code}. Each quadrant has the regions 1 to 4.")
    return Thing(Slot.PLACE, code)
