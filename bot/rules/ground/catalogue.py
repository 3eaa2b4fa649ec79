"""The builds that a menu offers, and that the computer chooses among. Anything else can be typed."""

from collections.abc import Iterator

from bot.rules.forces.formations import Echelon, arm_of
from bot.rules.ground.economy import against_building, build_of, build_order
from bot.rules.ground.parts import Build, Point
from bot.rules.ground.war import War
from bot.rules.kind import Order


def muster_point(war: War, side: int) -> Point | None:
    """Choose where a side builds if it does not say: its best point that has the fewest enemy points within reach."""

    def danger(point: Point) -> int:
        near = war.around(point.region)
        return sum(other.region in near and not war.allied(other.holder, side) for other in war.points.values())

    return min(war.held_by(side), key=lambda point: (danger(point), -point.value - point.cover), default=None)


def plain_infantry(war: War) -> list[str]:
    return [name for name, kind in war.element_types.items() if arm_of(name) == "infantry" and not kind.traits]


def designs(war: War, side: int) -> Iterator[tuple[Echelon | None, tuple[str, ...]]]:
    """Yield a regiment of each infantry, another of each unit that the side has had, and each element alone."""
    yield from dict.fromkeys(
        (
            *((Echelon.REGIMENT, (name,) * 3) for name in plain_infantry(war)),
            *((unit.echelon, unit.make_up) for unit in war.units.values() if unit.side == side and unit.make_up),
            *((Echelon.BATTALION, (name,)) for name in war.element_types),
        )
    )


def catalogue(war: War, side: int, at: str | None = None) -> Iterator[tuple[Order, Build]]:
    """Yield each design that the side can build now, as an order and as what it would build."""
    point = war.points[at] if at else muster_point(war, side)
    if not (point and war.has_economy):
        return
    for echelon, make_up in designs(war, side):
        order = build_order(point.code, echelon, make_up)
        if (build := build_of(war, side, order)) and not against_building(war, build):
            yield order, build
