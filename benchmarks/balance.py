"""The figures in docs/scenarios.md: uv run python -m benchmarks.balance [--wars N] [--seed S] [SCENARIO ...]."""

import argparse
from collections import Counter
from collections.abc import Callable, Mapping

from benchmarks.fixed_plans import FIXED_PLANS
from bot.cli.common import dice_from
from bot.rules import kinds, simulation
from bot.rules.kind import Result
from bot.rules.simulation import Player
from bot.rules.tables import standard_tables

GROUND = kinds.KINDS["ground"]


def play(scenario: str, wars: int, seed: str, players: Mapping[int, Player]) -> list[Result]:
    data = None if scenario == "random" else kinds.read(kinds.built_in_scenario(scenario))[1]
    starts = simulation.first_states(GROUND, data, standard_tables(), dice_from(seed), wars)
    return [simulation.play_out(GROUND, *start, players) for start in starts]


def share(results: list[Result], counts: Callable[[Result], bool]) -> str:
    return f"{sum(map(counts, results)) / len(results):.1%}"


def self_play(scenario: str, wars: int, seed: str) -> None:
    results = play(scenario, wars, seed, {})
    summary = simulation.summarise(("first side", "second side"), results)
    wins = ", ".join(f"{name} {count / wars:.1%}" for name, count in summary.wins.items())
    print(f"{scenario}: {wins}, drawn {summary.draws / wars:.1%}; median {summary.median_turns} turns")
    print(
        f"  at the limit {summary.at_limit / wars:.1%}; over by turn 3 {share(results, lambda each: each.turns <= 3)}"
    )
    print("  wars by length:", dict(sorted(Counter(result.turns for result in results).items())), flush=True)


def challenge(scenario: str, wars: int, seed: str, name: str, player: Player) -> None:
    cells = []
    for side in (0, 1):
        results = play(scenario, wars, seed, {side: player})
        winners = [result.winner for result in results]
        won, lost = (f"{winners.count(winner) / wars:.1%}" for winner in (side, 1 - side))
        cells.append(f"as side {side + 1} won {won:>6}, lost {lost:>6}")
    print(f"  {name:<30}{'; '.join(cells)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["random", "kessar", "first-landing"])
    parser.add_argument("--wars", type=int, default=1000)
    parser.add_argument("--challenges", type=int, help="wars for each side of each fixed plan; by default, --wars")
    parser.add_argument("--seed", default="balance")
    options = parser.parse_args()
    challenges = options.wars if options.challenges is None else options.challenges
    for scenario in options.scenarios:
        self_play(scenario, options.wars, options.seed)
        if challenges:
            challengers: dict[str, Player] = {"random orders": GROUND.random_orders, **FIXED_PLANS}
            for name, player in challengers.items():
                challenge(scenario, challenges, options.seed, name, player)


if __name__ == "__main__":
    main()
