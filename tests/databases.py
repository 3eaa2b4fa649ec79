"""A database for one test. WARTURN_TEST_POSTGRES is the URL of a throwaway server, if there is one."""

import os
import uuid
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import NullPool, make_url, select

from bot.storage.database import make_engine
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
