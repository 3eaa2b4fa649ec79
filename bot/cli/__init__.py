"""The `warturn` command."""

import atexit
import gc
import sys

import typer

from bot.cli import (
    check,
    dice,
    generate_forces,
    generate_markers,
    generate_points,
    health,
    practice,
    run,
    simulate,
    upkeep,
    verify,
)
from bot.rules.errors import Refusal

app = typer.Typer(
    help="Referee play-by-post war campaigns on Discord.",
    add_completion=False,
    # A traceback's local variables could hold the token.
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(practice.practice)
app.command()(check.check)
app.command()(upkeep.backup)
app.command()(upkeep.copy_to_postgres)
app.command()(upkeep.servers)
app.command()(upkeep.delete_server)
app.command()(health.health)
app.command()(verify.verify)
app.command()(simulate.simulate)
app.command(context_settings={"ignore_unknown_options": True})(dice.roll)
app.command(context_settings={"ignore_unknown_options": True})(dice.odds)

generate = typer.Typer(help="Roll armies, officers, Vital Points or markers, one JSON object a line.")
generate.command()(generate_forces.army)
generate.command()(generate_forces.officer)
generate.command()(generate_points.points)
generate.command()(generate_markers.markers)
app.add_typer(generate, name="generate")


def main() -> None:
    # The last collection would otherwise walk all the imported code, for a third of a second.
    atexit.register(gc.freeze)
    try:
        status = app(sys.argv[1:] or ["--help"], standalone_mode=False)
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        status = 2
    except typer.TyperException as mistake:
        typer.echo(" ".join(mistake.format_message().split()), err=True)
        status = 2
    sys.exit(status)
