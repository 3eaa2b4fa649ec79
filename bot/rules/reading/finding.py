"""Finding the names of units and places among the other words of a line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.reading.effort import Effort
from bot.rules.reading.english import ENGLISH
from bot.rules.reading.names import Names, spellings
from bot.rules.reading.numbers import ORDINALS
from bot.rules.reading.terms import Role, Term
from bot.rules.reading.vocabulary import Line

_LONGEST_NAME = 12


class Found(NamedTuple):
    length: int = 0
    term: Term | None = None
    is_whole: bool = False


class Finder:
    """The names in play. `others` cannot be used here, and are found only so that a refusal can say why."""

    def __init__(
        self, effort: Effort, units: Mapping[str, str], places: Mapping[str, str], others: Mapping[str, str]
    ) -> None:
        self.effort = effort
        self.names = {Role.UNIT: Names(units, effort), Role.PLACE: Names(places, effort)}
        self._others = Names(others, effort)

    def spelling(self, terms: Sequence[Term]) -> str:
        """Return the names that some terms stand for, with their own marks."""
        return "".join(self.names[term.role].names.get(term.value, "") for term in terms if term.role in self.names)

    def name_at(self, line: Line, at: int, *, wants_a_place: bool = False, most: int = _LONGEST_NAME) -> Found:
        """Find the longest name, or part of one, that begins at a word."""
        for length in range(self._reach(line.words[at : at + most]), 0, -1):
            fits = [(role, *_fit(line, at, length, names)) for role, names in self.names.items()]
            fits = [fit for fit in (fits[::-1] if wants_a_place else fits) if fit[1]]
            if not fits and (length > 1 or not line.role(at)):
                codes, is_whole = _fit(line, at, length, self._others)
                fits = [(line.vocabulary.role_of(codes[0]), codes, is_whole)] if len(codes) == 1 else []
            if fits:
                first, *other = (
                    line.placed(Term(role, codes[0] if len(codes) == 1 else "", codes=tuple(codes)), at, length)
                    for role, codes, _ in fits
                )
                return Found(length, first._replace(otherwise=tuple(other)), fits[0][2])
        return Found()

    def _reach(self, words: Sequence[str]) -> int:
        """Count the words, from the first, that are each in some name."""
        indexes = (*self.names.values(), self._others)
        for count, word in enumerate(words):
            letters = [each.removesuffix("s") for (each,) in spellings([word])]
            if not word or not any(names.mention(each) for each in letters for names in indexes):
                return count
        return len(words)


def _fit(line: Line, at: int, length: int, names: Names) -> tuple[list[str], bool]:
    """Return the codes that some words fit, and whether they are a whole name."""
    words = line.words[at : at + length]
    marks = {mark for token in line.tokens[at + 1 : at + length] for mark in token.gap if mark in ",.;:!?/"}
    if length == 1 and words[0] in ORDINALS and not _is_an_ordinal_name(line, at):
        return [], False
    for spelling in spellings(words):
        if (code := names.named(" ".join(spelling))) and marks <= set(names.names[code]):
            return [code], True
    if length > 1 and any(word in ENGLISH and word not in line.vocabulary.own for word in (words[0], words[-1])):
        return [], False
    if marks or any(word in line.vocabulary.phrases or word.isdigit() for word in words):
        # A word that means something else must be in the name as it stands. "1st Guard" still fits.
        said = [" ".join(spelling) + ending for spelling in spellings(words) for ending in ("", "s")[:length]]
        codes = next(filter(None, map(names.containing, said)), [])
        return [code for code in codes if marks <= set(names.names[code])], False
    # An apostrophe has been dropped, so "the Column's attack" has an s too many.
    return names.fitting(words) or names.containing(" ".join(words).removesuffix("s")), False


def _is_an_ordinal_name(line: Line, at: int) -> bool:
    """Tell "the first" and "first and third", which are units, from the "first" of "First, U2 defends"."""
    is_joined = line.role(at + 1) in (Role.AND, Role.NOUN) and not line.tokens[at + 1].gap.strip()
    return is_joined or (at > 0 and line.words[at - 1] in ("the", "and"))
