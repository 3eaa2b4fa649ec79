"""Several rebel commands, each with its own fleets."""

import pytest

from bot.rules import proof
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.rebellion import scenario
from bot.rules.rebellion.war import GOVERNMENT, REBELS
from bot.rules.record.bounds import load_state
from tests.rules.rebels import KIND, budgeting, month

SIDES = ("Free Worlds", "Empire", "St. Anne's Miners", "Red and Gold")
MINERS, GOLD = 2, 3
ALLIED = month(sides=SIDES).fleet("Rim", 40, 20).fleet("Rim", 60, 20, command=MINERS).fleet("Rim", 30).pickets(1)


def test_the_leader_spends_and_the_fleets_are_shared_out_evenly():
    scene = budgeting().change(sides=SIDES)
    assert (KIND.situation(scene.war).awaited, KIND.situation(scene.war).coming) == ((0,), (1, 2, 3))
    assert "Free Worlds spends the budget" in scene.read("stealth", MINERS).refused[0].reason
    after = scene.play()
    assert [sum(each.ships.count for each in after.war.commanded_by(side)) for side in (0, 2, 3)] == [110] * 3
    assert "St. Anne's Miners: F3 and F4." in after.report


def test_each_orders_only_its_own_fleets():
    assert proof.orders_text(ALLIED.read("all attack C4").orders) == "F1 attack C4; F3 attack C4"
    assert [row.code for row in KIND.roster(ALLIED.war, MINERS)] == ["F2"]
    for typed in ("F2 attack C4", "2nd Fleet hold", "F1 merge into F2"):
        assert "F2 is commanded by St. Anne's Miners" in ALLIED.read(typed).refused[0].reason
    assert "Free Worlds sets them" in ALLIED.read("hold to the end", MINERS).refused[0].reason
    forged = {REBELS: ALLIED.read("F2 move Edge", MINERS).orders}
    assert KIND.advance(ALLIED.war, forged, Dice(b"")).fleets["F2"].at == "Rim"


def test_they_fight_and_land_as_one_and_share_the_prizes():
    after = ALLIED.order("F2 attack C4", MINERS).play("F1 attack C4")
    assert (after.held, {prize.fleet for prize in after.war.prizes}) == ("C4", {"F1", "F2"})
    assert [event.title for event in after.events if event.kind == "orders"] == [SIDES[0], *SIDES[2:], "Empire"]


def test_a_detachment_stays_in_its_command():
    assert ALLIED.order("F2 split 10", MINERS).play()["F4"].command == MINERS


@pytest.mark.parametrize(
    ("typed", "side"),
    [
        ("F3 give to Miners", MINERS),
        ("give F3 to the miners", MINERS),
        ("hand F3 over to St Anne's Miners", MINERS),
        ("F3 transfer to Red and Gold", GOLD),
        ("F3 passes to St. Anne's Miners", MINERS),
    ],
)
def test_a_fleet_is_handed_over_once_it_has_followed_its_order(typed, side):
    after = ALLIED.play(f"F3 move Edge\n{typed}")
    assert (after["F3"].at, after["F3"].command) == ("Edge", side)
    assert f"Free Worlds handed F3 over to {SIDES[side]}." in after.report


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("F3 give to the Empire", 'I did not understand "empire"'),
        ("F3 move to Miners", "no place to go"),
        ("F3 give to Vesper", "A whole fleet is handed over"),
        ("F3 give 10 ships to Miners", "only when they merge or split"),
    ],
)
def test_a_bad_hand_over_names_its_cause(typed, cause):
    assert cause in ALLIED.read(typed).refused[0].reason


def test_a_command_can_share_its_name_with_a_colony():
    after = ALLIED.change(sides=(*SIDES[:3], "Vesper")).play("F3 give to Vesper\nF1 besiege Vesper")
    assert (after["F3"].command, "F1: besiege Vesper (C2)" in after.report) == (GOLD, True)


def test_the_menu_hands_over_and_a_command_is_awaited_only_while_it_has_a_fleet():
    assert KIND.situation(ALLIED.war).awaited == (REBELS, GOVERNMENT, MINERS)
    offered = {each.label: each.text for each in KIND.choices(ALLIED.war, MINERS, ("F2",), {})}
    assert not [label for label in offered if label.startswith("Merge")]
    after = ALLIED.order(f"F2 {offered['Give to Red and Gold']}", MINERS).play()
    assert KIND.situation(after.war).awaited == (REBELS, GOVERNMENT, GOLD)


def test_every_command_is_offered_the_same_courses_and_can_be_played_at_random():
    alike = month(sides=SIDES).fleet("Rim", 60, 40).fleet("Rim", 60, 40, command=MINERS).war
    first, second = (
        [each.text for each in KIND.choices(alike, side, (code,), {}) if not each.text.startswith("give")]
        for side, code in ((REBELS, "F1"), (MINERS, "F2"))
    )
    assert "attack C4" in first
    assert first == second
    assert list(KIND.random_orders(alike, MINERS, Dice(b""))) == ["F2"]


def test_a_hand_over_can_be_taken_back_alone():
    standing = ALLIED.read("F3 move Edge\nF3 give to Miners").orders
    assert KIND.read(ALLIED.war, REBELS, "F3 do not give", standing).cancelled == {"F3>command"}


def test_a_command_is_told_when_it_has_no_fleet_left():
    after = ALLIED.order("F2 give to Free Worlds", MINERS).play()
    assert "St. Anne's Miners has no fleet left" in after.report
    assert "no fleet left" not in after.play().report


@pytest.mark.parametrize("name", ["C4", "Hold", "Fleet 2"])
def test_a_command_cannot_have_a_name_that_would_be_read_as_an_order(name):
    with pytest.raises(Refusal, match="would be read as part of an order"):
        KIND.edit(ALLIED.war, Edit("Side: Red and Gold", "name", name))
    with pytest.raises(Refusal, match="would be read as part of an order"):
        scenario.settle({"sides": [name, "Empire"], "allies": ["Gold"]})
    assert scenario.settle({"sides": [name, "Empire"]})["sides"][0] == name


def test_a_command_that_gives_up_is_told_who_fights_on_and_can_still_choose_an_heir():
    assert "your fleets pass to St. Anne's Miners" in str(ALLIED.read("surrender").remarks)
    assert not ALLIED.read("surrender", GOVERNMENT).remarks
    after = ALLIED.play("F3 give to Red and Gold\nsurrender confirm")
    assert (after["F1"].command, after["F3"].command) == (MINERS, GOLD)
    assert "Free Worlds handed F3 over to Red and Gold." in after.report


def test_they_win_together():
    result = KIND.situation(ALLIED.play(government="surrender confirm").war).result
    assert (result.winner, result.allies) == (REBELS, (MINERS, GOLD))


def test_one_that_surrenders_leaves_its_fleets_to_the_others_until_the_last_does():
    after = ALLIED.play("surrender confirm")
    assert (after.war.ending, KIND.situation(after.war).playing) == (None, (1, 2, 3))
    assert [row.code for row in KIND.roster(after.war, MINERS)] == ["F1", "F2", "F3", "directives"]
    assert load_state(KIND, KIND.form.dump(after.war)) == after.war
    over = after.order("surrender confirm", MINERS).order("surrender confirm", GOLD).play()
    assert KIND.situation(over.war).result.winner == GOVERNMENT


def test_the_computer_can_play_any_of_them():
    war, dice = budgeting().change(sides=SIDES).play().war, Dice(b"allies")
    for _ in range(4):
        orders = KIND.computers(war, KIND.situation(war).awaited, dice)
        assert not [each for side, own in orders.items() for each in own.values() if KIND.objection(war, side, each)]
        war = KIND.advance(war, orders, dice)
    assert war.pinned


def test_a_moderator_can_move_a_fleet_between_them_and_a_modifier_for_one_helps_all():
    war = KIND.edit(ALLIED.war, Edit("F1", "command", "gold")).state
    assert war.fleets["F1"].command == GOLD
    assert KIND.edit(war, Edit("Side: Red and Gold", "new fleet", "9")).state.fleets["F4"].command == GOLD
    war = KIND.edit(war, Edit("C4", "modifier", "Miners +2: a tip")).state
    assert [value for _, value in war.adjustment(REBELS, "C4")] == [2]
    with pytest.raises(Refusal, match="no rebel command"):
        KIND.edit(war, Edit("F1", "command", "Empire"))


def test_the_briefing_the_odds_and_the_map_say_whose_fleets_are_whose():
    seen = KIND.known(ALLIED.war, MINERS)
    own, others = KIND.briefing(seen, MINERS).sections[:2]
    assert ([row.code for row in own.rows], others.rows[0].detail[:12]) == (["F2"], "Free Worlds:")
    odds = KIND.odds(seen, MINERS, ALLIED.read("F2 attack C4", MINERS).orders, Dice(b""))
    assert "The other commands hold" in odds.sections[0].note
    stars = KIND.view(seen).map
    assert [stars.commands[each.command] for each in stars.rim] == [SIDES[0], SIDES[2], SIDES[0]]
