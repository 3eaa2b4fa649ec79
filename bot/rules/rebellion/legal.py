"""Which orders are legal. The reader, the menus and the month itself all ask `objection`."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import WHOLE_SIDE, Order, Orders, unit_of
from bot.rules.rebellion import budget
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.decrees import DECREES, objection_to_decree
from bot.rules.rebellion.routes import is_open, routes
from bot.rules.rebellion.space import CAPITAL, EDGE, PLACES, RIM, WAYS
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Directives, Fleet, Rebellion
from bot.rules.text import capitalised, counted, listed


class Verb(StrEnum):
    HOLD = "hold"
    MOVE = "move"
    ATTACK = "attack"
    BESIEGE = "besiege"
    LAND = "land"
    THREATEN = "threaten"
    MERGE = "merge"
    SPLIT = "split"
    PICKET = "picket"
    RECALL = "recall"
    GIVE = "give"
    SET = "set"
    SURRENDER = "surrender"


HOSTILE = (Verb.ATTACK, Verb.BESIEGE, Verb.LAND, Verb.THREATEN)
SAILING = (Verb.HOLD, Verb.MOVE, *HOSTILE)
THROUGH = "through"
DIRECTIVES = "directives"
DIRECTIVE_NAMES = {
    "ask": "ask for surrender",
    "hold": "hold to the end",
    "crew": "send a command crew",
    "straight": "go straight for the control center",
}


@dataclass(frozen=True)
class Course:
    """Where a fleet goes this month, and what it does there."""

    verb: str
    place: str
    through: bool = False

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.place, THROUGH) if self.through else (self.place,)

    def order(self, fleet: str) -> Order:
        return Order(fleet, self.verb, () if self.verb == Verb.HOLD else self.targets)

    def detachment(self, fleet: str, ships: int) -> Order:
        """Make the order that splits ships off on this course.

        A fleet can send one to each place, beside its own order.
        """
        return Order(f"{fleet}>{self.place}", Verb.SPLIT, (str(ships), self.verb, *self.targets))


def picket_order(fleet: str, verb: str, count: int) -> Order:
    return Order(f"{fleet}>pickets", verb, (str(count),))


def gift(fleet: str, side: int) -> Order:
    return Order(f"{fleet}>command", Verb.GIVE, (str(side),))


def directives_order(directives: Directives) -> Order:
    return Order(DIRECTIVES, Verb.SET, tuple(name for name, is_on in asdict(directives).items() if is_on))


def directives_of(order: Order) -> Directives:
    return Directives(**{name: name in order.targets for name in DIRECTIVE_NAMES})


def directives_in_force(war: Rebellion, orders: Orders) -> Directives:
    return directives_of(orders[DIRECTIVES]) if DIRECTIVES in orders else war.directives


def fleet_of(order: Order) -> str:
    return unit_of(order.unit)


def count_of(order: Order) -> int:
    return int(order.targets[0])


def course_of(fleet: Fleet, order: Order) -> Course:
    verb, *targets = order.targets[1:] if order.verb == Verb.SPLIT else (order.verb, *order.targets)
    return Course(verb, targets[0] if targets and verb in SAILING else fleet.at, THROUGH in targets)


def staying(war: Rebellion, fleet: Fleet) -> Course:
    return Course(Verb.HOLD if war.owner(fleet.at) == fleet.side else Verb.BESIEGE, fleet.at)


def can_direct(war: Rebellion) -> bool:
    return war.month == 1 or has_net(war)


def objection(war: Rebellion, side: int, order: Order) -> str | None:
    """Say why an order is illegal, or return None if it is legal.

    `war` is as the side knows it, so that no refusal gives a secret away.
    """
    if war.ending:
        return "The war is over."
    if order.unit == WHOLE_SIDE:
        is_legal = order.verb == Verb.SURRENDER and war.budget is None
        return None if is_legal else "The war has not begun."
    if order.unit == DIRECTIVES:
        if side == GOVERNMENT:
            return "Only the rebels have standing directives."
        if side != war.leader:
            return f"The directives bind every command, and {war.sides[war.leader]} sets them."
        is_same = directives_of(order) == war.directives
        return None if is_same or can_direct(war) else "Without a communications net, your directives cannot change."
    if order.verb == budget.BUY:
        return _to_purchase(war, side, order)
    if war.budget is not None:
        return "First spend the budget. The fleets get their orders once it is spent."
    if order.unit in DECREES:
        return objection_to_decree(war, side, order)
    if reason := not_yours(war, side, fleet_of(order)):
        return reason
    fleet = war.fleets[fleet_of(order)]
    if order.verb == Verb.GIVE:
        is_an_ally = fleet.side == REBELS and count_of(order) in set(war.commands) - {side}
        return (
            None if is_an_ally else "A fleet can be handed over only to another rebel command that is still in the war."
        )
    if order.verb == Verb.MERGE:
        return _to_merging(war, fleet, order.targets[0])
    if order.verb in (Verb.PICKET, Verb.RECALL):
        return _to_pickets(war, fleet, order)
    if order.verb != Verb.SPLIT:
        return _to_course(war, fleet, course_of(fleet, order))
    if not 0 <= count_of(order) < fleet.ships.count:
        return f"{fleet.code} has {counted(fleet.ships.count, 'ship')}, and a split must leave it at least one."
    return _to_course(war, fleet, course_of(fleet, order)) if count_of(order) else None


def not_yours(war: Rebellion, side: int, code: str) -> str | None:
    """Say why a side cannot order a fleet, or return None if it can."""
    fleet = war.fleets.get(code)
    if fleet and fleet.identified and fleet.commander == side:
        return None
    if fleet and fleet.side == REBELS and side != GOVERNMENT:
        return f"{code} is commanded by {war.sides[fleet.command]}, which can hand it over."
    return f"You have no fleet {code}."


def _to_purchase(war: Rebellion, side: int, order: Order) -> str | None:
    if war.budget is None or side == GOVERNMENT or order.unit not in budget.ITEMS:
        return "Only the rebels buy anything, and only before the war."
    if side != war.leader:
        return f"{war.sides[war.leader]} spends the budget for every command."
    item = budget.ITEMS[order.unit]
    least = FULL_FLEET if order.unit == budget.SHIPS else item.least
    if least <= count_of(order) <= item.most or count_of(order) == item.usual:
        return None
    return f"For {order.unit}, " + ("say yes or no." if item.most == 1 else f"give from {least} to {item.most:,}.")


def _to_merging(war: Rebellion, fleet: Fleet, code: str) -> str | None:
    if reason := not_yours(war, fleet.commander, code):
        return reason
    other = war.fleets[code]
    if other is fleet:
        return f"Name another fleet for {code} to merge with."
    if not can_join(war, fleet, other):
        return f"{fleet.code} cannot reach {code}, at {war.label(other.at)}, before it sails. Move it there first."
    return None


def can_join(war: Rebellion, fleet: Fleet, other: Fleet) -> bool:
    return fleet.at == other.at or (is_open(war, fleet, other.at) and other.at != EDGE)


def _to_pickets(war: Rebellion, fleet: Fleet, order: Order) -> str | None:
    if fleet.side != REBELS:
        return "Only the rebels post pickets."
    count, posted = count_of(order), war.picket_ships // PICKET
    if order.verb == Verb.RECALL:
        if fleet.at == EDGE or war.owner(fleet.at) != REBELS:
            return f"Pickets can come back only to a fleet at {war.rim} or in a rebel region, and {fleet.code} is not."
        return None if 0 <= count <= posted else f"You have {counted(posted, 'picket')} out."
    if not 0 <= count * PICKET <= fleet.ships.light:
        return f"A picket is {PICKET} light cruisers, and {fleet.code} has {fleet.ships.light}."
    return f"Its pickets must leave {fleet.code} at least one ship." if count * PICKET == fleet.ships.count else None


def _to_course(war: Rebellion, fleet: Fleet, course: Course) -> str | None:
    if course.verb not in SAILING or course.place not in PLACES:
        return "That is no order for a fleet."
    place, side = war.label(course.place), fleet.side
    if side == GOVERNMENT and course.verb in (Verb.LAND, Verb.THREATEN):
        return "The Government needs no order for that: an attack that wins goes on to the colony."
    if side == GOVERNMENT and course.place in (RIM, EDGE):
        return "The Government's fleets stay within the 16 regions."
    is_own = war.owner(course.place) == side
    if course.verb == Verb.MOVE and not is_own:
        return f"The enemy holds {place}. Attack or besiege it."
    if is_own and course.verb in (Verb.ATTACK, Verb.BESIEGE, Verb.THREATEN):
        is_relief = course.verb == Verb.ATTACK and war.fleets_of(1 - side, course.place)
        if not is_relief:
            return f"There is no enemy to {course.verb} at {place}. To go there, say move."
    if course.verb == Verb.LAND and course.place in (RIM, EDGE):
        return f"There is no colony at {place}."
    if course.verb == Verb.LAND and is_own and war.regions[course.place].garrison:
        return f"{place} has a garrison already."
    return _to_route(war, fleet, course)


def _to_route(war: Rebellion, fleet: Fleet, course: Course) -> str | None:
    crossing, place = routes(war, fleet).get(course.place), war.label(course.place)
    if crossing is None:
        return f"{fleet.code} has no way to {place} this month."
    if not crossing or course.through:
        return None
    easier = f"Move to {war.edge} first, or add" if EDGE in WAYS[course.place] else "Take a region beside it, or add"
    return (
        f"{capitalised(place)} is beyond Government space. "
        f'{easier} "{THROUGH}" to fight your way across {listed(crossing)}.'
    )


def is_blockade(war: Rebellion, course: Course) -> bool:
    """Say whether a course blockades the capital.

    A siege of the capital stands off from its defences, whereas any other siege first beats them.
    """
    return course.place == CAPITAL and course.verb == Verb.BESIEGE and not war.regions[CAPITAL].is_cut_off
