"""A moderator's answer to a turn: a ruling for the channel, and private results for the sides."""

import secrets

from bot.rules import limits, proof
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import EVERYONE, side_audience
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import Said
from bot.services.core.recording import append_entry, record_act
from bot.services.core.transactions import Transactions
from bot.services.turns.notices import Ruling, RulingSent
from bot.services.turns.opening import open_window
from bot.storage.models import Phase


class Rulings:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def prepare(self, actor: Actor, side_name: str | None) -> tuple[int, int | None]:
        """Check that a ruling can be made, and return the campaign and side that its text box is for."""
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            game.require_current(None)
            return game.campaign.id, game.side_named(side_name) if side_name else None

    async def rule(self, actor: Actor, campaign_id: int, side: int | None, text: str) -> RulingSent:
        check_size("That ruling", len(text.encode()), limits.ORDERS_BYTES)
        if not (text := text.strip()):
            raise Refusal("That ruling is empty.")
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_current(None)
            turn, name = game.window.turn, None if side is None else game.sides[side]
            readers = [seat for seat in await game.seats() if seat.side == side]
            if name and not readers:
                raise Refusal(f"Nobody plays {name}, so nobody could read that.")
            salt = secrets.token_hex(16) if name else ""
            entry = append_entry(game, "ruling", turn=turn, side=side, words=proof.digest([salt, text]))
            entry.user_id, entry.words, entry.salt = actor.user_id, text, salt
            entry.audience = EVERYONE if side is None else side_audience(side)
            entry.readers = [seat.id for seat in readers]
            ruling = Ruling(campaign=game.ref, turn=turn, side=name, text=text)
            if name:
                closed = tuple(seat.user_id for seat in readers if seat.dms_closed)
                sent = f"sent {name} a private result. Its players can read it in /campaign history, turn {turn}."
                await work.announce(game.campaign, Said(text=sent, about=actor.user_id, ping=closed))
                for seat in readers:
                    await work.tell(seat.user_id, ruling, game.campaign)
            else:
                await work.announce(game.campaign, ruling)
            return RulingSent(turn=game.turn_ref, side=name, can_open=_awaits_ruling(game))

    @gives_way
    async def open_next(self, actor: Actor, campaign_id: int | None = None, window_id: int | None = None) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_current(window_id)
            game.require_compared()
            if not _awaits_ruling(game):
                raise Refusal(f"Turn {game.window.turn} has not been resolved. The next one opens after it.")
            turn = game.window.turn + 1
            await record_act(game, actor, f"opened turn {turn}.", post=False)
            await open_window(game, turn)
        return Said(text=f"Turn {turn} is open.")


def _awaits_ruling(game: Game) -> bool:
    return game.window.phase is Phase.RESOLVED
