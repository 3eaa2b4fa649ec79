"""The phases of a window, and the only way from one to another."""

from bot.services.core.game import Game
from bot.services.core.transactions import Duty
from bot.storage.models import Phase, Window

_NEXT = {
    Phase.OPEN: {Phase.LOCKED, Phase.DISCARDED},
    # A restored backup takes a locked window back, since its seed may have been published.
    Phase.LOCKED: {Phase.RESOLVED, Phase.FAILED, Phase.DISCARDED, Phase.OPEN, Phase.HELD},
    Phase.FAILED: {Phase.LOCKED, Phase.OPEN, Phase.HELD, Phase.DISCARDED},
    Phase.HELD: {Phase.LOCKED, Phase.DISCARDED},
    Phase.RESOLVED: {Phase.UNDONE},
    Phase.UNDONE: set(),
    Phase.DISCARDED: set(),
}


def move(game: Game, window: Window, phase: Phase) -> None:
    """Put a window in another phase, with all that always goes with that phase."""
    if phase not in _NEXT[window.phase]:
        raise RuntimeError(f"A window cannot go from {window.phase} to {phase}.")
    window.phase, window.due_at = phase, None
    if phase is Phase.OPEN:
        window.closing = window.closed_at = window.called_by = window.called_at = None
    elif phase is Phase.LOCKED:
        # It stays due until it is resolved, so a crash in between only delays it.
        window.due_at, window.before_id = game.work.now, game.campaign.snapshot_id
        game.work.wakes.add(Duty.TURNS)
    elif phase is Phase.RESOLVED:
        window.after_id = game.campaign.snapshot_id


def discard(game: Game) -> bool:
    """Give up the current window with its orders unread, unless it is over. Returns whether there was one."""
    if game.latest is None or game.latest.phase is Phase.RESOLVED:
        return False
    if game.latest.phase is not Phase.DISCARDED:
        move(game, game.latest, Phase.DISCARDED)
    return True
