"""What the words of an order can stand for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, product
from typing import NamedTuple


class Role(StrEnum):
    """The part that a term plays. Each is one character, so that a pattern can match a run of terms."""

    UNIT = "u"
    GROUP = "g"
    VERB = "v"
    PLACE = "p"
    NUMBER = "n"
    NOUN = "k"
    """A word that only one game's grammar knows, such as "ships"."""
    COMMA = ","
    COLON = ":"
    AND = "&"
    TO = "t"
    AT = "a"
    FROM = "f"
    WITH = "w"
    THERE = "h"
    THEY = "y"
    TOO = "m"
    READY = "r"
    STOP = "s"
    COURTESY = "_"
    REASON = "j"
    UNKNOWN = "z"
    OR = "o"
    NOT = "!"
    CANCEL = "c"
    EXCEPT = "x"
    INSTEAD_OF = "i"
    CORRECTION = "e"
    TAKE_BACK = "b"
    QUALIFIER = "q"


QUALIFYING = "o!cxiebqj"
"""The roles that can change the meaning of other lines, unless a grammar has found their place."""
UNITS = "u(?:[,&]*u)*"
"""The shape of a list of units."""
SUBJECT = f"(?:{UNITS}|g)"
"""The shape of whoever an order is for: some units, or a group such as "the rest"."""
ALL, REST = "all", "rest"


class Term(NamedTuple):
    role: Role
    value: str = ""
    """A code, a verb or a number. For a term that cannot be read, it is the reason, if one is known."""
    text: str = ""
    start: int = 0
    end: int = 0
    codes: tuple[str, ...] = ()
    """The codes that a name fits, or those that a group leaves out."""
    otherwise: tuple["Term", ...] = ()
    """Another reading of the same words, such as a name for a word that is also a verb."""


@dataclass
class Statement:
    text: str
    terms: list[Term]
    corrects: bool = False
    """It is marked as a change of mind, as by "actually" or "instead"."""
    goes_on: bool = False
    """It shares a line or a numbered list with the one before, or follows it with "then". So it corrects nothing."""
    is_taken_back: bool = False
    spared: set[str] = field(default_factory=set)
    """The units that are said not to have this order."""
    is_joined: bool = False
    """It was put together from two."""


Phrases = Mapping[str, Term]


def shape(terms: Iterable[Term]) -> str:
    """Return the terms' roles as one string, for a pattern to match."""
    return "".join([term.role for term in terms])


def values(terms: Iterable[Term], role: Role) -> tuple[str, ...]:
    """Return the values of the terms that have this role, each once and in order."""
    return tuple(dict.fromkeys(term.value for term in terms if term.role is role))


def part(terms: Sequence[Term], match: re.Match[str], group: str | int = 0) -> Sequence[Term]:
    """Return the terms that one group of a pattern matched in their shape."""
    return terms[slice(*match.span(group))]


def phrases(*entries: tuple[Role, str, str]) -> dict[str, Term]:
    """Build a table of phrases from roles, values and their spellings.

    Commas divide spellings, "(a|b|)" is a choice of words, and "attack*" is also "attacks" and "attacking".
    """
    table: dict[str, Term] = {}
    for role, value, written in entries:
        term = Term(role, value)
        for spelling in chain.from_iterable(map(_spellings, written.split(","))):
            if table.setdefault(spelling, term) != term:
                raise ValueError(f"{spelling!r} has two meanings.")
    return table


def _spellings(pattern: str) -> Iterator[str]:
    choices = [
        [form for choice in piece.strip("()").split("|") for form in _forms(choice)]
        for piece in re.findall(r"\([^)]*\)|\S+", pattern)
    ]
    return (" ".join(filter(None, words)) for words in product(*choices))


def _forms(word: str) -> tuple[str, ...]:
    if not word.endswith("*"):
        return (word,)
    word = word[:-1]
    return word, word + ("es" if word.endswith(("sh", "ch", "o")) else "s"), f"{word.removesuffix('e')}ing"
