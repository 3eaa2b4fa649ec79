"""`warturn health`, asked about a bot that is really running."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.crash.stand_in import Fault


async def until_health_says(rig, words):
    await rig.until(lambda: words in rig.problems() if words else not rig.problems(), hurry=True)


@pytest.mark.parametrize(("shards", "lost"), [(1, 0), (2, 0), (2, 1)])
async def test_a_lost_gateway_is_unhealthy_until_it_is_back(rig, shards, lost):
    rig.environment["SHARD_COUNT"] = str(shards)
    await rig.start()
    await rig.until(lambda: len(rig.discord.sockets) == shards, hurry=True)
    await until_health_says(rig, "")
    rig.discord.fault = Fault("GET /socket", 503)
    await rig.discord.sockets[lost].close(code=4000)
    await until_health_says(rig, "Cut off from Discord")
    rig.discord.fault = None
    await until_health_says(rig, "")
    assert await rig.stop(signal.SIGTERM) == 0
    assert rig.problems().startswith("Not running")


async def test_a_shard_that_never_connects_is_unhealthy(rig):
    rig.environment["SHARD_COUNT"] = "2"
    rig.discord.fault = fault = Fault("GET /socket", 503, spared=1)
    await rig.start()
    await rig.until(lambda: fault.hits > 3, hurry=True)
    assert rig.problems()
    rig.discord.fault = None
    await until_health_says(rig, "")


async def test_a_stuck_scheduler_is_unhealthy_until_it_moves(live):
    await live.fall_due_in_ten_minutes()
    await until_health_says(live, "")
    with closing(sqlite3.connect(live.store.path, timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        await until_health_says(live, "while resolving turns")
    await until_health_says(live, "")
    await live.until(lambda: live.players[0].turn() == 2, hurry=True)
