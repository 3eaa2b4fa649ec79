"""A played turn, told as a report: the outcome, a line or two for each battle, and everyone's orders."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.ground.battle import Battle, Party
from bot.rules.ground.legal import STRIKES, Verb, orderable
from bot.rules.ground.log import attempt_log, battle_log, bombardment_log, open_mission_log, recovery_log
from bot.rules.ground.missions import Attempt
from bot.rules.ground.turn import Turn
from bot.rules.ground.victory import TURNS_IN_A_ROW
from bot.rules.ground.war import Unit, War
from bot.rules.ground.wording import describe, ending_title, named
from bot.rules.kind import WHOLE_SIDE, Event
from bot.rules.text import counted

_MOST_IN_HEADLINE = 2


def account(turn: Turn) -> tuple[Event, ...]:
    war = turn.before
    orders = [_orders(turn, side) for side in war.fighting() if orderable(war, side)]
    if turn.after.pause:
        return (_attacks_revealed(turn), *_missions(turn), *orders)
    battles = [
        Event("battle", _battle_title(war, battle), (_battle_line(turn, battle),), tuple(battle_log(war, battle)))
        for battle in turn.battles
    ]
    before, after = (*_missions(turn), *_bombardments(turn)), (*_recoveries(turn), *_landings(turn))
    return (_outcome(turn), *battles, *before, *after, *orders)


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
        return _battle_title(turn.before, turn.battles[0]) if len(turn.battles) == 1 else "Every attack is thrown back"
    if len(won) <= _MOST_IN_HEADLINE:
        return ", ".join(_battle_title(turn.before, battle) for battle in won)
    fallen = len({battle.point.code for battle in won})
    return f"{fallen} points fall" if fallen > 1 else _battle_title(turn.before, won[-1])


def _battle_title(war: War, battle: Battle) -> str:
    if not battle.taken:
        return f"{war.sides[battle.holder.side].name} holds {battle.point.name}"
    return (
        f"{war.sides[battle.attacker.side].name} {'razes' if battle.attacker.razing else 'takes'} {battle.point.name}"
    )


def _battle_line(turn: Turn, battle: Battle) -> str:
    """Sum a battle up in one line.

    The attacker comes first in each pair. Readiness is on the board, and the rest is in the log.
    """
    if decision := battle.decision:
        tie = ", a tie" if decision.attacker.total == decision.holder.total else ""
        how = f"rolled {decision.attacker.total} v {decision.holder.total}{tie}"
    else:
        how = "no defender left" if battle.taken else "no attacker left"
    parts = [f"{named(battle.attacker.units)} v {_holders(turn, battle.holder)}", how]
    if any(battle.losses):
        parts.append(f"lost {battle.losses[0]} v {battle.losses[1]} elements")
    if destroyed := [unit for unit in battle.units.values() if not unit.elements]:
        parts.append(f"{named(destroyed)} destroyed")
    return " · ".join(parts)


def _holders(turn: Turn, holder: Party) -> str:
    reserves = [unit for unit in holder.units if unit.code in turn.reserves]
    standing = [unit for unit in holder.units if unit.code not in turn.reserves]
    first = named(standing) or ("the garrison" if holder.garrison else "nobody")
    return f"{first}, reinforced by {named(reserves)}" if reserves else first


def _missions(turn: Turn) -> Iterator[Event]:
    war = turn.before
    # In the second window of a staged turn, the missions were rolled from the first one's seed.
    log = [] if war.pause else [open_mission_log(war, mission) for mission in turn.missions]
    if turn.after.pause:
        lines = [
            f"{war.sides[each.side].name} at {war.points[each.point].name}: {each.mission}." for each in turn.missions
        ]
    else:
        lines = [_attempt_line(war, attempt) for attempt in turn.attempts]
    if log or lines:
        title = "Missions on offer" if turn.after.pause else "Special forces"
        yield Event("note", title, tuple(lines or ["No team found work."]), (*log, *map(attempt_log, turn.attempts)))


def _attempt_line(war: War, attempt: Attempt) -> str:
    if not attempt.succeeded:
        result = "fails" if attempt.team.elements else "fails, and the team is lost"
    elif victim := attempt.victim:
        result = f"succeeds, and {victim.name} is {victim.readiness}"
    else:
        result = "finds no enemy unit" if attempt.open.mission.hits_a_unit else "succeeds"
    return f"{attempt.team.name}: {attempt.open.mission} at {war.points[attempt.open.point].name} {result}."


def _bombardments(turn: Turn) -> Iterator[Event]:
    for each in turn.bombardments:
        title = f"{turn.before.sides[each.side].name} bombards {each.point.name}"
        line = f"{counted(len(each.shots), 'strike')} · {counted(each.destroyed, 'element')} destroyed"
        if lost := [unit for unit in each.units if not unit.elements]:
            line += f" · {named(lost)} destroyed"
        yield Event("note", title, (line,), tuple(bombardment_log(each)))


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
    groups: dict[str, list[Unit]] = defaultdict(list)
    unordered, log = [], []
    for unit in orderable(war, side):
        order = turn.by_side[side][unit.code]
        words = describe(war, order)
        if given.get(unit.code) == order:
            groups[words].append(unit)
        else:
            unordered.append(unit)
            words += " (default)"
        sent = f"; sent to {war.points[turn.reserves[unit.code]].name}" if unit.code in turn.reserves else ""
        log.append(f"{unit.code} {unit.name}: {words}{sent}")
    lines = [f"{named(units)}: {words}" for words, units in groups.items()]
    if not given:
        lines = [f"No orders, so {counted(len(log), 'unit')} took the default."]
    elif unordered:
        lines.append(f"{named(unordered)}: default")
    if STRIKES in given and given[STRIKES].verb == Verb.BOMBARD:
        lines.append(f"Orbital strikes: {describe(war, given[STRIKES])}")
        log.append(lines[-1])
    if WHOLE_SIDE in given:
        lines.append(f"The whole side: {given[WHOLE_SIDE].verb}")
        log.append(lines[-1])
    return Event("orders", war.sides[side].name, tuple(lines), tuple(log))
