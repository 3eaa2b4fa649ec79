"""The exact steps that change the sheets and the roster. A record keeps these, so their meaning must never change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from bot.rules import limits
from bot.rules.bounds import require
from bot.rules.errors import Refusal
from bot.rules.freeform.table import (
    MOST_COUNTERS,
    MOST_FIGURE,
    MOST_LINES,
    MOST_NOTES,
    Gift,
    Line,
    SideSheet,
    Standing,
    Table,
    known,
    with_sides,
)
from bot.rules.kind import EVERYONE, MODERATORS, UMPIRE, Change, Edit, side_audience
from bot.rules.side_sheets import Meant
from bot.rules.text import counted, quoted


@dataclass(frozen=True)
class Write:
    """Changes what it gives of a line, and leaves the rest."""

    side: int
    name: str
    is_note: bool = False
    value: int | str | None = None
    add: int = 0
    per_turn: int | None = None
    public: bool | None = None
    starts: bool = False
    """Whether a counter that the side lacks starts from 0."""
    do: Literal["write"] = "write"


@dataclass(frozen=True)
class Remove:
    side: int
    name: str
    is_note: bool = False
    do: Literal["remove"] = "remove"


@dataclass(frozen=True)
class Give:
    side: int
    to: int
    name: str
    amount: int
    do: Literal["give"] = "give"


@dataclass(frozen=True)
class Arrive:
    name: str
    later: bool = False
    do: Literal["arrive"] = "arrive"


@dataclass(frozen=True)
class Stand:
    side: int
    plays: bool
    do: Literal["stand"] = "stand"


@dataclass(frozen=True)
class KeepSecrets:
    do: Literal["keep secrets"] = "keep secrets"


Step = Write | Remove | Give | Arrive | Stand | KeepSecrets
_STEPS: TypeAdapter[list[Step]] = TypeAdapter(
    Annotated[list[Annotated[Step, Field(discriminator="do")]], Field(fail_fast=True)]
)
_EXACT = ("The sheets", "steps")
_LONGEST_ACT = 4_000


def as_edit(steps: Sequence[Step]) -> Edit:
    written = _STEPS.dump_json(list(steps), exclude_none=True).decode()
    require(len(written) <= limits.ORDERS_BYTES, "That is too many changes at once. Make them in two parts.")
    return Edit(*_EXACT, written)


def steps_in(edit: Edit) -> list[Step] | None:
    return _STEPS.validate_json(edit.value) if (edit.target, edit.field) == _EXACT else None


def is_hidden(seen: Table, viewer: int | None, side: int) -> bool:
    """Say whether a side could have lines that the viewer does not see."""
    return seen.keeps_secrets and viewer not in (UMPIRE, side)


def meant(seen: Table, viewer: int | None, steps: Sequence[Step], remarks: Sequence[str] = ()) -> Meant:
    """Try steps in their maker's view. Every refusal comes from here, so that none can tell of a hidden line."""
    safe: list[Step] = []
    is_blind = False
    for step in steps:
        if isinstance(step, Write | Remove) and is_hidden(seen, viewer, step.side) and not _line_of(seen, step):
            is_blind = True
            if isinstance(step, Write) and step.public:
                require(
                    step.value is not None,
                    f"That could show you what {seen.sides[step.side]} keeps private. To put a public line in its "
                    "place, give the value too, such as: 40 public. For a note, end its text with (public).",
                )
                safe.append(Remove(step.side, step.name, step.is_note))
        safe.append(step)
    edit = as_edit(safe)
    seen = taken_strictly(seen, safe)
    require(bool(seen.playing), "At least one side must stay in the war. To finish, use /mod end.")
    is_blind |= viewer != UMPIRE and known(seen, viewer).sheets != seen.sheets
    return Meant(edit, is_blind, tuple(remarks))


def taken_strictly(table: Table, steps: Sequence[Step]) -> Table:
    for step in steps:
        table = _taken(table, step, strict=True)
    return table


def take(table: Table, steps: Sequence[Step]) -> Change[Table]:
    after = table
    for step in steps:
        after = _taken(after, step, strict=False)
    act = " ".join(_asked(after, step) for step in steps)
    act = act if len(act) <= _LONGEST_ACT else f"{act[:_LONGEST_ACT]}… That is {counted(len(steps), 'change')} in all."
    return Change(after, act, _audience(table, after, steps))


def _audience(before: Table, after: Table, steps: Sequence[Step]) -> str:
    """Say who may read the steps. Whether that is everyone depends only on what everyone can see."""
    if not after.keeps_secrets:
        return EVERYONE
    if gift := next((step for step in steps if isinstance(step, Give)), None):
        return side_audience(gift.side, gift.to)
    written, public = [step for step in steps if isinstance(step, Write | Remove)], known(before, None)
    if all(_line_of(public, step) and (isinstance(step, Remove) or step.public is not False) for step in written):
        return EVERYONE
    sides = {step.side for step in written}
    return side_audience(*sides) if len(sides) == 1 else MODERATORS


def _line_of(table: Table, step: Write | Remove) -> Line | None:
    return table.sheets[step.side].line(step.name, is_note=step.is_note) if step.side < len(table.sheets) else None


def _taken(table: Table, step: Step, *, strict: bool) -> Table:
    match step:
        case Write():
            return _written(table, step, strict=strict)
        case Remove():
            return _replaced(table, step.side, _line_of(table, step), None)
        case Give():
            return _given(table, step)
        case Arrive():
            return with_sides(table, [step.name], Standing.EXPECTED if step.later else Standing.ARRIVED)
        case Stand():
            sheet = table.sheets[step.side]
            back = Standing.ARRIVED if sheet.standing is Standing.EXPECTED else Standing.RETURNED
            standing = sheet.standing if sheet.plays == step.plays else back if step.plays else Standing.OUT
            return table.with_sheet(step.side, standing=standing)
        case KeepSecrets():
            return replace(table, keeps_secrets=True)


def _written(table: Table, step: Write, *, strict: bool) -> Table:
    """Write a line. Past a limit, a strict step is refused and any other does nothing."""
    old = _line_of(table, step)
    if old is None and step.value is None and not step.starts:
        return table
    new = old or Line(step.name, 0)
    if step.value is not None:
        new = replace(new, value=step.value, has_moved=new.has_moved and new.value == step.value)
    if step.per_turn is not None:
        new = replace(new, per_turn=step.per_turn)
    if step.public is not None:
        new = replace(new, public=step.public)
    if strict and step.add and abs(int(new.value) + step.add) > MOST_FIGURE:
        raise Refusal(f"A counter can hold at most {MOST_FIGURE:,}.")
    lines, most = table.sheets[step.side].lines, MOST_NOTES if new.is_note else MOST_COUNTERS
    alike = sum((line.is_note, line.public) == (new.is_note, new.public) for line in lines)
    if (not old or old.public != new.public) and (alike >= most or len(lines) >= MOST_LINES):
        sort = f"{'public' if new.public else 'private'} {'notes' if new.is_note else 'counters'}"
        require(not strict, f"{table.sides[step.side]} can have at most {most} {sort}.")
        return table
    return _replaced(table, step.side, old, _plus(new, step.add) if step.add else new)


def _plus(line: Line, amount: int) -> Line:
    return replace(line, value=max(-MOST_FIGURE, min(MOST_FIGURE, int(line.value) + amount)))


def _moved(line: Line, amount: int) -> Line:
    return replace(_plus(line, amount), has_moved=True) if amount else line


def _replaced(table: Table, side: int, old: Line | None, new: Line | None) -> Table:
    lines = table.sheets[side].lines
    changed = [new if line is old else line for line in lines] if old else [*lines, new]
    table = replace(table, keeps_secrets=table.keeps_secrets or bool(new and not new.public))
    return table.with_sheet(side, lines=tuple(filter(None, changed)))


def _given(table: Table, step: Give) -> Table:
    own, theirs = (table.sheets[side].line(step.name, is_note=False) for side in (step.side, step.to))
    require(step.side != step.to, "A side cannot give to itself.")
    for side in (step.side, step.to):
        require(table.sheets[side].plays, f"{table.sides[side]} is out of the war.")
    if own is None or not 0 < step.amount <= int(own.value):
        raise Refusal(f"You have {own.value if own else 0:,} {step.name}, so you cannot give {step.amount:,}.")
    require(bool(theirs) or len(table.sheets[step.to].lines) < MOST_LINES, "Their sheet has no room for that.")
    # Were a new counter public, its giver would learn that there was no private one.
    received = _moved(theirs or Line(own.name, 0, public=not table.keeps_secrets), step.amount)
    table = _replaced(_replaced(table, step.side, own, _moved(own, -step.amount)), step.to, theirs, received)
    return replace(table, gifts=(*table.gifts, Gift(step.side, step.to, own.name, step.amount, table.turn)))


def next_turn(table: Table) -> Table:
    """Close a turn. The counters of each side in play move by their change per turn."""
    sheets = tuple(
        SideSheet(tuple(_moved(line, line.per_turn) for line in sheet.lines)) if sheet.plays else sheet
        for sheet in table.sheets
    )
    gifts = tuple(gift for gift in table.gifts if gift.turn == table.turn)
    return replace(table, turn=table.turn + 1, sheets=sheets, gifts=gifts)


def _asked(table: Table, step: Step) -> str:
    match step:
        case Write():
            return f"{table.sides[step.side]}: {step.name} {', '.join(_parts(step))}."
        case Remove():
            return f"{table.sides[step.side]}: {step.name} is removed."
        case Give():
            return f"{table.sides[step.side]} gave {table.sides[step.to]} {step.amount:,} {step.name}."
        case Arrive():
            return f"{step.name} {'has not arrived yet' if step.later else 'arrives'}."
        case Stand():
            return f"{table.sides[step.side]} is {'back in' if step.plays else 'out of'} the war."
        case KeepSecrets():
            return "What was private stays secret until the end."


def _parts(step: Write) -> Iterator[str]:
    if step.value is not None:
        yield quoted(step.value) if isinstance(step.value, str) else f"is set to {step.value:,}"
    if step.add:
        yield f"{step.add:+,}"
    if step.per_turn is not None:
        yield f"{step.per_turn:+,} a turn"
    if step.public is not None:
        yield "public" if step.public else "private"
