"""A month as it is played: the war so far, each fleet's course, and what there will be to tell."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.rules.battles.ships import Ships
from bot.rules.dice.stream import Dice, Recorded
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.legal import Course
from bot.rules.rebellion.routes import refuge
from bot.rules.rebellion.space import WAYS
from bot.rules.rebellion.war import REBELS, Fleet, Rebellion, altered
from bot.rules.starmap import Thrust

Log = Callable[[], Iterable[str]]
"""A function that puts a fight into words. Only a report calls it, so a simulation saves that work."""


@dataclass
class Story:
    """What happened in one place. Its dice are the stream that has the place's code."""

    roll: Recorded
    lines: list[str] = field(default_factory=list)
    logs: list[Log] = field(default_factory=list)
    headline: str = ""
    gists: dict[str, str] = field(default_factory=dict)
    """What a line says, less its incidental figures. A report does not repeat it for a battle that went alike."""

    def tell(self, line: str, log: Callable[..., Iterable[str]] | None = None, *logged: Any) -> None:
        self.lines.append(line)
        if log:
            self.logs.append(partial(log, *logged))


class Month:
    def __init__(self, war: Rebellion, dice: Dice) -> None:
        self.before, self.dice = war, dice
        self.war = altered(war, thrusts=())
        self.courses: dict[str, Course] = {}
        self.came_from: dict[str, str] = {}
        self.stories: dict[str, Story] = {}
        self.departures: list[str] = []
        """What befell the rebels' orders before any battle."""
        self.ships_lost: dict[str, Ships] = {}
        self.troops_lost: dict[str, int] = {}
        """What each fleet lost in space, by its code. Troops are lost there only with the whole of their fleet."""
        self.picket_ships_lost = 0
        self.refitted: dict[str, int] = {}
        """The refitted ships that joined each fleet, by its code."""
        self.notes: list[str] = []
        self.setbacks: list[str] = []
        """A sentence for each order that cannot be carried out, for the side that is being organised."""
        self.is_warned = has_net(war)
        self.secrets: list[str] = []
        """What only the Government learns."""
        self.secret_rolls: list[str] = []

    def change(self, **changes: Any) -> None:
        self.war = altered(self.war, **changes)

    def change_region(self, code: str, **changes: Any) -> None:
        self.war = self.war.with_region(code, **changes)

    def put(self, *fleets: Fleet) -> None:
        self.war = self.war.with_fleets(*fleets)

    def now(self, fleets: Iterable[Fleet]) -> list[Fleet]:
        """Return those of the fleets that are left, as they are now."""
        return [self.war.fleets[fleet.code] for fleet in fleets if fleet.code in self.war.fleets]

    def is_ordered(self, fleets: Iterable[Fleet], verb: str) -> bool:
        return any(fleet.code in self.courses and self.courses[fleet.code].verb == verb for fleet in fleets)

    def story(self, place: str) -> Story:
        if place not in self.stories:
            self.stories[place] = Story(Recorded(self.dice, place))
        return self.stories[place]

    def fall_back(self, fleets: Iterable[Fleet]) -> None:
        for fleet in self.now(fleets):
            place = refuge(self.war, fleet.side, fleet.at, self.came_from.get(fleet.code, fleet.at))
            self.put(altered(fleet, at=place))
            self.courses.pop(fleet.code, None)
            if fleet.side == REBELS:
                self.story(fleet.at).tell(f"{fleet.code} fell back to {self.war.label(place)}.")

    def draw_thrusts(self, fleets: Sequence[Fleet], place: str, *, won: bool) -> None:
        """Record the arrows of an attack for the map.

        Each arrow shows only the last step, so that it never seems to cross the enemy's space.
        """
        side, origins = fleets[0].side, [self.came_from[fleet.code] for fleet in fleets]
        beside = [way for way in WAYS[place] if self.before.owner(way) == side]
        sources = (each if each in WAYS[place] or not beside else beside[-1] for each in origins if each != place)
        thrusts = (Thrust(side == REBELS, source, place, won) for source in dict.fromkeys(sources))
        self.change(thrusts=(*self.war.thrusts, *thrusts))
