"""What the games tell a player: the goal, the rules, the examples, and why an order is not on offer."""

import re
from dataclasses import replace

import pytest

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.ground.parts import Pace
from bot.rules.kind import Order
from bot.rules.reading.submission import read_submission
from bot.rules.rebellion.blockade import is_pinned
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, Game, invasion, kessar


def start(name):
    return kinds.set_up(kinds.built_in_scenario(name), standard_tables())


def played(name, windows, seed=b"goals", **changes):
    """Yield each state of a war that the computer plays, with its orders."""
    kind, state = start(name)
    state = replace(state, **changes)
    for number in range(windows):
        if kind.situation(state).result:
            return
        dice = Dice(seed, [str(number)])
        orders = {side: kind.computer(kind.known(state, side), side, dice) for side in kind.situation(state).awaited}
        yield kind, state, orders
        state = kind.advance(state, orders, dice)


def progress(war, side=0):
    return " ".join(GROUND.goal(war.state, side).progress)


def with_side(war, **changes):
    first, *rest = war.state.sides
    return Game(replace(war.state, sides=(replace(first, **changes), *rest)))


def holding(war, wanted):
    for point in filter(wanted, war.state.points.values()):
        war = war.with_point(point.name, holder=0)
    return war


def test_an_invader_with_its_objectives_is_told_that_it_needs_a_beachhead():
    war = holding(Game(start("first-landing")[1]), lambda point: point.role == "objective")
    assert "Still missing: a beachhead (" in progress(war)
    war = with_side(holding(war, lambda point: point.is_way_in), turns_with_objectives=2)
    assert "Keep it for 1 more turn." in progress(war)
    assert "Retake an objective, or every beachhead, this turn." in progress(war, 1)


def test_an_invader_is_told_when_time_runs_short():
    war = Game(start("first-landing")[1])
    assert "You lose unless you take a point this turn." in progress(with_side(war, turns_without_point=2))
    for left, is_late in ((3, False), (2, True)):
        late = Game(replace(war.state, turn=war.state.turn_limit - left + 1))
        assert ("Too few turns" in progress(late)) == is_late


def test_the_last_turn_and_its_score_are_the_ones_that_end_the_war():
    war = replace(kessar().state, turn_limit=2)
    assert not GROUND.goal(war, 0).is_last_turn
    war = GROUND.advance(war, {}, Dice(b""))
    goal, ending = GROUND.goal(war, 1), GROUND.advance(war, {}, Dice(b"")).ending
    assert goal.is_last_turn
    assert all(f"{war.sides[side].name} {score}" in goal.progress[0] for side, score in ending.scores)


def test_a_war_without_a_limit_shows_no_score_and_its_rules_leave_out_what_cannot_happen():
    war = replace(kessar().state, turn_limit=0)
    assert GROUND.goal(war, 0).turns_left is None
    assert not re.search("score|invader|orbit", f"{GROUND.goal(war, 0)} {GROUND.rules(war)}", re.IGNORECASE)
    assert "beachhead" in str(GROUND.rules(start("first-landing")[1]))


@pytest.mark.parametrize(
    ("name", "changes"), [*((name, {}) for name in kinds.built_in_scenarios()), ("first-landing", {"pace": "staged"})]
)
def test_every_example_can_be_sent_as_it_is(name, changes):

    tried = 0
    for kind, state, orders in played(name, 8, **{key: Pace(value) for key, value in changes.items()}):
        examples = [(side, text) for side in orders for text in kind.guide(kind.known(state, side), side).examples]
        if kind.name == "ground":
            text = kind.view(state).map.example
            examples.append((state.units[text.split()[0]].side, text))
        for side, text in examples:
            reading = read_submission(kind, kind.known(state, side), side, text, {}, {}).reading
            assert not reading.needs_writer, (text, reading)
            tried += 1
    assert tried > 10


def test_the_menu_says_why_an_order_is_missing():
    war = invasion(["Marines", "Rangers"], invader={"strikes": 2})
    assert "without any unit" in GROUND.not_offered(war.state, 0, ("U1", "strikes"))[0]
    assert GROUND.not_offered(war.state, 0, ("strikes",)) == ()
    (in_orbit,) = GROUND.not_offered(war.state, 0, ("U1", "U2"))
    assert "only a landing zone" in in_orbit
    assert "no beachhead" in GROUND.not_offered(war.with_unit("Marines", at="rear").state, 0, ("U1",))[0]
    assert GROUND.not_offered(kessar().state, 0, ("U1",)) == ()


def test_the_rebels_are_told_whether_the_blockade_holds():
    seen = set()
    for kind, war, _ in played("rebellion", 6):
        told = " ".join(kind.goal(kind.known(war, 0), 0).progress)
        assert ("holds this month" in told) == is_pinned(war)
        seen.add(is_pinned(war))
    assert seen == {True, False}


def test_the_rebels_odds_allow_for_what_an_unseen_colony_has_built():
    kind, war = start("rebellion")
    war = kind.advance(war, {0: kind.read(war, 0, "no comms, troops 80, ships 330", {}).orders}, Dice(b""))
    for month in range(5):
        war = kind.advance(war, {}, Dice(bytes([month])))
    orders = {"F1": Order("F1", "land", ("C4",)), "F2": Order("F2", "land", ("C4",))}
    war = replace(war, fleets={fleet.code: fleet for fleet in war.fleets_of(0)})
    (section,) = kind.odds(kind.known(war, 0), 0, orders, Dice(b"odds")).sections
    built, bare = (int(re.findall(r"\d+", row.detail)[-1]) for row in section.rows[0].rows)
    won = sum(kind.advance(war, {0: orders}, Dice(bytes([n]))).regions["C4"].holder == 0 for n in range(100))
    assert abs(built - won) <= 15 < bare - won, (built, bare, won)
    assert "strike fleet that you cannot see" in section.note


def test_a_side_is_warned_when_it_is_down_to_two_home_points():
    war = kessar().with_point("Fort Anvil", holder=1).with_point("Royal Arsenal", holder=None).state
    assert "If Highcourt and São Telmo both fall" in " ".join(GROUND.goal(war, 0).progress)
