"""Regions, score, income and teams."""

from dataclasses import replace

import pytest

from bot.rules.errors import Refusal
from bot.rules.ground import economy, victory
from bot.rules.ground.parts import Readiness
from tests.rules.builder import GROUND, Game, orders_in, point, side, unit, war_of

ROW = [{"name": "West", "borders": ["Middle"]}, {"name": "Middle", "borders": ["East"]}, {"name": "East"}]
WINS, HOLDS = {"decision": (10, 1)}, {"decision": (1, 10)}


def row(red=(), blue=(), *, others=(), red_keys=None, **keys):
    """Red has Camp in the West and Ford in the Middle. Blue has Mill in the Middle and Keep in the East."""
    own = [point("Camp", region="West", value=1), point("Ford", region="Middle", value=2)]
    theirs = [point("Mill", region="Middle", value=3), point("Keep", region="East")]
    return war_of(
        side("Red", red or [unit("Reds", "3 light infantry")], own, **(red_keys or {})),
        side("Blue", blue or [unit("Blues", "3 light infantry", at="Keep")], theirs),
        *others,
        **{"regions": ROW, "garrison": 3} | keys,
    )


def region_of(game, name):
    return game.state.name_of(game.unit(name).region)


def test_a_unit_crosses_one_border_a_turn():
    assert "West, which does not border East" in row().refusal("Red", "Reds attack Keep")
    moved = row().orders(red="Reds move to Middle").resolve()
    assert region_of(moved, "Reds") == "Middle"
    assert orders_in(moved.read("Red", "Reds attack Keep")) == ["U1 attack P4"]
    assert "You hold no point in East" in moved.refusal("Red", "Reds move East")
    assert "East is a region. Name one of its points: Keep" in moved.refusal("Red", "Reds attack East")


@pytest.mark.parametrize(
    ("order", "comes"),
    [("reserve", False), ("reserve Middle", True), ("reserve Ford", True), ("reserve Camp, Ford", False)],
)
def test_a_reserve_covers_one_region(order, comes):
    game = row().orders(red=f"Reds {order}", blue="Blues attack Ford").resolve(**HOLDS)
    assert game.defenders_of("Ford") == ["Reds"] * comes
    assert region_of(game, "Reds") == ("Middle" if comes else "West")


def test_the_receipt_says_which_points_a_reserve_cannot_get_to():
    assert row().read("Red", "Reds reserve Camp, Ford").remarks == [
        "Reds covers one region, West, so it cannot go to Ford."
    ]


def test_losers_fall_back_to_where_they_came_from_or_to_the_nearest_friendly_region():
    assert region_of(row().orders(red="Reds attack Mill").resolve(**HOLDS), "Reds") == "West"
    game = row([unit("Reds", "3 light infantry", at="Ford")]).orders(blue="Blues attack Ford").resolve(**WINS)
    assert (game.holder_of("Ford"), game.place_of("Reds"), region_of(game, "Reds")) == ("Blue", "rear", "West")


def test_values_are_scored_every_turn_and_can_end_the_war_early():
    game = row(score_to_win=7).resolve().resolve()
    assert ([victory.banked(game.state, each) for each in (0, 1)], game.result) == ([6, 6], "goes on")
    game = game.orders(red="Reds attack Mill").resolve(**WINS)
    assert (game.result, game.state.ending.scores) == ("Red wins", ((0, 12), (1, 6)))


def test_at_the_limit_points_held_add_to_what_was_scored():
    assert row(turn_limit=2).resolve().resolve().state.ending.scores == ((0, 10), (1, 10))


def test_a_neutral_point_has_a_garrison_and_no_side():
    game = row(points=[point("Shrine", region="Middle", value=5)])
    assert GROUND.situation(game.state).sides == ("Red", "Blue")
    assert [each.score for each in game.resolve().state.sides] == [3, 3, 0]
    taken = game.orders(red="Reds attack Shrine").resolve(**WINS)
    assert (taken.holder_of("Shrine"), taken.state.sides[0].score) == ("Red", 8)


def rich(treasury=500, red=(), **keys):
    return row(red, red_keys={"treasury": treasury, **keys}, turn_weeks=4).with_point("Ford", income=40)


def test_income_comes_in_and_upkeep_goes_out():
    # 6% a year of 1,080 RP is 5 RP in four weeks.
    assert rich(red=[unit("Reds", "6 heavy armor")]).resolve().state.sides[0].treasury == 500 + 40 - 5


def test_a_side_that_cannot_pay_loses_readiness_dearest_unit_first():
    game = (
        rich(1, [unit("Cheap", "3 light infantry"), unit("Dear", "6 heavy armor")])
        .with_point("Ford", income=0)
        .resolve()
    )
    assert (game.unit("Cheap").readiness, game.unit("Dear").readiness) == (Readiness.FRESH, Readiness.WORN)
    assert game.state.sides[0].treasury == 0


@pytest.mark.parametrize(
    ("typed", "built"),
    [
        ("build 2 light infantry at Ford", "P2 unit 2 light infantry"),
        ("Raise a militia regiment with two artillery", "P1 regiment 3 militia 2 artillery"),
        ("build a regiment of 3 light infantry at P2", "P2 regiment 3 light infantry"),
        ("build a militia brigade with light armour", "P1 brigade 9 militia 1 light armor 1 combat engineers"),
        ("Reds defend Camp, build heavy armor at Camp please", "P1 unit 1 heavy armor"),
        ("build 2 militia and 1 artillery, Reds reserve", "P1 unit 2 militia 1 artillery"),
    ],
)
def test_a_build_is_typed_in_plain_words_and_its_receipt_reads_back(typed, built):
    game = rich()
    order = game.read("Red", typed).orders["build"]
    assert " ".join(order.targets) == built
    assert game.read("Red", GROUND.describe(game.state, order)).orders == {"build": order}


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (row(), "build 2 militia", "no income"),
        (rich(), "build 3 heavy armor", "costs 540 RP, and you have 500"),
        (rich(), "build militia at Mill", "You do not hold Mill"),
        (rich(), "build 2 militia regiments", "one new unit a turn"),
        (rich(), "build a regiment", "Say what it is made of"),
        (rich(), "build 2 dragons", 'did not understand "dragons"'),
        (rich(), "Reds build militia", "for the whole side"),
        (rich(personnel=4000), "build 2 militia", "your pool has 1,000"),
        (rich(population=10**6, service_percent=5, tech_level=1), "build militia", "only 1 unit"),
    ],
)
def test_a_build_that_cannot_be_made_says_why(game, typed, cause):
    assert cause in game.refusal("Red", typed)


def test_a_build_is_paid_at_once_and_takes_as_long_as_its_slowest_element():
    game = rich().orders(red="build militia and light infantry at Ford").resolve()
    assert (game.state.sides[0].treasury, len(game.state.units)) == (500 - 80 + 40 - 1, 2)
    new = game.resolve().state.units["U3"]
    assert (new.name, new.at, new.make_up) == ("1st Red Detachment", "P2", ("militia", "light infantry"))


def test_a_build_whose_point_falls_musters_elsewhere_a_turn_late():
    game = rich().orders(red="build militia at Ford", blue="Blues attack Ford").resolve(**WINS)
    assert "U3" not in game.state.units
    assert game.resolve().state.units["U3"].at == "P1"


def test_a_unit_that_lost_elements_refits_by_default_a_third_at_a_time_as_far_as_money_goes():
    def after(treasury):
        game = rich(treasury, [unit("Reds", "6 light infantry")])
        return len(game.with_unit("Reds", elements=game.unit("Reds").elements[:1]).resolve().unit("Reds").elements)

    assert [after(treasury) for treasury in (500, 119, 59)] == [3, 2, 1]


def test_a_malformed_build_is_no_order():
    game = rich()
    order = economy.build_order("P1", None, ["militia"])
    for targets in ((), ("P1",), ("P9", "unit", "1 militia"), ("P1", "unit", "9999 militia"), ("P1", "x", "1 militia")):
        assert GROUND.objection(game.state, 0, replace(order, targets=targets))


def allied(**keys):
    green = side("Green", [unit("Greens", "5 light infantry")], [point("Farm", region="West", value=1)], team="Pact")
    return row(others=[green], red_keys={"team": "pact"}, **keys)


def test_allies_cannot_attack_each_other_but_reserve_for_each_other():
    assert "Your ally Green holds Farm" in allied().refusal("Red", "Reds attack Farm")
    game = (
        allied()
        .orders(green="Greens reserve Ford", red="Reds reserve Middle", blue="Blues attack Ford")
        .resolve(**HOLDS)
    )
    assert game.defenders_of("Ford") == ["Reds", "Greens"]
    assert orders_in(Game(game.state).read("Green", "Greens defend")) == ["U3 defend"]


def test_allies_attack_as_one_force_and_the_strongest_takes_the_point():
    game = allied().orders(red="Reds attack Mill", green="Greens attack Mill").resolve(**WINS)
    assert [each.name for each in game.battle_at("Mill").attacker.units] == ["Greens", "Reds"]
    assert game.holder_of("Mill") == "Green"


def test_a_team_scores_and_wins_together():
    result = GROUND.situation(allied(turn_limit=1).resolve().state).result
    assert (result.winner, result.allies) == (0, (2,))
    assert GROUND.situation(allied().orders(blue="surrender confirm").resolve().state).result.allies == (2,)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (
            {"regions": [{"name": "West", "borders": ["Middle"]}, {"name": "Middle"}, {"name": "East"}]},
            "No borders lead there",
        ),
        ({"regions": [*ROW, {"name": "Sea", "borders": ["East"]}]}, "It has no point"),
        ({"regions": [{"name": "West", "borders": ["Midle"]}, *ROW[1:]]}, "Did you mean Middle?"),
        ({"points": [point("Shrine")]}, "every point needs one"),
        ({"fog": True, "pace": "staged"}, "cannot be played under fog"),
        ({"red": [unit("Reds", at="East")]}, "holds no point in East"),
    ],
)
def test_a_scenario_that_makes_no_map_says_why(keys, cause):
    with pytest.raises(Refusal, match=cause.replace("?", ".")):
        row(**keys)


def test_in_a_staged_turn_a_reserve_stays_in_the_region_that_it_chose():
    blue = [unit("Blues", "3 light infantry", at="Mill"), unit("Others", "3 light infantry", at="Mill")]
    extra = [point("Inn", region="Middle", held_by="Red")]
    game = row(blue=blue, pace="staged", points=extra).orders(
        red="Reds reserve Middle", blue="Blues attack Ford; Others attack Inn"
    )
    paused = game.resolve()
    assert [order.targets for order in paused.state.pause.options["U1"]] == [("P2",), ("P5",)]
    assert paused.orders(red="Reds reserve Inn").resolve(**HOLDS).defenders_of("Inn") == ["Reds"]
