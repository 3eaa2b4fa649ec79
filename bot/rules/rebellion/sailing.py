"""Before the fighting: pickets, splits and merges, and then the fleets set out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.rules.battles.fleet import Force
from bot.rules.battles.ships import FULL_FLEET, PICKET, Ships
from bot.rules.kind import Order, Orders
from bot.rules.rebellion.blockade import RAID
from bot.rules.rebellion.clashes import bear_losses, clash, force, salvage
from bot.rules.rebellion.legal import Verb, can_join, count_of, course_of, fleet_of, staying
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.routes import Crossing, routes
from bot.rules.rebellion.space import CAPITAL, EDGE, SECTORS_ACROSS
from bot.rules.rebellion.war import GOVERNMENT, MOST_FLEETS, REBELS, Fleet, all_ships, altered
from bot.rules.text import counted

_IN_A_REGION = (*[PICKET] * SECTORS_ACROSS, 2 * FULL_FLEET)


def organise(month: Month, side: int, orders: Orders) -> None:
    """Give every fleet of the side its course. Detachments leave before any fleet merges."""
    given = [orders[unit] for unit in sorted(orders) if fleet_of(orders[unit]) in month.war.fleets]
    told = month.departures if side == REBELS else month.secrets
    month.setbacks = []
    for fleet in month.war.fleets_of(side):
        order = orders[fleet.code]
        month.courses[fleet.code] = staying(month.war, fleet) if order.verb == Verb.MERGE else course_of(fleet, order)
    for order in given:
        if order.verb == Verb.SPLIT and (line := _split(month, order)):
            told.append(line)
    for order in given:
        if order.verb in (Verb.PICKET, Verb.RECALL):
            _post_pickets(month, order)
    _merge(month, {order.unit: order.targets[0] for order in given if order.verb == Verb.MERGE})
    told += month.setbacks
    for fleet in month.war.fleets_of(side):
        month.came_from[fleet.code] = fleet.at
        if month.courses[fleet.code].verb == Verb.HOLD:
            month.courses[fleet.code] = staying(month.war, fleet)


def _split(month: Month, order: Order) -> str | None:
    fleet = month.war.fleets[fleet_of(order)]
    count = min(count_of(order), fleet.ships.count - 1)
    if not count:
        return None
    if len(month.war.fleets_of(fleet.side)) >= MOST_FLEETS:
        month.setbacks.append(f"{fleet.code} cannot split, as a side can have at most {MOST_FLEETS} fleets.")
        return None
    ships, troops = fleet.ships.share(count), fleet.army.size * count // fleet.ships.count
    mustered = fleet.mustered * count // fleet.ships.count
    details = {"army": fleet.army.part(troops), "mustered": mustered, "command": fleet.command}
    month.war, new = month.war.launch(fleet.side, fleet.at, ships, **details)
    army = fleet.army.part(fleet.army.size - troops)
    month.put(altered(fleet, ships=fleet.ships - ships, army=army, mustered=fleet.mustered - mustered))
    month.courses[new.code], month.came_from[new.code] = course_of(fleet, order), fleet.at
    return f"{counted(count, 'ship')} of {fleet.code} became {new.shown_code}."


def _post_pickets(month: Month, order: Order) -> None:
    """Post or recall a fleet's pickets. What is left of a broken picket comes back with any that are recalled."""
    war, fleet = month.war, month.war.fleets[fleet_of(order)]
    if order.verb == Verb.PICKET:
        posted = PICKET * min(count_of(order), min(fleet.ships.light, fleet.ships.count - 1) // PICKET)
    else:
        posted = PICKET * max(0, war.picket_ships // PICKET - count_of(order)) - war.picket_ships
    month.change(picket_ships=war.picket_ships + posted)
    month.put(altered(fleet, ships=fleet.ships - Ships(light=posted)))


def _leader(code: str, into: Mapping[str, str]) -> str:
    """Return the fleet at the end of a chain of merges. If the merges form a ring, it is the ring's first by code."""
    chain = [code]
    while chain[-1] in into and into[chain[-1]] not in chain:
        chain.append(into[chain[-1]])
    return min(chain[chain.index(into[chain[-1]]) :]) if chain[-1] in into else chain[-1]


def _merge(month: Month, into: Mapping[str, str]) -> None:
    """Merge each fleet into its leader. A merge takes no fleet further than it could have sailed by itself."""
    for code in into:
        war = month.war
        joining, leader = war.fleets[code], war.fleets[_leader(code, into)]
        if joining is leader:
            continue
        goal = month.courses[leader.code].place
        own_way = routes(war, joining).get(goal)
        if can_join(war, joining, leader) and own_way is not None and len(own_way) <= len(routes(war, leader)[goal]):
            ships, army = leader.ships + joining.ships, leader.army + joining.army
            merged = altered(leader, ships=ships, army=army, mustered=leader.mustered + joining.mustered)
            month.put(merged, altered(joining, ships=Ships()))
            month.change(prizes=tuple(altered(p, fleet=leader.code) if p.fleet == code else p for p in war.prizes))
        else:
            month.setbacks.append(f"{code} cannot reach {war.label(goal)} with {leader.code} this month, so it stays.")


def hold_back(month: Month) -> None:
    """Keep the strike fleets from setting out, but for those that go for the blockade and one raid on a siege."""
    war, has_raided = month.war, False
    for fleet in war.fleets_of(GOVERNMENT):
        course = month.courses[fleet.code]
        if course.place in (CAPITAL, fleet.at) or war.is_quiet(GOVERNMENT, course.place):
            continue
        raids = war.owner(course.place) == GOVERNMENT and not has_raided
        has_raided |= raids
        if raids and fleet.ships.count <= RAID:
            continue
        month.courses[fleet.code] = staying(war, fleet)
        month.secrets.append(f"{fleet.shown_code} was held back by the siege of the capital.")
        if raids and (line := _split(month, course.detachment(fleet.code, RAID))):
            month.secrets.append(f"{line} It slipped out to raid {war.label(course.place)}.")


def set_out(month: Month, side: int) -> None:
    """Sail the side's fleets to their places.

    Fleets that take the same way to the same place fight their way there together.
    """
    parties: dict[tuple[str, Crossing], list[Fleet]] = defaultdict(list)
    for fleet in month.war.fleets_of(side):
        if (place := month.courses[fleet.code].place) != fleet.at:
            parties[place, routes(month.before, fleet)[place]].append(fleet)
    for (place, crossing), party in parties.items():
        patrols = [(region, size) for region in crossing for size in _IN_A_REGION]
        if place == EDGE:
            patrols.append((EDGE, PICKET))
        if all(_beats_patrol(month, party, *patrol) for patrol in patrols):
            month.put(*(altered(fleet, at=place) for fleet in month.now(party)))
            continue
        if crossing:
            month.draw_thrusts(party, crossing[0], won=False)
        for fleet in month.now(party):
            month.courses[fleet.code] = staying(month.war, fleet)


def _beats_patrol(month: Month, party: Sequence[Fleet], place: str, size: int) -> bool:
    war = month.war
    patrol = Force(Ships.standard(size), war.fleet_modifiers(GOVERNMENT, place))
    forces = {REBELS: force(war, REBELS, place, all_ships(month.now(party))), GOVERNMENT: patrol}
    what = "Two fleets barred the way" if size > PICKET else "A patrol barred the way"
    battle = clash(month, place, what, REBELS, forces, deep_space=True)
    bear_losses(month, party, battle.lost(REBELS))
    if battle.winner == REBELS:
        salvage(month, place, party, battle)
    month.story(place).headline = "the rebels fight their way past" if battle.winner == REBELS else "the way is barred"
    return battle.winner == REBELS
