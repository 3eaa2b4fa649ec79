"""What a player is shown in a war with regions, income, teams and fog."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from bot.render.core.parts import view_lines
from bot.rules import preview
from bot.rules.dice.stream import Dice
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, Game, kessar

SCENARIO = tomllib.loads((Path(__file__).parents[1] / "examples/four-regions.toml").read_text(encoding="utf-8"))


def war(**keys):
    return Game(GROUND.set_up(SCENARIO | keys, standard_tables()))


def seen(game, side=0):
    return replace(game, state=GROUND.known(game.state, side))


def briefing(game):
    return "\n".join(view_lines(GROUND.briefing(seen(game).state, 0)))


def receipt(game, text):
    game = seen(game)
    return [GROUND.describe(game.state, order) for order in game.read("Red", text).orders.values()]


def with_treasury(game, treasury):
    red, *others = game.state.sides
    return Game(replace(game.state, sides=(replace(red, treasury=treasury), *others)))


def mauled(game):
    return game.with_unit("Rifles", elements=game.unit("Rifles").elements[:3])


def odds(game, text):
    game = seen(game)
    (section,) = GROUND.odds(game.state, 0, game.read("Red", text).orders, Dice(bytes(32))).sections
    return section, {row.name.partition(":")[0]: int(re.search(r"\d+", row.name)[0]) for row in section.rows}


def wins(game, target, **orders):
    ordered = game.orders(**orders)
    return sum(ordered.resolve(Dice(n.to_bytes(32))).holder_of(target) in ("Red", "Pink") for n in range(200)) / 2


def test_a_briefing_gives_reach_money_allies_and_what_the_fog_lets_through():
    text = briefing(war())
    for line in (
        "**Rifles** · str 360, in the rear of West",
        "Treasury: 300 RP",
        "income 20, upkeep 5. Pool: 3,800 people.",
        "**East** · in reach of U1; unseen: about 500 of Moon",
        "Keep · 540+, cover 0, value 2, income 30",
        "Shrine · 540, cover 0, value 3, neutral",
        "**Middle** · covered by U3; about 500 of the enemy in reach",
        "**Far** · seen on turn 1: U5, str 1,080",
        "**Pink** · 1 point, str 720; U3 in Middle",
    ):
        assert line in text
    assert "Port" not in text


def test_a_unit_is_ready_on_the_turn_that_was_promised():
    assert receipt(war(), "build 3 light infantry") == ["build 3 light infantry at Camp (180 RP, ready for turn 3)"]
    game = war().orders(red="build 3 light infantry").resolve()
    assert "3 light infantry at Camp, ready for turn 3" in briefing(game)
    assert [len(each.state.units_of(0)) for each in (game, game.resolve())] == [2, 3]


def test_a_recovery_buys_what_was_promised():
    game = mauled(war())
    assert receipt(game, "Rifles recover") == ["recover (buys back 2 light infantry for 120 RP)"]
    assert receipt(game, "Rifles: recover (buys back 2 light infantry for 120 RP)") == receipt(game, "Rifles recover")
    assert "**Recover buys back** · U2: 2 light infantry for 120 RP" in briefing(game)
    text = "Rifles recover; build 2 heavy infantry"
    assert "would buy back only 1 light infantry for 60 RP" in game.read("Red", text).remarks[0]
    assert len(game.orders(red=text).resolve().unit("Rifles").elements) == 4


def test_a_build_warns_of_unpaid_upkeep_and_of_the_limit():
    poor = with_treasury(war().with_point("Camp", income=0), 60)
    assert "would go unpaid" in poor.read("Red", "build 3 militia").remarks[0]
    assert poor.orders(red="build 3 militia").resolve().last.accounts[0].unpaid
    assert poor.read("Red", "build 2 militia").remarks == []
    assert "would never fight" in war(turn_limit=2).read("Red", "build light infantry").remarks[0]
    assert war(turn_limit=3).read("Red", "build light infantry").remarks == []


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Rifles reserve", "reserve in West"),
        ("Lancers fall back to West", "reserve in West (moves there)"),
        ("Rifles move to Farm", "reserve for Farm (moves to Middle)"),
        ("build militia x3 in Middle", "build 3 militia at Ford (60 RP, ready for turn 2)"),
    ],
)
def test_a_receipt_says_where_and_reads_back(text, read):
    unit = "" if text.startswith("build") else text.split()[0]
    assert receipt(war(), text) == receipt(war(), f"{unit} {read}") == [read]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("build 2 tanks", "Say which: light armor, medium armor or heavy armor."),
        ("build militia in East", "You hold no point in East"),
        ("Lancers move to Keep", "To take it, order attack."),
    ],
)
def test_a_refusal_says_what_to_do(text, reason):
    assert reason in seen(war()).refusal("Red", text)


@pytest.mark.parametrize("standing", ["", "build 2 militia at Ford; U1 reserve Camp; U2 reserve Middle"])
@pytest.mark.parametrize("codes", [("U1",), ("U2",), ("U1", "U2"), ("build",)])
def test_every_choice_of_a_menu_is_an_order_of_its_own(codes, standing):
    game = seen(with_treasury(war(), 5000))
    choices = GROUND.choices(game.state, 0, codes, game.read("Red", standing).orders)
    readings = [game.read("Red", f"{', '.join(codes)} {choice.text}") for choice in choices]
    assert all(tuple(each.orders) == codes and not each.refused for each in readings)
    assert len({str(each.orders) for each in readings}) == len(choices) > 5
    assert not any("cannot go to" in remark for each in readings for remark in each.remarks)


def test_menus_say_what_is_missing_and_let_a_build_be_moved():
    game = seen(war())
    assert "cannot reach East or Far" in GROUND.not_offered(game.state, 0, ("U2",))[0]
    assert "That costs 360 RP, and you have 300." in GROUND.not_offered(game.state, 0, ("build",))[-1]
    assert "an order of its own" in GROUND.not_offered(game.state, 0, ("U1", "build"))[0]
    moved = GROUND.choices(game.state, 0, ("build",), game.read("Red", "build 2 militia").orders)[1]
    assert (moved.label, moved.text) == ("Form it at Ford", "2 militia at P2")


@pytest.mark.parametrize("side", ["Red", "Pink", "Blue"])
def test_the_examples_are_legal(side):
    game = seen(war(), war().side(side))
    reading = game.read(side, "\n".join(GROUND.guide(game.state, game.side(side)).examples))
    assert reading.orders and not reading.refused and not reading.held


@pytest.mark.parametrize(
    ("keys", "forecast", "scores"),
    [
        ({"score_to_win": 12}, "it ends on turn 3: Sun 12, Moon 15.", (12, 15)),
        ({"turn_limit": 3}, "it ends Sun 18, Moon 21.", (18, 21)),
    ],
)
def test_the_goal_forecasts_the_score_of_a_quiet_war(keys, forecast, scores):
    game = war(**keys).resolve()
    goal = GROUND.goal(seen(game).state, 0)
    assert goal.aim[0] == "You win or lose with Pink, as team Sun."
    assert "Sun 4 (+4 a turn), Moon 5 (+5 a turn)" in goal.progress[0] and forecast in goal.progress[1]
    assert tuple(score for _, score in game.resolve().resolve().state.ending.scores) == scores


def test_the_rules_and_the_lobby_tell_only_of_what_the_war_uses():
    def titles(game):
        return {topic.title for topic in GROUND.rules(game.state)}

    assert titles(war()) - titles(kessar()) == {
        f"{each} (house rules)" for each in ("Regions", "Money", "Teams", "Fog")
    }
    assert "Fog (house rules)" not in titles(war(fog=False))
    facts = " ".join(GROUND.facts(SCENARIO))
    assert all(each in facts for each in ("Team Sun: Red and Pink.", "4 regions", "first to 60", "Income", "fog"))


def test_the_odds_count_only_reserves_that_can_reach_and_match_real_turns():
    game = war(fog=False).with_unit("Dragoons", elements=war().unit("Wardens").elements[:3])
    _, told = odds(game, "Lancers attack Mill")
    for case, orders in {
        "Likely": {},
        "If all come that can": {"blue": "all reserve Mill"},
        "If your allies join in": {"pink": "Yeomen attack Mill"},
    }.items():
        assert abs(told[case] - wins(game, "Mill", red="Lancers attack Mill", **orders)) <= 12
    further = game.with_point("Shrine", holder=2)
    assert odds(further, "Lancers attack Shrine")[0].rows[2].detail == "against Wardens reinforcing"


def test_a_neutral_point_has_only_its_garrison():
    _, told = odds(war(), "Lancers attack Shrine")
    assert list(told) == ["Likely", "If your allies join in"]
    assert abs(told["Likely"] - wins(war(), "Shrine", red="Lancers attack Shrine")) <= 12


def test_under_fog_the_range_holds_real_turns_and_does_not_depend_on_what_is_unseen():
    text = "Lancers attack Keep"
    section, told = odds(war(), text)
    assert "cannot see the units in East" in section.note and "Of Far I know only what you last saw" in section.note
    assert odds(war().with_unit("Wardens", at="rear"), text)[0] == section
    assert abs(told["If nobody is there"] - wins(war(), "Keep", red=text, blue="all recover")) <= 12
    worst = wins(war(), "Keep", red=text, blue="Dragoons reserve Keep")
    assert told["If all come that can"] - 5 <= worst <= told["At a guess"] <= told["If nobody is there"]


@pytest.mark.parametrize("side", [0, None])
def test_a_preview_under_fog_uses_the_callers_view_and_says_so(side):
    def shown(game):
        return preview.preview(GROUND, GROUND.known(game.state, side), side, "Lancers attack Keep", Dice(bytes(32)))

    events, refused, _ = shown(war())
    assert "Only the forces and money that you can see" in events[0].lines[0]
    assert bool(refused) == (side is None)
    assert shown(war().with_unit("Wardens", at="rear")) == shown(war())
