"""Who has lost at the end of a turn, and whether the war is over."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.ground.war import REAR, Defeat, Ending, Point, Role, Side, War

TURNS_IN_A_ROW = 3
"""How long an invader may hold no point, and how long it must hold all its objectives."""


def end_turn(war: War, giving_up: Mapping[int, Defeat]) -> War:
    sides = list(war.sides)
    for index in war.fighting():
        side = _count_turns(war, index)
        sides[index] = replace(side, defeat=giving_up.get(index) or _defeat(war, index, side))
    war = replace(war, sides=tuple(sides))
    if ending := _ending(war):
        return replace(war, ending=ending)
    # In a war that goes on, a beaten side's army disbands. Its points keep their garrisons until taken.
    units = {
        code: replace(unit, elements=(), aloft=(), without_officer=False, at=REAR) if sides[unit.side].defeat else unit
        for code, unit in war.units.items()
    }
    return replace(war, turn=war.turn + 1, units=units)


def score(war: War, side: int) -> int:
    counted = (point for point in war.points.values() if point.role is not Role.LANDING_ZONE)
    return sum(2 * (point.holder == side) + (point.razed_by == side) for point in counted)


def objectives(war: War, side: int) -> list[Point]:
    """List the points that an invader must hold, as well as a beachhead."""
    return [point for point in war.points.values() if point.owner == side and point.role is not Role.LANDING_ZONE]


def _count_turns(war: War, index: int) -> Side:
    side = war.sides[index]
    if not side.invader:
        return side
    has_them_all = war.has_beachhead(index) and all(point.holder == index for point in objectives(war, index))
    return replace(
        side,
        has_landed=side.has_landed or war.has_beachhead(index),
        turns_without_point=0 if war.held_by(index) else side.turns_without_point + 1,
        turns_with_objectives=side.turns_with_objectives + 1 if has_them_all else 0,
    )


def _defeat(war: War, index: int, side: Side) -> Defeat | None:
    if side.turns_without_point >= TURNS_IN_A_ROW:
        return Defeat.NO_FOOTHOLD
    if not side.invader and not any(point.owner == index for point in war.held_by(index)):
        return Defeat.NO_POINTS
    return None if war.units_of(index) else Defeat.NO_UNITS


def _ending(war: War) -> Ending | None:
    left = war.fighting()
    if len(left) <= 1:
        return Ending(left[0] if left else None)
    if conquerors := [side for side in left if war.sides[side].turns_with_objectives >= TURNS_IN_A_ROW]:
        return Ending(conquerors[0] if len(conquerors) == 1 else None, by_objectives=True)
    if not war.turn_limit or war.turn < war.turn_limit:
        return None
    scores = {side: score(war, side) for side in left}
    best = [side for side in left if scores[side] == max(scores.values())]
    return Ending(best[0] if len(best) == 1 else None, tuple(scores.items()))
