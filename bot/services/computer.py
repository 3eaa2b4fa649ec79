"""The computer's seat. Its orders follow from its side's view and the sealed seed, and from nothing else."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.services.drafts import Draft, Entry
from bot.services.game import Game
from bot.services.schedule import is_brief, schedule
from bot.storage.models import Sheet

_WATCHING_PACE = timedelta(minutes=1)
"""How long a turn lasts when only the computer is playing, so that the channel is not flooded."""


def put_computer_in(game: Game, sheets: Sequence[Sheet]) -> None:
    own = [sheet for sheet in sheets if sheet.side in game.campaign.computer_sides]
    alone = len(own) == len(sheets) and not is_brief(game.campaign, game.window)
    for sheet in own:
        sheet.in_at = game.work.now + _WATCHING_PACE if alone else game.work.now


async def set_computer(game: Game, side: int, *, plays: bool) -> None:
    if plays and not game.kind.has_computer:
        raise Refusal(f"The computer cannot play a {game.kind.name} campaign.")
    before = set(game.campaign.computer_sides)
    if plays == (side in before):
        return
    game.campaign.computer_sides = sorted(before ^ {side})
    if game.is_open:
        sheets = await game.sheets()
        for sheet in sheets:
            if sheet.side == side:
                sheet.in_at = None
        put_computer_in(game, sheets)
        schedule(game, sheets)


async def write_computer_orders(game: Game, sheets: Sequence[Sheet]) -> None:
    """Done as the window locks, so that until then there is nothing to leak. It never reads another sheet."""
    for sheet in sheets:
        if sheet.side in game.campaign.computer_sides:
            known, dice = game.kind.known(game.state, sheet.side), Dice(game.window.seed, ["computer"])
            orders = await asyncio.to_thread(game.kind.computer, known, sheet.side, dice)
            entries = {unit: Entry(order=order, readers=()) for unit, order in orders.items()}
            sheet.draft = Draft(entries=entries).model_dump(mode="json")
