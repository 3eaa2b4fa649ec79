import re
from dataclasses import replace

import pytest

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.ground.turn import play_turn
from bot.rules.kind import Order
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, Game, invasion, kessar, side, unit, war_of


def odds(war, text, name="Red", dice=None):
    return GROUND.odds(war.state, war.side(name), war.read(name, text).orders, dice or Dice(bytes(32))).sections


def percents(section):
    return [int(re.search(r"\d+", row.name)[0]) for row in section.rows]


def cases(section):
    return [row.name.partition(":")[0] for row in section.rows]


def assault(**keys):
    guards = unit("Guards", "3 light infantry", at="Red Beach")
    return invasion([unit("Marines", "6 medium marines")], [guards], invader=keys, garrison=4)


def test_no_attack_gives_no_sections():
    assert odds(assault(), "bombard P1; rest wait") == ()


def test_each_attacked_point_gets_a_section():
    war = assault()
    (bare,), (held,) = odds(war, "U1 attack P2"), odds(war, "U1 attack P1")
    assert bare.title == "Far Beach: Marines"
    assert cases(held) == ["Likely", "If the defenders leave"]
    assert [row.detail for row in held.rows] == ["against Guards defending", "against the garrison alone"]
    assert cases(bare) == ["Likely", "If nobody comes", "If all come that can"]
    assert [row.detail for row in bare.rows] == ["against the garrison alone", "", "against Guards reinforcing"]
    assert len(odds(kessar(), "U1, U2 attack P5; U3 attack P6", "Crown")) == 2


@pytest.mark.parametrize(("keys", "text"), [({}, ""), ({"strikes": 3}, "bombard P1"), ({"lift": 4}, "")])
def test_the_odds_match_turns_that_are_really_played(keys, text):
    war, text = assault(**keys), f"U1 attack P1\n{text}"
    for told, blue in zip(percents(odds(war, text)[0]), ("Guards defend", "Guards recover"), strict=True):
        ordered = war.orders(red=text, blue=blue)
        wins = sum(ordered.resolve(Dice(n.to_bytes(32))).holder_of("Red Beach") == "Red" for n in range(400))
        assert abs(told - wins / 4) <= 10


@pytest.mark.parametrize(
    ("scenario", "text"),
    [
        ("first-landing", "U2 attack Heron Bay"),
        ("first-landing", "U1, U2 attack Heron Bay; bombard Heron Bay"),
        ("kessar", "U1, U2 attack P5; U3 attack P6"),
    ],
)
def test_each_case_matches_real_turns_in_the_built_in_scenarios(scenario, text):
    war = Game(kinds.set_up(kinds.built_in_scenario(scenario), standard_tables())[1])
    ours = war.state.sides[0].name
    section = odds(war, text, ours)[0]
    point = war.point(section.title.partition(":")[0])
    away = [each.code for each in war.state.units_of(1) if each.at != point.code]
    answers = {
        "Likely": {},
        "If the defenders leave": {each.code: Order(each.code, "recover") for each in war.state.units_of(1)},
        "If nobody comes": {code: Order(code, "recover") for code in away},
        "If all come that can": {code: Order(code, "reserve", (point.code,)) for code in away},
    }
    assert {"Likely", "If nobody comes", "If all come that can"} <= set(cases(section))
    for case, told in zip(cases(section), percents(section), strict=True):
        given = {0: war.read(ours, text).orders, 1: answers[case]}
        ends = [GROUND.advance(war.state, given, Dice(n.to_bytes(32))) for n in range(150)]
        ends = [GROUND.advance(end, {}, Dice(n.to_bytes(32))) if end.pause else end for n, end in enumerate(ends)]
        won = sum(end.points[point.code].holder != 1 for end in ends) / 1.5
        assert abs(told - won) <= 10, case


def test_bombardment_helps_only_where_it_falls():
    war = assault(strikes=4)
    plain, elsewhere, there = (odds(war, f"U1 attack P1\n{text}")[0] for text in ("", "bombard P2", "bombard P1"))
    assert plain == elsewhere
    assert percents(there)[0] > percents(plain)[0]


def test_nothing_is_called_certain():
    assert odds(invasion(["Scouts"]), "U1 attack P1")[0].rows[1].name == "If nobody comes: over 95%"
    assert odds(invasion(["Scouts"], garrison=50), "U1 attack P1")[0].rows[0].name == "Likely: under 5%"


def test_the_largest_war_takes_bounded_work_and_says_what_it_left_out():
    class Counting(Dice):
        rolls = 0

        def stream(self, purpose):
            def roll(sides):
                self.rolls += 1
                return Dice.stream(self, purpose)(sides)

            return roll

    red = side("Red", [unit(f"Red {n}", "25 heavy infantry") for n in range(199)], ["Camp"], strikes=10_000)
    guards = [unit(f"Blue {n}", "25 heavy infantry", at=f"Hill {n}") for n in range(199)]
    war = war_of(red, side("Blue", guards, [f"Hill {n}" for n in range(199)]), garrison=50)
    text = "\n".join(["bombard P2", *(f"U{n + 1} attack P{n + 2}" for n in range(199))])
    sections = odds(war, text, dice=(dice := Counting(bytes(32))))
    assert (len(sections), sections[-1].rows[-1].name) == (199, "If all come that can: too much to work out at once")
    assert dice.rolls < 100_000


def test_the_odds_say_what_the_fire_will_cost_and_that_a_landing_is_harder():
    kind, war = kinds.set_up(kinds.built_in_scenario("first-landing"), standard_tables())
    orders = kind.read(war, 0, "U1, U2 land at Heron Bay", {}).orders
    note = kind.odds(war, 0, orders, Dice(b"odds")).sections[0].note
    least, most = map(int, re.search(r"costs you (\d+)% to (\d+)%", note).groups())
    lost = []
    for seed in range(60):
        battle = play_turn(war, {0: orders}, Dice(bytes([seed]))).battles[0]
        left = (replace(unit, elements=battle.units[unit.code].elements) for unit in battle.attacker.units)
        lost.append(100 - 100 * war.strength_of(left) / war.strength_of(battle.attacker.units))
    assert least < sum(lost) / len(lost) < most
    assert "all but marines" in note
