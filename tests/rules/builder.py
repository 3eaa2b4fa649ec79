"""Wars set up, ordered and resolved in the words that a moderator would use."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.ground.report.account import account
from bot.rules.ground.turn import Turn, play_turn
from bot.rules.ground.war import War
from bot.rules.reading.submission import read_submission
from bot.rules.tables import standard_tables

GROUND = kinds.KINDS["ground"]
KESSAR = (Path(__file__).parents[1] / "examples/kessar-0.2.0.toml").read_text(encoding="utf-8")
"""Kessar with no regions, values or income, so that a test of one rule has no others in play."""


def unit(name, *elements, **keys):
    return {"name": name, "elements": list(elements or ["militia"]), **keys}


def point(name, **keys):
    return {"name": name, **keys}


def side(name, units, points, **keys):
    """A unit or point may be just its name."""
    units = [unit(entry) if isinstance(entry, str) else entry for entry in units]
    points = [point(entry) if isinstance(entry, str) else entry for entry in points]
    return {"name": name, "units": units, "points": points, **keys}


def war_of(*sides, **keys):
    return Game(GROUND.set_up({"sides": list(sides), **keys}, standard_tables()))


def kessar():
    return Game(kinds.set_up(KESSAR, standard_tables())[1])


def invasion(units, defenders=("Clerks",), *, invader=None, others=(), **keys):
    """Red is in orbit. P1 Red Beach and P2 Far Beach are landing zones, P3 is a spaceport, and P5 Keep is Blue's."""
    zones = [point("Red Beach", role="landing zone"), point("Far Beach", role="landing zone")]
    points = [*zones, point("Star Port", role="spaceport"), "Mill"]
    return war_of(
        side("Red", units, points, invader=True, **(invader or {})),
        side("Blue", defenders, [point("Keep", terrain="mountainous")]),
        *others,
        **{"garrison": 0} | keys,
    )


class FixedDice(Dice):
    """Every die shows 1, but for the faces given by the last word of a purpose: decision=(10, 1)."""

    def __init__(self, **faces):
        self.faces = faces

    def stream(self, purpose):
        faces = iter(self.faces.get(purpose.split("/")[-1].replace(" ", "_"), ()))
        return lambda sides: min(sides, next(faces, 1))


@dataclass(frozen=True)
class Game:
    state: War
    given: dict = field(default_factory=dict)
    last: Turn | None = None

    def side(self, name):
        return [side.name.lower() for side in self.state.sides].index(name.lower())

    def unit(self, name):
        return next(unit for unit in self.state.units.values() if unit.name == name)

    def point(self, name):
        return next(point for point in self.state.points.values() if point.name == name)

    def place_of(self, name):
        at = self.unit(name).at
        return self.state.points[at].name if at in self.state.points else at

    def holder_of(self, name):
        holder = self.point(name).holder
        return None if holder is None else self.state.sides[holder].name

    def with_unit(self, name, **changes):
        changed = replace(self.unit(name), **changes)
        return Game(replace(self.state, units=self.state.units | {changed.code: changed}))

    def with_point(self, name, **changes):
        changed = replace(self.point(name), **changes)
        return Game(replace(self.state, points=self.state.points | {changed.code: changed}))

    def submit(self, side, text, last_turn=None):
        index = self.side(side)
        return read_submission(GROUND, self.state, index, text, self.given.get(index, {}), last_turn or {})

    def read(self, side, text):
        return self.submit(side, text).reading

    def orders(self, **texts):
        given = dict(self.given)
        for name, text in texts.items():
            reading = self.read(name, text)
            assert reading.refused == []
            given[self.side(name)] = given.get(self.side(name), {}) | reading.orders
        return replace(self, given=given)

    def resolve(self, dice=None, **faces):
        turn = play_turn(self.state, self.given, dice or FixedDice(**faces))
        return Game(turn.after, last=turn)

    def refusal(self, side, text):
        (refused,) = self.read(side, text).refused
        return refused.reason

    @property
    def report(self):
        return "\n".join(line for event in account(self.last) for line in (event.title, *event.lines))

    @property
    def log(self):
        return "\n".join(line for event in account(self.last) for line in event.log)

    def battles_at(self, name):
        return [battle for battle in self.last.battles if battle.point.name == name]

    def battle_at(self, name):
        (battle,) = self.battles_at(name)
        return battle

    def defenders_of(self, name):
        return [unit.name for unit in self.battle_at(name).holder.units]

    @property
    def result(self):
        if (ending := self.state.ending) is None:
            return "goes on"
        return "draw" if ending.winner is None else f"{self.state.sides[ending.winner].name} wins"


def orders_in(reading):
    return sorted(map(str, reading.orders.values()))


def three_rivers(*, fog):
    """A scenario with every key of the wider war. Red and Gold are a team, and cannot see Blue's Far Shore."""
    text = (Path(__file__).parents[1] / "examples" / "wider-war.toml").read_text(encoding="utf-8")
    return text if fog else text.replace("fog = true", "")
