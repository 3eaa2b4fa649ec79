"""The background jobs: resolving due turns, delivering the outbox, catching up on DMs, and watching servers."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

from discord.ext import commands

from bot.jobs.catch_up import CatchUp
from bot.jobs.delivery import Delivery
from bot.jobs.gateway import Gateway
from bot.jobs.intake import Intake
from bot.jobs.job import LONGEST_SLEEP, Job
from bot.jobs.registering import Registering
from bot.jobs.watch import Watch
from bot.services import Services
from bot.services.core.error_log import log_fault
from bot.services.core.transactions import Duty
from bot.shards import Shards

log = logging.getLogger(__name__)

_LAST_BEAT_SECONDS = 3


class Jobs:
    def __init__(self, client: commands.Bot, services: Services, shards: Shards, poll: timedelta) -> None:
        self._client = client
        self._services = services
        self.database_url = services.transactions.database.url
        self._hears_dms = shards.hear_dms
        services.transactions.hears_dms = shards.hear_dms
        services.transactions.hear_out = self._hear_out
        self._gateway = Gateway(client)
        self._disconnected = set(shards.ids)
        # A shared database is polled, because another process's commit wakes nothing here.
        sleep = poll if services.transactions.database.is_shared else LONGEST_SLEEP
        # Losses of shard 0 are counted, to show one that came and went while something else was awaited.
        self._losses = 0
        # These are counts and not a flag, because another gap can open while one is being written down.
        self._gaps_seen, self._gaps_noted = 1, 0
        self.intake = Intake(client, services)
        self.delivery = Delivery(client, services, self.intake)
        self._catch_up = CatchUp(client, services, self.intake)
        self._watch = Watch(client, services, shards)
        self._jobs = {
            Duty.TURNS: Job("resolving turns", self._run_turns, sleep),
            Duty.DELIVERY: Job("delivering the outbox", self.delivery.run, sleep),
            Duty.CATCH_UP: Job("catching up on DMs", self._run_catch_up),
            Duty.CHECKS: Job("checking channels and members", self._run_watch, sleep),
        }
        self.registering = Registering(client.tree)
        self._registering = Job("registering the slash commands", self.registering.run) if shards.hear_dms else None
        services.transactions.wakers = {duty: job.wake for duty, job in self._jobs.items()}

    @property
    def _listening(self) -> bool:
        """Say whether this process is connected to shard 0, the only one to which Discord sends DMs."""
        return self._hears_dms and 0 not in self._disconnected

    async def start(self) -> None:
        # A command can arrive before the gateway is reported ready, and must find the DMs marked unread.
        if self._hears_dms:
            await self._services.missed_dms.mark()
        if self._registering:
            self._registering.wake()
        self.wake()

    def wake(self) -> None:
        for job in self._jobs.values():
            job.wake()

    def server_changed(self, guild_id: int | None) -> None:
        self._watch.changed(guild_id)
        self._jobs[Duty.CHECKS].wake()

    async def _run_watch(self) -> datetime | None:
        # Until the servers have arrived, every one of them looks as if it had removed the bot.
        return await self._watch.run() if not self._disconnected and self._client.is_ready() else None

    def gateway_lost(self, shard: int = 0) -> None:
        self._disconnected.add(shard)
        if shard == 0:
            self._losses += 1

    def gateway_resumed(self, shard: int = 0) -> None:
        """Note that a shard is connected again, and wake the jobs. On a resume, Discord replays what was missed."""
        self._disconnected.discard(shard)
        self.wake()

    def gateway_restarted(self, shard: int = 0) -> None:
        """Note that a shard has a new session. Discord replays nothing in one, so shard 0 may have missed DMs."""
        if shard == 0:
            self.dms_missed()
        self.gateway_resumed(shard)

    def dms_missed(self) -> None:
        """Note that DMs may have been missed.

        No turn closes until the gap is stored and its campaign's DMs are read back.
        """
        self._gaps_seen += 1
        self._jobs[Duty.CATCH_UP].wake()

    async def _run_catch_up(self) -> datetime | None:
        if not self._listening:
            return None
        while (seen := self._gaps_seen) != self._gaps_noted:
            await self._services.missed_dms.mark()
            self._gaps_noted = seen
            self._jobs[Duty.TURNS].wake()
        return await self._catch_up.run()

    async def _run_turns(self) -> datetime | None:
        if self._hears_dms and not self._misses_nothing:
            return None
        return await self._services.turns.run_due()

    @property
    def _misses_nothing(self) -> bool:
        return self._listening and self._gaps_seen == self._gaps_noted

    async def _hear_out(self) -> datetime | None:
        """Wait for the DMs sent so far, and return the time up to which none is missing, or None if that is unknown.

        An order that is on its way, or was not heard, must not miss its turn.
        """
        if not self._misses_nothing:
            return None
        losses = self._losses
        heard_at = await self._gateway.sound()
        await self.intake.settled()
        return heard_at if losses == self._losses and self._misses_nothing else None

    async def stop(self) -> None:
        jobs = filter(None, (*self._jobs.values(), self._registering))
        await asyncio.gather(*(job.stop() for job in jobs))
        await self.delivery.stop()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._services.turns.beat(), _LAST_BEAT_SECONDS)
        except Exception as error:
            log_fault(log, "noting the time of stopping", error)
