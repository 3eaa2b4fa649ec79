"""Engines and transactions.

With SQLite's defaults, concurrent read-then-write transactions silently lose updates. So there is one writer
connection, behind a lock, that begins with BEGIN IMMEDIATE. Reads have their own pool.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, async_sessionmaker, create_async_engine

from bot.rules.errors import Refusal
from bot.storage.models import Base

_PRAGMAS = ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL")


def sqlite_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except ArgumentError:
        raise Refusal("DATABASE_URL is not a database URL. It looks like sqlite:///data/warturn.db.") from None
    if parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise Refusal("DATABASE_URL must name a SQLite file, like sqlite:///data/warturn.db.")
    return parsed.set(drivername="sqlite+aiosqlite")


def sqlite_file(url: str) -> Path:
    """The database's file, with its folder made. It holds secret orders, so only its owner may read it."""
    path = Path(str(sqlite_url(url).database))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    return path


def configure(engine: Engine, begin: str, *pragmas: str) -> None:
    @event.listens_for(engine, "connect")
    def on_connect(connection: Any, _: Any) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in (*_PRAGMAS, *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine, "begin")
    def on_begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)


def _engine(url: str, connections: int, begin: str, *pragmas: str) -> AsyncEngine:
    # Parameters hold orders and seeds, and must stay out of logged errors.
    engine = create_async_engine(sqlite_url(url), pool_size=connections, max_overflow=0, hide_parameters=True)
    configure(engine.sync_engine, begin, *pragmas)
    return engine


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self._writer = _engine(url, 1, "BEGIN IMMEDIATE", "foreign_keys=ON", "secure_delete=ON")
        self._reader = _engine(url, 4, "BEGIN", "query_only=ON")
        self._writes = async_sessionmaker(self._writer, expire_on_commit=False)
        self._reads = async_sessionmaker(self._reader, expire_on_commit=False)
        self._one_writer = asyncio.Lock()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncSession]:
        """A transaction that commits on leaving. Nesting one in another waits forever."""
        async with self._one_writer, self._writes.begin() as session:
            yield session

    def reading(self) -> AsyncSession:
        return self._reads()

    def insert(self, table: type[Base]) -> sqlite.Insert:
        """An insert that can say what to do on a conflict."""
        return sqlite.insert(table)

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()
