"""The services without Discord, on a clock that the test moves."""

import itertools
from datetime import UTC, datetime

from bot.rules import states
from bot.services.core.actor import Actor
from tests.shortcuts import quick_services
from tests.table import seeds

MOD, ALICE, BOB, CHANNEL = 1, 2, 3, 9


class Club:
    def __init__(self, url):
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.ids = itertools.count(1000)
        self.services = quick_services(url, lambda: self.now, seeds())

    def actor(self, user, channel=CHANNEL, *, manages=False):
        return Actor(user, 1, channel, next(self.ids), self.now, manages)

    async def start(self, channel=CHANNEL):
        await self.services.campaigns.create(self.actor(MOD, channel), "Kessar", None, None)
        await self.services.seats.join(self.actor(ALICE, channel), "Crown")
        await self.services.seats.join(self.actor(BOB, channel), "League")
        await self.services.campaigns.start(self.actor(MOD, channel))

    async def open(self):
        """Turn 1, with Alice's orders in."""
        await self.services.open()
        await self.start()
        await self.deliver()
        await self.services.orders.submit(self.actor(ALICE), 1, 1, "U1 attack Karst Pass\nready")

    async def deliver(self):
        sent = []
        for parcel in await self.services.outbox.claim(100):
            while parcel:
                sent.append((parcel.address.id, parcel.notice()))
                parcel = await self.services.outbox.sent(parcel, next(self.ids), and_next=True)
        return sent


def whole_state(game):
    return states.parsed(game.kind.name, game.stored)
