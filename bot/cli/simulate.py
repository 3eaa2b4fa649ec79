"""warturn simulate: the computer plays a scenario against itself."""

import json
from dataclasses import asdict
from itertools import chain
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.common import AsJson, Seed, dice_from, read_scenario
from bot.rules import kinds, simulation
from bot.rules.errors import Refusal
from bot.rules.optional import HasComputer
from bot.rules.set_up import sides_named
from bot.rules.simulation import STALL, Summary
from bot.rules.tables import standard_tables
from bot.rules.text import choose, counted, fold

_MOST_WARS = 100_000


def simulate(
    scenario: Annotated[
        str, typer.Argument(help="A scenario file, a built-in scenario's name, or random.")
    ] = kinds.RANDOM,
    wars: Annotated[int, typer.Option(min=1, max=_MOST_WARS, help="How many wars to play.")] = 100,
    seed: Seed = None,
    random_side: Annotated[
        str | None, typer.Option(metavar="NAME", help="This side gives random legal orders.")
    ] = None,
    sides: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Roll wars for these sides, with commas between them.")
    ] = None,
    size: Annotated[str | None, typer.Option(help="The size of those wars: small, medium or large.")] = None,
    kind_name: Annotated[
        str | None, typer.Option("--kind", help="The kind of random war: ground (the default) or rebellion.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play computer against computer, to test a scenario's balance."""
    is_random = fold(scenario) == kinds.RANDOM
    kind, data = kinds.read(None if is_random else read_scenario(scenario), kind_name)
    if not isinstance(kind, HasComputer):
        raise Refusal(f"The computer cannot play a {kind.name} campaign.")
    if (sides and not is_random) or (size and not sides):
        raise Refusal("Give --sides in place of a scenario, and --size only with it.")
    named, scenario_data = sides_named(sides) if sides else (), None if is_random else data
    starts = simulation.first_states(kind, scenario_data, standard_tables(), dice_from(seed), wars, named, size)
    # A bad scenario or side is refused before the progress bar appears.
    first = next(starts)
    names = kind.situation(first[0]).sides
    players = {} if random_side is None else {names.index(choose(random_side, names, "side")): kind.random_orders}
    console = Console(stderr=True)
    shown = track(
        chain([first], starts), "Playing", wars, console=console, transient=True, disable=not console.is_terminal
    )
    summary = simulation.summarise(names, (simulation.play_out(kind, *start, players) for start in shown))
    typer.echo(json.dumps(asdict(summary)) if as_json else _in_words(summary))


def _in_words(summary: Summary) -> str:
    counts = [(f"{name} won", count) for name, count in summary.wins.items()]
    counts += [("Drawn", summary.draws), ("Reached the turn limit", summary.at_limit)]
    counts += [(f"Had {STALL} turns running with no attack", summary.stalled)]
    lines = [f"{label}: {count:,} ({count / summary.wars:.0%})" for label, count in counts]
    lines += [f"Turns with no attack: {summary.quiet_turns:,} ({summary.quiet_turns / max(1, summary.turns):.0%})"]
    return "\n".join((counted(summary.wars, "war"), *lines, f"Median length: {counted(summary.median_turns, 'turn')}"))
