"""`warturn health`, asked about a bot that is really running."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.crash.stand_in import Fault


@pytest.mark.parametrize(("shards", "lost"), [(1, 0), (2, 0), (2, 1)])
async def test_a_lost_gateway_is_unhealthy_until_it_is_back(rig, shards, lost):
    rig.environment["SHARD_COUNT"] = str(shards)
    await rig.start()
    await rig.until(lambda: len(rig.discord.sockets) == shards, hurry=True)
    await rig.until_health_says("")
    rig.discord.fault = Fault("GET /socket", 503)
    await rig.discord.sockets[lost].close(code=4000)
    await rig.until_health_says("Cut off from Discord")
    rig.discord.fault = None
    await rig.until_health_says("")
    assert await rig.stop(signal.SIGTERM) == 0
    assert rig.problems().startswith("Not running")


async def test_a_shard_that_never_connects_is_unhealthy(rig):
    rig.environment["SHARD_COUNT"] = "2"
    rig.discord.fault = fault = Fault("GET /socket", 503, spared=1)
    await rig.start()
    await rig.until(lambda: fault.hits > 3, hurry=True)
    assert rig.problems()
    rig.discord.fault = None
    await rig.until_health_says("")


async def test_a_stuck_scheduler_is_unhealthy_until_it_moves(live):
    await live.fall_due_in_ten_minutes()
    await live.until_health_says("")
    with closing(sqlite3.connect(live.store.path, timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        await live.until_health_says("while resolving turns")
    await live.until_health_says("")
    await live.until(lambda: live.players[0].turn() == 2, hurry=True)


async def test_posts_that_do_not_get_through_are_unhealthy_until_they_do(live):
    north = live.players[0]
    live.discord.fault = fault = Fault(f"POST /api/channels/{north.user}/", 429, {"retry_after": 1800, "global": False})
    await north.order(1, 1)
    await live.until(lambda: fault.hits)
    await live.until_health_says("Posts are stuck for 1 destination.")
    live.discord.fault = None
    await live.wait(1800, step=30)
    await live.settle(hurry=True)
    await live.until_health_says("")


async def test_a_malformed_database_is_unhealthy_though_no_job_reads_the_damage(rig):
    [(page,)] = rig.query("SELECT rootpage FROM sqlite_master WHERE name = 'rolls'")
    [(size,)] = rig.query("PRAGMA page_size")
    with closing(sqlite3.connect(rig.store.path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    await rig.start()
    await rig.settle()
    await rig.until_health_says("")
    with rig.store.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    await rig.until_health_says("database file is damaged")
