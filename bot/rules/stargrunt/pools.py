"""Which pool a platoon draws from, drawing from it, and its odds."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb

from bot.rules.dice.stream import Roll
from bot.rules.stargrunt.markers import MARKERS, Marker, Quality, Value
from bot.rules.tables.schema import Pool
from bot.rules.text import choose, fold

HAND = 5
"""The fewest markers that a platoon draws."""

Bag = tuple[int, ...]
"""How many are left of each of MARKERS."""


class Pull(Value):
    """A marker, and the roll that took it from among those left."""

    marker: Marker
    face: int
    sides: int


def counts(pool: Pool, quality: Quality) -> tuple[int, ...]:
    return tuple(getattr(pool, quality.lower()))


def full_bag(pool: Pool) -> Bag:
    return tuple(count for quality in Quality for count in counts(pool, quality))


def mean_size(sizes: Sequence[int]) -> int:
    """Return the mean size of the squads. Halves round up, which `round` would not do."""
    return (2 * sum(sizes) + len(sizes)) // (2 * len(sizes))


def for_size(pools: Sequence[Pool], size: int) -> Pool:
    fitting = {pool.from_size: pool for pool in pools if pool.from_size and pool.from_size <= size}
    return fitting[max(fitting)]


def named(pools: Sequence[Pool], typed: str) -> Pool:
    by_name = {pool.name: pool for pool in pools}
    if fold(typed) not in map(fold, by_name) and fold(typed).endswith(" pool"):
        typed = fold(typed).removesuffix(" pool")
    return by_name[choose(typed, by_name, "pool")]


def sizes_served(pools: Sequence[Pool], pool: Pool) -> str:
    if not (first := pool.from_size):
        return "by name only"
    later = [other.from_size for other in pools if other.from_size and other.from_size > first]
    if not later:
        return f"squads of {first} or more"
    last = min(later) - 1
    if first == last:
        return f"squads of {first}"
    return f"squads of up to {last}" if first == 1 else f"squads of {first} to {last}"


def pull(pool: Pool, bag: Bag, count: int, roll: Roll) -> tuple[tuple[Pull, ...], Bag]:
    """Draw markers without replacement, and return them with the bag that is left. An empty bag is refilled."""
    left, pulls = list(bag), []
    for _ in range(count):
        if not any(left):
            left = list(full_bag(pool))
        face = roll(sum(left))
        kind = next(kind for kind, reach in enumerate(accumulate(left)) if face <= reach)
        pulls.append(Pull(marker=MARKERS[kind], face=face, sides=sum(left)))
        left[kind] -= 1
    return tuple(pulls), tuple(left)


def put_back(bag: Bag, marker: Marker) -> Bag:
    return tuple(count + (kind == marker) for kind, count in zip(MARKERS, bag, strict=True))


def chance_in_hand(wanted: int, total: int) -> Fraction:
    """Return the chance that a hand from a fresh pool of `total` holds at least one of `wanted` markers."""
    hand = min(HAND, total)
    return 1 - Fraction(comb(total - wanted, hand), comb(total, hand))
