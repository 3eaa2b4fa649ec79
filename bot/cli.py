"""The `warturn` command."""

import sys

import typer

from bot.commands import check, practice, run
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


def main() -> None:
    try:
        status = app(sys.argv[1:] or ["--help"], standalone_mode=False)
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        status = 2
    except typer.TyperException as mistake:
        typer.echo(" ".join(mistake.format_message().split()), err=True)
        status = 2
    sys.exit(status)
