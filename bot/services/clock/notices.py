"""What the bot can say about deadlines."""

from bot.services.core.notices import Notice, TurnRef


class NewDeadline(Notice):
    turn: TurnRef
    why: str
    by: int | None = None
    ping: tuple[int, ...] = ()


class Reminder(Notice):
    turn: TurnRef
    side: str
    ping: int | None
    """Set when it is posted in the channel, for a player whose DMs are closed."""
