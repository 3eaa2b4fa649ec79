"""Leaving orbit: assaults within the side's lift, and the Landings at the end of the turn."""

from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass, replace

from bot.rules.ground.parts import Point, Unit
from bot.rules.ground.war import ORBIT, REAR, SMALLEST_LANDING, War


@dataclass(frozen=True)
class Landing:
    unit: Unit
    elements: int


class Lift:
    """How many more elements each side can bring down this turn."""

    def __init__(self, war: War) -> None:
        self._left = {index: side.lift for index, side in enumerate(war.sides)}

    def _take(self, side: int, wanted: int, *, leading: bool) -> int:
        left = self._left[side]
        if left is None:
            return wanted
        count = min(wanted, left)
        if leading and count < min(wanted, SMALLEST_LANDING):
            count = min(count, 1)
        self._left[side] = left - count
        return count

    def lead(self, unit: Unit) -> Unit | None:
        """Bring down as much of a unit in orbit as the lift allows. Return None if none of it can go."""
        count = self._take(unit.side, len(unit.elements), leading=True)
        down, aloft = unit.elements[:count], unit.elements[count:]
        return replace(unit, elements=down, aloft=aloft, without_officer=_too_few(down, aloft)) if count else None

    def follow(self, unit: Unit) -> Unit:
        count = self._take(unit.side, len(unit.aloft), leading=False)
        down, aloft = unit.elements + unit.aloft[:count], unit.aloft[count:]
        return replace(unit, elements=down, aloft=aloft, without_officer=unit.without_officer and _too_few(down, aloft))


def _too_few(down: Sized, aloft: Sized) -> bool:
    return len(aloft) > 0 and len(down) < SMALLEST_LANDING


def settled(unit: Unit, place: str) -> Unit:
    """Return the unit moved to a place.

    If that is orbit, or nothing is left of it on the ground, all of its remaining elements are together in orbit again.
    """
    if place == ORBIT or not unit.elements:
        elements = unit.all_elements
        return replace(unit, elements=elements, aloft=(), without_officer=False, at=ORBIT if elements else REAR)
    return replace(unit, at=place)


def land(war: War, units: Mapping[str, Unit], points: Mapping[str, Point], lift: Lift) -> Iterator[Landing]:
    """Bring down the units that can land at the end of the turn.

    `war` is as the turn began; `units` and `points` are as the battles left them.
    """
    for index in war.fighting():
        waiting = [unit for unit in units.values() if unit.side == index and (unit.aloft or unit.at == ORBIT)]
        if not waiting:
            continue
        held_all_turn = any(
            point.is_way_in and war.allied(points[point.code].holder, index) for point in war.friendly(index)
        )
        if not held_all_turn:
            teams = [unit for unit in waiting if unit.at == ORBIT and len(unit.elements) == 1 and war.is_special(unit)]
            waiting = teams[:1] if war.sides[index].has_landed else []
        for unit in waiting:
            if unit.at != ORBIT:
                joined = lift.follow(unit)
                if count := len(joined.elements) - len(unit.elements):
                    yield Landing(joined, count)
            elif led := lift.lead(unit):
                yield Landing(replace(led, at=REAR), len(led.elements))
