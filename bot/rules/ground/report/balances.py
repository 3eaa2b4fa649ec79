"""The part of a report that tells what each side earned, spent and mustered."""

from collections.abc import Collection, Iterator

from bot.rules.ground.economy import Accounts, cost
from bot.rules.ground.turn import Turn
from bot.rules.ground.wording import design, named, tallied
from bot.rules.kind import Event
from bot.rules.text import counted


def balances(turn: Turn, sides: Collection[int]) -> Iterator[Event]:
    lines = [line for side, own in turn.accounts.items() if side in sides for line in _balance(turn, side, own)]
    if lines:
        yield Event("note", "Accounts", tuple(lines))


def _balance(turn: Turn, side: int, own: Accounts) -> Iterator[str]:
    war = turn.after
    bought = [*(own.started.make_up if own.started else ()), *(name for each in own.refits.values() for name in each)]
    figures = [f"income {own.income:,}", f"upkeep {own.upkeep:,}"]
    if bought:
        figures.append(f"spent {cost(war, bought).price:,}")
    yield f"{war.sides[side].name} has {war.sides[side].treasury:,} RP: {', '.join(figures)}."
    if own.unpaid:
        yield f"• {named(own.unpaid)} went unpaid, and lost readiness."
    if build := own.started:
        price, turns = cost(war, build.make_up).price, counted(build.turns_left, "turn")
        yield f"• Began {design(build)} at {war.points[build.point].name}, for {price:,} RP. It takes {turns}."
    for build in own.delayed:
        point = war.points[build.point]
        then = f"goes on at {point.name}, a turn late" if point.holder == side else "waits until the side holds one"
        yield f"• The point that was raising {design(build)} has fallen, so the work {then}."
    for unit in own.mustered:
        yield f"• {unit.code} {unit.name} mustered at {war.points[unit.at].name}."
    for code, names in own.refits.items():
        elements = tallied(names) if names else "nothing"
        yield f"• {war.units[code].name} refitted with {elements}, for {cost(war, names).price:,} RP."
