"""What a result from the table says, and what its losses do to a force."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from bot.rules.ground.fire import Fighter

TAKEN, HELD, SUCCESS, FAILURE = "taken", "held", "success", "failure"
"""The verbs of results. A battle's has two targets: the attacker's losses, and the holder's."""
GRADES = {"none": Fraction(0), "light": Fraction(1, 10), "heavy": Fraction(1, 3), "destroyed": Fraction(1)}
"""The share of a force's ATR that each grade of losses takes."""

Named = Mapping[str, Sequence[int]]
"""The elements that each unit, or the garrison, loses, by their places in it."""


def written(named: Named) -> str:
    return "+".join(f"{code}:{'.'.join(map(str, sorted(places)))}" for code, places in named.items())


def named_in(losses: str) -> Named:
    parts = (part.split(":") for part in losses.split("+"))
    return {code: [int(place) for place in places.split(".")] for code, places in parts}


def inflict(units: Mapping[str, Sequence[Fighter]], losses: str) -> Iterator[Fighter]:
    """Take losses from a force, and yield each element that they hit.

    A grade is shared among the units by their ATR. In each, it falls on the commonest elements first.
    """
    if losses not in GRADES:
        # A replay after an edit may find that some are no longer there.
        for code, places in named_in(losses).items():
            for fighter in (each for each in units.get(code, ()) if each.number - 1 in places):
                fighter.atr = 0
                yield fighter
        return
    totals = accumulate((sum(each.atr for each in fighters) for fighters in units.values()), initial=0)
    shares = pairwise(int(total * GRADES[losses] + Fraction(1, 2)) for total in list(totals))
    for fighters, (start, end) in zip(units.values(), shares, strict=True):
        left = end - start
        counts = Counter(each.type.name for each in fighters)
        for fighter in sorted(fighters, key=lambda each: (-counts[each.type.name], each.type.price, each.atr)):
            if damage := min(left, fighter.atr):
                fighter.atr, left = fighter.atr - damage, left - damage
                yield fighter
