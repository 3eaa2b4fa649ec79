"""Looking closely at a unit or a fleet, as far as the viewer knows it."""

from typing import Any

from bot.rules.errors import Refusal
from bot.rules.kind import Kind, Section
from bot.rules.optional import HasCloseUps
from bot.rules.text import fold
from bot.services.core.actor import Actor
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game
from bot.services.core.notices import CampaignRef, Notice
from bot.services.core.transactions import Transactions


class CloseUp(Notice, tag="CloseUp"):
    campaign: CampaignRef
    shown: tuple[Section, ...]
    choices: tuple[tuple[str, str], ...]
    """The title and condition of each unit that can be picked next."""


class Units:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def look(self, actor: Actor, typed: str | None = None, campaign_id: int | None = None) -> CloseUp:
        """Show the unit that was named. If none was, or several fit, offer a choice."""
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            if not isinstance(game.kind, HasCloseUps):
                raise Refusal("This game has no units to look at.")
            units = await game.look(await game.viewer_of(actor.user_id), _close_ups)
        if not units:
            raise Refusal("There are no units to look at just now.")
        fitting = _fitting(units, fold(typed)) if typed else units
        if not fitting:
            raise Refusal("No unit on the board has that code or name. Leave it out to pick from a list.")
        is_one = bool(typed) and len({unit.title for unit in fitting}) == 1
        choices = {unit.title: unit.note for unit in (units if is_one else fitting)}
        return CloseUp(campaign=game.ref, shown=fitting if is_one else (), choices=tuple(choices.items()))

    async def names(self, actor: Actor) -> list[str]:
        try:
            return [title for title, _ in (await self.look(actor)).choices]
        except Refusal:
            return []


def _close_ups(kind: Kind[Any], known: Any) -> tuple[Section, ...]:
    return kind.close_ups(known) if isinstance(kind, HasCloseUps) else ()


def _fitting(units: tuple[Section, ...], typed: str) -> tuple[Section, ...]:
    exact = tuple(unit for unit in units if typed in map(fold, (unit.title, *unit.title.split(" ", 1))))
    return exact or tuple(unit for unit in units if typed in fold(unit.title))
