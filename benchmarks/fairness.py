"""How fair rolled wars for named sides are: uv run python -m benchmarks.fairness [--wars N] [--seed S] [SIDES ...]."""

import argparse
import time

from bot.cli.common import dice_from
from bot.rules import simulation
from bot.rules.ground.game import GroundWar
from bot.rules.tables import standard_tables

GROUND = GroundWar()


def measure(count: int, wars: int, seed: str, size: str) -> None:
    began, sides = time.process_time(), [f"Side {number + 1}" for number in range(count)]
    starts = simulation.first_states(GROUND, None, standard_tables(), dice_from(seed), wars, sides, size)
    summary = simulation.summarise(sides, (simulation.play_out(GROUND, *start, {}) for start in starts))
    shares = [wins * count / wars for wins in summary.wins.values()]
    print(
        f"{count} sides, {wars} {size} wars on seed {seed}: wins {list(summary.wins.values())},"
        f" {min(shares):.2f} to {max(shares):.2f} of a fair share; drawn {summary.draws / wars:.1%};"
        f" quiet turns {summary.quiet_turns / summary.turns:.1%}, stalled {summary.stalled / wars:.1%};"
        f" {100 * (time.process_time() - began) / wars:.0f} s of CPU for 100 wars",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", type=int, default=[3, 4, 5, 6])
    parser.add_argument("--wars", type=int, default=600)
    parser.add_argument("--seed", default="fairness")
    parser.add_argument("--size", choices=GROUND.sizes, default=GROUND.usual_size)
    options = parser.parse_args()
    for count in options.sides:
        measure(count, options.wars, options.seed, options.size)


if __name__ == "__main__":
    main()
