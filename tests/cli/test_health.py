import asyncio
import json
import logging
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import timedelta
from weakref import WeakSet

import discord
import pytest

from bot import cli
from bot.client import create_bot
from bot.jobs.health import Health, reporting_health
from bot.jobs.job import Job
from bot.services.core.error_log import alarms, log_fault
from tests.table import HOUR, MINUTE


@pytest.fixture(autouse=True)
def own_process(tmp_path, monkeypatch):
    monkeypatch.setenv("HEALTH_FILE", str(tmp_path / "health.json"))
    monkeypatch.setattr(Job, "live", WeakSet())
    alarms.clear()


@pytest.fixture
def ask(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["warturn", "health", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, capsys.readouterr().out

    return run


def problems(health, minutes=0):
    return " ".join(health.problems(discord.utils.utcnow() + timedelta(minutes=minutes)))


async def test_sleeping_jobs_and_a_short_reconnection_are_healthy_and_a_lost_gateway_is_not(table):
    health = Health(table.bot)
    assert problems(health) == "Not connected to Discord yet."
    await table.gateway("connect")
    assert Job.live
    for _ in range(3):
        await table.wait(HOUR - MINUTE)
        assert not problems(health)
    await table.gateway("disconnect")
    await table.wait(MINUTE)
    assert not problems(health)
    await table.gateway("disconnect")
    await table.wait(2 * MINUTE)
    assert problems(health) == "Cut off from Discord for 3 minutes."
    await table.gateway("resumed")
    assert not problems(health)
    table.skip(2 * HOUR)
    assert "while resolving turns" in problems(health), "an alarm that never rang"


@pytest.mark.expects_faults
async def test_a_job_that_hangs_or_keeps_failing_is_named():
    health, outcomes = Health(create_bot()), asyncio.Queue()

    async def work():
        outcome = await outcomes.get()
        outcomes.task_done()
        if outcome:
            raise outcome

    async def finish(outcome):
        job.wake()
        outcomes.put_nowait(outcome)
        await outcomes.join()

    job = Job("counting sheep", work)
    job.wake()
    await asyncio.sleep(0)
    assert "sheep" not in problems(health, minutes=9)
    assert "Stuck for 11 minutes while counting sheep." in problems(health, minutes=11)
    for _ in range(3):
        assert "sheep" not in problems(health)
        await finish(OSError("No space left on device"))
    assert "Failed 3 times in a row while counting sheep." in problems(health)
    await finish(None)
    assert "sheep" not in problems(health, minutes=59)
    await job.stop()


@pytest.mark.expects_faults
def test_damage_that_a_query_meets_is_reported_at_once(tmp_path):
    health, path = Health(create_bot()), tmp_path / "war.db"
    path.write_bytes(b"junk" * 1024)
    with closing(sqlite3.connect(path)) as connection, pytest.raises(sqlite3.DatabaseError) as met:
        connection.execute("SELECT * FROM campaigns")
    log_fault(logging.getLogger(), "storing a DM", met.value)
    assert "database file is damaged" in problems(health)


async def test_the_command_reads_what_the_bot_writes_until_it_stops(ask, tmp_path):
    path = tmp_path / "health.json"
    async with asyncio.timeout(60), reporting_health(create_bot(), path):
        while not path.exists():
            await asyncio.sleep(0.01)
        assert ask() == (1, "Not connected to Discord yet.\n")
    status, said = ask()
    assert status == 1 and said.startswith("Not running")


def test_a_stale_or_damaged_status_is_unhealthy(ask, tmp_path):
    (tmp_path / "health.json").write_text(json.dumps({"at": time.time() - 90, "problems": []}))
    status, said = ask("--json")
    assert status == 1 and "Stopped or frozen" in json.loads(said)["problems"][0]
    for damaged in (b"", b"[]", b"\xff", b'{"at": "noon"}'):
        (tmp_path / "health.json").write_bytes(damaged)
        status, said = ask()
        assert status == 1 and "not Warturn's status file" in said


def test_a_fresh_status_is_healthy_and_needs_neither_discord_nor_the_database(tmp_path):
    (tmp_path / "health.json").write_text(json.dumps({"at": time.time(), "problems": []}))
    command = [sys.executable, "-X", "importtime", "-c", "import bot.cli; bot.cli.main()", "health"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "Healthy.\n")
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"discord", "sqlalchemy"}
