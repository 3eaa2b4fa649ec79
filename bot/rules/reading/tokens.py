"""Typed text as words, each with the marks that came before it."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.rules.text import plain

_WORD = re.compile(
    r"(?<![0-9],)(?P<thousands>[0-9]{1,3}(?:,[0-9]{3})+)(?![^\W_]|,[0-9])|[0-9]+\.[0-9]+(?![^\W_])|[^\W_]+"
)
_plain_character = lru_cache(maxsize=1024)(plain)


class Token(NamedTuple):
    word: str
    """The word as names are compared: without case, accents or apostrophes. "1,000" and "2.5" are one word each."""
    gap: str
    """What was typed between the word before and this one."""
    start: int
    end: int
    """Where it stands in the text as it was typed, so that a refusal can quote the writer."""

    def follows(self, marks: str) -> bool:
        return any(mark in self.gap for mark in marks)


def tokens(text: str) -> list[Token]:
    """Split a text into its words. The last token has no word, and carries the marks that end the text."""
    pieces = [_plain_character(character) for character in text]
    places = [*(place for place, piece in enumerate(pieces) for _ in piece), len(text)]
    folded, found, end = "".join(pieces), [], 0
    for match in _WORD.finditer(folded):
        word = match[0].replace(",", "") if match["thousands"] else match[0]
        found.append(Token(word, folded[end : match.start()], places[match.start()], places[match.end() - 1] + 1))
        end = match.end()
    return [*found, Token("", folded[end:], len(text), len(text))]
