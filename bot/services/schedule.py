"""When an open window is due to close."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.services.game import Game
from bot.services.ledger import Duty
from bot.storage.models import Campaign, Closing, Sheet, Window

_LATER_WINDOW_SHARE = 4
_SHORTEST_LATER_WINDOW = timedelta(hours=1)


def window_length(campaign: Campaign, window: Window) -> timedelta:
    whole = timedelta(seconds=campaign.turn_seconds)
    return min(whole, max(whole / _LATER_WINDOW_SHARE, _SHORTEST_LATER_WINDOW)) if window.step else whole


def closing_times(game: Game, sheets: Sequence[Sheet]) -> dict[Closing, datetime]:
    """Each reason to close the window, or to call its moderator, with the time from which it holds."""
    window, by_hand = game.window, game.campaign.moderator_resolves
    times = {}
    if window.called_by:
        times[Closing.MODERATOR] = game.work.now
    in_times = [sheet.in_at for sheet in sheets if sheet.in_at]
    if len(in_times) == len(sheets) and not (by_hand and window.told_all_in):
        times[Closing.ALL_IN] = max(in_times, default=game.work.now)
    # Nobody can be late for a turn that was never announced.
    if window.opening_message_id and not (by_hand and window.told_deadline):
        times[Closing.DEADLINE] = window.deadline
    return times


def schedule(game: Game, sheets: Sequence[Sheet]) -> None:
    due_at = min(closing_times(game, sheets).values(), default=None)
    if due_at != game.window.due_at:
        game.window.due_at = due_at
        game.work.wakes.add(Duty.TURNS)
