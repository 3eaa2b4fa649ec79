"""Everything that the bot can say. A notice holds only what its viewer may know, as plain text."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Notice(Fields):
    """Queued notices are stored under their class's name."""

    @staticmethod
    def load(name: str, stored: str) -> "Notice":
        return next(kind for kind in Notice.__subclasses__() if kind.__name__ == name).model_validate_json(stored)


class CampaignRef(Fields):
    id: int
    name: str
    channel_id: int


class TurnRef(Fields):
    campaign: CampaignRef
    window_id: int
    turn: int
    stage: str | None
    deadline: datetime
    moderator_resolves: bool
    paused: bool
    free_text: bool = False


class SideStatus(Fields):
    name: str
    players: tuple[int, ...]
    computer: bool = False
    state: Literal["in", "waiting"] | None = None


class Said(Notice):
    """A sentence or two, after the name of whoever it is about."""

    text: str
    about: int | None = None
    ping: tuple[int, ...] = ()
    refusal: bool = False
