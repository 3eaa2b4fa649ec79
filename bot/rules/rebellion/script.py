"""The Government's script: the orders that it gives wherever no player does."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import Order
from bot.rules.rebellion.blockade import RAID, is_blockaded
from bot.rules.rebellion.border import has_net, is_surrounded
from bot.rules.rebellion.decrees import FLEET, PLAINEST, Decree, decree, objection_to_decree
from bot.rules.rebellion.government import nature
from bot.rules.rebellion.legal import Course, Verb, staying
from bot.rules.rebellion.mustering import objectives
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.space import CAPITAL, HOME_QUADRANT, NEIGHBOURS, RIM, WAYS, distance, quadrant
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, all_ships

_SHORT_LIST = 2
"""The script picks among this many of its best targets, so that knowing the script is not knowing its orders."""
_SMALLEST_RAID = 15
_HEEDLESS = 2 * FULL_FLEET
"""An unbeaten fleet of this size goes for a lost colony at any odds."""


def _whim(war: Rebellion, purpose: str, options: Sequence[str]) -> str:
    """Pick an option by the month's secret dice. Those who have not seen them get the first."""
    return options[crc32(f"{war.veil}{purpose}".encode()) % len(options) if war.veil else 0]


def fleet_orders(war: Rebellion) -> dict[str, Order]:
    orders, free = dict[str, Order](), list[Fleet]()
    at_home = [fleet for fleet in war.fleets_of(GOVERNMENT, CAPITAL) if not fleet.mustered]
    for fleet in war.fleets_of(GOVERNMENT):
        if war.owner(fleet.at) == REBELS:
            orders[fleet.code] = staying(war, fleet).order(fleet.code)
        elif fleet in at_home[1:]:
            orders[fleet.code] = Order(fleet.code, Verb.MERGE, (at_home[0].code,))
        elif not fleet.mustered and fleet.at != CAPITAL:
            orders[fleet.code] = _to(war, fleet, CAPITAL)
        elif fleet.sent_to and not is_surrounded(war):
            aims = (Course(Verb.ATTACK, code) for code in _targets(war, fleet) if quadrant(code) == fleet.sent_to)
            orders[fleet.code] = next(aims, staying(war, fleet)).order(fleet.code)
        else:
            free.append(fleet)
    orders |= {order.unit: order for order in _strikes(war, free)}
    idle = [fleet for fleet in free if orders[fleet.code].verb != Verb.ATTACK]
    raid = {order.unit: order for order in _raid(war, idle)} if war.pinned and is_blockaded(war) else {}
    return {fleet.code: raid.get(fleet.code, orders[fleet.code]) for fleet in war.fleets_of(GOVERNMENT)}


def _raid(war: Rebellion, fleets: Sequence[Fleet]) -> Iterator[Order]:
    """Send the one raid that can slip out against a weak siege. Even a beaten raid may leave it too thin."""
    for fleet in sorted(fleets, key=lambda fleet: -fleet.ships.count)[:1]:
        hull, reach = fleet.ships.share(RAID).hull, routes(war, fleet)
        sieges = {code: _defence(war, code, net=False) for code in _sieges(war) if code in reach}
        weak = [code for code in sorted(sieges, key=sieges.__getitem__) if 2 * hull >= nature(war).odds * sieges[code]]
        if weak and fleet.ships.count >= _SMALLEST_RAID:
            yield Course(Verb.ATTACK, _whim(war, "raid", weak[:_SHORT_LIST])).order(fleet.code)


def _to(war: Rebellion, fleet: Fleet, place: str) -> Order:
    goes = fleet.at != place and place in routes(war, fleet)
    return (Course(Verb.MOVE, place) if goes else staying(war, fleet)).order(fleet.code)


def _targets(war: Rebellion, fleet: Fleet) -> list[str]:
    """List where a fleet may attack. A Government that is tied down or surrounded only defends."""
    reach, is_home_only = routes(war, fleet), is_surrounded(war)
    is_held_back = war.pinned and is_blockaded(war)
    blockade = [CAPITAL] if war.fleets_of(REBELS, CAPITAL) and not war.regions[CAPITAL].is_cut_off else []
    return [
        code
        for code in (*objectives(war), *blockade)
        if code in reach and not (is_home_only and quadrant(code) != HOME_QUADRANT)
        if (code == CAPITAL if is_held_back else war.owner(code) == GOVERNMENT or not is_home_only)
    ]


def _strikes(war: Rebellion, fleets: list[Fleet]) -> Iterator[Order]:
    """Send each fleet at a place that it can beat. Those that find none try together, or else guard the front."""
    if not fleets:
        return
    net = has_net(war)
    defence = {code: _defence(war, code, net) for code in (*objectives(war), CAPITAL)}
    left, taken = list[Fleet](), set[str]()
    for fleet in sorted(fleets, key=lambda fleet: fleet.ships.hull):
        if aim := _aim(war, [fleet], {code: hull for code, hull in defence.items() if code not in taken}):
            taken.add(aim)
            yield Course(Verb.ATTACK, aim).order(fleet.code)
        else:
            left.append(fleet)
    together = _aim(war, left, defence) if left else ""
    for fleet in left:
        lost = [code for code in _targets(war, fleet) if war.owner(code) == REBELS]
        is_heedless = lost and fleet.mustered >= _HEEDLESS
        if aim := together or (min(lost, key=defence.__getitem__) if is_heedless else ""):
            yield Course(Verb.ATTACK, aim).order(fleet.code)
        else:
            posts = [code for code in _front(war) if war.is_quiet(GOVERNMENT, code)] if fleet.mustered else []
            yield _to(war, fleet, _whim(war, "post", posts or [CAPITAL]))


def _defence(war: Rebellion, place: str, net: bool) -> int:
    """Guess the hull that an attack on a place would meet."""
    hull = all_ships(war.fleets_of(REBELS, place)).hull
    if war.owner(place) == GOVERNMENT:
        return hull
    helpers = (
        fleet for code in NEIGHBOURS[place] if war.owner(code) == REBELS for fleet in war.fleets_of(REBELS, code)
    )
    return hull + PICKET + (all_ships(helpers).hull // 2 if net else 0)


def _aim(war: Rebellion, fleets: Sequence[Fleet], defence: dict[str, int]) -> str:
    """Choose a place that these fleets can all reach and beat, or return nothing."""
    ways, first, *others = nature(war), *(_targets(war, fleet) for fleet in fleets)
    hull = all_ships(fleets).hull
    aims = [code for code in first if code in defence and all(code in each for each in others)]
    aims = [code for code in aims if hull >= ways.odds * defence[code]]
    ranks = {
        "nearest": lambda code: distance(code, fleets[0].at),
        "richest": lambda code: distance(code, CAPITAL) - 10 * bool(war.regions[code].worth),
        "weakest": lambda code: defence[code],
    }
    return _whim(war, fleets[0].code, sorted(aims, key=ranks[ways.goes_for])[:_SHORT_LIST]) if aims else ""


def _defended(war: Rebellion) -> list[str]:
    """List the colonies that the Government holds, and has not given up."""
    is_home_only = is_surrounded(war)
    return [code for code in war.held_by(GOVERNMENT) if quadrant(code) == HOME_QUADRANT or not is_home_only]


def _sieges(war: Rebellion) -> list[str]:
    return [code for code in _defended(war) if war.regions[code].is_cut_off]


def _front(war: Rebellion) -> list[str]:
    """List the colonies where the rebels may come next: those beside their colonies, or else beside the Rim."""
    own = _defended(war)
    beside = [code for code in own if any(war.regions[other].holder == REBELS for other in NEIGHBOURS[code])]
    return [code for code in beside or [code for code in own if RIM in WAYS[code]] if code != CAPITAL] or [CAPITAL]


def decrees(war: Rebellion) -> dict[str, Order]:
    """Choose where to muster, build and stand. The rebels' view has too little to go on, and gets the plainest."""
    if war.is_partial:
        return dict(PLAINEST)

    def at_one_of(places: list[str], verb: str, *what: str) -> Order:
        legal = [code for code in places if not objection_to_decree(war, GOVERNMENT, decree(verb, *what, code))]
        return decree(verb, *what, _whim(war, verb, legal)) if legal else PLAINEST[verb]

    front, builds = _front(war), nature(war).builds
    sieges = [code for code in _sieges(war) if code != war.stand]
    what = FLEET if war.pinned else builds[(war.month - 1) % len(builds)]
    chosen = (
        PLAINEST[Decree.MUSTER],
        PLAINEST[Decree.BUILD] if what == FLEET else at_one_of(front, Decree.BUILD, what),
        # Nobody is ready for the first attacks.
        at_one_of(sieges or front if war.month > 1 else [], Decree.STAND),
    )
    return {order.unit: order for order in chosen}
