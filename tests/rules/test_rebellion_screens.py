"""The rebellion's screens warn of what a newcomer would not foresee, and what they say comes true."""

import re

from bot.rules.battles.ships import Ships
from bot.rules.dice.stream import Dice
from bot.rules.rebellion.border import has_net, open_ends
from bot.rules.rebellion.war import REBELS, Prize
from tests.rules.rebels import KIND, budgeting, month

LANDINGS = "F1 and F2 besiege A1\nF3 land B1\nF4 land C2\nF5 land D1"
OUTFITTED = budgeting().play("troops 120, stealth, ships 270")
BESIEGING = OUTFITTED.play("F1 and F2 move Edge\nF3 attack B1\nF4 attack C2\nF5 attack D1\nF3 picket 1")
LANDED = BESIEGING.play(LANDINGS, "G1 hold")


def words(view):
    rows = [each for section in view.sections for row in section.rows for each in (row, *row.rows)]
    return "\n".join([*(section.note for section in view.sections), *(f"{row.name}: {row.detail}" for row in rows)])


def seen(scene):
    return KIND.known(scene.war, REBELS)


def briefing(scene):
    return words(KIND.briefing(seen(scene), REBELS))


def receipt(scene, text):
    return "\n".join(KIND.read(seen(scene), REBELS, text, {}).remarks)


def odds(scene, text, seed=b"odds"):
    return KIND.odds(seen(scene), REBELS, scene.read(text).orders, Dice(seed))


def test_a_strike_fleet_that_drops_out_of_sight_is_not_forgotten():
    assert "It last showed G1 as the month began: 50 ships (2 heavy, 8 medium), at Halcyon (A2)." in LANDED.report
    assert re.search(r"may still be there.*could hit.*Lantern \(\d+ ships\)", briefing(LANDED))
    assert re.search("cannot see could hit.*Lantern", receipt(LANDED, "F1 picket 2"))
    assert "cannot see" not in receipt(LANDED, "F3 attack B2\nF4 attack C4\nF5 attack D3")


def test_the_warning_is_the_same_with_no_strike_fleet_about():
    alone = LANDED.change(fleets={fleet.code: fleet for fleet in LANDED.war.fleets_of(REBELS)})
    assert LANDED.strikes
    assert briefing(alone) == briefing(LANDED)


def test_a_receipt_says_that_landings_end_the_sieges_that_uphold_a_blockade():
    needs = "needs a siege or an attack by 25 ships in B, C and D."
    assert f"you take (B1, C2 and D1) stops counting: next month it {needs}" in receipt(BESIEGING, LANDINGS)
    assert "stops counting" not in receipt(BESIEGING, "F1 and F2 besiege A1")
    assert f"The blockade of the capital held last month. This month it {needs}" in KIND.goal(seen(LANDED), 0).progress


def test_the_budget_says_what_it_makes_and_what_a_landing_needs():
    told = receipt(budgeting(), "troops 120, stealth, ships 270")
    assert "5 fleets of about 54, with an army of 24 each" in told
    assert "buy 130 troops" in told
    assert {fleet.army.size for fleet in budgeting().play("troops 130, stealth, ships 270").war.fleets_of(REBELS)} == {
        26
    }
    assert "to land" not in receipt(budgeting(), "troops 130, stealth, ships 270")
    assert "330 ships: 6 fleets" in briefing(budgeting())
    assert "100 points each, up to 4, default 4" in briefing(budgeting())
    assert "400 points, default no" in briefing(budgeting())


def test_the_odds_of_an_attack_that_would_not_land_give_those_of_landing():
    assert re.search(r"colony under 5% \((over|about) 9\d% if you order land\)", words(odds(OUTFITTED, "F3 attack B1")))
    assert "order land" not in words(odds(OUTFITTED, "F3 and F4 attack B1"))


def test_refitting_ships_have_a_date_and_keep_it():
    assert "ships refitting until the end of month 3" in briefing(BESIEGING)
    assert "refitted" not in LANDED.report
    assert "refitted ships joined F4" in LANDED.play().report


def test_the_net_is_foreseen_to_go_down_and_the_report_says_why():
    assert "your net goes down: the new border would need 2 more pickets" in receipt(BESIEGING, LANDINGS)
    assert "net is down, as the border grew to 3 regions. It needs 2 more pickets." in LANDED.report
    assert "net goes down" not in receipt(BESIEGING, f"{LANDINGS}\nF1 picket 1\nF2 picket 1")


def test_a_strike_says_who_fought_what_the_pickets_lost_and_where_the_survivors_are():
    scene = month().holding("C4").fleet("C4", 30).fleet("Rim", 25).pickets(1).strike_fleet("C2", 100)
    assert "None is spare" in briefing(scene)
    after = scene.change(prizes=(Prize(11, "F1", Ships(light=7)),)).play(government="G1 attack C4")
    assert "G1 attacked F1 and 1 picket." in after.report
    assert "The pickets lost 5 ships." in after.report
    assert "net is down, as pickets were lost" in after.report
    assert "The Government stays here with" in after.report
    assert after["G1"].at == "C4"
    blind = scene.pickets(0).play(government="G1 attack C4")
    assert "An unidentified strike fleet attacked F1." in blind.report
    assert "G1" not in blind.report


def test_a_strike_that_meets_nobody_does_not_give_away_its_size():
    scene = month().holding("C4").region("C4", bases=()).fleet("Rim", 30).strike_fleet("C2", 77)
    assert "77" not in scene.play(government="G1 attack C4").report


def test_a_fleets_losses_and_refits_are_told_in_their_order():
    scene = month().fleet("Rim", 60).change(prizes=(Prize(11, "F1", Ships(light=7)),)).play("F1 attack C4")
    lost, now = re.search(
        r"F1 lost (\d+) ships. Then 7 refitted ships joined it. It now has (\d+)", scene.report
    ).groups()
    assert 60 - int(lost) + 7 == int(now)


def test_an_open_end_comes_with_its_cost_and_a_fix_that_works():
    scene = month().holding("C4").fleet("C4", 12).fleet("Rim", 60).pickets(1)
    assert "2 colonies this month. Keep 25 ships there, or post 2 more pickets." in receipt(scene, "F1 hold")
    assert not scene.play().held
    closed = scene.play("F2 picket 2")
    assert (closed.held, open_ends(closed.war), has_net(closed.war)) == ("C4", [], True)


def test_fleets_bound_for_the_capital_are_told_how_little_they_can_reach_from_it():
    assert "can reach only A2, A3 or the Edge" in receipt(BESIEGING, "F1 besiege A1")
    assert "can reach only A2, A3 or the Edge" in KIND.not_offered(seen(LANDED), REBELS, ("F1",))[0]
    assert "can reach only" not in receipt(month().holding("A2 B1").fleet("A2", 100), "F1 besiege A1")


def test_the_goal_beside_a_sides_orders_agrees_with_them():
    goal = KIND.goal_with(seen(BESIEGING), REBELS, BESIEGING.read(LANDINGS).orders)
    assert "holds this month" in goal.outlook[0]
    assert "blockade" not in " ".join(goal.progress)
    orders = LANDED.read("F3 attack B2\nF4 attack C4\nF5 attack D3\nF1 picket 2").orders
    short = 100 - (LANDED.war.ships_at(REBELS, "A1") - 10)
    assert KIND.goal_with(seen(LANDED), REBELS, orders).outlook[0].endswith(f"needs {short} more ships there.")


def test_a_colony_that_has_built_is_never_shown_as_easier():
    scene = month(3).fleet("Rim", 42, 18)
    for seed in range(3):
        ((row,),) = (section.rows for section in odds(scene, "F1 land C4", bytes([seed])).sections)
        built, bare = ([int(each) for each in re.findall(r"\d+", case.detail)] for case in row.rows or (row, row))
        assert built[0] == bare[0]
        assert built[1] <= bare[1]


def test_a_word_is_explained_where_it_first_appears():
    assert "pirates (captured ships that you had no crew for)" in " ".join(KIND.goal(seen(budgeting()), REBELS).aim)
    assert "pickets (patrols of 5 ships on your border)" in briefing(budgeting())
    assert "outposts grow" in briefing(OUTFITTED)
    assert "how all your fleets fight" in briefing(OUTFITTED)
    assert all(choice.hint for choice in KIND.choices(seen(OUTFITTED), REBELS, ("directives",), {}))
    assert "Prizes: 25 captured ships crewed" in BESIEGING.report
    assert "hull" not in BESIEGING.report + briefing(BESIEGING)
    assert "ion cannon: guns" in LANDED.report


def test_battles_that_go_alike_are_told_in_full_once():
    assert BESIEGING.report.count("No landing") == 1
    assert BESIEGING.report.count("The rest went as at Lantern (B1).") == 2
    assert BESIEGING.report.count("Against the guarding fleet") == 3


def test_a_fleets_menu_offers_a_siege_only_where_an_attack_would_land():
    texts = [choice.text for choice in KIND.choices(seen(BESIEGING), REBELS, ("F4",), {})]
    assert {"attack B2", "land C2", "threaten C2"} <= set(texts)
    assert not [text for text in texts if text in ("besiege B2", "besiege C4")]
    assert "besiege C4" in [choice.text for choice in KIND.choices(month().fleet("Rim", 50, 26).war, 0, ("F1",), {})]
