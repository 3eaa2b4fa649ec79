"""Lists of counted things, such as "two artillery, VTOL x3 and a pair of tanks"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.reading.numbers import count_at
from bot.rules.reading.tokens import tokens

COUNT, NAME = "c", "n"
"""A role is one letter, so that a grammar can be a pattern over the roles of some words."""

_JOINERS = r"[;+&，、\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))|\bplus\b|(?<!hundred )(?<!thousand )\band\b"
_TIMES = re.compile(r"^x(?=[0-9]+$)|(?<=[0-9])x$")


class ListWord(NamedTuple):
    role: str
    text: str
    gap: str
    start: int
    end: int
    number: int = 0
    times: bool = False
    """Whether the count has a multiplication sign, as in "x3"."""


def stretches(text: str, joiners: str = "") -> list[tuple[str, str]]:
    """Split a list at its commas and the like, and at a grammar's own joiners. Each piece comes after its joiner."""
    any_joiner = f"{_JOINERS}|{joiners}" if joiners else _JOINERS
    pieces = ["", *re.split(f"(?i)({any_joiner})", text)]
    return list(zip(pieces[::2], pieces[1::2], strict=True))


def words_of(stretch: str) -> Iterator[ListWord]:
    """Read a stretch as counts and other words. A count is one word, however many it takes to write."""
    found, at = tokens(stretch), 0
    spelt = [_TIMES.sub("", token.word) for token in found]
    while (first := found[at]).word:
        start = at + 1 if spelt[at] == "x" else at
        if count := count_at(spelt, start):
            end = start + count.length
            if spelt[end] == "x" and found[end + 1].gap.isspace() and not count_at(spelt, end + 1):
                end += 1
            text = " ".join(token.word for token in found[at:end])
            times = bool(re.search(r"(?<![a-z])x|[×*]", first.gap + text + found[end].gap))
            yield ListWord(COUNT, text, first.gap, first.start, found[end - 1].end, count.value, times)
            at = end
        else:
            yield ListWord(NAME, first.word, first.gap, first.start, first.end)
            at += 1


def entries(text: str) -> Iterator[tuple[int | None, str]]:
    """Read a list whose names may be anything, and give each count, if there is one, with its name as typed.

    A count stands apart before its name, or follows it with an "x". Any other number is a part of the name.
    """
    for _, stretch in stretches(text):
        words = list(words_of(stretch))
        counts = [word for word in words if word.role == COUNT and _stands_apart(word, stretch)]
        if counts and counts[0] is words[0]:
            firsts = [counts[0], *(word for word in counts[1:] if word is not words[-1] and word.text != "a")]
            for word, end in zip(firsts, [*(word.start for word in firsts[1:]), None], strict=True):
                yield word.number, stretch[word.end : end].strip().lstrip("×* ")
        elif counts and counts[-1] is words[-1] and counts[-1].times:
            lasts = [word for word in counts if word.times]
            for start, word in zip([0, *(word.end for word in lasts)], lasts, strict=False):
                yield word.number, stretch[start : word.start].rstrip("×*(: ").strip()
        elif stretch.strip():
            yield None, stretch.strip()


def _stands_apart(word: ListWord, stretch: str) -> bool:
    """Tell a count from the number in "-1", "AT-4" or "One-eyed Jack"."""
    return stretch[: word.start][-1:] in " ×*(" and stretch[word.end :][:1] in " ×*)"
