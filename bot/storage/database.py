"""Engines and transactions, on SQLite or PostgreSQL.

With SQLite's defaults, concurrent read-then-write transactions silently lose updates. So there is one writer
connection, behind a lock, that begins with BEGIN IMMEDIATE. On PostgreSQL writes run side by side, and each locks
what it is about to change.
"""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from sqlalchemy import URL, Connection, Engine, Table, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, async_sessionmaker, create_async_engine

from bot.rules.errors import Refusal
from bot.storage.libpq import for_asyncpg
from bot.storage.models import Base
from bot.storage.postgres_text import keep_any_text
from bot.storage.scrub import Scrubber
from bot.storage.shortcut import Shortcut

_PRAGMAS = ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")
END_ABANDONED = {"idle_in_transaction_session_timeout": "2min"}
"""The PostgreSQL setting that ends an abandoned transaction.

A server that never hears that a connection is lost would otherwise keep its locks for hours.
"""
# Each connection caches only 256 KiB: the system caches the file too, and every commit empties the readers' caches.
_SMALL_CACHE = "cache_size=-256"
_EXAMPLES = "sqlite:///data/warturn.db or postgresql+asyncpg://user:password@host/warturn"


def read_url(url: str) -> URL:
    """Parse a database URL, and return it with the driver that the bot uses."""
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise Refusal(f"DATABASE_URL is not a database URL. It looks like {_EXAMPLES}.") from None
    backend = parsed.drivername.partition("+")[0]
    if backend in ("postgresql", "postgres"):
        if not find_spec("asyncpg"):
            raise Refusal("DATABASE_URL names PostgreSQL, which needs Warturn's postgres extra.")
        return for_asyncpg(parsed)
    if backend != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise Refusal(f"DATABASE_URL must name a SQLite file or a PostgreSQL database, like {_EXAMPLES}.")
    return parsed.set(drivername="sqlite+aiosqlite")


def sqlite_path(url: str) -> Path | None:
    parsed = read_url(url)
    return Path(str(parsed.database)) if parsed.get_backend_name() == "sqlite" else None


def make_private(path: Path) -> Path:
    """Make a database file if it is missing, and let only its owner read it, because it will hold secret orders."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    for file in (path, *(path.with_name(f"{path.name}-{ending}") for ending in ("wal", "shm"))):
        if file.exists() and file.stat().st_mode & 0o077:
            file.chmod(0o600)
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


def _as_json(value: Any) -> str:
    """Write JSON several times as fast as the standard library does."""
    return to_json(value, ensure_ascii=True).decode()


def make_engine(url: str, **options: Any) -> AsyncEngine:
    # Parameters hold orders and seeds, and must stay out of logged errors.
    engine = create_async_engine(read_url(url), hide_parameters=True, json_serializer=_as_json, **options)
    keep_any_text(engine.dialect)
    return engine


def table_of(model: type[Base]) -> Table:
    """Return a model's bare table.

    A statement on it skips the ORM's bookkeeping, which suits those that every order runs.
    """
    return Base.metadata.tables[model.__tablename__]


def lock_number(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.is_shared = sqlite_path(url) is None
        """Whether other processes may be using it too."""
        self._one_writer: AbstractAsyncContextManager[Any] = nullcontext() if self.is_shared else asyncio.Lock()
        self.scrubber = Scrubber(sqlite_path(url), self._one_writer)
        self._shortcut, self._shortcut_to_read = Shortcut(), Shortcut(only_reads=True)
        self._writers = 0
        self._wanted: asyncio.Future[None] | None = None
        if self.is_shared:
            patience = {"timeout": 10, "command_timeout": 60, "server_settings": END_ABANDONED}
            self._writer = make_engine(url, pool_size=8, max_overflow=0, pool_pre_ping=True, connect_args=patience)
            self._reader = make_engine(
                url,
                pool_size=4,
                max_overflow=0,
                pool_pre_ping=True,
                connect_args=patience,
                isolation_level="REPEATABLE READ",
            )
        else:
            self._writer = make_engine(url, pool_size=1, max_overflow=0)
            self._reader = make_engine(url, pool_size=4, max_overflow=0)
            configure(self._writer.sync_engine, "BEGIN IMMEDIATE", "foreign_keys=ON", _SMALL_CACHE)
            configure(self._reader.sync_engine, "BEGIN", "query_only=ON", _SMALL_CACHE)
            event.listen(self._writer.sync_engine, "connect", self._shortcut.fit)
            event.listen(self._reader.sync_engine, "connect", self._shortcut_to_read.fit)
        self._writes = async_sessionmaker(self._writer, expire_on_commit=False)
        self._reads = async_sessionmaker(self._reader, expire_on_commit=False)

    @asynccontextmanager
    async def writing(self, *, quick: bool = False) -> AsyncIterator[AsyncSession]:
        """Open a write transaction, which commits when the block ends. Nesting one in another waits forever.

        A `quick` one finds a few rows by their keys and stores no file, so on SQLite its statements need no thread.
        """
        self._writers += 1
        if self._wanted and not self._wanted.done():
            self._wanted.set_result(None)
        try:
            async with self._one_writer:
                with self._shortcut.taken(quick):
                    async with self._writes.begin() as session:
                        yield session
        finally:
            self._writers -= 1

    def wanted(self) -> asyncio.Future[None]:
        """Return a future that is done once someone else may be waiting for the caller's write transaction to end."""
        self._wanted = asyncio.get_running_loop().create_future()
        if self._writers > 1:
            self._wanted.set_result(None)
        return self._wanted

    def reading(self) -> AsyncSession:
        return self._reads()

    async def lock(self, session: AsyncSession, name: str) -> None:
        """Keep other transactions that lock this name waiting, for things that have no row to lock yet."""
        if self.is_shared:
            await session.execute(select(func.pg_advisory_xact_lock(lock_number(name))))

    def insert(self, table: type[Base] | Table) -> sqlite.Insert | postgresql.Insert:
        """Return an insert that can say what to do on a conflict."""
        return postgresql.insert(table) if self.is_shared else sqlite.insert(table)

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()
