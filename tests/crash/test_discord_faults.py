"""Discord refuses, fails or falls silent, over real HTTP, so discord.py's own retries are counted too."""

import signal

import pytest

from tests.crash.audit import audit, check_log
from tests.crash.stand_in import Fault

SLOW_DOWN = {"retry_after": 1000, "global": False}


@pytest.mark.parametrize(
    ("status", "body", "most"),
    [
        (403, {"code": 50013}, 3),
        (429, {"retry_after": 5, "global": False}, 35),
        (429, SLOW_DOWN, 1),
        (500, {}, 35),
        (503, {}, 8),
        (None, {}, 7),
    ],
    ids=["403", "short 429", "long 429", "500", "503", "time-out"],
)
async def test_a_report_waits_out_ten_bad_minutes_without_hammering(live, status, body, most):
    north = live.players[0]
    live.discord.fault = fault = Fault(f"POST /api/channels/{north.channel}/", status, body)
    for player in live.players:
        await player.order(1, 1, ready=True)
    await live.until(lambda: fault.hits)
    await live.wait(600)
    assert fault.hits <= most
    live.discord.fault = None
    await live.settle(hurry=True)
    assert audit(live)["turns resolved"] == 1
    assert b" ERROR " not in live.log


@pytest.mark.parametrize(
    ("status", "code"), [(503, 0), (None, 0), (403, 0), (403, 40333)], ids=["503", "time-out", "bare 403", "40333"]
)
async def test_no_turn_closes_until_missed_dms_can_be_read(live, status, code):
    north, south = live.players
    await north.order(1, 1, ready=True)
    await live.settle()
    await live.stop(signal.SIGKILL)
    await north.order(1, 2, ready=True)
    await south.order(1, 1, ready=True)
    live.discord.fault = fault = Fault(f"GET /api/channels/{north.user}/", status, {"code": code})
    await live.start()
    await live.until(lambda: fault.hits)
    await live.wait(600, step=20)
    assert fault.hits <= 8 and north.turn() == 1
    live.discord.fault = None
    await live.settle(hurry=True)
    tally = audit(live)
    assert (tally["orders with a receipt"], tally["turns resolved"]) == (3, 1)


async def test_a_global_rate_limit_that_outlasts_a_lease_only_delays_a_receipt(live):
    north, south = live.players
    live.discord.fault = fault = Fault("POST /api/channels/", 429, {"retry_after": 55, "global": True})
    await north.order(1, 1)
    await live.until(lambda: fault.hits == 3, hurry=True)
    await live.wait(20)
    lease = "SELECT 1 FROM destinations WHERE due_at > ?"
    assert live.query(lease, live.clock.now()), "another process could take the post"
    live.discord.fault = None
    await south.order(1, 1)
    await live.settle(hurry=True)
    assert (audit(live)["orders with a receipt"], live.discord.repeats_dropped) == (2, 0)


async def test_a_global_rate_limit_on_opening_a_dm_only_delays_the_briefings(rig):
    rig.discord.fault = fault = Fault("POST /api/users/@me/channels", 429, {"retry_after": 55, "global": True})
    await rig.start()
    await rig.until(lambda: fault.hits)
    await rig.wait(30)
    rig.discord.fault = None
    await rig.settle(hurry=True)
    assert [player.turn() for player in rig.players] == [1, 1]


async def test_a_post_whose_answer_never_comes_is_sent_again_within_the_nonce_window(live):
    north = live.players[0]
    live.discord.fault = fault = Fault(f"POST /api/channels/{north.user}/", None, after_posting=True)
    await north.order(1, 1)
    await live.until(lambda: fault.hits and north.is_answered())
    live.discord.fault = None
    await live.settle(hurry=True)
    assert live.discord.repeats_dropped == 1 and "repeats outside the nonce window" not in audit(live)


async def test_a_bot_flagged_as_spam_tells_its_host_and_keeps_the_receipt(live):
    north = live.players[0]
    live.discord.fault = fault = Fault(f"POST /api/channels/{north.user}/", 403, {"code": 20026})
    await north.order(1, 1)
    await live.until_health_says("flagged the bot as spam")
    assert b"flagged the bot as spam" in live.log and fault.hits == 1
    live.discord.fault = None
    await live.wait(900, step=30)
    await live.settle(hurry=True)
    assert audit(live)["orders with a receipt"] == 1


async def test_the_bot_plays_on_while_it_cannot_register_its_commands(rig):
    rig.discord.fault = Fault("PUT /api/applications", 503)
    await rig.start()
    await rig.settle()
    assert rig.players[0].turn() == 1
    await rig.until_health_says("while registering the slash commands")
    rig.discord.fault = None
    await rig.until_health_says("")
    assert b"Traceback" not in rig.log


@pytest.mark.parametrize(
    ("where", "status", "body"),
    [("/oauth2/", 403, {}), ("/oauth2/", 429, SLOW_DOWN), ("/oauth2/", 503, {}), ("/socket", 503, {})],
    ids=["403", "429", "503", "gateway"],
)
async def test_a_start_that_discord_turns_away_says_so_in_a_line(rig, where, status, body):
    rig.discord.fault = Fault(where, status, body)
    await rig.start(connected=False)
    assert await rig.ended() == 2
    assert rig.log.splitlines()[-1].startswith(b"Cannot reach Discord") and b"Traceback" not in rig.log
    check_log(rig)
