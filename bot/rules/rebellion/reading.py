"""Typed lines into legal orders, with a reason for each line that is not one."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.battles.ships import PICKET
from bot.rules.errors import Refusal
from bot.rules.kind import Order, Orders, Reading, Refused
from bot.rules.reading.effort import Effort
from bot.rules.reading.finding import Finder
from bot.rules.reading.lexer import Lexer
from bot.rules.reading.orders import OrderReader
from bot.rules.reading.terms import REST, Role, Term, shape
from bot.rules.rebellion.cautions import cautions
from bot.rules.rebellion.decrees import DECREES, Decree
from bot.rules.rebellion.directives import is_about_directives, typed_directives
from bot.rules.rebellion.grammar import Clause, clauses
from bot.rules.rebellion.legal import (
    DIRECTIVES,
    Verb,
    count_of,
    course_of,
    directives_in_force,
    directives_order,
    fleet_of,
    objection,
    staying,
)
from bot.rules.rebellion.meaning import Meaning
from bot.rules.rebellion.naming import without_the
from bot.rules.rebellion.shopping import overspend, purchases
from bot.rules.rebellion.space import PLACES, USUAL_NAMES
from bot.rules.rebellion.typed_decrees import parted
from bot.rules.rebellion.vocabulary import ALLIED, ALONE, BUDGET, COMMAND, GOVERNING
from bot.rules.rebellion.war import GOVERNMENT, Fleet, Rebellion, camp
from bot.rules.rebellion.wording import describe
from bot.rules.text import counted, fold, listed

_MOST_REASONS = 3
_PICKETING = (Verb.PICKET, Verb.RECALL)


def read_orders(war: Rebellion, side: int, text: str, standing: Orders) -> Reading:
    return _Reader(war, side, standing, Effort(text)).read(text)


def would_take(war: Rebellion, side: int, text: str, standing: Orders) -> bool:
    """Say whether some orders would be taken, without the cost of working out what they lead to."""
    return not _Reader(war, side, standing, Effort(text), is_silent=True).read(text).refused


def repeat_orders(war: Rebellion, side: int, earlier: Orders) -> Reading:
    """Send each fleet where it was bound before, and muster and build as before. Any other order is done once."""
    reading, own = Reading(), {fleet.code: fleet for fleet in war.commanded_by(side)}
    for code, order in earlier.items():
        if code in (Decree.MUSTER, Decree.BUILD) or (code in own and order.verb != Verb.MERGE):
            fleet = own.get(code)
            is_done = fleet and course_of(fleet, order).place == fleet.at and war.owner(fleet.at) == fleet.side
            again = staying(war, fleet).order(code) if fleet and is_done else order
            if reason := objection(war, side, again):
                reading.refused.append(Refused(f"{code} " * bool(fleet) + describe(war, order), reason))
            else:
                reading.orders[code] = again
    return reading


def _places(war: Rebellion, side: int) -> dict[str, str]:
    """Name all that an order can point at: the colonies, the Rim and the Edge, and the commands to give a fleet to."""
    places = {code: region.name for code, region in war.regions.items()}
    places |= {code: without_the(name) for code, name in war.outside.items() if name != USUAL_NAMES[code]}
    allies = [each for each in war.commands if each != side != GOVERNMENT]
    taken = {fold(name) for name in places.values()} if allies else set()
    return places | {f"{COMMAND}{each}": war.sides[each] for each in allies if fold(war.sides[each]) not in taken}


class _Reader(OrderReader[Clause | Order]):
    adds_up = DIRECTIVES

    def __init__(self, war: Rebellion, side: int, standing: Orders, effort: Effort, *, is_silent: bool = False) -> None:
        headings = (war.title, war.sides[side], *(f"{word} {war.month}" for word in ("turn", "month")))
        if war.budget is None:
            own = {fleet.code: fleet.name for fleet in war.commanded_by(side)}
            others = {each.code: each.name for each in war.fleets_of(camp(side)) if each.commander != side}
            words = GOVERNING if side == GOVERNMENT else ALLIED if war.has_allies else ALONE
            super().__init__(Lexer(words, Finder(effort, own, _places(war, side), others), headings), standing)
        else:
            super().__init__(Lexer(BUDGET, Finder(effort, {}, {}, {}), headings), standing)
            self.allowed = Role.OR
        self.war, self.side, self.is_silent = war, side, is_silent
        self.just_split: Fleet | None = None
        self.unaffordable: dict[str, Order] = {}
        """Purchases that wait for the message's end, as a later line may make room for them."""

    def loser(self, order: Order) -> str:
        if order.verb != Verb.SURRENDER:
            raise Refusal("Say which fleet withdraws, and where to. To give up the war, say surrender.")
        self._check(order)
        war, others = self.war, [side for side in self.war.commands if side != self.side]
        if others and self.side != GOVERNMENT:
            self.reading.remarks.append(
                f"If you give up, the war goes on without you, and your fleets pass to {war.sides[others[0]]}."
            )
        return war.sides[self.side]

    def denies(self, terms: Sequence[Term]) -> bool:
        return self.war.budget is not None or is_about_directives(terms)

    def clauses(self, terms: Sequence[Term]) -> Sequence[Clause | Order]:
        if is_about_directives(terms):
            now = directives_in_force(self.war, self.orders)
            return [directives_order(replace(now, **typed_directives(terms)))]
        if self.war.budget is not None:
            return list(purchases(terms))
        named = (term.value for term in terms if term.role is Role.PLACE)
        if unknown := [place for place in named if place not in PLACES and not place.startswith(COMMAND)]:
            raise Refusal(f"There is no region {unknown[0]}. Each quadrant has the regions 1 to 4.")
        decrees, rest = parted([term for term in terms if term.role is not Role.COLON])
        return [*decrees, *(clauses(rest) if rest or not decrees else ())]

    def reworded(self, terms: Sequence[Term]) -> Sequence[Term]:
        if shape(terms[:3]) == "nuk":
            # "25 of F4's ships" is F4, and 25 ships.
            terms = [terms[1], terms[0], *terms[2:]]
        return [self._as_a_target(terms, at) for at in range(len(terms))]

    def _as_a_target(self, terms: Sequence[Term], at: int) -> Term:
        """Take an attack on a fleet that is in sight as an attack on the place where it is."""
        fleet = self.war.fleets.get(terms[at].value)
        if fleet and fleet.side != camp(self.side) and fleet.identified and at and terms[at - 1].value == Verb.ATTACK:
            return Term(Role.PLACE, fleet.at)
        return terms[at]

    def orders_in(self, found: Sequence[Clause | Order]) -> tuple[Orders, str]:
        given = [self._check(each) for each in found if isinstance(each, Order)]
        if all(order.unit in DECREES for order in given):
            for_fleets, left_out = self._order_fleets([each for each in found if isinstance(each, Clause)])
            return {**for_fleets, **{order.unit: order for order in given}}, left_out
        if len({order.unit for order in given}) < len(set(given)):
            raise Refusal("Give one amount for each purchase.")
        accepted: dict[str, Order] = {}
        for order in given:
            self.effort.spend(30)
            self.unaffordable.pop(order.unit, None)
            is_over = order.unit != DIRECTIVES and overspend(self.war.budget or 0, self.orders | accepted, order)
            (self.unaffordable if is_over else accepted)[order.unit] = order
        return accepted, ""

    def _check(self, order: Order) -> Order:
        self.effort.spend(10)
        if reason := objection(self.war, self.side, order):
            raise Refusal(reason)
        return order

    def _order_fleets(self, found: Sequence[Clause]) -> tuple[Orders, str]:
        accepted: dict[str, Order] = {}
        meaning = Meaning(self.war, self.side, ChainMap(accepted, self.orders))
        left_out: dict[str, str] = {}
        fleets: list[Fleet] = []
        for clause in found:
            self.effort.spend(len(self.war.fleets))
            fleets = meaning.fleets(clause, fleets, self.members)
            if len(fleets) > 1 and clause.number and not (clause.is_split or clause.verb in _PICKETING):
                raise Refusal("Is that number for each fleet, or for all of them? Give each fleet a line of its own.")
            is_rest = clause.group and clause.group.value == REST
            if is_rest and clause.verb != Verb.HOLD and self.just_split in fleets and fleets[1:]:
                raise Refusal("The rest of that fleet, or every fleet without an order? Name the fleets.")
            self.just_split = fleets[0] if fleets and clause.number and clause.verb not in _PICKETING else None
            into = meaning.merged_into(clause, fleets)
            for fleet in (fleet for fleet in fleets if fleet is not into):
                for order in [Order(fleet.code, Verb.MERGE, (into.code,))] if into else meaning.orders(fleet, clause):
                    if not (reason := self._objection(order, accepted)):
                        accepted[order.unit] = order
                    elif clause.group:
                        left_out.setdefault(fleet.code, reason)
                    else:
                        raise Refusal(reason)
            fleets = [into] if into else fleets
        self.reading.remarks += [*meaning.remarks, *self._replacements(accepted)]
        reasons = " ".join(list(dict.fromkeys(left_out.values()))[:_MOST_REASONS])
        return (
            accepted,
            f"{listed(left_out)} cannot. {reasons} The others have the order." if accepted and left_out else reasons,
        )

    def _objection(self, order: Order, accepted: Orders) -> str | None:
        """Say why an order is illegal, or does not go with the fleet's other orders."""
        self.effort.spend(10 + len(self.orders))
        fleet = self.war.fleets[fleet_of(order)]
        if reason := objection(self.war, self.side, order):
            return reason
        if accepted.get(order.unit, order) != order:
            return f"{fleet.code} can have only one order a month, beside splits and pickets."
        sizes: dict[str, int] = {Verb.SPLIT: 1, Verb.PICKET: PICKET}
        own = (each for each in {**self.orders, **accepted, order.unit: order}.values() if fleet_of(each) == fleet.code)
        leaving = sum(sizes[each.verb] * count_of(each) for each in own if each.verb in sizes)
        if order.verb in sizes and leaving >= fleet.ships.count:
            return (
                f"{fleet.code} has {counted(fleet.ships.count, 'ship')}, too few for this and its other splits and "
                f'pickets. "{fleet.code} split 0" and "{fleet.code} picket 0" take those back.'
            )
        return None

    def _replacements(self, accepted: Orders) -> Iterator[str]:
        for unit, order in accepted.items():
            earlier = self.orders.get(unit)
            if earlier and earlier.verb == Verb.MERGE and order.verb != Verb.MERGE:
                yield f"{unit} no longer merges into {earlier.targets[0]}."
            elif earlier and order.verb == Verb.SPLIT and count_of(order) and count_of(earlier):
                yield f"{fleet_of(order)} sends one detachment to each place, so that split replaces the earlier one."

    def remarks(self) -> Iterator[str]:
        for order in self.unaffordable.values():
            if reason := overspend(self.war.budget or 0, self.orders, order):
                self.reading.refused.append(Refused(f"{order.unit} {count_of(order)}", reason))
            else:
                self.keep(order)
        return iter(()) if self.is_silent else cautions(self.war, self.side, self.reading.orders, self.orders)
