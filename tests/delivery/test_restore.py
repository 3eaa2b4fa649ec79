"""A database that is older than what the bot has posted, and one that has forgotten old DMs."""

import asyncio
import io
import re
from contextlib import asynccontextmanager

import discord
import pytest
from sqlalchemy import NullPool

from bot.jobs import catch_up
from bot.rules.record.reading import read_record
from bot.rules.record.steps import finish
from bot.rules.record.verify import verify
from bot.storage.database import make_engine
from bot.storage.models import Base
from tests.databases import all_rows, run_sql
from tests.exports import export
from tests.table import HOUR, MINUTE, components

RESTORED = "restored from a backup"
DAY = 24 * HOUR


async def back_up(table):
    rows = await all_rows(table.settings.database_url)
    await table.wait(MINUTE)
    return rows


@asynccontextmanager
async def restoring(table, rows):
    """Put back every row and every counter, on either database."""
    url = table.settings.database_url
    await table.wait(MINUTE)
    async with table.bot_down():
        async with make_engine(url, poolclass=NullPool).begin() as connection:
            for each in reversed(Base.metadata.sorted_tables):
                await connection.execute(each.delete())
            if url.startswith("sqlite"):
                await connection.exec_driver_sql("DELETE FROM sqlite_sequence")
            for each in Base.metadata.sorted_tables:
                for row in rows[each.name]:
                    await connection.execute(each.insert().values(row._asdict()))
        if not url.startswith("sqlite"):
            await run_sql(url, "SELECT setval('windows_id_seq', (SELECT coalesce(max(id), 1) FROM windows))")
        yield
        table.skip(MINUTE)
    await table.wait(1)


async def restore(table, rows):
    async with restoring(table, rows):
        pass


async def play_turn(war, orders="U1 attack P7"):
    await war.alice.dm(f"{orders}\nready")
    await war.bob.dm("ready")
    await war.wait(MINUTE)


def messages_of(channel):
    return f"/channels/{channel.id}/messages"


def held(player):
    return [message for message in player.dms if "lacks the turn" in message.content]


def seeds_shown(table):
    return re.findall(r"Seed `(\w{64})`", table.text())


async def assert_verifies(table):
    [data] = [data for name, data in (await export(table)).items() if not name.endswith(".html")]
    verdict = verify(finish(read_record("record", io.BytesIO(data))))
    assert (verdict.difference, verdict.gaps) == (None, [])


@pytest.mark.parametrize("channel_readable", [True, False])
async def test_later_orders_are_held_and_the_turn_is_played_again_with_new_dice(war, channel_readable):
    await war.bob.dm("ready")
    backup = await back_up(war)
    await war.alice.dm("U1 attack P7\nready")
    await war.alice.dm("U3 recover\nready")
    lost_briefing = next(message for message in war.alice.dms if "Crown, turn 2\n" in message.content)
    if not channel_readable:
        war.fail("GET", messages_of(war.channel), 403, 50001)
    await restore(war, backup)

    assert war.text().count(RESTORED) == 1
    assert "/turn resume" in war.mod.dms_since(0)
    standing = (await war.alice.slash("orders")).text
    assert "**attack Saltmarsh**" in standing
    assert "**recover**" not in standing
    assert "You are not in" in (await war.bob.slash("orders")).text
    await war.restart()
    await war.wait(49 * HOUR)
    assert (war.text().count(RESTORED), len(war.reports()), len(held(war.alice))) == (1, 1, 1)
    assert "not opened yet" in (await war.alice.press(held(war.alice), "Use for turn 2")).text

    await war.mod.slash("turn resume")
    await war.wait(HOUR)
    assert len(war.reports()) == 1
    await play_turn(war)
    assert len(set(seeds_shown(war))) == 2
    assert "has closed" in (await war.alice.press(lost_briefing, "Ready")).text
    assert "**recover**" in (await war.alice.press(held(war.alice), "Use for turn 2")).text
    await assert_verifies(war)


async def test_several_lost_turns_and_the_same_backup_twice(war):
    backup = await back_up(war)
    for _ in range(2):
        await play_turn(war)
        await play_turn(war, "U2 recover")
        await war.alice.dm("U3 recover")
        await restore(war, backup)
        await war.mod.slash("turn resume")
    await play_turn(war)
    await play_turn(war, "U2 recover")
    offered = await war.alice.press(held(war.alice), "Use for turn 2")
    assert "**recover**" in (await war.alice.press(offered, "Use for turn 3")).text
    briefings = [message for message in war.alice.dms if "Crown, turn 2\n" in message.content]
    assert len({components(message)[1]["custom_id"] for message in briefings}) == 3
    assert len(set(seeds_shown(war))) == 6


async def test_a_backup_from_the_lobby(table):
    await table.mod.slash("campaign create", name="Kessar")
    await table.alice.slash("campaign join", side="Crown")
    backup = await back_up(table)
    await table.bob.slash("campaign join", side="League")
    await table.mod.slash("campaign start")
    await play_turn(table)
    await restore(table, backup)
    assert "back in its lobby" in table.text()
    await table.bob.slash("campaign join", side="League")
    await table.mod.slash("campaign start")
    assert "**attack Saltmarsh**" in (await table.alice.press(held(table.alice), "Use for turn 1")).text


@pytest.mark.parametrize("restored", [True, False], ids=["restore", "crash"])
async def test_a_locked_window_waits_for_the_check(war, monkeypatch, restored):
    taken = []
    commit = war.bot.services.turns._commit

    async def with_backup(*arguments):
        taken.append(await all_rows(war.settings.database_url))
        await (commit(*arguments) if restored else run_sql(url, stop))

    url, stop = war.settings.database_url, "UPDATE windows SET due_at = NULL"
    monkeypatch.setattr(war.bot.services.turns, "_commit", with_backup)
    await war.mod.slash("turn resolve", force=True)
    war.fail("GET", messages_of(war.channel), 500)
    await restore(war, taken[0])
    assert len(war.reports()) == restored
    war.stop_failing()
    await war.wait(HOUR)
    assert (len(war.reports()), RESTORED in war.text()) == (1, restored)
    await war.mod.slash("turn resolve", force=True)
    assert len(set(seeds_shown(war))) == 2
    await assert_verifies(war)


@pytest.mark.parametrize("lost", ["closed DMs", "ended", "resolved", "opened"])
async def test_what_only_the_channel_shows(table, lost):
    await table.start(kind="freeform")
    if lost == "opened":
        await table.mod.slash("turn resolve", force=True)
    backup = await back_up(table)
    for player in (table.alice, table.bob):
        player.close_dms()
    if lost == "ended":
        await table.mod.press(await table.mod.slash("mod end"), "End the campaign")
    elif lost != "opened":
        await table.mod.slash("turn resolve", force=True)
    if lost in ("closed DMs", "opened"):
        await table.mod.slash("turn open")
    await restore(table, backup)
    assert ("back at the ruling" if lost == "opened" else "back in turn 1") in table.text()


async def test_a_dm_that_overtakes_the_check_is_taken_back(war):
    await war.alice.dm("U1 attack P7")
    backup = await back_up(war)
    await war.mod.slash("turn resolve", force=True)
    war.fail("GET", messages_of(war.channel), 500)
    await restore(war, backup)
    await war.alice.dm("U1 recover\nready")
    await war.mod.slash("turn resolve", force=True)
    await war.restart()
    war.stop_failing()
    await war.wait(HOUR)
    assert len(war.reports()) == len(held(war.alice)) == 1
    assert "**attack Saltmarsh**" in (await war.alice.slash("orders")).text


async def test_ordinary_starts_raise_no_alarm_and_cost_one_request_a_place(war):
    await play_turn(war)
    await war.mod.press(await war.mod.slash("mod end"), "End the campaign")
    await war.start(name="Second")
    await play_turn(war)
    await war.mod.press(await war.mod.slash("turn undo"), "Reopen")
    await war.spectator.member.send(war.channel, f"-# Record `{'0' * 64}`")
    before = len(war.env.http_requests)
    await war.restart()
    reads = [each for each in war.env.http_requests[before:] if each.method == "GET" and "/messages" in each.path]
    assert RESTORED not in war.text()
    assert len(reads) == 3


async def test_old_dms_are_forgotten_and_never_taken_again(war):
    old = await war.alice.send("U1 attack P7")
    await war.mod.slash("turn resolve", force=True)
    await war.mod.slash("turn pause")
    standing = await war.alice.send("U2 recover")
    await war.alice.dm("help")
    await war.start(war.guild.create_text_channel("other"), name="Second", players=(war.bob, war.spectator))
    await war.bob.dm("U7 recover")
    asked = war.bob.dms[-1]
    async with war.bot_down():
        war.skip(32 * DAY)
    assert [row.id for row in (await all_rows(war.settings.database_url))["direct_messages"]] == [standing.id]
    before = len(war.alice.dms)
    await war.restart()
    assert len(war.alice.dms) == before
    assert "changed nothing" in await war.alice.edit(old, "U1 recover")
    await war.restart()
    assert len(war.alice.dms) == before + 1
    assert "✅ `U3`" in await war.alice.edit(standing, "U2 recover\nU3 recover")
    assert "has expired" in (await war.bob.press(asked, components(asked)[0]["label"])).text


async def test_catching_up_is_paced(war, monkeypatch):
    monkeypatch.setattr(catch_up, "REQUESTS_A_SECOND", 1)
    times, history = [], discord.PartialMessageable.history

    def timed(channel, **options):
        times.append(asyncio.get_running_loop().time())
        return history(channel, **options)

    monkeypatch.setattr(discord.PartialMessageable, "history", timed)
    async with war.bot_down():
        await war.alice.send("U1 attack P7")
    await war.wait(10)
    assert "**attack Saltmarsh**" in war.alice.dms[-1].content
    assert len(times) == 3
    assert times[-1] - times[0] > 1.5


async def test_a_replay_keeps_its_dice_and_waits(war):
    await play_turn(war)
    await war.mod.press(await war.mod.slash("turn undo"), "Replay")
    backup = await back_up(war)
    await war.mod.press(war.posts(), "Replay now")
    await restore(war, backup)
    assert "back at the replay" in war.text()
    await war.mod.press(war.posts(), "Replay now")
    await assert_verifies(war)


async def test_an_end_that_only_the_dms_show(war):
    while "The end of the war" not in war.text():
        backup = await back_up(war)
        await war.mod.slash("turn resolve", force=True)
    war.fail("GET", messages_of(war.channel), 403, 50001)
    await restore(war, backup)
    assert RESTORED in war.text()
    await war.mod.slash("turn resolve", force=True)
    await war.mod.press(await war.mod.slash("turn undo"), "Reopen")
    war.stop_failing()
    await war.restart()
    assert war.text().count(RESTORED) == 1


async def test_an_imports_post_raises_no_alarm(war):
    await war.mod.slash("turn resolve", force=True)
    await war.mod.slash("turn pause")
    [record] = [(name, data) for name, data in (await export(war)).items() if not name.endswith(".html")]
    other = war.guild.create_text_channel("other")
    await war.mod.slash("mod import", other, file=record)
    assert "-# Record" in war.text(other)
    await war.restart()
    assert RESTORED not in war.text(other)
