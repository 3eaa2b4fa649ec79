"""Skipping ids that a later copy of the database may have given out."""

from sqlalchemy import column, func, select, table, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.database import Database, table_of
from bot.storage.models import Base

_MARGIN = 10_000
_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


async def skip_ids(database: Database, session: AsyncSession, model: type[Base], seen: int = 0) -> None:
    """Make the table's next id far higher than any that it holds, and than `seen`."""
    rows = table_of(model)
    last = max(seen, await session.scalar(select(func.max(rows.c.id))) or 0) + _MARGIN
    if database.is_shared:
        counter = func.pg_get_serial_sequence(rows.name, "id")
        await session.execute(select(func.setval(counter, func.greatest(func.nextval(counter), last))))
        return
    own = _SQLITE_COUNTERS.c.name == rows.name
    raised = update(_SQLITE_COUNTERS).where(own).values(seq=func.max(_SQLITE_COUNTERS.c.seq, last))
    if await session.scalar(raised.returning(_SQLITE_COUNTERS.c.seq)) is None:
        await session.execute(_SQLITE_COUNTERS.insert().values(name=rows.name, seq=last))
