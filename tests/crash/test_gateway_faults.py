"""The gateway falls silent, or closes for good, over a real websocket."""

import signal
import time

import pytest

from bot.render.core.actions import Action
from tests.crash.audit import audit, check_log
from tests.crash.rig import MODERATOR, receipted_turn
from tests.crash.stand_in import Fault

UNANSWERED = b"gateway does not answer"


def phase(rig):
    return rig.query("SELECT phase FROM windows WHERE turn = 1")[0][0]


async def assert_it_counted_in_turn_1(rig, player):
    await rig.until(lambda: player.turn() == 2, hurry=True)
    await rig.settle(hurry=True)
    assert receipted_turn(player.answers()[-1]) == 1
    assert audit(rig)["turns resolved"] == 1


@pytest.mark.parametrize("recovers", [True, False], ids=["same session", "new session"])
async def test_a_dm_sent_into_a_silent_gateway_before_the_deadline_counts(live, recovers):
    north = live.players[0]
    await live.discord.slash(MODERATOR, north.channel, "turn deadline", when="1m")
    await live.until(lambda: live.discord.replies)
    await live.wait(30)
    live.discord.fall_silent()
    await north.order(1, 2)
    await live.wait(35)
    await live.until(lambda: UNANSWERED in live.log or phase(live) != "OPEN")
    assert phase(live) == "OPEN"
    if recovers:
        await live.discord.speak_again()
    await assert_it_counted_in_turn_1(live, north)


@pytest.mark.parametrize(("silent", "by_button"), [(True, False), (False, False), (True, True)])
async def test_a_moderator_on_another_shard_cannot_close_a_turn_ahead_of_shard_0(rig, silent, by_button):
    north, discord = rig.players[0], rig.discord
    rig.environment["SHARD_COUNT"] = "2"
    await rig.start()
    await rig.until(lambda: len(discord.sockets) == 2, hurry=True)
    await rig.settle()
    if silent:
        discord.fall_silent()
    else:
        discord.fault = Fault("GET /socket", 503)
        await discord.socket.close(code=4000)
        await rig.until(lambda: discord.fault.hits)
    await north.order(1, 2)
    if by_button:
        [ids] = rig.query("SELECT id, window_id FROM campaigns")
        await discord.press(MODERATOR, north.channel, Action.RESOLVE.id(*ids, 1), shard=1)
    else:
        await discord.slash(MODERATOR, north.channel, "turn resolve", shard=1, force=True)
    await rig.until(lambda: discord.replies, hurry=True)
    assert "as soon as I have read" in discord.replies[0]
    discord.fault = None
    await assert_it_counted_in_turn_1(rig, north)


async def test_a_close_prompts_its_own_frame_and_a_crowd_shares_one(live):
    north, discord = live.players[0], live.discord
    before, began = discord.heartbeats, time.monotonic()
    for _ in range(20):
        await discord.slash(MODERATOR, north.channel, "turn resolve", force=True)
    await live.until(lambda: len(discord.replies) == 20 and north.turn() > 1)
    assert discord.replies.count("Resolving turn 1.") == 1
    assert 1 <= discord.heartbeats - before <= 2 + (time.monotonic() - began) / 0.75


@pytest.mark.parametrize("silent", [False, True])
async def test_a_stop_leaves_a_heartbeat_only_if_the_gateway_answers(live, silent):
    await live.until(lambda: live.query("SELECT 1 FROM heartbeat"))
    if silent:
        live.discord.fall_silent()
    await live.wait(5)
    stopped_at = live.clock.now()
    assert await live.stop(signal.SIGTERM) == 0
    assert bool(live.query("SELECT 1 FROM heartbeat WHERE at >= ?", stopped_at)) != silent
    assert b"Traceback" not in live.log


@pytest.mark.parametrize(
    ("shards", "code", "said"), [(1, 4004, b"Reset Token"), (2, 4004, b"Reset Token"), (1, 4011, b"SHARD_COUNT")]
)
async def test_a_connection_that_discord_closes_for_good_is_explained(rig, shards, code, said):
    rig.environment["SHARD_COUNT"] = str(shards)
    await rig.start()
    await rig.until(lambda: len(rig.discord.sockets) == shards, hurry=True)
    await rig.discord.socket.close(code=code)
    assert await rig.ended() == 2
    assert said in rig.log and b"Traceback" not in rig.log
    check_log(rig)
