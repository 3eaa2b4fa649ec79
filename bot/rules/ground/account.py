"""A played turn, told as a report: the outcome, a line or two for each battle, and everyone's orders."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.ground.battle import Battle, Party
from bot.rules.ground.log import battle_log, recovery_log
from bot.rules.ground.turn import Turn
from bot.rules.ground.war import Ending, Unit, War
from bot.rules.ground.wording import describe, named
from bot.rules.kind import WHOLE_SIDE, Event
from bot.rules.text import counted

_MOST_IN_HEADLINE = 2


def account(turn: Turn) -> tuple[Event, ...]:
    war = turn.before
    battles = [
        Event("battle", _battle_title(war, battle), (_battle_line(turn, battle),), tuple(battle_log(war, battle)))
        for battle in turn.battles
    ]
    return (_outcome(turn), *battles, *_recoveries(turn), *(_orders(turn, side) for side in war.fighting()))


def _outcome(turn: Turn) -> Event:
    war = turn.after
    beaten = [war.sides[index] for index in turn.before.fighting() if war.sides[index].defeat]
    if war.ending is None:
        out = tuple(f"{side.name} {side.defeat}, and is out of the war." for side in beaten)
        return Event("outcome", _headline(turn), out)
    lines = [f"{side.name} {side.defeat}." for side in beaten]
    if war.ending.scores:
        scores = ", ".join(f"{war.sides[side].name} {score}" for side, score in war.ending.scores)
        lines.append(f"The turn limit is reached. Score: {scores}.")
    return Event("outcome", ending_title(war, war.ending), tuple(lines))


def ending_title(war: War, ending: Ending) -> str:
    return "The war ends in a draw" if ending.winner is None else f"{war.sides[ending.winner].name} wins the war"


def _headline(turn: Turn) -> str:
    won = [battle for battle in turn.battles if battle.taken]
    if not turn.battles:
        return "All quiet"
    if not won:
        return _battle_title(turn.before, turn.battles[0]) if len(turn.battles) == 1 else "Every attack is thrown back"
    if len(won) <= _MOST_IN_HEADLINE:
        return ", ".join(_battle_title(turn.before, battle) for battle in won)
    return f"{len({battle.point.code for battle in won})} points fall"


def _battle_title(war: War, battle: Battle) -> str:
    if not battle.taken:
        return f"{war.sides[battle.holder.side].name} holds {battle.point.name}"
    return (
        f"{war.sides[battle.attacker.side].name} {'razes' if battle.attacker.razing else 'takes'} {battle.point.name}"
    )


def _battle_line(turn: Turn, battle: Battle) -> str:
    """The attacker comes first in each pair. Readiness is on the board, and the rest is in the log."""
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
    for unit in war.units_of(side):
        order = turn.orders[unit.code]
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
    if WHOLE_SIDE in given:
        lines.append(f"The whole side: {given[WHOLE_SIDE].verb}")
        log.append(lines[-1])
    return Event("orders", war.sides[side].name, tuple(lines), tuple(log))
