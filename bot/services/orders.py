"""Orders given through the private panel and buttons."""

from sqlalchemy import exists, select

from bot.rules.errors import Refusal
from bot.rules.submission import only_asks
from bot.rules.text import fold
from bot.services import sheets
from bot.services.actor import Actor
from bot.services.game import Game, find_game, game_in, playing
from bot.services.ledger import Ledger, Work
from bot.services.notices import Choices, Help, Offer, Receipt, Standing, WhichCampaign
from bot.storage.models import Phase, Seat, Submission

NOT_PLAYING = "You are not playing in a running campaign. Take a side with /campaign join in a campaign's channel."
REST = "all other units"
"""In a menu, stands for every unit with no order yet."""


class OrderDesk:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def open(self, actor: Actor) -> Standing | WhichCampaign:
        """The panel for the campaign in this channel; anywhere else, for the one that the actor plays in."""
        async with self._ledger.reading() as work:
            games = await playing(work, actor.user_id)
            here = await game_in(work, actor.channel_id)
            if here or len(games) == 1:
                return await sheets.standing(*await _seated(work, actor, (here or games[0][0]).campaign.id, None))
            if not games:
                raise Refusal(NOT_PLAYING)
            return WhichCampaign(offers=tuple(offer(game, seat) for game, seat in games))

    async def standing(self, actor: Actor, campaign_id: int, window_id: int | None) -> Standing:
        async with self._ledger.reading() as work:
            return await sheets.standing(*await _seated(work, actor, campaign_id, window_id))

    async def choices(self, actor: Actor, campaign_id: int, window_id: int, picked: list[str]) -> Choices:
        async with self._ledger.reading() as work:
            game, seat = await _seated(work, actor, campaign_id, window_id)
            lines = (await sheets.standing(game, seat)).lines
            units = tuple(
                line for line in lines if line.code in picked or (REST in picked and line.source == "default")
            )
            if not units:
                raise Refusal("There is no such unit left to order.")
            known = await sheets.visible_orders(game, seat)
            choices = game.kind.choices(game.state, seat.side, tuple(unit.code for unit in units), known)
            return Choices(turn=game.turn_ref, units=units, choices=choices)

    async def submit(self, actor: Actor, campaign_id: int, window_id: int, text: str) -> Receipt | Standing:
        async with self._ledger.writing() as work:
            game, seat = await _seated(work, actor, campaign_id, window_id)
            again = exists().where(Submission.window_id == window_id, Submission.source_id == actor.request_id)
            if not fold(text) or only_asks(text) or await work.session.scalar(select(again)):
                return await sheets.standing(game, seat)
            return await sheets.submit(game, seat, text, actor.request_id, actor.sent_at)

    async def help(self, actor: Actor) -> Help:
        async with self._ledger.reading() as work:
            games = await playing(work, actor.user_id)
            return help_for(sorted(games, key=lambda pair: pair[0].campaign.channel_id != actor.channel_id))


def help_for(games: list[tuple[Game, Seat]]) -> Help:
    """Help, with examples from the first of the campaigns."""
    return next((Help(guide=game.kind.guide(game.state, seat.side)) for game, seat in games), Help())


def offer(game: Game, seat: Seat) -> Offer:
    turn = game.window.turn + (game.window.phase is not Phase.OPEN)
    return Offer(campaign=game.ref, side=game.sides[seat.side], turn=turn)


async def _seated(work: Work, actor: Actor, campaign_id: int, window_id: int | None) -> tuple[Game, Seat]:
    game = await find_game(work, actor, campaign_id)
    game.require_open(window_id)
    if seat := await game.seat_of(actor.user_id):
        return game, seat
    raise Refusal("You hold no side in this campaign. Take one with /campaign join.")
