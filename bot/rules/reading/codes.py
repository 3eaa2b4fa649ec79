"""Codes as people type them: "U3", "unit three", the range "U1-3" and the list "u1,2 and 4"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.reading.english import UNCLEAR
from bot.rules.reading.finding import Finder
from bot.rules.reading.numbers import number_at
from bot.rules.reading.terms import Role, Term
from bot.rules.reading.vocabulary import Line

_CODE = re.compile(r"([a-z]+)0*([0-9]{1,4})s?")
_RANGE = re.compile(r"(?:-+|\.\.+)\s*|\s+(?:-+|\.\.+)\s+")
_HIGHEST_IN_A_LIST = 999


class Code(NamedTuple):
    letter: str
    number: int
    length: int
    """How many words it takes."""


def codes_at(line: Line, at: int, finder: Finder) -> tuple[int, list[Term]]:
    """Read a code, and any range or list of bare numbers that goes on from it. Also returns the words taken."""
    if (first := code_at(line, at)) is None:
        return 0, []
    end, letter, numbers = at + first.length, first.letter, [first.number]
    while letter not in line.vocabulary.unlisted and (more := _more_numbers(line, end, letter, numbers[-1], finder)):
        end, added = more
        if set(added) & set(numbers):
            # "F1-F6 - F4" is no range of a range.
            return end - at, [Term(Role.QUALIFIER, UNCLEAR)]
        finder.effort.spend(2 * len(added) + len(numbers) // 8)
        numbers += added
    return end - at, [coded(line.vocabulary.role_of(letter), f"{letter}{number}") for number in numbers]


def coded(role: Role, code: str) -> Term:
    return Term(role, code, code, codes=(code,))


def code_at(line: Line, at: int) -> Code | None:
    """Read the one code that begins at a word."""
    written = _CODE.fullmatch(line.words[at])
    if written and (letter := line.vocabulary.letter_of(written[1])):
        return Code(letter, int(written[2]), 1)
    letter = line.vocabulary.letter_of(line.words[at])
    if letter and not line.tokens[at + 1].gap.strip(" #") and (number := number_at(line.words, at + 1)):
        return Code(letter, number.value, 1 + number.length)
    return None


def _more_numbers(line: Line, at: int, letter: str, last: int, finder: Finder) -> tuple[int, Sequence[int]] | None:
    """Read the next step of a range or a list. Returns the word after it, and the numbers that it adds."""
    word, gap = line.words[at], line.tokens[at].gap
    is_worded = word in ("to", "through", "thru") and line.vocabulary.joining.isdisjoint(line.words)
    is_range = is_worded or bool(_RANGE.fullmatch(gap))
    at += is_worded or word == "and"
    if not line.words[at] or not (is_range or word == "and" or gap.strip() in (",", "/", "+")):
        return None
    if is_range and (code := code_at(line, at)) and code.letter == letter:
        length, number = code.length, code.number
    elif (bare := number_at(line.words, at)) and _stands_alone(line, at, bare.length, finder):
        length, number = bare.length, bare.value
    else:
        return None
    step = 1 if number >= last else -1
    numbers = range(last + step, number + step, step) if is_range else [number]
    return (at + length, numbers) if number <= _HIGHEST_IN_A_LIST else None


def _stands_alone(line: Line, at: int, length: int, finder: Finder) -> bool:
    """Say whether a number counts nothing, begins no name, and numbers no item of a list."""
    after = line.tokens[at + length]
    if after.follows(")") or finder.name_at(line, at).length > length:
        return False
    counts = line.role(at + length) in (None, Role.NOUN) or after.word.startswith("picket")
    return not after.word or after.follows(",;:/+-") or not counts
