"""What wars cost, in CPU time: uv run python -m benchmarks.wars."""

import time
from collections.abc import Callable
from functools import partial

from benchmarks.balance import GROUND, play
from bot.cli.common import dice_from
from bot.rules.ground.war import War
from bot.rules.kind import Order, Orders
from bot.rules.tables import standard_tables

ROUNDS = 5


def seconds(work: Callable[[], object], rounds: int = ROUNDS) -> float:
    times = []
    for _ in range(rounds):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def war_of(units: int, points: int) -> War:
    """Set up a war with this many brigades and points a side."""
    sides = [
        {
            "name": name,
            "units": [{"name": f"{name} Brigade {n}", "echelon": "brigade", "corps": "regular"} for n in range(units)],
            "points": [{"name": f"{name} Town {n}"} for n in range(points)],
        }
        for name in ("North", "South")
    ]
    war: War = GROUND.set_up({"sides": sides}, standard_tables())
    return war


def all_fighting(war: War, side: int) -> Orders:
    """Order half of a side's units to attack, spread over the enemy's points, and put the other half in reserve."""
    targets = war.held_by(1 - side)
    return {
        unit.code: Order(unit.code, *(("reserve",) if n % 2 else ("attack", (targets[n // 2 % len(targets)].code,))))
        for n, unit in enumerate(war.units_of(side))
    }


def costs(units: int, points: int) -> tuple[float, float]:
    """Return the seconds that it takes to resolve a turn with its report, and for the computer to make one decision."""
    war, dice = war_of(units, points), dice_from("wars")
    orders = {side: all_fighting(war, side) for side in (0, 1)}
    return seconds(partial(GROUND.resolve, war, orders, dice)), seconds(partial(GROUND.computer, war, 0, dice))


def main() -> None:
    print(f"100 random wars: {seconds(partial(play, 'random', 100, 'wars', {}), rounds=1):.1f} s")
    small = costs(20, 10)
    for units, points in ((20, 10), (200, 10), (200, 100)):
        turn, decision = small if units == 20 else costs(units, points)
        print(
            f"{units} units and {points} points a side: a turn {turn * 1000:.0f} ms ({turn / small[0]:.1f}x),"
            f" a decision {decision * 1000:.0f} ms ({decision / small[1]:.1f}x)"
        )


if __name__ == "__main__":
    main()
