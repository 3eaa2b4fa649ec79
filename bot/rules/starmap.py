"""What a picture of the rebellion's map shows, as plain values. None is something that the viewer cannot see."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Marker:
    """A fleet."""

    code: str
    rebel: bool
    ships: int
    troops: int
    command: int = 0
    """A rebel fleet's place among the map's `commands`."""


@dataclass(frozen=True)
class Square:
    """A region. A marker of the other side than its holder's is besieging it."""

    code: str
    name: str
    row: int
    column: int
    rebel: bool
    capital: bool
    guard: int | None
    """Ships in its guarding fleet. Only the Government has those."""
    outpost: int | None
    """Members in its outpost, or in the rebels' garrison."""
    bases: int
    cannon: int
    platforms: int
    pickets: int
    open_end: bool
    """Whether it is an end of the rebels' border that the Government can turn."""
    fate: Literal["whole", "splinters", "starves"] | None
    """What becomes of the region, once the capital has fallen."""
    fleets: tuple[Marker, ...]
    worth: Literal["", "shipyard", "populous"] = ""
    stood: bool = False
    """Whether the Government made its stand here last month."""


@dataclass(frozen=True)
class Thrust:
    """An attack of the last month. It starts at a region's code, "Rim" or "Edge"."""

    rebel: bool
    source: str
    target: str
    won: bool


@dataclass(frozen=True)
class StarMap:
    title: str
    month: int
    """The month that is being ordered, or the war's last."""
    ending: str | None
    rebels: str
    government: str
    net: bool
    squares: tuple[Square, ...]
    rim: tuple[Marker, ...]
    """The fleets at the rebels' home, beyond the outer edges of B, C and D."""
    edge: tuple[Marker, ...]
    """The fleets on the way round the outer edge of A."""
    thrusts: tuple[Thrust, ...]
    rim_name: str = "the Rim"
    edge_name: str = "the Edge"
    difficulty: str = ""
    commands: tuple[str, ...] = ()
    """The rebels' commands, if they have several."""
