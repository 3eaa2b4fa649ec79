"""Who is asking, and from where."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Actor:
    user_id: int
    guild_id: int | None
    channel_id: int
    request_id: int
    """Discord's id for the command or press. Ids rise with Discord's clock."""
    sent_at: datetime
    manages_server: bool = False
