"""When to ask Discord who is still in a campaign's server. It limits such questions, so it is not every turn."""

from collections.abc import Sequence
from datetime import timedelta

from bot.services.core.game import Game
from bot.services.core.transactions import Duty
from bot.storage.models import Sheet

BETWEEN_CHECKS = timedelta(days=3)
"""The longest time between checks while no turn resolves, perhaps because the campaign's moderator has left."""
RETRY = timedelta(minutes=30)
_TURNS_BETWEEN_CHECKS = 5
_AFTER_THE_POSTS = timedelta(minutes=10)


def plan_check(game: Game, sheets: Sequence[Sheet]) -> None:
    """As a window resolves, bring the next check forward if a side was silent, and put it off if all of them played."""
    campaign, window, now = game.campaign, game.window, game.work.now
    if campaign.check_at is None or window.step or window.replays_id:
        return
    if window.turn % _TURNS_BETWEEN_CHECKS == 0 or any(_was_silent(game, sheet) for sheet in sheets):
        campaign.check_at = min(campaign.check_at, now + _AFTER_THE_POSTS)
        game.work.wakes.add(Duty.CHECKS)
    elif campaign.check_at > now + RETRY:
        campaign.check_at = now + BETWEEN_CHECKS


def _was_silent(game: Game, sheet: Sheet) -> bool:
    """Go only by what everyone can see, since what a check finds is posted, and its time must give nothing away."""
    was_in = sheet.in_at and game.window.closed_at and sheet.in_at <= game.window.closed_at
    return not (was_in or (sheet.released_at and sheet.draft.get("entries")))
