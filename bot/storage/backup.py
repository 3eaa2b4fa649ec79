"""Copying a SQLite database while it is in use."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.rules.errors import Refusal
from bot.storage.database import make_private


def backup_path(database: Path, label: str = "", folder: Path | None = None) -> Path:
    """Return an unused path for a backup in the folder, which by default is `backups` beside the database."""
    folder = folder or database.parent / "backups"
    stem = "-".join(filter(None, (database.stem, f"{datetime.now(UTC):%Y%m%d-%H%M%S}", label)))
    names = (f"{stem}{f'-{number}' if number else ''}.db" for number in count())
    return next(path for name in names if not os.path.lexists(path := folder / name))


def back_up(database: Path, target: Path) -> Path:
    """Copy the database to `target` as one file, and check the copy. It gets its name only once it is complete."""
    if os.path.lexists(target):
        raise Refusal(f"{target} already exists.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        if not database.is_file():
            raise Refusal(f"There is no database at {database.absolute()}.")
        partial.unlink(missing_ok=True)
        with (
            closing(sqlite3.connect(database, timeout=30)) as live,
            closing(sqlite3.connect(make_private(partial))) as copy,
        ):
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("the copy is damaged")
        return partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            partial.unlink()
        raise Refusal(f"Could not back up {database}: {error}.") from None
