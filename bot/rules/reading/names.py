"""Finding a unit or point by its code, its name, or a part of the name that fits only one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.rules.errors import Refusal
from bot.rules.reading.effort import Effort
from bot.rules.reading.numbers import ORDINALS
from bot.rules.text import fold, quoted

_CODE = re.compile(r"(?:(u)(?:nit)?|(p)(?:oint)?) ?0*([0-9]{1,4})")
_SHORTEST_START = 3
_SHORTEST_MIDDLE = 4
_OTHER_SPELLING = ORDINALS | {digits: word for word, digits in ORDINALS.items()}


@lru_cache(maxsize=2048)
def _spaced(name: str) -> str:
    return f" {fold(name)} "


def as_code(phrase: str) -> str | None:
    """Read a folded phrase as a code: `u3`, `u 03` and `unit 3` are all `U3`."""
    match = _CODE.fullmatch(phrase)
    return f"{(match[1] or match[2]).upper()}{match[3]}" if match else None


def spellings(words: Sequence[str]) -> list[Sequence[str]]:
    """Return the words as typed and then, if any is an ordinal, with "first" and "1st" exchanged."""
    other = [_OTHER_SPELLING.get(word, word) for word in words]
    return [words] if other == list(words) else [words, other]


def check_names(what: str, names: Iterable[str]) -> None:
    """Refuse names that an order could not tell from each other, or from a code."""
    seen = set()
    for name in names:
        folded = fold(name)
        if folded in seen:
            raise Refusal(f"Two {what}s are named {quoted(name)}. Orders could not tell them apart.")
        if " " not in folded and as_code(folded):
            raise Refusal(f"{what} {quoted(name)}: This name looks like a code. Codes are given out in file order.")
        seen.add(folded)


def _apart(letters: str, name: str) -> bool:
    """Say whether the letters are in the name with no digit beside them: part of a number is another number."""
    start = name.find(letters)
    while start >= 0:
        if not (name[:start][-1:].isdigit() or name[start + len(letters) :][:1].isdigit()):
            return True
        start = name.find(letters, start + 1)
    return False


class Names:
    """An index of names by code. Every phrase given to it is already folded."""

    def __init__(self, names: Mapping[str, str], effort: Effort) -> None:
        self.names = names
        self.effort = effort
        self._containing: dict[str, list[str]] = {}
        self._fitting: dict[tuple[str, ...], list[str]] = {}
        self._spaced = {code: _spaced(name) for code, name in names.items()}
        self._joined = {code: name.replace(" ", "") for code, name in self._spaced.items()}
        self._exact = {name.strip(): code for code, name in self._spaced.items()}
        self._everything = " ".join(self._joined.values())
        self._words = {word: code for code, name in self._spaced.items() for word in name.split()}

    def label(self, code: str) -> str:
        return f"{self.names[code]} ({code})"

    def named(self, phrase: str) -> str | None:
        return self._exact.get(phrase)

    def mention(self, letters: str) -> bool:
        """Say whether the letters are anywhere in any name."""
        return letters in self._everything

    def containing(self, phrase: str) -> list[str]:
        """List the codes of the names that have this phrase in them as whole words."""
        if phrase not in self._containing:
            whole = f" {phrase} "
            self.effort.spend(len(self.names) // 8)
            self._containing[phrase] = [code for code, name in self._spaced.items() if whole in name]
        return self._containing[phrase]

    def fitting(self, words: Sequence[str]) -> list[str]:
        """List every code that the words could mean, by the closest kind of fit that finds any."""
        phrase = " ".join(words)
        if (code := self.named(phrase) or as_code(phrase)) and code in self.names:
            return [code]
        key = tuple(words)
        if key not in self._fitting:
            self._fitting[key] = next(filter(None, map(self._loosely, spellings(words))), [])
        return self._fitting[key]

    def _loosely(self, words: Sequence[str]) -> list[str]:
        # A code beside its own name, as copied from a briefing.
        for written, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
            if rest and (code := as_code(written)) and code in self._partly(rest):
                return [code]
        return self._partly(words)

    def _partly(self, words: Sequence[str]) -> list[str]:
        self.effort.spend(len(words) + len(self.names) // 16)
        if not all(map(self.mention, words)):
            return []
        return self.containing(" ".join(words)) or self._inside("".join(words)) or self._scattered(words)

    def _inside(self, letters: str) -> list[str]:
        # A few letters are in too many words by accident.
        self.effort.spend(len(self.names) // 8)
        if not letters.isascii() or (len(letters) >= _SHORTEST_MIDDLE and not letters.isdigit()):
            return [code for code, name in self._joined.items() if letters in name and _apart(letters, name)]
        if len(letters) >= _SHORTEST_START and letters.isalpha():
            return [code for code, name in self._spaced.items() if f" {letters}" in name]
        return []

    def _scattered(self, words: Sequence[str]) -> list[str]:
        def has_in_order(name: str) -> bool:
            remaining = iter(name.split())
            return all(word in remaining for word in words)

        candidates = min((self.containing(word) for word in words), key=len)
        self.effort.spend(2 * len(candidates))
        return [code for code in candidates if has_in_order(self._spaced[code])]

    def near(self, phrase: str) -> str | None:
        """Return the code that a near miss probably meant."""
        self.effort.spend(len(self.names) // 2)
        for codes in (self._exact, self._words):
            if match := process.extractOne(phrase, codes.keys(), scorer=fuzz.ratio, score_cutoff=75):
                return codes[match[0]]
        return None
