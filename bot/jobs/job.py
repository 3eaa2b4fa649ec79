"""A job runs when a commit wakes it or its next row is due, and survives any exception."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any

import discord
from discord.ext import tasks

from bot.services.faults import log_fault
from bot.services.retry import back_off

log = logging.getLogger(__name__)

_LONGEST_SLEEP = timedelta(hours=1)
_STOP_SECONDS = 2


class Job:
    """`work` does what is due, and returns when the next thing will be."""

    def __init__(self, doing: str, work: Callable[[], Awaitable[datetime | None]]) -> None:
        self._doing = doing
        self._work = work
        self._failures = 0
        self._wanted = False
        self._stopped = False
        self._running: asyncio.Task[None] | None = None
        self._alarm: tasks.Loop[Any] | None = None

    def wake(self) -> None:
        self._wanted = True
        if not self._stopped and (self._running is None or self._running.done()):
            self._running = asyncio.create_task(self._run(), name=self._doing)

    async def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm.cancel()
        if self._running:
            # It may be waiting for a Discord that does not answer. Whatever is cut off is still due at the next start.
            await asyncio.wait([self._running], timeout=_STOP_SECONDS)
            self._running.cancel()
            await asyncio.gather(self._running, return_exceptions=True)

    async def _run(self) -> None:
        sleep = _LONGEST_SLEEP
        while (self._wanted or sleep <= timedelta()) and not self._stopped:
            self._wanted = False
            try:
                due_at = await self._work()
            except Exception as error:
                log_fault(log, self._doing, error)
                self._failures += 1
                sleep = back_off(self._failures, longest=timedelta(minutes=1))
                break
            self._failures = 0
            sleep = min(due_at - discord.utils.utcnow(), _LONGEST_SLEEP) if due_at else _LONGEST_SLEEP
        if not self._stopped:
            self._set_alarm(sleep)

    def _set_alarm(self, sleep: timedelta) -> None:
        # A loop of discord.py's, and not a bare timer, so that the simulator's clock drives it too.
        @tasks.loop(seconds=sleep.total_seconds(), count=2)
        async def alarm() -> None:
            if alarm.current_loop:
                self.wake()

        if self._alarm:
            self._alarm.cancel()
        self._alarm = alarm
        alarm.start()
