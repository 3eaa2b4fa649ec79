"""What wars cost, in CPU time: uv run python -m benchmarks.wars."""

import time
from collections.abc import Callable
from functools import partial

from benchmarks.balance import GROUND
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


def war_of(units: int, points: int, *, wide: bool) -> War:
    """Set up a war with this many brigades and points a side. A wide one has regions, values, income and fog."""

    def town(name: str, number: int) -> dict[str, object]:
        extras = {"region": f"{name} Land {number % 3}", "value": 1, "income": 50} if wide else {}
        return {"name": f"{name} Town {number}", **extras}

    sides = [
        {
            "name": name,
            "units": [{"name": f"{name} Brigade {n}", "echelon": "brigade", "corps": "regular"} for n in range(units)],
            "points": [town(name, n) for n in range(points)],
        }
        for name in ("North", "South")
    ]
    return GROUND.set_up({"sides": sides, "fog": wide}, standard_tables())


def all_fighting(war: War, side: int) -> Orders:
    """Order half of a side's units to attack, spread over the enemy's points, and put the other half in reserve."""
    targets = war.held_by(1 - side)
    return {
        unit.code: Order(unit.code, *(("reserve",) if n % 2 else ("attack", (targets[n // 2 % len(targets)].code,))))
        for n, unit in enumerate(war.units_of(side))
    }


def costs(units: int, points: int, *, wide: bool) -> tuple[float, float]:
    """Return the seconds that it takes to resolve a turn with its report, and for the computer to make one decision."""
    war, dice = war_of(units, points, wide=wide), dice_from("wars")
    orders = {side: all_fighting(war, side) for side in (0, 1)}
    deciding = partial(GROUND.computer, GROUND.known(war, 0), 0, dice)
    return seconds(partial(GROUND.resolve, war, orders, dice)), seconds(deciding)


def main() -> None:
    for wide in (False, True):
        print("With regions, income and fog:" if wide else "With none of regions, income and fog:")
        small = costs(20, 10, wide=wide)
        for units, points in ((20, 10), (200, 10), (200, 100)):
            turn, decision = small if units == 20 else costs(units, points, wide=wide)
            print(
                f"  {units} units and {points} points a side: a turn {turn * 1000:.0f} ms ({turn / small[0]:.1f}x),"
                f" a decision {decision * 1000:.0f} ms ({decision / small[1]:.1f}x)"
            )


if __name__ == "__main__":
    main()
