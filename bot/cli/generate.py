"""What the kinds of `warturn generate` share: many results from a generator, one JSON object a line."""

import json
from collections.abc import Callable
from typing import Annotated, Any

import typer

from bot.cli.common import dice_from
from bot.rules.dice.stream import Roll

Count = Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to roll.")]
AlwaysJson = Annotated[bool, typer.Option("--json", help="The output is JSON with or without this.")]


def print_each(count: int, seed: str | None, roll_one: Callable[[Roll], dict[str, Any]]) -> None:
    roll = dice_from(seed).stream("generate")
    for _ in range(count):
        typer.echo(json.dumps(roll_one(roll)))
