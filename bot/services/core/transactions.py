"""A transaction with the time it runs at, the notices it queues and the jobs it wakes."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any

from sqlalchemy import bindparam, case, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rules.dice.stream import Dice
from bot.services.core.notices import Notice, Outdated
from bot.services.core.shares import Shares
from bot.storage.database import Database, table_of
from bot.storage.models import Campaign, Destination, LivePost, Outgoing

Clock = Callable[[], datetime]
Seeds = Callable[[], bytes]

_NEW_OUTGOING = insert(table_of(Outgoing))
_LIVE_POSTS = select(table_of(LivePost).c.id).filter_by(campaign_id=bindparam("campaign"))


class Duty(Enum):
    TURNS = auto()
    DELIVERY = auto()
    CATCH_UP = auto()
    CHECKS = auto()


@dataclass(frozen=True)
class Address:
    is_user: bool
    id: int

    def __str__(self) -> str:
        return f"{'user' if self.is_user else 'channel'}:{self.id}"

    @classmethod
    def parse(cls, text: str) -> "Address":
        kind, number = text.split(":")
        return cls(kind == "user", int(number))


def outgoing_values(address: Address, notice: Notice) -> dict[str, Any]:
    return {
        "address": str(address),
        "type": notice.tag,
        "notice": notice.model_dump_json(),
        "nonce": secrets.token_urlsafe(15),
    }


@dataclass
class Work:
    transactions: "Transactions"
    session: AsyncSession
    now: datetime
    writes: bool
    wakes: set[Duty] = field(default_factory=set)
    changed: set[Campaign] = field(default_factory=set)
    """The campaigns whose live posts this transaction may have made untrue."""
    addressed: dict[str, bool] = field(default_factory=dict)
    """The destinations that it has posts for, and whether an answer is among them."""

    async def lock(self, name: str) -> None:
        """Lock a name until the transaction ends.

        Call it before reading, in order to change, anything outside a campaign.
        """
        await self.transactions.database.lock(self.session, name)

    async def announce(self, campaign: Campaign, notice: Notice) -> Outgoing:
        return self._queue(Address(False, campaign.channel_id), notice, campaign)

    async def tell(self, user_id: int, notice: Notice, campaign: Campaign) -> Outgoing:
        return self._queue(Address(True, user_id), notice, campaign)

    async def answer(self, user_id: int, notice: Notice) -> None:
        """Reply to a DM. Someone is waiting for it, so it goes ahead of reports and briefings."""
        address = Address(True, user_id)
        await self.session.execute(_NEW_OUTGOING, outgoing_values(address, notice))
        self.addressed[str(address)] = True

    async def queue_all(self, rows: Sequence[dict[str, Any]]) -> None:
        """Queue several posts in one statement. Each row is from `outgoing_values`, and all have the same keys."""
        await self.session.execute(_NEW_OUTGOING, rows)
        self.addressed = {row["address"]: False for row in rows} | self.addressed

    def _queue(self, address: Address, notice: Notice, campaign: Campaign) -> Outgoing:
        outgoing = Outgoing(campaign_id=campaign.id, **outgoing_values(address, notice))
        self.session.add(outgoing)
        self.addressed.setdefault(outgoing.address, False)
        return outgoing

    async def outdate_live_posts(self) -> None:
        """Queue an edit of each changed campaign's live posts. It replaces any that waits, so a burst costs one."""
        for campaign in self.changed:
            for post_id in await self.session.scalars(_LIVE_POSTS, {"campaign": campaign.id}):
                waiting = (Outgoing.campaign_id == campaign.id) & (Outgoing.live_post_id == post_id)
                await self.session.execute(delete(Outgoing).where(waiting, Outgoing.type == Outdated.tag))
                (await self.announce(campaign, Outdated())).live_post_id = post_id

    async def mark_destinations_due(self) -> None:
        """Mark as due each destination that this transaction has a post for.

        This comes last, and in the same order everywhere, so that two campaigns with the same players cannot deadlock.
        """
        if not self.addressed:
            return
        rows = [
            {"address": address, "due_at": self.now, "urgent": urgent}
            for address, urgent in sorted(self.addressed.items())
        ]
        await self.session.execute(self.transactions.make_due, rows)

    @property
    def reports_wait_until(self) -> datetime | None:
        until = self.transactions.reports_wait_until
        return until if until and until > self.now else None


class Transactions:
    def __init__(self, database: Database, clock: Clock, seeds: Seeds) -> None:
        self.database = database
        self.clock = clock
        self.seeds = seeds
        self.shares = Shares()
        self.play_shares = Shares()
        """The queue for slow work in play.

        It is apart from `shares`, so that nobody's orders wait behind their export.
        """
        self.hears_dms = True
        """Whether this process has shard 0, the only one to which Discord sends DMs."""
        self.hear_out: Callable[[], Awaitable[datetime | None]] = self._hear_nothing
        """Waits for the DMs sent so far. Returns the time up to which none is missing, or None if it cannot tell."""
        self.reports_wait_until: datetime | None = None
        """The time until which reports wait, set while this process has a backlog of turns that drawing would slow.

        Answers never wait.
        """
        upsert = database.insert(table_of(Destination))
        # A lease or a back-off stands. A parked destination gets one new try for each new post.
        due_at = func.coalesce(case((Destination.parked, None), else_=Destination.due_at), upsert.excluded.due_at)
        self.make_due = upsert.on_conflict_do_update(
            index_elements=[Destination.address],
            set_={"due_at": due_at, "urgent": Destination.urgent | upsert.excluded.urgent},
        )
        self.wakers: dict[Duty, Callable[[], None]] = {}

    async def _hear_nothing(self) -> datetime:
        """Return the time now. Without a gateway, no DM can be on its way."""
        return self.clock()

    def wake(self, duty: Duty) -> None:
        if duty in self.wakers:
            self.wakers[duty]()

    def _holds_reports(self) -> bool:
        return self.reports_wait_until is not None and self.reports_wait_until > self.clock()

    def hold_reports(self, until: datetime | None) -> None:
        """Have reports wait until a time, or no longer. Delivery is woken as a wait begins or ends."""
        was_held, self.reports_wait_until = self._holds_reports(), until
        if was_held != (until is not None):
            self.wake(Duty.DELIVERY)

    def throwaway_dice(self) -> Dice:
        """Return dice for a roll that is no part of any turn."""
        return Dice(self.seeds())

    async def scrub(self) -> datetime | None:
        """Clear what was just erased from the database's files. Returns when that will be, if it has to wait."""
        if later := await self.database.scrubber.scrub(self.clock()):
            self.wake(Duty.CATCH_UP)
        return later

    @asynccontextmanager
    async def writing(self, *, quick: bool = False) -> AsyncIterator[Work]:
        async with self.database.writing(quick=quick) as session:
            work = Work(self, session, self.clock(), writes=True)
            yield work
            await work.outdate_live_posts()
            await work.mark_destinations_due()
        # While reports wait, delivery has its alarm set for them. That may have gone off before the commit.
        if any(work.addressed.values()) or (work.addressed and not self._holds_reports()):
            work.wakes.add(Duty.DELIVERY)
        for duty in Duty:
            if duty in work.wakes:
                self.wake(duty)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Work]:
        async with self.database.reading() as session:
            yield Work(self, session, self.clock(), writes=False)
