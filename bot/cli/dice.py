"""`warturn roll` and `warturn odds`: dice at the command line."""

import json
from dataclasses import asdict
from typing import Annotated, Any

import typer

from bot.cli.common import AsJson, Seed, dice_from
from bot.rules.dice import wording
from bot.rules.dice.evaluate import evaluate
from bot.rules.dice.odds import Odds, answer, ask
from bot.rules.dice.parse import parse
from bot.rules.errors import Refusal
from bot.rules.text import quoted

Words = Annotated[list[str], typer.Argument(metavar="EXPR", help="Dice, such as 4d6kh3 or 'd8 vs d6'.")]


def roll(words: Words, seed: Seed = None, as_json: AsJson = False) -> None:
    """Roll dice, and show every die."""
    results = evaluate(parse(_dice(words)), dice_from(seed).stream("roll"))
    values = [throw.value for result in results for throw in result.throws]
    summary = {"total": values[0] if len(values) == 1 else None, "totals": values, "rolls": list(map(asdict, results))}
    typer.echo(json.dumps(summary) if as_json else "\n".join(wording.plain_lines(results)))


def odds(
    words: Words,
    target: Annotated[int | None, typer.Option(help="Give the chance of this total or more.")] = None,
    seed: Annotated[str | None, typer.Option(help="Changes nothing, as odds are exact.")] = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of a roll."""
    found = answer(ask(_dice(words), target))
    figures = [f"{name}: {figure}" for name, figure in wording.headlines(found)]
    lines = [found.reading, *(f"({note})" for note in found.notes), *figures, *wording.chart(found)]
    typer.echo(json.dumps(_as_json(found)) if as_json else "\n".join(lines))


def _dice(words: list[str]) -> str:
    # Unknown options arrive here so that -1d6 can, and a misspelt one must not become a label.
    for word in words:
        if word.startswith("--"):
            raise Refusal(f"There is no option {quoted(word)}.")
    return " ".join(words)


def _as_json(found: Odds) -> dict[str, Any]:
    figures = {"mean": found.mean, "min": found.low, "max": found.high}
    summary: dict[str, Any] = {"reading": found.reading, **figures, "chance": found.chance}
    if found.test:
        # A test gives 1 or 0.
        summary |= {
            "mean": found.chance,
            "min": int(found.chance == 1),
            "max": int(found.chance != 0),
            "total": figures,
        }
    if found.contest:
        summary |= zip(("win", "tie", "lose"), found.contest, strict=True)
    return summary
