"""The computer's sums: which of the rebels' ships go on which course, and the orders that send them."""

from collections.abc import Sequence

from bot.rules.battles.ships import PICKET
from bot.rules.kind import Order, Orders
from bot.rules.rebellion.border import BORDER_FLEET
from bot.rules.rebellion.legal import Course, Verb, can_join, picket_order, staying
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.space import CAPITAL, EDGE
from bot.rules.rebellion.war import REBELS, Fleet, Rebellion

_NOT_WORTH_A_SPLIT = 4


class Shares:
    def __init__(self, war: Rebellion) -> None:
        self.war, self.fleets = war, war.fleets_of(REBELS)
        self.free = {fleet.code: fleet.ships.count for fleet in self.fleets}
        self.reach = {each.code: {to for to, way in routes(war, each).items() if not way} for each in self.fleets}
        self.troops_a_ship = {fleet.code: fleet.army.size / fleet.ships.count for fleet in self.fleets}
        self.sent: dict[Course, dict[str, int]] = {}
        self.posted: dict[str, int] = {}
        self.starving = set[str]()
        """The colonies that are to be besieged and not landed on, since a lasting siege upholds the blockade."""

    @property
    def left(self) -> int:
        return sum(self.free.values())

    def able(self, place: str) -> list[Fleet]:
        return [fleet for fleet in self.fleets if self.free[fleet.code] and place in self.reach[fleet.code]]

    def send(self, course: Course, ships: int, at_least: int | None = None) -> bool:
        """Send ships until this many are on the course, and return whether it could. Troops go to the attacks."""
        ships -= sum(self.sent.get(course, {}).values())
        able, sign = self.able(course.place), -1 if course.verb == Verb.ATTACK else 1
        if ships <= 0 or sum(self.free[fleet.code] for fleet in able) < (at_least or ships):
            return ships <= 0
        able.sort(key=lambda each: (each.at != course.place, each.at == CAPITAL, sign * self.troops_a_ship[each.code]))
        for fleet in able:
            if ships > (0 if at_least else _NOT_WORTH_A_SPLIT):
                ships -= self._assign(fleet, course, min(ships, self.free[fleet.code]))
        return True

    def send_troops(self, course: Course, troops: int) -> None:
        """Add ships to a course until they carry this many troops. Add none if they cannot."""
        aboard = self.troops_a_ship
        missing = troops - sum(int(count * aboard[code]) for code, count in self.sent[course].items())
        more = []
        for fleet in sorted(self.able(course.place), key=lambda fleet: -aboard[fleet.code]):
            if missing > 0 and fleet.army:
                more.append((fleet, count := min(self.free[fleet.code], int((missing + 1) / aboard[fleet.code]) + 1)))
                missing -= int(count * aboard[fleet.code])
        for fleet, count in more if missing <= 0 else ():
            self._assign(fleet, course, count)

    def post_pickets(self, wanted: int) -> None:
        """Post more pickets, or recall some if the number is below 0."""
        for fleet in sorted(self.fleets, key=lambda fleet: -self.free[fleet.code]):
            share = fleet.ships.light * self.free[fleet.code] // fleet.ships.count
            can_recall = fleet.at != EDGE and self.war.owner(fleet.at) == REBELS
            if count := min(wanted if can_recall else max(0, wanted), max(0, share - 1) // PICKET):
                self.posted[fleet.code], wanted = count, wanted - count
                self.free[fleet.code] -= max(0, count) * PICKET

    def send_the_rest(self, *choices: Sequence[Course]) -> None:
        """Send each fleet's spare ships on the weakest course that it can reach, in the first list that has one."""
        for fleet in (fleet for fleet in self.fleets if self.free[fleet.code]):
            is_few = self.free[fleet.code] < BORDER_FLEET
            shared = [course for course, sent in self.sent.items() if fleet.code in sent and is_few]
            in_reach = ([course for course in each if course.place in self.reach[fleet.code]] for each in choices)
            wanted = shared or next(filter(None, in_reach), [staying(self.war, fleet)])
            course = min(wanted, key=lambda course: sum(self.sent.get(course, {}).values()))
            self._assign(fleet, course, self.free[fleet.code])

    def _assign(self, fleet: Fleet, course: Course, ships: int) -> int:
        own = self.sent.setdefault(course, {})
        own[fleet.code] = own.get(fleet.code, 0) + ships
        self.free[fleet.code] -= ships
        return ships

    def orders(self) -> Orders:
        """Turn the shares into orders. A fleet keeps its largest share, and a command's that go to one place merge."""
        orders: dict[str, Order] = {}
        leaders: dict[tuple[Course, int], Fleet] = {}
        for fleet in self.fleets:
            own = {course: sent[fleet.code] for course, sent in self.sent.items() if fleet.code in sent}
            main, *others = sorted(own, key=lambda course: -own[course])
            leader = leaders.setdefault((main, fleet.command), fleet)
            merges = leader is not fleet and can_join(self.war, fleet, leader)
            given = [
                Order(fleet.code, Verb.MERGE, (leader.code,)) if merges else self._from(fleet, main).order(fleet.code)
            ]
            given += [self._from(fleet, course).detachment(fleet.code, own[course]) for course in others]
            if count := self.posted.get(fleet.code):
                given.append(picket_order(fleet.code, Verb.PICKET if count > 0 else Verb.RECALL, abs(count)))
            orders |= {order.unit: order for order in given}
        return orders

    def _from(self, fleet: Fleet, course: Course) -> Course:
        if course.place in self.starving:
            return Course(Verb.BESIEGE, course.place)
        return Course(Verb.HOLD, fleet.at) if (course.verb, course.place) == (Verb.MOVE, fleet.at) else course
