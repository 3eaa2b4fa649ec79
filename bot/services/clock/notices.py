"""What the bot can say about deadlines."""

from typing import Annotated

from bot.services.core.notices import MaybePerson, Notice, People, Personal, TurnRef


class NewDeadline(Notice, tag="NewDeadline"):
    turn: TurnRef
    why: str
    by: MaybePerson = None
    ping: People = ()


class Reminder(Notice, tag="Reminder"):
    turn: TurnRef
    side: str
    ping: Annotated[int | None, Personal.SUBJECT]
    """The player to ping, if the reminder is posted in the channel because their DMs are closed."""
