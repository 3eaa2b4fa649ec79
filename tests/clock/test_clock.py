"""Deadlines and absences. The games are freeform, as those draw no board."""

import re

import discord
import pytest

from tests.table import HOUR, MINUTE


@pytest.fixture
async def game(table):
    return await table.start(kind="freeform")


async def hours_left(table):
    due = re.search(r"<t:(\d+):F>", (await table.mod.slash("campaign status")).text)[1]
    return round((int(due) - discord.utils.utcnow().timestamp()) / HOUR)


async def test_a_deadline_moves_either_way_and_a_pause_keeps_the_time_left(game):
    for when, left in (("+12h", 60), ("-1d", 36), ("last week", 36), ("-3d", 36)):
        answer = await game.mod.slash("turn deadline", when=when)
        assert ("<t:" in answer.text) == (when in ("+12h", "-1d"))
        assert await hours_left(game) == left
    await game.wait(6 * HOUR)
    await game.mod.slash("turn pause")
    async with game.bot_down():
        game.skip(100 * HOUR)
    await game.mod.slash("turn resume")
    assert await hours_left(game) == 30
    await game.mod.slash("turn pause")
    await game.wait(2 * HOUR)
    await game.mod.slash("turn resolve", force=True)
    await game.mod.slash("turn open")
    await game.wait(5 * HOUR)
    await game.mod.slash("turn resume")
    assert await hours_left(game) == 48
    await game.wait(38 * HOUR + MINUTE)
    async with game.bot_down():
        game.skip(500 * HOUR)
    assert await hours_left(game) == 10
    assert len(game.reports()) == 1


async def test_reminders_grace_and_the_pause_when_all_go_quiet(game):
    def reminders(player):
        return player.dms_since(0).count("is not in for")

    await game.mod.slash("mod settings", grace="2h")
    await game.bob.dm("ready")
    await game.wait(49 * HOUR)
    assert (reminders(game.alice), reminders(game.bob)) == (2, 0)
    assert "2 hours more for Crown" in game.text() and not game.reports()
    await game.wait(2 * HOUR)
    assert "Crown sent no orders" in game.reports()[0].content

    await game.alice.dm("mute")
    game.bob.close_dms()
    await game.mod.slash("mod settings", grace="none", deadline="2h")
    for _ in range(2):
        assert "paused" not in game.text()
        await game.mod.slash("turn open")
        await game.wait(2 * HOUR + MINUTE)
    assert reminders(game.alice) == 2
    assert game.text().count(f"{game.bob.mention} **League** is not in") == 4
    assert "I have paused the campaign" in game.text()


async def test_saved_orders_are_no_miss_but_silence_is_when_the_moderator_resolves(game):
    await game.mod.slash("mod settings", resolution="moderator", deadline="1h")
    await game.mod.slash("turn deadline", when="1h")
    for orders in ("", "Hold", "", ""):
        assert "paused" not in game.text()
        if orders:
            await game.alice.dm(orders)
        await game.wait(HOUR + MINUTE)
        await game.mod.slash("turn resolve", force=True)
        await game.mod.slash("turn open")
    assert "I have paused the campaign" in game.text()
