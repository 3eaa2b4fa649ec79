"""A server's own tables."""

import asyncio
import json
from functools import lru_cache

from sqlalchemy import delete

from bot.rules import tables
from bot.rules.errors import Refusal
from bot.rules.tables import Tables
from bot.rules.tables.file import as_toml
from bot.rules.text import choose, listed
from bot.services.actor import Actor
from bot.services.ledger import Ledger, Work
from bot.services.notices import Notice, Said
from bot.storage.tool_models import HouseTables


class TablesFile(Notice):
    text: str
    replaced: tuple[str, ...]


@lru_cache(maxsize=32)
def _parse(rows: str) -> Tables:
    return tables.with_house_rows(json.loads(rows))


async def tables_of(work: Work, guild_id: int | None) -> Tables:
    house = await work.session.get(HouseTables, guild_id) if guild_id else None
    return _parse(house.rows) if house else tables.standard_tables()


class HouseRules:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def download(self, actor: Actor) -> TablesFile:
        async with self._ledger.reading() as work:
            current = await tables_of(work, actor.guild_id)
        return TablesFile(text=await asyncio.to_thread(as_toml, current), replaced=tuple(tables.replaced(current)))

    async def upload(self, actor: Actor, text: str) -> Said:
        _require_manager(actor)
        given = await asyncio.to_thread(tables.read_upload, text)
        return await self._change(actor, given)

    async def reset(self, actor: Actor, table: str | None) -> Said:
        _require_manager(actor)
        standard = tables.rows_of(tables.standard_tables())
        names = [choose(table, standard, "table")] if table else standard
        return await self._change(actor, {name: standard[name] for name in names})

    async def _change(self, actor: Actor, rows: tables.Rows) -> Said:
        async with self._ledger.writing() as work:
            await work.lock(f"tables:{actor.guild_id}")
            before = await tables_of(work, actor.guild_id)
            after = tables.with_rows(before, rows)
            await work.session.execute(delete(HouseTables).where(HouseTables.guild_id == actor.guild_id))
            if house := tables.house_rows(after):
                work.session.add(HouseTables(guild_id=actor.guild_id, rows=json.dumps(house)))
        changed = tables.differences(before, after)
        news = f"Changed: {listed(changed)}. Existing campaigns are not affected." if changed else "Nothing changed."
        now = f"Every table here is standard, except {listed(house)}." if house else "Every table here is standard."
        return Said(text=f"{news} {now}")


def _require_manager(actor: Actor) -> None:
    if not actor.manages_server:
        raise Refusal("Only someone with Manage Server can change this server's tables.")
