"""The computer as the rebels. It shares its ships out afresh each month, from what the rebels can see."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bot.rules.battles.common import total
from bot.rules.battles.fleet import PLATFORM_HULL
from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.dice.stream import Dice
from bot.rules.kind import Order, Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.border import BORDER_FLEET, PICKETS_PAST_AN_END, border, ends, is_surrounded
from bot.rules.rebellion.colonies import SIEGE_MONTHS
from bot.rules.rebellion.legal import HOSTILE, Course, Verb, can_join, course_of, picket_order, staying
from bot.rules.rebellion.menus import courses
from bot.rules.rebellion.routes import is_open
from bot.rules.rebellion.script import SIEGE_SHIPS, quiet_quadrants, scripted
from bot.rules.rebellion.space import CAPITAL, EDGE, HOME_QUADRANT, OUTER_QUADRANTS, RIM, distance, quadrant
from bot.rules.rebellion.upkeep import HOME_SHIPS_A_MONTH
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, all_ships

_MARGIN = 1.6
"""How much stronger than its enemy a force must be. Losses fall fast as this rises."""
_SIEGE_SLACK = 5
_CANNON_DICE = 3
_NOT_WORTH_A_SPLIT = 4


@dataclass(frozen=True)
class Plan:
    """A way to play the rebels. The defaults are the computer's own plan, and others are for measuring it against."""

    purchases: Mapping[str, int] = field(default_factory=dict)
    besieges_capital: bool = True
    quadrants: str = OUTER_QUADRANTS
    """The quadrants that it attacks first, until the Government holds nothing in them."""
    guards_flanks: bool = True
    dashes: bool = False

    def __call__(self, war: Rebellion, side: int, dice: Dice) -> Orders:
        if war.budget is not None:
            return {item: budget.purchase(item, amount) for item, amount in self.purchases.items()}
        if not war.fleets_of(REBELS):
            return {}
        if self.dashes:
            dash = (Course(Verb.MOVE, EDGE), Course(Verb.ATTACK, CAPITAL))
            return {each.code: dash[is_open(war, each, CAPITAL)].order(each.code) for each in war.fleets_of(REBELS)}
        sharing = _Sharing(war, self)
        sharing.share_out()
        if sharing.is_stuck():
            sharing = _Sharing(war, self)
            sharing.stake_everything()
        return sharing.orders()


class _Sharing:
    def __init__(self, war: Rebellion, plan: Plan) -> None:
        self.war, self.plan = war, plan
        self.fleets = war.fleets_of(REBELS)
        self.free = {fleet.code: fleet.ships.count for fleet in self.fleets}
        self.sent: dict[Course, dict[str, int]] = {}
        self.posted: dict[str, int] = {}
        self.left = [code for code in war.held_by(GOVERNMENT) if code != CAPITAL]

    def share_out(self) -> None:
        war, blockade = self.war, self._blockade()
        sieges = [code for code in self.left if war.regions[code].is_cut_off]
        if blockade:
            self._send(blockade, SIEGE_SHIPS + _SIEGE_SLACK, at_least=SIEGE_SHIPS)
        for code in sieges:
            self._send(Course(Verb.ATTACK, code), BORDER_FLEET, at_least=1)
        self._post_pickets(sum(war.regions[code].starved_for == SIEGE_MONTHS - 1 for code in sieges))
        for code in border(war):
            self._send(Course(Verb.MOVE, code), BORDER_FLEET, at_least=1)
        for course, ships in () if Course(Verb.BESIEGE, CAPITAL) in self.sent else self._threats():
            self._send(course, ships)
        for code in self._objectives(sieges):
            self._send(Course(Verb.ATTACK, code), self._needed(code))
        self._send_the_rest(sieges)

    def is_stuck(self) -> bool:
        """Say whether no attack can be afforded and no ships are on their way."""
        return not self.war.prizes and all(course.verb != Verb.ATTACK for course in self.sent)

    def stake_everything(self) -> None:
        for code in sorted(self._objectives([]), key=self._needed)[:1]:
            self._send(Course(Verb.ATTACK, code), sum(self.free.values()), at_least=1)
        self._send_the_rest([])

    def _blockade(self) -> Course | None:
        """Return the course for blockading the capital, or None.

        A blockade is tried only while there are also ships for an attack in each quadrant, without which it stops
        nothing.
        """
        cheapest = (min(self._needed(c) for c in self.left if quadrant(c) == q) for q in quiet_quadrants(self.war))
        if not self.plan.besieges_capital or not self.left or sum(self.free.values()) < SIEGE_SHIPS + sum(cheapest):
            return None
        near = sum(fleet.ships.count for fleet in self.fleets if is_open(self.war, fleet, CAPITAL))
        return Course(Verb.BESIEGE, CAPITAL) if near >= SIEGE_SHIPS // 2 else Course(Verb.MOVE, EDGE)

    def _post_pickets(self, coming: int) -> None:
        """Post or recall pickets to suit the border as it is and the colonies that may fall this month."""
        war = self.war
        thin = 0 if is_surrounded(war) or not self.plan.guards_flanks else len(ends(war))
        wanted = max(1, len(border(war))) + coming + PICKETS_PAST_AN_END * thin - war.picket_ships // PICKET
        for fleet in sorted(self.fleets, key=lambda fleet: -self.free[fleet.code]):
            share = fleet.ships.light * self.free[fleet.code] // fleet.ships.count
            can_recall = fleet.at != EDGE and war.owner(fleet.at) == REBELS
            if count := min(wanted if can_recall else max(0, wanted), max(0, share - 1) // PICKET):
                self.posted[fleet.code], wanted = count, wanted - count
                self.free[fleet.code] -= max(0, count) * PICKET

    def _threats(self) -> Iterator[tuple[Course, int]]:
        """Yield a course to meet each strike that is in sight, and the ships that it needs.

        The script is no secret, so the rebels can tell where a strike will fall.
        """
        war = self.war
        aimed: dict[str, list[Fleet]] = {}
        for fleet in war.fleets_of(GOVERNMENT):
            if (course := course_of(fleet, scripted(war, fleet))).verb in HOSTILE:
                aimed.setdefault(course.place, []).append(fleet)
        for place, fleets in aimed.items():
            if war.owner(place) == REBELS or war.regions[place].is_cut_off:
                verb = Verb.MOVE if war.owner(place) == REBELS else Verb.ATTACK
                yield Course(verb, place), self._to_beat(all_ships(fleets).hull, 0)

    def _objectives(self, sieges: list[str]) -> list[str]:
        """List the colonies to attack, from the outside in and taking the quadrants in turn.

        A comes after them, and the capital last of all.
        """
        war, left = self.war, self.left
        wanted = [code for code in left if quadrant(code) in self.plan.quadrants]
        wanted = wanted or [code for code in left if quadrant(code) != HOME_QUADRANT]
        fresh = [code for code in wanted if code not in sieges] or [code for code in left if code not in sieges]
        in_reach = [code for code in fresh if any(is_open(war, fleet, code) for fleet in self.fleets)]
        busy = Counter[str]()
        for code in sieges:
            busy[quadrant(code)] += SIEGE_MONTHS - war.regions[code].starved_for
        turns = {}
        for code in sorted(in_reach, key=lambda code: -distance(code, CAPITAL)):
            turns[code] = busy[quadrant(code)]
            busy[quadrant(code)] += SIEGE_MONTHS
        return sorted(turns, key=turns.__getitem__) if left else [CAPITAL]

    def _to_beat(self, hull: int, fixed_dice: int) -> int:
        """Return how many ships it takes to beat a force.

        By the square law, a force is worth its hull times its hits.
        """
        own, theirs = (max(1, min(10, 1 + total(self.war.fleet_modifiers(side)))) for side in (REBELS, GOVERNMENT))
        even = ((hull + fixed_dice) * (hull * theirs + fixed_dice) / own) ** 0.5
        ships = all_ships(self.fleets)
        return max(FULL_FLEET, int(_MARGIN * even * ships.count / ships.hull))

    def _needed(self, code: str) -> int:
        war, region = self.war, self.war.regions[code]
        hull = region.guard.hull + all_ships(war.fleets_of(GOVERNMENT, code)).hull
        if quadrant(code) == HOME_QUADRANT:
            hull += HOME_SHIPS_A_MONTH * war.month * region.unseen
        elif not war.pinned and war.month > 1:
            hull += 2 * PICKET
        fixed = sum(base.dice for base in region.bases) // 2 + PLATFORM_HULL * region.platforms
        return self._to_beat(hull + _CANNON_DICE * region.cannon // 2, fixed)

    def _send(self, course: Course, ships: int, at_least: int | None = None) -> None:
        """Send ships until this many are on the course. Send none if too few are free."""
        ships -= sum(self.sent.get(course, {}).values())
        able = [fleet for fleet in self.fleets if self.free[fleet.code] and is_open(self.war, fleet, course.place)]
        if ships <= 0 or sum(self.free[fleet.code] for fleet in able) < (at_least or ships):
            return
        able.sort(key=lambda fleet: (fleet.at != course.place, fleet.at == CAPITAL, -self.free[fleet.code]))
        for fleet in able:
            if ships > (0 if at_least else _NOT_WORTH_A_SPLIT):
                ships -= self._assign(fleet, course, min(ships, self.free[fleet.code]))

    def _assign(self, fleet: Fleet, course: Course, ships: int) -> int:
        own = self.sent.setdefault(course, {})
        own[fleet.code] = own.get(fleet.code, 0) + ships
        self.free[fleet.code] -= ships
        return ships

    def _send_the_rest(self, sieges: list[str]) -> None:
        attacks = [
            c for c in self.sent if c.verb == Verb.ATTACK and (c.place not in sieges or len(self.left) == len(sieges))
        ]
        posts = [Course(Verb.MOVE, code) for code in border(self.war)]
        for fleet in self.fleets:
            wanted = [course for course in attacks or posts if is_open(self.war, fleet, course.place)]
            homeward = (Course(Verb.MOVE, place) for place in (RIM, EDGE) if is_open(self.war, fleet, place))
            fallback = next(homeward, staying(self.war, fleet))
            shared = [course for course, sent in self.sent.items() if fleet.code in sent]
            wanted = shared if shared and self.free[fleet.code] < BORDER_FLEET else wanted
            course = min(wanted, key=lambda course: sum(self.sent.get(course, {}).values()), default=fallback)
            if self.free[fleet.code]:
                self._assign(fleet, course, self.free[fleet.code])

    def orders(self) -> Orders:
        """Turn the shares into orders. A fleet keeps its largest share, and those bound for one place merge."""
        orders: dict[str, Order] = {}
        leaders: dict[Course, Fleet] = {}
        for fleet in self.fleets:
            own = {course: sent[fleet.code] for course, sent in self.sent.items() if fleet.code in sent}
            main, *others = sorted(own, key=lambda course: -own[course])
            leader = leaders.setdefault(main, fleet)
            merges = leader is not fleet and can_join(self.war, fleet, leader)
            given = [Order(fleet.code, Verb.MERGE, (leader.code,)) if merges else _from(fleet, main).order(fleet.code)]
            given += [_from(fleet, course).detachment(fleet.code, own[course]) for course in others]
            if count := self.posted.get(fleet.code):
                given.append(picket_order(fleet.code, Verb.PICKET if count > 0 else Verb.RECALL, abs(count)))
            orders |= {order.unit: order for order in given}
        return orders


def _from(fleet: Fleet, course: Course) -> Course:
    return Course(Verb.HOLD, fleet.at) if (course.verb, course.place) == (Verb.MOVE, fleet.at) else course


def random_orders(war: Rebellion, side: int, dice: Dice) -> Orders:
    roll, orders = dice.stream("random orders"), {}
    for fleet in war.fleets_of(side):
        legal = courses(war, fleet)
        orders[fleet.code] = legal[roll(len(legal)) - 1].order(fleet.code)
    return orders
