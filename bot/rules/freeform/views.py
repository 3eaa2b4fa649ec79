"""Showing the sheets and the roster, and saying how they have changed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from bot.rules.freeform.table import Line, SideSheet, Standing, Table
from bot.rules.kind import UMPIRE, Row, Section, View
from bot.rules.side_sheets import Difference

_STANDINGS = {
    Standing.PLAYING: "",
    Standing.ARRIVED: "arrives",
    Standing.RETURNED: "is back in the war",
    Standing.OUT: "is out of the war",
    Standing.EXPECTED: "has not arrived yet",
}
_PRIVATE = "🔒"


def board(seen: Table) -> View:
    return _view(_sides(seen, "The sides", None))


def sheets(seen: Table, viewer: int | None) -> View:
    """Show a side its own sheet first, a line to a row."""
    gifts = tuple(
        Row(
            "",
            f"{gift.amount:,} {gift.counter}",
            f"{seen.sides[gift.giver]} to {seen.sides[gift.taker]}, turn {gift.turn}",
        )
        for gift in seen.gifts
        if viewer in (UMPIRE, gift.giver, gift.taker)
    )
    given = Section("Recent gifts", "", gifts)
    if viewer is None or viewer == UMPIRE:
        return _view(_sides(seen, "The sides", None), given)
    lines = sorted(seen.sheets[viewer].lines, key=lambda line: line.is_note)
    hints = [f"{_PRIVATE} is hidden from the other sides."] * any(not line.public for line in lines)
    hints += ["/sheet give makes a gift."] * any(not line.is_note for line in lines)
    own = Section("Your sheet", " ".join(hints), tuple(Row("", _label(line), _value(line)) for line in lines))
    return _view(own, given, _sides(seen, "The other sides", viewer))


def _view(*sections: Section) -> View:
    return View(tuple(section for section in sections if section.rows))


def _sides(seen: Table, title: str, leaving_out: int | None) -> Section:
    rows, has_private = [], False
    for side, (name, sheet) in enumerate(zip(seen.sides, seen.sheets, strict=True)):
        if side != leaving_out and sheet != SideSheet():
            counters = [f"{_label(line)} {_value(line)}" for line in sheet.lines if not line.is_note]
            notes = tuple(Row("", _label(line), _value(line)) for line in sheet.lines if line.is_note)
            rows.append(Row("", name, " · ".join(filter(None, (_STANDINGS[sheet.standing], *counters))), notes))
            has_private |= any(not line.public for line in sheet.lines)
    if not any(sheet.lines for side, sheet in enumerate(seen.sheets) if side != leaving_out):
        title = "Comings and goings"
    return Section(title, f"{_PRIVATE} is private to its side." * has_private, tuple(rows))


def _label(line: Line) -> str:
    return line.name if line.public else f"{_PRIVATE}{line.name}"


def _value(line: Line) -> str:
    if isinstance(line.value, str):
        return line.value
    return f"{line.value:,}" + f" ({line.per_turn:+,} a turn)" * bool(line.per_turn)


def differences(before: Table, after: Table) -> Iterator[Difference]:
    for side, (old, new) in enumerate(zip_longest(before.sheets, after.sheets, fillvalue=SideSheet())):
        name = after.sides[side]
        if old.plays != new.plays or side >= len(before.sides):
            yield Difference(side, f"{name} {_STANDINGS[new.standing] or _STANDINGS[Standing.RETURNED]}.")
        olds, news = ({line.key: replace(line, has_moved=False) for line in sheet.lines} for sheet in (old, new))
        for key in olds | news:
            if olds.get(key) != news.get(key):
                yield Difference(side, f"{name}: {_change(olds.get(key), news.get(key))}")


def _change(old: Line | None, new: Line | None) -> str:
    if new is None:
        return f"{old.name if old else ''} is removed."
    seen_by = "public" if new.public else "private"
    now = f'"{new.value}"' if new.is_note else _value(new)
    if old is None:
        return f"{new.name} is a new {seen_by} {'note:' if new.is_note else 'counter, at'} {now}" + "." * (
            not new.is_note
        )
    if _value(old) == _value(new):
        return f"{new.name} is now {seen_by}."
    said = f"{new.name} now reads {now}" if new.is_note else f"{new.name} was {_value(old)}, and is now {now}."
    return said + f" It is now {seen_by}." * (old.public != new.public)
