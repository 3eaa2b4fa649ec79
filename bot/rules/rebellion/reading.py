"""Typed lines into legal orders, with a reason for each line that is not one."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.battles.ships import PICKET
from bot.rules.errors import Refusal
from bot.rules.kind import Order, Orders, Reading, Refused
from bot.rules.reading.effort import Effort
from bot.rules.reading.lines import LineReader, without_list_number
from bot.rules.rebellion.cautions import cautions
from bot.rules.rebellion.directives import typed_directives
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
from bot.rules.rebellion.phrases import REST, Phrases
from bot.rules.rebellion.shopping import overspend, purchases
from bot.rules.rebellion.war import Fleet, Rebellion
from bot.rules.text import counted, listed

_MOST_REASONS = 3
_PICKETING = (Verb.PICKET, Verb.RECALL)


def read_orders(war: Rebellion, side: int, text: str, standing: Orders) -> Reading:
    return _Reader(war, side, standing, Effort(text)).read(text)


def repeat_orders(war: Rebellion, side: int, earlier: Orders) -> Reading:
    """Only where each fleet was bound. A split, a merge or a picket is done once."""
    reading = Reading()
    for code, order in earlier.items():
        if code in war.fleets and order.verb != Verb.MERGE:
            fleet = war.fleets[code]
            is_done = course_of(fleet, order).place == fleet.at and war.owner(fleet.at) == side
            again = staying(war, fleet).order(code) if is_done else order
            if reason := objection(war, side, again):
                reading.refused.append(Refused(str(order), reason))
            else:
                reading.orders[code] = again
    return reading


class _Reader(LineReader):
    def __init__(self, war: Rebellion, side: int, standing: Orders, effort: Effort) -> None:
        super().__init__([region.name for region in war.regions.values()], effort)
        self.war, self.side = war, side
        self.phrases = Phrases(war, side, effort)
        self.orders = ChainMap(self.reading.orders, dict(standing))
        self.just_split: Fleet | None = None
        self.unaffordable: dict[str, tuple[str, Order]] = {}
        """These wait for the message's end, as a later line may make room for them."""

    def loser(self, order: Order) -> str:
        if order.verb != Verb.SURRENDER:
            raise Refusal("Say which fleet withdraws, and where to. To give up the war, say surrender.")
        self._check(order)
        return self.war.sides[self.side]

    def read_order(self, statement: str) -> None:
        self.effort.spend(20 + 3 * len(statement))
        self.require_no_doubt(statement)
        text = without_list_number(statement)
        if changes := typed_directives(text):
            now = directives_in_force(self.war, self.orders)
            self.reading.orders[DIRECTIVES] = self._check(directives_order(replace(now, **changes)))
        elif self.war.budget is not None:
            for order in [self._check(each) for each in purchases(text)]:
                self._buy(self.war.budget, statement, order)
        else:
            self._order_fleets(clauses(self.phrases.things(text)))

    def _check(self, order: Order) -> Order:
        self.effort.spend(10)
        if reason := objection(self.war, self.side, order):
            raise Refusal(reason)
        return order

    def _buy(self, points: int, statement: str, order: Order) -> None:
        self.effort.spend(30)
        self.unaffordable.pop(order.unit, None)
        if overspend(points, self.orders, order):
            self.unaffordable[order.unit] = statement.strip(), order
        else:
            self.reading.orders[order.unit] = order

    def _order_fleets(self, found: Sequence[Clause]) -> None:
        """Nothing of a statement is kept until all of it has passed, but for the fleets of a group that can obey."""
        accepted: dict[str, Order] = {}
        meaning = Meaning(self.war, self.side, ChainMap(accepted, self.orders))
        left_out: dict[str, str] = {}
        fleets: list[Fleet] = []
        for clause in found:
            self.effort.spend(len(self.war.fleets))
            fleets = meaning.fleets(clause, fleets)
            if clause.group == REST and clause.verb != Verb.HOLD and self.just_split in fleets and fleets[1:]:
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
        self.reading.orders.update(accepted)
        if left_out:
            reasons = " ".join(list(dict.fromkeys(left_out.values()))[:_MOST_REASONS])
            raise Refusal(f"{listed(left_out)} cannot. {reasons} The others have the order." if accepted else reasons)

    def _objection(self, order: Order, accepted: Orders) -> str | None:
        """Beside what the rules say: whether it goes with the fleet's other orders."""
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
        for line, order in self.unaffordable.values():
            if reason := overspend(self.war.budget or 0, self.orders, order):
                self.reading.refused.append(Refused(line, reason))
            else:
                self.reading.orders[order.unit] = order
        return cautions(self.war, self.side, self.reading.orders, self.orders)
