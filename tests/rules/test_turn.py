from dataclasses import replace

import pytest

from bot.rules.ground.parts import Element, Readiness
from tests.rules.builder import GROUND, kessar, side, unit, war_of


def troops(name, count, **keys):
    return unit(name, f"{count} heavy infantry", **keys)


def two_fronts(north, south):
    return war_of(
        side("Red", [troops("Left", north), troops("Right", south)], ["Camp"]),
        side("Blue", [troops("Small", 1), troops("Large", 2)], ["North", "South"]),
        garrison=2,
    ).orders(red="Left attack North; Right attack South")


def three_sides(red=1, green=1, **keys):
    return war_of(
        side("Red", [troops("Reds", red)], ["Ruby"]),
        side("Green", [troops("Greens", green)], ["Jade"]),
        side("Blue", [troops("Blues", 1, at="Keep")], ["Ford", "Keep"]),
        garrison=0,
        **keys,
    )


def duel(**keys):
    return war_of(
        side("Red", [troops("Reds", 1, at="Camp")], ["Camp"]),
        side("Blue", [troops("Blues", 1, at="Keep")], ["Keep"]),
        garrison=0,
        **keys,
    )


def test_a_reserve_reaches_the_first_attacked_point_on_its_list():
    war = kessar().orders(crown="1st attack Pass; 3rd attack Ridge", league="Miners reserve Saltmarsh, Ridge, Pass")
    assert "Miners' Militia" in war.resolve().defenders_of("Widow's Ridge")


@pytest.mark.parametrize(
    ("north", "south", "orders", "at_north", "at_south"),
    [
        pytest.param(20, 2, "all reserve", [], ["Small", "Large"], id="not to a lost cause"),
        pytest.param(2, 2, "all reserve", ["Large"], ["Small"], id="strongest first, ties to the lowest code"),
        pytest.param(2, 2, "Small reserve North", ["Small"], ["Large"], id="those with a list go first"),
        pytest.param(20, 2, "all reserve North", ["Small", "Large"], [], id="a list is obeyed"),
    ],
)
def test_other_reserves_go_where_the_chance_rises_most(north, south, orders, at_north, at_south):
    war = two_fronts(north, south).orders(blue=orders).resolve()
    assert (war.defenders_of("North"), war.defenders_of("South")) == (at_north, at_south)


def test_a_reserve_that_is_not_needed_leaves_the_line_and_does_not_mend():
    war = duel().with_unit("Reds", elements=(Element("heavy infantry", 1),)).orders(red="Reds reserve").resolve()
    assert (war.place_of("Reds"), war.unit("Reds").elements[0].atr) == ("rear", 1)


@pytest.mark.parametrize("order", ["attack Camp", "recover"])
def test_a_unit_leaves_its_point_at_once(order):
    assert duel().orders(red="Reds attack Keep", blue=f"Blues {order}").resolve().defenders_of("Keep") == []


@pytest.mark.parametrize(("green", "order"), [(2, [(1, 2), (0, 1)]), (1, [(0, 2), (1, 0)])])
def test_the_strongest_side_attacks_first_and_the_next_meets_whoever_holds(green, order):
    war = three_sides(green=green).orders(red="Reds attack Ford", green="Greens attack Ford").resolve()
    assert [(battle.attacker.side, battle.holder.side) for battle in war.battles_at("Ford")] == order
    assert war.battles_at("Ford")[1].holder.units[0].side == order[1][1]


def test_the_next_attacker_returns_to_the_rear_if_the_point_was_razed():
    war = three_sides(green=2).orders(red="Reds attack Ford", green="Greens destroy Ford").resolve()
    assert (len(war.battles_at("Ford")), war.place_of("Reds"), war.unit("Reds").readiness) == (
        1,
        "rear",
        Readiness.FRESH,
    )


@pytest.mark.parametrize(("die", "readiness"), [(2, "SPENT"), (3, "BATTERED"), (6, "BATTERED")])
def test_recovery_mends_survivors_and_regains_one_level_on_three_or_more(die, readiness):
    war = kessar().with_unit("Queen's Own", readiness=Readiness.SPENT, elements=(Element("heavy infantry", 1),))
    after = war.orders(crown="Queen's Own recover").resolve(recover=[die]).unit("Queen's Own")
    assert (after.at, after.readiness, after.elements) == ("rear", Readiness[readiness], (("heavy infantry", 4),))


@pytest.mark.parametrize(
    ("changes", "verb"),
    [
        ({"readiness": Readiness.SPENT}, "defend"),
        ({"at": "rear"}, "reserve"),
        ({"at": "rear", "readiness": Readiness.WORN}, "recover"),
        ({"at": "rear", "elements": (Element("militia", 1),)}, "recover"),
    ],
)
def test_an_unordered_unit_takes_the_default(changes, verb):
    assert duel().with_unit("Reds", **changes).resolve().last.by_side[0]["U1"].verb == verb


@pytest.mark.parametrize(
    ("red", "blue", "result"),
    [
        ("Reds defend", "Blues defend", "goes on"),
        ("Reds attack Keep", "Blues recover", "Red wins"),
        ("Reds destroy Keep", "Blues recover", "Red wins"),
        ("Reds attack Keep", "Blues attack Camp", "draw"),
        ("surrender confirm", "Blues defend", "Blue wins"),
        ("surrender confirm", "surrender confirm", "draw"),
    ],
)
def test_the_last_side_left_wins(red, blue, result):
    assert duel().orders(red=red, blue=blue).resolve().result == result


def test_a_side_with_no_units_left_loses():
    war = duel().with_unit("Reds", elements=(Element("militia", 1),)).orders(red="Reds attack Keep").resolve()
    assert (war.result, war.state.sides[0].defeat) == ("Blue wins", "has no units left")


def test_a_war_of_three_goes_on_without_the_beaten_side():
    war = three_sides().orders(red="Reds attack Jade", green="Greens attack Ford").resolve()
    assert (war.result, GROUND.situation(war.state).awaited, war.holder_of("Ford")) == ("goes on", (0, 2), "Green")


@pytest.mark.parametrize(
    ("order", "scores", "result"),
    [
        ("recover", [2, 2, 4], "Blue wins"),
        ("attack Ford", [4, 2, 2], "Red wins"),
        ("destroy Ford", [3, 2, 2], "Red wins"),
    ],
)
def test_at_the_turn_limit_a_held_point_scores_two_and_a_razed_one_one(order, scores, result):
    war = three_sides(turn_limit=2).resolve().orders(red=f"Reds {order}").resolve()
    assert ([score for _, score in war.state.ending.scores], war.result) == (scores, result)


@pytest.mark.parametrize(
    ("keys", "turn", "result"), [({}, 11, "goes on"), ({}, 12, "draw"), ({"turn_limit": 0}, 99, "goes on")]
)
def test_the_turn_limit_is_twelve_unless_set(keys, turn, result):
    war = duel(**keys)
    assert replace(war, state=replace(war.state, turn=turn)).resolve().result == result
