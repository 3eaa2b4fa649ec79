"""Plans for one side's turn, drawn at random from those that a sensible commander might try."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bot.rules.dice.stream import Roll
from bot.rules.ground.landings import Lift
from bot.rules.ground.legal import Verb
from bot.rules.ground.opponent.model import NOBODY, Force, together, unit_force
from bot.rules.ground.war import ORBIT, REAR, Readiness, Unit, War

_RESTS_ABOVE = (0.01, 0.1, 0.1, 0.2, 0.2, 9.0)
"""The thresholds that a plan picks from. A unit recovers if that would add more than this share to its worth."""
_SENT_PERCENT = (100, 100, 100, 80, 60, 40)
_STANDING_PERCENT = (0, 0, 50, 100)
_RESERVE_GROUPS = 4
_Item = TypeVar("_Item")


class Piece(NamedTuple):
    unit: Unit
    force: Force
    rest: float
    """The worth that recovering would add."""


@dataclass
class Plan:
    side: int
    orders: dict[str, tuple[Verb, tuple[str, ...]]] = field(default_factory=dict)
    attacks: dict[str, Force] = field(default_factory=dict)
    landings: set[str] = field(default_factory=set)
    standing: dict[str, Force] = field(default_factory=dict)
    reserves: list[Force] = field(default_factory=list)
    """The reserves, in a few groups so that a large army takes no longer to judge than a small one."""
    massed: bool = False
    """Whether the reserves all go to the most valuable point that is attacked."""
    bombards: str | None = None
    rest: float = 0.0


class Planner:
    def __init__(self, war: War, side: int, appeal: Mapping[str, float], roll: Roll) -> None:
        """Prepare to draw plans for a side.

        `appeal` says how much the side would like each point that it could attack.
        """
        self.war, self.side, self.appeal, self.roll = war, side, appeal, roll
        units = war.units_of(side)
        line = [unit for unit in units if not war.is_special(unit)] or units
        in_line = {unit.code for unit in line}
        self.teams = [unit for unit in units if unit.code not in in_line and unit.at != ORBIT]
        lift = Lift(war)
        going = (lift.lead(unit) if unit.at == ORBIT else unit for unit in line)
        pieces = (Piece(unit, *unit_force(war, unit)) for unit in going if unit)
        self.pieces = sorted(pieces, key=lambda piece: -piece.force.strength)
        self.cut_off = war.is_cut_off(side)
        self.ways_in = [code for code in appeal if war.points[code].is_way_in]
        self.targets = self.ways_in if self.cut_off else list(appeal)
        exposed = {code: war.strength_of(war.units_at(code)) for code in appeal}
        self.best_to_bombard = max(exposed, key=exposed.__getitem__, default=None)

    def draw(self, *, attacking: bool = True) -> Plan:
        plan = Plan(self.side, massed=self.roll(3) == 1)
        rests_above = self._one_of(_RESTS_ABOVE)
        fit = []
        for piece in self.pieces:
            if piece.rest > rests_above * piece.force.worth and piece.unit.at != ORBIT and not self.cut_off:
                plan.orders[piece.unit.code] = (Verb.RECOVER, ())
                plan.rest += piece.rest
            else:
                fit.append(piece)
        if attacking:
            self._attack(plan, [piece for piece in fit if piece.unit.readiness is not Readiness.SPENT])
        self._hold(plan, [piece for piece in fit if piece.unit.code not in plan.orders and piece.unit.at != ORBIT])
        if self.war.sides[self.side].strikes:
            plan.bombards = max(plan.attacks, key=plan.attacks.__getitem__, default=self.best_to_bombard)
        return plan

    def _attack(self, plan: Plan, able: Sequence[Piece]) -> None:
        percent = self._one_of(_SENT_PERCENT)
        going = [piece for piece in able if percent == 100 or self.roll(100) <= percent]
        if not going:
            return
        grounded = any(piece.unit.at != ORBIT for piece in going)
        fronts = min(self.roll(len(going)), self.roll(len(going)))
        chosen = self._some_of(self.targets if grounded else self.ways_in, fronts)
        if chosen and self.roll(4) == 1:
            # The weakest unit goes alone, to where the reserves will not be.
            self._send(plan, going.pop(), chosen[-1:])
            chosen = chosen[:-1] or chosen
        for piece in going:
            self._send(plan, piece, chosen)

    def _send(self, plan: Plan, piece: Piece, chosen: Sequence[str]) -> None:
        if landing := piece.unit.at == ORBIT:
            chosen = [code for code in chosen if self.war.points[code].is_way_in]
        if chosen:
            code = min(chosen, key=lambda code: plan.attacks.get(code, NOBODY).strength)
            plan.orders[piece.unit.code] = (Verb.ATTACK, (code,))
            plan.attacks[code] = plan.attacks.get(code, NOBODY).plus(piece.force)
            if landing:
                plan.landings.add(code)

    def _hold(self, plan: Plan, pieces: Sequence[Piece]) -> None:
        percent = self._one_of(_STANDING_PERCENT)
        reserves = []
        for unit, force, _ in pieces:
            if unit.at != REAR and percent and self.roll(100) <= percent:
                plan.orders[unit.code] = (Verb.DEFEND, ())
                plan.standing[unit.at] = plan.standing.get(unit.at, NOBODY).plus(force)
            else:
                plan.orders[unit.code] = (Verb.RESERVE, ())
                reserves.append(force)
        groups = min(len(reserves), _RESERVE_GROUPS)
        plan.reserves = [together(reserves[first::groups]) for first in range(groups)]

    def _one_of(self, items: Sequence[_Item]) -> _Item:
        return items[self.roll(len(items)) - 1]

    def _some_of(self, codes: Sequence[str], count: int) -> list[str]:
        return sorted(codes, key=lambda code: -self.appeal[code] * self.roll(100))[:count]
