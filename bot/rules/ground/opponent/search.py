"""The search for a plan that the enemy could least exploit."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import NamedTuple

from bot.rules.dice.stream import Roll
from bot.rules.ground.opponent.habits import expected_of, ways_round
from bot.rules.ground.opponent.plans import Plan, Planner


class _Effort(NamedTuple):
    drawn: int
    quiet: int
    """How many of the drawn plans have no attack."""
    varied: int
    """How many variations on the best plans to try. A map allows too many plans to hit on a good one by drawing."""
    replies: int


_WITHOUT_A_MAP, _ON_A_SMALL_MAP, _ON_A_LARGE_MAP = _Effort(30, 4, 0, 7), _Effort(16, 2, 28, 13), _Effort(12, 1, 18, 7)
_SMALL_MAP = 9
"""The most points on a map that is small enough, and so quick enough to judge, for a longer search."""
_QUIET_REPLIES = 2
_PARENTS = 3
_ROUNDS = 16
_HABIT = 1.5
"""How much what the enemy is expected to do counts, against all else that it might do."""


def best_plan(own: Planner, enemies: Sequence[Planner], judge: Callable[[Plan, list[Plan]], float], roll: Roll) -> Plan:
    """Draw plans for a team and replies for its enemies, judge each pairing, and roll among the plans that hold up."""
    on_a_map = _ON_A_SMALL_MAP if len(own.war.points) <= _SMALL_MAP else _ON_A_LARGE_MAP
    effort = on_a_map if own.war.regions else _WITHOUT_A_MAP
    plans = [own.draw(attacking=number >= effort.quiet) for number in range(effort.drawn)]
    replies = [
        [enemy.draw(attacking=number >= _QUIET_REPLIES) for enemy in enemies] for number in range(effort.replies)
    ]
    if expected := expected_of(enemies):
        plans += ways_round(own, plans[0], expected)

    def results(plan: Plan) -> list[float]:
        habit = _HABIT * judge(plan, expected) if expected else 0.0
        return [habit + judge(plan, reply) for reply in replies]

    payoffs = list(map(results, plans))
    merits = list(map(_merit, payoffs))
    for _ in range(effort.varied):
        best = sorted(range(len(plans)), key=merits.__getitem__)[-roll(_PARENTS)]
        plan = own.vary(plans[best], plans[roll(len(plans)) - 1])
        if all(plan.orders != each.orders for each in plans):
            plans.append(plan)
            payoffs.append(results(plan))
            merits.append(_merit(payoffs[-1]))
    mix = _mix(payoffs)
    return plans[mix[roll(len(mix)) - 1]]


def _merit(payoffs: Sequence[float]) -> float:
    """Rate a plan by its average result and its worst."""
    return fsum(payoffs) / len(payoffs) + min(payoffs)


def _mix(payoffs: Sequence[Sequence[float]]) -> list[int]:
    """Return the plans to pick among, with the better ones repeated, by fictitious play.

    Each side in turn answers all that the other has played. At first any reply is expected.
    """
    plans, replies = range(len(payoffs)), range(len(payoffs[0]))
    earned, conceded = [0.0 for _ in plans], [0.0 for _ in replies]
    for reply in replies:
        earned = [total + row[reply] for total, row in zip(earned, payoffs, strict=True)]
    played = []
    for _ in range(_ROUNDS):
        played.append(plan := max(plans, key=earned.__getitem__))
        conceded = [total + payoff for total, payoff in zip(conceded, payoffs[plan], strict=True)]
        reply = min(replies, key=conceded.__getitem__)
        earned = [total + row[reply] for total, row in zip(earned, payoffs, strict=True)]
    return played
