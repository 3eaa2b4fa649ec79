import re

import pytest

from bot.rules.dice.stream import Dice
from tests.rules.builder import GROUND, invasion, kessar, side, unit, war_of


def odds(war, text, name="Red", dice=None):
    return GROUND.odds(war.state, war.side(name), war.read(name, text).orders, dice or Dice(bytes(32))).sections


def percents(section):
    return [int(re.search(r"\d+", row.detail)[0]) for row in section.rows]


def assault(**keys):
    guards = unit("Guards", "3 light infantry", at="Red Beach")
    return invasion([unit("Marines", "6 medium marines")], [guards], invader=keys, garrison=4)


def test_no_attack_gives_no_sections():
    assert odds(assault(), "bombard P1; rest wait") == ()


def test_each_attacked_point_gets_a_section():
    war = assault()
    (bare,), (held,) = odds(war, "U1 attack P2"), odds(war, "U1 attack P1")
    assert (bare.title, bare.note) == ("Far Beach: Marines", "Reserves and missions are not counted.")
    assert [row.name for row in held.rows] == ["Against the garrison alone", "Against Guards, defending"]
    assert len(bare.rows) == 1
    assert len(odds(kessar(), "U1, U2 attack P5; U3 attack P6", "Crown")) == 2


@pytest.mark.parametrize(("keys", "text"), [({}, ""), ({"strikes": 3}, "bombard P1"), ({"lift": 4}, "")])
def test_the_odds_match_turns_that_are_really_played(keys, text):
    war, text = assault(**keys), f"U1 attack P1\n{text}"
    for told, blue in zip(percents(odds(war, text)[0]), ("Guards recover", "Guards defend"), strict=True):
        ordered = war.orders(red=text, blue=blue)
        wins = sum(ordered.resolve(Dice(n.to_bytes(32))).holder_of("Red Beach") == "Red" for n in range(400))
        assert abs(told - wins / 4) <= 10


def test_bombardment_helps_only_where_it_falls():
    war = assault(strikes=4)
    plain, elsewhere, there = (odds(war, f"U1 attack P1\n{text}")[0] for text in ("", "bombard P2", "bombard P1"))
    assert plain == elsewhere
    assert percents(there)[1] > percents(plain)[1]


def test_nothing_is_called_certain():
    assert odds(invasion(["Scouts"]), "U1 attack P1")[0].rows[0].detail == "over 95%"
    assert odds(invasion(["Scouts"], garrison=50), "U1 attack P1")[0].rows[0].detail == "under 5%"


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
    assert (len(sections), sections[-1].rows[-1].detail) == (199, "too much to work out at once")
    assert dice.rolls < 100_000
