"""Dice that anyone can check: every roll follows from a seed. docs/dice.md gives the recipe."""

import hashlib
import hmac
import struct
from collections.abc import Callable, Iterator, Sequence
from itertools import count

SEED_BYTES = 32
_WORD_VALUES = 1 << 32
_DICE_A_LINE = 10
_words_of = struct.Struct(">8I").unpack

Roll = Callable[[int], int]
"""Rolls one die with that many sides."""


class Dice:
    """A seed's dice. Each purpose has its own stream, so that one battle never shifts the rolls of another."""

    def __init__(self, seed: bytes, order_hashes: Sequence[str] = ()) -> None:
        self._seed = seed
        self._hashes = ",".join(order_hashes)
        self._streams: dict[str, Roll] = {}

    def stream(self, purpose: str) -> Roll:
        if purpose not in self._streams:
            self._streams[purpose] = _roller(self._words(purpose))
        return self._streams[purpose]

    def _words(self, purpose: str) -> Iterator[int]:
        for counter in count():
            yield from _words_of(hmac.digest(self._seed, f"{self._hashes}|{purpose}|{counter}".encode(), "sha256"))


def _roller(words: Iterator[int]) -> Roll:
    def roll(sides: int) -> int:
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = _WORD_VALUES - _WORD_VALUES % sides
        while (word := next(words)) >= fair:
            pass
        return word % sides + 1

    return roll


class Recorded:
    """A stream that keeps its rolls, to list them as the script in docs/dice.md reads them."""

    def __init__(self, dice: Dice, purpose: str) -> None:
        self._purpose, self._roll = purpose, dice.stream(purpose)
        self._drawn: list[tuple[int, int]] = []

    def __call__(self, sides: int) -> int:
        face = self._roll(sides)
        self._drawn.append((sides, face))
        return face

    def listed(self, heading: str) -> Iterator[str]:
        if self._drawn:
            yield f'{heading} [dice "{self._purpose}"]'
        for start in range(0, len(self._drawn), _DICE_A_LINE):
            yield " ".join(f"d{sides}={face}" for sides, face in self._drawn[start : start + _DICE_A_LINE])


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()
