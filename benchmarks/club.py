"""Campaigns to measure: one is played through the services, and its rows are cloned for the rest."""

import itertools
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from bot.services import Services
from bot.services.core.actor import Actor
from bot.services.delivery.outbox import Parcel
from bot.services.orders.sorting import Incoming
from bot.shards import Shards

MODERATOR, CROWN, LEAGUE, CHANNEL = 1, 2, 3, 4
STRIDE = 100
"""A clone's ids, whether rows' or Discord's, are the first campaign's plus this much for each clone before it."""
CAMPAIGNS_A_SERVER = 5
FIRST_SERVER = 10**9
ORDERS = {
    CROWN: "1st Guards attack Karst Pass\n3rd Lancers attack Saltmarsh\n7th Guards reserve\nQueen's Own defend",
    LEAGUE: "Free Brigade defend\nMilitia defend\nIron Column attack Fort Anvil\nRifles defend\nDockers reserve",
}
_IDS = ("id", "campaign_id", "window_id", "snapshot_id", "before_id", "seat_id", "user_id", "channel_id")
_TABLES = ("campaigns", "moderators", "snapshots", "seats", "windows", "sheets", "submissions", "record", "players")
_CHANGED = {
    **{name: f"{name} + shift" for name in _IDS},
    "guild_id": f"guild_id + shift / {STRIDE * CAMPAIGNS_A_SERVER}",
    "dm_channel_id": "dm_channel_id + shift",
    "seed": "randomblob(32)",
    # Clones that were alike would share one parsed state and one picture, from the caches.
    "state": "json_set(state, '$.title', 'War ' || shift)",
    "briefed_for_window": "briefed_for_window + shift",
}


class Club:
    """The services on a database file, with a clock that moves only when told to."""

    def __init__(self, path: Path) -> None:
        self.now = datetime.now(UTC)
        self._ids = itertools.count(1000)
        self.services = Services(url_of(path), lambda: self.now, lambda: secrets.token_bytes(32))

    def actor(self, user: int, channel: int = CHANNEL) -> Actor:
        return Actor(user, FIRST_SERVER, channel, next(self._ids), self.now)

    async def start(self, scenario: str | None = None) -> None:
        await self.services.campaigns.create(self.actor(MODERATOR), "Kessar", None, scenario)
        for side, user in enumerate((CROWN, LEAGUE)):
            await self.services.seats.join(self.actor(user), side)
            await self.services.missed_dms.remember_dm_channel(user, user + STRIDE // 2)
        await self.services.campaigns.start(self.actor(MODERATOR))
        await self.services.channel_checks.claim(Shards())
        await self.deliver()

    async def dm(self, user: int, text: str, attached: str = "", after: timedelta = timedelta(seconds=3)) -> None:
        self.now += after
        await self.services.inbox.receive(Incoming(next(self._ids), user, self.now, None, text, attached))

    async def deliver(self) -> list[Any]:
        """Empty the outbox, and return its notices."""
        notices = []
        while parcels := await self.services.outbox.claim(100):
            parcel: Parcel | None
            for parcel in parcels:
                while parcel:
                    notices.append(parcel.notice())
                    parcel = await self.services.outbox.sent(parcel, next(self._ids), and_next=True)
        return notices


def url_of(path: Path) -> str:
    return f"sqlite:///{path}"


@asynccontextmanager
async def open_club(path: Path) -> AsyncIterator[Club]:
    club = Club(path)
    await club.services.open()
    try:
        yield club
    finally:
        await club.services.close()


async def populate(path: Path, campaigns: int, scenario: str | None = None) -> Path:
    """Fill a database with campaigns of Kessar on turn 1, and return its path.

    In each, the sides have ordered three attacks between them, and wait for the deadline.
    """
    async with open_club(path) as club:
        await club.start(scenario)
        for user, text in ORDERS.items():
            await club.dm(user, f"{text}\nunready", after=timedelta())
        if any(receipt.refused for receipt in await club.deliver()):
            raise RuntimeError("The benchmark's orders were refused.")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TEMP TABLE clones (shift)")
        database.executemany("INSERT INTO clones VALUES (?)", [(STRIDE * n,) for n in range(1, campaigns)])
        for table in _TABLES:
            columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(_CHANGED.get(name, f'"{name}"') for name in columns)
            database.execute(f"INSERT INTO {table} SELECT {values} FROM clones, {table}")
    return path
