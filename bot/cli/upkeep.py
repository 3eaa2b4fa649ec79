"""The host's commands for the database: `warturn backup`, `copy-to-postgres`, `servers` and `delete-server`."""

import asyncio
import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import AsJson
from bot.rules.errors import Refusal
from bot.rules.text import counted, listed
from bot.settings import Settings

if TYPE_CHECKING:
    from bot.services.privacy.servers import Server


def backup(
    target: Annotated[
        str | None, typer.Argument(help="A new file, or a folder/ (default: backups, beside the database).")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Copy the SQLite database. The bot can keep running."""
    from bot.services.hosting import database

    path = database.backup(Settings().database_url, target)
    typer.echo(json.dumps({"path": str(path)}) if as_json else path)


def copy_to_postgres(
    source: Annotated[Path, typer.Argument(help="The SQLite file. Stop the bot first.")], as_json: AsJson = False
) -> None:
    """Copy a SQLite database into the empty PostgreSQL database that DATABASE_URL names."""
    from bot.services.hosting import database

    rows = asyncio.run(database.copy_to_postgresql(f"sqlite:///{source}", Settings().database_url))
    typer.echo(json.dumps({"rows": rows}) if as_json else f"Copied {sum(rows.values()):,} rows.")


def servers(as_json: AsJson = False) -> None:
    """List the servers that have data here, with those that removed the bot first."""
    found = asyncio.run(_stored())
    if as_json:
        typer.echo(json.dumps({"servers": [asdict(server) for server in found]}, default=datetime.isoformat))
    else:
        typer.echo("\n".join(map(_in_words, found)) or "No server has any data here.")


def delete_server(
    server: Annotated[int, typer.Argument(help="The server's id, from warturn servers.")],
    yes: Annotated[bool, typer.Option("--yes", help="Delete it. Without this, only show what would go.")] = False,
) -> None:
    """Delete a server's campaigns, armies, marker draws and tables. The bot can keep running."""
    found = next((each for each in asyncio.run(_stored()) if each.id == server), None)
    if found is None:
        raise Refusal(f"Nothing is stored for the server {server}. warturn servers lists those that have data.")
    if not yes:
        raise Refusal(f"{_in_words(found)}\nNothing was deleted. Add --yes to delete all of that for good.")
    later = "" if asyncio.run(_delete(server)) else " The running bot clears it from the database's file within a day."
    typer.echo(f"{_in_words(found)}\nDeleted.{later}")


async def _stored() -> list["Server"]:
    from bot.services.privacy.servers import servers_in

    async with servers_in(Settings().database_url) as stored:
        return await stored.stored()


async def _delete(server: int) -> bool:
    from bot.services.privacy.servers import servers_in

    async with servers_in(Settings().database_url) as stored:
        return await stored.delete(server)


def _in_words(server: "Server") -> str:
    counts = ((server.campaigns, "campaign"), (server.armies, "army list"), (server.draws, "marker draw"))
    has = [counted(count, what) for count, what in counts if count] + ["its own tables"] * server.tables
    where = f"gone since {server.left_at:%Y-%m-%d}" if server.left_at else "still has the bot"
    return f"{server.id} ({where}): {listed(has)}."
