"""Getting erased rows off the disk."""

import asyncio
import sqlite3
from contextlib import closing

from bot.storage.database import Database, sqlite_path


async def scrub(database: Database) -> None:
    await asyncio.to_thread(_empty_log, database.url)


def _empty_log(url: str) -> None:
    """secure_delete clears the database's pages, but older copies stay in the write-ahead log until it is emptied."""
    if path := sqlite_path(url):
        with closing(sqlite3.connect(path, timeout=5)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
