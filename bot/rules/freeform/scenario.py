"""A freeform game's scenario, which holds all of its first state."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.rules import limits
from bot.rules.bounds import require
from bot.rules.files import Name, TomlTable, entry, one_of, validate
from bot.rules.freeform import steps
from bot.rules.freeform.table import MOST_LINES, Line, Table, with_sides
from bot.rules.freeform.values import figure, line_name, note_text
from bot.rules.kind import EVERYONE, MODERATORS
from bot.rules.text import fold, nearest, quoted


class _Counter(TomlTable):
    name: str
    amount: str = "0"
    per_turn: str = "0"
    public: bool = False


class _Note(TomlTable):
    name: str
    text: str
    public: bool = False


def _as_rows(value_key: str) -> BeforeValidator:
    """Take `{ gold = 40 }` and `{ gold = { amount = 40 } }` for `[{ name = "gold", amount = 40 }]`."""

    def rows(given: Any) -> Any:
        if isinstance(given, str):
            given = {"note": given}
        if not isinstance(given, Mapping):
            return given
        return [
            {"name": name, **(each if isinstance(each, Mapping) else {value_key: each})} for name, each in given.items()
        ]

    return BeforeValidator(rows)


class _Side(TomlTable):
    name: Name
    counters: Annotated[tuple[_Counter, ...], Field(max_length=MOST_LINES), _as_rows("amount")] = ()
    notes: Annotated[tuple[_Note, ...], Field(max_length=MOST_LINES), _as_rows("text")] = ()


def _as_side(given: Any) -> Any:
    """Read a side that is only a name, or that has its counters and notes as plain keys, such as `gold = 40`."""
    if not isinstance(given, Mapping):
        return {"name": given}
    if any(fold(key) in ("counters", "notes") for key in given) or len(given) > MOST_LINES:
        return given
    own = {key: each for key, each in given.items() if fold(key) == "name" or isinstance(each, dict | list)}
    plain = {key: each for key, each in given.items() if key not in own and not isinstance(each, bool)}
    return {
        # Release 0.2.0 passed over a side's other tables, such as a ground war's units.
        **{key: each for key, each in own.items() if nearest(key, _Side.model_fields)},
        "counters": {key: each for key, each in plain.items() if not isinstance(each, str)},
        "notes": {key: each for key, each in plain.items() if isinstance(each, str)},
    }


class Scenario(TomlTable):
    title: Name = "A freeform game"
    kind: str = "freeform"
    reveal: Annotated[str, one_of("audience", EVERYONE, MODERATORS)] = EVERYONE
    sides: Annotated[tuple[Annotated[_Side, BeforeValidator(_as_side)], ...], Field(max_length=limits.SIDES)] = ()
    open_sides: bool | None = None
    """Whether joining under a new name makes a side. By default, only if the scenario names none."""


def settled(data: Mapping[str, Any]) -> dict[str, Any]:
    scenario = validate(Scenario, data)
    is_open = not scenario.sides if scenario.open_sides is None else scenario.open_sides
    return scenario.model_dump(mode="json") | {"sides": sides_of(first_state(data)), "open_sides": is_open}


def first_state(data: Mapping[str, Any]) -> Table:
    scenario = validate(Scenario, data)
    table = with_sides(Table(scenario.title, (), scenario.reveal), [side.name for side in scenario.sides])
    for number, side in enumerate(scenario.sides):
        with entry(f"side {quoted(side.name)}"):
            written = [_write(number, each) for each in side.counters] + [_write(number, each) for each in side.notes]
            require(len({(fold(each.name), each.is_note) for each in written}) == len(written), "It has a name twice.")
        table = steps.taken_strictly(table, written)
    return replace(table, face_down=table.keeps_secrets)


def _write(side: int, line: _Counter | _Note) -> steps.Write:
    name = line_name(line.name)
    with entry(name):
        if isinstance(line, _Note):
            return steps.Write(side, name, is_note=True, value=note_text(line.text), public=line.public)
        return steps.Write(side, name, value=figure(line.amount), per_turn=figure(line.per_turn), public=line.public)


def sides_of(table: Table) -> list[Any]:
    """Write the scenario's sides. They are bare names if none has anything on its sheet."""
    require(len(table.playing) == len(table.sides), "No side can be out before the start. Remove it instead.")
    if not any(table.lines):
        return list(table.sides)
    sides = []
    for name, sheet in zip(table.sides, table.sheets, strict=True):
        counters, notes = ([_row(line) for line in sheet.lines if line.is_note == sort] for sort in (False, True))
        sides.append({key: each for key, each in (("name", name), ("counters", counters), ("notes", notes)) if each})
    return sides


def _row(line: Line) -> dict[str, Any]:
    more = {key: each for key, each in (("per_turn", line.per_turn), ("public", line.public)) if each}
    return {"name": line.name, "text" if line.is_note else "amount": line.value, **more}
