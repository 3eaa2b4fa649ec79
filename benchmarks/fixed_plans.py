"""Simple ways to play, which the computer opponent should not lose to."""

from dataclasses import dataclass, fields, replace
from random import Random
from typing import Any

from bot.rules.dice.stream import Dice
from bot.rules.ground import legal
from bot.rules.ground.economy import BUILD, needs_rest
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.opponent.spending import choose_build
from bot.rules.ground.opponent.theatre import Theatre
from bot.rules.ground.parts import Point, Readiness, Role, Unit
from bot.rules.ground.war import ORBIT, War
from bot.rules.kind import Order, Orders


@dataclass(frozen=True)
class FixedPlan:
    """A way to give orders that never asks what the enemy will do. An invader always tries to land."""

    fronts: int = 1
    """How many points it attacks at once."""
    share: int = 4
    """How many of every four units attack."""
    waits: int = 0
    """The percentage of the war that passes before it attacks. With 100 it attacks on the last turn alone."""
    prefers: str = "weak"
    """Which points it attacks first: the weak, the rich, a blend of both, or only those that it has lost."""
    rests_at: int = Readiness.BATTERED
    holds: str = "reserve"
    """What its other units do: reserve where they are, defend, or mass in the region with the most at stake."""
    razes: bool = False
    builds: bool = True
    sits_on_a_lead: bool = False

    def __call__(self, war: War, side: int, dice: Dice) -> Orders:
        orders = dict(legal.defaults(war, side))
        theatre = Theatre(war, war.team_of(side), {code: 1 + _prize(point) for code, point in war.points.items()})
        targets = self._targets(war, side)
        attacked: list[str] = []
        for number, unit in enumerate(sorted(war.units_of(side), key=war.is_special)):
            near = [code for code in targets if code in theatre.within_reach(unit)][: self.fronts]
            goes = (number % 4 < self.share and self._is_time(war, side)) or war.is_cut_off(side)
            if war.is_special(unit) and unit.at != ORBIT:
                places = dict.fromkeys((*attacked, *(point.code for point in war.friendly(side))))
                wishes = [Order(unit.code, Verb.MISSION, tuple(c for c in places if c in theatre.within_reach(unit)))]
            else:
                wishes = self._wishes(war, unit, near[number % len(near)] if near and goes else None, theatre)
            order = next((each for each in wishes if not legal.objection(war, side, each)), orders[unit.code])
            orders[unit.code] = order
            attacked += order.targets if order.verb in legal.ATTACKS else ()
        if STRIKES in orders and attacked:
            orders[STRIKES] = Order(STRIKES, Verb.BOMBARD, (attacked[0],))
        if BUILD in orders and self.builds:
            resting = [unit for unit in war.units_of(side) if orders[unit.code].verb == Verb.RECOVER]
            orders[BUILD] = choose_build(war, side, resting, war.turn_limit - war.turn - 1)
        return orders

    def _is_time(self, war: War, side: int) -> bool:
        values = [point.value * (1 if war.allied(point.holder, side) else -1) for point in _standing(war)]
        is_ahead = bool(war.sides[side].turns_with_objectives) or (self.sits_on_a_lead and sum(values) > 0)
        return 100 * war.turn >= self.waits * war.turn_limit and not is_ahead

    def _targets(self, war: War, side: int) -> list[str]:
        def rank(point: Point) -> tuple[bool, float]:
            is_needless = war.sides[side].invader and point.role in (None, Role.LANDING_ZONE)
            guard = 2 + point.cover + len(war.units_at(point.code))
            return is_needless, {"rich": -_prize(point), "blend": -_prize(point) / guard}.get(self.prefers, guard)

        points = [point for point in _standing(war) if not war.allied(point.holder, side)]
        if self.prefers == "lost":
            points = [point for point in points if point.role or war.allied(point.owner, side)]
        return [point.code for point in sorted(points, key=rank)]

    def _wishes(self, war: War, unit: Unit, target: str | None, theatre: Theatre) -> list[Order]:
        """List what the plan would have a unit do, best first."""
        wishes = []
        is_last_turn = war.turn == war.turn_limit
        if (unit.readiness <= self.rests_at and not is_last_turn) or (
            needs_rest(war, unit) and not theatre.could_cover(unit) and not target
        ):
            wishes.append(Order(unit.code, Verb.RECOVER))
        if target:
            wishes += [Order(unit.code, verb, (target,)) for verb in (Verb.DESTROY, Verb.ATTACK)[not self.razes :]]
        covers = theatre.could_cover(unit)
        if self.holds == "defend" and unit.region in covers:
            wishes.append(Order(unit.code, Verb.DEFEND))
        if self.holds == "mass" or unit.region not in covers:
            region = max(covers, key=theatre.stakes.__getitem__) if covers else theatre.forward(unit)
            wishes += [Order(unit.code, Verb.RESERVE, (region,))] if region else []
        return [*wishes, Order(unit.code, Verb.RESERVE)]

    def __str__(self) -> str:
        return " ".join(f"{each.name}={getattr(self, each.name)}" for each in fields(self))

    def varied(self, chance: Random, changes: int) -> "FixedPlan":
        """Return the plan with some of its settings drawn again."""
        return replace(self, **{name: chance.choice(SETTINGS[name]) for name in chance.sample(list(SETTINGS), changes)})


def _standing(war: War) -> list[Point]:
    return [point for point in war.points.values() if point.holder is not None]


def _prize(point: Point) -> float:
    return point.value + 2 * point.is_way_in


SETTINGS: dict[str, tuple[Any, ...]] = {
    "fronts": (1, 1, 2, 3, 99),
    "share": (1, 2, 3, 4, 4),
    "waits": (0, 0, 0, 25, 50),
    "prefers": ("weak", "rich", "blend", "lost"),
    "rests_at": (1, 2, 3),
    "holds": ("reserve", "defend", "mass"),
    "razes": (False, True),
    "builds": (True, True, False),
    "sits_on_a_lead": (False, True),
}
"""What a search may try."""

FIXED_PLANS = {
    "never attack": FixedPlan(share=0),
    "wait, then attack everywhere": FixedPlan(fronts=99, waits=100),
    "half attack, half mass": FixedPlan(share=2, prefers="blend", holds="mass"),
    "mass, and sit on a lead": FixedPlan(
        fronts=3, share=1, prefers="lost", holds="mass", razes=True, sits_on_a_lead=True
    ),
}
