"""A database for one test. WARTURN_TEST_POSTGRES is the URL of a throwaway server, if there is one."""

import asyncio
import os
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import pytest
from sqlalchemy import NullPool, make_url, select

from bot.storage.database import make_engine, sqlite_path
from bot.storage.migrate import migrate
from bot.storage.models import Base

SERVER = os.environ.get("WARTURN_TEST_POSTGRES")
needs_postgres = pytest.mark.skipif(not SERVER, reason="WARTURN_TEST_POSTGRES is not set")


async def run_sql(url, statement):
    async with make_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as connection:
        result = await connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


async def all_rows(url):
    async with make_engine(url, poolclass=NullPool).connect() as connection:
        return {
            table.name: sorted(await connection.execute(select(table)), key=repr)
            for table in Base.metadata.sorted_tables
        }


@asynccontextmanager
async def fresh_database(folder):
    if not SERVER:
        yield f"sqlite:///{folder}/warturn.db"
        return
    name = f"warturn_test_{uuid.uuid4().hex}"
    await run_sql(SERVER, f"CREATE DATABASE {name}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        await run_sql(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


@cache
def _migrated_bytes():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate(f"sqlite:///{folder}/warturn.db")).result()
        return Path(folder, "warturn.db").read_bytes()


def copy_migrated(url):
    """Save a test the time of migrating a new SQLite file, by copying one that the real migrations made."""
    if (path := sqlite_path(url)) and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_migrated_bytes())
