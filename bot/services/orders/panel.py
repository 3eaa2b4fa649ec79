"""Orders given through the private panel and buttons."""

from collections.abc import Sequence

from sqlalchemy import exists, select

from bot.rules import preview, states
from bot.rules.errors import Refusal
from bot.rules.reading.words import Word
from bot.services.core import files
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game, game_in, playing
from bot.services.core.notices import Said
from bot.services.core.transactions import Transactions, Work
from bot.services.orders import receipts, sheets
from bot.services.orders.drafts import glanced
from bot.services.orders.enclosing import enclose
from bot.services.orders.notices import AttackOdds, Choices, Help, OrderLine, Receipt, Standing, WhichCampaign
from bot.services.orders.questions import NOT_PLAYING, help_for, offers
from bot.services.orders.submitting import Given, submit
from bot.storage.models import Phase, Seat, Submission
from bot.uploads import Upload

REST = "others"
"""In a menu, stands for every unit with no order yet."""
_MOST_REASONS = 3


class Panel:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def open(self, actor: Actor) -> Standing | WhichCampaign:
        """The panel for the campaign in this channel; anywhere else, for the one that the actor plays in."""
        async with self._transactions.reading() as work:
            games = await playing(work, actor.user_id)
            here = await game_in(work, actor.channel_id)
            if here or len(games) == 1:
                return await receipts.standing(*await _seated(work, actor, (here or games[0][0]).campaign.id, None))
            if not games:
                raise Refusal(NOT_PLAYING)
            return WhichCampaign(offers=await offers(games))

    async def standing(self, actor: Actor, campaign_id: int, window_id: int | None) -> Standing:
        async with self._transactions.reading() as work:
            return await receipts.standing(*await _seated(work, actor, campaign_id, window_id))

    @gives_way
    async def choices(self, actor: Actor, campaign_id: int, window_id: int, picked: list[str]) -> Choices:
        async with self._transactions.reading() as work:
            game, seat = await _seated(work, actor, campaign_id, window_id)
            units = await _picked(game, seat, picked)
            known = await sheets.visible_orders(game, seat)
            codes = tuple(unit.code for unit in units)
            choices = await game.ask(seat.side, states.choices, seat.side, codes, known)
            reasons = (await game.ask(seat.side, states.not_offered, seat.side, codes))[:_MOST_REASONS]
            if not choices:
                raise Refusal(" ".join(("No one order suits all of those.", *(reasons or ["Choose fewer at a time."]))))
            return Choices(turn=game.turn_ref, units=units, choices=choices, not_offered=reasons)

    async def odds(self, actor: Actor, campaign_id: int, window_id: int, text: str) -> AttackOdds:
        """The odds of the player's saved orders, as they would be with `text` added. Nothing is saved."""
        async with self._transactions.reading() as work:
            game, seat = await _seated(work, actor, campaign_id, window_id)
            saved = await sheets.visible_orders(game, seat)
        job = (game.seen_by(seat.side), preview.odds, seat.side, saved, text, self._transactions.throwaway_dice())
        return AttackOdds(
            turn=game.turn_ref, view=await self._transactions.shares.run(actor.user_id, states.Viewer.apply, *job)
        )

    @gives_way
    async def submit(
        self, actor: Actor, campaign_id: int, window_id: int, text: str, uploads: Sequence[Upload] = ()
    ) -> Receipt | Standing:
        async with self._transactions.writing() as work:
            game, seat = await _seated(work, actor, campaign_id, window_id)
            again = exists().where(Submission.window_id == window_id, Submission.source_id == actor.request_id)
            if await files.hold(work, actor.user_id, actor.request_id, uploads):
                text, refused = await enclose(game, seat, actor.request_id, text)
                if refused:
                    raise Refusal(refused[0].reason)
            seen = await glanced(work, text, game.style)
            if seen.is_empty or seen.asks or await work.session.scalar(select(again)):
                return await receipts.standing(game, seat)
            answer = await submit(Given(game, seat, text, actor.request_id, actor.sent_at))
        if isinstance(answer, Said):
            raise Refusal(answer.text)
        return answer

    @gives_way
    async def help_if_asked(self, actor: Actor, campaign_id: int, text: str) -> Help | None:
        """Give help for a campaign, if text that was typed in its panel asks for it."""
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            seen, seat = await glanced(work, text, game.style), await game.seat_of(actor.user_id)
            return help_for([(game, seat)]) if seat and (seen.wants_help or Word.HELP in seen.asks) else None

    async def help(self, actor: Actor) -> Help:
        async with self._transactions.reading() as work:
            games = await playing(work, actor.user_id)
            return help_for(sorted(games, key=lambda pair: pair[0].campaign.channel_id != actor.channel_id))


async def _picked(game: Game, seat: Seat, picked: list[str]) -> tuple[OrderLine, ...]:
    lines = (await receipts.standing(game, seat)).lines
    if units := tuple(line for line in lines if line.code in picked or (REST in picked and line.is_unordered_unit)):
        return units
    raise Refusal("That is no longer there to order.")


async def _seated(work: Work, actor: Actor, campaign_id: int, window_id: int | None) -> tuple[Game, Seat]:
    game = await find_game(work, actor, campaign_id)
    game.require_current(window_id)
    if window_id is None and game.window.phase is not Phase.OPEN:
        raise Refusal(f"Turn {game.window.turn} has closed. /campaign status says what the campaign is waiting for.")
    game.require_orders_open(window_id)
    seat = await game.seat_of(actor.user_id)
    if seat is None:
        raise Refusal("You hold no side in this campaign. Take one with /campaign join.")
    if not game.awaits(seat):
        raise Refusal("Your side has nothing to order until I brief you.")
    return game, seat
