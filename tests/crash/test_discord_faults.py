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


@pytest.mark.parametrize("status", [503, None], ids=["503", "time-out"])
async def test_no_turn_closes_until_missed_dms_can_be_read(live, status):
    north, south = live.players
    await north.order(1, 1, ready=True)
    await live.settle()
    await live.stop(signal.SIGKILL)
    await north.order(1, 2, ready=True)
    await south.order(1, 1, ready=True)
    live.discord.fault = fault = Fault(f"GET /api/channels/{north.user}/", status)
    await live.start()
    await live.until(lambda: fault.hits and south.is_answered())
    await live.wait(600)
    assert fault.hits <= 8 and north.turn() == 1
    live.discord.fault = None
    await live.settle(hurry=True)
    tally = audit(live)
    assert (tally["orders with a receipt"], tally["turns resolved"]) == (3, 1)


@pytest.mark.parametrize(("status", "body"), [(403, {}), (429, SLOW_DOWN), (503, {})], ids=["403", "429", "503"])
async def test_a_start_that_discord_turns_away_says_so_in_a_line(rig, status, body):
    rig.discord.fault = Fault("PUT /api/applications", status, body)
    await rig.start(connected=False)
    assert await rig.ended() == 2
    assert rig.log.splitlines()[-1].startswith(b"Cannot reach Discord") and b"Traceback" not in rig.log
    check_log(rig)
