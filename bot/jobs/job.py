"""The loop behind each background job.

It runs when a commit wakes it or its next row is due, and survives any exception.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any, ClassVar
from weakref import WeakSet

import discord
from discord.ext import tasks

from bot.services.core.error_log import log_fault
from bot.services.core.retry import back_off

log = logging.getLogger(__name__)

LONGEST_SLEEP = timedelta(hours=1)
LOCKED_PAUSE = timedelta(seconds=1)
"""How long to wait when a due row cannot be claimed.

On PostgreSQL, a lost connection can hold a row's lock for minutes.
"""
_STOP_SECONDS = 2


class Job:
    """A background task that calls `work`, which does what is due and returns when the next thing will be."""

    live: ClassVar[WeakSet["Job"]] = WeakSet()
    """This process's jobs, for the health check."""

    def __init__(
        self, doing: str, work: Callable[[], Awaitable[datetime | None]], longest_sleep: timedelta = LONGEST_SLEEP
    ) -> None:
        self._longest_sleep = longest_sleep
        self.doing = doing
        self._work = work
        self.failures = 0
        self._wanted = False
        self._stopped = False
        self._running: asyncio.Task[None] | None = None
        self._alarm: tasks.Loop[Any] | None = None
        self._alarm_at = math.inf
        """When the alarm goes off, by the loop's clock, which stands still while the host is suspended."""
        self.pass_at = discord.utils.utcnow()
        """When the pass that is under way began, or the next one should."""
        Job.live.add(self)

    def wake(self) -> None:
        self._wanted = True
        if not self._stopped and (self._running is None or self._running.done()):
            self._running = asyncio.create_task(self._run(), name=self.doing)

    async def stop(self) -> None:
        self._stopped = True
        Job.live.discard(self)
        if self._alarm:
            self._alarm.cancel()
        if self._running:
            # It may be waiting for a Discord that does not answer. Whatever is cut off is still due at the next start.
            # Only a stop may cancel a request: one that is cancelled in a global rate limit blocks all later ones.
            await asyncio.wait([self._running], timeout=_STOP_SECONDS)
            self._running.cancel()
            await asyncio.gather(self._running, return_exceptions=True)

    async def _run(self) -> None:
        sleep = longest = self._longest_sleep
        while (self._wanted or sleep <= timedelta()) and not self._stopped:
            self._wanted = False
            self.pass_at = discord.utils.utcnow()
            try:
                due_at = await self._work()
            except Exception as error:
                log_fault(log, self.doing, error)
                self.failures += 1
                sleep = back_off(self.failures, longest=timedelta(minutes=1))
                break
            self.failures = 0
            sleep = min(due_at - discord.utils.utcnow(), longest) if due_at else longest
        if not self._stopped:
            self._set_alarm(sleep)

    def _set_alarm(self, sleep: timedelta) -> None:
        self.pass_at = discord.utils.utcnow() + sleep
        # Most passes end long before their alarm. One that goes off too soon costs less than a new one each time.
        if self._alarm_at <= (alarm_at := asyncio.get_running_loop().time() + sleep.total_seconds()):
            return
        self._alarm_at = alarm_at

        # This is a loop of discord.py's, and not a bare timer, so that the simulator's clock drives it too.
        @tasks.loop(seconds=sleep.total_seconds(), count=2)
        async def alarm() -> None:
            if alarm.current_loop:
                self._alarm_at = math.inf
                self.wake()

        if self._alarm:
            self._alarm.cancel()
        self._alarm = alarm
        alarm.start()
