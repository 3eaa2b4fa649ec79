"""The words of a typed force, each as a count, a skill, a name or a break."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.rules.battles.single import limits
from bot.rules.battles.single.names import NAMES
from bot.rules.battles.single.totals import spelt_out
from bot.rules.errors import Refusal
from bot.rules.text import listed, nearest, plain, quoted


class Role(StrEnum):
    """One letter each, so that a pattern can match a run of them."""

    COUNT = "c"
    SKILL = "s"
    NAME = "n"
    BREAK = ","
    GOVERNMENT = "g"
    REBEL = "r"


WHOSE = (Role.GOVERNMENT, Role.REBEL)


class Word(NamedTuple):
    role: Role
    text: str
    number: int = 0
    name: str = ""
    """As it is in NAMES."""
    after: tuple[str, ...] = ()
    """The little words and marks that led up to it."""


_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_UNITS = {word: number for number, word in enumerate(_SMALL.split())}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_NUMBERS = {**_UNITS, **_TENS, **_TIMES, "a": 1, "an": 1}
_ROLES = {
    **dict.fromkeys((",", ";", "+", "/", ".", "\n", "and", "plus", "with"), Role.BREAK),
    **dict.fromkeys(("government", "govt", "gov"), Role.GOVERNMENT),
    "rebel": Role.REBEL,
}
_FILLERS = {"x", "the", "all", ":"}
_OPTIONS = {
    "veteran",
    "tech",
    "stealth",
    "surprised",
    "asleep",
    "rescued",
    "damage",
    "damaged",
    "%",
    "spies",
    "tactics",
}
_KNOWN = {*(word for name in NAMES for word in name.split()), *filter(str.isalpha, _ROLES), "skill"}
_LONGEST_NAME = max(len(name.split()) for name in NAMES)

_SKILL = re.compile(r"(?:\b(?:of|at)\s+)?(?<![a-z])skills?(?:[\s-]*(?:level|lvl))?(?:\s+of\b)?(?:\s*\+)?")
_EACH_WITH_A_SKILL = re.compile(r"\beach\s+(?:with\s+)?(?=skill )|(skill\W+\w+)\s+each\b")
_COLON = re.compile(r"=|\s-\s")
_THOUSANDS = re.compile(r"(skill\W*\d+|x\s*\d+(?=,))|(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)")
_NEGATIVE = re.compile(r"(?<![\w)\]-])-[0-9]+")
_TOKEN = re.compile(r"[0-9]*\.?[0-9]+|[^\W0-9_]+|[^\s\"“”„«»*×•·!?_|-]|\n")
_WHOSE_IN_A_NAME = re.compile(r"standard\s*\(?(government|govt|gov|rebel)\b\)?")
_FULL_STOP = re.compile(r"(?<=[a-z])\.")
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}


def words_of(text: str) -> Iterator[Word]:
    tokens, depth = _tokens(text), 0
    passed: list[str] = []
    while tokens:
        if tokens[0] in _BRACKETS or tokens[0] in _FILLERS:
            passed.append(tokens.pop(0))
            depth += _BRACKETS.get(passed[-1], 0)
            if depth < 0:
                raise Refusal("That closes a bracket that was never opened. Put commas between groups.")
            continue
        word = _word(tokens)._replace(after=tuple(passed))
        if word.role is Role.NAME and depth:
            # "A fleet (1 heavy, 4 medium, 20 light)" describes the fleet, and would count it twice.
            raise Refusal(
                f"I cannot tell whether {quoted(word.text)} in brackets is extra. "
                "If it is, use a comma. If not, drop it."
            )
        yield word
        if word.text == "with":
            passed = [word.text]
        elif word.role not in WHOSE:
            passed = []


def _word(tokens: list[str]) -> Word:
    """Takes it off the front of the tokens."""
    first = tokens[0]
    if _singular(first) in _ROLES:
        return Word(_ROLES[_singular(first)], tokens.pop(0))
    if first == "skill":
        return _skill(tokens)
    if _is_number(first):
        number = _number(tokens)
        return Word(Role.COUNT, f"{number:,}", number)
    return _name(tokens)


def _tokens(text: str) -> list[str]:
    # A long dash only sets things apart, but a real minus sign is always a minus.
    text = plain(re.sub(r"−\s*", " -", re.sub("[—―]", " - ", text)))
    if negative := _NEGATIVE.search(text):
        raise Refusal(f"A count or a skill cannot be {negative[0]}. A penalty goes in the side's modifier option.")
    text = _WHOSE_IN_A_NAME.sub(r"\1 standard ", text.replace("w/", " with "))
    text = _SKILL.sub(" skill ", _FULL_STOP.sub(". ", text))
    text = _COLON.sub(":", _EACH_WITH_A_SKILL.sub(r"\1", text))
    text = spelt_out(_THOUSANDS.sub(lambda found: found[1] or found[0].replace(",", ""), text))
    return [part for token in _TOKEN.findall(text) for part in _without_times(token)]


def _without_times(token: str) -> list[str]:
    """What is left of "10xinfantry" or "infantryx10"."""
    bare = token.strip("x")
    return [bare] if token not in _NUMBERS and _singular(bare) in _KNOWN else [token]


def _singular(word: str) -> str:
    return word[:-1] if word.endswith("s") and word[:-1] in _KNOWN else word


def _is_number(token: str) -> bool:
    return token in _NUMBERS or "0" <= token[-1] <= "9"


def _number(tokens: list[str]) -> int:
    first = tokens.pop(0)
    if "." in first:
        raise Refusal(f"{quoted(first)} is not a whole number.")
    number = _NUMBERS[first] if first in _NUMBERS else int(first)
    if first in _TENS and tokens and 0 < _UNITS.get(tokens[0], 0) < 10:
        number += _UNITS[tokens.pop(0)]
    if tokens and tokens[0] in _TIMES:
        first = tokens.pop(0)
        number *= _TIMES[first]
    if first in ("hundred", "thousand"):
        number += _rest_of_number(tokens, _TIMES[first])
    if number > limits.COUNT:
        raise Refusal(f"No number in a force can be over {limits.COUNT:,}.")
    return number


def _rest_of_number(tokens: list[str], under: int) -> int:
    """The end of "two hundred and fifty"."""
    rest = tokens[1:] if tokens[:1] == ["and"] else tokens[:]
    if not rest or (rest[0] not in _UNITS and rest[0] not in _TENS) or (number := _number(rest)) >= under:
        return 0
    tokens[:] = rest
    return number


def _skill(tokens: list[str]) -> Word:
    del tokens[0]
    while tokens[:1] == [":"]:
        del tokens[0]
    if not tokens or not _is_number(tokens[0]) or tokens[0] in ("a", "an"):
        raise Refusal('A skill needs its number after it, as in "10 infantry skill 2".')
    if (level := _number(tokens)) > limits.SKILL:
        raise Refusal(f"A skill is from 0 to {limits.SKILL}, so it cannot be {level:,}.")
    return Word(Role.SKILL, f"skill {level}", level)


def _name(tokens: list[str]) -> Word:
    for length in range(min(_LONGEST_NAME, len(tokens)), 0, -1):
        if (name := " ".join(map(_singular, tokens[:length]))) in NAMES:
            typed, tokens[:] = " ".join(tokens[:length]), tokens[length:]
            return Word(Role.NAME, typed, name=name)
    raise Refusal(_puzzle(tokens))


def _puzzle(tokens: list[str]) -> str:
    word = tokens[0]
    if word == "of":
        return 'I cannot tell what "of" joins. Give each group once, with its own count, and commas between.'
    if word == "each":
        return 'I do not multiply by "each". Give the total for the whole force.'
    if word in ("level", "lvl"):
        return f"I do not know {quoted(word)}. Did you mean skill?"
    if word in ("vs", "versus", "against"):
        return "Give one side only. The other has an option of its own."
    if _singular(word) in _KNOWN:
        fitting = {NAMES[name]: name for name in reversed(NAMES) if _singular(word) in name.split()}
        if len(tokens) > 1 and (near := nearest(" ".join(tokens[:2]), fitting.values())) and tokens[1].isalpha():
            return f"I do not know {quoted(' '.join(tokens[:2]))}. Did you mean {near}?"
        if word not in _OPTIONS:
            return f"{quoted(word)} is only part of a name. Did you mean {listed(sorted(fitting.values()), 'or')}?"
    if word in _OPTIONS:
        return f"{quoted(word)} is no part of a force. Look for it among the command's options."
    if near := nearest(word, [*NAMES, *sorted(_KNOWN), *_UNITS, *_TENS, *_TIMES]):
        return f"I do not know {quoted(word)}. Did you mean {near}?"
    return (
        f'I do not know {quoted(word)}. A force reads like "10 infantry skill 1, 1 artillery" or "1 heavy, 20 light".'
    )
