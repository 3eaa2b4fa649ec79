"""The rebellion as a kind of campaign."""

from collections.abc import Mapping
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
    Situation,
    Topic,
    View,
    side_audience,
)
from bot.rules.optional import ByUnit, HasCloseUps, HasComputer, HasOutlook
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
    rulebook,
    scenario,
    turn,
    views,
    wording,
)
from bot.rules.rebellion.account import account
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.lobby import RebellionDrafter
from bot.rules.rebellion.sight import known, places_in_sight
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion, in_code_order
from bot.rules.stored import StoredForm
from bot.rules.tables import Tables

_SECRETS = Secrets({GOVERNMENT: side_audience(GOVERNMENT)}, seed=True, until_the_end=True)


def _tidy(war: Rebellion) -> Rebellion:
    """Put regions and fleets in code order, which is the order for fighting battles."""
    return replace(war, regions=dict(sorted(war.regions.items())), fleets=in_code_order(war.fleets.values()))


class RebellionWar(
    ByUnit[Rebellion],
    edits.RebellionEditor,
    HasCloseUps[Rebellion],
    HasComputer[Rebellion],
    HasOutlook[Rebellion],
    HasDrafts[Rebellion],
):
    name = "rebellion"
    form = StoredForm(Rebellion, bounds.check_state, _tidy, upgrades=(lambda war: war.update(modifiers=[]),))
    default_scenario = "rebellion"
    drafter = RebellionDrafter()
    scripted = (GOVERNMENT,)
    attack_verbs = legal.HOSTILE

    def settle(self, data: Mapping[str, Any], tables: Tables, dice: Dice) -> dict[str, Any]:
        return scenario.settle(data)

    def set_up(self, data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> Rebellion:
        return scenario.set_up(data)

    def facts(self, settled: Mapping[str, Any]) -> tuple[str, ...]:
        rebels, government = settled["sides"]
        return (
            f"A turn is a month. The rebels spend {settled['budget']:,} points, and then have "
            f"{settled['turn_limit']} months to win. Join {rebels} alone or as a team.",
            f"{government} follows a script if nobody plays it. Its orders and the seeds are secret until the end.",
        )

    def situation(self, war: Rebellion) -> Situation:
        is_budget = war.budget is not None
        return Situation(
            title=war.title,
            sides=war.sides,
            playing=(REBELS, GOVERNMENT),
            # The Government is awaited even with no fleet to order, or the channel could tell when it has one.
            awaited=() if war.ending else (REBELS,) if is_budget else (REBELS, GOVERNMENT),
            coming=(GOVERNMENT,) if is_budget else (),
            stage="the first attacks" if war.month == 1 and not is_budget and not war.ending else None,
            result=Result(war.ending.winner, war.month, war.ending.how == "limit") if war.ending else None,
            secrets=_SECRETS,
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
        return planner.Plan()(war, side, dice) if side == REBELS else turn.defaults(war, side)

    def random_orders(self, war: Rebellion, side: int, dice: Dice) -> Orders:
        return planner.random_orders(war, side, dice)

    def odds(self, war: Rebellion, side: int, orders: Orders, dice: Dice) -> View:
        return odds.attack_odds(war, side, orders, dice)
