"""The rules of battles at the table: sheets, results, losses, missions, and a moderator's modifier."""

import json
from dataclasses import replace

import pytest

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.ground.parts import Battles, Readiness
from bot.rules.kind import Edit, Next, Order
from bot.rules.optional import Entered
from bot.rules.record.bounds import load_state
from bot.rules.simulation import first_states
from bot.rules.tables import standard_tables

GROUND = kinds.KINDS["ground"]
THREE = """
title = "Three ways"
battles = "table"
garrison = 2
[[sides]]
name = "Orks"
tactics = -2
units = [
  { name = "Boyz", elements = ["6 light infantry", "2 light armor"] },
  { name = "Grots and Gits", elements = ["4 light infantry"] },
  { name = "Kommandos", elements = ["special forces"] },
]
points = [{ name = "Scrap Town" }]
[[sides]]
name = "Eldar"
units = [{ name = "Guardians", elements = ["5 medium infantry"] }]
points = [{ name = "Webway" }]
[[sides]]
name = "Guard"
tactics = 2
units = [{ name = "Cadians", elements = ["4 medium infantry", "artillery"], at = "Hive Gate" }]
points = [{ name = "Hive Gate", terrain = "heavy urban" }, { name = "Farm" }]
"""


def play(war, *texts, seed=b"table"):
    orders = {side: GROUND.read(war, side, text, {}).orders for side, text in enumerate(texts)}
    return GROUND.resolve(war, orders, Dice(seed))


def offered(*texts, scenario=THREE):
    return play(kinds.set_up(scenario, standard_tables())[1], *texts).state


def settle(war, **results):
    orders = {}
    for contest in GROUND.contests(war):
        if entered := results.get(contest.key.replace("/", "_")):
            orders[contest.key] = GROUND.read_result(war, contest.key, Entered(*entered))
    return GROUND.resolve(war, {0: orders}, Dice(b"later"))


def told(resolution):
    return "\n".join(line for event in resolution.events for line in (event.title, *event.lines))


def test_the_stronger_force_gets_the_table_points_and_cover_counts():
    war = offered("U1,U2 attack Hive Gate")
    attacker, holder = war.table.offers[0].forces
    _, attacks, holds = GROUND.sheet(war, "P3/1").sections
    cover = war.points["P3"].cover + 1
    share = round(
        1000
        * sum(attacker.strengths)
        / ((sum(holder.strengths) + 2 * war.element_types["light infantry"].price) * (1 + cover / 4))
    )
    assert (attacks.title, holds.title) == (f"Orks attacks: {share} points", "Guard holds: 1,000 points")
    assert [row.name for row in holds.rows] == ["Cadians", "Garrison", "Stargrunt markers (elite pool)"]
    assert {marker.split()[0] for marker in attacker.markers} <= {"Untrained", "Green"}
    assert {marker.split()[0] for marker in holder.markers} <= {"Regular", "Veteran", "Elite"}


def test_losses_left_out_are_light_for_the_winner_and_heavy_for_the_loser():
    war = offered("U1,U2 attack Hive Gate")
    done = settle(war, P3_1=["orks"])
    after = done.state

    def atr(state, *codes):
        return sum(element.atr for code in codes for element in state.units[code].elements)

    assert atr(war, "U1", "U2") - atr(after, "U1", "U2") == int(atr(war, "U1", "U2") / 10 + 0.5)
    assert atr(war, "U5") - atr(after, "U5") == int(atr(war, "U5") / 3 + 0.5)
    assert (after.points["P3"].holder, after.units["U5"].readiness, after.turn) == (0, Readiness.WORN, 2)
    assert "Orks won at the table." in told(done)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("No losses", "has no losses"),
        ("HEAVY casualties.", "has heavy losses"),
        ("wiped out", "is destroyed"),
        ("U1: 2 light infantry, 1 armor", "loses 2 light infantry and 1 light armor of Boyz"),
        ("u1 two light infantry and one light armor", "loses 2 light infantry and 1 light armor of Boyz"),
        ("Boyz lost 2 infantry; Grots & Gits 3", "loses 2 light infantry of Boyz; 3 light infantry of Grots and Gits"),
        ("2 light infantry from the Boyz, light armor x2", "loses 2 light infantry and 2 light armor of Boyz"),
        ("grots: 1", "loses 1 light infantry of Grots and Gits"),
        ("U2", "loses all of Grots and Gits"),
        ("U1 destroyed and U2 destroyed", "is destroyed"),
    ],
)
def test_losses_as_people_type_them(typed, means):
    war = offered("U1,U2 attack Hive Gate")
    result = GROUND.read_result(war, "P3/1", Entered("the defenders won", typed, "none"))
    assert GROUND.tell_result(war, result) == f"Guard wins. Orks {means}. Guard has no losses."


@pytest.mark.parametrize(
    ("entered", "why"),
    [
        (("Eldar",), "Eldar takes no part in this. The winner is Orks or Guard."),
        (("draw",), "There is no draw."),
        (("Orks", "destroyed"), "Orks cannot win with nothing left."),
        (("Orks", "U9: 1 light infantry"), "There is no U9 in this force. It has U1 and U2."),
        (("Orks", "U5"), "There is no U5 in this force."),
        (("Orks", "U2: 5 light infantry"), "more light infantry than Grots and Gits has"),
        (("Orks", "U2: 3 light infantry, 2 light infantry"), "more light infantry than Grots and Gits has"),
        (("Orks", "2 light infantry"), "U1 and U2 have light infantry. Say which"),
        (("Orks", "3"), "3 of what?"),
        (("Orks", "", "medium"), 'The losses of Guard: "medium" is not clear here.'),
        (("Orks", "U1 heavy"), "A grade is for the whole force"),
        (("Orks", "U1: 1 artillery"), "artillery"),
        (("roll", "light"), "leave the losses out"),
    ],
)
def test_a_bad_result_is_refused_with_its_cause(entered, why):
    with pytest.raises(Refusal, match=why):
        GROUND.read_result(offered("U1,U2 attack Hive Gate"), "P3/1", Entered(*entered))


def test_the_next_attacker_meets_whoever_won_and_other_battles_stay_open():
    war = offered("U1 attack Hive Gate; U2 attack Farm", "U4 attack Hive Gate")
    assert [contest.key for contest in GROUND.contests(war)] == ["P3/1", "P4/1"]
    first = war.table.offers[0].forces[0].side
    middle = settle(war, P3_1=["attacker", "none", "none"])
    second, farm = middle.state.table.offers
    assert (middle.next, second.key, [force.side for force in second.forces]) == (
        Next.WINDOW,
        "P3/2",
        [1 - first, first],
    )
    assert farm == war.table.offers[1]
    last = settle(middle.state, P3_2=["attacker"], P4_1=["Guard"])
    assert [last.state.points[code].holder for code in ("P3", "P4")] == [1 - first, 2]
    assert len(last.state.arrows) == 3
    assert [event.title for event in last.events if event.kind == "battle"][1:] == ["Guard holds Farm"]


def test_a_mission_is_settled_before_its_battle_is_offered():
    war = offered("U1 attack Hive Gate; U3 mission Hive Gate")
    [contest] = GROUND.contests(war)
    assert (contest.winners, contest.holds_up) == (("Success", "Failure"), "the battle for Hive Gate")
    failed, worked = (settle(war, U3_mission=[winner]).state for winner in ("Guard", "success"))
    assert failed.table.offers[0].key == worked.table.offers[0].key == "P3/1"
    assert failed.table.offers[0].forces != worked.table.offers[0].forces


@pytest.mark.parametrize("scenario", ["kessar", "first-landing", "meridian", None])
def test_a_turn_left_to_the_dice_ends_as_it_would_have_without_the_table(scenario):
    """Whether it is all rolled at the deadline or by Roll it, window by window, through the stored form."""
    data = kinds.read(kinds.built_in_scenario(scenario))[1] if scenario else None
    [(war, _)] = first_states(GROUND, data, standard_tables(), Dice(b"same"), 1)
    windows = 0
    while not war.ending and war.turn < 6:
        seed = bytes([war.turn])
        orders = {side: GROUND.random_orders(war, side, Dice(seed)) for side in war.fighting()}
        at_table = GROUND.resolve(replace(war, battles=Battles.TABLE), orders, Dice(seed)).state
        veil, war = war.veil, GROUND.resolve(war, orders, Dice(seed)).state
        while at_table.table:
            at_table = load_state(GROUND, json.loads(json.dumps(GROUND.form.dump(at_table))))
            at_table = replace(at_table, veil=veil)  # New units take their codes from it.
            rolled = {each.key: Order(each.key, "roll") for each in GROUND.contests(at_table) if each.holds_up}
            at_table = GROUND.resolve(at_table, {0: rolled if war.turn % 2 else {}}, Dice(seed)).state
            windows += 1
        assert replace(at_table, battles=Battles.DICE) == war
    assert windows


def test_an_edit_redraws_a_sheet_and_keeps_its_markers():
    war = offered("U1,U2 attack Hive Gate")
    edited = GROUND.edit(war, Edit("Hive Gate", "modifier", "Orks +2: the party blew the gate")).state
    before, after = (each.table.offers[0].forces[0] for each in (war, edited))
    assert (after.bonuses, after.markers) == ((("moderator", 2),), before.markers)
    with pytest.raises(Refusal, match="Until it ends"):
        GROUND.edit(war, Edit("Hive Gate", "garrison", "9"))


@pytest.mark.parametrize(
    "typed",
    ["Orks +2: the party blew the gate", "+2 for orks, the party blew the gate", "Orks 2 the party blew the gate."],
)
def test_a_modifier_counts_for_one_turn_and_shows_in_the_odds_and_the_report(typed):
    war = kinds.set_up(THREE.replace("table", "dice"), standard_tables())[1]
    given = GROUND.edit(war, Edit("Hive Gate", "modifier", typed)).state
    orders = GROUND.read(war, 0, "U1,U2 attack Hive Gate", {}).orders
    assert "With +2 for Orks: the party blew the gate." in GROUND.odds(given, 0, orders, Dice(b"o")).sections[0].note
    plain, helped = (play(each, "U1,U2 attack Hive Gate") for each in (war, given))
    totals = [
        int(
            next(line for event in each.events for line in event.log if line.startswith("  Orks: strength")).split()[-1]
        )
        for each in (plain, helped)
    ]
    assert totals[1] == totals[0] + 2
    assert "Modifier +2 for Orks: the party blew the gate." in told(helped)
    assert helped.state.modifiers == ()
