"""Checks on a state that comes from a file."""

from collections.abc import Iterable
from unicodedata import normalize

from bot.rules.errors import Refusal
from bot.rules.text import clean_name


class Unplayable(Refusal):
    """The state is sound, but too large to play a turn from."""


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


def at_most(count: int, limit: int, what: str) -> None:
    require(count <= limit, f"The limit is {limit:,} {what}.")


def require_clean_names(names: Iterable[str]) -> None:
    for name in names:
        require(clean_name(name).split() == normalize("NFC", name).split(), "A name has hidden characters in it.")
