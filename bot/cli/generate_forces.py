"""`warturn generate army` and `warturn generate officer`: rolling armies and officers in bulk."""

from typing import Annotated, Any

import typer

from bot.cli.common import Seed
from bot.cli.generate import AlwaysJson, Count, print_each
from bot.rules.dice.stream import Roll
from bot.rules.forces.formations import Corps
from bot.rules.forces.officers import Rank, roll_officer
from bot.rules.forces.worlds import field_army, roll_world
from bot.rules.tables import standard_tables
from bot.rules.text import choose

_Fixed = Annotated[int | None, typer.Option(help="Rolled if left out.")]
_FIGURES = (
    *("population", "service_percent", "personnel", "tech_level", "command_skill", "unit_skill"),
    *("leadership", "tactics", "max_units", "troops", "working"),
)


def army(
    count: Count = 1,
    population: _Fixed = None,
    service_percent: _Fixed = None,
    tech_level: _Fixed = None,
    command_skill: _Fixed = None,
    unit_skill: _Fixed = None,
    seed: Seed = None,
    as_json: AlwaysJson = False,
) -> None:
    """Roll a world's army."""
    tables = standard_tables()

    def roll_one(roll: Roll) -> dict[str, Any]:
        world = roll_world(
            tables,
            roll,
            population=population,
            service_percent=service_percent,
            tech_level=tech_level,
            command_skill=command_skill,
            unit_skill=unit_skill,
        )
        units = [unit.model_dump(mode="json", exclude_defaults=True) for unit in field_army(world, tables)]
        return {key: getattr(world, key) for key in _FIGURES} | {"units": units}

    print_each(count, seed, roll_one)


def officer(
    rank: Annotated[str, typer.Option(help=f"One of {', '.join(Rank)}.")] = Rank.COLONEL.value,
    corps: Annotated[str, typer.Option(help=f"One of {', '.join(Corps)}.")] = Corps.REGULAR.value,
    count: Count = 1,
    seed: Seed = None,
    as_json: AlwaysJson = False,
) -> None:
    """Roll an officer's abilities."""
    ranks = {each.in_full: each for each in Rank}
    held, serving = ranks[choose(rank, ranks, "rank")], Corps(choose(corps, Corps, "corps"))

    def roll_one(roll: Roll) -> dict[str, Any]:
        rolled = roll_officer(held, serving, held.echelon, standard_tables(), roll)
        return {
            "rank": held,
            "corps": serving,
            "abilities": [{"name": ability.name, "cost": ability.cost} for ability in rolled.abilities],
            "rolls": [attempt.face for attempt in rolled.attempts],
        }

    print_each(count, seed, roll_one)
