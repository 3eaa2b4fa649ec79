"""Keeping the status file that `warturn health` reads."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

import discord
from discord.ext import commands

from bot.jobs import Jobs
from bot.jobs.job import Job
from bot.rules.text import counted
from bot.services.core.error_log import DAMAGED, alarms
from bot.services.hosting.database import is_damaged

log = logging.getLogger(__name__)

_REFRESH_SECONDS = 10
_RECONNECTING = timedelta(minutes=2)
"""How long a lost connection goes unreported.

Discord drops connections as a matter of routine, and they are back in seconds.
"""
_LONGEST_PASS = timedelta(minutes=10)
_MOST_FAILURES = 3
_ALARM_LASTS = timedelta(minutes=30)
"""How long an alarm is reported.

It outlasts the wait between two tries at a post, so it stays on while its cause does.
"""
_BETWEEN_LOOKS = timedelta(seconds=30)
_BETWEEN_READINGS = timedelta(minutes=5)
_REST_PER_READING = 500
"""The rest after reading the database is at least this many times as long as the reading took."""


class Health:
    def __init__(self, bot: commands.Bot) -> None:
        # None is the bot as a whole, which counts as connected once any one shard is.
        self._awaited: set[int | None] = {None, *(getattr(bot, "shard_ids", None) or ())}
        self._lost_at: dict[int | None, datetime] = {}
        self._bot = bot
        self._alarms: dict[str, datetime] = {}
        self._stuck = 0
        self._damaged = False
        self._read_at = discord.utils.utcnow()
        for prefix in ("on", "on_shard"):
            bot.add_listener(self._connected, f"{prefix}_connect")
            bot.add_listener(self._connected, f"{prefix}_resumed")
            bot.add_listener(self._lost, f"{prefix}_disconnect")

    async def _connected(self, shard: int | None = None) -> None:
        self._awaited.discard(shard)
        self._lost_at.pop(shard, None)

    async def _lost(self, shard: int | None = None) -> None:
        self._lost_at.setdefault(shard, discord.utils.utcnow())

    async def look(self) -> None:
        """Count the stuck posts, and now and then check the whole database for damage."""
        jobs: Jobs | None = getattr(self._bot, "jobs", None)
        if jobs is None:
            return
        if not self._damaged and self._read_at <= discord.utils.utcnow():
            began = time.monotonic()
            self._damaged = await asyncio.to_thread(is_damaged, jobs.database_url)
            rest = timedelta(seconds=time.monotonic() - began) * _REST_PER_READING
            self._read_at = discord.utils.utcnow() + max(rest, _BETWEEN_READINGS)
            if self._damaged:
                log.error(DAMAGED)
        self._stuck = await jobs.delivery.stuck()

    def problems(self, now: datetime) -> list[str]:
        found = []
        if self._awaited:
            found.append("Not connected to Discord yet.")
        elif (lost_for := now - min(self._lost_at.values(), default=now)) > _RECONNECTING:
            found.append(f"Cut off from Discord for {_minutes(lost_for)} minutes.")
        for job in sorted(Job.live, key=lambda job: job.doing):
            if job.failures >= _MOST_FAILURES:
                found.append(f"Failed {job.failures} times in a row while {job.doing}.")
            elif (late := now - job.pass_at) > _LONGEST_PASS:
                found.append(f"Stuck for {_minutes(late)} minutes while {job.doing}.")
        if self._stuck:
            found.append(f"Posts are stuck for {counted(self._stuck, 'destination')}.")
        if (jobs := getattr(self._bot, "jobs", None)) and jobs.registering.failures >= _MOST_FAILURES:
            found.append(f"Failed {jobs.registering.failures} times in a row while registering the slash commands.")
        if self._damaged:
            alarms.add(DAMAGED)
        while alarms:
            self._alarms[alarms.pop()] = now
        return found + sorted(alarm for alarm, at in self._alarms.items() if now - at < _ALARM_LASTS)


def _minutes(span: timedelta) -> int:
    return span // timedelta(minutes=1)


@asynccontextmanager
async def reporting_health(bot: commands.Bot, path: Path) -> AsyncIterator[None]:
    """Refresh the file from the event loop, so that a blocked loop or a dead process leaves it stale."""
    health, done = Health(bot), asyncio.Event()

    async def refresh() -> None:
        warned = False
        while not done.is_set():
            try:
                await asyncio.to_thread(_write, path, health.problems(discord.utils.utcnow()))
            except OSError as error:
                if not warned:
                    log.warning("Cannot write the status file, so `warturn health` will fail: %s", error)
                warned = True
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _REFRESH_SECONDS)
        with suppress(OSError):
            await asyncio.to_thread(path.unlink)

    looking = Job("checking the database", health.look, _BETWEEN_LOOKS)
    looking.wake()
    refreshing = asyncio.create_task(refresh(), name="reporting health")
    try:
        yield
    finally:
        done.set()
        await asyncio.gather(refreshing, looking.stop())


def _write(path: Path, problems: list[str]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_text(json.dumps({"at": time.time(), "problems": problems}), encoding="utf-8")
    partial.replace(path)
