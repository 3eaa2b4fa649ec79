"""The bot's process ends in mid-work."""

import io
import signal

import pytest
from PIL import Image

from tests.crash.audit import audit
from tests.crash.rig import open_rig
from tests.crash.stand_in import Fault
from tests.photos import picture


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
    assert b" ERROR " not in rig.log and b"Traceback" not in rig.log, rig.log.decode()


async def test_letters_a_private_picture_and_a_gift_cut_off_by_a_kill_arrive_once(linux, tmp_path):
    async with open_rig(tmp_path, campaigns=0) as rig:
        sides = (f'[[sides]]\nname = "{name}"\ncounters = {{ gold = 40 }}' for name in ("North", "South"))
        await rig.add_campaigns(1, "\n".join(('kind = "freeform"', *sides)))
        (north, south), discord = rig.players, rig.discord
        await rig.start()
        await rig.settle()
        discord.fault = fault = Fault(f"POST /api/channels/{south.user}/", None)
        await discord.dm(north.user, "To South: shall we talk?", [("plan.png", picture("red"))])
        await rig.until(lambda: fault.hits)
        await discord.slash(north.user, north.channel, "sheet give", to="South", counter="gold", amount=10)
        await rig.until(lambda: discord.replies)
        await rig.stop(signal.SIGKILL)
        # Discord's link to the picture has expired.
        discord.fault = Fault("GET /files/", 404)
        await discord.dm(north.user, "To South: are you there?")
        await rig.start()
        await rig.settle()
        _, first, gift, second = discord.posts(south.user)
        assert "talk" in first.content and "gave South 10 gold" in gift.content and "there" in second.content
        assert Image.open(io.BytesIO(first.files["plan.png"])).getpixel((0, 0)) == (255, 0, 0)
        await discord.slash(south.user, south.channel, "sheet show")
        await rig.until(lambda: discord.replies[1:])
        assert "gold** · 50" in discord.replies[1]
