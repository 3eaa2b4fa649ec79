"""DMs on their way in, whether heard live or read back later."""

import asyncio
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.rules import files, limits
from bot.rules.errors import Refusal
from bot.rules.kind import Refused
from bot.services import Services
from bot.services.inbox import Incoming

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_DOWNLOAD_SECONDS = 20


async def download(attachment: discord.Attachment, limit: int) -> str:
    files.check_size(attachment.filename, attachment.size, limit)
    try:
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            data = await attachment.read()
    except NETWORK_ERRORS:
        raise Refusal(f"Discord did not let me download {attachment.filename}. Send it again.") from None
    return files.decode(attachment.filename, data, limit)


class Intake:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._one_at_a_time: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._on_the_way: set[asyncio.Future[None]] = set()

    async def dm_channel(self, user_id: int) -> discord.PartialMessageable:
        """Discord limits how fast a bot may open DMs, so each channel is opened once and remembered."""
        channel_id = await self._services.gaps.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._services.gaps.remember_dm_channel(user_id, channel_id)
        return self._client.get_partial_messageable(channel_id, type=discord.ChannelType.private)

    async def take(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        done = asyncio.get_running_loop().create_future()
        self._on_the_way.add(done)
        try:
            async with self._one_at_a_time.setdefault(message.author.id, asyncio.Lock()):
                await self._services.inbox.receive(await self._read(message))
        finally:
            self._on_the_way.discard(done)
            done.set_result(None)

    async def settled(self) -> None:
        """Wait for the DMs that have arrived so far to be stored."""
        if self._on_the_way:
            await asyncio.wait(self._on_the_way, timeout=_DOWNLOAD_SECONDS)

    async def _read(self, message: discord.Message) -> Incoming:
        texts, unreadable = [], []
        # An edit cannot change a file, so files are read only the first time.
        if message.attachments and not await self._services.inbox.is_known(message.id):
            for attachment in message.attachments:
                try:
                    texts.append(await download(attachment, limits.ORDERS_BYTES))
                except Refusal as refusal:
                    unreadable.append(Refused(attachment.filename, str(refusal)))
        return Incoming(
            id=message.id,
            user_id=message.author.id,
            sent_at=message.created_at,
            edited_at=message.edited_at,
            typed=message.content,
            attached="\n".join(texts),
            unreadable=tuple(unreadable),
        )
