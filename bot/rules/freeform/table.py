"""The state of a freeform game."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bot.rules import limits
from bot.rules.bounds import at_most, require, require_clean_names
from bot.rules.kind import EVERYONE, MODERATORS
from bot.rules.reading.names import check_names
from bot.rules.text import clean_name, fold

MOST_FIGURE = 10**15 - 1
MOST_COUNTERS, MOST_NOTES = 30, 6
"""A side can have this many private ones, and as many public. One limit for both would show how many are hidden."""
MOST_LINES = 100
"""Gifts can add counters to a sheet up to here."""
LONGEST_NAME, LONGEST_NOTE = 40, 1_000
GIFTS_A_TURN = 20


@dataclass(frozen=True)
class Line:
    """A counter, whose value is a number, or a note, whose value is text."""

    name: str
    value: int | str
    per_turn: int = 0
    public: bool = False
    has_moved: bool = False
    """Whether a gift or a turn has changed it since a moderator last set it."""

    @property
    def is_note(self) -> bool:
        return isinstance(self.value, str)

    @property
    def key(self) -> tuple[str, bool]:
        return fold(self.name), self.is_note


class Standing(StrEnum):
    PLAYING = "playing"
    ARRIVED = "arrived"
    RETURNED = "returned"
    """These two last until the turn closes."""
    OUT = "out"
    EXPECTED = "expected"
    """Its arrival was undone."""


@dataclass(frozen=True)
class SideSheet:
    lines: tuple[Line, ...] = ()
    standing: Standing = Standing.PLAYING

    @property
    def plays(self) -> bool:
        return self.standing not in (Standing.OUT, Standing.EXPECTED)

    def line(self, name: str, *, is_note: bool) -> Line | None:
        key = fold(name), is_note
        return next((line for line in self.lines if line.key == key), None)


@dataclass(frozen=True)
class Gift:
    giver: int
    taker: int
    counter: str
    amount: int
    turn: int


@dataclass(frozen=True)
class Table:
    title: str
    sides: tuple[str, ...]
    reveal: str
    turn: int = 1
    sheets: tuple[SideSheet, ...] = ()
    gifts: tuple[Gift, ...] = ()
    """Those of this turn and the last."""
    keeps_secrets: bool = False
    """Whether any line has ever been private. The record then withholds every state until the end."""
    face_down: bool = False
    """Whether the sides have yet to be shown their private lines."""
    salt: str = ""
    """It keeps the private lines from being guessed from the state's hash."""

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(side for side, sheet in enumerate(self.sheets) if sheet.plays)

    @property
    def lines(self) -> Iterable[Line]:
        return (line for sheet in self.sheets for line in sheet.lines)

    def with_sheet(self, side: int, **changes: Any) -> "Table":
        sheets = list(self.sheets)
        sheets[side] = replace(sheets[side], **changes)
        return replace(self, sheets=tuple(sheets))


def _add_sheets(table: dict[str, Any]) -> None:
    sheets = [{"lines": [], "standing": "playing"} for _ in table["sides"][: limits.SIDES]]
    table.update(sheets=sheets, gifts=[], keeps_secrets=False, face_down=False, salt="")


UPGRADES = (_add_sheets,)


def known(table: Table, side: int | None) -> Table:
    if not table.keeps_secrets:
        return table
    own = None if table.face_down else side
    sheets = tuple(
        sheet if each == own else replace(sheet, lines=tuple(line for line in sheet.lines if line.public))
        for each, sheet in enumerate(table.sheets)
    )
    return replace(table, sheets=sheets, gifts=tuple(g for g in table.gifts if own in (g.giver, g.taker)), salt="")


def check(table: Table) -> None:
    require(table.reveal in (EVERYONE, MODERATORS), "Its orders go to nobody.")
    require(len(table.sheets) == len(table.sides) and bool(table.playing), "It needs a sheet a side, and one in play.")
    require(bool(re.fullmatch("[0-9a-f]{0,64}", table.salt)), "Its salt is not one that I make.")
    at_most(len(table.gifts), 2 * GIFTS_A_TURN * limits.SIDES, "gifts")
    for gift in table.gifts:
        require({gift.giver, gift.taker} <= set(range(len(table.sides))), "A gift names no side.")
        require(0 < gift.amount <= MOST_FIGURE and len(gift.counter) <= LONGEST_NAME, "A gift is past the limits.")
    for sheet in table.sheets:
        at_most(len(sheet.lines), MOST_LINES, "lines on a sheet")
        require(len({line.key for line in sheet.lines}) == len(sheet.lines), "A sheet has a line twice.")
        require_clean_names(line.name for line in sheet.lines)
    for line in table.lines:
        require(line.public or table.keeps_secrets, "It has a private line, and keeps no secrets.")
        fits = len(line.value) <= LONGEST_NOTE if isinstance(line.value, str) else abs(line.value) <= MOST_FIGURE
        require(fits and abs(line.per_turn) <= MOST_FIGURE and len(line.name) <= LONGEST_NAME, "A line is too large.")


def renamed(table: Table, old: str, typed: str) -> tuple[Table, str]:
    new = clean_name(typed)
    sides = tuple(new if side == old else side for side in table.sides)
    check_names("side", sides)
    return replace(table, sides=sides), f"{old} is now called {new}."


def with_sides(table: Table, names: Iterable[str], standing: Standing = Standing.PLAYING) -> Table:
    sides = (*table.sides, *names)
    limits.check_count("sides", len(sides), limits.SIDES)
    check_names("side", sides)
    new = (SideSheet(standing=standing),) * (len(sides) - len(table.sides))
    return replace(table, sides=sides, sheets=table.sheets + new)
