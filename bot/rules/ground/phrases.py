"""Typed text as words, and runs of words as lists of units or points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.reading.effort import Effort
from bot.rules.reading.names import Names, as_code
from bot.rules.text import WORD, plain, quoted, some_of

JOINERS = frozenset({"and", "with", "then", "plus"})
_ARTICLES = frozenset({"the", "my", "our"})
_RANGE = re.compile(r"\b([up])([0-9]{1,3})\s*(?:-+|\.\.+|to|through|thru)\s*\1?([0-9]{1,3})\b")
_MOST_SUGGESTED = 4
_MOST_PARTS_IN_A_NAME = 6


class Token(NamedTuple):
    word: str
    gap: str
    """What was typed between the word before and this one."""

    def follows(self, marks: str) -> bool:
        return any(mark in self.gap for mark in marks)


Phrase = Sequence[Token]


def tokens(text: str, effort: Effort) -> list[Token]:
    text = _RANGE.sub(lambda match: _spell_out(match, effort), plain(text))
    found, end = [], 0
    for match in WORD.finditer(text):
        found.append(Token(match[0], text[end : match.start()]))
        end = match.end()
    return found


def _spell_out(match: re.Match[str], effort: Effort) -> str:
    first, last = int(match[2]), int(match[3])
    effort.spend(2 * abs(last - first))
    step = 1 if first <= last else -1
    return ", ".join(f"{match[1]}{number}" for number in range(first, last + step, step))


def said(phrase: Phrase) -> str:
    return " ".join(token.word for token in phrase)


@dataclass(frozen=True)
class Finder:
    """Reads a list such as "1st and 3rd" against the names in play."""

    what: str
    names: Names
    out_of_reach: Names
    """Names that exist but cannot be used here. They are found only so that the refusal can say why."""

    def find_all(self, phrase: Phrase) -> list[str]:
        spans = list(_parts(phrase))
        self.names.effort.spend(2 * len(phrase))
        found: list[str] = []
        index = 0
        while index < len(spans):
            # A name may have "and" or a comma in it, so the longest run of parts is tried first.
            for last in range(min(index + _MOST_PARTS_IN_A_NAME, len(spans)) - 1, index, -1):
                if code := self._spanning(phrase[spans[index][0] : spans[last][1]]):
                    found.append(code)
                    index = last + 1
                    break
            else:
                found += self._find(phrase[slice(*spans[index])])
                index += 1
        return list(dict.fromkeys(found))

    def _spanning(self, phrase: Phrase) -> str | None:
        words = [token.word for token in phrase]
        self.names.effort.spend(2 * len(words))
        if all(as_code(word) or word in JOINERS for word in words):
            return None
        for run in (words, _without_article(words)):
            fitting = self.names.fitting(run)
            bare = " ".join(word for word in run if not as_code(word))
            if len(fitting) == 1 and fitting[0] in self.names.containing(bare):
                return fitting[0]
        return None

    def _find(self, phrase: Phrase) -> list[str]:
        typed = [token.word for token in phrase]
        if code := self.names.exactly(" ".join(typed)):
            return [code]
        words = _without_article(typed)
        if len(words) > 1 and all(map(as_code, words)):
            return [code for token in phrase[-len(words) :] for code in self._find([token])]
        if words[0] not in _ARTICLES and len(words) <= limits.NAME_LENGTH:
            for names in (self.names, self.out_of_reach):
                fitting = names.fitting(words)
                if len(fitting) == 1:
                    return fitting
                if fitting and names is self.names:
                    several = some_of([names.label(code) for code in fitting], _MOST_SUGGESTED)
                    raise Refusal(f"{quoted(' '.join(words))} could be {several}. Say which.")
        raise Refusal(self._not_found(words))

    def _not_found(self, words: Sequence[str]) -> str:
        phrase = " ".join(words)
        if as_code(phrase):
            return f"There is no {self.what} {as_code(phrase)}."
        unknown = f"I know no {self.what} called {quoted(phrase)}."
        if near := self.names.near(phrase):
            return f"{unknown} Did you mean {self.names.label(near)}?"
        for cut in range(min(len(words) - 1, _MOST_PARTS_IN_A_NAME), 0, -1):
            for name, extra in ((words[:cut], words[cut:]), (words[-cut:], words[:-cut])):
                if self.names.exactly(" ".join(name)) or self.names.containing(" ".join(name)):
                    return f"I did not understand {quoted(' '.join(extra))}."
        return unknown


def _without_article(words: list[str]) -> list[str]:
    return words[1:] if len(words) > 1 and words[0] in _ARTICLES else words


def _parts(phrase: Phrase) -> Iterator[tuple[int, int]]:
    """The start and end of each part of a list. A joiner with nothing to join is left in, to be refused."""
    start = 0
    for index, token in enumerate(phrase):
        if token.word in JOINERS and 0 < index < len(phrase) - 1:
            if start < index:
                yield start, index
            start = index + 1
        elif token.follows(",+/>→") and start < index:
            yield start, index
            start = index
    if start < len(phrase):
        yield start, len(phrase)
