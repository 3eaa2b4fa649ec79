"""The base of all that the bot can say. A notice holds only what its viewer may know, as plain text."""

from collections.abc import Collection
from datetime import datetime
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict

from bot.rules.reading.messages import ERASED

NOBODY = 0
"""The id that stands for an erased person where someone must be named."""


class Personal(Enum):
    """Marks a field that an erasure must reach."""

    ID = auto()
    SUBJECT = auto()
    WORDS = auto()


Person = Annotated[int, Personal.ID]
MaybePerson = Annotated[int | None, Personal.ID]
People = Annotated[tuple[int, ...], Personal.ID]
Subject = Annotated[int, Personal.SUBJECT]
"""The person without whom a notice is pointless, so that it goes when they are erased."""
OwnWords = Annotated[str, Personal.WORDS]


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    def without(self, user_id: int, words: Collection[str]) -> Self:
        """Return a copy without a person's id, or any of these words of theirs, in the fields that are personal."""

        def cleaned(value: Any, marks: list[Any]) -> Any:
            if isinstance(value, Fields):
                return value.without(user_id, words)
            if isinstance(value, tuple):
                return tuple(cleaned(each, marks) for each in value if Personal.ID not in marks or each != user_id)
            if Personal.WORDS in marks and value in words:
                return ERASED
            return NOBODY if Personal.ID in marks and value == user_id else value

        fields = type(self).model_fields.items()
        return self.model_copy(update={name: cleaned(getattr(self, name), field.metadata) for name, field in fields})


class Notice(Fields):
    """Something to tell a channel or a person. It waits to be sent under its tag, which must never change."""

    tag: ClassVar[str]
    by_tag: ClassVar[dict[str, type["Notice"]]] = {}

    def __init_subclass__(cls, *, tag: str, **more: Any) -> None:
        super().__init_subclass__(**more)
        if Notice.by_tag.setdefault(tag, cls) is not cls:
            raise TypeError(f"Two notices have the tag {tag}.")
        cls.tag = tag

    @staticmethod
    def load(tag: str, stored: str) -> "Notice":
        return Notice.by_tag[tag].model_validate_json(stored)

    def is_only_about(self, user_id: int) -> bool:
        fields = type(self).model_fields.items()
        return any(Personal.SUBJECT in field.metadata and getattr(self, name) == user_id for name, field in fields)


class Outdated(Notice, tag="Outdated"):
    """Stands in the outbox for a live post's next edit, which is written only when it is sent."""


class FileRef(Fields):
    """A stored file. Its name and bytes are read only as it is sent, so that an erasure reaches a waiting post."""

    id: int
    size: int
    label: str = ""
    """Whose it is, to go before its name."""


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
    at_table: bool = False


class SideStatus(Fields):
    name: str
    players: People
    computer: bool = False
    state: Literal["in", "waiting"] | None = None
    id: int | None = None
    """What a button calls it."""


class Said(Notice, tag="Said"):
    """A notice of a sentence or two, which follow the name of whoever it is about."""

    text: str
    about: MaybePerson = None
    ping: People = ()
    refusal: bool = False

    def without(self, user_id: int, words: Collection[str]) -> Self:
        said = (
            self.model_copy(update={"about": None, "text": f"Someone {self.text}"}) if self.about == user_id else self
        )
        return Fields.without(said, user_id, words)
