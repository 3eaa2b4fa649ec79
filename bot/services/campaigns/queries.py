"""What can be read of a campaign. A row is shown only if it is released, or its audience is the viewer's."""

from typing import Any, Literal

from sqlalchemy import Select, select

from bot.rules import states
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.kind import Goal
from bot.services.campaigns.notices import Board, CampaignList, History, Listing, Rules, Status
from bot.services.core.actor import Actor
from bot.services.core.game import Game, campaign_ref
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game
from bot.services.core.transactions import Transactions
from bot.services.turns.maps import maps_shown_to
from bot.services.turns.notices import TurnReports
from bot.services.turns.past_rulings import ruled_names, rulings_in
from bot.services.turns.reports import audience_of, report_of
from bot.storage import models
from bot.storage.models import Campaign, Moderator, Phase, Seat, Seating, Stage, Window

_OPEN_STAGES: dict[Phase, Literal["open", "resolving", "failed", "held", "ruling"]] = {
    Phase.OPEN: "open",
    Phase.LOCKED: "resolving",
    Phase.FAILED: "failed",
    Phase.HELD: "held",
    Phase.RESOLVED: "ruling",
}


class Queries:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def status(self, actor: Actor, campaign_id: int | None = None) -> Status:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            running = game.campaign.stage is Stage.RUNNING
            latest = _outcomes(game).order_by(Window.turn.desc(), Window.step.desc(), models.Event.id.desc()).limit(1)
            last = (await work.session.execute(latest)).first()
            side = await game.side_of(actor.user_id)
            return Status(
                campaign=game.ref,
                title=game.situation.title,
                stage=_OPEN_STAGES[game.window.phase] if running else _idle_stage(game),
                turn=game.turn_ref if running else None,
                moderators=await game.moderators(),
                sides=await game.side_statuses(),
                commitment=commitment(game.window.seed) if running else None,
                news=f"Turn {last.turn}: {(await ruled_names(game)).get(last.turn, last.data['title'])}"
                if last
                else None,
                goal=Goal() if game.campaign.stage is Stage.ENDED else await game.ask(side, states.goal, side),
            )

    @gives_way
    async def rules(self, actor: Actor, campaign_id: int | None = None) -> Rules:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            return Rules(campaign=game.ref, topics=await game.ask(None, states.rules))

    @gives_way
    async def board(self, actor: Actor, campaign_id: int | None = None) -> Board:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            viewer, turn = await game.viewer_of(actor.user_id), game.latest.turn if game.latest else None
            maps = await maps_shown_to(game, actor.user_id)
            return Board(campaign=game.ref, turn=turn, board=await game.board(viewer), maps=maps)

    @gives_way
    async def history(self, actor: Actor, turn: int | None, campaign_id: int | None = None) -> History | TurnReports:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            if turn is None:
                return History(campaign=game.ref, turns=await _headlines(game))
            resolved = select(Window).where(Window.campaign_id == game.campaign.id, Window.phase == Phase.RESOLVED)
            windows = (await work.session.scalars(resolved.where(Window.turn == turn).order_by(Window.step))).all()
            rulings = await rulings_in(game, turn, actor)
            if not windows and not rulings:
                raise Refusal(f"Turn {turn} has not been resolved.")
            reports = [await report_of(game, window, await audience_of(game, window, actor)) for window in windows]
            return TurnReports(reports=tuple(reports), rulings=rulings)

    async def campaigns(self, actor: Actor) -> CampaignList:
        """List the server's campaigns, newest first. The caller leaves out those that the actor cannot see."""
        async with self._transactions.reading() as work:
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
    titles = {turn: data["title"] for turn, data in rows}
    return tuple((titles | {turn: name for turn, name in (await ruled_names(game)).items() if turn in titles}).items())
