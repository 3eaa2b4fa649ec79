"""Copying a SQLite database into PostgreSQL."""

from sqlalchemy import NullPool, Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.errors import Refusal
from bot.storage.database import make_engine
from bot.storage.migrate import migrate
from bot.storage.models import Base

_BATCH = 200


async def transfer(source_url: str, target_url: str) -> dict[str, int]:
    """Copy every table in one transaction, so that all of it arrives or none does.

    Return each table's count of rows.
    """
    for url in (source_url, target_url):
        await migrate(url)
    source, target = (make_engine(url, poolclass=NullPool) for url in (source_url, target_url))
    tables = Base.metadata.sorted_tables
    async with source.connect() as reading, target.begin() as writing:
        for table in tables:
            if await writing.scalar(select(func.count()).select_from(table)):
                raise Refusal(f"The PostgreSQL database is not empty: it has rows in {table.name}.")
        return {table.name: await _copy(table, reading, writing) for table in tables}


async def _copy(table: Table, reading: AsyncConnection, writing: AsyncConnection) -> int:
    copied = 0
    async for rows in (await reading.stream(select(table))).mappings().partitions(_BATCH):
        await writing.execute(table.insert(), [dict(row) for row in rows])
        copied += len(rows)
    if (counter := table.autoincrement_column) is not None:
        # Old buttons carry the ids of deleted rows too, so numbering goes on from where SQLite had got to.
        given_out = await reading.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = ?", (table.name,))
        if last := max(given_out.scalar() or 0, await reading.scalar(select(func.max(counter))) or 0):
            await writing.execute(select(func.setval(func.pg_get_serial_sequence(table.name, counter.name), last)))
    return copied
