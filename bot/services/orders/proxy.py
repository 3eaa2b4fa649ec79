"""Orders that a moderator enters for a side. The moderator learns nothing from doing so."""

from dataclasses import replace

from bot.rules.errors import Refusal
from bot.rules.kind import UMPIRE
from bot.services.core.actor import Actor
from bot.services.core.giving_way import gives_way
from bot.services.core.moderators import moderated_game
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions
from bot.services.orders import receipts, sheets
from bot.services.orders.notices import ProxyReceipt, Receipt
from bot.services.turns.locking import require_dms_read


class Proxy:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def prepare(self, actor: Actor, side_name: str) -> tuple[int, int, int]:
        """The campaign, window and side that a text box is to be for."""
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            game.require_orders_open(None)
            return game.campaign.id, game.window.id, game.side_named(side_name)

    @gives_way
    async def submit(self, actor: Actor, campaign_id: int, window_id: int, side: int, text: str) -> ProxyReceipt:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_orders_open(window_id)
            name = game.sides[side]
            if side in game.campaign.computer_sides:
                raise Refusal(f"The computer plays {name}. Seat a player there first.")
            await require_dms_read(game)
            # Even whether the set is full, and so puts the side in, must not depend on a hidden unit.
            seen = replace(game, stored=game.seen_by(await game.viewer_of(actor.user_id)).as_stored())
            reading = await sheets.replace_by_proxy(seen, side, text, actor)
            saved = tuple(map(seen.seen_by(side).in_words, reading.orders.values()))
            if saved:
                await record_act(game, actor, f"entered orders for {name} by proxy, in place of any that it had.")
                remark = (
                    "The moderator entered these orders for your side, in place of any others. You can change them."
                )
                for seat in await game.seats():
                    if seat.side == side:
                        told = Receipt(standing=await receipts.standing(game, seat), remarks=(remark,))
                        await work.tell(seat.user_id, told, game.campaign)
            remarks = list(reading.remarks)
            if reading.question:
                remarks.append(f"To do that, write: {reading.question.answer}")
            if game.secrets.are_kept_by(side) and await game.viewer_of(actor.user_id) not in (side, UMPIRE):
                remarks.append("I read this by what you know. Anything that is hidden from you takes its default.")
            return ProxyReceipt(side=name, saved=saved, refused=tuple(reading.refused), remarks=tuple(remarks))
