"""Typed lines into legal orders, with a reason for each line that is not one."""

from collections.abc import Iterator, Sequence

from bot.rules.errors import Refusal
from bot.rules.ground.budget import warnings
from bot.rules.ground.building import build_typed, things_to_build
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.economy import BUILD, needs_rest
from bot.rules.ground.grammar import Clause, clauses
from bot.rules.ground.legal import ATTACKS, STRIKES, Verb, defaults, objection, orderable, razes
from bot.rules.ground.parts import Aim
from bot.rules.ground.regions import covered_by
from bot.rules.ground.views import ASIDE
from bot.rules.ground.vocabulary import VOCABULARY, plainly
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.ground.wording import named
from bot.rules.kind import WHOLE_SIDE, Order, Orders, Reading, Refused
from bot.rules.reading.effort import Effort
from bot.rules.reading.finding import Finder
from bot.rules.reading.lexer import Lexer
from bot.rules.reading.orders import OrderReader
from bot.rules.reading.terms import REST, Role, Term, shape
from bot.rules.text import fold, listed

_WHOLE_SIDE_NAMES = {BUILD: "Your side", STRIKES: "Your orbital strikes"}
_CONVERSIONS: dict[tuple[str, str], str] = {
    (Verb.DEFEND, Verb.RESERVE): "a unit can defend only where it stands",
    (Verb.DEFEND, Verb.WAIT): "there is nothing to defend in orbit",
    (Verb.RESERVE, Verb.WAIT): "a reserve has to be on the ground",
    (Verb.WAIT, Verb.DEFEND): "only a unit in orbit can wait",
    (Verb.WAIT, Verb.RESERVE): "only a unit in orbit can wait",
}


def read_orders(war: War, side: int, text: str, standing: Orders) -> Reading:
    return _Reader(war, side, standing, Effort(text)).read(ASIDE.sub(r"\1", text))


def repeat_orders(war: War, side: int, earlier: Orders) -> Reading:
    if war.pause:
        return Reading(dict(defaults(war, side)), remarks=["Each unit follows the list that you gave it this turn."])
    reading = Reading()
    for code, order in earlier.items():
        if code in (WHOLE_SIDE, BUILD) or (code in war.units and not war.units[code].elements):
            continue
        if reason := objection(war, side, order):
            reading.refused.append(Refused(str(order), reason))
        else:
            reading.orders[code] = order
    if BUILD in earlier and earlier[BUILD].verb == Verb.BUILD:
        reading.remarks.append("A build is never repeated. To pay for another unit, order it again.")
    return reading


class _Reader(OrderReader[Clause]):
    allowed = Role.OR

    def __init__(self, war: War, side: int, standing: Orders, effort: Effort) -> None:
        own = {unit.code: unit.name for unit in war.units_of(side)}
        standing_points = {code: point.name for code, point in war.points.items() if point.holder is not None}
        usable = own | standing_points
        others = {code: each.name for code, each in (war.units | war.points).items() if code not in usable}
        regions = {code: region.name for code, region in war.regions.items()}
        things = {BUILD: things_to_build(tuple(war.element_types))}
        headings = (war.title, war.sides[side].name, f"turn {war.turn}", f"t{war.turn}")
        super().__init__(
            Lexer(VOCABULARY, Finder(effort, own, regions | standing_points, others), headings, things), standing
        )
        self.war, self.side = war, side
        other_sides = {fold(each.name) for index, each in enumerate(war.sides) if index != side}
        self.enemies = other_sides | (war.units.keys() - own)
        self.havens = {*regions, *(standing_points if regions else ())}
        self.typed: dict[str, Verb] = {}

    def denies(self, terms: Sequence[Term]) -> bool:
        return shape(terms) == "!uv" and terms[1].value == STRIKES and terms[2].value == Verb.BOMBARD

    def clauses(self, terms: Sequence[Term]) -> Sequence[Clause]:
        return [Clause((terms[1],), Verb.WAIT, ())] if self.denies(terms) else list(clauses(terms))

    def reworded(self, terms: Sequence[Term]) -> Sequence[Term]:
        return plainly(terms, self.enemies, self.havens)

    def orders_in(self, found: Sequence[Clause]) -> tuple[Orders, str]:
        accepted: dict[str, Order] = {}
        by_name: dict[str, Order] = {}
        left_out: list[str] = []
        typed: dict[str, Verb] = {}
        for clause in found:
            for code, is_named in self._subjects(clause, accepted):
                self.effort.spend(6 + len(clause.targets) // 4)
                order = (
                    build_typed(self.war, self.side, clause.things)
                    if clause.verb is Verb.BUILD
                    else _as_meant(self.war, code, clause)
                )
                reason = objection(self.war, self.side, order)
                # Two orders in one breath are a plan, not a correction, so the second must not quietly win.
                if (by_name.setdefault(code, order) if is_named else by_name.get(code, order)) != order:
                    name = _WHOLE_SIDE_NAMES.get(code) or self.war.units[code].name
                    raise Refusal(f"{name} can have only one order a turn.")
                if reason is None:
                    accepted[code], typed[code] = order, clause.verb
                elif is_named:
                    raise Refusal(reason)
                else:
                    left_out.append(reason)
        self.typed.update(typed)
        reasons = " ".join(dict.fromkeys(left_out))
        return accepted, f"{reasons} The others have the order." if reasons and accepted else reasons

    def _subjects(self, clause: Clause, accepted: Orders) -> Iterator[tuple[str, bool]]:
        """Yield each unit that a clause is for, and whether it was named."""
        war = self.war
        if unknown := [
            code for code in (*clause.targets, *clause.origin) if code not in war.points and code not in war.regions
        ]:
            raise Refusal(f"There is no {'region' if unknown[0][0] == 'R' else 'point'} {unknown[0]}.")
        for term in clause.who:
            if term.role is Role.GROUP:
                there = (
                    unit.code for unit in orderable(war, self.side) if set(clause.origin) <= {unit.at, unit.region}
                )
                codes = [code for code in self.members(term, there) if term.value != REST or code not in accepted]
                if not codes:
                    self.reading.remarks.append(f"No unit was left for {term.text} to mean.")
                yield from ((code, False) for code in codes)
            elif term.value not in (STRIKES, BUILD) and term.value not in war.units:
                raise Refusal(f"There is no unit {term.value}.")
            elif clause.origin and not (
                (unit := war.units.get(term.value)) and set(clause.origin) <= {unit.at, unit.region}
            ):
                raise Refusal(f"{term.value} is not at {war.name_of(clause.origin[0])}.")
            else:
                yield term.value, True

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
        if unhurt := [unit for unit in units if new[unit.code].verb == Verb.RECOVER and not needs_rest(war, unit)]:
            yield f"{named(unhurt)}: unhurt, so there is nothing to recover. It would fight nowhere this turn."
        for unit in units if war.regions else ():
            order = new[unit.code]
            if order.verb == Verb.RESERVE and not war.pause:
                home = covered_by(war, unit, order)
                if far := [war.name_of(code) for code in order.targets if war.region_of(code) != home]:
                    yield f"{unit.name} covers one region, {war.name_of(home)}, so it cannot go to {listed(far, 'or')}."
        if war.has_economy and not war.pause and any(each.verb in (Verb.BUILD, Verb.RECOVER) for each in new.values()):
            yield from warnings(war, self.side, self.orders)
        razed = {order.targets[0] for order in self.orders.values() if order.verb in ATTACKS and razes(war, order)}
        for code in dict.fromkeys(order.targets[0] for order in new.values() if order.verb == Verb.ATTACK):
            if code in razed:
                why = "its aim is destroy" if war.points[code].aim is Aim.DESTROY else "another unit is to destroy it"
                yield f"If you win at {war.points[code].name}, it is razed, not captured: {why}."


def _lift_remarks(deployment: Deployment) -> Iterator[str]:
    for unit in (unit for waves in deployment.waves.values() for unit in waves[0]):
        if unit.at == ORBIT and unit.aloft:
            whole = len(unit.all_elements)
            alone = f", without {unit.officer_name or 'its officer'}" if unit.without_officer and unit.leaders else ""
            yield f"{unit.name}: your lift takes down only {len(unit.elements)} of its {whole} elements{alone}."
    if deployment.left_in_orbit:
        yield f"{named(deployment.left_in_orbit)}: no lift is left, so it would stay in orbit. Lower codes go first."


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
