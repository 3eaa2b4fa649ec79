"""A ground war's report explains its battles."""

import pytest

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.ground.parts import Readiness
from bot.rules.ground.report.account import account
from bot.rules.ground.turn import play_turn
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, invasion, point, side, unit, war_of


def ford():
    red = side("Red", [unit("Raiders", "militia", "militia")], ["Camp"])
    return war_of(red, side("Blue", [unit("Guards", "militia", at="Ford")], [point("Ford"), "Mill"]), garrison=0)


def test_a_battle_says_what_decided_it_and_why_the_loser_is_weaker():
    report = ford().orders(red="Raiders attack Ford").resolve(decision=(1, 10)).report
    assert "Red's Raiders v Guards: strength" in report
    assert "on the dice (+9, rolling 10 to 1)" in report
    assert "now Worn (75% strength) from the defeat, back in the rear." in report


def test_a_spent_unit_that_is_beaten_is_said_to_break_up():
    war = ford().with_unit("Guards", readiness=Readiness.SPENT).orders(red="Raiders attack Ford")
    assert "→ 0: broke up, as it was beaten while Spent." in war.resolve(decision=(10, 1)).report


def test_a_default_is_spelled_out():
    assert "Guards: defend Ford (default)" in ford().resolve().report


def test_a_bombardment_is_told_before_its_battle():
    war = invasion(["First"], invader={"strikes": 2}).orders(red="U1 attack Red Beach\nbombard Red Beach").resolve()
    assert [event.kind for event in account(war.last)[1:3]] == ["note", "battle"]
    assert account(war.last)[1].title == "Red bombards Red Beach"


@pytest.mark.parametrize("scenario", ["kessar", "first-landing"])
def test_every_drop_in_a_units_strength_is_told(scenario):
    drops = 0
    for seed in range(4):
        _, war = kinds.set_up(kinds.built_in_scenario(scenario), standard_tables())
        while not war.ending:
            dice = Dice(f"{seed}/{war.turn}".encode())
            turn = play_turn(war, {each: GROUND.random_orders(war, each, dice) for each in war.fighting()}, dice)
            told = "\n".join(line for event in account(turn) for line in (*event.lines, *event.log))
            for code, after in turn.after.units.items():
                if (
                    code in war.units
                    and not after.aloft
                    and (now := war.strength_in_rp([after])) < war.strength_in_rp([war.units[code]])
                ):
                    drops += 1
                    assert f"{after.name} {war.strength_in_rp([war.units[code]]):,} → " in told
                    assert f" → {now:,}" in told or any(each.unit.code == code for each in turn.recoveries)
            war = turn.after
    assert drops > 10


def test_many_battles_are_told_briefly_and_the_log_has_the_rest():
    red = side("Red", [f"Raiders {n}" for n in range(30)], ["Camp"])
    war = war_of(red, side("Blue", ["Guards"], [f"Ford {n}" for n in range(30)]))
    war = war.orders(red="\n".join(f"U{n} attack P{n + 1}" for n in range(1, 31))).resolve()
    battles = [event for event in account(war.last) if event.kind == "battle"]
    assert len(battles) == 30
    assert sum(len(line) for event in battles for line in event.lines) <= 3200
    assert "Cost to Red:\n• Raiders 0 " in war.log
