"""Sending the outbox to Discord, and deciding what each failure means."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

import discord

from bot.jobs.channels import NEEDS, UNREACHABLE, is_thread, may_embed
from bot.jobs.editing import revise
from bot.jobs.errors import NETWORK_ERRORS, UNKNOWN_MESSAGE, is_final, report_if_flagged
from bot.jobs.intake import Intake
from bot.jobs.job import LOCKED_PAUSE
from bot.jobs.sending import send_post, with_bytes
from bot.render import render
from bot.render.core.post import Post, as_one, joined, joined_in_an_embed
from bot.render.core.wire import to_send
from bot.render.drawn import drawn
from bot.render.turns.reports import in_a_thread, only_opens
from bot.services import Services
from bot.services.core.error_log import is_storage_fault, log_fault
from bot.services.core.transactions import Address, Duty
from bot.services.delivery.edits import note_shown, revision_of
from bot.services.delivery.outbox import LEASE, STUCK, Parcel
from bot.services.turns.notices import Briefing, Opening, Report
from bot.worker import HEAVY

log = logging.getLogger(__name__)

_AT_ONCE = 8
_RENEW_SECONDS = LEASE.total_seconds() / 4
_LARGE_NOTICE = 32_000
"""The size, in stored characters, above which a notice's board is drawn by the worker."""
_MOST_A_TURN = 2
"""The messages that a report and the next opening may take in the channel, before the report goes on in an embed."""
_STOP_SECONDS = 3
_GONE = (10013, 50278)
_BARRED = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_BLOCKED = {200000: "AutoMod blocked a post.", 240000: "The server's link filter blocked a post."}
# Reports are drawn one at a time. Side by side they would fill the threads that orders need, each hold a canvas,
# and draw the same board for a report and its briefings.
_DRAWING = ThreadPoolExecutor(1, "drawing")


class _Message(NamedTuple):
    post: Post
    nonce: str
    chunks: int = 1
    """How many of a post's chunks it holds."""


class Delivery:
    def __init__(self, client: discord.Client, services: Services, intake: Intake) -> None:
        self._client = client
        self._transactions = services.transactions
        self._outbox = services.outbox
        self._files = services.files
        self._intake = intake
        self._couriers: dict[asyncio.Task[None], Address] = {}
        self._sending_since: dict[Address, datetime] = {}
        self._started = self._stopping = False
        # A large war's report and briefings each take several megabytes while they are rendered.
        self._one_large_notice = asyncio.Lock()

    async def stuck(self) -> int:
        """Count the channels and users whose posts are held up."""
        long_ago = discord.utils.utcnow() - STUCK
        return max(sum(since < long_ago for since in self._sending_since.values()), await self._outbox.stuck())

    async def run(self) -> datetime | None:
        """Start a courier for each due destination. One slow destination holds up no other."""
        if not self._started:
            # A send that a crash cut off is best repeated at once, while Discord remembers its nonce.
            await self._outbox.release_leases()
            self._started = True
        passed_over = None
        while (free := _AT_ONCE - len(self._couriers)) and not self._stopping:
            due_at = await self._outbox.next_due(self._couriers.values())
            if due_at is None or due_at > discord.utils.utcnow():
                return due_at
            if due_at == passed_over and self._transactions.database.is_shared:
                return discord.utils.utcnow() + LOCKED_PAUSE
            parcels = await self._outbox.claim(free, self._couriers.values())
            passed_over = None if parcels else due_at
            for parcel in parcels:
                courier = asyncio.create_task(self._deliver_all(parcel))
                self._couriers[courier] = parcel.address
                courier.add_done_callback(self._finished)
        return None

    async def stop(self) -> None:
        self._stopping = True
        if self._couriers:
            await asyncio.wait(self._couriers, timeout=_STOP_SECONDS)
        for courier in self._couriers:
            courier.cancel()
        # None may still be using the database when it is closed.
        await asyncio.gather(*self._couriers, return_exceptions=True)

    def _finished(self, courier: asyncio.Task[None]) -> None:
        del self._couriers[courier]
        if courier.cancelled():
            return
        if error := courier.exception():
            log_fault(log, "recording a delivery", error)
        self._transactions.wake(Duty.DELIVERY)

    async def _deliver_all(self, parcel: Parcel | None) -> None:
        while parcel:
            try:
                message_id, joined = await self._send_under_lease(parcel)
            except Exception as error:
                await self._failed(parcel, error)
                return
            parcel = await self._outbox.sent(parcel, message_id, and_next=not self._stopping, joined=joined)

    async def _send_under_lease(self, parcel: Parcel) -> tuple[int, bool]:
        """Send a post, and renew its lease for as long as discord.py waits out rate limits and retries."""
        self._sending_since[parcel.address] = discord.utils.utcnow()
        sending = asyncio.create_task(self._send(parcel))
        try:
            while not (await asyncio.wait([sending], timeout=_RENEW_SECONDS))[0]:
                try:
                    await self._outbox.renew(parcel)
                except Exception as error:
                    log_fault(log, "renewing a lease", error)
        except asyncio.CancelledError:
            # The bot is stopping.
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
            raise
        finally:
            del self._sending_since[parcel.address]
        return sending.result()

    async def _send(self, parcel: Parcel) -> tuple[int, bool]:
        """Send a post. Return its last message's id, and whether that holds the next turn's opening too."""
        if parcel.live_post_id:
            await self._revise(parcel, parcel.live_post_id)
            return _id_of_now(), False
        messages, has_opening = await self._unsent(parcel)
        if parcel.address.is_user:
            channel = await self._intake.dm_channel(parcel.address.id)
        else:
            channel = self._client.get_partial_messageable(parcel.address.id)
        message_id = _id_of_now()
        for message in messages:
            try:
                message_id = await _post(channel, await with_bytes(message.post, self._files), message.nonce)
            except discord.HTTPException as error:
                if not (has_opening and message is messages[-1] and error.code in _BLOCKED):
                    raise
                # A filter may have objected only to the opening's mentions, which must not cost the report.
                return await self._send(replace(parcel, opening=None))
            if message is not messages[-1]:
                await self._outbox.chunk_sent(parcel, message_id, message.chunks)
                parcel = replace(parcel, chunks_sent=parcel.chunks_sent + message.chunks)
        return message_id, has_opening

    async def _unsent(self, parcel: Parcel) -> tuple[list[_Message], bool]:
        """Return the messages that a post still needs, and whether the last of them holds the next turn's opening.

        Each way of packing has nonces of its own, as Discord answers a nonce with whatever was first posted under it.
        """
        chunks, opening = await self._messages(parcel), parcel.opening
        plain = [_Message(chunk, f"{parcel.nonce}.{number}") for number, chunk in enumerate(chunks)]
        messages, both = plain[parcel.chunks_sent :], None
        if opening and opening.type == Briefing.tag:
            # A large war's briefing would never fit, and is slow to render twice.
            may_fit = not parcel.chunks_sent and len(opening.stored) <= _LARGE_NOTICE
            if may_fit and (one := joined_in_an_embed([*chunks, *await self._messages(opening)])):
                return [_Message(one, f"{opening.nonce}.j")], True
            opening = None
        if opening and messages and only_opens(opening.notice()):
            both = joined(chunks[-1], await self._messages(opening))
        if not parcel.chunks_sent and await self._embeds(parcel, len(chunks) + bool(opening and not both)):
            one, count = as_one(chunks)
            if count > 1:
                return [_Message(one, f"{parcel.nonce}.e", count), *plain[count:]], False
        if opening and both:
            messages[-1] = _Message(both, f"{opening.nonce}.j")
        return messages, both is not None

    async def _embeds(self, parcel: Parcel, messages: int) -> bool:
        """Say whether a post that would take so many messages, with its opening, should go on in an embed."""
        if parcel.address.is_user:
            return parcel.type in (Briefing.tag, Report.tag)
        if parcel.type != Report.tag or messages <= _MOST_A_TURN:
            return False
        return await self._outbox.settle_embeds(parcel, allowed=may_embed(self._client, parcel.address.id))

    async def _messages(self, parcel: Parcel) -> list[Post]:
        chunks = await self._rendered(parcel)
        is_threaded = parcel.type == Opening.tag and await is_thread(self._client, parcel.address.id)
        return in_a_thread(chunks) if is_threaded else chunks

    async def _rendered(self, parcel: Parcel) -> list[Post]:
        if len(parcel.stored) > _LARGE_NOTICE:
            async with nullcontext() if parcel.is_answer else self._one_large_notice:
                return await drawn(await asyncio.to_thread(parcel.notice), HEAVY.run)
        threads = None if parcel.is_answer else _DRAWING
        return await asyncio.get_running_loop().run_in_executor(threads, lambda: render(parcel.notice()))

    async def _revise(self, parcel: Parcel, post_id: int) -> None:
        revision = await revision_of(self._transactions, post_id, await asyncio.to_thread(parcel.notice))
        if revision is None:
            return
        written = replace(parcel, type=revision.notice.tag, stored=revision.notice.model_dump_json(), is_answer=False)
        channel = self._client.get_partial_messageable(parcel.address.id)
        await revise(
            channel,
            revision,
            await self._rendered(written),
            lambda number, chunk: _post(channel, chunk, f"{parcel.nonce}.{number}"),
            partial(note_shown, self._transactions, post_id),
        )

    async def _failed(self, parcel: Parcel, error: Exception) -> None:
        if report_if_flagged(error):
            await self._outbox.flagged(parcel, _id_of_now())
        elif isinstance(error, discord.HTTPException) and is_final(error):
            log.warning("Discord refused a %s: HTTP %s, code %s", parcel.type, error.status, error.code)
            if error.code in _BLOCKED:
                await self._outbox.rejected(parcel, _BLOCKED[error.code], _id_of_now())
            elif error.code in UNREACHABLE or error.code in _GONE or error.status in _BARRED:
                cause = UNREACHABLE.get(error.code, NEEDS)
                await self._outbox.unreachable(parcel, cause, _id_of_now(), gone=error.code in _GONE)
            else:
                await self._outbox.rejected(parcel, f"Discord refused a post (code {error.code}).", _id_of_now())
        elif isinstance(error, NETWORK_ERRORS) or is_storage_fault(error):
            log.warning("Could not send a %s (%s); trying again later.", parcel.type, type(error).__name__)
            asked = error.retry_after if isinstance(error, discord.RateLimited) else 0
            await self._outbox.try_later(parcel, at_least=timedelta(seconds=asked))
        else:
            log_fault(log, f"sending a {parcel.type}", error)
            await self._outbox.rejected(parcel, "I hit an error while writing a post.", _id_of_now())


def _id_of_now() -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow())


async def _post(channel: discord.PartialMessageable, post: Post, nonce: str) -> int:
    return await send_post(post, partial(_post_once, channel, nonce), partial(_post_once, channel, f"{nonce}n"))


async def _post_once(channel: discord.PartialMessageable, nonce: str, post: Post) -> int:
    try:
        message: discord.Message = await channel.send(**to_send(post), nonce=nonce)
    except discord.NotFound as error:
        # The nonce matched a message that was posted and has since been deleted.
        if error.code != UNKNOWN_MESSAGE:
            raise
        return _id_of_now()
    return message.id
