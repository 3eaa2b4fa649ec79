"""A moderator's modifier for one side, at one place, for one month."""

import re
from dataclasses import replace

import pytest

from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.modifiers import Modifier
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Directives
from tests.rules.rebels import KIND, budgeting, month

WHY = "the party blew the gate"


def given(scene, place, value):
    return replace(scene, war=KIND.edit(scene.war, Edit(place, "modifier", value)).state)


FIGHTS = {
    "assault": (month(1).fleet("Rim", 99, 40), "C4", "F1 land C4", ""),
    "fixed defences": (month(directives=Directives(crew=False)).fleet("Rim", 99), "C4", "F1 besiege C4", ""),
    "strike": (month().holding("C4").fleet("C4", 40).strike_fleet("C2", 60), "C4", "", "G1 attack C4"),
    "deep space": (month().fleet("Rim", 99).strike_fleet("C4", 50), "C4", "F1 besiege C4", "G1 hold"),
    "patrol": (month().fleet("Rim", 30), "Edge", "F1 move to the Edge", ""),
}


@pytest.mark.parametrize("side", [REBELS, GOVERNMENT])
@pytest.mark.parametrize("fight", FIGHTS)
def test_it_counts_in_every_fight_there_as_a_sides_own_modifier_would_and_is_then_gone(fight, side):
    scene, place, *orders = FIGHTS[fight]
    name = scene.war.sides[side]
    here = given(scene, place, f"{name} +2: {WHY}").play(*orders)
    everywhere = given(scene, f"Side: {name}", "2").play(*orders)
    told = f"Modifier +2 for {name}: {WHY}."
    assert here.war == replace(everywhere.war, adjustments=(0, 0))
    assert told in here.report
    assert "modifier here" in here.log
    assert here.log.replace(f"{told}\n", "", 1).replace("modifier here", "ruling") == everywhere.log != here.log


def test_it_changes_nothing_at_another_place():
    scene = month().fleet("Rim", 99, 40)
    assert given(scene, "C3", f"Rebels +9: {WHY}").play("F1 land C4") == scene.play("F1 land C4")


def test_one_given_during_the_budget_lasts_through_the_first_month():
    first = given(budgeting(), "C4", f"Rebels +2: {WHY}").play()
    assert first.war.modifiers == (Modifier(REBELS, "C4", 2, WHY),)
    assert not first.play().war.modifiers


@pytest.mark.parametrize("sides", [("Rebels", "Government"), ("The Squad 5", "Empire")])
@pytest.mark.parametrize(
    ("typed", "side"),
    [
        ("the Government +2: ", GOVERNMENT),
        ("govt. 2 ", GOVERNMENT),
        ("+2 for the government: ", GOVERNMENT),
        ("rebels +2: ", REBELS),
        ("The  Rebels: +2, ", REBELS),
        ("{0} +2: ", REBELS),
        ("the {1} +2: ", GOVERNMENT),
    ],
)
def test_a_side_is_read_as_people_type_it(sides, typed, side):
    scene = given(month(sides=sides), "C4", typed.format(*sides) + WHY)
    assert scene.war.modifiers == (Modifier(side, "C4", 2, WHY),)
    assert not given(scene, "C4", f"{sides[side]} 0").war.modifiers


@pytest.mark.parametrize(
    ("typed", "cause"), [("pirates +2: why", "no side"), ("rebels +2", "needs a reason"), ("rebels 10: why", "-9 to 9")]
)
def test_a_bad_one_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        given(month(), "C4", typed)


def test_the_places_are_the_colonies_and_the_edge_which_takes_no_colonys_name():
    scene = month().region("C4", name="Knife Edge")
    offered = KIND.targets_with(scene.war, "modifier")
    places = [given(scene, label, "rebels 1: why").war.modifiers[0].place for label in offered]
    assert places == [*scene.war.regions, "Edge"]
    assert KIND.edit(scene.war, Edit("edge", "starbases", "0")).state.regions["C4"].bases == ()
    assert given(month(), "the edge", "rebels 1: why").war.modifiers[0].place == "Edge"


def test_everyone_sees_it_and_nothing_more():
    scene, edit = month(), Edit("C4", "modifier", f"Government -1: {WHY}")
    plain, hiding = (KIND.edit(each.war, edit) for each in (scene, scene.strike_fleet("C4", 50)))
    assert replace(plain, state=KIND.known(plain.state, None)) == replace(hiding, state=KIND.known(hiding.state, None))
    assert f"-1 for Government: {WHY}" in str(KIND.view(KIND.known(hiding.state, None)))
    for side in (REBELS, GOVERNMENT):
        assert f"-1 for Government: {WHY}" in str(KIND.briefing(KIND.known(hiding.state, side), side))


def test_the_odds_count_it_and_give_its_reason():
    def odds(scene):
        (section,) = KIND.odds(KIND.known(scene.war, REBELS), REBELS, scene.orders[REBELS], Dice(b"odds")).sections
        return section.note, int(re.search(r"(\d+)%", section.rows[0].detail)[1])

    scene = given(month(1).fleet("Rim", 22).order("F1 besiege C4"), "C3", "Rebels +1: elsewhere")
    (plain, before), (note, after) = odds(scene), odds(given(scene, "C4", f"Government -9: {WHY}"))
    assert after > before + 20
    assert f"With -9 for Government at {scene.war.label('C4')}: {WHY}." in note
    assert "elsewhere" not in plain


def test_a_stored_war_keeps_it_and_one_of_the_first_format_has_none():
    war = given(month(), "Edge", f"Rebels +2: {WHY}").war
    stored = KIND.form.dump(war)
    assert KIND.form.load(stored) == war
    KIND.form.check(war)
    del stored["modifiers"]
    assert KIND.form.load({**stored, "format": 1}) == month(difficulty="easy").war


@pytest.mark.parametrize("fault", [{"side": 2}, {"place": "Rim"}, {"amount": 10}])
def test_a_file_with_one_that_no_edit_could_make_is_refused(fault):
    with pytest.raises(Refusal, match="out of range"):
        KIND.form.check(month(modifiers=(replace(Modifier(REBELS, "C4", 2, WHY), **fault),)).war)
