"""Checking that shard 0's connection is alive. discord.py takes a minute to notice one that has died silently."""

import asyncio
import logging
from datetime import datetime

import discord
from discord.gateway import DiscordWebSocket

from bot.jobs.errors import NETWORK_ERRORS

log = logging.getLogger(__name__)

_SECONDS_APART = 0.75
"""The least time between two heartbeats. Discord drops a connection that sends it more than 120 events in a minute."""
_ANSWER_SECONDS = 5
_LOOK_SECONDS = 0.01


class Gateway:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._one_at_a_time = asyncio.Lock()
        self._next_at = 0.0
        self._asked = 0
        self._answer: datetime | None = None

    async def sound(self) -> datetime | None:
        """Send a heartbeat, and return when it was sent if Discord acknowledges it.

        Frames keep their order, so whatever Discord had sent by that time has arrived.
        """
        socket = self._client._get_websocket(shard_id=0)
        if not isinstance(socket, DiscordWebSocket):
            # A simulated Discord hands over its events directly.
            return discord.utils.utcnow()
        asked, loop = self._asked, asyncio.get_running_loop()
        async with self._one_at_a_time:
            # One heartbeat serves all who were waiting before it was sent.
            if asked == self._asked:
                await asyncio.sleep(self._next_at - loop.time())
                self._asked, self._answer, self._next_at = asked + 1, None, loop.time() + _SECONDS_APART
                sent_at = discord.utils.utcnow()
                self._answer = sent_at if await _is_answered(socket) else None
            return self._answer


async def _is_answered(socket: DiscordWebSocket) -> bool:
    if (keep_alive := socket._keep_alive) is None:
        return False
    last = keep_alive._last_ack
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            await socket.send_heartbeat(keep_alive.beat())
            # discord.py has no event for an acknowledgement.
            while keep_alive._last_ack == last:  # noqa: ASYNC110
                await asyncio.sleep(_LOOK_SECONDS)
    except (*NETWORK_ERRORS, discord.ConnectionClosed):
        log.warning("Discord's gateway does not answer, and no turn closes until it does.")
        return False
    return True
