"""What a host does with the database as a whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.rules.errors import Refusal
from bot.services.core.error_log import is_damage, refusing_storage_faults
from bot.storage.backup import back_up, backup_path
from bot.storage.database import sqlite_path
from bot.storage.migrate import require_usable, require_usable_postgresql
from bot.storage.transfer import transfer


@contextmanager
def only_process(database_url: str) -> Iterator[None]:
    """Hold a usable SQLite file for this process. The system lets go of the lock if the process dies."""
    path = sqlite_path(database_url)
    if path is None:
        yield
        return
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", blocking=False).acquire()
    except Timeout:
        raise Refusal(f"Another Warturn is already running on {path.resolve()}. Stop that one first.") from None
    except OSError as error:
        raise Refusal(f"Cannot open the database: {error}") from None
    with lock:
        require_usable(path)
        yield


async def require_usable_server(database_url: str) -> None:
    """Refuse a PostgreSQL database that the bot could not start on. `only_process` does so for a SQLite file."""
    if not sqlite_path(database_url):
        with refusing_storage_faults():
            await require_usable_postgresql(database_url)


def is_damaged(database_url: str) -> bool:
    """Read the whole of a SQLite file, and say whether it is malformed. PostgreSQL looks after its own files."""
    path = sqlite_path(database_url)
    if path is None:
        return False
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=10)) as connection:
            # A table at a time, because the log cannot be emptied while a read lasts.
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            check = "SELECT * FROM pragma_quick_check(?)"
            return any(connection.execute(check, table).fetchall() != [("ok",)] for table in tables)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return True


def backup(database_url: str, target: str | None) -> Path:
    path = sqlite_path(database_url)
    if path is None:
        raise Refusal("This copies a SQLite file. Back up PostgreSQL with pg_dump.")
    # Unlike Path.is_dir, this does not raise on a name that is too long or out of reach.
    if target and not target.endswith(("/", os.sep)) and not os.path.isdir(target):  # noqa: PTH112
        return back_up(path, Path(target))
    return back_up(path, backup_path(path, folder=Path(target) if target else None))


async def copy_to_postgresql(source_url: str, target_url: str) -> dict[str, int]:
    path = sqlite_path(source_url)
    if path is None or sqlite_path(target_url):
        raise Refusal("This copies from a SQLite file to a PostgreSQL database.")
    if not path.is_file():
        raise Refusal(f"There is no database at {path}.")
    with only_process(source_url), refusing_storage_faults("Nothing was copied"):
        return await transfer(source_url, target_url)
