"""A campaign's state as the text that is stored, and the rules that services run on that text, in any process."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

from bot.rules.dice.stream import Dice
from bot.rules.kind import (
    Choice,
    Goal,
    Guide,
    Kind,
    Order,
    Orders,
    Row,
    Situation,
    Topic,
    View,
)
from bot.rules.kinds import KINDS
from bot.rules.optional import ByUnit, Contest, HasComputer, HasOutlook, HasResults
from bot.rules.reading.styles import style_of
from bot.rules.record.states import state_fields

LARGE = 56_000
"""The most characters in a state whose rules run in a thread. A larger one would slow other campaigns from there."""

_Answer = TypeVar("_Answer")


def _parse(kind_name: str, stored: str) -> Any:
    return KINDS[kind_name].form.read(stored)


_small, _large = lru_cache(maxsize=16)(_parse), lru_cache(maxsize=2)(_parse)


def parsed(kind_name: str, stored: str) -> Any:
    return (_large if len(stored) > LARGE else _small)(kind_name, stored)


class _Memory:
    """Keeps answers about states by the hash of their text, which is too large to keep, as is what it parses to."""

    def __init__(self, most: int) -> None:
        self._place: Callable[..., list[Any]] = lru_cache(most)(lambda *_: [])

    def of(self, stored: str, *about: object, answer: Callable[[], _Answer]) -> _Answer:
        if not (place := self._place(hash(stored), *about)):
            place.append(answer())
        return cast(_Answer, place[0])


_SITUATIONS, _OTHER_ANSWERS = _Memory(1024), _Memory(32)


def situation(kind_name: str, stored: str) -> Situation:
    kind = KINDS[kind_name]
    return _SITUATIONS.of(stored, kind, answer=lambda: kind.situation(parsed(kind_name, stored)))


def remember_situation(kind_name: str, stored: str, its_own: Situation) -> None:
    """Keep the situation that came with a new state, so that the state need not be parsed for it."""
    _SITUATIONS.of(stored, KINDS[kind_name], answer=lambda: its_own)


def contests(kind_name: str, stored: str) -> tuple[Contest, ...]:
    """List every contest that is open, to know whom to ask. What a viewer is shown comes from `known_contests`."""
    kind = KINDS[kind_name]
    return _OTHER_ANSWERS.of(stored, kind, answer=lambda: known_contests(kind, parsed(kind_name, stored)))


def known_contests(kind: Kind[Any], known: Any) -> tuple[Contest, ...]:
    return kind.contests(known) if isinstance(kind, HasResults) else ()


def applied_to_whole(rule: Callable[..., Any], kind_name: str, stored: str, *arguments: Any) -> Any:
    return rule(KINDS[kind_name], parsed(kind_name, stored), *arguments)


@dataclass(frozen=True)
class Viewer:
    """A side, the public or an umpire, with what it knows. It holds the state as text, for sending to a worker."""

    kind_name: str
    stored: str
    side: int | None
    just_made: Any = field(default=None, compare=False)
    """The state itself, where it is at hand and need not be parsed."""

    @property
    def kind(self) -> Kind[Any]:
        return KINDS[self.kind_name]

    @property
    def _whole(self) -> Any:
        return parsed(self.kind_name, self.stored) if self.just_made is None else self.just_made

    @cached_property
    def known(self) -> Any:
        """The state without what is hidden. This is the one place where services filter it."""
        return self.kind.known_to(self._whole, self.side)

    def apply(self, rule: Callable[..., Any], *arguments: Any) -> Any:
        return rule(self.kind, self.known, *arguments)

    def recall(self, rule: Callable[[Kind[Any], Any, Any], _Answer]) -> _Answer:
        """Apply a rule to what the side knows, unless that was done lately, as it is at each press of a panel."""
        kind, side = self.kind, self.side
        return _OTHER_ANSWERS.of(self.stored, kind, side, rule, answer=lambda: rule(kind, self.known, side))

    def as_stored(self) -> str:
        form = self.kind.form
        return self.stored if self.known is self._whole else form.write(form.dump(self.known))

    def describe(self, order: Order) -> str:
        return style_of(self.kind).describe(self.kind, self.known, order)

    def objection(self, order: Order) -> str | None:
        return style_of(self.kind).objection(self.kind, self.known, cast(int, self.side), order)

    def repeatable(self, earlier: Orders) -> Order | None:
        """Return one of these orders that `same` would give the side, if there is any."""
        kind, style, side = self.kind, style_of(self.kind), cast(int, self.side)
        again = (each for unit, each in earlier.items() if style.again(kind, self.known, side, {unit: each}, {}).orders)
        return next(again, None)

    def in_words(self, order: Order) -> str:
        """Tell an order outside its side's own sheet. Its key is shown only if it is a unit's code."""
        rows = (row for row in blank_sheet(self)[0] if row.code == order.unit)
        return ": ".join(
            [*(row.name if row.optional else f"{row.code} {row.name}" for row in rows), self.describe(order)]
        )


def blank_sheet(viewer: Viewer) -> tuple[tuple[Row, ...], Orders]:
    """Return a side's units and their default orders."""
    return viewer.recall(_blank_sheet)


def _blank_sheet(kind: Kind[Any], known: Any, side: int) -> tuple[tuple[Row, ...], Orders]:
    return style_of(kind).blank_sheet(kind, known, side)


def goal_with(viewer: Viewer, orders: Orders) -> Goal:
    """Return the viewer's goal as it stands with these orders."""
    if isinstance(viewer.kind, HasOutlook):
        return viewer.kind.goal_with(viewer.known, cast(int, viewer.side), orders)
    return viewer.recall(goal)


@dataclass(frozen=True)
class NewState:
    """A new state, ready to store."""

    stored: str
    fields: dict[str, Any]
    """What the record's entry says of it."""
    situation: Situation


def sealed(kind: Kind[Any], state: Any) -> NewState:
    """Make a new state ready to store."""
    written = kind.form.dump(state)
    return NewState(kind.form.write(written), state_fields(kind, state, written), kind.situation(state))


def as_it_was_stored(kind: Kind[Any], state: Any, stored: str) -> dict[str, Any]:
    """Give what an entry says of a state that is in the database already."""
    return state_fields(kind, state, json.loads(stored))


def board(kind: Kind[Any], known: Any) -> View:
    return kind.view(known)


def briefing(kind: Kind[Any], known: Any, side: int) -> tuple[View, Guide, Goal]:
    return kind.briefing(known, side), kind.guide(known, side), kind.goal(known, side)


def goal(kind: Kind[Any], known: Any, side: int | None) -> Goal:
    return kind.goal(known, side)


def choices(kind: Kind[Any], known: Any, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
    return kind.choices(known, side, units, standing) if isinstance(kind, ByUnit) else ()


def not_offered(kind: Kind[Any], known: Any, side: int, units: tuple[str, ...]) -> tuple[str, ...]:
    return kind.not_offered(known, side, units) if isinstance(kind, ByUnit) else ()


def aims(kind: Kind[Any], known: Any) -> tuple[tuple[str, ...], ...]:
    """Say how each side wins."""
    return tuple(kind.goal(known, side).aim for side in range(len(kind.situation(known).sides)))


def rules(kind: Kind[Any], known: Any) -> tuple[Topic, ...]:
    return kind.rules(known)


def computer_orders(kind: Kind[Any], known: Any, side: int, seed: bytes) -> Orders:
    return cast(HasComputer[Any], kind).computer(known, side, Dice(seed, ["computer"]))
