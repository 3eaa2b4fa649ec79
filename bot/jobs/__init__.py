"""What runs by itself: due turns, delivery of the outbox, catching up on DMs, and watching servers."""

import asyncio
import logging
from datetime import datetime

import discord

from bot.jobs.catch_up import CatchUp
from bot.jobs.delivery import Delivery
from bot.jobs.intake import Intake
from bot.jobs.job import Job
from bot.jobs.watch import Watch
from bot.services import Services
from bot.services.faults import log_fault
from bot.services.ledger import Duty

log = logging.getLogger(__name__)


class Jobs:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._listening = False
        self._losses = 0
        # Counts, not a flag: another gap can open while one is being written down.
        self._gaps_seen, self._gaps_noted = 1, 0
        self.intake = Intake(client, services)
        self._delivery = Delivery(client, services, self.intake)
        self._catch_up = CatchUp(services, self.intake)
        self._jobs = {
            Duty.TURNS: Job("resolving turns", self._run_turns),
            Duty.DELIVERY: Job("delivering the outbox", self._delivery.run),
            Duty.CATCH_UP: Job("catching up on DMs", self._run_catch_up),
        }
        self._watch = Watch(client, services)
        self._watching = Job("checking channels and members", self._run_watch)
        services.ledger.wakers = {duty: job.wake for duty, job in self._jobs.items()}
        services.ledger.wakers[Duty.CATCH_UP] = self._wake_to_catch_up

    async def start(self) -> None:
        # A command can arrive before the gateway is reported ready, and must find the DMs marked unread.
        await self._services.gaps.mark()
        self.wake()

    def wake(self) -> None:
        for job in (*self._jobs.values(), self._watching):
            job.wake()

    def _wake_to_catch_up(self) -> None:
        """Both jobs ask Discord for what it has not said by itself."""
        self._jobs[Duty.CATCH_UP].wake()
        self._watching.wake()

    def server_changed(self, guild_id: int | None) -> None:
        self._watch.changed(guild_id)
        self._watching.wake()

    async def _run_watch(self) -> datetime | None:
        # Until the servers have arrived, every one of them looks as if it had removed the bot.
        return await self._watch.run() if self._listening and self._client.is_ready() else None

    def gateway_lost(self) -> None:
        self._listening = False
        self._losses += 1

    def gateway_resumed(self) -> None:
        """Discord has replayed what was missed."""
        self._listening = True
        self.wake()

    def gateway_restarted(self) -> None:
        """A new session, in which nothing is replayed."""
        self.dms_missed()
        self.gateway_resumed()

    def dms_missed(self) -> None:
        """No turn closes until the gap is in the database, and its campaign's DMs are read back."""
        self._gaps_seen += 1
        self._jobs[Duty.CATCH_UP].wake()

    async def _run_catch_up(self) -> datetime | None:
        if not self._listening:
            return None
        while (seen := self._gaps_seen) != self._gaps_noted:
            await self._services.gaps.mark()
            self._gaps_noted = seen
            self._jobs[Duty.TURNS].wake()
        return await self._catch_up.run()

    async def _run_turns(self) -> datetime | None:
        # An order that is on its way, or that could not have been heard, must not miss its turn.
        if not self._listening:
            return None
        losses = self._losses
        await self.intake.settled()
        if losses != self._losses or self._gaps_seen != self._gaps_noted:
            return None
        return await self._services.turns.run_due()

    async def stop(self) -> None:
        await asyncio.gather(*(job.stop() for job in (*self._jobs.values(), self._watching)))
        await self._delivery.stop()
        if self._listening and self._gaps_seen == self._gaps_noted:
            try:
                await self._services.turns.beat()
            except Exception as error:
                log_fault(log, "noting the time of stopping", error)
