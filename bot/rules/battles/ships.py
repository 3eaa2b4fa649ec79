"""Cruisers, what else counts as one, and a fleet's modifiers."""

from dataclasses import dataclass

from bot.rules.battles.common import Modifier, in_force

FULL_FLEET = 25
PICKET = 5
BASE_TECH, BEST_TECH = 8, 10
_MEDIUM_HULL, _HEAVY_HULL = 2, 4
FIGHTERS_A_CRUISER = 10
_STEALTH_FIGHTERS_A_CRUISER = 5
_CRUISERS_A_CARRIER = 10


@dataclass(frozen=True)
class Ships:
    heavy: int = 0
    medium: int = 0
    light: int = 0

    @classmethod
    def standard(cls, count: int) -> "Ships":
        """Make a fleet in the mix of a Government fleet: 1 heavy, 4 medium and 20 light in every 25."""
        heavy, medium = count // FULL_FLEET, count * 4 // FULL_FLEET
        return cls(heavy, medium, count - heavy - medium)

    @property
    def count(self) -> int:
        return self.heavy + self.medium + self.light

    @property
    def by_size(self) -> tuple[int, int, int]:
        return self.heavy, self.medium, self.light

    @property
    def hull(self) -> int:
        return self.heavy * _HEAVY_HULL + self.medium * _MEDIUM_HULL + self.light

    def __bool__(self) -> bool:
        return bool(self.heavy + self.medium + self.light)

    def __add__(self, other: "Ships") -> "Ships":
        return Ships(self.heavy + other.heavy, self.medium + other.medium, self.light + other.light)

    def __sub__(self, other: "Ships") -> "Ships":
        return Ships(self.heavy - other.heavy, self.medium - other.medium, self.light - other.light)

    def smallest(self, count: int) -> "Ships":
        light = min(count, self.light)
        medium = min(count - light, self.medium)
        return Ships(min(count - light - medium, self.heavy), medium, light)

    def largest(self, count: int) -> "Ships":
        return self - self.smallest(max(0, self.count - count))

    def share(self, count: int) -> "Ships":
        """Return `count` of these ships, in about the same mix."""
        if count >= self.count:
            return self
        larger = Ships(self.heavy * count // self.count, self.medium * count // self.count)
        return larger + (self - larger).smallest(count - larger.count)

    def after_hits(self, hits: int) -> tuple["Ships", int]:
        """Return the ships that survive these hits, and the hits left over on the next ship.

        The smallest are lost first.
        """
        lost = []
        for count, hull in ((self.light, 1), (self.medium, _MEDIUM_HULL), (self.heavy, _HEAVY_HULL)):
            lost.append(min(count, hits // hull))
            hits -= lost[-1] * hull
        return self - Ships(*reversed(lost)), hits


GOVERNMENT_FLEET = Ships.standard(FULL_FLEET)


def cruisers_worth(fighters: int = 0, stealth_fighters: int = 0, carriers: int = 0) -> int:
    in_fighters = fighters + stealth_fighters * FIGHTERS_A_CRUISER // _STEALTH_FIGHTERS_A_CRUISER
    return in_fighters // FIGHTERS_A_CRUISER + carriers * _CRUISERS_A_CARRIER


def fleet_modifiers(
    *,
    veteran: bool = False,
    tech: int = BASE_TECH,
    stealth: bool = False,
    sensors_upgraded: bool = False,
    hunting_fleets: int = 0,
    attacked_early: bool = False,
    away_from_planet: bool = False,
) -> tuple[Modifier, ...]:
    """Return a fleet's modifiers to hit.

    `veteran` is a Government or veteran allied commander. `away_from_planet` is for orbital defence craft.
    """
    return in_force(
        ("a veteran commander", 4 * veteran),
        (f"tech level {tech}", max(0, min(tech, BEST_TECH) - BASE_TECH)),
        ("stealth", 2 if stealth and not sensors_upgraded else 0),
        ("stealth against upgraded sensors", 1 if stealth and sensors_upgraded else 0),
        ("training against hunting fleets", 0 if attacked_early else hunting_fleets),
        ("orbital defence craft away from a planet", -4 * away_from_planet),
    )
