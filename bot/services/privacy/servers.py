"""What is stored for each server, and deleting it once the server has removed the bot."""

import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import delete, func, select

from bot.services.campaigns.moving import delete_campaign
from bot.services.core.error_log import refusing_storage_faults
from bot.services.core.transactions import Transactions, Work
from bot.shards import Shards
from bot.storage.database import Database
from bot.storage.migrate import require_current
from bot.storage.models import Campaign
from bot.storage.tool_models import DepartedServer, HouseTables, MarkerDraw, SavedArmy

_KEPT_BY_SERVER = (Campaign, SavedArmy, MarkerDraw, HouseTables)


@dataclass(frozen=True)
class Server:
    id: int
    left_at: datetime | None
    """When the bot found that it was no longer there."""
    campaigns: int
    armies: int
    draws: int
    tables: int


class Servers:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def stored(self) -> list[Server]:
        """List the servers that have anything stored, with the departed ones first."""
        async with self._transactions.reading() as work:
            return await _stored(work)

    async def left(self, guild_id: int) -> None:
        async with self._transactions.writing() as work:
            await _note_left(work, guild_id)

    async def joined(self, guild_id: int) -> None:
        async with self._transactions.reading() as work:
            had_left = await work.session.get(DepartedServer, guild_id)
        if had_left:
            async with self._transactions.writing() as work:
                await work.session.execute(delete(DepartedServer).where(DepartedServer.guild_id == guild_id))

    async def only_in(self, present: Collection[int], shards: Shards) -> None:
        """Note the servers of these shards that removed the bot, or took it back, while it was away."""
        for server in await self.stored():
            if server.left_at and server.id in present:
                await self.joined(server.id)
            elif not server.left_at and server.id not in present and (server.id >> 22) % shards.count in shards.ids:
                await self.left(server.id)

    async def delete(self, guild_id: int) -> bool:
        """Delete all that the server has, and return whether it is out of the database's files too.

        Each campaign has its own transaction, and a large file is left for the bot to rewrite, so play goes on.
        """
        scrubber = self._transactions.database.scrubber
        async with self._transactions.reading() as work:
            campaigns = (await work.session.scalars(select(Campaign.id).where(Campaign.guild_id == guild_id))).all()
        for campaign_id in campaigns:
            async with self._transactions.writing() as work:
                await work.session.get(Campaign, campaign_id, with_for_update=True)
                await delete_campaign(work, campaign_id)
        async with self._transactions.writing() as work:
            for model in (SavedArmy, MarkerDraw, HouseTables, DepartedServer):
                await work.session.execute(delete(model).where(model.guild_id == guild_id))
            await scrubber.owe(work.session)
        return await scrubber.scrub(work.now, only_if_small=True) is None


@asynccontextmanager
async def servers_in(database_url: str) -> AsyncIterator[Servers]:
    """Open the database for a host's command, beside a bot that may be running."""
    with refusing_storage_faults():
        await require_current(database_url)
        database = Database(database_url)
        try:
            yield Servers(Transactions(database, lambda: datetime.now(UTC), secrets.token_bytes))
        finally:
            await database.close()


async def _note_left(work: Work, guild_id: int) -> None:
    if any([await work.session.scalar(select(each.guild_id).filter_by(guild_id=guild_id)) for each in _KEPT_BY_SERVER]):
        insert = work.transactions.database.insert(DepartedServer).values(guild_id=guild_id, left_at=work.now)
        await work.session.execute(insert.on_conflict_do_nothing())


async def _stored(work: Work) -> list[Server]:
    counts = []
    for model in _KEPT_BY_SERVER:
        rows = await work.session.execute(select(model.guild_id, func.count()).group_by(model.guild_id))
        counts.append({row[0]: row[1] for row in rows})
    left = {row.guild_id: row.left_at for row in await work.session.scalars(select(DepartedServer))}
    servers = [Server(each, left.get(each), *(count.get(each, 0) for count in counts)) for each in set().union(*counts)]
    return sorted(servers, key=lambda server: (server.left_at or datetime.max.replace(tzinfo=UTC), server.id))
