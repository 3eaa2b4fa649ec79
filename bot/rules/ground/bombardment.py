"""Orbital bombardment: a side's strikes against those who are already at a point."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.dice.stream import Dice
from bot.rules.ground.fire import PLAIN, Fighter, Shot, Volley, exchange, muster, muster_garrison, on_ground, survivors
from bot.rules.ground.landings import settled
from bot.rules.ground.parts import Point, Unit
from bot.rules.ground.war import War
from bot.rules.tables import ElementType

_STRIKE = ElementType(name="strike", people=1, price=1, ga=3, aa=0, dv=0, df=4, atr=1)


@dataclass(frozen=True)
class Bombardment:
    side: int
    purpose: str
    shots: tuple[Shot, ...]
    destroyed: int
    point: Point
    units: tuple[Unit, ...]
    """The units at the point as the strikes left them. `point` is also as they left it."""
    before: tuple[Unit, ...]


def bombard(war: War, side: int, point: Point, there: Sequence[Unit], dice: Dice) -> Bombardment:
    mustered = [muster(war, unit) for unit in there]
    garrison = muster_garrison(war, point.garrison)
    targets = on_ground(fighter for fighters in (*mustered, garrison) for fighter in fighters)
    strikes = [Fighter("orbit", number + 1, _STRIKE, 1, PLAIN, False) for number in range(war.sides[side].strikes)]
    purpose = f"{point.code}/{side}/bombardment"
    shots = exchange(dice.stream(purpose), Volley(strikes, targets))
    units = tuple(
        settled(replace(unit, elements=survivors(fighters)), point.code)
        for unit, fighters in zip(there, mustered, strict=True)
    )
    destroyed = sum(not target.atr for target in targets)
    return Bombardment(
        side, purpose, shots, destroyed, replace(point, garrison=survivors(garrison)), units, tuple(there)
    )
