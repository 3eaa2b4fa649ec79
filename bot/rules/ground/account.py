"""A played turn, told as a report: the outcome, what happened in the order that it did, and everyone's orders."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.ground.bombardment import Bombardment
from bot.rules.ground.costs import Hits, change, garrison_cost, strength, unit_cost
from bot.rules.ground.legal import STRIKES, Verb, orderable
from bot.rules.ground.log import attempt_log, battle_log, bombardment_log, open_mission_log, recovery_log
from bot.rules.ground.missions import Attempt
from bot.rules.ground.telling import battle_title, tell
from bot.rules.ground.turn import Turn
from bot.rules.ground.victory import TURNS_IN_A_ROW
from bot.rules.ground.war import Unit, War
from bot.rules.ground.wording import describe, ending_title, named
from bot.rules.kind import WHOLE_SIDE, Event, Order
from bot.rules.text import counted

_MOST_IN_HEADLINE = 2
_ROOM_FOR_BATTLES = 3_200
"""The characters that a turn's battles may take in the channel before they are told more briefly."""
_MOST_COSTS = 4


def account(turn: Turn) -> tuple[Event, ...]:
    war = turn.before
    orders = [_orders(turn, side) for side in war.fighting() if orderable(war, side)]
    if turn.after.pause:
        return (_attacks_revealed(turn), *_missions(turn), *orders)
    after = (*_lost_generals(turn), *_recoveries(turn), *_landings(turn))
    return (_outcome(turn), *_missions(turn), *_fighting(turn), *after, *orders)


def _fighting(turn: Turn) -> list[Event]:
    """Tell the points in the order that they were fought over, each with its bombardment first."""
    war, at = turn.before, defaultdict(list)
    for each in turn.bombardments:
        at[each.point.code].append(_bombardment(war, each))
    tellings = [tell(war, battle) for battle in turn.battles]
    lengths = list(zip(*tellings, strict=True)) or [()]
    fitting = (told for told in lengths if sum(len(line) for lines in told for line in lines) <= _ROOM_FOR_BATTLES)
    for battle, telling, lines in zip(turn.battles, tellings, next(fitting, lengths[-1]), strict=True):
        log = (*(() if lines == telling.whole else telling.whole), *battle_log(war, battle))
        at[battle.point.code].append(Event("battle", battle_title(war, battle), lines, log))
    return [event for code in war.points for event in at[code]]


def _attacks_revealed(turn: Turn) -> Event:
    war = turn.before
    lines = [
        f"{war.sides[wave[0].side].name} attacks {war.points[code].name} with {named(wave)}."
        for code, waves in turn.deployment.waves.items()
        for wave in waves
    ]
    return Event("outcome", "Orders are revealed", (*lines, "Reserves and special forces are placed next."))


def _outcome(turn: Turn) -> Event:
    war = turn.after
    beaten = [war.sides[index] for index in turn.before.fighting() if war.sides[index].defeat]
    if war.ending is None:
        out = tuple(f"{side.name} {side.defeat}, and is out of the war." for side in beaten)
        return Event("outcome", _headline(turn), (*out, *_beachheads(turn), *_countdowns(war)))
    lines = [f"{side.name} {side.defeat}." for side in beaten]
    if war.ending.by_objectives:
        lines.append(f"Every objective and a beachhead were held for {TURNS_IN_A_ROW} turns.")
    if war.ending.scores:
        scores = ", ".join(f"{war.sides[side].name} {score}" for side, score in war.ending.scores)
        lines.append(f"The turn limit is reached. Score: {scores}.")
    return Event("outcome", ending_title(war, war.ending), tuple(lines))


def _beachheads(turn: Turn) -> Iterator[str]:
    for index in turn.after.fighting():
        name, is_cut_off = turn.after.sides[index].name, turn.after.is_cut_off(index)
        if is_cut_off != turn.before.is_cut_off(index):
            yield f"{name} has lost its last beachhead." if is_cut_off else f"{name} has a beachhead."


def _countdowns(war: War) -> Iterator[str]:
    for side in (war.sides[index] for index in war.fighting()):
        if turns := side.turns_without_point:
            yield f"{side.name} holds no point, and loses in {counted(TURNS_IN_A_ROW - turns, 'turn')} without one."
        if turns := side.turns_with_objectives:
            left = counted(TURNS_IN_A_ROW - turns, "more turn")
            yield f"{side.name} holds every objective, and wins by keeping them for {left}."


def _headline(turn: Turn) -> str:
    won = [battle for battle in turn.battles if battle.taken]
    if not turn.battles:
        return "No ground is contested" if turn.bombardments or turn.attempts else "All quiet"
    if not won:
        return battle_title(turn.before, turn.battles[0]) if len(turn.battles) == 1 else "Every attack is thrown back"
    if len(won) <= _MOST_IN_HEADLINE:
        return ", ".join(battle_title(turn.before, battle) for battle in won)
    fallen = len({battle.point.code for battle in won})
    return f"{fallen} points fall" if fallen > 1 else battle_title(turn.before, won[-1])


def _missions(turn: Turn) -> Iterator[Event]:
    war = turn.before
    # In the second window of a staged turn, the missions were rolled from the first one's seed.
    log = [] if war.pause else [open_mission_log(war, mission) for mission in turn.missions]
    if turn.after.pause:
        lines = [
            f"{war.sides[each.side].name} at {war.points[each.point].name}: {each.mission}." for each in turn.missions
        ]
    else:
        lines = list(_attempt_lines(turn))
    if log or lines:
        title = "Missions on offer" if turn.after.pause else "Special forces"
        yield Event("note", title, tuple(lines or ["No team found work."]), (*log, *map(attempt_log, turn.attempts)))


def _attempt_lines(turn: Turn) -> Iterator[str]:
    war, worn = turn.before, dict[str, Unit]()
    for attempt in turn.attempts:
        line, team = _attempt_line(war, attempt), war.units[attempt.team.code]
        if victim := attempt.victim:
            line += f" {change(war, worn.get(victim.code, war.units[victim.code]), victim)}."
            worn[victim.code] = victim
        if attempt.die == 1:
            line += f" Its blunder cost it dear: {change(war, team, attempt.team)}."
        yield line


def _attempt_line(war: War, attempt: Attempt) -> str:
    if not attempt.succeeded:
        result = "fails" if attempt.team.elements else "fails, and the team is lost"
    elif victim := attempt.victim:
        result = f"succeeds, and {victim.name} is {victim.readiness}"
    else:
        result = "finds no enemy unit" if attempt.open.mission.hits_a_unit else "succeeds"
    return f"{attempt.team.name}: {attempt.open.mission} at {war.points[attempt.open.point].name} {result}."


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


def _lost_generals(turn: Turn) -> Iterator[Event]:
    units = turn.after.units.values()
    if weaker := [unit for unit in units if strength(turn.after, unit) < strength(turn.before, unit)]:
        yield Event("note", "A general is gone", (f"Damage now weighs more on the strength of {named(weaker)}.",))


def _landings(turn: Turn) -> Iterator[Event]:
    whole = [each.unit for each in turn.landings if not each.unit.aloft]
    lines = [f"{named(whole)} came down."] if whole else []
    lines += [
        f"{each.unit.name}: {counted(each.elements, 'element')} came down, {len(each.unit.aloft)} still in orbit."
        for each in turn.landings
        if each.unit.aloft
    ]
    if stuck := turn.deployment.left_in_orbit:
        lines.append(f"{named(stuck)} had no lift to attack with.")
    if lines:
        yield Event("note", "Landings", tuple(lines))


def _recoveries(turn: Turn) -> Iterator[Event]:
    results: dict[str, list[Unit]] = defaultdict(list)
    for recovery in turn.recoveries:
        unit = recovery.unit
        better = "now" if unit.readiness > turn.before.units[unit.code].readiness else "still"
        results[f"{better} {unit.readiness}" if recovery.die else "repaired"].append(unit)
    if results:
        line = " ".join(f"{named(units)} {result}." for result, units in results.items())
        yield Event("note", "Recovery", (line,), tuple(map(recovery_log, turn.recoveries)))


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
    lines = [] if given or war.pause else [f"No orders, so {counted(len(log), 'unit')} took the default."]
    for (is_default, words), units in sorted(groups.items(), key=lambda group: group[0][0]):
        if words == Verb.DEFEND:
            words = "defend where they stand" if units[1:] else describe(war, turn.by_side[side][units[0].code])
        lines.append(f"{named(units)}: {words}{mark * is_default}")
    if STRIKES in given and given[STRIKES].verb == Verb.BOMBARD:
        lines.append(f"Orbital strikes: {describe(war, given[STRIKES])}")
        log.append(lines[-1])
    if WHOLE_SIDE in given:
        lines.append(f"The whole side: {given[WHOLE_SIDE].verb}")
        log.append(lines[-1])
    return Event("orders", war.sides[side].name, tuple(lines), tuple(log))
