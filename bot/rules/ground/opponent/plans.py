"""Plans for one team's turn, drawn at random from those that a sensible commander might try."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bot.rules.dice.stream import Roll
from bot.rules.ground.landings import Lift
from bot.rules.ground.legal import Verb
from bot.rules.ground.opponent.model import NOBODY, Force, together, unit_force
from bot.rules.ground.opponent.theatre import Theatre
from bot.rules.ground.parts import Readiness, Unit
from bot.rules.ground.war import ORBIT, REAR

_RESTS_ABOVE = (0.01, 0.1, 0.1, 0.2, 0.2, 9.0)
"""The thresholds that a plan picks from. A unit recovers if that would add more than this share to its worth."""
_RESTS_ABOVE_ON_A_MAP = (0.1, 0.2, 0.3, 0.4, 9.0, 9.0)
"""A resting unit leaves a region uncovered, so on a map rest must be worth more."""
_SENT_PERCENT = (100, 100, 100, 80, 60, 40)
_STANDING_PERCENT = (0, 0, 50, 100)
_RESERVE_GROUPS = 4
_HOPELESS = 0.9
"""On a map, an attack is called off if it has less than this share of the strength of the garrison alone."""
_Item = TypeVar("_Item")


class Piece(NamedTuple):
    unit: Unit
    force: Force
    rest: float
    """The worth that recovering would add."""
    reach: frozenset[str]
    covers: tuple[str, ...]
    """The threatened regions that it could cover."""
    can_rest: bool


@dataclass
class Plan:
    team: int
    strikes: int
    orders: dict[str, tuple[Verb, tuple[str, ...]]] = field(default_factory=dict)
    attacks: dict[str, Force] = field(default_factory=dict)
    landings: set[str] = field(default_factory=set)
    standing: dict[str, Force] = field(default_factory=dict)
    reserves: dict[str, list[Force]] = field(default_factory=dict)
    """Each region's reserves, in a few groups so that a large army takes no longer to judge than a small one."""
    massed: bool = False
    """Whether the reserves all go to the most valuable point that is attacked."""
    bombards: str | None = None
    rest: float = 0.0

    def give(self, piece: Piece, verb: Verb, targets: tuple[str, ...] = ()) -> None:
        """Add a unit's order to the plan, and its force to the place where the order puts it."""
        unit, force = piece.unit, piece.force
        self.orders[unit.code] = (verb, targets)
        if verb is Verb.ATTACK:
            code = targets[0]
            self.attacks[code] = self.attacks[code].plus(force) if code in self.attacks else force
            if unit.at == ORBIT:
                self.landings.add(code)
        elif verb is Verb.RESERVE:
            self.reserves.setdefault(targets[0] if targets else unit.region, []).append(force)
        elif verb is Verb.DEFEND:
            self.standing[unit.at] = self.standing[unit.at].plus(force) if unit.at in self.standing else force
        elif verb is Verb.RECOVER:
            self.rest += piece.rest


class Planner:
    def __init__(
        self, theatre: Theatre, appeal: Mapping[str, float], garrisons: Mapping[str, Force], roll: Roll
    ) -> None:
        """Prepare to draw plans for a team, as if one commander led it.

        `appeal` says how much the team would like each point that it could attack.
        """
        self.war, self.team = war, team = theatre.war, theatre.team
        self.theatre, self.appeal, self.garrisons, self.roll = theatre, appeal, garrisons, roll
        sides = [side for side in war.fighting() if war.allied(side, team)]
        units = [unit for side in sides for unit in war.units_of(side)]
        line = [unit for unit in units if not war.is_special(unit)] or units
        in_line = {unit.code for unit in line}
        self.special_forces = [unit for unit in units if unit.code not in in_line and unit.at != ORBIT]
        lift = Lift(war)
        going = (lift.lead(unit) if unit.at == ORBIT else unit for unit in line)
        self.pieces = sorted((self._piece(unit) for unit in going if unit), key=lambda piece: -piece.force.strength)
        self.strikes = sum(war.sides[side].strikes for side in sides)
        exposed = {code: war.strength_of(war.units_at(code)) for code in appeal} if self.strikes else {}
        self.best_to_bombard = max(exposed, key=exposed.__getitem__, default=None)

    def _piece(self, unit: Unit) -> Piece:
        war, theatre = self.war, self.theatre
        can_rest = unit.at != ORBIT and not war.is_cut_off(unit.side)
        return Piece(unit, *unit_force(war, unit), theatre.within_reach(unit), theatre.could_cover(unit), can_rest)

    def draw(self, *, attacking: bool = True) -> Plan:
        plan = Plan(self.team, self.strikes, massed=self.roll(3) == 1)
        rests_above = self._one_of(_RESTS_ABOVE_ON_A_MAP if self.war.regions else _RESTS_ABOVE)
        fit = []
        for piece in self.pieces:
            if piece.rest > rests_above * piece.force.worth and piece.can_rest:
                plan.give(piece, Verb.RECOVER)
            else:
                fit.append(piece)
        if attacking:
            self._attack(plan, [piece for piece in fit if piece.unit.readiness is not Readiness.SPENT])
        self._hold(plan, [piece for piece in fit if piece.unit.code not in plan.orders and piece.unit.at != ORBIT])
        return self._finished(plan)

    def vary(self, plan: Plan, other: Plan) -> Plan:
        """Return a plan like this one, with a few units' orders taken from another plan or changed at random."""
        orders = dict(plan.orders)
        if plan.attacks and self.roll(3) == 1:
            # One whole attack does as the other plan has it.
            front = (Verb.ATTACK, (self._one_of(list(plan.attacks)),))
            orders |= {code: other.orders.get(code, (Verb.WAIT, ())) for code in orders if orders[code] == front}
        elif self.pieces:
            for _ in range(self.roll(2)):
                piece = self._one_of(self.pieces)
                if options := self._options(piece, [*plan.attacks, *other.attacks]):
                    orders[piece.unit.code] = self._one_of(options)
        return self.plan_of(orders, massed=plan.massed)

    def plan_of(self, orders: Mapping[str, tuple[Verb, tuple[str, ...]]], *, massed: bool = False) -> Plan:
        """Return the plan in which the units have these orders."""
        plan = Plan(self.team, self.strikes, massed=massed)
        for piece in self.pieces:
            if piece.unit.code in orders:
                plan.give(piece, *orders[piece.unit.code])
        return self._finished(plan)

    def _options(self, piece: Piece, fronts: Sequence[str]) -> list[tuple[Verb, tuple[str, ...]]]:
        unit, options = piece.unit, list[tuple[Verb, tuple[str, ...]]]()
        if unit.readiness is not Readiness.SPENT:
            options += [(Verb.ATTACK, (code,)) for code in fronts if code in piece.reach]
        if unit.at != ORBIT:
            options += [(Verb.RESERVE, () if region == unit.region else (region,)) for region in piece.covers]
        if unit.at in self.theatre.threatened.get(unit.region, ()):
            options.append((Verb.DEFEND, ()))
        return [*options, (Verb.RECOVER, ())] if piece.can_rest and piece.rest else options

    def _finished(self, plan: Plan) -> Plan:
        plan.reserves = {region: _in_groups(forces) for region, forces in plan.reserves.items()}
        if self.strikes:
            plan.bombards = max(plan.attacks, key=plan.attacks.__getitem__, default=self.best_to_bombard)
        return plan

    def _attack(self, plan: Plan, able: Sequence[Piece]) -> None:
        percent = self._one_of(_SENT_PERCENT)
        going = [piece for piece in able if percent == 100 or self.roll(100) <= percent]
        if not going:
            return
        in_reach = frozenset[str]().union(*{piece.reach for piece in going})
        fronts = min(self.roll(len(going)), self.roll(len(going)))
        chosen = self._some_of([code for code in self.appeal if code in in_reach], fronts)
        if chosen and self.roll(4) == 1:
            # The weakest unit goes alone, to where the reserves will not be.
            self._send(plan, going.pop(), chosen[-1:])
            chosen = chosen[:-1] or chosen
        for piece in going:
            self._send(plan, piece, chosen)
        if self.war.regions:
            self._call_off_the_hopeless(plan)

    def _send(self, plan: Plan, piece: Piece, chosen: Sequence[str]) -> None:
        if chosen := [code for code in chosen if code in piece.reach]:
            attacks = plan.attacks
            code = min(chosen, key=lambda code: attacks.get(code, NOBODY).strength) if chosen[1:] else chosen[0]
            plan.give(piece, Verb.ATTACK, (code,))

    def _call_off_the_hopeless(self, plan: Plan) -> None:
        for code, force in list(plan.attacks.items()):
            if force.strength < _HOPELESS * self.garrisons[code].strength and code not in plan.landings:
                del plan.attacks[code]
                plan.orders = {unit: order for unit, order in plan.orders.items() if order[1] != (code,)}

    def _hold(self, plan: Plan, pieces: Sequence[Piece]) -> None:
        percent, theatre, on_a_map = self._one_of(_STANDING_PERCENT), self.theatre, bool(self.war.regions)
        needs = {region: stake * self.roll(100) for region, stake in theatre.stakes.items()} if on_a_map else {}
        # Reserves either all go where the need is greatest, or each leaves less need behind it.
        eased = self._one_of((1.0, 0.5)) if on_a_map else 1.0
        for piece in pieces:
            unit, region = piece.unit, piece.unit.region
            stands = unit.at != REAR and percent and self.roll(100) <= percent
            if on_a_map:
                exposed = theatre.threatened.get(region, [])
                if not (stands and unit.at in exposed):
                    region = max(piece.covers, key=needs.__getitem__) if piece.covers else theatre.forward(unit)
                    stands = region == unit.region and exposed == [unit.at]
                needs[region] = needs.get(region, 0.0) * eased
            plan.give(piece, Verb.DEFEND if stands else Verb.RESERVE, () if region == unit.region else (region,))

    def _one_of(self, items: Sequence[_Item]) -> _Item:
        return items[self.roll(len(items)) - 1]

    def _some_of(self, codes: Sequence[str], count: int) -> list[str]:
        return sorted(codes, key=lambda code: -self.appeal[code] * self.roll(100))[:count]


def _in_groups(forces: list[Force]) -> list[Force]:
    if len(forces) <= _RESERVE_GROUPS:
        return forces
    return [together(forces[first::_RESERVE_GROUPS]) for first in range(_RESERVE_GROUPS)]
