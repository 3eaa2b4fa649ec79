"""The figures in docs/rebellion.md: uv run python -m benchmarks.rebellion [--wars N] [--seed S]."""

import argparse
from dataclasses import dataclass
from statistics import mean, median_low

from bot.cli.common import dice_from
from bot.rules import kinds, simulation
from bot.rules.dice.stream import Dice
from bot.rules.rebellion.planner import Plan
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion
from bot.rules.simulation import Player
from bot.rules.tables import standard_tables

KIND, SCENARIO = kinds.read(None, "rebellion")
SOUND = "the computer's plan"
PLANS: dict[str, Player] = {
    SOUND: Plan(),
    "ships in place of training": Plan({"training": 0}),
    "ships in place of training, one quadrant at a time": Plan({"training": 0}, besieges_capital=False, quadrants="C"),
    "tech 10 in place of training": Plan({"training": 0, "tech": 10}),
    "open flanks": Plan(guards_flanks=False),
    "a dash for the capital": Plan(dashes=True),
    "no siege": Plan(besieges_capital=False),
    "no siege, 500 crews": Plan({"crews": 500}, besieges_capital=False),
    "no siege, one quadrant at a time": Plan(besieges_capital=False, quadrants="C"),
    "no siege, one quadrant at a time, 600 crews": Plan({"crews": 600}, besieges_capital=False, quadrants="C"),
    "a siege, one quadrant at a time": Plan(quadrants="C"),
    "random orders": KIND.random_orders,
}


@dataclass(frozen=True)
class Outcomes:
    capitals: float
    campaigns: float
    months: list[int]
    """The length of each war in which the capital fell."""
    colonies_lost: float


def _play(war: Rebellion, dice: Dice, rebels: Player) -> tuple[Rebellion, int]:
    lost = 0
    while not war.ending:
        players = {REBELS: rebels, GOVERNMENT: KIND.computer}
        orders = {side: players[side](KIND.known(war, side), side, dice) for side in KIND.situation(war).awaited}
        held, war = war.held_by(REBELS), KIND.advance(war, orders, dice)
        lost += sum(war.owner(code) == GOVERNMENT for code in held)
    return war, lost


def outcomes(plan: str, wars: int, seed: str) -> Outcomes:
    starts = simulation.first_states(KIND, SCENARIO, standard_tables(), dice_from(seed), wars)
    played = [_play(*start, PLANS[plan]) for start in starts]
    endings = [(war.ending, war.month) for war, _ in played if war.ending]
    months = sorted(month for ending, month in endings if ending.how == "capital")
    campaigns = mean(ending.winner == REBELS for ending, _ in endings)
    return Outcomes(len(months) / wars, campaigns, months, mean(lost for _, lost in played))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wars", type=int, default=300)
    parser.add_argument("--seed", default="final")
    options = parser.parse_args()
    for plan in PLANS:
        each = outcomes(plan, options.wars, options.seed)
        months = f"{median_low(each.months)} ({each.months[0]} to {each.months[-1]})" if each.months else ""
        print(
            f"| {plan} | {each.capitals:.0%} | {each.campaigns:.0%} | {months} | {each.colonies_lost:.1f} |", flush=True
        )


if __name__ == "__main__":
    main()
