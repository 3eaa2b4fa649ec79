"""The state of a freeform game."""

from dataclasses import dataclass, replace

from bot.rules.bounds import require
from bot.rules.kind import EVERYONE, MODERATORS
from bot.rules.reading.names import check_names
from bot.rules.text import clean_name


@dataclass(frozen=True)
class Table:
    title: str
    sides: tuple[str, ...]
    reveal: str
    turn: int = 1


def check(table: Table) -> None:
    require(table.reveal in (EVERYONE, MODERATORS), "Its orders go to nobody.")


def renamed(table: Table, old: str, typed: str) -> tuple[Table, str]:
    new = clean_name(typed)
    sides = tuple(new if side == old else side for side in table.sides)
    check_names("side", sides)
    return replace(table, sides=sides), f"{old} is now called {new}."
