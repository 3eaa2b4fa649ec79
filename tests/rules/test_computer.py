"""The computer opponent, and the random wars that it is measured on."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.common import dice_from
from bot.rules import kinds, simulation
from bot.rules.ground import economy, legal, random_war
from bot.rules.ground.legal import Verb
from bot.rules.ground.opponent.guesses import with_guesses
from bot.rules.ground.opponent.outlook import Outlook
from bot.rules.ground.parts import Readiness, Role
from bot.rules.ground.regions import friendly_regions
from bot.rules.ground.war import ORBIT
from bot.rules.kind import WHOLE_SIDE, Order, Result
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, kessar, point, side, unit, war_of

TABLES = standard_tables()


def army(name, count):
    line = [unit(f"{name} Line {n}", "3 medium marines", "VTOL") for n in range(count)]
    return [*line, unit(f"{name} Scouts", "special forces")]


def planet(name, count):
    points = [point(f"{name} {aim}", aim=aim) for aim in ("capture", "destroy", "either")]
    return side(name, army(name, count), points)


def invader(name, count, **keys):
    points = [point(f"{name} {role}", role=role) for role in Role]
    return side(name, army(name, count), points, invader=True, **keys)


@st.composite
def wars(draw):
    counts = st.integers(0, 4)
    sides = [planet(name, draw(counts)) for name in ("North", "South")[: draw(st.integers(1, 2))]]
    for name in ("Comet", "Meteor")[: draw(st.integers(2 - len(sides), 2))]:
        sides.append(invader(name, draw(counts), lift=draw(st.sampled_from([None, 1, 5])), strikes=draw(counts)))
    keys = {"pace": draw(st.sampled_from(["single", "staged"])), "garrison": draw(st.integers(0, 2))}
    if draw(st.booleans()):
        widen(draw, sides, keys)
    return war_of(*sides, turn_limit=8, **keys).state


def widen(draw, sides, keys):
    """Add any of regions, neutral points, values, income, teams and fog to a scenario."""
    keys["points"] = [point(f"Free Town {n}") for n in range(draw(st.integers(0, 2)))]
    points = [*(each for own in sides for each in own["points"]), *keys["points"]]
    names = ["Alder", "Birch", "Cedar", "Damson"][: draw(st.integers(0, 4))]
    keys["regions"] = [{"name": name, "borders": names[max(0, n - 1) : n]} for n, name in enumerate(names)]
    value, income = draw(st.integers(0, 2)), draw(st.sampled_from([0, 5, 150]))
    for number, each in enumerate(points):
        each |= {"value": value * (number % 3), "income": income}
        each |= {"region": names[number * len(names) // len(points)]} if names else {}
    keys |= {"score_to_win": value * draw(st.sampled_from([0, 15])), "turn_weeks": 8}
    keys["fog"] = keys["pace"] == "single" and draw(st.booleans())
    for own in sides[1:]:
        own |= draw(st.sampled_from([{}, {"team": "Pact"}]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(wars(), st.sampled_from("abcdef"), st.booleans())
def test_the_opponent_gives_every_unit_a_legal_order_and_never_gives_up(war, seed, against_random):
    def checked(war, side, dice):
        orders = GROUND.computer(war, side, dice)
        assert [legal.objection(war, side, order) for order in orders.values()] == [None] * len(orders)
        assert orders.keys() == legal.defaults(war, side).keys()
        assert WHOLE_SIDE not in orders
        return orders

    players = dict.fromkeys(war.fighting(), checked) | ({0: GROUND.random_orders} if against_random else {})
    assert simulation.play_out(GROUND, war, dice_from(seed), players).result.turns <= 8


def test_a_seed_repeats_its_orders_and_other_seeds_vary_them():
    def orders(seed):
        return tuple(map(str, GROUND.computer(kessar().state, 0, dice_from(str(seed))).values()))

    assert orders(1) == orders(1)
    assert len({orders(seed) for seed in range(20)}) >= 5


@pytest.mark.parametrize("computer", [0, 1])
def test_it_beats_random_orders(computer):
    players = {1 - computer: GROUND.random_orders}
    results = [simulation.play_out(GROUND, kessar().state, dice_from(str(seed)), players) for seed in range(10)]
    assert sum(each.result.winner == computer for each in results) >= 8


def test_a_war_with_no_limit_is_stopped_as_a_draw():
    war = war_of(planet("North", 1), planet("South", 1), turn_limit=0).state
    played = simulation.play_out(GROUND, war, dice_from("a"), dict.fromkeys((0, 1), lambda war, side, dice: {}))
    assert played.result == Result(None, simulation.MOST_TURNS, True)
    assert played.quiet == (True,) * simulation.MOST_TURNS


def test_advancing_gives_the_state_that_resolving_does():
    war = kinds.set_up(kinds.built_in_scenario("first-landing"), TABLES)[1]
    orders = {side: GROUND.computer(war, side, dice_from("a")) for side in (0, 1)}
    assert GROUND.advance(war, orders, dice_from("b")) == GROUND.resolve(war, orders, dice_from("b")).state != war


def test_a_random_war_gives_the_invader_its_share_and_each_side_a_team():
    for war, _ in simulation.first_states(GROUND, None, TABLES, dice_from("a"), 30):
        assert GROUND.situation(war).sides == ("Invader", "Defender")
        invaders, defenders = war.units_of(0), war.units_of(1)
        assert [sum(map(war.is_special, units)) for units in (invaders, defenders)] == [1, 1]
        assert len(defenders) > 3
        assert {each.at for each in invaders} == {ORBIT}
        assert (invaders[0].echelon, invaders[1].echelon) == (defenders[0].echelon,) * 2
        assert (invaders[0].corps, invaders[1].corps) == ("expeditionary", "regular")
        roles = [each.role for each in war.points.values() if each.owner == 0]
        assert roles.count(Role.LANDING_ZONE) == 2
        percent = random_war.INVADER_PERCENT + random_war.PERCENT_AN_OBJECTIVE * (len(roles) - 2)
        prices = [sum(war.element_types[e.type].price for u in us for e in u.elements) for us in (invaders, defenders)]
        assert 0 <= prices[1] * percent // 100 - prices[0] < 120


def test_a_planet_grows_no_more_careless_of_its_army_as_the_turns_pass():
    war = kessar().state
    early, later = (Outlook(replace(war, turn=turn), 0).price_of_worth(100, 100) for turn in (1, 7))
    assert early == later


def test_on_the_last_turn_the_side_behind_attacks():
    war = kessar().state
    razed = replace(war.points["P4"], holder=None, garrison=(), razed_by=1)
    war = replace(war, turn=war.turn_limit, points={**war.points, "P4": razed})
    for seed in "abcde":
        assert any(order.verb in legal.ATTACKS for order in GROUND.computer(war, 0, dice_from(seed)).values())


def built_in(name):
    return kinds.set_up(kinds.built_in_scenario(name), TABLES)[1]


def long_road(*west, east=("Raiders",), **keys):
    """Four regions in a line. West holds P1 to P3 in R1 to R3, and East holds P4 in R4."""
    names = ["Alder", "Birch", "Cedar", "Damson"]
    regions = [{"name": name, "borders": names[max(0, n - 1) : n]} for n, name in enumerate(names)]
    towns = [point(f"Town {n}", region=name, value=1) for n, name in enumerate(names)]
    sides = side("West", west, towns[:3], treasury=keys.pop("treasury", 0)), side("East", east, towns[3:])
    return war_of(*sides, regions=regions, **{"turn_weeks": 4} | keys).state


def chosen(war, side=0, seed="a"):
    return GROUND.computer(GROUND.known(war, side), side, dice_from(seed))


def test_a_unit_far_from_the_enemy_marches_towards_it():
    assert {str(chosen(long_road("Foot"), seed=seed)["U1"]) for seed in "abc"} <= {"U1 reserve R2", "U1 reserve P2"}


def test_it_builds_only_what_will_be_ready_before_the_end():
    war = long_road("Foot", treasury=600)
    assert economy.cost(war, economy.build_of(war, 0, chosen(war)["build"]).make_up).price > 500
    assert chosen(replace(war, turn=war.turn_limit))["build"].verb == "wait"


def test_it_refits_a_shattered_unit_before_it_builds():
    war = long_road(unit("Foot", "9 light infantry"), treasury=200)
    foot = replace(war.units["U1"], elements=war.units["U1"].elements[:2], readiness=Readiness.WORN)
    orders = chosen(replace(war, units=war.units | {"U1": foot}))
    assert (orders["U1"].verb, orders["build"].verb) == ("recover", "wait")


def test_under_fog_it_imagines_the_force_that_it_has_glimpsed():
    war = built_in("meridian")
    known = GROUND.known(war, 0)
    assert not known.units_of(3)
    imagined = with_guesses(known, 0)
    real, guessed = (each.strength_of(u for u in each.units.values() if u.side >= 3) for each in (war, imagined))
    assert 0.7 < guessed / real < 1.3


def test_allies_who_choose_apart_follow_one_plan():
    war = built_in("meridian")
    for seed in "abc":
        together = GROUND.computers(war, war.fighting(), dice_from(seed))
        assert together == {side: chosen(war, side, seed) for side in war.fighting()}
        war = GROUND.advance(war, together, dice_from(seed))
    assert {war.team_of(each.holder) for each in war.points.values() if each.owner == 6} >= {0, 3}


def sit_in_heartland(war, side, dice):
    def order(unit):
        if unit.readiness <= Readiness.BATTERED:
            return Order(unit.code, Verb.RECOVER)
        return Order(unit.code, Verb.RESERVE, ("R1",) if "R1" in friendly_regions(war, side) else ())

    return {each.code: order(each) for each in war.units_of(side)}


def test_it_beats_an_enemy_that_sits_on_its_lead_in_one_region():
    war, players = built_in("kessar"), {0: sit_in_heartland}
    results = [simulation.play_out(GROUND, war, dice_from(str(seed)), players).result for seed in range(20)]
    assert sum(each.winner == 1 for each in results) >= 15


def test_a_side_that_is_far_weaker_still_guards_its_army_while_the_score_runs():
    outlook = Outlook(built_in("kessar"), 1)
    assert outlook.price_of_worth(40, 160) == outlook.price_of_worth(100, 100) > outlook.price_of_worth(160, 40)


def test_random_orders_build_and_move():
    war = built_in("kessar")
    given = [order for seed in range(30) for order in GROUND.random_orders(war, 0, dice_from(str(seed))).values()]
    assert any(order.verb == "build" for order in given)
    assert any(order.verb == "reserve" and order.targets[:1] == ("R2",) for order in given)


def test_in_a_random_war_a_points_type_matters_and_the_world_limits_its_army():
    for war, _ in simulation.first_states(GROUND, None, TABLES, dice_from("b"), 10):
        own = [each for each in war.points.values() if not each.role]
        usual = war.points["P1"].full_garrison
        for each in own:
            gives = (each.income, each.recruits, each.value, each.full_garrison > usual)
            assert [bool(it) for it in gives] == [
                each.type == it for it in ("industrial", "social", "political", "military")
            ]
        assert war.points["P1"].region != war.points["P2"].region
        assert war.sides[1].most_units == len(war.units_of(1)) - 1
        assert [each.pool_binds for each in war.sides] == [True, True]
        assert war.points["P1"].income > economy.upkeep(war, war.units_of(0))


def test_a_summary_counts_quiet_turns_stalls_and_each_side_of_a_team():
    wars = [
        simulation.Played(Result(0, 5, False, allies=(2,)), (True, True, False, True, True)),
        simulation.Played(Result(None, 4, True), (False, True, True, True)),
    ]
    found = simulation.summarise("ABC", wars)
    assert (found.wins, found.draws) == ({"A": 1, "B": 0, "C": 1}, 1)
    assert (found.turns, found.quiet_turns, found.stalled) == (9, 7, 1)
