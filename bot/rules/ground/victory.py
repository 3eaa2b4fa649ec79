"""Who has lost at the end of a turn, and whether the war is over."""

from collections.abc import Collection
from dataclasses import replace

from bot.rules.ground.war import REAR, Defeat, Ending, War


def end_turn(war: War, surrendering: Collection[int]) -> War:
    sides = list(war.sides)
    for index in war.fighting():
        sides[index] = replace(sides[index], defeat=_defeat(war, index, surrendering))
    war = replace(war, sides=tuple(sides))
    if ending := _ending(war):
        return replace(war, ending=ending)
    # In a war that goes on, a beaten side's army disbands. Its points keep their garrisons until taken.
    units = {
        code: replace(unit, elements=(), at=REAR) if sides[unit.side].defeat else unit
        for code, unit in war.units.items()
    }
    return replace(war, turn=war.turn + 1, units=units)


def score(war: War, side: int) -> int:
    return sum(2 * (point.holder == side) + (point.razed_by == side) for point in war.points.values())


def _defeat(war: War, side: int, surrendering: Collection[int]) -> Defeat | None:
    if side in surrendering:
        return Defeat.SURRENDER
    if not any(point.owner == side for point in war.held_by(side)):
        return Defeat.NO_POINTS
    return None if war.units_of(side) else Defeat.NO_UNITS


def _ending(war: War) -> Ending | None:
    left = war.fighting()
    if len(left) <= 1:
        return Ending(left[0] if left else None)
    if not war.turn_limit or war.turn < war.turn_limit:
        return None
    scores = {side: score(war, side) for side in left}
    best = [side for side in left if scores[side] == max(scores.values())]
    return Ending(best[0] if len(best) == 1 else None, tuple(scores.items()))
