"""A starbase: its weapons, its damage and its repair."""

from dataclasses import dataclass, replace
from typing import NamedTuple

POINTS = 100_000
POINTS_A_PERCENT = 1_000
TORPEDOES, TORPEDOES_A_MONTH = 60, 25
_SAFE_PERCENT, _RISK_A_PERCENT = 75, 4
_DICE, _CAPITAL_DICE = 5, 10
_TUBES = 6
_WEEKS_A_MONTH = 4


class Weapons(NamedTuple):
    heavy_guns: int
    light_guns: int
    launchers: int


WEAPONS = Weapons(30, 60, 10)


def a_third(count: int) -> int:
    """Return how many of `count` weapons bear in a round: a third, rounded up."""
    return -(-count // 3)


@dataclass(frozen=True)
class Starbase:
    damage: int = 0
    capital: bool = False
    torpedoes: int = TORPEDOES

    @property
    def percent(self) -> int:
        return min(self.damage, POINTS) // POINTS_A_PERCENT

    @property
    def wrecked(self) -> Weapons:
        return Weapons(*(count * self.percent // 100 for count in WEAPONS))

    @property
    def bearing(self) -> Weapons:
        return Weapons(*(a_third(count - lost) for count, lost in zip(WEAPONS, self.wrecked, strict=True)))

    @property
    def dice(self) -> int:
        """Return how many dice the base rolls.

        It fires as five light cruisers, or five medium at the capital, less the share of its weapons that is wrecked.
        """
        whole = _CAPITAL_DICE if self.capital else _DICE
        return whole - whole * self.percent // 100

    @property
    def explosion_chance(self) -> int:
        return max(0, self.percent - _SAFE_PERCENT) * _RISK_A_PERCENT

    @property
    def repair_weeks(self) -> tuple[int, int]:
        """Return the weeks needed to repair its structure, and its weapons. The two go on side by side."""
        return self.percent, sum(self.wrecked)

    def after_firing(self) -> "Starbase":
        return replace(self, torpedoes=max(0, self.torpedoes - self.bearing.launchers * _TUBES))

    def a_month_later(self) -> "Starbase":
        if not self.damage and self.torpedoes == TORPEDOES:
            return self
        damage = max(0, self.damage - _WEEKS_A_MONTH * POINTS_A_PERCENT)
        return replace(self, damage=damage, torpedoes=min(TORPEDOES, self.torpedoes + TORPEDOES_A_MONTH))


CAPITAL_BASES = (Starbase(capital=True),) * 3
