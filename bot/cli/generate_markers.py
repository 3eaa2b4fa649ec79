"""`warturn generate markers`: drawing Stargrunt markers in bulk."""

from typing import Annotated, Any

import typer

from bot.cli.common import Seed
from bot.cli.generate import AlwaysJson, Count, print_each
from bot.rules.dice.stream import Roll
from bot.rules.stargrunt import muster, platoon, pools
from bot.rules.tables import standard_tables


def markers(
    squads: Annotated[int | None, typer.Option(help="How many squads the platoon has.", show_default="5")] = None,
    size: Annotated[int | None, typer.Option(help="Troops in a squad. It picks the pool.")] = None,
    sizes: Annotated[str | None, typer.Option(help="Or each squad's size, like 8,8,6.")] = None,
    pool: Annotated[str | None, typer.Option(help="Or a pool, by name.")] = None,
    count: Count = 1,
    seed: Seed = None,
    as_json: AlwaysJson = False,
) -> None:
    """Draw a Stargrunt platoon's markers. What each pool holds is a house rule."""
    squads = pools.HAND if squads is None and not sizes else squads
    mustered = muster.read(muster.Request(squads=squads, size=size, sizes=sizes, pool=pool), standard_tables())

    def draw(roll: Roll) -> dict[str, Any]:
        drawn = platoon.draw(mustered, roll).drawn
        return {"pool": mustered.pool.name, "drawn": [pull.marker.model_dump(mode="json") for pull in drawn]}

    print_each(count, seed, draw)
