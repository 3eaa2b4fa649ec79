"""The whole bot with some of the shards."""

import pytest

from bot.settings import Settings
from tests.club import ALICE, Club
from tests.databases import all_rows, needs_postgres
from tests.table import HOUR, table_with

pytestmark = pytest.mark.postgres


async def shard_event(table, event, shard):
    with table.env._bot_scope():
        table.bot.dispatch(f"shard_{event}", shard)
    await table.env.settle()


async def test_only_shard_0_decides_whether_turns_may_close(database_url):
    async with table_with(Settings(database_url=database_url, shard_count="2", poll_seconds=HOUR)) as table:
        await table.start()
        await shard_event(table, "disconnect", 0)
        await table.alice.dm("ready")
        await table.bob.dm("ready")
        await table.gateway("resumed")
        await shard_event(table, "resumed", 1)
        assert not table.reports()
        await shard_event(table, "disconnect", 1)
        await shard_event(table, "resumed", 0)
        assert len(table.reports()) == 1


@needs_postgres
async def test_a_process_without_shard_0_leaves_dms_alone_and_finds_letters_by_polling(database_url):
    listener = Club(database_url)
    await listener.open()
    await listener.deliver()
    before = await all_rows(database_url)
    async with table_with(Settings(database_url=database_url, shard_ids="1", shard_count="2")) as table:
        actor = listener.actor(ALICE, table.channel.id)
        await listener.services.campaigns.create(actor, "Elsewhere", "freeform", None)
        await table.wait(4)
        assert "Elsewhere" in table.text()
    await listener.services.close()
    after = await all_rows(database_url)
    assert (after["players"], after["heartbeat"]) == (before["players"], [])
    assert [row.trouble for row in after["campaigns"]] == [None, None]
