"""`warturn generate points`: rolling Vital Points in bulk."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from bot.cli.common import Seed
from bot.cli.generate import AlwaysJson, Count, print_each
from bot.rules import limits
from bot.rules.dice.stream import Dice, Roll
from bot.rules.ground.points import roll_points
from bot.rules.tables import standard_tables


def points(
    count: Count = 1,
    invader: Annotated[bool, typer.Option("--invader", help="An invader's points, not a planetary side's.")] = False,
    number: Annotated[int | None, typer.Option(min=2, max=limits.POINTS, help="Points in each set.")] = None,
    seed: Seed = None,
    as_json: AlwaysJson = False,
) -> None:
    """Roll a side's Vital Points."""

    def roll_one(roll: Roll) -> dict[str, Any]:
        dice = Dice(bytes(roll(256) - 1 for _ in range(16)))
        rolled = roll_points(standard_tables(), dice, invader=invader, count=number)
        return {"points": [asdict(point) for point in rolled.points]}

    print_each(count, seed, roll_one)
