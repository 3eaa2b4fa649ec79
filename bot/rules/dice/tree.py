"""A dice expression as it was read. One that could divide by zero or grow huge cannot be built."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bot.rules import limits
from bot.rules.dice.pool import LONGEST_RUN, TOO_MANY_DICE, Condition, Pool
from bot.rules.errors import Refusal

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "min": max,
    "max": min,
}
BOUNDS = {"min": "mi", "max": "ma"}
"""The operations that hold a total to a minimum or a maximum, and how each is written."""
Span = tuple[int, int]


class Operation(NamedTuple):
    left: "Node"
    sign: str
    right: "Node"


class Wrapped(NamedTuple):
    """In parentheses, or else after a minus sign."""

    inner: "Node"
    negated: bool


class Node(NamedTuple):
    part: int | Pool | Operation | Wrapped
    text: str
    span: Span
    pools: tuple[Pool, ...]


def node(part: int | Pool | Operation | Wrapped) -> Node:
    if isinstance(part, int):
        made = Node(part, f"{part:,}", (part, part), ())
    elif isinstance(part, Pool):
        made = Node(part, part.text, part.span(LONGEST_RUN), (part,))
    elif isinstance(part, Wrapped):
        inner = part.inner
        if part.negated:
            return Node(part, f"-{inner.text}", (-inner.span[1], -inner.span[0]), inner.pools)
        return Node(part, f"({inner.text})", inner.span, inner.pools)
    else:
        left, sign, right = part
        if sign == "/" and right.span[0] <= 0 <= right.span[1]:
            raise Refusal(f"That {'could be' if right.pools else 'is'} division by zero.")
        text = f"{left.text}{BOUNDS[sign]}{right.text}" if sign in BOUNDS else f"{left.text} {sign} {right.text}"
        made = Node(part, text, _joined(left.span, sign, right.span), left.pools + right.pools)
    if made.span[1] > limits.DICE_TOTAL or made.span[0] < -limits.DICE_TOTAL:
        raise Refusal(f"That could make too large a number. I count up to {limits.DICE_TOTAL:,}.")
    return made


def span_of(whole: Node, explosions: int) -> Span:
    """The least and the most it can give, if no die explodes more often than that."""
    match whole.part:
        case Pool() as pool:
            return pool.span(explosions)
        case Wrapped(inner, negated):
            low, high = span_of(inner, explosions)
            return (-high, -low) if negated else (low, high)
        case Operation(left, sign, right):
            return _joined(span_of(left, explosions), sign, span_of(right, explosions))
    return whole.span


def _joined(left: Span, sign: str, right: Span) -> Span:
    operation = OPERATIONS[sign]
    if sign == "+":
        return left[0] + right[0], left[1] + right[1]
    corners = [operation(one, other) for one in left for other in right]
    return min(corners), max(corners)


class Expression(NamedTuple):
    main: Node
    against: Node | None = None
    target: Condition | None = None
    label: str = ""
    times: int = 1
    form: str = "plus"
    """How the target was typed: as "plus" (8+), "sign" (>=8), "difficulty" (DC 8) or "total" (total 8+)."""

    @property
    def certain(self) -> str:
        """Return "cannot fail" or "cannot succeed" if that is true of its test, and otherwise nothing."""
        low, high = self.main.span
        if self.target is None:
            return ""
        if self.target.holds(low) and self.target.holds(high):
            return "cannot fail"
        return "" if self.target.among(range(low, high + 1)) else "cannot succeed"

    @property
    def countable(self) -> Pool | None:
        """Return the dice whose faces the target could be meant for."""
        target = self.target
        several = [pool for pool in self.main.pools if pool.kept > 1 and not pool.hit and "D" not in self.main.text]
        return next((pool for pool in reversed(several) if target and target.splits(pool.faces)), None)

    def doubtful(self, form: str) -> bool:
        """Say whether its test, typed in that form, may not be meant for the total. 2d6 5+ is a common test."""
        pool = self.countable
        return bool(self.certain or (pool and (form != "plus" or (pool.kept > 2 and pool is self.main.part))))

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.main.pools + (self.against.pools if self.against else ())

    @property
    def text(self) -> str:
        text = self.main.text if self.times == 1 else f"{self.times}#{self.main.text}"
        if self.against:
            return f"{text} vs {self.against.text}"
        if self.target:
            sign, number = self.target
            plus = sign == ">=" and number >= 0
            total = " total" if self.doubtful("plus" if plus else "sign") else ""
            return f"{text}{total} {number}+" if plus else f"{text}{total} {sign} {number}"
        return text

    @property
    def notes(self) -> tuple[str, ...]:
        """How it was read, in words."""
        pools = self.pools
        notes = [f"{pool.text}: {words}" if len(pools) > 1 else words for pool in pools if (words := pool.words)]
        text = self.main.text + (self.against.text if self.against else "")
        if "D" in text:
            notes.append("one d6 gives each digit")
        if "/" in text:
            notes.append("division rounds down")
        if ")m" in text:
            notes.append("mi or ma after parentheses is a minimum or maximum for their total")
        if self.target:
            notes.append(f"the total must be {self.target.words}")
        return tuple(dict.fromkeys(notes) if len(notes) > 1 else notes)


def require_few(expressions: Sequence[Expression]) -> int:
    """Refuse more than one message may roll, and return the number of dice."""
    rolls, dice, usual = 0, 0, 0.0
    for expression in expressions:
        rolls += expression.times
        for pool in expression.pools:
            dice += pool.dice * expression.times
            usual += pool.usual_rolls() * expression.times
    if dice > limits.DICE:
        raise Refusal(TOO_MANY_DICE)
    if rolls > limits.ROLLS:
        raise Refusal(f"That is too many rolls. I make at most {limits.ROLLS} at once.")
    if usual - dice > limits.DICE:
        raise Refusal(f"That is too many dice: rerolls and explosions would add over {limits.DICE:,} more.")
    return dice
