"""Typed lines into legal orders, with a reason for each line that is not one."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.effort import Effort
from bot.rules.errors import Refusal
from bot.rules.kind import WHOLE_SIDE, Order, Orders, Reading, Refused
from bot.rules.lines import LineReader, without_list_number
from bot.rules.rebellion import budget, settings
from bot.rules.rebellion.battles.ships import FULL_FLEET, PICKET
from bot.rules.rebellion.cautions import cautions
from bot.rules.rebellion.grammar import Clause, clauses
from bot.rules.rebellion.legal import (
    DIRECTIVES,
    Course,
    Verb,
    count_of,
    course_of,
    directives_of,
    directives_order,
    fleet_of,
    objection,
    picket_order,
    staying,
)
from bot.rules.rebellion.phrases import ALL, HALF, REST, Phrases
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.war import Fleet, Rebellion
from bot.rules.text import counted, listed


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
        self.unaffordable: list[tuple[str, Order]] = []

    def loser(self, order: Order) -> str:
        if order.verb != Verb.SURRENDER:
            raise Refusal("Say which fleet withdraws, and where to. To give up the war, say surrender.")
        self._check(order)
        return self.war.sides[self.side]

    def read_order(self, statement: str) -> None:
        self.effort.spend(20 + 3 * len(statement))
        self.require_no_doubt(statement)
        text = without_list_number(statement)
        if changes := settings.directives(text):
            now = directives_of(self.orders[DIRECTIVES]) if DIRECTIVES in self.orders else self.war.directives
            self.reading.orders[DIRECTIVES] = self._check(directives_order(replace(now, **changes)))
        elif self.war.budget is not None:
            self._buy(statement, [self._check(budget.purchase(*each)) for each in settings.purchases(text)])
        else:
            self._order_fleets(clauses(self.phrases.things(text)))

    def _check(self, order: Order) -> Order:
        self.effort.spend(10)
        if reason := objection(self.war, self.side, order):
            raise Refusal(reason)
        return order

    def _buy(self, statement: str, orders: Sequence[Order]) -> None:
        """What does not fit yet waits for the message's end, as a later line may make room for it."""
        for order in orders:
            self.effort.spend(30)
            self.unaffordable = [each for each in self.unaffordable if each[1].unit != order.unit]
            if self._overspend(order) > max(0, self._overspend(None)):
                self.unaffordable.append((statement.strip(), order))
            else:
                self.reading.orders[order.unit] = order

    def _overspend(self, order: Order | None) -> int:
        points = self.war.budget or 0
        return budget.cost(budget.wanted(points, {**self.orders, **({order.unit: order} if order else {})})) - points

    def _order_fleets(self, found: Sequence[Clause]) -> None:
        """Nothing of a statement is kept until all of it has passed, but for the fleets of a group that can obey."""
        accepted: dict[str, Order] = {}
        left_out: list[str] = []
        fleets: list[Fleet] = []
        for clause in found:
            fleets = self._fleets(clause, accepted) if clause.fleets else fleets
            if not fleets and not clause.fleets:
                raise Refusal('Say which fleet this order is for, as in "F1 attack C4".')
            is_merging = clause.verb in (Verb.MERGE, "join")
            into = self._merged_into(clause, fleets) if is_merging else None
            for fleet in (fleet for fleet in fleets if fleet is not into):
                try:
                    self._accept(
                        [Order(fleet.code, Verb.MERGE, (into.code,))] if into else self._meant(fleet, clause), accepted
                    )
                except Refusal as refusal:
                    if not {ALL, REST} & set(clause.fleets):
                        raise
                    left_out.append(str(refusal))
            fleets = [into] if into else fleets
        for code, order in accepted.items():
            if code in self.orders and self.orders[code].verb == Verb.MERGE != order.verb:
                self.reading.remarks.append(f"{code} no longer merges into {self.orders[code].targets[0]}.")
        self.reading.orders.update(accepted)
        if left_out:
            raise Refusal(" ".join(list(dict.fromkeys(left_out))[:3]) + " The others have the order." * bool(accepted))

    def _fleets(self, clause: Clause, accepted: Orders) -> list[Fleet]:
        own = self.war.fleets_of(self.side)
        self.effort.spend(len(own))
        if ALL in clause.fleets:
            return own
        named = [self._fleet(code) for code in clause.fleets if code != REST]
        rest = [each for each in own if each.code not in (*self.orders, *accepted, *clause.fleets)]
        if REST in clause.fleets and not rest:
            self.reading.remarks.append("Every fleet already had an order, so rest changed nothing.")
        return named + rest * (REST in clause.fleets)

    def _fleet(self, code: str) -> Fleet:
        if (fleet := self.war.fleets.get(code)) and fleet.side == self.side:
            return fleet
        raise Refusal(f"You have no fleet {code}.")

    def _merged_into(self, clause: Clause, fleets: Sequence[Fleet]) -> Fleet:
        """Unless the order says, the one that is already going somewhere, or else the first."""
        if clause.place or clause.number or len({*(fleet.code for fleet in fleets), clause.into} - {None}) < 2:
            raise Refusal('Name just the fleets, as in "F2 merge into F1". They then follow the order of F1.')
        if clause.into:
            return self._fleet(clause.into)
        return min(fleets, key=lambda each: (not self._is_bound(each), each.number))

    def _is_bound(self, fleet: Fleet) -> bool:
        return fleet.code in self.orders and self.orders[fleet.code].verb not in (Verb.HOLD, Verb.MERGE)

    def _meant(self, fleet: Fleet, clause: Clause) -> list[Order]:
        if clause.verb is None:
            raise Refusal(
                f"Say what {fleet.code} should do: hold, move, attack, besiege, land, split, merge or picket."
            )
        if clause.verb in (Verb.PICKET, Verb.RECALL):
            if clause.place:
                self.reading.remarks.append("Pickets string themselves along the border, wherever they are posted.")
            return [picket_order(fleet.code, clause.verb, _pickets_meant(clause))]
        course = self._course(fleet, clause)
        if clause.verb != Verb.SPLIT and clause.number is None:
            return [course.order(fleet.code)]
        count = _ships_meant(fleet, clause)
        if clause.verb != Verb.SPLIT and count == fleet.ships.count:
            return [course.order(fleet.code)]
        if count or clause.place:
            return [course.detachment(fleet.code, count)]
        splits = [each for each in self.orders.values() if each.verb == Verb.SPLIT and fleet_of(each) == fleet.code]
        return [course_of(fleet, each).detachment(fleet.code, 0) for each in splits] or [
            course.detachment(fleet.code, 0)
        ]

    def _course(self, fleet: Fleet, clause: Clause) -> Course:
        war, place = self.war, clause.place or fleet.at
        verb = (clause.then or Verb.MOVE) if clause.verb == Verb.SPLIT else clause.verb
        if verb in (Verb.HOLD, Verb.MOVE):
            if verb == clause.verb == Verb.MOVE and not clause.place:
                raise Refusal(f"Say where {fleet.code} should go.")
            if place == fleet.at:
                return staying(war, fleet)
            joins_a_siege = war.owner(place) != self.side and war.fleets_of(self.side, place)
            verb = Verb.BESIEGE if joins_a_siege else Verb.MOVE
        elif not clause.place and verb != Verb.LAND and war.owner(place) == self.side:
            raise Refusal(f"Say which colony {fleet.code} should {verb}.")
        crossing = routes(war, fleet).get(place, ())
        if not set(clause.via) <= set(crossing):
            way = f"crosses {listed(crossing)}" if crossing else "crosses no Government region"
            raise Refusal(
                f"A fleet takes the shortest way, and that of {fleet.code} {way}. Name only where it is bound."
            )
        return Course(str(verb), place, clause.through and bool(crossing))

    def _accept(self, orders: Sequence[Order], accepted: dict[str, Order]) -> None:
        for order in map(self._check, orders):
            if accepted.get(order.unit, order) != order:
                raise Refusal(f"{fleet_of(order)} can have only one order a month, beside splits and pickets.")
            fleet, standing = self.war.fleets[fleet_of(order)], {**self.orders, **accepted, order.unit: order}
            self.effort.spend(len(standing))
            own = [each for each in standing.values() if fleet_of(each) == fleet.code]
            split = sum(count_of(each) for each in own if each.verb == Verb.SPLIT)
            posted = sum(PICKET * count_of(each) for each in own if each.verb == Verb.PICKET)
            if order.verb in (Verb.SPLIT, Verb.PICKET) and (
                split + posted > fleet.ships.count or split == fleet.ships.count
            ):
                raise Refusal(
                    f"{fleet.code} has {counted(fleet.ships.count, 'ship')}, too few for this and its other splits and "
                    f'pickets. "{fleet.code} split 0" and "{fleet.code} picket 0" take those back.'
                )
            accepted[order.unit] = order

    def remarks(self) -> Iterator[str]:
        for line, order in self.unaffordable:
            if (over := self._overspend(order)) <= 0:
                self.reading.orders[order.unit] = order
            else:
                reason = (
                    f"With {order.unit} {count_of(order):,} you would be {over:,} points over budget, counting your "
                    f"other purchases, their defaults, and at least {FULL_FLEET} ships. Lower one of those first."
                )
                self.reading.refused.append(Refused(line, reason))
        new = {unit: order for unit, order in self.reading.orders.items() if unit != WHOLE_SIDE}
        return cautions(self.war, self.side, new, self.orders)


def _pickets_meant(clause: Clause) -> int:
    count = 0 if clause.number == HALF else int(clause.number or 1)
    if clause.number == HALF or clause.counts in ("fleets", "troops") or (clause.counts and count % PICKET):
        raise Refusal(f'Give a number of pickets, which are {PICKET} ships each, as in "F1 picket 2".')
    return count // PICKET if clause.counts else count


def _ships_meant(fleet: Fleet, clause: Clause) -> int:
    if clause.counts == "troops":
        raise Refusal(
            "Troops go where their ships go, and a landing takes all of them. To send fewer, split the fleet."
        )
    is_ships = clause.counts == "ships" or clause.number == HALF or (clause.verb == Verb.SPLIT and not clause.counts)
    if clause.number is None or not is_ships:
        raise Refusal(f'Say how many ships split off, as in "{fleet.code} split 25 attack C4".')
    return fleet.ships.count // 2 if clause.number == HALF else int(clause.number)
