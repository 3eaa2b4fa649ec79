"""What a button, menu or modal does. Its id says it all, so it works after any restart."""

from enum import StrEnum, auto

_PREFIX = "wt"


class Pressable(StrEnum):
    """The base of each feature's actions. A value is unique in the whole bot, and never changes once released."""

    def id(self, *arguments: int | str) -> str:
        return ":".join((_PREFIX, self, *map(str, arguments)))


class Action(Pressable):
    JOIN = auto()
    ADMIT = auto()
    DECLINE = auto()
    ACCEPT = auto()
    PASS = auto()
    LEAVE = auto()
    START = auto()
    FILL = auto()
    REROLL = auto()
    SET_UP = auto()
    STATUS = auto()
    BOARD = auto()
    RULES = auto()
    COMMANDS = auto()
    REPORT = auto()
    OWN_REPORT = auto()
    UNITS = auto()
    UNIT = auto()
    CHECK_DICE = auto()

    PANEL = auto()
    PAGE = auto()
    PICK = auto()
    CHOICES = auto()
    GIVE = auto()
    ORDER = auto()
    WEIGH = auto()
    ODDS = auto()
    TAP = auto()
    TYPE = auto()
    TYPED = auto()
    SAY = auto()
    USE = auto()

    RESOLVE = auto()
    REOPEN = auto()
    OPEN = auto()
    UNDO = auto()
    CONSENT = auto()
    PROXY = auto()
    RULING = auto()
    PREVIEW = auto()
    BATTLES = auto()
    MUTE = auto()
    END = auto()
    RETRY = auto()
    CANCEL = auto()


def read_id(custom_id: str) -> tuple[str, list[str]] | None:
    prefix, *parts = custom_id.split(":")
    return (parts[0], parts[1:]) if prefix == _PREFIX and parts else None
