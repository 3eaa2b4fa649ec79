"""The sheets as one table. An upload makes only the changes that were made in the file since its download."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.rules.bounds import require
from bot.rules.errors import Refusal
from bot.rules.files import entry
from bot.rules.freeform.steps import Arrive, Remove, Stand, Step, Write
from bot.rules.freeform.table import MOST_LINES, SideSheet, Table
from bot.rules.freeform.values import PER_TURN, REMOVING, figure, line_name, note_text, require_no_slip
from bot.rules.grids import write_grid
from bot.rules.side_sheets import Upload
from bot.rules.text import clean_name, fold, nearest, quoted, some_of

_PLAYING, _PUBLIC, _NEW = "playing", "public", "new"
_PLAYS = dict.fromkeys(("yes", "y", "true", "in", "1", _NEW), True) | dict.fromkeys(
    ("no", "n", "false", "out", "0"), False
)
_NOTE = re.compile(r"(?i)(.+)\(note\)")
_MOST_NAMED, _LONGEST_HEADING = 6, 100


class _Column(NamedTuple):
    name: str
    sort: Literal["counter", "per turn", "note"]

    def __str__(self) -> str:
        return self.name + {"counter": "", "per turn": " per turn", "note": " (note)"}[self.sort]

    def cell(self, sheet: SideSheet) -> int | str | None:
        line = sheet.line(self.name, is_note=self.sort == "note")
        return None if line is None else line.per_turn if self.sort == "per turn" else line.value


def as_csv(seen: Table, version: int) -> str:
    lines = sorted({line.key: line for line in seen.lines}.values(), key=lambda line: line.is_note)
    columns = []
    for line in lines:
        counter = [_Column(line.name, "counter"), _Column(line.name, "per turn")]
        columns += [_Column(line.name, "note")] if line.is_note else counter
    rows = (
        [
            name,
            *("" if (cell := column.cell(sheet)) is None else cell for column in columns),
            ", ".join(line.name for line in sheet.lines if line.public),
            "yes" if sheet.plays else "no",
        ]
        for name, sheet in zip(seen.sides, seen.sheets, strict=True)
    )
    return write_grid([*map(str, columns), _PUBLIC, _PLAYING], rows, version)


@dataclass
class _Merge:
    """Compares each cell with what was downloaded and with what stands now."""

    upload: Upload
    downloaded: Table | None
    kept: list[str] = field(default_factory=list)
    clashes: list[str] = field(default_factory=list)
    has_emptied: bool = False

    def is_changed(self, what: str, cell: object, then: object, now: object, *, has_moved: bool = False) -> bool:
        if cell == now:
            return False
        if self.upload.overwrite or (then == now if self.downloaded else not has_moved):
            return True
        (self.kept if self.downloaded and cell == then else self.clashes).append(
            f"{what} (now {now:,})" if type(now) is int else what
        )
        return False


def read_upload(seen: Table, upload: Upload, downloaded: Table | None) -> tuple[list[Step], list[str]]:
    """Return the steps that an upload asks for, and remarks on what it leaves alone."""
    merge, columns, steps = _Merge(upload, downloaded), _columns(seen, upload, downloaded), list[Step]()
    sides = {fold(name): side for side, name in enumerate(seen.sides)}
    then = dict(zip(map(fold, downloaded.sides), downloaded.sheets, strict=True)) if downloaded else {}
    done = set()
    for name, cells in upload.grid.rows:
        require(fold(name) not in done, f"{quoted(name)} has two rows.")
        done.add(fold(name))
        others = {fold(heading): cell for heading, cell in cells.items() if heading not in columns}
        plays = fold(others.get(_PLAYING, ""))
        require(not plays or plays in _PLAYS, f"{quoted(name)}: The playing column takes yes, no or new.")
        if fold(name) not in sides:
            hint = f" Did you mean {near}?" if (near := nearest(name, seen.sides)) else ""
            require(plays == _NEW, f"There is no side {quoted(name)}.{hint} For a new one, write new under playing.")
            sides[fold(name)] = len(sides)
            steps.append(Arrive(clean_name(name)))
        side = sides[fold(name)]
        now, was = seen.sheets[side] if side < len(seen.sides) else SideSheet(), then.get(fold(name), SideSheet())
        if plays and merge.is_changed(f"whether {name} plays", _PLAYS[plays], was.plays, now.plays):
            steps.append(Stand(side, _PLAYS[plays]))
        own = {column: cells[heading] for heading, column in columns.items() if heading in cells}
        # Only a list that was downloaded can have been emptied on purpose.
        public = others.get(_PUBLIC) if downloaded else others.get(_PUBLIC) or None
        steps += _row(merge, side, name, own, public, was, now)
    if merge.clashes:
        why = (
            "These have changed both in your file and in the game since you downloaded it"
            if downloaded
            else "I cannot tell when that table was made, and a gift or a turn has changed these"
        )
        raise Refusal(
            f"I changed nothing. {why}: {some_of(merge.clashes, _MOST_NAMED, 'and')}. Download the table again, or "
            "upload it with overwrite set to True, which takes every cell as you wrote it."
        )
    kept = some_of(merge.kept, _MOST_NAMED, "and")
    remarks = [f"These have changed since your download, and I kept them: {kept}."] * bool(kept)
    return steps, remarks + ["An empty cell changes nothing. To take a line away, write remove."] * merge.has_emptied


def _row(
    merge: _Merge, side: int, whose: str, cells: dict[_Column, str], public: str | None, was: SideSheet, now: SideSheet
) -> Iterator[Step]:
    changes: dict[tuple[str, bool], dict[str, int | str]] = {line.key: {} for line in now.lines}
    names, removed = {line.key: line.name for line in now.lines}, set()
    for column, typed in cells.items():
        key, line = (fold(column.name), column.sort == "note"), now.line(column.name, is_note=column.sort == "note")
        if not typed:
            merge.has_emptied |= bool(column.cell(was) and column.cell(now))
            continue
        with entry(f"{whose}, {column}"):
            cell = column.cell(was) if typed == column.cell(was) else _value(column, typed, merge.upload)
        has_moved = bool(line and line.has_moved and column.sort == "counter")
        if not merge.is_changed(f"{whose}'s {column}", cell, column.cell(was), column.cell(now), has_moved=has_moved):
            continue
        if cell is None:
            removed.add(key)
        elif line or cell or column.sort != "per turn":
            names.setdefault(key, column.name)
            changes.setdefault(key, {})["per_turn" if column.sort == "per turn" else "value"] = cell
    shown = {fold(name): name for name in re.split("[,;]", public or "") if fold(name)}
    lines = {name for name, _ in (*names, *(line.key for line in was.lines))}
    if unknown := [name for folded, name in shown.items() if folded not in lines]:
        raise Refusal(f"{whose}, public: There is no line {quoted(unknown[0])}. List names, with commas between them.")
    yield from (Remove(side, names[key], key[1]) for key in sorted(removed))
    for key, change in changes.items():
        name, is_note = names[key], key[1]
        then, stands = (bool((line := sheet.line(name, is_note=is_note)) and line.public) for sheet in (was, now))
        is_shown = key[0] in shown
        flips = public is not None and merge.is_changed(f"who sees {whose}'s {name}", is_shown, then, stands)
        if (change or flips) and key not in removed:
            per_turn = int(change["per_turn"]) if "per_turn" in change else None
            seen_by = is_shown if flips else None
            yield Write(side, name, is_note, change.get("value"), 0, per_turn, seen_by, starts=per_turn is not None)


def _value(column: _Column, typed: str, upload: Upload) -> int | str | None:
    if typed.lower() in REMOVING:
        return 0 if column.sort == "per turn" else None
    if column.sort == "note":
        return note_text(typed)
    require(column.sort == "per turn" or not typed.startswith("+"), "In the table, write the new figure itself.")
    return figure(typed, has_decimal_comma=upload.grid.has_decimal_comma)


def _columns(seen: Table, upload: Upload, downloaded: Table | None) -> dict[str, _Column]:
    """Say what each heading means. A new one is a counter if a cell under it is like a number, and else a note."""
    rows = [cells for _, cells in upload.grid.rows]
    old = {line.key: line.name for table in filter(None, (downloaded, seen)) for line in table.lines}
    headings = dict.fromkeys(each for cells in rows for each in cells if fold(each) not in (_PLAYING, _PUBLIC))
    columns = {}
    for heading in headings:
        require(len(heading) <= _LONGEST_HEADING, f"The heading {quoted(heading)} is too long.")
        if note := _NOTE.fullmatch(heading):
            column = _Column(note[1], "note")
        elif rate := PER_TURN.fullmatch(heading):
            column = _Column(rate[1], "per turn")
        elif (fold(heading), False) in old:
            column = _Column(heading, "counter")
        else:
            has_figures = any(re.fullmatch(r"\W*\d[\W\d]*", cells.get(heading, "")) for cells in rows)
            column = _Column(heading, "counter" if has_figures and (fold(heading), True) not in old else "note")
        with entry(f"The column {quoted(heading)}"):
            name = old.get((fold(column.name), column.sort == "note")) or line_name(column.name)
        columns[heading] = column._replace(name=name)
    require(len(set(columns.values())) == len(columns), "Two columns mean the same thing.")
    keys = {
        (fold(column.name), column.sort == "note"): column.name
        for column in columns.values()
        if column.sort != "per turn"
    }
    new = [column for column in columns.values() if (fold(column.name), column.sort == "note") not in old]
    require(len(new) <= MOST_LINES, f"One upload can add at most {MOST_LINES} columns.")
    missing = [name for key, name in old.items() if key not in keys]
    for column in new:
        require_no_slip(column.name, missing, "If it is new, keep the other column in the table too.")
        has_counter = column.sort != "per turn" or (fold(column.name), False) in keys
        require(has_counter, f"The column {quoted(str(column))} has no counter {quoted(column.name)} to change.")
    return columns
