"""What a host does with the database as a whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.rules.errors import Refusal
from bot.services.faults import is_storage_fault
from bot.storage.backup import back_up, backup_path
from bot.storage.database import sqlite_path
from bot.storage.transfer import transfer


@contextmanager
def only_process(database_url: str) -> Iterator[None]:
    """Hold a SQLite file for this process. The system lets go of the lock if the process dies."""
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
        yield


def backup(database_url: str, target: Path | None) -> Path:
    path = sqlite_path(database_url)
    if path is None:
        raise Refusal("This copies a SQLite file. Back up PostgreSQL with pg_dump.")
    if target and target.is_dir():
        target = target / backup_path(path).name
    return back_up(path, target or backup_path(path))


async def copy_to_postgresql(source_url: str, target_url: str) -> dict[str, int]:
    path = sqlite_path(source_url)
    if path is None or sqlite_path(target_url):
        raise Refusal("This copies from a SQLite file to a PostgreSQL database.")
    if not path.is_file():
        raise Refusal(f"There is no database at {path}.")
    with only_process(source_url):
        try:
            return await transfer(source_url, target_url)
        except Exception as error:
            if not is_storage_fault(error):
                raise
            raise Refusal(f"Nothing was copied: {getattr(error, 'orig', None) or error}".splitlines()[0]) from None
