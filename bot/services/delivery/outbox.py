"""The outbox: posts wait in the database until Discord has taken them, answers first and then the oldest."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, exists, func, select, update
from sqlalchemy.orm import aliased

from bot.services.core.actor import Actor
from bot.services.core.game import campaign_ref, moderators_of
from bot.services.core.loading import game_by_id
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import Notice, Outdated, Said
from bot.services.core.retry import back_off
from bot.services.core.transactions import Address, Transactions, Work
from bot.services.delivery.lost_channels import (
    ChannelTrouble,
    CutOff,
    check_soon,
    cut_off,
    notice_ended,
    reconnect,
    trouble_of,
    unpark,
)
from bot.services.orders.notices import Receipt
from bot.services.turns.notices import Briefing, Opening, Report
from bot.services.turns.opening import opening_delivered
from bot.storage.models import Campaign, Destination, LivePost, Outgoing, Seat, Seating

LEASE = timedelta(minutes=2)
"""How long a destination is held for one sender.

It is shorter than the time for which Discord remembers a nonce, so a send cut off by a crash is not posted twice.
"""
_PARKED = (timedelta(minutes=15), timedelta(hours=6))
_WHILE_FLAGGED = timedelta(minutes=15)
"""The wait between tries while the bot is flagged as spam.

Every player's DMs fail at once, and Discord bans a host that collects too many refusals.
"""
STUCK = timedelta(minutes=10)
_STUCK_FAILURES = 7

_behind = aliased(Outgoing)
_HAS_ANSWER = exists().where(_behind.address == bindparam("address"), _behind.campaign_id.is_(None))
# A teammate's receipt shows the same sheet as an answer does, so those two keep their order. Nor is a post
# that is partly sent interrupted.
_GOES_AHEAD = Outgoing.campaign_id.is_(None) | (Outgoing.type == Receipt.tag) | (Outgoing.chunks_sent > 0)
_NEXT = (
    select(Outgoing, _HAS_ANSWER)
    .where(Outgoing.address == bindparam("address"))
    .order_by((_HAS_ANSWER & _GOES_AHEAD).desc(), Outgoing.id)
    .limit(1)
)
_FOLLOWING = (
    select(Outgoing)
    .where(Outgoing.address == bindparam("address"), Outgoing.id > bindparam("after"))
    .order_by(Outgoing.id)
    .limit(1)
)
_FREE = Destination.address.not_in(bindparam("besides", expanding=True))
_SOONEST = select(func.min(Destination.due_at)).where(_FREE)
_DUE = (
    select(Destination)
    .where(Destination.due_at <= bindparam("now"), _FREE)
    .order_by(Destination.urgent.desc(), Destination.due_at)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_OUTGOING = select(Outgoing).filter_by(id=bindparam("id")).with_for_update()
_DESTINATION = select(Destination).filter_by(address=bindparam("address")).with_for_update()
_ANSWER_WAITS = select(exists().where(Destination.urgent, Destination.due_at <= bindparam("now")))


@dataclass(frozen=True)
class Parcel:
    """A post whose destination is leased to the holder."""

    id: int
    address: Address
    type: str
    stored: str
    nonce: str
    chunks_sent: int
    is_answer: bool
    live_post_id: int | None
    opening: "Parcel | None" = None
    """The opening or briefing that waits right behind a report, and can share its last message."""

    def notice(self) -> Notice:
        return Notice.load(self.type, self.stored)


class Outbox:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def next_due(self, besides: Collection[Address] = ()) -> datetime | None:
        held = {"besides": list(map(str, besides))}
        async with self._transactions.reading() as work:
            if (until := work.reports_wait_until) is None:
                return await work.session.scalar(_SOONEST, held)
            return min(await work.session.scalar(_SOONEST.where(Destination.urgent), held) or until, until)

    async def release_leases(self) -> None:
        """Free the leases at a start, unless the database is shared.

        With only one process, whoever held them is dead.
        """
        if not self._transactions.database.is_shared:
            async with self._transactions.writing() as work:
                leased = update(Destination).where(Destination.due_at > work.now, Destination.failures == 0)
                await work.session.execute(leased.values(due_at=work.now))

    async def stuck(self) -> int:
        """Count the destinations whose posts are held up. A parked channel is left to its moderators."""
        async with self._transactions.reading() as work:
            late = (Destination.due_at < work.now - STUCK) | (Destination.due_at > work.now + STUCK)
            held_up = ~Destination.parked & (late | (Destination.failures >= _STUCK_FAILURES))
            return await work.session.scalar(select(func.count()).where(held_up)) or 0

    async def claim(self, most: int, besides: Collection[Address] = ()) -> list[Parcel]:
        """Lease due destinations. `besides` are those that the caller still holds, even if their leases ran out."""
        async with self._transactions.writing(quick=True) as work:
            due = _DUE.where(Destination.urgent) if work.reports_wait_until else _DUE
            values = {"now": work.now, "besides": list(map(str, besides)), "most": most}
            destinations = (await work.session.scalars(due, values)).all()
            return [parcel for destination in destinations if (parcel := await _lease_next(work, destination))]

    async def renew(self, parcel: Parcel) -> None:
        async with self._transactions.writing() as work:
            if destination := await _destination(work, parcel):
                destination.due_at = work.now + LEASE

    async def settle_embeds(self, parcel: Parcel, *, allowed: bool) -> bool:
        """Settle whether a post may go on in an embed, unless an earlier try did, and return the answer."""
        async with self._transactions.writing() as work:
            if (outgoing := await _outgoing(work, parcel)) is None:
                return allowed
            outgoing.embeds = allowed if outgoing.embeds is None else outgoing.embeds
            return outgoing.embeds

    async def chunk_sent(self, parcel: Parcel, message_id: int, chunks: int) -> None:
        async with self._transactions.writing() as work:
            if outgoing := await _outgoing(work, parcel):
                outgoing.chunks_sent += chunks
                outgoing.first_message_id = outgoing.first_message_id or message_id
            if destination := await _destination(work, parcel):
                destination.due_at = work.now + LEASE

    async def sent(self, parcel: Parcel, message_id: int, *, and_next: bool, joined: bool = False) -> Parcel | None:
        """Finish a post that was sent, and return the destination's next one, still under lease, if it may go now.

        With `joined`, its last message held its `opening` too.
        """
        async with self._transactions.writing(quick=True) as work:
            await _delivered(work, parcel, message_id)
            if joined and parcel.opening:
                await _delivered(work, parcel.opening, message_id)
            if (destination := await _destination(work, parcel)) is None:
                return None
            following = await _lease_next(work, destination, giving_way=True) if and_next else None
            destination.failures, destination.reported = 0, False
            if following is None:
                destination.due_at = work.now
            return following

    async def try_later(self, parcel: Parcel, at_least: timedelta = timedelta()) -> None:
        async with self._transactions.writing() as work:
            if destination := await _destination(work, parcel):
                destination.failures += 1
                destination.due_at = work.now + max(back_off(destination.failures), at_least)

    async def flagged(self, parcel: Parcel, now_id: int) -> None:
        """Keep the posts while Discord takes the bot for a spammer, and let their player go on without them."""
        waiting = select(Outgoing).where(Outgoing.address == str(parcel.address), Outgoing.briefs_seat.is_not(None))
        async with self._transactions.writing() as work:
            if self._transactions.database.is_shared:
                owners = select(Campaign.id).where(Campaign.id.in_(waiting.with_only_columns(Outgoing.campaign_id)))
                await work.session.execute(owners.order_by(Campaign.id).with_for_update(key_share=True))
            newest = {each.briefs_seat: each for each in await work.session.scalars(waiting.order_by(Outgoing.id))}
            if (destination := await _destination(work, parcel)) is None:
                return
            destination.failures += 1
            destination.due_at = work.now + _WHILE_FLAGGED
            # Only a failed briefing is made public, as in `_drop`.
            for outgoing in newest.values():
                seat = await _briefed(work, outgoing, now_id)
                if not destination.reported and seat.seating is Seating.SEATED:
                    text = "gets no DMs for now, because Discord is blocking mine. They can play with /orders here."
                    campaign = await work.session.get_one(Campaign, seat.campaign_id)
                    await work.announce(campaign, Said(text=text, about=seat.user_id, ping=(seat.user_id,)))
            destination.reported |= bool(newest)

    async def unreachable(self, parcel: Parcel, cause: str, now_id: int, *, gone: bool = False) -> None:
        """Drop a post, or park a campaign's channel, when Discord will take nothing until a person changes something.

        A user who is `gone` shares no server with the bot.
        """
        async with self._transactions.writing() as work:
            outgoing = await _outgoing(work, parcel)
            if (destination := await _destination(work, parcel)) is None:
                return
            destination.due_at = work.now
            if outgoing is None:
                return
            if parcel.address.is_user or outgoing.campaign_id is None or outgoing.type == Outdated.tag:
                # A DM is stale by the time that DMs reopen, and /orders shows the same. An edit says nothing of
                # whether the channel takes posts, and is queued again when it does.
                await _drop(work, outgoing, now_id, gone=gone)
                return
            # The channel's permissions may be different by the time that it takes posts again.
            outgoing.embeds = None
            destination.failures += 1
            destination.parked, destination.due_at = True, work.now + back_off(destination.failures, *_PARKED)
            held_up = select(Outgoing.campaign_id).where(Outgoing.address == outgoing.address).distinct()
            for campaign_id in filter(None, (await work.session.scalars(held_up)).all()):
                await cut_off(await game_by_id(work, campaign_id), cause, refused=True)

    async def rejected(self, parcel: Parcel, cause: str, now_id: int) -> None:
        """Drop a post that Discord will never take, so that it does not hold up those behind it."""
        async with self._transactions.writing() as work:
            outgoing = await _outgoing(work, parcel)
            if (destination := await _destination(work, parcel)) is None:
                return
            destination.due_at = work.now
            if outgoing is None:
                return
            if outgoing.briefs_seat:
                await _briefed(work, outgoing, now_id)
            elif outgoing.campaign_id and not parcel.address.is_user and not destination.reported:
                destination.reported = True
                await _tell_moderators(work, outgoing, f"{cause} /campaign status and /campaign history still work.")
            await _discard(work, outgoing)

    async def try_now(self, actor: Actor, campaign_id: int) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            if not game.campaign.trouble:
                await work.announce(game.campaign, Said(text="I can post here again."))
            await unpark(work, game.campaign)
            check_soon(work, game.campaign)
        return Said(text="Trying the channel again now. If nothing appears there, I still cannot post.")


async def _outgoing(work: Work, parcel: Parcel) -> Outgoing | None:
    """Lock and load a parcel's post, after its campaign.

    Locks go campaign, post, destination. Any other order deadlocks with a move or an erasure.
    """
    if work.transactions.database.is_shared:
        owner = select(Campaign.id).join(Outgoing).where(Outgoing.id == parcel.id)
        await work.session.execute(owner.with_for_update(key_share=True, of=Campaign))
    return await work.session.scalar(_OUTGOING, {"id": parcel.id})


async def _destination(work: Work, parcel: Parcel) -> Destination | None:
    """Lock and load a parcel's destination. Return None if its user was erased while the post was on its way."""
    return await work.session.scalar(_DESTINATION, {"address": str(parcel.address)})


async def _discard(work: Work, outgoing: Outgoing) -> None:
    """Delete a post that is done with. A live post's last edit takes the post's row with it."""
    await work.session.delete(outgoing)
    if outgoing.live_post_id and outgoing.campaign_id is None:
        await work.session.execute(delete(LivePost).where(LivePost.id == outgoing.live_post_id))


async def _delivered(work: Work, parcel: Parcel, message_id: int) -> None:
    if (outgoing := await _outgoing(work, parcel)) is None:
        return
    await _discard(work, outgoing)
    first_message_id = outgoing.first_message_id or message_id
    if outgoing.briefs_seat:
        seat = await _briefed(work, outgoing, first_message_id)
        seat.dms_closed = False
    elif outgoing.campaign_id and not parcel.address.is_user and outgoing.type != Outdated.tag:
        await _posted(work, outgoing, first_message_id)
    elif outgoing.campaign_id and outgoing.type == CutOff.tag:
        await notice_ended(await game_by_id(work, outgoing.campaign_id), delivered=True)


async def _posted(work: Work, outgoing: Outgoing, message_id: int) -> None:
    campaign = await work.session.get_one(Campaign, outgoing.campaign_id)
    if (trouble := trouble_of(campaign)) and trouble.refused:
        await reconnect(await game_by_id(work, campaign.id))
        work.changed.add(campaign)
    if outgoing.opens_window:
        await opening_delivered(work, outgoing.opens_window, message_id)


async def _lease_next(work: Work, destination: Destination, *, giving_way: bool = False) -> Parcel | None:
    """Lease a destination and return its next post, or None if it has none that may go now.

    With `giving_way`, a report is left for later if the courier is needed for an answer elsewhere.
    """
    found = (await work.session.execute(_NEXT, {"address": destination.address})).first()
    if found is None:
        await work.session.delete(destination)
        return None
    outgoing, destination.urgent = found
    if not destination.urgent and (
        work.reports_wait_until or (giving_way and await work.session.scalar(_ANSWER_WAITS, {"now": work.now}))
    ):
        return None
    destination.due_at, destination.parked = work.now + LEASE, False
    if outgoing.type == Report.tag:
        behind = await work.session.scalar(_FOLLOWING, {"address": outgoing.address, "after": outgoing.id})
        if behind and behind.type in (Opening.tag, Briefing.tag) and behind.campaign_id == outgoing.campaign_id:
            return _parcel(outgoing, _parcel(behind))
    return _parcel(outgoing)


def _parcel(outgoing: Outgoing, opening: Parcel | None = None) -> Parcel:
    return Parcel(
        outgoing.id,
        Address.parse(outgoing.address),
        outgoing.type,
        outgoing.notice,
        outgoing.nonce,
        outgoing.chunks_sent,
        outgoing.campaign_id is None,
        outgoing.live_post_id,
        opening,
    )


async def _briefed(work: Work, outgoing: Outgoing, message_id: int) -> Seat:
    seat = await work.session.get_one(Seat, outgoing.briefs_seat)
    # After a crash this may be a second copy, and the first is the one that counts.
    if seat.briefed_for_window != outgoing.opens_window:
        seat.briefed_for_window, seat.briefing_message_id = outgoing.opens_window, message_id
    return seat


async def _drop(work: Work, outgoing: Outgoing, now_id: int, *, gone: bool) -> None:
    await _discard(work, outgoing)
    # Only a failed briefing is made public: a failed receipt would show that its player had sent something.
    if outgoing.briefs_seat:
        seat = await _briefed(work, outgoing, now_id)
        campaign = await work.session.get_one(Campaign, seat.campaign_id)
        if gone:
            # It may be the bot that has left the server, so the check decides.
            check_soon(work, campaign)
        elif not seat.dms_closed and seat.seating is Seating.SEATED:
            seat.dms_closed = True
            # Discord can say the same of someone who has left.
            check_soon(work, campaign)
            text = (
                "has DMs closed, and gets no briefings. They can play with /orders in this channel, and read /letters."
            )
            await work.announce(campaign, Said(text=text, about=seat.user_id, ping=(seat.user_id,)))
    elif outgoing.campaign_id and outgoing.type == CutOff.tag:
        await notice_ended(await game_by_id(work, outgoing.campaign_id), delivered=False)


async def _tell_moderators(work: Work, outgoing: Outgoing, cause: str) -> None:
    campaign = await work.session.get_one(Campaign, outgoing.campaign_id)
    for user_id in await moderators_of(work, campaign):
        await work.tell(user_id, ChannelTrouble(campaign=campaign_ref(campaign), cause=cause), campaign)
