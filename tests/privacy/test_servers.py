"""The host lists and deletes a departed server's data, with the bot running."""

import json
import os
import subprocess
import sys

from tests.databases import all_rows
from tests.table import HOUR


def warturn(table, *arguments):
    command = [sys.executable, "-c", "import bot.cli; bot.cli.main()", *map(str, arguments)]
    settings = os.environ | {"DATABASE_URL": table.settings.database_url}
    return subprocess.run(command, env=settings, capture_output=True, text=True, check=False)


async def gone(table):
    return [server.id for server in await table.bot.services.servers.stored() if server.left_at]


async def test_a_departed_servers_data_is_listed_and_deleted(war):
    await war.alice.slash("army new", name="Zebra Host")
    await war.alice.slash("markers draw", squads=3, size=8)
    await war.alice.dm("U1 attack P7")
    other = war.env.create_guild("Other")
    await other.add_member(war.mod.member.user).slash(other.create_text_channel("war"), "campaign create", name="Kept")
    await war.restart()
    await war.wait(HOUR)
    assert not await gone(war)
    guild = war.bot.get_guild(war.guild.id)
    for event, expected in (("guild_remove", [guild.id]), ("guild_join", []), ("guild_remove", [guild.id])):
        with war.env._bot_scope():
            war.bot.dispatch(event, guild)
        await war.env.settle()
        assert await gone(war) == expected

    departed, staying = json.loads(warturn(war, "servers", "--json").stdout)["servers"]
    assert (departed["id"], departed["armies"], staying["left_at"]) == (guild.id, 1, None)
    assert "1 campaign, 1 army list and 1 marker draw.\nNothing was" in warturn(war, "delete-server", guild.id).stderr
    assert warturn(war, "delete-server", guild.id, "--yes").stdout.endswith("Deleted.\n")
    rows = await all_rows(war.settings.database_url)
    assert str(guild.id) not in str(rows)
    assert [row.name for row in rows["campaigns"]] == ["Kept"]
    assert "not playing" in await war.alice.dm("U1 recover")


async def test_a_server_that_left_while_the_bot_was_away_is_noticed(war):
    await war.bot.services.servers.only_in([], war.settings.shards)
    assert await gone(war) == [war.guild.id]
    await war.restart()
    await war.wait(HOUR)
    assert not await gone(war)
