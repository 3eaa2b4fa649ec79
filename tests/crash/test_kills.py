"""The bot's process ends in mid-work."""

import signal

import pytest

from tests.crash.audit import audit
from tests.crash.stand_in import Fault


async def test_nothing_is_lost_to_kills_at_random_moments(rig):
    await rig.kill_often(4, "short")
    async with rig.playing("afterwards"):
        await rig.until(lambda: rig.players[0].turn() > 1)
    await rig.settle()
    assert audit(rig)["turns resolved"]


@pytest.mark.parametrize(("down", "dropped", "posted_again"), [(0, 1, 0), (600, 0, 1)])
async def test_a_post_cut_off_by_a_kill_is_repeated_only_outside_the_nonce_window(live, down, dropped, posted_again):
    north = live.players[0]
    live.discord.fault = Fault(f"POST /api/channels/{north.user}/", None, after_posting=True)
    await north.order(1, 1)
    await live.until(north.is_answered)
    await live.stop(signal.SIGKILL)
    live.discord.fault = None
    live.clock.skip(down)
    await live.start()
    await live.settle()
    tally = audit(live)
    assert (tally["repeats dropped by nonce"], tally["repeats outside the nonce window"]) == (dropped, posted_again)


async def test_sigterm_ends_it_cleanly_whatever_it_is_waiting_for(rig):
    # These requests are never answered, so a bot that waited for them would not end.
    async with rig.playing("sigterm"):
        for where in ("GET /api/users/@me", "PUT /api/applications", "GET /api/channels/101/", "POST /api/channels"):
            rig.discord.fault = fault = Fault(where, None)
            await rig.start(connected=False)
            await rig.until(lambda fault=fault: fault.hits)
            assert await rig.stop(signal.SIGTERM) == 0
        rig.discord.fault = None
        await rig.start()
        await rig.until(lambda: rig.players[0].turn() > 1 and not rig.players[0].is_answered())
        assert await rig.stop(signal.SIGTERM) == 0
    await rig.start()
    await rig.settle()
    assert audit(rig)["turns resolved"]
    assert b" ERROR " not in rig.log and b"Traceback" not in rig.log


async def test_a_letter_cut_off_by_a_kill_arrives_once(live):
    north, south = live.players
    live.discord.fault = fault = Fault(f"POST /api/channels/{south.user}/", None)
    await live.discord.dm(north.user, "To South: shall we talk?")
    await live.until(lambda: fault.hits)
    await live.stop(signal.SIGKILL)
    live.discord.fault = None
    await live.discord.dm(north.user, "To South: are you there?")
    await live.start()
    await live.settle()
    letters = [post.content for post in live.discord.posts(south.user) if "A letter from" in post.content]
    assert ["talk" in each for each in letters] == [True, False]
