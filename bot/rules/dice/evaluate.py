"""Rolling an expression, with a record of every die."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.dice.pool import LONGEST_RUN, Pool
from bot.rules.dice.stream import Roll
from bot.rules.dice.tree import OPERATIONS, Expression, Node, Wrapped
from bot.rules.errors import Refusal


@dataclass(slots=True)
class Face:
    value: int
    rerolled: bool = False
    exploded: bool = False
    dropped: bool = False
    hit: bool = False
    failure: bool = False
    counts_as: int | None = None
    """What a minimum or a maximum made of it."""


Working = list[str | list[Face]]
"""The expression, with the faces that came up in place of its dice."""


@dataclass(slots=True)
class Throw:
    total: int
    working: Working
    against: int | None = None
    success: bool | None = None

    @property
    def value(self) -> int:
        """The total; or 1 or 0 for a test; or the first side's margin in an opposed roll."""
        return self.total - (self.against or 0) if self.success is None else int(self.success)


@dataclass(slots=True)
class Result:
    reading: str
    notes: tuple[str, ...]
    label: str
    throws: list[Throw]


def evaluate(expressions: Iterable[Expression], roll: Roll) -> list[Result]:
    return [
        Result(each.text, each.notes, each.label, [_throw(each, roll) for _ in range(each.times)])
        for each in expressions
    ]


def _throw(expression: Expression, roll: Roll) -> Throw:
    working: Working = []
    total = _total(expression.main, roll, working)
    if expression.against:
        working.append(" vs ")
        return Throw(total, working, against=_total(expression.against, roll, working))
    return Throw(total, working, success=expression.target.holds(total) if expression.target else None)


def _total(node: Node, roll: Roll, working: Working) -> int:
    part = node.part
    if isinstance(part, Pool):
        return _pool(part, roll, working)
    if isinstance(part, int):
        working.append(node.text)
        return part
    if isinstance(part, Wrapped):
        working.append("-" if part.negated else "(")
        inner = _total(part.inner, roll, working)
        if part.negated:
            return -inner
        working.append(")")
        return inner
    left = _total(part.left, roll, working)
    working.append(f" {part.sign} ")
    total: int = OPERATIONS[part.sign](left, _total(part.right, roll, working))
    return total


def _pool(pool: Pool, roll: Roll, working: Working) -> int:
    sides, shift = len(pool.faces), pool.faces.start - 1
    if pool.reroll or pool.explode:
        dice = [_die(pool, roll) for _ in range(pool.dice)]
        faces = [face for die in dice for face in die]
        if pool.keep is not None:
            dice.sort(key=lambda die: sum(face.value for face in die if not face.rerolled), reverse=pool.highest)
        dropped = [face for die in dice[pool.kept :] for face in die]
    else:
        faces = [Face(roll(sides) + shift) for _ in range(pool.dice)]
        dropped = sorted(faces, key=lambda face: face.value, reverse=pool.highest)[pool.keep :] if pool.keep else []
    working.append(faces)
    for face in dropped:
        face.dropped = True
    standing = [face for face in faces if not (face.dropped or face.rerolled)]
    if pool.least or pool.most:
        for face in standing:
            face.counts_as = worth if (worth := pool.worth(face.value)) != face.value else None
        return sum([face.counts_as or face.value for face in standing])
    if pool.hit is None:
        return sum([face.value for face in standing])
    for face in standing:
        face.hit = pool.hit.holds(face.value)
        face.failure = pool.fail is not None and pool.fail.holds(face.value)
    return sum(face.hit - face.failure for face in standing)


def _die(pool: Pool, roll: Roll) -> list[Face]:
    """One die with its rerolls and explosions."""
    faces: list[Face] = []
    may_reroll = True
    while len(faces) < LONGEST_RUN:
        face = Face(pool.faces[roll(len(pool.faces)) - 1])
        faces.append(face)
        if may_reroll and pool.reroll and pool.reroll.holds(face.value):
            face.rerolled, may_reroll = True, not pool.once
        elif pool.explodes(face.value):
            face.exploded = may_reroll = True
        else:
            return faces
    raise Refusal(f"{pool.text} did not stop after {LONGEST_RUN:,} rolls.")
