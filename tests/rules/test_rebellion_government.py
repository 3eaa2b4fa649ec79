"""What the Government chooses each month, and the temperament of its script."""

import json

import pytest

from bot.rules import preview, proof
from bot.rules.dice.stream import Dice
from bot.rules.kind import Edit
from bot.rules.rebellion.government import NATURES, output
from bot.rules.rebellion.war import GOVERNMENT, REBELS
from tests.rules.rebels import KIND, budgeting, month

AT_WAR = month().holding("C4").fleet("C4", 40).pickets(1).besieging("D3").fleet("D3", 40).strike_fleet("A4", 50)
PINNED = (
    month(pinned=True)
    .holding("B1 B2 B3 B4 C1 C2 C3 C4")
    .pickets(12)
    .besieging("D3")
    .fleet("A1", 150)
    .fleet("D3", 40)
    .strike_fleet("D1", 60)
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("muster at Crossway", "muster muster C1"),
        ("Muster new fleets in C1", "muster muster C1"),
        ("muster near C1", "muster muster C1"),
        ("muster at the front", "muster muster"),
        ("make a stand at Vesper!", "stand stand C2"),
        ("stand: C2", "stand stand C2"),
        ("dig in at the capital", "stand stand A1"),
        ("stand nowhere", "stand stand"),
        ("build a fleet", "build build fleet"),
        ("build ships", "build build fleet"),
        ("build ships at Nadir", "build build guard C3"),
        ("build guard at C3", "build build guard C3"),
        ("raise troops on Nadir", "build build troops C3"),
        ("G1 stand by", "G1 hold"),
        ("G1 attack C4, stand at C2", "G1 attack C4; stand stand C2"),
        ("stand at C2, muster at C1 and G1 hold", "G1 hold; muster muster C1; stand stand C2"),
        ("stand C2\nmuster C1\ncancel stand", "muster muster C1"),
    ],
)
def test_its_choices_read_as_meant(typed, meant):
    reading = AT_WAR.read(typed, GOVERNMENT)
    assert (reading.refused, proof.orders_text(reading.orders)) == ([], meant)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("muster", "Name one colony"),
        ("stand at C2 and C3", "Name one colony"),
        ("muster at C4", "The rebels hold Far Reach"),
        ("build troops at D3", "cut off"),
        ("build at C2", "build guard at C1"),
        ("build 30 ships at C2", "The yards decide how many"),
        ("build a fleet at C2", "muster at C1"),
        ("stand at the Rim", "only at one of its colonies"),
        ("G1 stand at C2", "not for one fleet"),
    ],
)
def test_a_refused_choice_names_its_cause(typed, cause):
    reading = AT_WAR.read(typed, GOVERNMENT)
    assert (cause in reading.refused[0].reason, reading.orders) == (True, {}), reading.refused


def test_a_colony_can_have_one_of_those_words_in_its_name():
    scene = AT_WAR.region("C4", name="Last Stand").region("C2", name="Muster Point")
    reading = scene.read("G1 attack Last Stand\nstand at Muster Point", GOVERNMENT)
    assert proof.orders_text(reading.orders) == "G1 attack C4; stand stand C2"


def test_every_choice_in_its_menus_and_guide_is_taken():
    for row in KIND.roster(AT_WAR.war, GOVERNMENT)[1:]:
        offered = KIND.choices(AT_WAR.war, GOVERNMENT, (row.code,), {})
        orders = [AT_WAR.order(f"{row.code} {each.text}", GOVERNMENT).orders[GOVERNMENT][row.code] for each in offered]
        assert [KIND.describe(AT_WAR.war, order).lower() for order in orders] == [
            each.label.lower() for each in offered
        ]
        assert len(offered) >= 15
    assert len(AT_WAR.read("\n".join(KIND.guide(AT_WAR.war, GOVERNMENT).examples), GOVERNMENT).orders) == 4


def test_the_yards_launch_a_fleet_where_it_chose_to_muster():
    scene = month().fleet("Rim", 25).lively()
    built = scene.wait(2, government="muster at Nadir")
    assert (built["G1"].at, built.strikes, built.war.yards) == ("C3", [2 * output(scene.war)], 0)
    assert "G1" not in built.report


def test_a_counter_strike_musters_there_too_unless_the_rebels_have_come():
    scene = month(1).fleet("Rim", 99)
    assert scene.play(government="muster at Nadir")["G1"].at == "C3"
    after = scene.play("F1 besiege C3", "muster at Nadir")
    assert after["G1"].at != "C3"
    assert "No fleet could muster at Nadir (C3)" in after.secrets


def test_it_can_build_at_a_colony_instead_but_not_under_a_blockade():
    scene, count = month().fleet("Rim", 25), output(month().war)
    plain = scene.play()
    assert scene.play(government="build guard at C3")["C3"].guard.count == 25 + count
    assert scene.play(government="build troops at C3")["C3"].outpost.size == plain["C3"].outpost.size + count
    after = PINNED.play(government="build guard at D1\nG1 hold")
    assert (after["D1"].guard.count, after.war.yards) == (25, output(after.war))


def test_the_level_and_the_shipyards_set_how_much_it_builds():
    easy, normal, hard = (output(month(difficulty=level).war) for level in ("easy", "normal", "hard"))
    assert easy < normal < hard
    assert output(month().holding("B1").besieging("D4").war) == normal - 4


def test_a_stand_adds_to_the_defence_stalls_a_siege_and_cannot_be_made_twice_running():
    assert "+2 its stand" in month().fleet("Rim", 99).play("F1 besiege C4", "stand at C4").log
    after = AT_WAR.play(government="stand at D3\nG1 hold")
    assert (after["D3"].starved_for, "made its stand here" in after.report) == (1, True)
    assert "must rest" in after.read("stand at D3", GOVERNMENT).refused[0].reason
    assert after.play(government="G1 hold")["D3"].starved_for == 2


def test_a_stand_that_nobody_meets_stays_secret():
    stood, plain = (AT_WAR.play(government=f"G1 hold\n{each}") for each in ("stand at B2", ""))
    assert (stood.report, KIND.known(stood.war, None)) == (plain.report, KIND.known(plain.war, None))


def test_a_blockade_lets_25_ships_out_to_raid_a_siege():
    assert "as a raid" in PINNED.read("G1 attack D3", GOVERNMENT).remarks[0]
    for government in ("G1 attack D3", "G1 split 25 attack D3\nG1 hold", ""):
        after = PINNED.play(government=government)
        assert ("The Government had 25 ships" in after.report, after["G1"].ships.count) == (True, 35)
    assert "attacked" not in PINNED.play(government="G1 hold").report
    assert "attacked" not in PINNED.play(government="G1 split 25 attack C1\nG1 hold").report
    twice = PINNED.strike_fleet("D1", 25).play(government="all attack D3")
    assert "G2 was held back" in twice.secrets


def test_a_blockade_that_has_just_arrived_stops_no_fleet_that_has_mustered():
    arriving = PINNED.change(pinned=False, fleets={}).fleet("Edge", 150).fleet("D3", 40).strike_fleet("D1", 60)
    after = arriving.play("F3 besiege A1", "G2 attack D3")
    assert (after.war.pinned, "attacked F4" in after.report) == (True, True)


def test_besiegers_with_no_net_are_struck_at_five_to_one():
    assert "5:1" not in AT_WAR.play(government="G1 attack D3").report
    assert "Unwarned, and struck at 5:1" in AT_WAR.pickets(0).play(government="G1 attack D3").report


def test_each_temperament_plays_in_its_own_way():
    scene = month().holding("B1 B2 B4 C2 C4").strike_fleet("A2", 40)
    for code, ships in (("B1", 55), ("B4", 20), ("C2", 5)):
        scene = scene.fleet(code, ships)

    def orders(temperament):
        months = (scene.change(temperament=temperament, month=number).war for number in range(11, 15))
        return [proof.orders_text(KIND.defaults(war, GOVERNMENT)) for war in months]

    assert len({str(orders(temperament)) for temperament in NATURES}) == 4


def test_a_hidden_temperament_is_rolled_in_secret_and_published_at_the_end():
    lobby = budgeting().change(temperament="hidden", hides_temperament=True)
    begun = [lobby.play(seed=seed) for seed in range(12)]
    assert {each.war.temperament for each in begun} == set(NATURES)
    assert len({each.war.veil for each in begun}) == len(begun), "The state's hash would give it away."
    assert len({(each.report, json.dumps(KIND.form.dump(KIND.known(each.war, None)))) for each in begun}) == 1
    told = f"temperament is {begun[0].war.temperament}"
    assert told in begun[0].secrets
    assert told in str(KIND.briefing(begun[0].war, GOVERNMENT))
    assert told in begun[0].play("surrender confirm").report
    assert told in str(KIND.view(begun[0].war))
    edits = {KIND.edit(each.war, Edit("The war", "temperament", "wary")).sentence for each in begun}
    assert edits == {"The Government's temperament is now wary."}


@pytest.mark.parametrize("orders", ["", "F2 picket 2", "F2 picket 2; Government: all split 99; G9000 hold; F1 hold"])
@pytest.mark.parametrize("number", [2, 11])
def test_a_preview_shows_no_code_that_was_made_up_for_an_unknown_fleet(orders, number):
    scene = month(number).fleet("A1", 30).fleet("Rim", 99).strike_fleet("A1", 20)
    events, refused, board = preview.preview(KIND, KIND.known(scene.war, REBELS), REBELS, orders, Dice(b"x"))
    assert "G?" in str(board) or not orders
    shown = f"{events} {[each.reason for each in refused if 'G9000' not in each.line]} {board}"
    assert "G9" not in shown
    assert "G1" not in shown
