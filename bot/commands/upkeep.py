"""warturn backup, and warturn copy-to-postgres."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.common import AsJson
from bot.settings import Settings


def backup(
    target: Annotated[
        str | None, typer.Argument(help="A new file, or a folder/ (default: backups, beside the database).")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Copy the SQLite database. The bot can keep running."""
    from bot.services import upkeep

    path = upkeep.backup(Settings().database_url, target)
    typer.echo(json.dumps({"path": str(path)}) if as_json else path)


def copy_to_postgres(
    source: Annotated[Path, typer.Argument(help="The SQLite file. Stop the bot first.")], as_json: AsJson = False
) -> None:
    """Copy a SQLite database into the empty PostgreSQL database that DATABASE_URL names."""
    from bot.services import upkeep

    rows = asyncio.run(upkeep.copy_to_postgresql(f"sqlite:///{source}", Settings().database_url))
    typer.echo(json.dumps({"rows": rows}) if as_json else f"Copied {sum(rows.values()):,} rows.")
