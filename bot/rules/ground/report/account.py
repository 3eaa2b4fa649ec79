"""A played turn, told as a report: the outcome, what happened in the order that it did, and everyone's orders.

Under fog only the outcome is for everyone. The rest is for the teams that took part, and neither the words nor the
length of what a team is told depends on anything that it could not see.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from bot.rules.ground import fog, sheets
from bot.rules.ground.bombardment import Bombardment
from bot.rules.ground.economy import BUILD
from bot.rules.ground.legal import STRIKES, Verb, is_asked, orderable
from bot.rules.ground.missions import Attempt
from bot.rules.ground.parts import Unit
from bot.rules.ground.report.balances import balances
from bot.rules.ground.report.costs import Hits, change, garrison_cost, unit_cost
from bot.rules.ground.report.log import attempt_log, battle_log, bombardment_log, open_mission_log, recovery_log
from bot.rules.ground.report.movements import movements
from bot.rules.ground.report.outcome import outcome, so_far
from bot.rules.ground.report.sightings import sightings
from bot.rules.ground.report.telling import Telling, battle_title, tell
from bot.rules.ground.turn import Turn
from bot.rules.ground.war import War
from bot.rules.ground.wording import describe, named
from bot.rules.kind import EVERYONE, WHOLE_SIDE, Event, Order, Orders, side_audience
from bot.rules.text import counted

_ROOM_FOR_BATTLES = 3_200
"""The characters that a turn's battles may take in the channel before they are told more briefly."""
_MOST_COSTS = 4


def account(turn: Turn) -> tuple[Event, ...]:
    war = turn.before
    orders = [
        replace(_orders(turn, side), audience=_audience(war, side))
        for side in war.fighting()
        if not war.table and is_asked(war, side)
    ]
    circles = [war.members(team) for team in war.teams()] if war.fog else [war.playable()]
    before = (_told_to(war, sides, event) for sides in circles for event in _missions(turn, sides))
    if turn.after.pause:
        return (so_far(turn), *before, *_fighting(turn), *_offered(turn), *orders)
    after = (_told_to(war, sides, event) for sides in circles for event in _aftermath(turn, sides))
    return (outcome(turn), *before, *_fighting(turn), *after, *orders)


def _audience(war: War, *sides: int) -> str:
    """Return who is told of what these sides did: under fog their teams, and otherwise everyone."""
    return side_audience(*(ally for side in sides for ally in war.members(side))) if war.fog else EVERYONE


def _told_to(war: War, sides: list[int], event: Event) -> Event:
    """Keep a note to one team under fog. It names the team, as all of them are read together at the end."""
    if not war.fog:
        return event
    return replace(event, title=f"{event.title} ({war.team_name(sides[0])})", audience=_audience(war, *sides))


def _aftermath(turn: Turn, sides: list[int]) -> Iterator[Event]:
    for part in (_lost_generals, _recoveries, _landings, movements, balances):
        yield from part(turn, sides)
    if turn.before.fog:
        unseen = [each for each in turn.bombardments if each.side in sides and not _is_watched(turn, each)]
        yield from sightings(turn, sides[0], unseen)


def _fighting(turn: Turn) -> list[Event]:
    """Tell the points in the order that they were fought over, each with its bombardment first."""
    war, at = turn.before, defaultdict(list)
    for each in turn.bombardments:
        told = [] if each.point.holder is None else [each.point.holder]
        if _is_watched(turn, each):
            told.append(each.side)
        at[each.point.code].append(replace(_bombardment(war, each), audience=_audience(war, *told)))
    tellings = [tell(war, battle) for battle in turn.battles]
    for battle, telling, lines in zip(turn.battles, tellings, _fitted(war, tellings), strict=True):
        log = (*(() if lines == telling.whole else telling.whole), *battle_log(war, battle))
        audience = _audience(war, battle.attacker.side, battle.holder.side)
        at[battle.point.code].append(Event("battle", battle_title(war, battle), lines, log, audience))
    return [event for code in war.points for event in at[code]]


def _fitted(war: War, tellings: list[Telling]) -> tuple[tuple[str, ...], ...]:
    """Choose the longest telling of the battles that fits. Under fog, only their number is everyone's to know."""
    if war.fog:
        share = _ROOM_FOR_BATTLES // max(1, len(tellings))
        return tuple(next((told for told in each if sum(map(len, told)) <= share), each.shortest) for each in tellings)
    lengths = list(zip(*tellings, strict=True)) or [()]
    fitting = (told for told in lengths if sum(len(line) for lines in told for line in lines) <= _ROOM_FOR_BATTLES)
    return next(fitting, lengths[-1])


def _is_watched(turn: Turn, strikes: Bombardment) -> bool:
    """Say whether a side saw what its strikes hit. Otherwise, bombarding would be a way to scout any point."""
    war, point = turn.before, strikes.point

    attackers = [each.attacker.side for each in turn.all_battles if each.point.code == point.code]
    attackers += [each.forces[0].side for each in turn.after.offers if each.point == point.code]
    in_sight = not war.fog or point.region in fog.regions_in_sight(war, war.team_of(strikes.side))
    return in_sight or any(war.allied(side, strikes.side) for side in attackers)


def _offered(turn: Turn) -> Iterator[Event]:
    """Tell each new battle's size at the table. Its markers' dice are in the log."""
    war = turn.after
    for key, log in turn.marker_logs.items():
        offer = sheets.offer_named(war, key)
        sizes = zip(offer.forces, sheets.table_points(war, offer), strict=True)
        line = " v ".join(f"{sheets.name_of(war, force)} {size:,}" for force, size in sizes)
        audience = _audience(war, *(force.side for force in offer.forces))
        yield Event("note", f"To be fought: {war.points[offer.point].name}", (f"Table points: {line}.",), log, audience)


def _missions(turn: Turn, sides: Collection[int]) -> Iterator[Event]:
    war = turn.before
    attempts = [each for each in turn.attempts if each.open.side in sides]
    # A mission is open wherever there is an enemy, so under fog a team learns only of those that it went on.
    rolled = dict.fromkeys(each.open for each in attempts) if war.fog else turn.missions
    # In the second window of a staged turn, the missions were rolled from the first one's seed.
    log = [] if war.pause else [open_mission_log(war, mission) for mission in rolled]
    is_placing = turn.after.pause and not turn.after.table
    if is_placing:
        lines = [
            f"{war.sides[each.side].name} at {war.points[each.point].name}: {each.mission}." for each in turn.missions
        ]
    else:
        lines = list(_attempt_lines(turn, sides))
    if log or lines or (war.fog and not war.table and any(team.side in sides for team in turn.deployment.teams)):
        is_waiting = any(offer.mission for offer in turn.after.offers)
        lines = lines or ["Their missions wait for the table." if is_waiting else "No team found work."]
        title = "Missions on offer" if is_placing else "Special forces"
        yield Event("note", title, tuple(lines), (*log, *map(attempt_log, attempts)))


def _attempt_lines(turn: Turn, sides: Collection[int]) -> Iterator[str]:
    war, worn = turn.before, dict[str, Unit]()
    for attempt in turn.attempts:
        cost, team, victim = "", war.units[attempt.team.code], attempt.victim
        if victim:
            cost = f" {change(war, worn.get(victim.code, war.units[victim.code]), victim)}."
            worn[victim.code] = victim
        if attempt.open.side in sides:
            blunder = f" Its blunder cost it dear: {change(war, team, attempt.team)}." if attempt.is_blunder else ""
            yield _attempt_line(war, attempt) + cost + blunder
        elif victim and victim.side in sides:
            place = war.points[attempt.open.point].name
            yield f"An enemy {attempt.open.mission} at {place} leaves {victim.name} {victim.readiness}.{cost}"


def _attempt_line(war: War, attempt: Attempt) -> str:
    if not attempt.succeeded:
        result = "fails" if attempt.team.elements else "fails, and the team is lost"
    elif victim := attempt.victim:
        result = f"succeeds, and {victim.name} is {victim.readiness}"
    else:
        result = "finds no enemy unit" if attempt.open.mission.hits_a_unit else "succeeds"
    given = "".join(f" Modifier {each}." for each in war.modifiers_at(attempt.open.point, [attempt.open.side]))
    return f"{attempt.team.name}: {attempt.open.mission} at {war.points[attempt.open.point].name} {result}.{given}"


def _bombardment(war: War, each: Bombardment) -> Event:
    hits = Hits(each.shots)
    pairs = zip(each.before, each.units, strict=True)
    of_units = (unit_cost(war, before, after, hits.damaged[before.code]) for before, after in pairs)
    costs = [f"{cost}." for cost in (*of_units, *garrison_cost(hits)) if cost]
    line = f"{counted(len(each.shots), 'strike')} · {counted(each.destroyed, 'element')} destroyed"
    shown, logged = (costs, []) if len(costs) <= _MOST_COSTS else ([], costs)
    if logged and (lost := [unit for unit in each.units if not unit.elements]):
        line += f" · {named(lost)} destroyed"
    title = f"{war.sides[each.side].name} bombards {each.point.name}"
    return Event("note", title, (line, *shown), (*logged, *bombardment_log(each)))


def _lost_generals(turn: Turn, sides: Collection[int]) -> Iterator[Event]:
    units = [unit for unit in turn.after.units.values() if unit.side in sides]
    if weaker := [unit for unit in units if turn.after.strength_in_rp([unit]) < turn.before.strength_in_rp([unit])]:
        yield Event("note", "A general is gone", (f"Damage now weighs more on the strength of {named(weaker)}.",))


def _landings(turn: Turn, sides: Collection[int]) -> Iterator[Event]:
    landings = [each for each in turn.landings if each.unit.side in sides]
    whole = [each.unit for each in landings if not each.unit.aloft]
    lines = [f"{named(whole)} came down."] if whole else []
    lines += [
        f"{each.unit.name}: {counted(each.elements, 'element')} came down, {len(each.unit.aloft)} still in orbit."
        for each in landings
        if each.unit.aloft
    ]
    if stuck := [unit for unit in turn.deployment.left_in_orbit if unit.side in sides]:
        lines.append(f"{named(stuck)} had no lift to attack with.")
    if lines:
        yield Event("note", "Landings", tuple(lines))


def _regained(war: War, units: Sequence[Unit]) -> str:
    before, after = (war.strength_in_rp(each) for each in ([war.units[unit.code] for unit in units], units))
    return f": strength {before:,} → {after:,}" if after != before else ""


def _recoveries(turn: Turn, sides: Collection[int]) -> Iterator[Event]:
    results: dict[str, list[Unit]] = defaultdict(list)
    recoveries = [each for each in turn.recoveries if each.unit.side in sides]
    for recovery in recoveries:
        unit = recovery.unit
        better = "now" if unit.readiness > turn.before.units[unit.code].readiness else "still"
        results[f"{better} {unit.readiness}" if recovery.die else "mended"].append(unit)
    if results:
        line = " ".join(f"{named(units)} {result}{_regained(turn.before, units)}." for result, units in results.items())
        yield Event("note", "Recovery", (line,), tuple(map(recovery_log, recoveries)))


def _orders(turn: Turn, side: int) -> Event:
    war, given = turn.before, turn.given.get(side, {})
    # A unit that is left alone in a staged turn's second window follows its order from the first.
    mark = " (unchanged)" if war.pause else " (default)"
    groups: dict[tuple[bool, str], list[Unit]] = defaultdict(list)
    log = []
    for unit in orderable(war, side):
        order = turn.by_side[side][unit.code]
        words, is_default = describe(war, order), given.get(unit.code) != order
        if (sent := turn.reserves.get(unit.code)) and order != Order(unit.code, Verb.RESERVE, (sent,)):
            words += f", sent to {war.points[sent].name}"
        log.append(f"{unit.code} {unit.name}: {words}{mark * is_default}")
        groups[is_default, Verb.DEFEND if is_default and order.verb == Verb.DEFEND else words].append(unit)
    idle = f"No orders, so {counted(len(log), 'unit')} took the default." if log else "No orders."
    lines = [] if given or war.pause else [idle]
    for (is_default, words), units in sorted(groups.items(), key=lambda group: group[0][0]):
        if words == Verb.DEFEND:
            words = "defend where they stand" if units[1:] else describe(war, turn.by_side[side][units[0].code])
        lines.append(f"{named(units)}: {words}{mark * is_default}")
    of_the_side = tuple(_side_orders(war, given, turn.by_side[side]))
    return Event("orders", war.sides[side].name, (*lines, *of_the_side), (*log, *of_the_side))


def _side_orders(war: War, given: Orders, followed: Orders) -> Iterator[str]:
    """Tell the orders that are for no unit."""
    if STRIKES in given and given[STRIKES].verb == Verb.BOMBARD:
        yield f"Orbital strikes: {describe(war, given[STRIKES])}"
    if BUILD in given and BUILD in followed:
        yield f"New unit: {describe(war, followed[BUILD])}"
    if WHOLE_SIDE in given:
        yield f"The whole side: {given[WHOLE_SIDE].verb}"
