"""What a button, menu or modal does. Its id says it all, so it works after any restart."""

from enum import StrEnum, auto

_PREFIX = "wt"


class Action(StrEnum):
    JOIN = auto()
    ADMIT = auto()
    DECLINE = auto()
    START = auto()
    STATUS = auto()
    REPORT = auto()

    PANEL = auto()
    PAGE = auto()
    PICK = auto()
    CHOICES = auto()
    GIVE = auto()
    TAP = auto()
    TYPE = auto()
    TYPED = auto()
    SAY = auto()
    USE = auto()

    RESOLVE = auto()
    REOPEN = auto()
    END = auto()
    RETRY = auto()
    CANCEL = auto()

    def id(self, *arguments: int | str) -> str:
        return ":".join((_PREFIX, self, *map(str, arguments)))


def read_id(custom_id: str) -> tuple[str, list[str]] | None:
    prefix, *parts = custom_id.split(":")
    return (parts[0], parts[1:]) if prefix == _PREFIX and parts else None
