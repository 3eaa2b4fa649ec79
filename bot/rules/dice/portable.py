"""Dice that can be sent to another process, which a running stream cannot."""

from dataclasses import dataclass
from typing import Any

from bot.rules.dice.stream import Dice


@dataclass(frozen=True)
class PortableRoll:
    """One stream of dice that have not been rolled yet. It arrives as the plain stream."""

    dice: Dice
    purpose: str

    def __call__(self, sides: int) -> int:
        return self.dice.stream(self.purpose)(sides)

    def __reduce__(self) -> tuple[Any, ...]:
        return Dice.stream, (self.dice, self.purpose)
