"""Who has lost at the end of a turn, and whether the war is over."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.ground.economy import builds_of
from bot.rules.ground.parts import Defeat, Point, Role, Side
from bot.rules.ground.war import REAR, Ending, War

TURNS_IN_A_ROW = 3
"""How long an invader may hold no point, and how long it must hold all its objectives."""


def end_turn(war: War, giving_up: Mapping[int, Defeat]) -> War:
    sides = list(war.sides)
    for index in war.fighting():
        side = _count_turns(war, index)
        sides[index] = replace(side, defeat=giving_up.get(index) or _defeat(war, index, side))
    # A beaten side's points go on scoring for its team.
    for point in war.points.values():
        if point.value and point.holder is not None and not sides[point.holder].is_neutral:
            sides[point.holder] = replace(sides[point.holder], score=sides[point.holder].score + point.value)
    war = replace(war, sides=tuple(sides))
    if ending := _ending(war):
        return replace(war, ending=ending)
    # In a war that goes on, a beaten side's army disbands. Its points keep their garrisons until taken.
    units = {
        code: replace(unit, elements=(), aloft=(), without_officer=False, at=REAR, region="")
        if sides[unit.side].defeat
        else unit
        for code, unit in war.units.items()
    }
    builds = tuple(build for build in war.builds if not sides[build.side].defeat)
    return replace(war, turn=war.turn + 1, units=units, builds=builds)


def score(war: War, side: int) -> int:
    """Return the score that a side's team would have if the limit came now."""
    counted = (point for point in war.points.values() if point.role is not Role.LANDING_ZONE)
    return banked(war, side) + sum(
        2 * war.allied(point.holder, side) + war.allied(point.razed_by, side) for point in counted
    )


def banked(war: War, side: int) -> int:
    """Return what the values of a team's points have earned it so far."""
    return sum(war.sides[member].score for member in war.members(side))


def objectives(war: War, side: int) -> list[Point]:
    """List a side's own points but for landing zones. An invader must hold them all, as well as a beachhead."""
    return [point for point in war.points.values() if point.owner == side and point.role is not Role.LANDING_ZONE]


def has_no_army(war: War, side: int) -> bool:
    """Say whether a side is known to have no unit, and none forming."""
    return not (war.units_of(side) or war.hides(side) or builds_of(war, side))


def has_no_home(war: War, side: int) -> bool:
    """Say whether a side lives on the planet, and its team holds none of its own points."""
    return not war.sides[side].invader and not any(war.allied(point.owner, side) for point in war.friendly(side))


def has_the_score(war: War, side: int) -> bool:
    return 0 < war.score_to_win <= banked(war, side)


def _count_turns(war: War, index: int) -> Side:
    side = war.sides[index]
    if not side.invader:
        return side
    has_them_all = war.has_beachhead(index) and all(war.allied(point.holder, index) for point in objectives(war, index))
    return replace(
        side,
        has_landed=side.has_landed or war.has_beachhead(index),
        turns_without_point=0 if war.friendly(index) else side.turns_without_point + 1,
        turns_with_objectives=side.turns_with_objectives + 1 if has_them_all else 0,
    )


def _defeat(war: War, index: int, side: Side) -> Defeat | None:
    if side.turns_without_point >= TURNS_IN_A_ROW:
        return Defeat.NO_FOOTHOLD
    if has_no_home(war, index):
        return Defeat.NO_POINTS
    return Defeat.NO_UNITS if has_no_army(war, index) else None


def _ending(war: War) -> Ending | None:
    """Say how the war ends, if it does. A team that wins goes by its first side."""
    left = war.teams()
    if len(left) <= 1:
        return Ending(left[0] if left else None)
    done = (side for side in war.fighting() if war.sides[side].turns_with_objectives >= TURNS_IN_A_ROW)
    if conquerors := set(map(war.team_of, done)):
        return Ending(min(conquerors) if len(conquerors) == 1 else None, by_objectives=True)
    if any(has_the_score(war, team) for team in left):
        return replace(_on_score({team: banked(war, team) for team in left}), by_score=True)
    if not war.turn_limit or war.turn < war.turn_limit:
        return None
    return _on_score({team: score(war, team) for team in left})


def _on_score(scores: Mapping[int, int]) -> Ending:
    best = [team for team, each in scores.items() if each == max(scores.values())]
    return Ending(best[0] if len(best) == 1 else None, tuple(scores.items()))
