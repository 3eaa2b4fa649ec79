"""Typed lines into legal orders, with a reason for each line that is not one."""

from collections import ChainMap
from collections.abc import Iterator, Sequence

from bot.rules.errors import Refusal
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.grammar import Clause, Grammar, Group
from bot.rules.ground.legal import ATTACKS, Verb, defaults, objection, orderable, razes
from bot.rules.ground.phrases import tokens
from bot.rules.ground.war import ORBIT, REAR, Aim, War
from bot.rules.ground.wording import named
from bot.rules.kind import WHOLE_SIDE, Order, Orders, Reading, Refused
from bot.rules.reading.effort import Effort
from bot.rules.reading.lines import LineReader, without_list_number

_CONVERSIONS: dict[tuple[str, str], str] = {
    (Verb.DEFEND, Verb.RESERVE): "a unit can defend only where it stands",
    (Verb.DEFEND, Verb.WAIT): "there is nothing to defend in orbit",
    (Verb.RESERVE, Verb.WAIT): "a reserve has to be on the ground",
    (Verb.WAIT, Verb.DEFEND): "only a unit in orbit can wait",
    (Verb.WAIT, Verb.RESERVE): "only a unit in orbit can wait",
}


def read_orders(war: War, side: int, text: str, standing: Orders) -> Reading:
    return _Reader(war, side, standing, Effort(text)).read(text)


def repeat_orders(war: War, side: int, earlier: Orders) -> Reading:
    if war.pause:
        return Reading(dict(defaults(war, side)), remarks=["Each unit follows the list that you gave it this turn."])
    reading = Reading()
    for code, order in earlier.items():
        if code == WHOLE_SIDE or (code in war.units and not war.units[code].elements):
            continue
        if reason := objection(war, side, order):
            reading.refused.append(Refused(str(order), reason))
        else:
            reading.orders[code] = order
    return reading


class _Reader(LineReader):
    def __init__(self, war: War, side: int, standing: Orders, effort: Effort) -> None:
        names = [unit.name for unit in war.units.values()] + [point.name for point in war.points.values()]
        super().__init__(names, effort)
        self.war = war
        self.side = side
        self.grammar = Grammar(war, side, effort)
        self.units = orderable(war, side)
        self.orders = ChainMap(self.reading.orders, dict(standing))
        self.typed: dict[str, Verb] = {}

    def read_order(self, statement: str) -> None:
        clauses = self._clauses(statement)
        self.require_no_doubt(statement)
        _check_one_order_each(self.war, clauses)
        # Nothing of a statement is kept until all of it has passed.
        accepted: dict[str, Order] = {}
        left_out: list[str] = []
        typed: dict[str, Verb] = {}
        for clause in clauses:
            for code in self._subjects(clause, accepted):
                self.effort.spend(6 + len(clause.targets) // 4)
                order = _as_meant(self.war, code, clause)
                if (reason := objection(self.war, self.side, order)) is None:
                    accepted[code] = order
                    typed[code] = clause.verb
                elif isinstance(clause.who, Group):
                    left_out.append(reason)
                else:
                    raise Refusal(reason)
        self.reading.orders.update(accepted)
        self.typed.update(typed)
        if left_out:
            raise Refusal(" ".join(dict.fromkeys(left_out)) + (" The others have the order." if accepted else ""))

    def _clauses(self, statement: str) -> list[Clause]:
        unnumbered = without_list_number(statement)
        if unnumbered != statement:
            # "2. Panzer attack…" may be a name, so the number is dropped only when it has to be.
            try:
                return self.grammar.clauses(tokens(statement, self.effort))
            except Refusal:
                pass
        return self.grammar.clauses(tokens(unnumbered, self.effort))

    def _subjects(self, clause: Clause, accepted: Orders) -> Sequence[str]:
        if not isinstance(clause.who, Group):
            return clause.who
        codes = [unit.code for unit in self.units]
        self.effort.spend(len(codes))
        if clause.who is Group.REST:
            codes = [code for code in codes if code not in self.orders and code not in accepted]
            if not codes:
                self.reading.remarks.append("Every unit already had an order, so rest changed nothing.")
        return codes

    def loser(self, order: Order) -> str:
        if reason := objection(self.war, self.side, order):
            raise Refusal(reason)
        return self.war.sides[self.side].name

    def remarks(self) -> Iterator[str]:
        war, new = self.war, self.reading.orders
        units = [unit for unit in war.units_of(self.side) if unit.code in new]
        for (typed, taken), why in _CONVERSIONS.items():
            if changed := [unit for unit in units if (self.typed[unit.code], new[unit.code].verb) == (typed, taken)]:
                yield f"{named(changed)}: {why}, so I took this as {taken}."
        if war.sides[self.side].lift and not war.pause:
            yield from _lift_remarks(Deployment(war, self.orders))
        if unhurt := [unit for unit in units if new[unit.code].verb == Verb.RECOVER and not war.is_hurt(unit)]:
            yield f"{named(unhurt)}: unhurt, so there is nothing to recover. It would fight nowhere this turn."
        razed = {order.targets[0] for order in self.orders.values() if order.verb in ATTACKS and razes(war, order)}
        for code in dict.fromkeys(order.targets[0] for order in new.values() if order.verb == Verb.ATTACK):
            if code in razed:
                why = "its aim is destroy" if war.points[code].aim is Aim.DESTROY else "another unit is to destroy it"
                yield f"If you win at {war.points[code].name}, it is razed, not captured: {why}."


def _lift_remarks(deployment: Deployment) -> Iterator[str]:
    for unit in (unit for waves in deployment.waves.values() for unit in waves[0]):
        if unit.at == ORBIT and unit.aloft:
            whole = len(unit.elements) + len(unit.aloft)
            alone = ", without its officer" if unit.without_officer and unit.abilities else ""
            yield f"{unit.name}: your lift takes down only {len(unit.elements)} of its {whole} elements{alone}."
    if deployment.left_in_orbit:
        yield f"{named(deployment.left_in_orbit)}: no lift is left, so it would stay in orbit. Lower codes go first."


def _check_one_order_each(war: War, clauses: list[Clause]) -> None:
    """Two orders in one breath are a plan, not a correction, so the second must not quietly win."""
    first: dict[str, Clause] = {}
    for clause in clauses:
        for code in () if isinstance(clause.who, Group) else clause.who:
            earlier = first.setdefault(code, clause)
            if (earlier.verb, earlier.targets) != (clause.verb, clause.targets):
                name = war.units[code].name if code in war.units else "Your orbital strikes"
                raise Refusal(f"{name} can have only one order a turn.")


def _as_meant(war: War, code: str, clause: Clause) -> Order:
    """To hold is to stay put: to defend at a point, to be a reserve in the rear, and to wait in orbit."""
    at = war.units[code].at if code in war.units else ORBIT
    if at == ORBIT and clause.verb in (Verb.DEFEND, Verb.RESERVE) and not clause.targets:
        return Order(code, Verb.WAIT)
    if clause.verb != Verb.DEFEND and (clause.verb != Verb.WAIT or at == ORBIT):
        return Order(code, clause.verb, clause.targets)
    if at not in (REAR, ORBIT) and clause.targets in ((), (at,)) and not war.pause:
        return Order(code, Verb.DEFEND)
    return Order(code, Verb.RESERVE, clause.targets)
