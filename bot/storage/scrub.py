"""Getting erased rows out of a SQLite database's files.

`secure_delete` clears a row where it lies, but not the copies that it left in the unused parts of pages whenever SQLite
moved it. Only rewriting the file clears those. Old pages also stay in the write-ahead log until that is emptied.

What is still owed is kept in the file's `user_version`, which commits with the erasure and so outlives a crash.
"""

import asyncio
import logging
import sqlite3
from contextlib import AbstractAsyncContextManager, closing
from datetime import datetime, timedelta
from enum import IntEnum
from pathlib import Path
from typing import Any

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncSession

log = logging.getLogger(__name__)

SMALL_FILE = 4 * 2**20
"""A file of up to this many bytes is rewritten too quickly to hold anyone up."""
_REST_A_MIB, _LONGEST_REST = timedelta(minutes=5), timedelta(days=1)
_RETRY = timedelta(minutes=1)
_TRIES, _WAIT_SECONDS = 20, 0.05


class _Owed(IntEnum):
    NOTHING = 0
    REWRITE = 1
    EMPTY_LOG = 2


OWE_A_REWRITE = f"PRAGMA user_version = {_Owed.REWRITE}"


class Scrubber:
    """Clears erased rows out of a SQLite database's files. It does nothing on PostgreSQL, which has no `path`."""

    def __init__(self, path: Path | None, one_writer: AbstractAsyncContextManager[Any]) -> None:
        self._path = path
        self._one_writer = one_writer
        self._one_scrub = asyncio.Lock()
        self._rest_until: datetime | None = None

    async def owe(self, session: AsyncSession) -> None:
        """Note, in the transaction that erases something, that the files must be scrubbed."""
        if self._path:
            await session.execute(text(OWE_A_REWRITE))

    async def scrub(self, now: datetime, *, only_if_small: bool = False) -> datetime | None:
        """Do what is owed, and return when to call again if some of it must wait.

        A rewrite stops all other writes, so after one of a large file there is a rest in proportion to its size.
        """
        if (path := self._path) is None:
            return None
        async with self._one_scrub:
            try:
                if await asyncio.to_thread(_owed, path) is _Owed.NOTHING:
                    return None
                await self._empty_log(path)
                if await asyncio.to_thread(_owed, path) is _Owed.REWRITE:
                    if (size := path.stat().st_size) > SMALL_FILE:
                        if only_if_small or now < (self._rest_until or now):
                            return self._rest_until or now
                        self._rest_until = now + min(size / 2**20 * _REST_A_MIB, _LONGEST_REST)
                    async with self._one_writer:
                        await asyncio.to_thread(_rewrite, path)
                    await self._empty_log(path)
                return None if await asyncio.to_thread(_owed, path) is _Owed.NOTHING else now + _RETRY
            except sqlite3.OperationalError as error:
                log.warning("Could not clear erased data from the database's file (%s); trying again later.", error)
                return now + _RETRY

    async def _empty_log(self, path: Path) -> None:
        """Try to empty the write-ahead log.

        A reader prevents that, so it waits in short tries, and other writes go between.
        """
        for _ in range(_TRIES):
            async with self._one_writer:
                if await asyncio.to_thread(_try_to_empty_log, path):
                    return


def _connect(path: Path, seconds: float = 10) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=seconds, isolation_level=None))


def _owed(path: Path) -> _Owed:
    with _connect(path) as connection:
        return _Owed(connection.execute("PRAGMA user_version").fetchone()[0])


def _rewrite(path: Path) -> None:
    with _connect(path) as connection:
        changes = connection.execute("PRAGMA data_version").fetchone()
        connection.execute("VACUUM")
        _settle(connection, changes, _Owed.EMPTY_LOG)


def _try_to_empty_log(path: Path) -> bool:
    with _connect(path, _WAIT_SECONDS) as connection:
        busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        changes = connection.execute("PRAGMA data_version").fetchone()
        if not busy and connection.execute("PRAGMA user_version").fetchone()[0] == _Owed.EMPTY_LOG:
            _settle(connection, changes, _Owed.NOTHING)
        return not busy


def _settle(connection: sqlite3.Connection, changes: object, owed: _Owed) -> None:
    """Note what is owed now, unless a host's command has written, and so perhaps erased, something meanwhile."""
    connection.execute("BEGIN IMMEDIATE")
    if connection.execute("PRAGMA data_version").fetchone() == changes:
        connection.execute(f"PRAGMA user_version = {owed}")
    connection.execute("COMMIT")
