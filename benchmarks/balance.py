"""The figures in docs/scenarios.md: uv run python -m benchmarks.balance [--wars N] [--seed S] [SCENARIO ...]."""

import argparse
import time
from collections.abc import Iterator, Mapping
from random import Random

from benchmarks.fixed_plans import FIXED_PLANS, SETTINGS, FixedPlan
from bot.cli.common import dice_from
from bot.rules import kinds, simulation
from bot.rules.dice.stream import Dice
from bot.rules.ground.game import GroundWar
from bot.rules.ground.victory import score
from bot.rules.ground.war import War
from bot.rules.simulation import Played, Player
from bot.rules.tables import standard_tables

GROUND = GroundWar()
_FIRST_WARS = 4


def starts(scenario: str, wars: int, seed: str) -> Iterator[tuple[War, Dice]]:
    data = None if scenario == "random" else kinds.read(kinds.built_in_scenario(scenario))[1]
    return simulation.first_states(GROUND, data, standard_tables(), dice_from(seed), wars)


def play(scenario: str, wars: int, seed: str, players: Mapping[int, Player]) -> list[Played]:
    """Play some wars. Each of the players takes a whole team: 0 is the first, and 1 the second."""
    played = []
    for war, dice in starts(scenario, wars, seed):
        seats = {side: player for team, player in players.items() for side in war.members(war.teams()[team])}
        played.append(simulation.play_out(GROUND, war, dice, seats))
    return played


def self_play(scenario: str, wars: int, seed: str) -> None:
    began, played = time.process_time(), []
    comebacks: dict[str, list[bool]] = {"half the limit": [], "half its length": []}
    for war, dice in starts(scenario, wars, seed):
        states = [war]
        played.append(each := simulation.play_out(GROUND, war, dice, {}, states.append))
        first, second = war.teams()
        for found, turn in zip(comebacks.values(), (war.turn_limit // 2, each.result.turns // 2), strict=True):
            if turn < each.result.turns and (lead := score(states[turn], first) - score(states[turn], second)):
                found.append(each.result.winner == (second if lead > 0 else first))
    behind = ", ".join(f"at {when} {sum(won) / max(1, len(won)):.1%} of {len(won)}" for when, won in comebacks.items())
    summary = simulation.summarise(GROUND.situation(war).sides, played)
    wins = ", ".join(f"{war.team_name(team)} {summary.wins[war.sides[team].name] / wars:.1%}" for team in war.teams())
    print(
        f"{scenario}, {wars} wars on seed {seed}: {wins}, drawn {summary.draws / wars:.1%};"
        f" median {summary.median_turns} turns, at the limit {summary.at_limit / wars:.1%};"
        f" quiet turns {summary.quiet_turns / summary.turns:.1%}, stalled {summary.stalled / wars:.1%};"
        f" won from behind {behind};"
        f" {100 * (time.process_time() - began) / wars:.0f} s of CPU for 100 wars",
        flush=True,
    )


def record(scenario: str, wars: int, seed: str, team: int, player: Player) -> tuple[int, int]:
    """Return how many wars a player wins against the computer, and how many it loses."""
    winners = [each.result.winner for each in play(scenario, wars, seed, {team: player})]
    decided = [winner for winner in winners if winner is not None]
    won = sum((winner > 0) == (team > 0) for winner in decided)
    return won, len(decided) - won


def challenge(scenario: str, wars: int, seed: str, team: int, name: str, player: Player) -> None:
    won, lost = record(scenario, wars, seed, team, player)
    print(
        f"  {scenario}, team {team + 1}, {wars} wars: won {won / wars:.1%}, lost {lost / wars:.1%}: {name}", flush=True
    )


def search(scenario: str, plans: int, seed: str, team: int) -> FixedPlan:
    """Find a simple plan that does well against the computer, by successive halving.

    Each plan plays a few wars. The better half go on to play more, until one is left.
    """
    chance = Random(f"{seed}/{scenario}/{team}")
    drawn = (FixedPlan().varied(chance, chance.randint(2, len(SETTINGS))) for _ in range(plans - 1))
    wins, wars = dict.fromkeys((FixedPlan(), *drawn), 0), _FIRST_WARS
    while len(wins) > 1:
        for plan in wins:
            wins[plan] += record(scenario, wars, f"{seed}/search/{wars}", team, plan)[0]
        wins, wars = dict(sorted(wins.items(), key=lambda each: -each[1])[: len(wins) // 2]), wars * 3 // 2
    return next(iter(wins))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=["kessar", "meridian", "random", "first-landing"])
    parser.add_argument("--wars", type=int, default=500, help="wars between computers")
    parser.add_argument("--challenges", type=int, default=200, help="wars on each side for each fixed plan")
    parser.add_argument("--search", type=int, default=0, metavar="PLANS", help="search among this many simple plans")
    parser.add_argument("--seed", default="balance")
    options = parser.parse_args()
    for scenario in options.scenarios:
        if options.wars:
            self_play(scenario, options.wars, options.seed)
        for team in (0, 1) if options.challenges else ():
            challengers: dict[str, Player] = {"random orders": GROUND.random_orders, **FIXED_PLANS}
            if options.search:
                best = search(scenario, options.search, options.seed, team)
                challengers[f"the best found, {best}"] = best
            for name, player in challengers.items():
                challenge(scenario, options.challenges, options.seed, team, name, player)


if __name__ == "__main__":
    main()
