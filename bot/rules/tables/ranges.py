"""Tables that are read with a die: each row takes a range of its faces."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator

from bot.rules.files import TomlTable
from bot.rules.text import plain

_RANGE = re.compile(r"([0-9]{1,3})(?:\s*(?:-|to|\.\.)\s*([0-9]{1,3}))?")


def _faces(written: Any) -> str:
    match = _RANGE.fullmatch(plain(str(written)).strip())
    if not match:
        raise ValueError('This should be a face, like 7, or a range, like "1-20".')
    # On a d100 table, 00 is 100.
    low, high = (100 if number == "00" else int(number) for number in (match[1], match[2] or match[1]))
    if not 1 <= low <= high:
        raise ValueError(f'"{written}" should run upwards, from 1 or more.')
    return str(low) if low == high else f"{low}-{high}"


class Ranged(TomlTable):
    roll: Annotated[str, BeforeValidator(_faces)]

    @property
    def faces(self) -> range:
        low, _, high = self.roll.partition("-")
        return range(int(low), int(high or low) + 1)


_Row = TypeVar("_Row", bound=Ranged)


def covers(die: int) -> AfterValidator:
    """Make a validator that checks that a table's rows take every face of the die, each once."""

    def check(rows: Sequence[Ranged]) -> Sequence[Ranged]:
        taken: dict[int, Ranged] = {}
        for row in rows:
            if row.faces[-1] > die:
                raise ValueError(f"The row for {row.roll} goes past the last face of the d{die}.")
            if other := next((taken[face] for face in row.faces if face in taken), None):
                raise ValueError(f"The rows for {other.roll} and {row.roll} overlap.")
            taken |= dict.fromkeys(row.faces, row)
        if missing := next((face for face in range(1, die + 1) if face not in taken), None):
            raise ValueError(f"No row covers {missing} on the d{die}.")
        return rows

    return AfterValidator(check)


def look_up(rows: Sequence[_Row], face: int) -> _Row:
    return next(row for row in rows if face in row.faces)
