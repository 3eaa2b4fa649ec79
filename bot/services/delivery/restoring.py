"""Noticing that a campaign's database is older than the bot's posts, as after a restore, and going on from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import delete, func, select

from bot.rules.dice.stream import commitment
from bot.rules.reading.words import Word
from bot.services.clock.due_times import deadline_from
from bot.services.core.game import Game
from bot.services.core.loading import game_by_id
from bot.services.core.notices import CampaignRef, Fields, Notice, People
from bot.services.core.recording import note_act
from bot.services.core.snowflakes import first_id_at, time_of
from bot.services.core.transactions import Work
from bot.services.orders import sheets
from bot.services.orders.drafts import Draft, amend
from bot.services.orders.notices import Offer
from bot.services.orders.questions import offer
from bot.services.turns import phases
from bot.services.turns.notices import Briefing, Opening, ReplayWaiting
from bot.services.turns.opening import brief, opening_again
from bot.storage.ids import skip_ids
from bot.storage.models import (
    Campaign,
    DirectMessage,
    Outgoing,
    Phase,
    RecordEntry,
    Seat,
    Seating,
    Sheet,
    Stage,
    Submission,
    Window,
)


@dataclass(frozen=True)
class Trace:
    """What one of the bot's messages shows of a campaign. It may show only how far Discord's ids have got."""

    message_id: int
    reader: int | None
    """The user whose DMs it is in, or None for the campaign's channel."""
    window_id: int | None = None
    digest: str | None = None
    """A seed's hash, or the record's."""
    is_end: bool = False


class Loss(Fields):
    """The span of Discord's ids in which turns were played that the database lacks, as `Campaign.loss` holds it."""

    first_id: int
    last_id: int
    old_commitment: str | None = None


class Restored(Notice, tag="Restored"):
    campaign: CampaignRef
    stage: Literal["lobby", "open", "ruling", "replay"]
    turn: int | None
    moderators: People


class HeldFromLostTurn(Notice, tag="HeldFromLostTurn"):
    """A DM that is kept because the turn that it was written for is not in the database."""

    message_id: int
    offers: tuple[Offer, ...]


def _loss_of(campaign: Campaign) -> Loss | None:
    return Loss.model_validate(campaign.loss) if campaign.loss else None


def in_lost_turn(campaign: Campaign, message_id: int, written_at: datetime) -> bool:
    """Say whether a DM was sent, or last edited, for a turn that has been lost."""
    if (loss := _loss_of(campaign)) is None:
        return False
    return loss.first_id < message_id <= loss.last_id or time_of(loss.first_id) < written_at < time_of(loss.last_id)


async def restored_lobbies(work: Work, user_id: int) -> list[tuple[Game, Seat]]:
    """List the user's seats in campaigns that a restore has taken back to before their start."""
    waiting = (Campaign.stage == Stage.LOBBY) & Campaign.loss.is_not(None)
    own = select(Seat).join(Campaign).where(Seat.user_id == user_id, Seat.seating == Seating.SEATED, waiting)
    seats = (await work.session.scalars(own.order_by(Campaign.id))).all()
    return [(await game_by_id(work, seat.campaign_id), seat) for seat in seats]


def held_from_lost_turn(message_id: int, games: Sequence[tuple[Game, Seat]]) -> HeldFromLostTurn:
    """Offer the message to each campaign's turn, and to the turn after it in one that was restored."""
    offers = []
    for game, seat in games:
        now = offer(game, seat) if game.latest else Offer(campaign=game.ref, side=game.sides[seat.side], turn=1, step=0)
        offers += [now, *[now.model_copy(update={"turn": now.turn + 1, "step": 0})] * bool(game.campaign.loss)]
    return HeldFromLostTurn(message_id=message_id, offers=tuple(offers))


async def unexplained(work: Work, campaign: Campaign, traces: Sequence[Trace]) -> list[Trace]:
    """List the traces of things that the database lacks. A post follows its commit, so a crash leaves none."""
    loss = _loss_of(campaign)
    since = max(first_id_at(campaign.unchecked_since or work.now), campaign.arrival, loss.last_id if loss else 0)
    traces = [trace for trace in traces if trace.message_id > since]
    if not any(trace.window_id or trace.digest or trace.is_end for trace in traces):
        return []
    # The last posts of the channel's previous campaign can come late.
    here = select(Window.id, Window.campaign_id, Window.seed).join(Campaign)
    windows = (await work.session.execute(here.where(Campaign.channel_id == campaign.channel_id))).all()
    ids = {None, *(window.id for window in windows if window.campaign_id == campaign.id)}
    digests = {None, loss.old_commitment if loss else None}
    digests.update(commitment(window.seed) for window in windows)
    links = select(RecordEntry.chain).join(Campaign).where(Campaign.channel_id == campaign.channel_id)
    digests.update(await work.session.scalars(links))
    opened = await _openings(work, campaign)
    return [
        trace
        for trace in traces
        if trace.window_id not in ids
        or trace.digest not in digests
        # Posts keep their order, so an end that was undone comes before the opening of the current window.
        or (trace.is_end and trace.message_id > (opened.get(trace.reader) or trace.message_id))
    ]


async def _openings(work: Work, campaign: Campaign) -> dict[int | None, int | None]:
    """Return the id of the message that announced the current window to each player, and under None to the channel."""
    briefed = select(Seat.user_id, Seat.briefing_message_id).where(
        Seat.campaign_id == campaign.id, Seat.briefed_for_window == campaign.window_id
    )
    opening = await work.session.scalar(select(Window.opening_message_id).where(Window.id == campaign.window_id))
    return {None: opening, **{row.user_id: row.briefing_message_id for row in await work.session.execute(briefed)}}


async def go_on_from_backup(game: Game, traces: Sequence[Trace], latest_id: int) -> None:
    """Pause the campaign, make its open turn fair to play again, and tell everyone."""
    work, campaign, window = game.work, game.campaign, game.latest
    saved = select(func.max(DirectMessage.id)).where(DirectMessage.window_id == campaign.window_id)
    loss = Loss(
        first_id=min(trace.message_id for trace in traces),
        last_id=max(latest_id, first_id_at(work.now), await work.session.scalar(saved) or 0),
        old_commitment=window and commitment(window.seed),
    )
    campaign.loss, campaign.request = loss.model_dump(mode="json"), None
    campaign.next_seed = None
    # Buttons from the lost turns must match nothing that is made from now on.
    await skip_ids(work.transactions.database, work.session, Window, max(trace.window_id or 0 for trace in traces))
    for model in (Campaign, Seat):
        await skip_ids(work.transactions.database, work.session, model)

    stage: Literal["lobby", "open", "ruling", "replay"] = "lobby"
    if window:
        campaign.paused_at = work.now
        stage = "ruling" if window.phase is Phase.RESOLVED else "replay" if window.replays_id else "open"
    new_seed = f" Turn {game.window.turn} has a new seed in place of {loss.old_commitment}." if stage == "open" else ""
    note_act(game, f"The database was restored from a backup, and later play was lost.{new_seed}")
    moderators, seats = await game.moderators(), await game.seats()
    told = Restored(campaign=game.ref, stage=stage, turn=window.turn if window else None, moderators=moderators)
    await work.announce(campaign, told)
    for user_id in sorted({*moderators, *(seat.user_id for seat in seats)}):
        await work.tell(user_id, told, campaign)
    if stage == "open":
        await _open_again(game)
    elif stage == "replay":
        # The record promises a replay the same orders and dice, so it only waits.
        if game.window.phase is not Phase.HELD:
            phases.move(game, game.window, Phase.HELD)
        await work.announce(campaign, ReplayWaiting(turn=game.turn_ref, moderators=moderators))


async def _open_again(game: Game) -> None:
    work, window, seats = game.work, game.window, await game.seats()
    if window.phase is not Phase.OPEN:
        phases.move(game, window, Phase.OPEN)
    window.seed, window.called_by, window.called_at = work.transactions.seeds(), None, None
    window.deadline, window.clock_set_at = deadline_from(work.now, game.campaign, window), work.now
    window.reminders, window.had_grace, window.told_deadline = 0, False, False
    for sheet in await game.sheets():
        await _take_back_early_dms(game, sheet)
    await sheets.take_back_ready(game)
    for sheet in await game.sheets():
        # A full set of orders that is read back later would otherwise put its side in by itself.
        unready = {"stance": Word.UNREADY, "readers": [seat.id for seat in seats if seat.side == sheet.side]}
        sheet.draft = sheet.base = sheet.draft | unready

    stale = Outgoing.type.in_((Opening.tag, Briefing.tag)) & (Outgoing.campaign_id == game.campaign.id)
    await work.session.execute(delete(Outgoing).where(stale))
    (await work.announce(game.campaign, await opening_again(game))).opens_window = window.id
    for seat in seats:
        await brief(game, seat)


async def _take_back_early_dms(game: Game, sheet: Sheet) -> None:
    """Hold the DMs saved between the bot's start and its finding the loss, and redo the sheet without them."""
    session, seats = game.work.session, {seat.id: seat for seat in await game.seats(*Seating)}
    since_base = select(Submission, DirectMessage).outerjoin(DirectMessage, DirectMessage.id == Submission.source_id)
    since_base = since_base.where(Submission.window_id == sheet.window_id, Submission.side == sheet.side)
    since_base = since_base.where(Submission.id > sheet.base_submission_id).order_by(Submission.sent_at, Submission.id)
    rows = (await session.execute(since_base)).all()
    if not any(message and in_lost_turn(game.campaign, message.id, row.sent_at) for row, message in rows):
        return
    kept = []
    for row, message in rows:
        seat_id = row.seat_id or 0
        if message and in_lost_turn(game.campaign, message.id, row.sent_at):
            message.held, message.window_id, message.typed, message.attached = True, None, row.text, ""
            await game.work.answer(message.user_id, held_from_lost_turn(message.id, [(game, seats[seat_id])]))
            await session.delete(row)
        else:
            kept.append(row)
    draft, _ = await amend(
        game, sheet.side, Draft.model_validate(sheet.base), await sheets.as_sent(game, sheet, kept), None
    )
    sheet.draft = draft.model_dump(mode="json")
