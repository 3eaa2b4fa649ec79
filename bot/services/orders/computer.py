"""The computer's seat. Its orders follow from its side's view and the sealed seed, and from nothing else."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from bot.rules import states
from bot.rules.errors import Refusal
from bot.rules.kind import Orders
from bot.rules.optional import HasComputer
from bot.rules.reading.styles import SavedOrder
from bot.services.clock.due_times import schedule
from bot.services.core.game import Game
from bot.services.core.giving_way import ask_ahead
from bot.services.orders.drafts import Draft
from bot.services.results.progress import put_settled_sides_in
from bot.storage.models import Sheet

_WATCHING_PACE = timedelta(minutes=1)
"""How long a turn lasts when only the computer is playing, so that the channel is not flooded."""


def put_computer_in(game: Game, sheets: Sequence[Sheet]) -> None:
    if game.window.at_table:
        put_settled_sides_in(game, sheets)
        return
    own = [sheet for sheet in sheets if sheet.side in game.campaign.computer_sides]
    alone = len(own) == len(sheets) and not game.window.is_brief
    for sheet in own:
        sheet.in_at = game.work.now + _WATCHING_PACE if alone else game.work.now


async def set_computer(game: Game, side: int, *, plays: bool) -> None:
    if plays and not isinstance(game.kind, HasComputer):
        raise Refusal(f"The computer cannot play a {game.kind.name} campaign.")
    before = set(game.campaign.computer_sides)
    if plays == (side in before):
        return
    game.campaign.computer_sides = sorted(before ^ {side})
    game.campaign.missed_turns = 0
    if game.is_open:
        sheets = await game.sheets()
        for sheet in sheets:
            if sheet.side == side:
                sheet.in_at = None
        put_computer_in(game, sheets)
        schedule(game, sheets)


async def write_computer_orders(game: Game, sheets: Sequence[Sheet]) -> None:
    """Make the computer's orders as the window locks, so that until then there is nothing to leak."""
    asks = [partial(game.ask, sheet.side, states.computer_orders, sheet.side, game.window.seed) for sheet in sheets]
    if game.is_large:
        await ask_ahead(*asks)
    for sheet, ask in zip(sheets, asks, strict=True):
        orders: Orders = await ask()
        entries = {unit: SavedOrder(order, readers=()) for unit, order in orders.items()}
        sheet.draft = Draft(entries=entries).model_dump(mode="json")
