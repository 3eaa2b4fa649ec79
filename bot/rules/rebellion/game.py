"""The rebellion as a kind of campaign."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.rules.dice.stream import Dice
from bot.rules.drafting import HasDrafts
from bot.rules.kind import (
    Choice,
    Goal,
    Guide,
    Next,
    Order,
    Orders,
    Reading,
    Resolution,
    Result,
    Row,
    Secrets,
    Section,
    Setting,
    Situation,
    Topic,
    View,
    side_audience,
)
from bot.rules.optional import ByUnit, HasCloseUps, HasComputer, HasOutlook, Rollable
from bot.rules.rebellion import (
    board,
    bounds,
    edits,
    goal,
    legal,
    menus,
    odds,
    outlook,
    planner,
    reading,
    rolled,
    rulebook,
    scenario,
    turn,
    upgrades,
    views,
    wording,
)
from bot.rules.rebellion.account import account
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.lobby import RebellionDrafter
from bot.rules.rebellion.sight import known, places_in_sight
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Ending, Rebellion, in_code_order
from bot.rules.stored import StoredForm
from bot.rules.tables import Tables
from bot.rules.text import listed

_SECRETS = Secrets({GOVERNMENT: side_audience(GOVERNMENT)}, seed=True, until_the_end=True)


def _tidy(war: Rebellion) -> Rebellion:
    """Put regions and fleets in code order, which is the order for fighting battles."""
    return replace(war, regions=dict(sorted(war.regions.items())), fleets=in_code_order(war.fleets.values()))


def _result(war: Rebellion, ending: Ending) -> Result:
    winner, *allies = war.commands if ending.winner == REBELS else (ending.winner,)
    return Result(winner, war.month, ending.how == "limit", tuple(side for side in allies if side is not None))


class RebellionWar(
    ByUnit[Rebellion],
    edits.RebellionEditor,
    HasCloseUps[Rebellion],
    HasComputer[Rebellion],
    HasOutlook[Rebellion],
    HasDrafts[Rebellion],
    Rollable[Rebellion],
):
    name = "rebellion"
    form = StoredForm(Rebellion, bounds.check_state, _tidy, upgrades.UPGRADES)
    rules_changes = upgrades.RULES_CHANGES
    computer_version = 2
    default_scenario = "rebellion"
    drafter = RebellionDrafter()
    settings = (Setting("difficulty", scenario.DIFFICULTIES, "Rebellion: how fast the Government builds", "The war"),)
    scripted = (GOVERNMENT,)
    attack_verbs = legal.HOSTILE

    def settle(self, data: Mapping[str, Any], tables: Tables, dice: Dice) -> dict[str, Any]:
        return scenario.settle(data)

    def set_up(self, data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> Rebellion:
        return scenario.set_up(data)

    def random_scenario(self, tables: Tables, dice: Dice) -> dict[str, Any]:
        return rolled.random_sector(dice)

    def scenario_for(self, sides: Sequence[str], size: str, tables: Tables, dice: Dice) -> dict[str, Any]:
        return rolled.random_sector(dice, sides)

    def rolled_again(self, settled: Mapping[str, Any], size: str | None, tables: Tables, dice: Dice) -> dict[str, Any]:
        return rolled.rolled_again(settled, dice)

    def facts(self, settled: Mapping[str, Any]) -> tuple[str, ...]:
        (rebels, government), allies = settled["sides"], settled.get("allies")
        commands = f"Join {rebels} alone or as a team, or add a command for each player in Set up."
        if allies:
            commands = f"{listed((rebels, *allies))} each command their own fleets, and {rebels} spends for all."
        hidden = ", its temperament" * (settled.get("temperament") == "hidden")
        return (
            f"A turn is a month. The rebels spend {settled['budget']:,} points, and then have "
            f"{settled['turn_limit']} months to win. {commands}",
            f"{government} follows a script if nobody plays it. "
            f"Its orders{hidden} and the seeds are secret until the end.",
        )

    def situation(self, war: Rebellion) -> Situation:
        is_budget, playing = war.budget is not None, tuple(sorted((*war.commands, GOVERNMENT)))
        # The Government always has something to order, so the channel cannot tell when it has a fleet.
        at_war = tuple(side for side in playing if side in (war.leader, GOVERNMENT) or war.commanded_by(side))
        return Situation(
            title=war.title,
            sides=war.sides,
            playing=playing,
            awaited=() if war.ending else (war.leader,) if is_budget else at_war,
            coming=playing[1:] if is_budget else (),
            stage="the first attacks" if war.month == 1 and not is_budget and not war.ending else None,
            result=_result(war, war.ending) if war.ending else None,
            secrets=_SECRETS,
            terms=(f"The difficulty is {war.difficulty}.",),
        )

    def roster(self, war: Rebellion, side: int) -> tuple[Row, ...]:
        return views.roster(war, side)

    def choices(self, war: Rebellion, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
        return menus.choices(war, side, units, standing)

    def not_offered(self, war: Rebellion, side: int, units: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(menus.not_offered(war, side, units))

    def objection(self, war: Rebellion, side: int, order: Order) -> str | None:
        return legal.objection(war, side, order)

    def read(self, war: Rebellion, side: int, text: str, standing: Orders) -> Reading:
        return reading.read_orders(war, side, text, standing)

    def repeat(self, war: Rebellion, side: int, earlier: Orders) -> Reading:
        return reading.repeat_orders(war, side, earlier)

    def defaults(self, war: Rebellion, side: int) -> Orders:
        return turn.defaults(war, side)

    def describe(self, war: Rebellion, order: Order) -> str:
        return wording.describe(war, order)

    def known(self, war: Rebellion, side: int | None) -> Rebellion:
        return known(war, side)

    def sight(self, war: Rebellion, side: int | None) -> frozenset[str]:
        return frozenset() if side == GOVERNMENT else frozenset({*places_in_sight(war), *["net"] * has_net(war)})

    def view(self, war: Rebellion) -> View:
        return board.board(war)

    def close_ups(self, war: Rebellion) -> tuple[Section, ...]:
        return board.close_ups(war)

    def briefing(self, war: Rebellion, side: int) -> View:
        return views.briefing(war, side)

    def goal(self, war: Rebellion, side: int | None) -> Goal:
        return goal.goal(war, side)

    def goal_with(self, war: Rebellion, side: int, orders: Orders) -> Goal:
        return outlook.goal_with(war, side, orders)

    def rules(self, war: Rebellion) -> tuple[Topic, ...]:
        return rulebook.rules(war)

    def guide(self, war: Rebellion, side: int) -> Guide:
        return views.guide(war, side)

    def resolve(self, war: Rebellion, orders: Mapping[int, Orders], dice: Dice) -> Resolution[Rebellion]:
        given = turn.in_force(war, orders)
        month = turn.play(war, given, dice)
        following = Next.END if month.war.ending else Next.TURN if war.budget is None else Next.WINDOW
        return Resolution(month.war, account(month, given, orders), following)

    def advance(self, war: Rebellion, orders: Mapping[int, Orders], dice: Dice) -> Rebellion:
        return turn.play(war, turn.in_force(war, orders), dice).war

    def computer(self, war: Rebellion, side: int, dice: Dice) -> Orders:
        return turn.defaults(war, side) if side == GOVERNMENT else planner.Plan()(war, side, dice)

    def random_orders(self, war: Rebellion, side: int, dice: Dice) -> Orders:
        return planner.random_orders(war, side, dice)

    def odds(self, war: Rebellion, side: int, orders: Orders, dice: Dice) -> View:
        return odds.attack_odds(war, side, orders, dice)
