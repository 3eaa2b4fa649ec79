"""What every fight shares: its two sides, modifiers, the initiative, and the ways that it can end."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import repeat
from typing import NamedTuple

from bot.rules.dice.stream import Roll

ATTACKER, DEFENDER = 0, 1
MOST_ROUNDS = 100
"""The most rounds that a fight lasts. Bad enough modifiers would let a fight go on for ever."""
_ASLEEP = -3
_ROUNDS_BY_MARGIN = {0: 1, 1: 1, 2: 5}


class Modifier(NamedTuple):
    reason: str
    value: int


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(each.value for each in modifiers)


def in_force(*modifiers: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(reason, value) for reason, value in modifiers if value)


def ruling(value: int) -> tuple[Modifier, ...]:
    return in_force(("the moderator's ruling", value))


class Ending(StrEnum):
    """What became of the loser."""

    DESTROYED = "destroyed"
    SURRENDERED = "surrendered"
    WITHDREW = "withdrew"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Initiative:
    rolls: tuple[int, int]
    asleep: tuple[bool, bool] = (False, False)

    @property
    def results(self) -> tuple[int, ...]:
        return tuple(max(1, roll + _ASLEEP * asleep) for roll, asleep in zip(self.rolls, self.asleep, strict=True))

    @property
    def holder(self) -> int | None:
        attacker, defender = self.results
        if attacker == defender:
            return None
        return ATTACKER if attacker > defender else DEFENDER

    @property
    def rounds(self) -> int | None:
        """Return how many rounds the initiative lasts, or None if it lasts the whole battle."""
        return _ROUNDS_BY_MARGIN.get(abs(self.results[ATTACKER] - self.results[DEFENDER]))


def initiatives(roll: Roll, asleep: tuple[bool, bool] = (False, False)) -> Iterator[tuple[Initiative, bool]]:
    """Yield each round's initiative, and whether it was just rolled. Nobody is still asleep for a second roll."""
    while True:
        current = Initiative((roll(6), roll(6)), asleep)
        yield current, True
        yield from repeat((current, False), (current.rounds or MOST_ROUNDS) - 1)
        asleep = (False, False)


def turns_to_fire(holder: int | None) -> tuple[tuple[int, ...], ...]:
    """Return the groups of sides that fire together, in the order in which they fire."""
    return ((ATTACKER, DEFENDER),) if holder is None else ((holder,), (1 - holder,))


def has_lost(percent: int | None, before: int, now: int) -> bool:
    return percent is not None and before > now and (before - now) * 100 >= percent * before
