"""Reading a moderator's edit of the sheets or the roster, and a side's gift, into steps."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.rules.bounds import require
from bot.rules.drafting import WAR, names_listed
from bot.rules.errors import Refusal
from bot.rules.freeform.steps import Arrive, Give, Remove, Stand, Step, Write, is_hidden
from bot.rules.freeform.table import GIFTS_A_TURN, LONGEST_NOTE, Standing, Table
from bot.rules.freeform.values import (
    ADD_SIDE,
    BACK,
    LOBBY_FIELDS,
    NEW_COUNTER,
    NEW_NOTE,
    OUT,
    PER_TURN,
    REMOVING,
    ROSTER_FIELDS,
    figure,
    line_name,
    note_text,
    require_no_slip,
)
from bot.rules.kind import Edit
from bot.rules.side_sheets import Giving
from bot.rules.text import choose, fold, plain, quoted

EVERY_SIDE = "Every side"
_EVERY_SIDE = ("every side", "all sides", "each side", "all", "everyone", "everybody")
_THE_WAR = ("the war", "war", "the game", "game")
_VISIBILITY = {"public": True, "private": False, "secret": False, "hidden": False}
_SEEN_BY = "|".join(_VISIBILITY)
_LONGEST_FIELD, _LONGEST_FIGURES = 100, 100


def read_edit(seen: Table, viewer: int | None, edit: Edit) -> list[Step]:
    field, value = " ".join(edit.field.split()), " ".join(edit.value.split())
    require(len(field) <= _LONGEST_FIELD, "The field is a short name, such as gold or objective.")
    require(len(value) <= 2 * LONGEST_NOTE, f"A note can have at most {LONGEST_NOTE:,} characters.")
    require(fold(field) not in LOBBY_FIELDS, "That cannot change after the start. To rename a side, edit its name.")
    if action := ROSTER_FIELDS.get(fold(field)):
        return _roster(seen, edit.target, action, value)
    sides = _sides(seen, edit.target)
    if fold(field) in (NEW_COUNTER, NEW_NOTE):
        return [replace(_new(fold(field), value), side=side) for side in sides]
    if fold(field) in _VISIBILITY and fold(value) in _names(seen):
        field, value = value, field
    require(bool(value), "Give a value: 40, +5, -5, +5 per turn, a note's text, public, private or remove.")
    if (rate := PER_TURN.fullmatch(field)) and rate[1]:
        value = "0" if fold(value) in (*REMOVING, "none") else value
        field, value = rate[1], value if PER_TURN.fullmatch(value[:_LONGEST_FIGURES]) else f"{value} per turn"
    name = _names(seen).get(fold(field)) or line_name(field)
    if fold(value) in (*REMOVING, *_VISIBILITY):
        return _of_old_lines(seen, viewer, sides, name, _VISIBILITY.get(fold(value)))
    return [_write(seen, viewer, side, name, value) for side in sides]


def _names(seen: Table) -> dict[str, str]:
    return {fold(line.name): line.name for line in seen.lines}


def _sides(seen: Table, target: str) -> tuple[int, ...]:
    require(bool(seen.sides), "There are no sides yet.")
    if fold(target) in _EVERY_SIDE and fold(target) not in map(fold, seen.sides):
        return seen.playing
    return (seen.sides.index(choose(target.removeprefix("Side: "), seen.sides, "side")),)


def _roster(seen: Table, target: str, action: str, value: str) -> list[Step]:
    if action != ADD_SIDE:
        require(
            fold(value) in ("", "yes", "true"),
            f'"{action}" takes no value. To remove a counter or a note, give its name as the field, '
            "and remove as the value.",
        )
        return [Stand(side, action == BACK) for side in _sides(seen, target)]
    is_the_war = fold(target) in (*_THE_WAR, fold(seen.title))
    names = names_listed(value if is_the_war else target)
    require(bool(names) and (is_the_war or not value), f"Give {WAR} as the target, and the side's name as the value.")
    old = {fold(name): side for side, name in enumerate(seen.sides)}
    return [Stand(old[fold(name)], plays=True) if fold(name) in old else Arrive(name) for name in names]


def _new(sort: str, value: str) -> Write:
    """Read a name and then a value, which makes a line even if its name is close to another's."""
    name, colon, rest = value.partition(":")
    if sort == NEW_NOTE:
        require(bool(colon), "Give the note's name, a colon and its text, such as objective: Hold the ford.")
        return _note(line_name(name), rest)
    if not colon and (parts := re.fullmatch(r"(.+?) ([-+=−]?\d.*)", value)):
        name, rest = parts.groups()
    return replace(_counter(line_name(name), rest.strip() or "0"), starts=True)


def _of_old_lines(
    seen: Table, viewer: int | None, sides: tuple[int, ...], name: str, public: bool | None
) -> list[Step]:
    """Remove a line, or say who sees it."""
    steps: list[Step] = []
    for side in sides:
        sorts = [line.is_note for line in seen.sheets[side].lines if fold(line.name) == fold(name)]
        for is_note in sorts or [False, True] * is_hidden(seen, viewer, side):
            steps.append(Remove(side, name, is_note) if public is None else Write(side, name, is_note, public=public))
    if not steps:
        require_no_slip(name, [line.name for side in sides for line in seen.sheets[side].lines], "")
        raise Refusal(f"There is no counter or note {quoted(name)} there.")
    return steps


def _write(seen: Table, viewer: int | None, side: int, name: str, value: str) -> Write:
    """Read a value for a line of the sort that the name already has, or else of the sort that the value suggests."""
    own, anyones = (
        {line.is_note for line in lines if fold(line.name) == fold(name)}
        for lines in (seen.sheets[side].lines, seen.lines)
    )
    sorts = own or anyones
    try:
        step = _note(name, value) if sorts == {True} else _counter(name, value)
    except Refusal:
        is_like_a_figure = re.match(r"\W*\d", value) and (len(value.split()) < 3 or "turn" in value[-5:].lower())
        if sorts == {False} or (not sorts and is_like_a_figure):
            raise
        step = _note(name, value)
    if not sorts:
        new = (
            f"{NEW_NOTE}, and the value {name}: and its text"
            if step.is_note
            else f"{NEW_COUNTER}, and the value {name} 0"
        )
        old = [*_names(seen).values(), *["name"] * step.is_note]
        require_no_slip(name, old, f"If it is new, give the field {new}.")
        if step.value is None and not is_hidden(seen, viewer, side):
            raise Refusal(f"There is no counter {quoted(name)} to change. To make it, give a figure with no sign.")
    return replace(step, side=side, starts=False in sorts and not step.is_note)


def _note(name: str, value: str) -> Write:
    if marked := re.fullmatch(rf"(?i)(.+)\(({_SEEN_BY})\)", value):
        return Write(0, name, is_note=True, value=note_text(marked[1]), public=_VISIBILITY[fold(marked[2])])
    return Write(0, name, is_note=True, value=note_text(value))


def _counter(name: str, value: str) -> Write:
    """Read a figure or a change, a change per turn, and who sees it, as in "40, +5 per turn, public"."""
    require(len(value) <= _LONGEST_FIGURES, f"{name} is a counter, and needs a whole number.")
    step, rest = Write(0, name), " ".join(re.sub("[()]", " ", plain(value)).split())
    if marked := re.fullmatch(rf"(.+?)[,; ]+({_SEEN_BY})", rest):
        step, rest = replace(step, public=_VISIBILITY[marked[2]]), marked[1]
    if rate := PER_TURN.fullmatch(rest):
        both = re.fullmatch(r"(.*\d)(?:[,;]? ?(?:and )?(?=[+-])|[,;] | and )(.+)", rate[1])
        step, rest = replace(step, per_turn=figure(both[2] if both else rate[1])), both[1] if both else ""
    if rest.startswith(("+", "-", "minus ")):
        return replace(step, add=figure(rest))
    return replace(step, value=figure(rest.removeprefix("="))) if rest or not rate else step


def read_gift(seen: Table, giver: int, giving: Giving) -> Give:
    counters = counters_of(seen, giver)
    require(bool(counters), "Your side has no counter to give from.")
    made = sum((gift.giver, gift.turn) == (giver, seen.turn) for gift in seen.gifts)
    require(made < GIFTS_A_TURN, f"A side can make at most {GIFTS_A_TURN} gifts in a turn.")
    to = seen.sides.index(choose(giving.to, seen.sides, "side"))
    return Give(giver, to, choose(giving.counter, counters, "counter"), giving.amount)


def counters_of(seen: Table, side: int) -> tuple[str, ...]:
    return tuple(line.name for line in seen.sheets[side].lines if not line.is_note)


def line_fields(seen: Table, target: str) -> Iterator[str]:
    """List the fields of a side's sheet. Its own lines come first, and then those that only others have."""
    with suppress(Refusal):
        own = [line for side in _sides(seen, target) for line in seen.sheets[side].lines]
        yield from dict.fromkeys(line.name for line in (*own, *seen.lines))
        yield from (NEW_COUNTER, NEW_NOTE)
        yield from dict.fromkeys(f"{line.name} per turn" for line in own if not line.is_note)


def fields_in_play(seen: Table, target: str) -> Iterator[str]:
    if fold(target) in _THE_WAR and fold(target) not in map(fold, seen.sides):
        yield ADD_SIDE
        return
    yield from line_fields(seen, target)
    with suppress(Refusal):
        sheet = seen.sheets[seen.sides.index(choose(target, seen.sides, "side"))]
        yield from ("name", OUT if sheet.plays else "arrives" if sheet.standing is Standing.EXPECTED else BACK)
