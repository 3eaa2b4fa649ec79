"""Handling a campaign that is cut off from its channel: its clock stops, and someone who can act is told once."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import delete, select

from bot.services.clock.due_times import reschedule
from bot.services.clock.pauses import announce_deadline
from bot.services.core.game import Game
from bot.services.core.notices import CampaignRef, Fields, Notice
from bot.services.core.recording import note_act
from bot.services.core.transactions import Address, Duty, Work
from bot.storage.models import Campaign, Destination, Outgoing, Phase, Stage


class CutOff(Notice, tag="CutOff"):
    campaign: CampaignRef
    cause: str
    clock_stopped: bool
    to_players: bool


class Trouble(Fields):
    """Why a campaign is cut off and what has been done about it, as `Campaign.trouble` holds it."""

    cause: str
    refused: bool = False
    """Whether Discord refused a post. If so, only a post that goes through shows that the trouble is over."""
    paused_at: datetime | None = None
    """When the bot itself paused the campaign. That pause ends with the trouble, and a moderator's does not."""
    told: Literal["moderator", "players"] | None = None


def trouble_of(campaign: Campaign) -> Trouble | None:
    return Trouble.model_validate(campaign.trouble) if campaign.trouble else None


def _amend(campaign: Campaign, **changes: Any) -> None:
    campaign.trouble = (campaign.trouble or {}) | changes


def check_soon(work: Work, campaign: Campaign) -> None:
    """Have the campaign's channel and people checked now.

    Call it only for a reason that is public: what the check finds is posted, and its time must give nothing away.
    """
    campaign.check_at = work.now
    work.wakes.add(Duty.CHECKS)


async def cut_off(game: Game, cause: str, *, refused: bool) -> None:
    work, campaign, known = game.work, game.campaign, trouble_of(game.campaign)
    _amend(campaign, cause=cause, refused=refused or bool(known and known.refused))
    if campaign.stage is Stage.RUNNING and campaign.paused_at is None:
        campaign.paused_at = work.now
        _amend(campaign, paused_at=work.now.isoformat())
        await reschedule(game)
    if known:
        return
    # The moderator who is about to be told may have left the server.
    check_soon(work, campaign)
    moderators = await game.moderators()
    for user_id in moderators:
        await work.tell(user_id, _notice(game, to_players=False), campaign)
    if not moderators:
        await tell_players(game)


def _notice(game: Game, *, to_players: bool) -> CutOff:
    trouble = Trouble.model_validate(game.campaign.trouble)
    stopped = trouble.paused_at is not None
    return CutOff(campaign=game.ref, cause=trouble.cause, clock_stopped=stopped, to_players=to_players)


async def tell_players(game: Game) -> None:
    trouble = trouble_of(game.campaign)
    if trouble is None or trouble.told == "players" or game.campaign.stage is Stage.ENDED:
        return
    _amend(game.campaign, told="players")
    moderators = await game.moderators()
    for seat in await game.seats():
        if seat.user_id not in moderators:
            await game.work.tell(seat.user_id, _notice(game, to_players=True), game.campaign)


async def notice_ended(game: Game, *, delivered: bool) -> None:
    """Note that a `CutOff` has left the outbox. If it was the last, and no moderator got one, tell the players."""
    trouble = trouble_of(game.campaign)
    if trouble is None or trouble.told:
        return
    waiting = select(Outgoing.id).where(Outgoing.campaign_id == game.campaign.id, Outgoing.type == CutOff.tag)
    if delivered:
        _amend(game.campaign, told="moderator")
    elif not await game.work.session.scalar(waiting.limit(1)):
        await tell_players(game)


async def reconnect(game: Game) -> None:
    """End a campaign's trouble now that it has a channel again, and give its turn back the time that was left."""
    work, campaign, trouble = game.work, game.campaign, trouble_of(game.campaign)
    if trouble is None:
        return
    campaign.trouble = None
    await work.session.execute(delete(Outgoing).where(Outgoing.campaign_id == campaign.id, Outgoing.type == CutOff.tag))
    if campaign.paused_at is None or campaign.paused_at != trouble.paused_at:
        return
    paused_at, window = campaign.paused_at, game.window
    campaign.paused_at = None
    if window.phase is not Phase.OPEN:
        return
    if window.opening_message_id is None:
        # Its clock starts when its opening is posted.
        await reschedule(game)
        return
    window.deadline += work.now - max(paused_at, window.clock_set_at)
    why = "I stopped the clock while I could not post, so you get the lost time back."
    note_act(game, why)
    await announce_deadline(game, why)


async def unpark(work: Work, campaign: Campaign) -> bool:
    """Try the channel's waiting posts now, and say whether it has any."""
    destination = await work.session.get(Destination, str(Address(False, campaign.channel_id)))
    if destination and destination.parked:
        destination.due_at = work.now
        work.wakes.add(Duty.DELIVERY)
    return destination is not None


class ChannelTrouble(Notice, tag="ChannelTrouble"):
    campaign: CampaignRef
    cause: str
