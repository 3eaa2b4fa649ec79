"""The figures in docs/rebellion.md: uv run python -m benchmarks.rebellion [--wars N] [--seed S] [ROW...]."""

import argparse
from dataclasses import dataclass, field
from statistics import mean, median_low
from typing import Any

from bot.cli.common import dice_from
from bot.rules import kinds, simulation
from bot.rules.dice.stream import Dice
from bot.rules.rebellion import turn
from bot.rules.rebellion.month import Story
from bot.rules.rebellion.planner import Plan
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion
from bot.rules.simulation import Player
from bot.rules.tables import standard_tables

KIND, SCENARIO = kinds.read(None, "rebellion")


@dataclass(frozen=True)
class Trial:
    rebels: Player = field(default_factory=Plan)
    keys: dict[str, Any] = field(default_factory=dict)
    """What differs from the built-in scenario."""
    is_rolled: bool = False


SOUND = "the computer's plan"
TRIALS = {
    SOUND: Trial(),
    "rolled sectors": Trial(is_rolled=True),
    "easy": Trial(keys={"difficulty": "easy"}),
    "hard": Trial(keys={"difficulty": "hard"}),
    "no training": Trial(Plan({"training": 0})),
    "tech 10 in place of training": Trial(Plan({"training": 0, "tech": 10})),
    "open flanks": Trial(Plan(guards_flanks=False)),
    "no net": Trial(Plan({"comms": 0})),
    "no troops": Trial(Plan({"troops": 0})),
    "no blockade": Trial(Plan(besieges_capital=False)),
    "a dash for the capital": Trial(Plan(dashes=True)),
    "stealth": Trial(Plan({"stealth": 1})),
    "tech 9": Trial(Plan({"tech": 9})),
    "tech 10 and stealth": Trial(Plan({"tech": 10, "stealth": 1})),
    "300 troops": Trial(Plan({"troops": 300})),
    "130 crews": Trial(Plan({"crews": 130})),
    "300 crews": Trial(Plan({"crews": 300})),
    "no spies": Trial(Plan({"spies": 0})),
}


@dataclass
class Played:
    war: Rebellion
    colonies_lost: int = 0
    months_of_battle: int = 0
    was_attacked: bool = False
    """Whether a strike fleet attacked a rebel colony, a siege or the blockade. Going round a flank does not count."""


@dataclass(frozen=True)
class Outcomes:
    campaigns: float
    capitals: float
    months: int
    colonies_lost: float
    attacked: float
    quiet_months: float


def _has_a_fight(story: Story) -> bool:
    """A story logs each fight, and beside those only the roll for a threat."""
    return len(story.logs) > sum("was threatened" in line for line in story.lines)


def play(war: Rebellion, dice: Dice, rebels: Player) -> Played:
    played = Played(war)
    while not (war := played.war).ending:
        asked = (side for side in KIND.situation(war).awaited if side != GOVERNMENT)
        orders = {side: rebels(KIND.known(war, side), side, dice) for side in asked}
        month = turn.play(war, turn.in_force(war, orders), dice)
        played.war = after = month.war
        played.colonies_lost += sum(after.owner(code) == GOVERNMENT for code in war.held_by(REBELS))
        played.months_of_battle += any(map(_has_a_fight, month.stories.values()))
        played.was_attacked |= any(not thrust.rebel for thrust in after.thrusts)
    return played


def outcomes(trial: Trial, wars: int, seed: str) -> Outcomes:
    scenario = None if trial.is_rolled else SCENARIO | trial.keys
    starts = simulation.first_states(KIND, scenario, standard_tables(), dice_from(seed), wars)
    played = [play(*start, trial.rebels) for start in starts]
    endings = [each.war.ending for each in played if each.war.ending]
    return Outcomes(
        campaigns=mean(ending.winner == REBELS for ending in endings),
        capitals=mean(ending.how == "capital" for ending in endings),
        months=median_low(each.war.month for each in played),
        colonies_lost=mean(each.colonies_lost for each in played),
        attacked=mean(each.was_attacked for each in played),
        quiet_months=1 - sum(each.months_of_battle for each in played) / sum(each.war.month for each in played),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="The rows to play, by name. The default is all of them.")
    parser.add_argument("--wars", type=int, default=500)
    parser.add_argument("--seed", default="unseen")
    options = parser.parse_args()
    print("| | wins the campaign | takes the capital | months | colonies lost | attacked | months with no battle |")
    for name in options.rows or TRIALS:
        each = outcomes(TRIALS[name], options.wars, options.seed)
        wins, war = f"{each.campaigns:.0%} | {each.capitals:.0%}", f"{each.months} | {each.colonies_lost:.1f}"
        print(f"| {name} | {wins} | {war} | {each.attacked:.0%} | {each.quiet_months:.0%} |", flush=True)


if __name__ == "__main__":
    main()
