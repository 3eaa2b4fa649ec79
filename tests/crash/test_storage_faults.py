"""The database stops taking writes, and later takes them again."""

import re
import signal
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager

import pytest

from tests.crash.audit import audit
from tests.crash.stand_in import Fault


@contextmanager
def full_disk(rig):
    rig.fill_disk()
    yield
    rig.fill_disk(full=False)


@contextmanager
def held_by_another_program(rig):
    with closing(sqlite3.connect(rig.store.path, timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("outage", [full_disk, held_by_another_program])
async def test_an_order_gets_no_receipt_until_it_is_stored_and_then_counts(live, outage):
    north, south = live.players
    await south.order(1, 1, ready=True)
    await live.settle()
    with outage(live):
        await north.order(1, 2, ready=True)
        await live.until(north.was_warned)
        requests, logged = live.discord.requests, len(live.log)
        await live.wait(600)
        assert not north.answers()
        assert live.discord.requests - requests <= 5
        # Each job backs off to one try a minute.
        assert max(Counter(re.findall(rb" ERROR (.*)", bytes(live.log[logged:]))).values(), default=0) <= 15
    await live.until(lambda: north.turn() == 2, hurry=True)
    await live.settle(hurry=True)
    tally = audit(live)
    assert (tally["orders with a receipt"], tally["turns resolved"]) == (2, 1)


async def test_play_goes_on_after_the_disk_fills_in_mid_work(live):
    north = live.players[0]
    async with live.playing("disk"):
        for turn in (2, 3):
            await live.until(lambda: live.discord.sending)
            with full_disk(live):
                requests = live.discord.requests
                await live.wait(300)
                assert live.discord.requests - requests <= 30
            await live.until(lambda turn=turn: north.turn() >= turn, hurry=True)
    await live.settle(hurry=True)
    assert audit(live)["turns resolved"] >= 2
    assert b"disk I/O error" in live.log


async def test_on_a_full_disk_it_stops_cleanly_and_says_why_it_cannot_start(live):
    north = live.players[0]
    live.fill_disk()
    assert await live.stop(signal.SIGTERM) == 0
    await north.order(1, 1)

    live.discord.fault = fault = Fault("GET /api/users/@me", 500)
    await live.start(connected=False)
    await live.until(lambda: fault.hits)
    live.fill_disk()
    live.discord.fault = None
    assert await live.ended() == 2
    assert b"disk I/O error" in live.log.splitlines()[-1] and b"Traceback" not in live.log

    await live.start()
    await live.settle()
    assert audit(live)["orders with a receipt"] == 1
