"""The things that a force can be made of, the presets, and the words for each."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.battles.ships import GOVERNMENT_FLEET, PICKET
from bot.rules.battles.troops import OUTPOST_SKILL, Arm


class Piece(StrEnum):
    """A piece is anything in a force that is not an arm."""

    TROOPS = "troops"
    MARINES = "marines"
    HEAVY = "heavy cruisers"
    MEDIUM = "medium cruisers"
    LIGHT = "light cruisers"
    SCOUT = "scouts"
    FIGHTER = "fighters"
    STEALTH_FIGHTER = "stealth fighters"
    CARRIER = "carriers"
    STARBASE = "starbases"
    CAPITAL_BASE = "capital starbases"
    CANNON = "ion cannon"
    PLATFORM = "orbital platforms"


Unit = Arm | Piece


@dataclass(frozen=True)
class Meaning:
    units: tuple[tuple[Unit, int], ...]
    skill: int | None = None
    government: bool = False
    covers: tuple[Unit, ...] = ()
    """The other units that people count as part of it."""
    if_counted: str = ""
    """What to write instead, if a number before its name could count its members."""

    @property
    def has_skill(self) -> bool:
        return all(unit in (*Arm, Piece.TROOPS, Piece.MARINES) for unit, _ in self.units)

    def overlaps(self, other: "Meaning") -> bool:
        return bool({*dict(self.units), *self.covers} & {*dict(other.units), *other.covers})

    @property
    def is_preset(self) -> bool:
        return sum(count for _, count in self.units) > 1

    def already_has(self, part: "Meaning") -> bool:
        own = [unit for unit, _ in self.units] if self.is_preset else self.covers
        return any(unit in own for unit, _ in part.units)


def _one(unit: Unit) -> Meaning:
    return Meaning(((unit, 1),))


def _fleets(count: int) -> tuple[tuple[Unit, int], ...]:
    mix = GOVERNMENT_FLEET
    return (Piece.HEAVY, count * mix.heavy), (Piece.MEDIUM, count * mix.medium), (Piece.LIGHT, count * mix.light)


PLAIN_FLEET = Meaning(_fleets(1))
SHIPS = Meaning(((Piece.LIGHT, 1),), covers=(Piece.HEAVY, Piece.MEDIUM, Piece.LIGHT))
_RAIDERS = Meaning(((Arm.INFANTRY, 10), (Arm.ARTILLERY, 1)), 1)

# In the singular. The reader drops a plural's "s".
_SPELLINGS = {
    "infantry, inf, infantry member, infantry unit, member": _one(Arm.INFANTRY),
    "troop, trooper, soldier, men, infantrymen": _one(Piece.TROOPS),
    "marine, boarder": _one(Piece.MARINES),
    "artillery, artilleries, arty, artillery piece, artillery unit": _one(Arm.ARTILLERY),
    "fortified gun, gun, fortification, gun emplacement": _one(Arm.GUN),
    "missile, missile launcher, missile unit": _one(Arm.MISSILE),
    "tank": _one(Arm.TANK),
    "air unit, air, aircraft": _one(Arm.AIR),
    "vehicle": _one(Arm.VEHICLE),
    "heavy cruiser, heavy, heavies, heavy ship": _one(Piece.HEAVY),
    "medium cruiser, medium, medium ship": _one(Piece.MEDIUM),
    "light cruiser, light, light ship": _one(Piece.LIGHT),
    "ship, cruiser": SHIPS,
    "scout, scout ship": _one(Piece.SCOUT),
    "fighter": _one(Piece.FIGHTER),
    "stealth fighter": _one(Piece.STEALTH_FIGHTER),
    "carrier": Meaning(((Piece.CARRIER, 1),), covers=(Piece.FIGHTER,)),
    "standard starbase, starbase, star base, base, standard base": Meaning(
        ((Piece.STARBASE, 1),), covers=(Piece.CAPITAL_BASE,)
    ),
    "capital starbase, capital star base, capital base": _one(Piece.CAPITAL_BASE),
    "ion cannon, cannon": _one(Piece.CANNON),
    "orbital platform, platform": _one(Piece.PLATFORM),
    "fleet": PLAIN_FLEET,
    "standard fleet": Meaning(_fleets(1), government=True),
    "double fleet": Meaning(_fleets(2), government=True),
    "triple fleet": Meaning(_fleets(3), government=True),
    "picket": Meaning(((Piece.LIGHT, PICKET),)),
    "capital": Meaning(
        (*_fleets(1), (Piece.CAPITAL_BASE, 3), (Piece.CANNON, 5)),
        government=True,
        if_counted='Write "capital starbases", or "the capital" with no number.',
    ),
    "standard outpost, outpost": Meaning(((Arm.INFANTRY, 10), (Arm.VEHICLE, 1), (Arm.GUN, 2)), OUTPOST_SKILL),
    "raider, example raider": replace(_RAIDERS, if_counted='Write "infantry" for members, or "raiding parties".'),
    "raiding party, raiding parties": _RAIDERS,
    "boarding party, boarding parties": Meaning(((Piece.MARINES, 80),), 3),
}
NAMES = {name: meaning for spellings, meaning in _SPELLINGS.items() for name in spellings.split(", ")}
SIZES = ("heavy", "heavies", "medium", "mediums", "light", "lights")
WORDS = frozenset(word for name in NAMES for word in name.split())

OUTPOST, FLEET, STARBASE = "standard outpost", "Government fleet", "standard starbase"
GROUND_PRESETS = ("raiders", OUTPOST)
FLEET_PRESETS = (FLEET, "double fleet", "triple fleet", "rebel fleet", "picket")
BASE_PRESETS = (STARBASE, "capital starbase")
DEFENCE_PRESETS = (*BASE_PRESETS, "the capital")
BOARDING_PRESETS = ("boarding party",)


def singular(name: str) -> str:
    return " ".join(word[:-1] if word.endswith("s") and word[:-1] in WORDS else word for word in name.split())


def needs_count(name: str) -> bool:
    """Say whether a name, as it was typed, is plainly more than one of its kind."""
    if NAMES[singular(name)].if_counted:
        return False
    return name not in NAMES or name.endswith(("ies", "men")) or name in ("infantry", "inf", "air", "aircraft", *SIZES)
