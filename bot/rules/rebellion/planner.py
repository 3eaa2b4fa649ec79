"""The computer as the rebels. It shares its ships out afresh each month, from what the rebels can see."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bot.rules.battles.common import total
from bot.rules.battles.fleet import PLATFORM_HULL
from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.dice.stream import Dice
from bot.rules.kind import Orders, unit_of
from bot.rules.rebellion import budget, script
from bot.rules.rebellion.assault import LANDING_ODDS
from bot.rules.rebellion.blockade import SIEGE_SHIPS, is_blockaded, quiet_quadrants
from bot.rules.rebellion.border import BORDER_FLEET, PICKETS_PAST_AN_END, border, ends, is_surrounded
from bot.rules.rebellion.colonies import SIEGE_MONTHS
from bot.rules.rebellion.legal import HOSTILE, Course, Verb, course_of
from bot.rules.rebellion.menus import courses
from bot.rules.rebellion.routes import is_open
from bot.rules.rebellion.sharing import Shares
from bot.rules.rebellion.space import CAPITAL, EDGE, HOME_QUADRANT, OUTER_QUADRANTS, RIM, distance, quadrant
from bot.rules.rebellion.upkeep import HOME_SHIPS_A_MONTH
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, all_ships

_MARGIN = 1.6
"""How much stronger than its enemy a force must be. Losses fall fast as this rises."""
_DEFENDERS_MARGIN = 1.2
_SIEGE_SLACK = 5
_SIEGE = 35
"""The ships for a siege that is to outlast a raid."""
_CANNON_DICE = 3
_HOPE = 0.6
"""The share of the ships for an attack in each quadrant that it must have, to begin a blockade. Prizes bring more."""
_NEXT_FLEET = 33
"""The hull of a fleet that the yards may launch before more ships can reach the blockade."""
_SPARE_PICKETS = 1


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
        """Plan for all the rebels, and return one command's part. So commands that the computer plays work as one."""
        if war.budget is not None:
            return {item: budget.purchase(item, amount) for item, amount in self.purchases.items()}
        if not (own := war.commanded_by(side)):
            return {}
        if self.dashes:
            dash = (Course(Verb.MOVE, EDGE), Course(Verb.ATTACK, CAPITAL))
            return {each.code: dash[is_open(war, each, CAPITAL)].order(each.code) for each in own}
        planning = _Planning(war, self)
        planning.share_out()
        if planning.is_stuck():
            planning = _Planning(war, self)
            planning.stake_everything()
        orders = planning.shares.orders()
        return {unit: order for unit, order in orders.items() if war.fleets[unit_of(unit)].command == side}


class _Planning:
    def __init__(self, war: Rebellion, plan: Plan) -> None:
        self.war, self.plan, self.shares = war, plan, Shares(war)
        self.left = [code for code in war.held_by(GOVERNMENT) if code != CAPITAL]
        self.border = border(war)
        self.hits = [max(1, min(10, 1 + total(war.fleet_modifiers(side)))) for side in (REBELS, GOVERNMENT)]
        ships = all_ships(self.shares.fleets)
        self.ships_a_hull = ships.count / ships.hull

    def share_out(self) -> None:
        war, shares, blockade = self.war, self.shares, self._blockade()
        sieges = [code for code in (self.left or [CAPITAL]) if war.regions[code].is_cut_off]
        if blockade:
            shares.send(blockade, SIEGE_SHIPS + _SIEGE_SLACK, at_least=SIEGE_SHIPS)
        for code in sieges:
            shares.send(Course(Verb.ATTACK, code), _SIEGE, at_least=FULL_FLEET)
        self._hold_the_border()
        objectives, quiet = self._objectives(sieges), quiet_quadrants(war)
        for code in objectives if blockade else ():
            if quadrant(code) in quiet and shares.send(Course(Verb.ATTACK, code), self._needed(code)):
                quiet.remove(quadrant(code))
        # One siege in each quadrant is left to run its course, so that the blockade holds without a new attack.
        for code in (*sorted(sieges, key=lambda code: war.regions[code].starved_for), *objectives) if blockade else ():
            others = [each for each in self.left if quadrant(each) == quadrant(code) != HOME_QUADRANT and each != code]
            if others and Course(Verb.ATTACK, code) in shares.sent and shares.starving.isdisjoint(others):
                shares.starving.add(code)
        if blockade and not quiet and is_blockaded(war):
            # Fleets that are tied down can still go for the blockade, and all together.
            wanted = self._to_beat(all_ships(war.fleets_of(GOVERNMENT)).hull + _NEXT_FLEET, 0, margin=1)
            shares.send(blockade, wanted, at_least=1)
            shares.send(Course(Verb.MOVE, EDGE), wanted - sum(shares.sent.get(blockade, {}).values()), at_least=PICKET)
        else:
            for course, ships in self._threats():
                shares.send(course, ships)
        for code in (*sieges, *objectives):
            course = Course(Verb.ATTACK, code)
            if course in shares.sent or (code in objectives and shares.send(course, self._needed(code))):
                shares.send_troops(course, 0 if code in shares.starving else self._troops_needed(code))
        self._send_the_rest(sieges)

    def is_stuck(self) -> bool:
        """Say whether no attack can be afforded and no ships are on their way."""
        return not self.war.prizes and all(course.verb != Verb.ATTACK for course in self.shares.sent)

    def stake_everything(self) -> None:
        for code in sorted(self._objectives([]), key=self._needed)[:1]:
            self.shares.send(Course(Verb.ATTACK, code), self.shares.left, at_least=1)
        self._send_the_rest([])

    def _blockade(self) -> Course | None:
        """Return the course for blockading the capital, or None.

        A blockade is tried only while there are also ships for an attack in each quadrant, without which it stops
        nothing.
        """
        if not self.plan.besieges_capital or not self.left:
            return None
        cheapest = (min(self._needed(c) for c in self.left if quadrant(c) == q) for q in quiet_quadrants(self.war))
        if self.shares.left < SIEGE_SHIPS + sum(cheapest) * _HOPE:
            return None
        near = sum(fleet.ships.count for fleet in self.shares.able(CAPITAL))
        return Course(Verb.BESIEGE, CAPITAL) if near >= SIEGE_SHIPS // 2 else Course(Verb.MOVE, EDGE)

    def _hold_the_border(self) -> None:
        """Keep up the net and close the ends, with pickets to spare. With no net, full fleets hold the ends."""
        war, shares = self.war, self.shares
        guarded = ends(war) if self.plan.guards_flanks and not is_surrounded(war) else []
        wanted = len(self.border) + _SPARE_PICKETS + PICKETS_PAST_AN_END * len(guarded)
        if not self.plan.guards_flanks:
            wanted = max(1, len(self.border))
        shares.post_pickets(wanted * war.outfit.comms - war.picket_ships // PICKET)
        for code in self.border:
            ships = BORDER_FLEET if war.outfit.comms or code not in guarded else FULL_FLEET
            shares.send(Course(Verb.MOVE, code), ships, at_least=1)

    def _threats(self) -> Iterator[tuple[Course, int]]:
        """Yield a course to meet each strike that is in sight, and the ships that it needs.

        The script is no secret, so the rebels can guess where a strike will fall.
        """
        war = self.war
        aimed: dict[str, list[Fleet]] = {}
        for code, order in script.fleet_orders(war).items():
            fleet = war.fleets[code]
            if (course := course_of(fleet, order)).verb in HOSTILE:
                aimed.setdefault(course.place, []).append(fleet)
        for place, fleets in aimed.items():
            verb = Verb.MOVE if war.owner(place) == REBELS else Verb.BESIEGE if place == CAPITAL else Verb.ATTACK
            if Course(verb, place) in self.shares.sent:
                yield Course(verb, place), self._to_beat(all_ships(fleets).hull, 0, _DEFENDERS_MARGIN)

    def _objectives(self, sieges: list[str]) -> list[str]:
        """List the colonies to attack, from the outside in and taking the quadrants in turn.

        A comes after them, and the capital last of all.
        """
        war, left = self.war, self.left
        wanted = [code for code in left if quadrant(code) in self.plan.quadrants]
        wanted = wanted or [code for code in left if quadrant(code) != HOME_QUADRANT]
        fresh = [code for code in wanted if code not in sieges] or [code for code in left if code not in sieges]
        in_reach = [code for code in fresh if any(code in reach for reach in self.shares.reach.values())]
        busy = Counter[str]()
        for code in sieges:
            busy[quadrant(code)] += SIEGE_MONTHS - war.regions[code].starved_for
        turns = {}
        for code in sorted(in_reach, key=lambda code: -distance(code, CAPITAL)):
            turns[code] = busy[quadrant(code)]
            busy[quadrant(code)] += SIEGE_MONTHS
        return sorted(turns, key=turns.__getitem__) if left else [CAPITAL] * (CAPITAL not in sieges)

    def _to_beat(self, hull: int, fixed_dice: int, margin: float = _MARGIN) -> int:
        """Return how many ships it takes to beat a force.

        By the square law, a force is worth its hull times its hits.
        """
        own, theirs = self.hits
        even = ((hull + fixed_dice) * (hull * theirs + fixed_dice) / own) ** 0.5
        return max(FULL_FLEET + _SIEGE_SLACK, int(margin * even * self.ships_a_hull))

    def _needed(self, code: str) -> int:
        war, region = self.war, self.war.regions[code]
        hull = region.guard.hull + all_ships(war.fleets_of(GOVERNMENT, code)).hull
        if quadrant(code) == HOME_QUADRANT:
            hull += HOME_SHIPS_A_MONTH * war.month * region.unseen // 2
        elif not war.pinned and war.month > 1:
            hull += 2 * PICKET
        fixed = sum(base.dice for base in region.bases) // 2 + PLATFORM_HULL * region.platforms
        return self._to_beat(hull + _CANNON_DICE * region.cannon // 2, fixed)

    def _troops_needed(self, code: str) -> int:
        region = self.war.regions[code]
        return LANDING_ODDS * (region.outpost.size + (self.war.month - 1) * region.unseen)

    def _send_the_rest(self, sieges: list[str]) -> None:
        shares, is_only_sieges = self.shares, len(self.left) <= len(sieges)
        attacks = [c for c in shares.sent if c.verb == Verb.ATTACK and (c.place not in sieges or is_only_sieges)]
        posts = [Course(Verb.MOVE, code) for code in self.border]
        shares.send_the_rest(attacks, posts, [Course(Verb.MOVE, RIM)], [Course(Verb.MOVE, EDGE)])


def random_orders(war: Rebellion, side: int, dice: Dice) -> Orders:
    roll, orders = dice.stream("random orders"), {}
    for fleet in war.commanded_by(side):
        legal = courses(war, fleet)
        orders[fleet.code] = legal[roll(len(legal)) - 1].order(fleet.code)
    return orders
