"""The computer opponent, and the random wars that it is measured on."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli.common import dice_from
from bot.rules import kinds, simulation
from bot.rules.ground import legal, random_war
from bot.rules.ground.opponent.outlook import Outlook
from bot.rules.ground.war import ORBIT, Role
from bot.rules.kind import WHOLE_SIDE, Result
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
    return war_of(*sides, turn_limit=8, **keys).state


@settings(max_examples=40, derandomize=True, deadline=None)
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
    idle = dict.fromkeys((0, 1), lambda war, side, dice: {})
    assert simulation.play_out(GROUND, war, dice_from("a"), idle).result == Result(None, simulation.MOST_TURNS, True)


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
