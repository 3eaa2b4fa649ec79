"""A turn that has stopped half-way, for reserves to be placed or for battles to be fought at the table."""

from dataclasses import dataclass, field

from bot.rules.ground.parts import Element, Mission, Point, Unit
from bot.rules.kind import Order


@dataclass(frozen=True)
class OpenMission:
    point: str
    side: int
    die: int
    mission: Mission


@dataclass(frozen=True)
class Pause:
    """A turn that has stopped after its orders closed, for reserves to be placed or for the table's results."""

    given: dict[int, tuple[Order, ...]]
    """Each side's orders, defaults included."""
    missions: tuple[OpenMission, ...]
    options: dict[str, tuple[Order, ...]]
    """Where each unit with a real choice may go."""

    @property
    def orders(self) -> dict[str, Order]:
        """Every side's orders together, by unit."""
        return {order.unit: order for own in self.given.values() for order in own}


@dataclass(frozen=True)
class Force:
    """One party to a battle or a mission, as its sheet shows it."""

    side: int
    units: tuple[Unit, ...]
    strengths: tuple[int, ...]
    garrison: tuple[Element, ...] = ()
    bonuses: tuple[tuple[str, int], ...] = ()
    """What it would add to a decision roll for the ground, reconnaissance and a moderator's modifier."""
    razing: bool = False
    markers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Offer:
    """A battle or a mission that waits for its result."""

    key: str
    point: str
    holder: int
    forces: tuple[Force, ...] = ()
    """The attacker or the team, and then those who oppose it. Under fog, only those who take part know them."""
    mission: Mission | None = None
    holds_up: bool = False
    """Whether a battle at the same point waits for it."""


@dataclass(frozen=True)
class Fought:
    """A battle that an earlier window of this turn settled. Each pair has the attacker first."""

    point: str
    sides: tuple[int, int]
    units: tuple[tuple[str, ...], tuple[str, ...]]
    taken: bool
    razing: bool


@dataclass(frozen=True)
class Table:
    """How far the fighting has got, in a turn that waits for results. The rest of the war is as the turn began."""

    offers: tuple[Offer, ...]
    reserves: dict[str, str] = field(default_factory=dict)
    covering: dict[str, str] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    points: dict[str, Point] = field(default_factory=dict)
    """These two have whatever the fighting has changed so far."""
    attempts: dict[str, bool] = field(default_factory=dict)
    """Each team that has tried its mission, and whether it succeeded."""
    bombarded: tuple[str, ...] = ()
    fought: tuple[Fought, ...] = ()
