"""What exact odds would cost, estimated before any of the work is done."""

import math
from typing import NamedTuple

from bot.rules.dice.pool import Pool
from bot.rules.dice.tree import Node, Operation, Wrapped

BUDGET = 5_000_000
"""In steps, each about one product of two small weights."""
_STEPS_AN_OUTCOME = 25
_ERROR = 1e-6
_MOST_TO_KEEP_FROM = 500
"""Outcomes of one die. icepool recurses once for each."""


class Cost(NamedTuple):
    steps: float
    outcomes: int
    bits: float
    """The size of the weights, which are exact integers."""


def negligible(whole: Node) -> float:
    """A chance for one die so small that leaving it out cannot move the mean by `_ERROR`."""
    return _ERROR / max(1, whole.span[1] - whole.span[0]) / max(1, sum(pool.dice for pool in whole.pools))


def explosions(pool: Pool, tail: float) -> int:
    """How many explosions of one die are followed."""
    chance = pool.chance_to_explode
    return math.ceil(math.log(tail) / math.log(chance)) if chance else 0


def cost(whole: Node, tail: float) -> Cost:
    match whole.part:
        case Pool() as pool:
            return _pool(pool, explosions(pool, tail))
        case Wrapped(inner, negated):
            found = cost(inner, tail)
            return found._replace(steps=found.steps + negated * found.outcomes * _STEPS_AN_OUTCOME)
        case Operation(left, sign, right):
            one, other = cost(left, tail), cost(right, tail)
            outcomes = min(one.outcomes * other.outcomes, whole.span[1] - whole.span[0] + 1)
            if sign in "+-" and "×" not in whole.text and "D" not in whole.text:
                outcomes = one.outcomes + other.outcomes - 1
            steps = one.steps + other.steps + _pairing(one.outcomes * other.outcomes, outcomes, one.bits, other.bits)
            return Cost(steps, outcomes, one.bits + other.bits)
    return Cost(0, 1, 0)


def _pairing(pairs: float, outcomes: int, bits: float, other_bits: float) -> float:
    return pairs * (1 + (bits + other_bits) / 1500 + bits * other_bits / 200_000) + outcomes * _STEPS_AN_OUTCOME


def _pool(pool: Pool, depth: int) -> Cost:
    sides = len(pool.faces)
    bits = math.log2(pool.weight(pool.faces)) * (depth + 1)
    worths = 3 if pool.fail else 2 if pool.hit else sides
    each = sides if pool.keep else worths
    steps: float = sides * 4 + each * _STEPS_AN_OUTCOME
    if pool.explode and depth:
        each = worths * (depth + 1)
        going = min(worths, len(pool.explode.among(pool.faces)))
        steps += depth * (going * each + worths) * (1 + bits / 1500) + each * _STEPS_AN_OUTCOME
    outcomes = (each - 1) * pool.kept + 1
    if pool.kept == 1 < pool.dice:
        steps += _pairing(each * 4, each, bits * pool.dice, bits * pool.dice)
    elif pool.kept < pool.dice:
        sums = outcomes * pool.kept / 4 if each <= _MOST_TO_KEEP_FROM else math.inf
        steps += _pairing(each * pool.dice * (sums + pool.dice + 200), outcomes, bits * pool.dice, bits)
    elif pool.dice > 1:
        half = bits * pool.dice / 2
        steps += _pairing(outcomes**2 / 2.5, 3 * outcomes, half, half)
    return Cost(steps, outcomes, bits * pool.dice)
