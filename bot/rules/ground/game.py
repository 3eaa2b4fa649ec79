"""The ground war as a kind of campaign."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.rules.dice.stream import Dice
from bot.rules.drafting import Draft, HasDrafts, Rewritten, TakesPoints
from bot.rules.forces.army import Army
from bot.rules.ground import (
    board,
    bounds,
    briefing,
    computer,
    edit_fog,
    facts,
    fog,
    goal,
    legal,
    menus,
    odds,
    random_war,
    reading,
    results,
    rolled_sides,
    rulebook,
    scenario,
    sheets,
    views,
)
from bot.rules.ground.lobby.drafter import GroundDrafter
from bot.rules.ground.lobby.places import with_points
from bot.rules.ground.parts import Battles
from bot.rules.ground.points import RolledPoint
from bot.rules.ground.report.account import account
from bot.rules.ground.survivors import survivors
from bot.rules.ground.turn import play_turn, with_sheets_redrawn
from bot.rules.ground.units import close_ups
from bot.rules.ground.upgrades import UPGRADES
from bot.rules.ground.war import War, in_code_order
from bot.rules.kind import (
    Change,
    Choice,
    Edit,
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
from bot.rules.optional import ByUnit, Contest, Entered, HasArmies, HasCloseUps, HasComputer, HasResults, Rollable
from bot.rules.stored import StoredForm
from bot.rules.tables import Tables

_AT_THE_TABLE = "You fight the battles at your own table, and enter their results."


def _tidy(war: War) -> War:
    """Put units and points in code order, which is the order for fighting battles and breaking ties."""
    return replace(
        war, units=in_code_order(war.units), points=in_code_order(war.points), regions=in_code_order(war.regions)
    )


def _result(war: War) -> Result | None:
    if (ending := war.ending) is None:
        return None
    allies = () if ending.winner is None else tuple(war.members(ending.winner)[1:])
    return Result(ending.winner, war.turn, bool(ending.scores) and not ending.by_score, allies)


def _stage(war: War) -> str | None:
    if war.table:
        return "battles at the table"
    return "placing reserves and special forces" if war.pause else None


def _secrets(war: War) -> Secrets:
    if not war.fog:
        return Secrets()
    return Secrets({side: side_audience(side) for side in war.playable()}, seed=True, until_the_end=True)


class GroundWar(
    ByUnit[War],
    edit_fog.FogEditor,
    HasComputer[War],
    HasArmies[War],
    HasCloseUps[War],
    HasResults[War],
    Rollable[War],
    HasDrafts[War],
    TakesPoints[War],
):
    name = "ground"
    form = StoredForm(War, bounds.check_state, _tidy, UPGRADES)
    default_scenario = "kessar"
    attack_verbs = legal.ATTACKS
    drafter = GroundDrafter()
    sizes, usual_size = tuple(rolled_sides.SIZES), rolled_sides.USUAL_SIZE
    settings = (
        Setting(
            "pace", ("single", "staged"), "staged: place reserves and special forces after the orders are revealed"
        ),
        Setting("battles", tuple(map(str, Battles)), "table: you fight the battles, and enter the results", "The war"),
    )

    def set_up(self, data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> War:
        return scenario.set_up(data, tables, dice)

    def settle(self, data: Mapping[str, Any], tables: Tables, dice: Dice) -> dict[str, Any]:
        return scenario.settle(data, tables, dice)

    def army_of(self, settled: Mapping[str, Any], side: int) -> Army:
        return scenario.army_of(settled, side)

    def with_army(self, settled: Mapping[str, Any], side: int, army: Army) -> dict[str, Any]:
        return scenario.with_army(settled, side, army)

    def random_scenario(self, tables: Tables, dice: Dice) -> dict[str, Any]:
        return random_war.random_scenario(tables, dice)

    def scenario_for(self, sides: Sequence[str], size: str, tables: Tables, dice: Dice) -> dict[str, Any]:
        return rolled_sides.scenario_for(sides, [""] * len(sides), size, tables, dice)

    def rolled_again(self, settled: Mapping[str, Any], size: str | None, tables: Tables, dice: Dice) -> dict[str, Any]:
        return rolled_sides.rolled_again(settled, size, tables, dice)

    def survivors(self, war: War, settled: Mapping[str, Any], side: int) -> Army:
        return survivors(war, scenario.army_of(settled, side), side)

    def with_points(self, draft: Draft[War], side: int | None, points: Sequence[RolledPoint]) -> Rewritten:
        return with_points(draft, side, points)

    def facts(self, settled: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(facts.facts(settled))

    def situation(self, war: War) -> Situation:
        fighting = tuple(war.fighting())
        awaited = (side for side in fighting if war.table or legal.is_asked(war, side))
        return Situation(
            title=war.title,
            sides=war.side_names(),
            playing=fighting,
            awaited=() if war.ending else tuple(awaited),
            stage=_stage(war),
            is_brief=bool(war.pause),
            at_table=bool(war.table),
            result=_result(war),
            secrets=_secrets(war),
            terms=(_AT_THE_TABLE,) if war.battles is Battles.TABLE else (),
        )

    def known(self, war: War, side: int | None) -> War:
        return fog.known(war, side)

    def roster(self, war: War, side: int) -> tuple[Row, ...]:
        return views.roster(war, side)

    def choices(self, war: War, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
        found = menus.choices(war, side, units, standing)
        return tuple(replace(choice, has_odds=choice.text.split()[0] in legal.ATTACKS) for choice in found)

    def not_offered(self, war: War, side: int, units: tuple[str, ...]) -> tuple[str, ...]:
        return menus.not_offered(war, side, units)

    def objection(self, war: War, side: int, order: Order) -> str | None:
        return legal.objection(war, side, order)

    def read(self, war: War, side: int, text: str, standing: Orders) -> Reading:
        return reading.read_orders(war, side, text, standing)

    def repeat(self, war: War, side: int, earlier: Orders) -> Reading:
        return reading.repeat_orders(war, side, earlier)

    def defaults(self, war: War, side: int) -> Orders:
        return legal.defaults(war, side)

    def describe(self, war: War, order: Order) -> str:
        return views.foreseen(war, order)

    def view(self, war: War) -> View:
        return board.board(war)

    def close_ups(self, war: War) -> tuple[Section, ...]:
        return close_ups(war)

    def briefing(self, war: War, side: int) -> View:
        return briefing.briefing(war, side)

    def goal(self, war: War, side: int | None) -> Goal:
        return goal.goal(war, side)

    def rules(self, war: War) -> tuple[Topic, ...]:
        return rulebook.rules(war)

    def guide(self, war: War, side: int) -> Guide:
        return views.guide(war, side)

    def computer(self, war: War, side: int, dice: Dice) -> Orders:
        return computer.choose_orders(war, side, dice)

    def computers(self, war: War, sides: Iterable[int], dice: Dice) -> dict[int, Orders]:
        return computer.orders_by_team(war, sides, dice)

    def odds(self, war: War, side: int, orders: Orders, dice: Dice) -> View:
        return odds.attack_odds(war, side, orders, dice)

    def resolve(self, war: War, orders: Mapping[int, Orders], dice: Dice) -> Resolution[War]:
        turn = play_turn(war, orders, dice)
        following = Next.END if turn.after.ending else Next.WINDOW if turn.after.pause else Next.TURN
        return Resolution(turn.after, account(turn), following)

    def edit(self, war: War, edit: Edit) -> Change[War]:
        change = super().edit(war, edit)
        return replace(change, state=with_sheets_redrawn(change.state))

    def contests(self, war: War) -> tuple[Contest, ...]:
        return sheets.contests(war)

    def sheet(self, war: War, key: str) -> View:
        return sheets.sheet(war, key)

    def read_result(self, war: War, key: str, entered: Entered) -> Order:
        return results.read_result(war, key, entered)

    def tell_result(self, war: War, result: Order) -> str:
        return results.tell_result(war, result)

    def advance(self, war: War, orders: Mapping[int, Orders], dice: Dice) -> War:
        return play_turn(war, orders, dice).after

    def random_orders(self, war: War, side: int, dice: Dice) -> Orders:
        return computer.random_orders(war, side, dice)
