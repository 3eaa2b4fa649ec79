"""Working out a battle's chances: exactly for a quick one, and otherwise by fighting it many times."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.battles.single.matchup import SIDES, Cost, Fact, Sampled, Trial
from bot.rules.battles.single.quick import SingleQuick
from bot.rules.dice.stream import Roll

MOST_TRIALS = 2_000
# Work is counted, not timed, so that a seed always gives the same answer.
_STEPS = 1_400_000


@dataclass(frozen=True)
class BattleChances:
    chances: tuple[tuple[str, Fraction], ...]
    trials: int | None
    """This is how many trials were fought, or None if the chances are exact."""
    facts: tuple[tuple[Fact, ...], ...] = ((), ())


def odds_of(matchup: Sampled | SingleQuick, roll: Roll) -> BattleChances:
    if isinstance(matchup, SingleQuick):
        return BattleChances(tuple(matchup.chances().items()), None)
    trials, steps = list[Trial](), 0
    while len(trials) < MOST_TRIALS and steps < _STEPS:
        trials.append(matchup.trial(roll))
        steps += trials[-1].steps
    verdicts = Counter(dict.fromkeys(matchup.verdicts, 0))
    verdicts.update(trial.verdict for trial in trials)
    columns = list(zip(*(trial.costs for trial in trials), strict=True))
    return BattleChances(
        tuple((verdict, Fraction(count, len(trials))) for verdict, count in verdicts.items()),
        len(trials),
        tuple(tuple(_typical(costs) for costs in columns if costs[0].side == side) for side in SIDES),
    )


def _typical(costs: Sequence[Cost]) -> Fact:
    """Give the median cost, and its range without the best and the worst tenth."""
    amounts, unit = sorted(cost.amount for cost in costs), costs[0].unit
    low, median, high = (amounts[len(amounts) * tenths // 10] for tenths in (1, 5, 9))
    spread = f" (mostly {low:,} to {high:,})" if low != high else ""
    space = "" if unit == "%" else " "
    return Fact(costs[0].label, f"{median:,}{space}{unit}{spread}")
