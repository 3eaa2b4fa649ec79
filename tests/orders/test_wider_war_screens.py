"""A war with regions, money, teams and fog, played from its screens."""

from pathlib import Path

import pytest

from bot.render.core.parts import goal_lines, view_lines
from bot.render.core.post import posts
from bot.render.orders.guide import example_lines
from bot.rules import kinds, states
from bot.rules.dice.stream import Dice
from bot.rules.tables import standard_tables

FILE = ("war.toml", (Path(__file__).parents[1] / "examples/four-regions.toml").read_bytes())


async def started(table):
    return await table.start(
        file=FILE, sides=("Red", "Pink", "Blue"), players=(table.alice, table.spectator, table.bob)
    )


async def test_a_unit_is_built_and_another_moved_from_menus_alone(table):
    alice = (await started(table)).alice
    assert "Team Sun: Red and Pink." in table.text()
    panel = await alice.slash("orders")
    for picks in (
        ("build New unit", "Regiment of 3 light infantry"),
        ("build New unit", "Form it at Ford"),
        ("U2 Rifles", "Move to Middle"),
    ):
        for pick in picks:
            panel = await alice.pick(panel, pick)
    assert "a regiment of 3 light infantry at Ford (180 RP, ready for turn 3)" in panel.text
    assert "reserve in Middle (moves there)" in panel.text
    before = len(alice.dms)
    await alice.press(panel, "Ready")
    await table.spectator.dm("ready")
    await table.bob.dm("ready")
    briefing = alice.dms_since(before)
    assert "Treasury: 135 RP" in briefing and "in the rear of Middle" in briefing and "Forming" in briefing


async def test_a_moderator_can_preview_under_fog(table):
    await started(table)
    assert (
        "Only the forces and money that you can see"
        in (await table.mod.slash("turn preview", orders="Red: rest defend")).text
    )


@pytest.mark.parametrize("name", ["kessar", "meridian"])
def test_every_briefing_of_a_built_in_war_fits_in_two_messages(name):
    kind, war = kinds.set_up(kinds.built_in_scenario(name), standard_tables())
    while not war.ending:
        dice, orders = Dice(war.turn.to_bytes(32)), {}
        for side in kind.situation(war).awaited:
            known = kind.known(war, side)
            view, guide, goal = states.briefing(kind, known, side)
            # The heading, the news, the deadline and the footer's own words take about this much.
            lines = ["x" * 250, *goal_lines(goal), *view_lines(view), "x" * 60, *example_lines(guide)]
            assert len(posts(lines, most=9)) <= 2
            orders[side] = kind.computer(known, side, dice)
        war = kind.advance(war, orders, dice)


async def test_the_board_gives_the_same_score_as_the_report(war):
    await war.mod.slash("turn resolve", force=True)
    assert "Score: Crown 10 (+10), League 7 (+7)." in war.text()
    board = await war.alice.slash("campaign board")
    [picture] = [each for message in board.messages for each in message.attachments]
    assert "Crown scores 10" in picture.description and "10 scored; 18 with the points it holds" in board.text
