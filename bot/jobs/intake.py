"""Taking in DMs and their files, whether they are heard live or read back later."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

import discord

from bot.jobs.errors import NETWORK_ERRORS, is_final
from bot.render.core.actions import read_id
from bot.render.letters.letters import LetterAction, sender_in
from bot.rules import files, limits
from bot.rules.errors import Refusal
from bot.rules.kind import Refused
from bot.rules.text import storable
from bot.services import Services
from bot.services.core.files import Files
from bot.services.letters.asking import Answering
from bot.services.orders.sorting import Incoming
from bot.uploads import Upload, is_picture

_DOWNLOAD_SECONDS = 20
_SETTLE_SECONDS = _DOWNLOAD_SECONDS + 10


async def download(attachment: discord.Attachment, limit: int, *, will_retry: bool = False) -> str:
    """Download an attachment and return its text. Refuse a picture, or a file of more than `limit` bytes."""
    if (attachment.content_type or "").startswith("image/"):
        raise Refusal(f"{attachment.filename} is a picture, and I can read only plain text in UTF-8.")
    files.check_size(attachment.filename, attachment.size, limit)
    return files.decode(attachment.filename, await download_bytes(attachment, will_retry=will_retry), limit)


async def download_bytes(
    attachment: discord.Attachment, seconds: float = _DOWNLOAD_SECONDS, *, will_retry: bool = False
) -> bytes:
    """Download an attachment, or refuse if that fails. With `will_retry`, a passing failure is raised as it is."""
    try:
        # A download is no API request and shares none of their rate limits, so it is safe to cancel.
        async with asyncio.timeout(seconds):
            return await attachment.read()
    except NETWORK_ERRORS as error:
        if will_retry and not is_final(error):
            raise
        raise Refusal(f"Discord did not let me download {attachment.filename}. Send it again.") from None


async def fetch(
    store: Files,
    user_id: int,
    sent_at: datetime,
    attachments: Sequence[discord.Attachment],
    *,
    reads_text: bool,
    will_retry: bool = False,
) -> list[str | Upload | Refused]:
    """Download attachments, and make each fit to keep. With `reads_text`, a text file gives its text instead."""
    one_picture = asyncio.Lock()

    async def one(attachment: discord.Attachment) -> str | Upload | Refused:
        name = attachment.filename
        if reads_text and (attachment.content_type or "").startswith("text/"):
            return await _read_file(attachment, will_retry)
        try:
            files.check_size(
                name, attachment.size, limits.PICTURE_BYTES if is_picture(name) else limits.OTHER_FILE_BYTES
            )
            files.check_size("That message", sum(each.size for each in attachments), limits.FILES_A_MESSAGE_BYTES)
            store.keep_pace(user_id, attachment.id, sent_at)
            data = await download_bytes(attachment, will_retry=will_retry)
            if reads_text and not is_picture(name, data) and not name.lower().endswith((".pdf", ".svg")):
                with suppress(Refusal):
                    return files.decode(name, data, limits.ORDERS_BYTES)
            async with one_picture:
                return await store.prepare(name, data)
        except Refusal as refusal:
            return Refused(name, str(refusal))

    return list(await asyncio.gather(*map(one, attachments)))


class Intake:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._one_at_a_time: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._on_the_way: dict[asyncio.Future[None], discord.Message] = {}

    async def dm_channel(self, user_id: int) -> discord.PartialMessageable:
        """Return a user's DM channel.

        It is opened once and remembered, because Discord limits how fast a bot opens them.
        """
        channel_id = await self._services.missed_dms.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._services.missed_dms.remember_dm_channel(user_id, channel_id)
        return self._client.get_partial_messageable(channel_id, type=discord.ChannelType.private)

    async def take(self, message: discord.Message, *, will_retry: bool = False) -> None:
        """Store a DM, after any earlier ones from its writer. A forward counts as if it had been typed."""
        if message.author.bot or message.is_system():
            return
        done = asyncio.get_running_loop().create_future()
        self._on_the_way[done] = message
        try:
            async with self._one_at_a_time.setdefault(message.author.id, asyncio.Lock()):
                await self._services.inbox.receive(await self._read(message, will_retry))
        finally:
            del self._on_the_way[done]
            done.set_result(None)

    async def settled(self) -> None:
        """Wait for the DMs that have arrived so far to be stored, or to fail."""
        if not self._on_the_way:
            return
        # However long it takes: a DM whose connection hangs is known to be missed only once that has timed out.
        await asyncio.wait(list(self._on_the_way))
        with suppress(TimeoutError):
            async with asyncio.timeout(_SETTLE_SECONDS):
                # A file that came meanwhile is slow enough for a close to overtake it.
                while files_coming := [done for done, message in self._on_the_way.items() if _files_of(message)]:
                    await asyncio.wait(files_coming)

    async def _read(self, message: discord.Message, will_retry: bool) -> Incoming:
        incoming = Incoming(
            id=message.id,
            user_id=message.author.id,
            sent_at=message.created_at,
            edited_at=message.edited_at,
            typed=storable("\n".join(part.content for part in _parts(message) if part.content)),
            answers=_letter_answered(message),
        )
        if not _files_of(message) or not await self._services.inbox.needs_files(incoming):
            return incoming
        read: Sequence[str | Upload | Refused]
        if await self._services.inbox.takes_pictures(incoming):
            whose = (self._services.files, incoming.user_id, incoming.sent_at)
            read = await fetch(*whose, _files_of(message), reads_text=True, will_retry=will_retry)
        else:
            read = await asyncio.gather(*(_read_file(each, will_retry) for each in _files_of(message)))
        return replace(
            incoming,
            attached="\n".join(each for each in read if isinstance(each, str)),
            uploads=tuple(each for each in read if isinstance(each, Upload)),
            unreadable=tuple(each for each in read if isinstance(each, Refused)),
        )


def _letter_answered(message: discord.Message) -> Answering | None:
    """Find the sender of the letter that a DM replies to, from that letter's Reply button."""
    quoted = message.reference and message.reference.resolved
    for row in quoted.components if isinstance(quoted, discord.Message) else ():
        for button in getattr(row, "children", ()):
            match read_id(button.custom_id or ""):
                case LetterAction.LETTER_REPLY, [campaign, side, _]:
                    return Answering(int(campaign), sender_in(int(side)))
    return None


def _parts(message: discord.Message) -> list[discord.MessageSnapshot | discord.Message]:
    """List what a DM holds, in reading order: whatever it forwards, and then the message itself."""
    return [*message.message_snapshots, message]


def _files_of(message: discord.Message) -> list[discord.Attachment]:
    return [attachment for part in _parts(message) for attachment in part.attachments]


async def _read_file(attachment: discord.Attachment, will_retry: bool) -> str | Refused:
    try:
        return await download(attachment, limits.ORDERS_BYTES, will_retry=will_retry)
    except Refusal as refusal:
        return Refused(attachment.filename, str(refusal))
