"""Reading, downloading and replacing a server's own game tables."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from sqlalchemy import delete

from bot.rules import tables
from bot.rules.errors import Refusal
from bot.rules.tables import Tables
from bot.rules.tables.file import as_toml, read_over
from bot.rules.text import choose, listed
from bot.services.core.actor import Actor
from bot.services.core.notices import Notice, Said
from bot.services.core.transactions import Transactions, Work
from bot.storage.tool_models import HouseTables
from bot.worker import HEAVY

_Given = TypeVar("_Given")


class TablesFile(Notice, tag="TablesFile"):
    text: str
    replaced: tuple[str, ...]


@lru_cache(maxsize=32)
def tables_from(rows: str | None) -> Tables:
    return tables.with_house_rows(json.loads(rows)) if rows else tables.standard_tables()


async def rows_in(work: Work, guild_id: int | None) -> str | None:
    """Read a server's own tables as they are stored. Return None if it uses the standard ones."""
    house = await work.session.get(HouseTables, guild_id) if guild_id else None
    return house.rows if house else None


async def tables_of(work: Work, guild_id: int | None) -> Tables:
    return tables_from(await rows_in(work, guild_id))


async def server_tables(transactions: Transactions, actor: Actor) -> Tables:
    """Read the tables of the actor's server, in a transaction of their own."""
    async with transactions.reading() as work:
        return await tables_of(work, actor.guild_id)


class HouseRules:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def download(self, actor: Actor) -> TablesFile:
        current = await server_tables(self._transactions, actor)
        text = await self._transactions.shares.run(actor.user_id, as_toml, current)
        return TablesFile(text=text, replaced=tuple(tables.replaced(current)))

    async def upload(self, actor: Actor, text: str) -> Said:
        _require_manager(actor)
        return await self._change(actor, read_over, text)

    async def reset(self, actor: Actor, table: str | None) -> Said:
        _require_manager(actor)
        standard = tables.rows_of(tables.standard_tables())
        names = [choose(table, standard, "table")] if table else standard
        return await self._change(actor, tables.with_rows, {name: standard[name] for name in names})

    async def _change(self, actor: Actor, change: Callable[[Tables, _Given], Tables], given: _Given) -> Said:
        async with self._transactions.shares.turn_of(actor.user_id):
            async with self._transactions.reading() as work:
                rows = await rows_in(work, actor.guild_id)
            before = tables_from(rows)
            after = await HEAVY.run(change, before, given)
            house = tables.house_rows(after)
            async with self._transactions.writing() as work:
                await work.lock(f"tables:{actor.guild_id}")
                if await rows_in(work, actor.guild_id) != rows:
                    raise Refusal("Someone else changed this server's tables just now, so I did nothing. Try again.")
                await work.session.execute(delete(HouseTables).where(HouseTables.guild_id == actor.guild_id))
                if house:
                    work.session.add(HouseTables(guild_id=actor.guild_id, rows=json.dumps(house)))
        changed = tables.differences(before, after)
        news = f"Changed: {listed(changed)}. Existing campaigns are not affected." if changed else "Nothing changed."
        now = f"Every table here is standard, except {listed(house)}." if house else "Every table here is standard."
        return Said(text=f"{news} {now}")


def _require_manager(actor: Actor) -> None:
    if not actor.manages_server:
        raise Refusal("Only someone with Manage Server can change this server's tables.")
