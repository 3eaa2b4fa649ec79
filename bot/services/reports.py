"""What can be read of a campaign. A row is shown only if it is released, or its audience is the viewer's."""

from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Select, select

from bot.rules import proof
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, MODERATORS, Event, View, side_audience
from bot.services.actor import Actor
from bot.services.drafts import Draft
from bot.services.game import Game, campaign_ref, find_game
from bot.services.giving_way import gives_way
from bot.services.ledger import Ledger
from bot.services.notices import Board, CampaignList, History, Listing, Report, Ruling, Seal, Status, TurnReports
from bot.storage import models
from bot.storage.models import Campaign, Moderator, Phase, RecordEntry, Seat, Seating, Sheet, Stage, Window

_EVENT = TypeAdapter(Event)
_OPEN_STAGES: dict[Phase, Literal["open", "resolving", "failed", "held", "ruling"]] = {
    Phase.OPEN: "open",
    Phase.LOCKED: "resolving",
    Phase.FAILED: "failed",
    Phase.HELD: "held",
    Phase.RESOLVED: "ruling",
}


class Reports:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def status(self, actor: Actor, campaign_id: int | None = None) -> Status:
        async with self._ledger.reading() as work:
            game = await find_game(work, actor, campaign_id)
            running = game.campaign.stage is Stage.RUNNING
            latest = _outcomes(game).order_by(Window.turn.desc(), Window.step.desc(), models.Event.id.desc()).limit(1)
            last = (await work.session.execute(latest)).first()
            return Status(
                campaign=game.ref,
                title=game.kind.title(game.state),
                stage=_OPEN_STAGES[game.window.phase] if running else _idle_stage(game),
                turn=game.turn_ref if running else None,
                moderators=await game.moderators(),
                sides=await game.side_statuses(),
                commitment=commitment(game.window.seed) if running else None,
                news=f"Turn {last.turn}: {last.data['title']}" if last else None,
            )

    @gives_way
    async def board(self, actor: Actor, campaign_id: int | None = None) -> Board:
        async with self._ledger.reading() as work:
            game = await find_game(work, actor, campaign_id)
            view = await _board(game, await game.side_of(actor.user_id))
            return Board(campaign=game.ref, turn=game.latest.turn if game.latest else None, board=view)

    @gives_way
    async def history(self, actor: Actor, turn: int | None, campaign_id: int | None = None) -> History | TurnReports:
        async with self._ledger.reading() as work:
            game = await find_game(work, actor, campaign_id)
            if turn is None:
                return History(campaign=game.ref, turns=await _headlines(game))
            resolved = select(Window).where(Window.campaign_id == game.campaign.id, Window.phase == Phase.RESOLVED)
            windows = (await work.session.scalars(resolved.where(Window.turn == turn).order_by(Window.step))).all()
            rulings = await _rulings(game, turn, actor)
            if not windows and not rulings:
                raise Refusal(f"Turn {turn} has not been resolved.")
            reports = [await report_of(game, window, await audience_of(game, window, actor)) for window in windows]
            return TurnReports(reports=tuple(reports), rulings=rulings)

    async def campaigns(self, actor: Actor) -> CampaignList:
        """The server's campaigns, newest first. The caller leaves out those in channels that the actor cannot see."""
        async with self._ledger.reading() as work:
            plays = select(Seat.campaign_id).where(Seat.user_id == actor.user_id, Seat.seating == Seating.SEATED)
            moderates = select(Moderator.campaign_id).where(Moderator.user_id == actor.user_id)
            rows = await work.session.execute(
                select(Campaign, Window.turn, Campaign.id.in_(plays), Campaign.id.in_(moderates))
                .outerjoin(Window, Window.id == Campaign.window_id)
                .where(Campaign.guild_id == actor.guild_id)
                .order_by(Campaign.stage == Stage.ENDED, Campaign.id.desc())
            )
            progress = {Stage.LOBBY: "taking players", Stage.ENDED: "over"}
            return CampaignList(
                campaigns=tuple(
                    Listing(
                        campaign=campaign_ref(campaign),
                        progress=progress.get(campaign.stage, f"turn {turn}"),
                        role="you play" if player else "you moderate" if moderator else None,
                    )
                    for campaign, turn, player, moderator in rows
                )
            )


async def _board(game: Game, side: int | None) -> View:
    """Give a side's board. Once the secrets are published, everyone sees what the side that kept them saw."""
    return (await game.outlook(game.kind.secrets(game.state).keeper if game.campaign.secrets_published else side)).board


def _idle_stage(game: Game) -> Literal["lobby", "ended"]:
    return "lobby" if game.campaign.stage is Stage.LOBBY else "ended"


def _outcomes(game: Game) -> Select[int, dict[str, Any]]:
    return (
        select(Window.turn, models.Event.data)
        .join(models.Event)
        .where(Window.campaign_id == game.campaign.id, Window.phase == Phase.RESOLVED)
        .where(models.Event.kind == "outcome", models.Event.released_at.is_not(None))
    )


async def _headlines(game: Game) -> tuple[tuple[int, str], ...]:
    rows = await game.work.session.execute(_outcomes(game).order_by(Window.turn, Window.step, models.Event.id))
    return tuple({turn: data["title"] for turn, data in rows}.items())


async def audience_of(game: Game, window: Window, actor: Actor) -> str:
    """The secrets of a window that were this person's to know when it closed."""
    seat = await game.seat_of(actor.user_id)
    if seat:
        return side_audience(seat.side) if window.closed_at and seat.since <= window.closed_at else EVERYONE
    return MODERATORS if actor.user_id in await game.moderators(of=window) else EVERYONE


async def _rulings(game: Game, turn: int, actor: Actor) -> tuple[Ruling, ...]:
    seat = await game.seat_of(actor.user_id)
    ours = (RecordEntry.campaign_id == game.campaign.id) & RecordEntry.type.in_(("ruling", "undo"))
    rows = (await game.work.session.scalars(select(RecordEntry).where(ours).order_by(RecordEntry.number))).all()
    # Undoing an earlier turn takes this one back too, even if it was still open.
    last_undo = max((row.number for row in rows if row.type == "undo" and row.entry["turn"] <= turn), default=0)
    return tuple(
        Ruling(
            campaign=game.ref,
            turn=turn,
            side=None if row.audience == EVERYONE else game.sides[row.entry["side"]],
            text=row.words,
            undone=row.number < last_undo,
        )
        for row in rows
        if row.entry["turn"] == turn and row.words
        if row.audience == EVERYONE or row.user_id == actor.user_id or (seat and seat.id in row.readers)
    )


async def report_of(game: Game, window: Window, audience: str = EVERYONE) -> Report:
    side = next((side for side in range(len(game.sides)) if side_audience(side) == audience), None)
    session, board = game.work.session, await _board(await game.at(window.after_id or window.before_id), side)
    rows = await session.scalars(
        select(models.Event).where(models.Event.window_id == window.id).order_by(models.Event.id)
    )
    visible = [row for row in rows if row.released_at or row.audience == audience]
    events = tuple(_EVENT.validate_python(row.data) for row in visible)
    seals, words = [], {}
    for sheet in await session.scalars(select(Sheet).where(Sheet.window_id == window.id).order_by(Sheet.side)):
        seal = Seal(side=game.sides[sheet.side], salt="withheld", orders="withheld", hash=str(sheet.hash))
        if sheet.released_at or sheet.audience == audience == MODERATORS:
            orders = Draft.model_validate(sheet.draft).orders()
            seal = seal.model_copy(update={"salt": sheet.salt, "orders": proof.orders_text(orders)})
            words[sheet.side] = game.kind.words(orders, [event for event in events if event.side == sheet.side])
        seals.append(seal)
    is_last = game.campaign.stage is Stage.ENDED and window.id == game.campaign.window_id
    return Report(
        campaign=game.ref,
        turn=window.turn,
        closing="replay" if window.replays_id else str(window.closing),
        called_by=window.called_by,
        events=events,
        seed=window.seed.hex() if window.seed_released_at else "withheld",
        commitment=commitment(window.seed),
        seals=tuple(seals),
        chain=str(window.chain),
        board=board,
        is_last=is_last,
        words=words,
        private=any(row.released_at is None for row in visible),
        publishes=is_last and game.campaign.secrets_published,
    )
