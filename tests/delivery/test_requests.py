"""What a turn costs against Discord's rate limit, and that nothing is lost by the saving."""

import re

import pytest
from sqlalchemy.exc import OperationalError

from benchmarks.club import ORDERS
from tests.table import HOUR, MINUTE, labels


def counted_since(table, start):
    made = ((each.method, each.path) for each in table.env.http_requests[start:])
    return [(method, path) for method, path in made if not path.startswith(("/interactions", "/webhooks"))]


def post_to(channel):
    return "POST", f"/channels/{channel.id}/messages"


async def both_ready(table):
    for player in (table.alice, table.bob):
        await player.dm("ready")


async def test_a_turn_takes_at_most_four_requests_besides_its_receipts(war):
    start, players = len(war.env.http_requests), (war.alice, war.bob)
    for player, orders in zip(players, ORDERS.values(), strict=True):
        await player.dm(f"{orders}\nready")
    await war.wait(HOUR)
    made = counted_since(war, start)
    assert [made.count(post_to(player.dm_channel)) for player in players] == [2, 2]
    assert all("To win" in player.dms[-1].content for player in players)
    assert len(made) - len(players) <= 4 and war.text().count("⚔️") == 3

    last = war.posts()[-1]
    assert re.search(r"-# Record `\w{64}`\n## Turn 2 is open\n.*-# Dice seed hash `\w{64}`$", last.content, re.DOTALL)
    assert {user.id for user in last.mentions} == {player.id for player in players}
    assert labels(last)[0] == "Give orders" and "Check the dice" in labels(last)
    assert [file.filename[-3:] for file in last.attachments] == ["png", "txt"]

    await war.wait(48 * HOUR)
    assert "## Turn 2:" in war.text()


@pytest.mark.expects_faults
async def test_a_joined_post_that_was_not_recorded_keeps_its_nonce(war, monkeypatch):
    outbox = war.bot.services.outbox
    sent = outbox.sent

    async def fail_once(parcel, *arguments, **named):
        if parcel.opening:
            monkeypatch.undo()
            raise OperationalError("", None, OSError("disk full"))
        return await sent(parcel, *arguments, **named)

    monkeypatch.setattr(outbox, "sent", fail_once)
    start = len(war.env.http_requests)
    await both_ready(war)
    await war.wait(3 * MINUTE)
    first, again = (each for each in war.env.http_requests[start:] if (each.method, each.path) == post_to(war.channel))
    assert first.json["nonce"] == again.json["nonce"] and "Turn 2 is open" in again.json["content"]


async def test_an_opening_outlives_a_report_that_discord_blocks(war):
    war.fail(*post_to(war.channel), 400, 200000, times=1)
    await both_ready(war)
    assert "## Turn 1:" not in war.text() and war.posts()[-1].content.startswith("## Turn 2 is open")


async def test_a_player_who_left_is_found_once_their_side_is_silent(war):
    war.guild.remove_member(war.alice.member)
    await war.mod.slash("turn resolve", force=True)
    await war.wait(11 * MINUTE)
    assert war.text().count(f"{war.alice.mention}, who played **Crown**, has left") == 1


async def test_a_moderator_who_left_is_found_by_the_fifth_turn_though_nothing_waits_for_them(war):
    war.guild.remove_member(war.mod.member)
    start = len(war.env.http_requests)
    for _ in range(4):
        await both_ready(war)
        await war.wait(20 * HOUR)
    assert not [path for _, path in counted_since(war, start) if "/members/" in path]
    await both_ready(war)
    await war.wait(11 * MINUTE)
    assert war.text().count("has no moderator") == 1
