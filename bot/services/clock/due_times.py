"""Working out when an open window next needs the scheduler, to send a reminder or to close."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.services.clock.deadlines import Cadence
from bot.services.clock.zones import zone_named
from bot.services.core.game import Game
from bot.services.core.transactions import Duty
from bot.storage.models import Campaign, Closing, Sheet, Window

_LATER_WINDOW_SHARE = 4
_SHORTEST_LATER_WINDOW = timedelta(hours=1)
# Each reminder comes this long before the deadline, or at this share of a shorter window.
_REMINDERS = ((timedelta(hours=24), 2), (timedelta(hours=3), 8))


def turn_length(now: datetime, campaign: Campaign) -> timedelta:
    """Say how long a turn would last if it opened now."""
    return Cadence.read(campaign.cadence).after(now, zone_named(campaign.time_zone)) - now


def deadline_from(now: datetime, campaign: Campaign, window: Window) -> datetime:
    """Return the deadline that the window would have if it opened now."""
    whole = turn_length(now, campaign)
    brief = min(whole, max(whole / _LATER_WINDOW_SHARE, _SHORTEST_LATER_WINDOW))
    return now + (brief if window.is_brief else whole)


def _clock_runs(game: Game) -> bool:
    # Nobody can be late for a turn that was never announced.
    return bool(game.window.opening_message_id) and game.campaign.paused_at is None


def closing_times(game: Game, sheets: Sequence[Sheet]) -> dict[Closing, datetime]:
    """Return each reason to close the window, or to call its moderator, with the time from which it holds."""
    window, by_hand = game.window, game.campaign.moderator_resolves
    times = {}
    if window.called_at:
        times[Closing.MODERATOR] = window.called_at
    in_times = [sheet.in_at for sheet in sheets if sheet.in_at]
    if len(in_times) == len(sheets) and not game.campaign.paused_at and not (by_hand and window.told_all_in):
        times[Closing.ALL_IN] = max(in_times, default=game.work.now)
    if _clock_runs(game) and not (by_hand and window.told_deadline):
        times[Closing.DEADLINE] = window.deadline
    return times


def reminder_times(game: Game) -> list[datetime]:
    """List the times of the window's reminders that have not been sent."""
    window = game.window
    length = window.deadline - window.opened_at
    unsent = _REMINDERS[window.reminders :] if _clock_runs(game) else ()
    return [window.deadline - min(longest, length / share) for longest, share in unsent]


def schedule(game: Game, sheets: Sequence[Sheet]) -> None:
    due_at = min([*closing_times(game, sheets).values(), *reminder_times(game)], default=None)
    if due_at != game.window.due_at:
        game.window.due_at = due_at
        game.work.wakes.add(Duty.TURNS)


async def reschedule(game: Game) -> None:
    """Work out again when the open window is due, if there is one.

    Call it after a change to the clock or the settings.
    """
    if game.is_open:
        schedule(game, await game.sheets())
