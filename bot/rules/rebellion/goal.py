"""How a side wins the rebellion, and how near it is. `war` is as the viewer knows it."""

from collections.abc import Iterator

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.kind import Goal
from bot.rules.rebellion.blockade import SIEGE_SHIPS, quiet_quadrants
from bot.rules.rebellion.peace import PIRATES_A_COLONY, WHOLE_FOR_PEACE, fates
from bot.rules.rebellion.space import CAPITAL
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion, camp
from bot.rules.text import counted, listed

_MOST_NAMED = 6


def goal(war: Rebellion, side: int | None, *, with_blockade: bool = True) -> Goal:
    if war.ending:
        return Goal()
    side = None if side is None else camp(side)
    progress = tuple(_progress(war, side)) if war.budget is None else ()
    if progress and with_blockade and side == REBELS and len(war.held_by(GOVERNMENT)) > 1:
        progress += (_blockade(war),)
    return Goal(tuple(_aim(war, side)), progress, max(1, war.month_limit - war.month + 1))


def _aim(war: Rebellion, side: int | None) -> Iterator[str]:
    capital = war.label(CAPITAL)
    if side == REBELS:
        together = ", with the other commands" * (len(war.commands) > 1)
        last = f"Leave the capital, {capital}, until last: its fall ends the war."
        yield f"Take all {len(war.regions)} regions{together}. {last}"
        yield (
            f"For the peace, {WHOLE_FOR_PEACE} must stay yours after it. You lose each that you took by threatening "
            f"bombardment, and one for every {PIRATES_A_COLONY} pirates (captured ships that you had no crew for)."
        )
    elif side == GOVERNMENT:
        yield (
            f"Keep the capital, {capital}, to the end of month {war.month_limit}, or leave the rebels with no colony "
            f"and under {FULL_FLEET} ships."
        )


def _progress(war: Rebellion, side: int | None) -> Iterator[str]:
    left = war.held_by(GOVERNMENT)
    held = f"{'You' if side == REBELS else 'The rebels'} hold {len(war.held_by(REBELS))} of {len(war.regions)} regions."
    yield f"{held} Still to take: {listed(left)}." if side == REBELS and len(left) <= _MOST_NAMED else held
    lost = sum(fate != "whole" for code, fate in fates(war).items() if code not in left)
    if side == REBELS and lost > len(war.regions) - WHOLE_FOR_PEACE:
        yield f"As it stands the peace is lost: {lost} of your colonies would splinter or starve."


def _blockade(war: Rebellion) -> str:
    if not war.ships_at(REBELS, CAPITAL):
        return (
            f"No blockade. {SIEGE_SHIPS} ships besieging {CAPITAL}, with {FULL_FLEET} attacking in each of B, C and D, "
            "would stop the Government's counter-strikes and colony defences."
        )
    if needs := blockade_needs(war):
        so_far = "held last month" if war.pinned else "does not hold yet"
        return f"The blockade of the capital {so_far}. This month it needs {needs}."
    return "The blockade of the capital holds this month, if your fleets stay where they are."


def blockade_needs(war: Rebellion) -> str:
    ships = war.ships_at(REBELS, CAPITAL)
    needs = [f"{counted(SIEGE_SHIPS - ships, 'more ship')} there"] if ships < SIEGE_SHIPS else []
    if quiet := quiet_quadrants(war):
        needs.append(f"a siege or an attack by {FULL_FLEET} ships in {listed(quiet)}")
    return ", and ".join(needs)
