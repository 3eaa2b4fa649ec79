"""The state of a rebellion. docs/rebellion.md has the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field, replace
from typing import Any, Literal, TypeVar

from bot.rules.battles.common import Modifier, in_force, ruling
from bot.rules.battles.ships import BASE_TECH, FULL_FLEET, GOVERNMENT_FLEET, Ships, fleet_modifiers
from bot.rules.battles.starbase import Starbase
from bot.rules.battles.troops import OUTPOST_SKILL, Arm, Member, members
from bot.rules.modifiers import Modifier as PlaceModifier
from bot.rules.modifiers import total
from bot.rules.rebellion.space import CAPITAL, EDGE, RIM, USUAL_NAMES
from bot.rules.starmap import Thrust

REBELS, GOVERNMENT = 0, 1
"""The two camps. Each is also the first of its sides, and any further side is another rebel command."""
LETTERS = ("F", "G")
MOST_FLEETS, MOST_COMMANDS = 40, 6
UPGRADES_AFTER = 6
STAND_BONUS = 2
PLACEHOLDERS = 9_000
"""Where the numbers begin that a view gives to Government fleets whose own it does not know."""
STANDARD_OUTPOST, SMALLEST_OUTPOST = 13, 4
_ONE_GUN_IN = 10

Difficulty = Literal["easy", "normal", "hard"]
Temperament = Literal["steady", "vengeful", "cunning", "wary", "hidden"]
Worth = Literal["", "shipyard", "populous"]
_Part = TypeVar("_Part")


def camp(side: int) -> int:
    return GOVERNMENT if side == GOVERNMENT else REBELS


def altered(part: _Part, /, **changes: Any) -> _Part:
    """Do what `dataclasses.replace` does, several times as fast. A month makes hundreds of these copies."""
    new = object.__new__(type(part))
    vars(new).update(vars(part), **changes)
    return new


@dataclass(frozen=True)
class Army:
    """Rebel troops. One member in ten is artillery."""

    size: int = 0
    skill: int = 1
    rescued: bool = False

    def __bool__(self) -> bool:
        return bool(self.size)

    def __add__(self, other: "Army") -> "Army":
        if not (self and other):
            return self or other
        size = self.size + other.size
        skill = (self.size * self.skill + other.size * other.skill + size // 2) // size
        rescued = self.size * self.rescued + other.size * other.rescued
        return Army(size, skill, 2 * rescued >= size)

    def part(self, size: int) -> "Army":
        return Army(size, self.skill, self.rescued) if size else Army()

    @property
    def members(self) -> tuple[Member, ...]:
        artillery = self.size // _ONE_GUN_IN
        return members(self.skill, ((Arm.INFANTRY, self.size - artillery), (Arm.ARTILLERY, artillery)))


@dataclass(frozen=True)
class Outpost:
    infantry: int = 10
    vehicles: int = 1
    air: int = 0
    guns: int = 2
    skill: int = OUTPOST_SKILL
    rescued: bool = False

    @classmethod
    def of(cls, size: int) -> "Outpost":
        """Make an outpost in the standard mix, which has a vehicle and two guns in every 13 members."""
        sets = max(1, size // STANDARD_OUTPOST)
        return cls(size - 3 * sets, sets, 0, 2 * sets)

    @property
    def size(self) -> int:
        return self.infantry + self.vehicles + self.air + self.guns

    @property
    def members(self) -> tuple[Member, ...]:
        arms = (Arm.INFANTRY, Arm.VEHICLE, Arm.AIR, Arm.GUN)
        return members(self.skill, zip(arms, (self.infantry, self.vehicles, self.air, self.guns), strict=True))

    def joined_by(self, rescued: "Outpost") -> "Outpost":
        """Return the outpost with rescued troops added. It fights as a rescued army if they are at least half of it."""
        counts = zip(astuple(self)[:4], astuple(rescued)[:4], strict=True)
        infantry, vehicles, air, guns = (own + theirs for own, theirs in counts)
        return Outpost(infantry, vehicles, air, guns, self.skill, rescued.size >= self.size)

    def reduced_to(self, left: Iterable[Member]) -> "Outpost":
        survivors = list(left)
        arms = [member.arm for member in survivors]
        counts = (arms.count(arm) for arm in (Arm.INFANTRY, Arm.VEHICLE, Arm.AIR, Arm.GUN))
        infantry, vehicles, air, guns = counts
        skill = max((member.skill for member in survivors), default=self.skill)
        return Outpost(infantry, vehicles, air, guns, skill, self.rescued)


NO_OUTPOST = Outpost(0, 0, 0, 0)


@dataclass(frozen=True)
class Region:
    code: str
    name: str
    holder: int = GOVERNMENT
    orbit: int = GOVERNMENT
    """The side that has the orbit and the starbases.

    It is not the holder once a siege has beaten the colony's defences in space.
    """
    starved_for: int = 0
    guard: Ships = GOVERNMENT_FLEET
    bases: tuple[Starbase, ...] = (Starbase(),)
    recaptured: bool = False
    outpost: Outpost = field(default_factory=Outpost)
    """The Government's troops. While the rebels hold the colony, they are those who surrendered here."""
    garrison: Army = field(default_factory=Army)
    """The rebels' troops. While the Government holds the colony, they are those who surrendered here."""
    works: int = 0
    """Months of work on ion cannon."""
    platform_works: int = 0
    cannon: int = 0
    platforms: int = 0
    cowed: bool = False
    """Whether it was taken by the threat of bombardment."""
    unseen: bool = False
    """Whether the viewer cannot see it. Its guard and outpost are then the peacetime ones, and not the true ones."""
    worth: Worth = ""
    peace_guard: int = FULL_FLEET
    peace_outpost: int = STANDARD_OUTPOST
    """The sizes of its guard and its outpost before the war, which everyone knows."""

    def at_peace(self, **changes: Any) -> "Region":
        """Return the region with its peacetime guard and outpost."""
        return altered(self, guard=Ships.standard(self.peace_guard), outpost=Outpost.of(self.peace_outpost), **changes)

    def with_bases(self, count: int) -> "Region":
        return replace(self, bases=(self.bases + (Starbase(capital=self.code == CAPITAL),) * count)[:count])

    @property
    def is_cut_off(self) -> bool:
        return self.orbit != self.holder


@dataclass(frozen=True)
class Fleet:
    code: str
    at: str
    ships: Ships
    army: Army = field(default_factory=Army)
    mustered: int = 0
    """The strength to which the Government restores it after a win. It is 0 once the fleet has been beaten."""
    sent_to: str = ""
    """The quadrant of a counter-strike that has yet to set out."""
    identified: bool = True
    """Whether the viewer knows its code.

    Without a net the rebels do not, as the code would tell how many others there have been.
    """
    command: int = REBELS
    """The side that orders it, if it is a rebel fleet."""
    title: str = ""
    """A name that the moderator gave it."""

    @property
    def commander(self) -> int:
        return self.command if self.side == REBELS else GOVERNMENT

    @property
    def side(self) -> int:
        return LETTERS.index(self.code[0])

    @property
    def number(self) -> int:
        return int(self.code[1:])

    @property
    def shown_code(self) -> str:
        return self.code if self.identified else f"{self.code[0]}?"

    @property
    def name(self) -> str:
        if not self.identified:
            return "A strike fleet"
        if self.title:
            return self.title
        ending = "th" if self.number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(self.number % 10, "th")
        return f"{self.number}{ending} {'Fleet' if self.side == REBELS else 'Strike Fleet'}"


@dataclass(frozen=True)
class Outfit:
    """What the rebels bought, beside ships and troops."""

    training: int = 0
    tech: int = BASE_TECH
    stealth: bool = False
    spies: bool = False
    comms: bool = False

    def recruits(self, size: int) -> Army:
        return Army(size, self.skill) if size else Army()

    @property
    def skill(self) -> int:
        return 1 + self.training


@dataclass(frozen=True)
class Directives:
    ask: bool = True
    hold: bool = False
    crew: bool = True
    straight: bool = True


@dataclass(frozen=True)
class Prize:
    """Disabled ships that the rebels have crewed, and are refitting."""

    ready_after: int
    fleet: str
    ships: Ships


Fate = Literal["whole", "splinters", "starves"]


@dataclass(frozen=True)
class Ending:
    how: Literal["capital", "crushed", "limit", "surrender"]
    winner: int | None
    """The winner of the campaign. It is nobody when the rebels won the war and lost the peace."""
    fates: Mapping[str, Fate] = field(default_factory=dict)


@dataclass(frozen=True)
class Rebellion:
    title: str
    sides: tuple[str, ...]
    regions: Mapping[str, Region]
    month_limit: int
    budget: int | None
    """The points that the rebels have to spend before the war, or None once they are spent."""
    month: int = 1
    fleets: Mapping[str, Fleet] = field(default_factory=dict)
    launched: tuple[int, int] = (0, 0)
    """Each side's last fleet number. None is used twice."""
    outfit: Outfit = field(default_factory=Outfit)
    directives: Directives = field(default_factory=Directives)
    picket_ships: int = 0
    crews: int = 0
    prizes: tuple[Prize, ...] = ()
    pirates: int = 0
    adjustments: tuple[int, int] = (0, 0)
    """The moderator's modifier for each side, everywhere and until it is changed."""
    modifiers: tuple[PlaceModifier, ...] = ()
    """The moderator's modifiers at single places, for this month. Everyone knows them."""
    rebels_beaten: bool = False
    last_advance: int = 0
    triple_fleets: bool = False
    """Whether the rebels have fought with a triple fleet."""
    home_touched: bool = False
    capital_attacked: bool = False
    pinned: bool = False
    """Whether the siege of the capital tied the Government down last month."""
    struck: str = ""
    """The quadrants that have had a double fleet."""
    thrusts: tuple[Thrust, ...] = ()
    veil: str = ""
    """Secret dice, so that what is hidden cannot be guessed from the state's public hash."""
    ending: Ending | None = None
    rim: str = USUAL_NAMES[RIM]
    edge: str = USUAL_NAMES[EDGE]
    difficulty: Difficulty = "normal"
    temperament: Temperament = "steady"
    """How the script plays. It is hidden until it has been rolled, and then in the rebels' view."""
    hides_temperament: bool = False
    yards: int = 0
    """The ships that the Government has built towards its next fleet."""
    stand: str = ""
    """Where the Government makes its stand: this month's place once the month is under way, and last month's before."""
    given_up: tuple[int, ...] = ()
    """The rebel commands that have surrendered while others fight on."""

    @property
    def commands(self) -> list[int]:
        """List the rebel sides that are still in the war. The first is the leader."""
        return [side for side in range(len(self.sides)) if side != GOVERNMENT and side not in self.given_up]

    @property
    def leader(self) -> int:
        """Return the command that spends the budget and sets the directives."""
        return self.commands[0]

    @property
    def has_allies(self) -> bool:
        return len(self.sides) > 2

    @property
    def camps(self) -> tuple[str, str]:
        """Name the rebels as a whole, and the Government."""
        return "The rebels" if self.has_allies else self.sides[REBELS], self.sides[GOVERNMENT]

    @property
    def is_partial(self) -> bool:
        """Say whether this is the rebels' view, which lacks the Government's secrets."""
        return self.launched[GOVERNMENT] >= PLACEHOLDERS

    def commanded_by(self, side: int, at: str | None = None) -> list[Fleet]:
        """List the fleets that a side can order. One whose code the view does not know cannot be named."""
        return [fleet for fleet in self.fleets_of(camp(side), at) if fleet.commander == side and fleet.identified]

    def fleets_of(self, side: int, at: str | None = None) -> list[Fleet]:
        """List a camp's fleets."""
        letter = LETTERS[side]
        return [fleet for code, fleet in self.fleets.items() if (at is None or fleet.at == at) and code[0] == letter]

    def ships_at(self, side: int, at: str | None) -> int:
        return sum(fleet.ships.count for fleet in self.fleets_of(side, at))

    def held_by(self, side: int) -> list[str]:
        return [code for code, region in self.regions.items() if region.holder == side]

    def owner(self, place: str) -> int:
        return REBELS if place in (RIM, EDGE) else self.regions[place].holder

    def is_quiet(self, side: int, place: str) -> bool:
        """Say whether the place is the side's own, with no enemy fleet there."""
        return self.owner(place) == side and not self.fleets_of(1 - side, place)

    def label(self, place: str) -> str:
        return self.outside[place] if place in (RIM, EDGE) else f"{self.regions[place].name} ({place})"

    @property
    def outside(self) -> dict[str, str]:
        return {RIM: self.rim, EDGE: self.edge}

    def adjustment(self, side: int, place: str) -> tuple[Modifier, ...]:
        """Return all that the moderator, or the Government's stand, adds to a camp's fire at a place."""
        stands = side == GOVERNMENT and bool(place) and place == self.stand
        given = total(self.modifiers, place, [each for each in range(len(self.sides)) if camp(each) == side])
        here = in_force(("its stand", STAND_BONUS * stands), ("the moderator's modifier here", given))
        return ruling(self.adjustments[side]) + here

    def modifiers_at(self, place: str) -> list[str]:
        return [each.in_words(self.sides) for each in self.modifiers if each.place == place]

    def fleet_modifiers(self, side: int, place: str = "") -> tuple[Modifier, ...]:
        if side == GOVERNMENT:
            return fleet_modifiers(veteran=True) + self.adjustment(side, place)
        outfit, upgraded = self.outfit, self.month > UPGRADES_AFTER
        own = fleet_modifiers(
            tech=outfit.tech, stealth=outfit.stealth, sensors_upgraded=upgraded, hunting_fleets=outfit.training
        )
        return own + self.adjustment(side, place)

    def with_region(self, code: str, **changes: Any) -> "Rebellion":
        return altered(self, regions={**self.regions, code: altered(self.regions[code], **changes)})

    def with_fleets(self, *changed: Fleet) -> "Rebellion":
        """Return the war with these fleets added or replaced. A fleet that has no ships is removed."""
        fleets = dict(self.fleets)
        for fleet in changed:
            fleets[fleet.code] = fleet
            if not fleet.ships:
                del fleets[fleet.code]
        return altered(self, fleets=fleets if fleets.keys() <= self.fleets.keys() else in_code_order(fleets.values()))

    def launch(self, side: int, at: str, ships: Ships, **details: Any) -> tuple["Rebellion", Fleet]:
        rebel, government = (last + (each == side) for each, last in enumerate(self.launched))
        is_known = side == REBELS or not self.is_partial
        fleet = Fleet(f"{LETTERS[side]}{self.launched[side] + 1}", at, ships, identified=is_known, **details)
        return altered(self, launched=(rebel, government)).with_fleets(fleet), fleet


def in_code_order(fleets: Iterable[Fleet]) -> dict[str, Fleet]:
    return {fleet.code: fleet for fleet in sorted(fleets, key=lambda fleet: (fleet.code[0], fleet.number))}


def all_ships(fleets: Iterable[Fleet]) -> Ships:
    return sum((fleet.ships for fleet in fleets), Ships())
