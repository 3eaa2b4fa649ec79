"""A server that changes under a campaign."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.databases import run_sql
from tests.privacy.test_privacy import rows
from tests.table import HOUR, MINUTE, labels


@pytest.fixture
async def game(table):
    return await table.start(kind="freeform")


def deny(table, channel, **permissions):
    denied = discord.Permissions(**permissions).value
    table.env.backend.set_overwrite(channel.id, Overwrite(table.env.backend.bot_user.id, 1, 0, denied))


def warnings(person):
    return [message for message in person.dms if "I cannot post" in message.content]


def manager(table):
    role = table.guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
    return table.person("admin", roles=[role])


async def next_turn(table):
    await table.mod.slash("turn resolve", force=True)
    await table.mod.press(table.posts(), "Open turn 2")


async def test_a_deleted_channel_stops_the_clock_until_the_campaign_moves(game):
    await game.alice.dm("Burn the bridge")
    await game.wait(8 * HOUR)
    game.env.backend.delete_channel(game.channel.id)
    game.channel = game.guild.create_text_channel("new")
    await game.env.settle()
    await game.restart()
    await game.wait(100 * HOUR)
    [told] = warnings(game.mod)
    assert "was deleted" in told.content
    assert not warnings(game.alice)

    assert await game.mod.suggestions("mod move", "campaign") == ["Kessar"]
    assert await game.alice.suggestions("mod move", "campaign") == []
    assert "moderate no campaign" in (await game.alice.slash("mod move", campaign="Kessar")).text
    assert "now lives" in (await game.mod.slash("mod move", campaign="kessar")).text
    assert "moved Kessar here" in game.text()
    assert "Turn 1 is open" in game.text()
    assert f"moved to <#{game.channel.id}>" in game.bob.dms[-1].content
    await game.wait(39 * HOUR)
    assert not game.reports()
    await game.wait(2 * HOUR)
    assert "Burn the bridge" in game.text()


async def test_waiting_posts_move_and_players_hear_if_the_moderator_cannot(game):
    old, new = game.channel, game.guild.create_text_channel("new")
    game.mod.close_dms()
    game.fail("POST", f"/channels/{old.id}/messages", 400, 50083)
    await game.alice.dm("Burn the bridge\nready")
    await game.bob.dm("ready")
    await game.wait(20 * HOUR)
    for player in (game.alice, game.bob):
        [told] = warnings(player)
        assert "archived" in told.content
    await manager(game).slash("mod move", new, campaign="Kessar")
    assert game.text(new).count("Burn the bridge") == game.text(new).count("waits for you") == 1
    assert "no campaign in this channel" in (await game.alice.slash("campaign status", old)).text


async def test_a_lost_permission_is_named_once_and_mending_it_is_enough(game):
    deny(game, game.channel, attach_files=True)
    await game.env.settle()
    await game.spectator.slash("campaign join", side="Crown")
    await game.wait(60 * HOUR)
    [told] = warnings(game.mod)
    assert "a permission: Attach Files." in told.content
    deny(game, game.channel)
    await game.env.settle()
    assert "lost time back" in game.text()
    await game.wait(47 * HOUR)
    assert not game.reports()
    await game.wait(2 * HOUR)
    assert len(game.reports()) == 1


async def test_a_moderators_own_pause_outlasts_the_trouble(game):
    await game.mod.slash("turn pause")
    for lacking in (True, False):
        deny(game, game.channel, send_messages=lacking)
        await game.env.settle()
    assert len(warnings(game.mod)) == 1
    assert "already paused" in (await game.mod.slash("turn pause")).text


async def test_threads_need_their_own_permission_and_must_be_unlocked(table):
    backend = table.env.backend
    backend.create_thread(table.channel.id, "front", table.mod.id)
    [thread] = table.channel.threads
    deny(table, table.channel, send_messages_in_threads=True)
    refused = await table.mod.slash("campaign create", thread, name="Kessar")
    assert "Send Messages in Threads" in refused.text
    assert not rows(table)["campaigns"]
    deny(table, table.channel, manage_threads=True)
    await table.start(thread, kind="freeform")
    backend.edit_channel(thread.id, {}, thread_metadata={"locked": True, "archived": True})
    await table.env.settle()
    assert "locked" in warnings(table.mod)[0].content
    deny(table, table.channel, attach_files=True)
    assert "Attach Files" in (await table.mod.slash("mod move", campaign="Kessar")).text


async def test_an_outage_changes_nothing_and_a_removal_loses_nothing(game):
    seats = rows(game)["seats"]
    game.fail("GET", "/guilds/*", 503)
    game.env.backend.emit("GUILD_DELETE", {"id": str(game.guild.id), "unavailable": True})
    await game.wait(73 * HOUR)
    assert not warnings(game.mod)
    game.stop_failing()
    game.env.backend.remove_guild(game.guild.id)
    await game.wait(100 * HOUR)
    [told] = warnings(game.mod)
    assert "Invite me back" in told.content
    assert rows(game)["seats"] == seats


async def test_a_player_who_left_is_found_after_a_turn_and_never_by_a_receipt(game):
    before = game.text()
    game.guild.remove_member(game.alice.member)
    game.fail("POST", f"/channels/{game.alice.dm_channel.id}/messages", 403, 50278)
    await game.alice.send("Burn the bridge")
    await game.wait(30 * MINUTE)
    assert game.text() == before
    await next_turn(game)
    await game.wait(80 * HOUR)
    assert game.text().count(f"{game.alice.mention}, who played **Crown**, has left") == 1
    assert "DMs closed" not in game.text()
    assert "You play" in (await game.spectator.slash("campaign join", side="Crown")).text


async def test_a_moderator_who_left_is_found_while_the_turn_waits_for_them(game):
    await game.mod.slash("turn resolve", force=True)
    game.guild.remove_member(game.mod.member)
    await game.wait(150 * HOUR)
    assert game.text().count("has no moderator") == 1
    assert "Manage Server" in (await game.alice.press(game.posts(), "Take over")).text
    admin = manager(game)
    await admin.press(game.posts(), "Take over")
    assert "Turn 2 is open" in (await admin.press(game.posts(), "Open turn 2")).text


async def test_deleting_removes_every_row_and_old_dms_stay_read(game):
    await game.alice.dm("Burn the bridge")
    await game.alice.slash("roll", dice="2d6")
    await next_turn(game)
    assert "Only this campaign's moderators" in (await game.alice.slash("mod delete")).text
    asked = await game.mod.slash("mod delete")
    assert rows(game)["campaigns"]
    await game.mod.press(asked, "Delete the campaign")
    assert "deleted Kessar" in game.posts()[-1].content
    left = {name for name, found in rows(game).items() if found}
    assert left <= {"alembic_version", "sqlite_sequence", "heartbeat", "players", "direct_messages"}
    await game.start(kind="freeform", name="Second")
    await game.restart()
    assert "Burn" not in str(rows(game))


async def test_a_move_brings_each_request_for_a_seat_once_whether_or_not_it_was_posted(game):
    askers = game.person("carol"), game.person("dave")
    await askers[0].slash("campaign join", side="Crown")
    game.fail("POST", f"/channels/{game.channel.id}/messages", 503)
    await askers[1].slash("campaign join", side="Crown")
    game.channel = game.guild.create_text_channel("new")
    await game.mod.slash("mod move", campaign="Kessar")
    requests = [post.content for post in game.posts() if "Let them in" in labels(post)]
    assert [sum(asker.mention in request for request in requests) for asker in askers] == [1, 1]


@pytest.mark.expects_faults
async def test_a_channel_deleted_while_the_database_fails_is_noticed_afterwards(game):
    await run_sql(game.settings.database_url, "ALTER TABLE campaigns RENAME TO away")
    game.env.backend.delete_channel(game.channel.id)
    await game.env.settle()
    await run_sql(game.settings.database_url, "ALTER TABLE away RENAME TO campaigns")
    await game.wait(2 * MINUTE)
    assert len(warnings(game.mod)) == 1


async def test_a_random_war_can_still_be_rerolled_after_a_move(table):
    await table.mod.slash("campaign create", name="Anywhere", scenario="random")
    there = table.guild.create_text_channel("there")
    await table.mod.slash("mod move", there, campaign="Anywhere")
    assert any("Reroll" in labels(post) for post in table.posts(there))
