"""A moderator's preview of a turn, on their own view and throwaway dice."""

from bot.rules import limits, preview
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.states import Viewer
from bot.services.core.actor import Actor
from bot.services.core.moderators import moderated_game
from bot.services.core.transactions import Transactions
from bot.services.turns.notices import Preview


class Previews:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def preview(self, actor: Actor, text: str) -> Preview:
        check_size("That text", len(text.encode()), limits.ORDERS_BYTES)
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            game.require_live()
            if game.situation.at_table:
                raise Refusal("This turn waits for results from the table, so there are no orders to try out.")
            side = await game.viewer_of(actor.user_id)
        job = (game.seen_by(side), preview.preview, side, text, self._transactions.throwaway_dice())
        events, refused, board = await self._transactions.shares.run(actor.user_id, Viewer.apply, *job)
        return Preview(events=events, refused=refused, board=board)
