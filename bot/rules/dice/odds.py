"""Exact odds. Exploding dice are followed until what is left cannot show in the figures."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate

from icepool import Die  # type: ignore[import-untyped]
from icepool.evaluator import SumEvaluator  # type: ignore[import-untyped]

from bot.rules.dice.cost import BUDGET, cost, explosions, negligible
from bot.rules.dice.parse import parse
from bot.rules.dice.pool import Condition, Pool
from bot.rules.dice.tree import BOUNDS, OPERATIONS, Expression, Node, Operation, Wrapped, node, span_of
from bot.rules.errors import Refusal

_BARS = 16
_THIN = 2000
"""A tail under one part in this many shares one bar."""
_ENDLESS = 10**600
"""More explosions than any expression within the limits can divide away."""


@dataclass(frozen=True)
class Bar:
    low: int | None
    high: int | None
    chance: float


@dataclass(frozen=True)
class Odds:
    """The mean, range and bars are of the total, or of the first side's margin in an opposed roll."""

    reading: str
    notes: tuple[str, ...]
    label: str
    mean: float
    low: int | None
    high: int | None
    bars: tuple[Bar, ...]
    target: str | None
    chance: float | None
    test: bool
    """The target is part of the dice, so a roll of them gives success or failure."""
    contest: tuple[float, float, float] | None
    """Win, tie and lose."""


@dataclass(frozen=True)
class Question:
    expression: Expression
    whole: Node
    target: Condition | None


def ask(text: str, target: int | None = None) -> Question:
    """Read a question, and refuse it if the answer would cost too much. This is quick."""
    expression, *more = parse(text)
    if more or expression.times > 1:
        raise Refusal("I give the odds of one roll at a time. Leave out the ; or the repeat.")
    wanted = expression.target if target is None else Condition(">=", target)
    if expression.target not in (None, wanted):
        raise Refusal("That gives two targets. Leave one out.")
    whole = node(Operation(expression.main, "-", expression.against)) if expression.against else expression.main
    if cost(whole, negligible(whole)).steps > BUDGET:
        raise Refusal("Exact odds for that are too costly to work out. Try fewer dice, or fewer sides.")
    return Question(expression, whole, wanted)


def answer(question: Question) -> Odds:
    """Slow: keep it off the event loop."""
    expression, whole, target = question.expression, question.whole, question.target
    die = _die(whole, negligible(whole))
    weights, ways = dict(die.items()), die.denominator()
    least, most = span_of(whole, _ENDLESS)
    lower, higher = span_of(whole, _ENDLESS * 2)
    # An end that moves with more explosions is no end.
    low = least if least == lower else None
    high = most if most == higher else None

    def chance(condition: Condition) -> float:
        found: int = sum(weight for total, weight in weights.items() if condition.holds(total))
        if condition.holds(least) and condition.holds(most):
            return 1.0
        possible = found or (condition.sign != "=" and (condition.holds(least) or condition.holds(most)))
        # Rounding, or the explosions that were not followed, must not pass for a certainty.
        return min(max(found / ways, math.ulp(0)), math.nextafter(1, 0)) if possible else 0.0

    contest = chance(Condition(">=", 1)), chance(Condition("=", 0)), chance(Condition("<=", -1))
    return Odds(
        reading=expression.text,
        notes=expression.notes,
        label=expression.label,
        mean=sum(total * weight for total, weight in weights.items()) / ways,
        low=low,
        high=high,
        bars=_bars(weights, ways, low, high),
        target=target and ("a margin of " if expression.against else "") + target.words,
        chance=target and chance(target),
        test=expression.target is not None,
        contest=contest if expression.against else None,
    )


def _die(whole: Node, tail: float) -> Die[int]:
    match whole.part:
        case Pool() as pool:
            return _pool(pool, explosions(pool, tail))
        case Wrapped(inner, negated):
            return -_die(inner, tail) if negated else _die(inner, tail)
        case Operation(left, sign, right) if sign in BOUNDS:
            totals: Counter[int] = Counter()
            for total, weight in _die(left, tail).items():
                totals[OPERATIONS[sign](total, right.span[0])] += weight
            return Die(totals)
        case Operation(left, sign, right):
            joined: Die[int] = OPERATIONS[sign](_die(left, tail), _die(right, tail))
            return joined
    return Die([whole.span[0]])


def _pool(pool: Pool, depth: int) -> Die[int]:
    if pool.kept == pool.dice:
        return _sum(_one(pool, depth), pool.dice)
    # Dice are kept by their faces, and counted afterwards.
    one = _one(pool._replace(hit=None, fail=None), depth)
    if pool.kept == 1:
        return _best(one, pool)
    dice = one.pool(pool.dice)
    kept = dice.highest(pool.kept) if pool.highest else dice.lowest(pool.kept)
    # icepool's shared evaluator would remember every question for good.
    total: Die[int] = SumEvaluator(pool.worth).evaluate(kept)
    return total


def _best(one: Die[int], pool: Pool) -> Die[int]:
    """The one die that is kept is no better than a face when none of the dice is."""
    totals: Counter[int] = Counter()
    worse = 0
    for face, weight in sorted(one.items(), reverse=not pool.highest):
        totals[pool.worth(face)] += (worse + weight) ** pool.dice - worse**pool.dice
        worse += weight
    return Die(totals)


def _one(pool: Pool, depth: int) -> Die[int]:
    ending: Counter[int] = Counter()
    going: Counter[int] = Counter()
    for face in pool.faces:
        if weight := pool.weight(range(face, face + 1)):
            (going if pool.explodes(face) else ending)[pool.worth(face)] += weight
    totals = ending + going
    for _ in range(depth):
        later, ways = totals, totals.total()
        totals = Counter({worth: weight * ways for worth, weight in ending.items()})
        for worth, weight in going.items():
            for rest, rest_weight in later.items():
                totals[worth + rest] += weight * rest_weight
    return Die(totals)


def _sum(die: Die[int], count: int) -> Die[int]:
    """By halves: icepool's own sum recurses once a die."""
    if count == 1:
        return die
    half = _sum(die, count // 2)
    return half + half + die if count % 2 else half + half


def _bars(weights: dict[int, int], ways: int, low: int | None, high: int | None) -> tuple[Bar, ...]:
    totals = sorted(weights)
    if len(totals) <= _BARS + 4 and low is not None and high is not None:
        return tuple(Bar(total, total, weights[total] / ways) for total in totals)
    below = list(accumulate(weights[total] for total in totals))
    first = next(total for total, sum_ in zip(totals, below, strict=True) if sum_ * _THIN >= ways)
    last = next(total for total, sum_ in zip(totals, below, strict=True) if (ways - sum_) * _THIN < ways)
    step = math.gcd(*(total - first for total in totals)) or 1
    width = ((last - first) // step // _BARS + 1) * step
    count = (last - first) // width + 1
    sums: Counter[int] = Counter()
    for total in totals:
        sums[min(max((total - first) // width, 0), count - 1)] += weights[total]
    if count == 1:
        return (Bar(first, first, weights[first] / ways),)
    bars = [Bar(first + n * width, first + (n + 1) * width - step, sums[n] / ways) for n in range(count)]
    if low != first:
        bars[0] = replace(bars[0], low=None)
    bars[-1] = replace(bars[-1], high=high if high is not None and high < first + count * width else None)
    return tuple(bars)
