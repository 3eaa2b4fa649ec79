"""A section for each rule of the monthly war."""

from dataclasses import replace

import pytest

from bot.rules.battles.ships import GOVERNMENT_FLEET, Ships
from bot.rules.battles.starbase import Starbase
from bot.rules.rebellion.border import border, ends, has_net, open_ends
from bot.rules.rebellion.space import NEIGHBOURS, REGIONS, SQUARES, quadrant
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Army, Directives, Outfit, Outpost
from tests.rules.rebels import KIND, TRAINED, budgeting, month

OUTER = " ".join(code for code in REGIONS if code[0] != "A")
ALL_BUT_THE_CAPITAL = " ".join(REGIONS[1:])


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_map_is_four_quadrants_of_colonies_with_the_capital_in_the_outer_corner_of_a():
    war = budgeting().war
    assert [SQUARES[code] for code in ("A1", "B2", "C4", "D3")] == [(0, 0), (0, 3), (3, 3), (3, 0)]
    assert len(war.regions) == 16
    assert all(region.guard == GOVERNMENT_FLEET and region.outpost.size for region in war.regions.values())
    assert [len(region.bases) for region in war.regions.values()] == [3] + [1] * 15


# Deep space, and the way to a colony


def test_a_deep_space_battle_moves_no_border():
    after = month().fleet("Rim", 30, troops=60).strike_fleet("C4", 100).play("F1 attack C4", "G1 hold")
    assert "In deep space: the Government won" in after.report
    assert (after.held, after["C4"].guard) == ("", GOVERNMENT_FLEET)


def test_its_winner_goes_on_to_the_guarding_fleet_the_starbase_and_the_outpost_and_redraws_the_border():
    after = month().fleet("Rim", 200, troops=60).strike_fleet("C4", 25).play("F1 attack C4", "G1 hold")
    assert in_order(after.report, "In deep space: the rebels won", "guarding fleet", "took a starbase", "Landing")
    assert border(after.war) == ["C4"]


def test_no_troops_land_until_the_starbase_is_taken():
    after = month().fleet("Rim", 12, troops=200).play("F1 land C4")
    assert "Landing" not in after.report
    assert after["C4"].outpost.size >= Outpost().size


def test_fleets_that_attack_each_others_bases_meet_on_the_way():
    after = month().holding("C4").fleet("C4", 200).strike_fleet("C2", 25).play("F1 attack C2", "G1 attack C4")
    assert in_order(after.report, "met F1 on the way from Far Reach (C4): the rebels won", "guarding fleet")
    assert after.held == "C4"


def test_a_government_winner_is_reinforced_and_goes_for_the_colonies_it_lost():
    scene = month().holding("C2 C3 C4").pickets(0).fleet("C2", 30).fleet("C3", 30).strike_fleet("C1", 75)
    after = scene.play()
    assert "Ships lost: the Government 0 " not in after.report
    assert (after.held, after.strikes) == ("C3 C4", [75])
    assert KIND.defaults(after.war, GOVERNMENT)["G1"].targets in (("C3",), ("C4",))


def test_a_beaten_strike_fleet_goes_home():
    after = month().holding("C4").fleet("C4", 200).pickets(1).strike_fleet("C2", 100).play()
    assert "as the Government withdrew" in after.report
    assert after.play()["G1"].at == "A1"


# Standing directives


def test_directives_bind_every_attack_of_a_wave():
    scene = month(1).fleet("Rim", 100, troops=60).fleet("Rim", 100, troops=60)
    asked, unasked = (scene.play(f"F1 attack C4\nF2 attack D3\n{each}") for each in ("", "do not ask for surrender"))
    assert "surrender" not in unasked.report.split("Landing", 1)[1].split("Rebels")[0].replace("fleet surrendered", "")
    assert unasked.report.count("the outpost was overrun") == 2
    assert not unasked.war.directives.ask
    assert asked.war.directives.ask


def test_an_outpost_surrenders_only_if_asked():
    scene = month().fleet("Rim", 100, troops=40).region("C4", outpost=Outpost(infantry=10, vehicles=10))
    assert "the outpost surrendered" in scene.play("F1 land C4").report
    assert "the outpost surrendered" not in scene.change(directives=Directives(ask=False)).play("F1 land C4").report


def test_without_a_command_crew_the_starbase_is_shelled_and_not_boarded():
    after = month(directives=Directives(crew=False)).fleet("Rim", 150).play("F1 besiege C4")
    assert "1 starbase exploded" in after.report
    assert after["C4"].bases == ()


def test_boarders_go_straight_for_the_control_center_or_meet_everyone():
    scene = month().fleet("Rim", 150)
    assert "Government: 3 infantry" in scene.play("F1 besiege C4").log
    assert "Government: 30 infantry" in scene.change(directives=Directives(straight=False)).play("F1 besiege C4").log


def test_a_fleet_told_to_hold_to_the_end_neither_withdraws_nor_surrenders():
    scene = month().fleet("Rim", 30).fleet("Rim", 5)
    assert scene.play("F1 attack C4")["F1"].at == "Rim"
    assert "F1" not in scene.change(directives=Directives(hold=True)).play("F1 attack C4").war.fleets


def test_directives_change_between_waves_only_with_a_net():
    scene = month().holding("C4").fleet("C4", 30)
    assert "Without a communications net" in scene.read("hold to the end").refused[0].reason
    assert scene.pickets(1).play("hold to the end").war.directives.hold


def test_spies_silence_a_starbase_only_before_the_war_and_never_in_a_recaptured_one():
    first, later = (month(number).fleet("Rim", 100).play("F1 besiege C4").log for number in (1, 11))
    assert "Spies have silenced" in first
    assert "Spies have silenced" not in later
    assert "Spies let them in" in later
    assert "Spies" not in month().region("C4", recaptured=True).fleet("Rim", 100).play("F1 besiege C4").log


# The border and the net


@pytest.mark.parametrize(
    ("ships", "pickets", "comms", "is_up"),
    [(10, 2, True, True), (9, 2, True, False), (10, 1, True, False), (10, 2, False, False)],
)
def test_the_net_needs_a_fleet_and_a_picket_for_each_border_region(ships, pickets, comms, is_up):
    scene = month(outfit=replace(TRAINED, comms=comms)).holding("C2 C3 C4").fleet("C2", 30).fleet("C3", ships)
    assert has_net(scene.pickets(pickets).war) is is_up


def test_with_a_net_the_rebels_are_warned_and_reinforce():
    scene = month(1).holding("C2 C4").fleet("C2", 30).fleet("C4", 120).pickets(2).play()
    assert "The net reports\nG1: 50 ships" in scene.report
    after = scene.play()
    assert "Warned by the net, F2 came to help" in after.report
    assert (after.held, after["F2"].at) == ("C2 C4", "C4")


def test_help_goes_to_the_largest_strike_and_a_net_mended_this_month_gives_it():
    scene = month().holding("C2 C3 C4").fleet("C2", 25).fleet("C3", 25).fleet("C4", 200).strike_fleet("C1", 75)
    after = scene.play("F3 picket 2", "G1 attack C3\nG1 split 1 attack C2")
    assert after.held == "C2 C3 C4"
    assert in_order(after.report, "Nadir (C3)", "F3 came to help", "Vesper (C2)")


def test_without_a_net_a_fleet_in_sight_has_no_code_to_tell_how_many_others_there_are():
    scene = month().fleet("A1", 30).strike_fleet("B3", 10).strike_fleet("A1", 50)
    assert [(row.code, row.name) for row in KIND.view(KIND.known(scene.war, None)).sections[1].rows] == [
        ("G?", "A strike fleet")
    ]


def test_without_one_they_learn_nothing_and_are_struck_at_five_to_one():
    scene = month(1).holding("C2 C4").fleet("C2", 30).fleet("C4", 120).play()
    assert scene.strikes == [50]
    assert "G1" not in scene.report
    assert not KIND.known(scene.war, REBELS).fleets_of(GOVERNMENT)
    after = scene.play()
    assert "Unwarned, and struck at 5:1" in after.report
    assert "Government: 50 ships (2 heavy, 8 medium), +4 for a veteran commander\nRebels: 10 ships" in after.log
    assert "came to help" not in after.report


@pytest.mark.parametrize("pickets", [0, 1])
def test_only_with_a_net_are_ships_salvaged_and_do_colonies_send_crews_and_troops(pickets):
    scene = month(crews=0).holding("C4").fleet("C4", 30).fleet("Rim", 99).pickets(pickets)
    after = scene.play("F2 besiege D3")
    assert (len(after.war.prizes), after.war.crews, after["F2"].army.size) == (pickets, 4 * pickets, 2 * pickets)
    assert ("no rebel ship was salvaged" in after.report) == ("sent no crews" in after.report) == (not pickets)


# The ends of the border


def column():
    """A border down the right of the map, with its ends at B2 and C4."""
    return month().holding("B2 B4 C2 C4").fleet("B2", 25)


def test_an_open_end_is_turned_and_two_colonies_behind_it_are_retaken():
    scene = column().fleet("C4", 24)
    assert (ends(scene.war), open_ends(scene.war)) == (["B2", "C4"], ["C4"])
    after = scene.play()
    assert after.held == "B2 B4"
    assert "came round the open end of the border at Far Reach (C4)" in after.report
    assert after["F2"].at in ("B4", "Rim")


def test_only_colonies_behind_that_end_are_retaken():
    assert month().holding("B1 C4").fleet("B1", 300).fleet("C4", 10).play().held == "B1"


def test_an_end_that_no_report_has_named_is_not_turned():
    scene = month().holding("C4").fleet("C4", 10).fleet("Rim", 30).fleet("C3", 30)
    after = scene.region("C3", orbit=REBELS, guard=Ships(), starved_for=4).play("F2 move C4")
    assert after.play("F3 move Rim").held == after.held == "C3 C4"


def test_a_full_fleet_holds_an_end():
    assert column().fleet("C4", 25).play().held == "B2 B4 C2 C4"


def test_so_do_pickets_that_run_five_sectors_past_government_space():
    assert column().pickets(4 + 2).play().held == "B2 B4 C2 C4"
    assert column().pickets(4 + 1).play().held == "B2 B4"


def test_an_end_that_opens_is_turned_only_the_next_month_and_can_be_closed_until_then():
    opened = column().fleet("C4", 25).play("F2 move Rim")
    assert opened.held == "B2 B4 C2 C4"
    assert "The border is open at Far Reach (C4)" in opened.report
    assert opened.play().held == "B2 B4"
    assert opened.play("F2 move C4").held == "B2 B4 C2 C4"


# Surrender and rescue


def struck_colony():
    return month().holding("C4").pickets(3).fleet("Rim", 200).strike_fleet("C2", 75)


def test_an_army_under_a_retaken_starbase_surrenders_and_the_base_is_whole():
    after = struck_colony().play()
    assert (after.held, after["C4"].garrison.size, after["C4"].bases[0].damage) == ("", 2, 0)


def test_told_not_to_it_is_destroyed_from_orbit():
    after = struck_colony().change(directives=Directives(hold=True)).play()
    assert "destroyed from orbit" in after.report
    assert not after["C4"].garrison


def test_the_rebels_rescue_their_army_and_it_fights_at_minus_one():
    scene = month().region("C4", garrison=Army(40, 5), outpost=Outpost(0, 0, 0, 0)).fleet("Rim", 200)
    rescued = scene.play("F1 attack C4")
    assert rescued["F1"].army == Army(38, 5, rescued=True)
    assert "-1 for a rescued army" in rescued.play("F1 land C3\nF1 picket 3").log


def test_the_government_rescues_its_outpost():
    after = struck_colony().region("C4", outpost=Outpost(20, 0, 0, 0)).play()
    assert after["C4"].outpost.rescued
    assert after["C4"].outpost.infantry in (30, 31)


def test_a_siege_forces_a_surrender_in_its_fifth_month():
    first = month(15).fleet("Rim", 100).play("F1 besiege C4")
    assert [first.held, first.wait(3).held, first.wait(4).held] == ["", "", "C4"]


@pytest.mark.parametrize(("ships", "held"), [(1, ""), (24, ""), (25, "C4")])
def test_a_siege_takes_a_full_fleet_and_is_lifted_with_less(ships, held):
    scene = month().besieging("C4", starved_for=4).fleet("C4", 60)
    orders = f"F1 split {ships} besiege C4\nF1 move Rim"
    assert ("keep up the siege of Far Reach" in str(scene.read(orders).remarks)) == (not held)
    after = scene.play(orders)
    assert (after.held, after["C4"].is_cut_off, after["F2"].at) == (held, False, held or "Rim")


def test_so_does_the_governments():
    scene = month().holding("C4").region("C4", bases=(), orbit=GOVERNMENT, starved_for=4).pickets(3).fleet("Rim", 25)
    after = scene.strike_fleet("C4", 1).play()
    assert (after.held, after["C4"].is_cut_off, "The siege is lifted" in after.report) == ("C4", False, True)


@pytest.mark.parametrize("besiegers", ["F1 hold", "F1 besiege C4", "F1 threaten C4"])
def test_an_attack_lands_with_the_troops_of_the_besiegers_or_says_why_not(besiegers):
    scene = month().besieging("C4").fleet("C4", 30, troops=16)
    assert "Losses: the rebels" in scene.fleet("Rim", 30, troops=13).play(f"{besiegers}\nF2 attack C4").report
    short = scene.fleet("Rim", 30, troops=9)
    assert "an army of 25, and an attack needs 26" in short.read(f"{besiegers}\nF2 attack C4").remarks[0]
    assert "No landing: an army of 25, against an outpost of 13" in short.play(f"{besiegers}\nF2 attack C4").report


def test_and_with_those_of_the_blockade():
    scene = month().fleet("A1", 100, troops=70).fleet("Edge", 300, troops=30)
    assert "of 100, the outpost" in scene.play("F2 attack A1").report


def test_a_siege_that_is_left_lapses_and_the_starbase_has_no_spies_again():
    after = month().fleet("Rim", 100).play("F1 besiege C4").play("F1 move Rim")
    assert (after["C4"].is_cut_off, after["C4"].starved_for, after["C4"].recaptured) == (False, 0, True)


def test_the_threat_of_bombardment_works_half_the_time():
    scene = month().fleet("Rim", 100)
    results = [scene.play("F1 threaten C4", seed=seed)["C4"] for seed in range(40)]
    assert 12 <= sum(region.holder == REBELS for region in results) <= 28
    assert all(region.cowed == (region.holder == REBELS) for region in results)


def test_with_no_starbase_to_retake_the_government_needs_a_threat_or_a_siege():
    scene = struck_colony().region("C4", bases=())
    reports = [scene.play(seed=seed).report for seed in range(8)]
    assert {"gave in" in report for report in reports} == {True, False}
    assert all("" in (after.held, after.wait(4).held) for after in (scene.play(seed=seed) for seed in range(8)))


# Prizes and pirates


def test_disabled_government_ships_rejoin_as_rebel_ships_in_two_months():
    won = month(1, adjustments=(0, -10), crews=30).fleet("Rim", 200).play("F1 besiege C4")
    later = [scene["F1"].ships for scene in (won, won.play(), won.wait(2, government=""))]
    assert [(ships.heavy, ships.medium) for ships in later[:2]] == [(0, 0), (0, 0)]
    assert (later[2].heavy, later[2].medium) == (1, 4)
    assert (won.war.crews, won.war.pirates) == (5, 0)


def test_without_spare_crews_they_become_pirates():
    won = month(1, crews=10).fleet("Rim", 200).play("F1 besiege C4")
    assert (won.war.crews, won.war.pirates) == (0, 15)


# What the Government builds


def test_outposts_gain_a_mobile_member_a_month_and_perhaps_infantry_and_those_in_a_gain_more():
    after = month(1).fleet("Rim", 25).play()
    outer = [after[code].outpost for code in OUTER.split()]
    assert {outpost.vehicles for outpost in outer} == {2}
    assert {outpost.infantry for outpost in outer} == {10, 11}
    assert after["A2"].outpost.vehicles == 3


def test_a_builds_toward_a_fleet_in_every_sector():
    scene = month().fleet("Rim", 25).region("A3", guard=Ships.standard(223)).play()
    assert [scene[code].guard.count for code in ("A2", "A3", "B1")] == [33, 9 * 25, 25]


def test_after_month_6_upgrades_counter_what_the_rebels_field():
    sixth, seventh = (month(n, outfit=Outfit(stealth=True)).fleet("Rim", 250).play("F1 besiege C4") for n in (6, 7))
    assert "+2 for stealth" in sixth.log
    assert "+1 for stealth against upgraded sensors" in seventh.log
    assert (sixth["B1"].outpost.air, seventh["B1"].outpost.air) == (0, 1)


def test_government_troops_gain_morale_once_a_rebel_defeat_is_known():
    scene = month().fleet("Rim", 10).fleet("Rim", 200, troops=60)
    assert "rebel defeats" not in scene.play("F2 attack C4").log
    assert "+1 for known rebel defeats" in scene.play("F1 attack D3").play("F2 attack C4").log


def test_damaged_starbases_mend_one_percent_a_week():
    assert month().fleet("Rim", 25).region("B1", bases=(Starbase(30_000),)).play()["B1"].bases[0].percent == 26


# Counter-strikes


def musters(scene, months, each_month=lambda scene: scene):
    """For each month in which a new fleet is ready to strike: its size, and the quadrant that it goes for."""
    found = {}
    for _ in range(months):
        scene = each_month(scene).play(government="all hold")
        for fleet in scene.war.fleets_of(GOVERNMENT):
            order = KIND.defaults(scene.war, GOVERNMENT)[fleet.code]
            found[scene.war.month] = fleet.ships.count, quadrant((*order.targets, fleet.at)[0])
            scene = replace(scene, war=scene.war.with_fleets(replace(fleet, ships=Ships())))
    return found


def test_a_double_fleet_strikes_in_months_2_3_and_4_at_the_nearest_border_and_then_into_each_other_quadrant():
    scene = month(1).holding("C4 D3").pickets(6).fleet("Rim", 25)
    assert musters(scene, 30) == {2: (50, "D"), 3: (50, "C"), 4: (50, "B")}


def test_triple_fleets_follow_in_months_6_8_and_10_if_the_rebels_still_advance():
    scene = month(4).holding("C4").pickets(3).fleet("Rim", 25)
    advancing = musters(scene, 12, lambda scene: scene.change(last_advance=scene.war.month))
    assert advancing == {6: (75, "C"), 8: (75, "C"), 10: (75, "C")}
    assert musters(scene.change(last_advance=4), 12) == {6: (75, "C")}


def test_100_ships_follow_in_months_14_and_25_if_the_rebels_field_triple_fleets():
    scene = month().holding("C4").pickets(9)
    assert not scene.fleet("Rim", 74).play("F1 besiege D3").war.triple_fleets
    fielded = scene.fleet("Rim", 75).play("F1 besiege D3").play("F1 move Rim")
    assert musters(fielded, 15) == {14: (100, "C"), 25: (100, "C")}


# Ion cannon and platforms


def test_once_the_border_touches_a_each_colony_there_builds_an_ion_cannon_every_two_months():
    far, touching = (month().holding(code).pickets(3).fleet("Rim", 25).wait(4) for code in ("B2", "B1"))
    assert [far[code].cannon for code in ("A1", "A4")] == [0, 0]
    assert [touching[code].cannon for code in ("A1", "A2", "A3", "A4", "B2")] == [2, 2, 2, 2, 0]


def test_a_third_of_them_bear_and_none_is_attacked_while_the_guarding_fleet_lives():
    after = month().region("A2", cannon=6, guard=Ships.standard(200)).fleet("Edge", 60).play("F1 attack A2")
    assert "ion cannon destroy 2 ships" in after.log
    assert after["A2"].cannon == 6


def test_after_month_30_an_orbital_platform_every_six_months_and_four_at_most():
    scene = month(25, month_limit=100).holding("B1").pickets(3).fleet("Rim", 25)
    assert [scene.wait(months)["A3"].platforms for months in (11, 12, 18, 40)] == [0, 1, 2, 4]


def test_if_the_capital_is_attacked_only_it_is_fortified_and_three_times_as_fast():
    after = month().holding("B1").pickets(3).fleet("Edge", 10).fleet("Rim", 25).play("F1 attack A1").wait(3)
    assert [after[code].cannon for code in ("A1", "A2")] == [6, 0]


# A surrounded


def test_with_a_surrounded_the_government_gives_up_the_outer_quadrants_and_only_defends():
    scene = month(1).holding("B1 B3 D1 D2").fleet("Rim", 25).strike_fleet("A4", 50)
    after = scene.wait(3)
    assert (after.held, after.strikes, quadrant(after["G1"].at)) == ("B1 B3 D1 D2", [50], "A")
    assert after["C4"].outpost == Outpost()


def test_until_then_it_keeps_flanking():
    assert len(month().holding("B1 B3 D1").fleet("Rim", 25).play().war.held_by(REBELS)) < 3


# Cutting through, and the way round


def test_a_fleet_that_cuts_through_meets_five_ships_a_sector_and_two_fleets_a_region():
    scene = month().fleet("Rim", 400)
    assert "beyond Government space" in scene.read("F1 attack A4").refused[0].reason
    after = scene.play("F1 attack A4 through")
    assert (after.report.count("A patrol barred"), after.report.count("Two fleets barred")) == (6, 2)
    assert after.log.count("Government: 5 ships") == 6
    assert after.log.count("Government: 50 ships") == 2
    assert after["F1"].at == "A4"


def test_a_fleet_that_cannot_get_through_stays_where_it_was():
    after = month().fleet("Rim", 45).play("F1 attack C1 through")
    assert "the way is barred" in after.report
    assert after["C1"].guard == GOVERNMENT_FLEET


def test_the_way_round_the_outer_edge_of_a_is_far_easier():
    scene = month().fleet("Rim", 100)
    assert "Move to the Edge first" in scene.read("F1 attack the capital").refused[0].reason
    around = scene.play("F1 move Edge")
    assert around.report.count("barred") == 1
    assert "barred" not in around.play("F1 besiege A1").report


# The siege of the capital


def besieging(ships, *attacks):
    scene = month(2).holding("C4").pickets(3).fleet("A1", ships).strike_fleet("C2", 50).change(home_touched=True)
    for _ in attacks:
        scene = scene.fleet("Rim", 120)
    orders = (f"F{number} besiege {code}" for number, code in enumerate(attacks, 2))
    return scene.play("\n".join(("F1 besiege A1", *orders)))


def test_100_ships_at_the_capital_with_attacks_in_all_three_outer_quadrants_stop_everything():
    after = besieging(100, "B2", "C3", "D3")
    assert (after.held, after.strikes) == ("C4", [50])
    assert after["A2"] == replace(month()["A2"])
    assert "to help" not in after.report
    assert after["A1"].guard == GOVERNMENT_FLEET


@pytest.mark.parametrize(("ships", "attacks"), [(99, ("B2", "C3", "D3")), (100, ("B2", "C3"))])
def test_anything_less_stops_nothing(ships, attacks):
    after = besieging(ships, *attacks)
    assert (after.held, len(after.strikes)) == ("", 2)
    assert (after["A2"].works, after["A2"].guard.count) == (1, 33)
    assert f"Neighbouring colonies sent {5 * len(NEIGHBOURS['B2'])} ships to help" in after.report


def test_nor_do_token_attacks_and_the_help_that_they_draw_goes_home():
    scene = month(2).fleet("Edge", 100).fleet("Rim", 9).holding("C4").pickets(3).strike_fleet("C2", 50)
    after = scene.play("F1 besiege A1\nF2 split 1 attack B2\nF2 split 1 attack C3\nF2 split 1 attack D3")
    assert (after.war.pinned, after.held) == (False, "")
    assert all(24 <= after[code].guard.count <= 26 for code in ("B1", "B2", "B4"))


def test_a_blockade_that_is_broken_stops_no_building():
    scene = month().holding(OUTER).fleet("A1", 100).strike_fleet("A2", 300).fleet("Rim", 25)
    assert scene.play(government="G1 hold").war.pinned
    assert not scene.play(government="G1 attack A1").war.pinned


def test_the_government_can_break_a_blockade():
    after = month().fleet("A1", 30).strike_fleet("A2", 100).fleet("Rim", 25).play(government="G1 attack A1")
    assert "the blockade is broken" in after.report
    assert not after.war.fleets_of(REBELS, "A1")


# The war and the peace


def storming(held, **changes):
    return month(**changes).holding(held).fleet("Edge", 400, troops=200).play("F1 attack A1")


def test_taking_the_capital_with_every_region_wins_the_war_and_the_campaign():
    after = storming(ALL_BUT_THE_CAPITAL)
    assert KIND.situation(after.war).result.winner == REBELS
    assert "The war: won. The capital fell in month 11.\nThe peace: won. 16 of 16" in after.report


def test_regions_left_over_splinter_and_the_peace_is_lost():
    after = storming(f"{OUTER} A2 A3")
    assert KIND.situation(after.war).result.winner is None
    assert "The rebels win the war, and lose the peace" in after.report
    assert "Never taken, and so they splinter: A4." in after.report


@pytest.mark.parametrize(("pirates", "winner"), [(249, REBELS), (250, None)])
def test_colonies_starved_by_pirates_splinter_too(pirates, winner):
    after = storming(ALL_BUT_THE_CAPITAL, pirates=pirates)
    assert list(after.war.ending.fates.values()).count("starves") == pirates // 50
    assert after.war.ending.winner == winner


def test_the_government_wins_when_the_rebels_have_no_fleet_or_time_runs_out():
    crushed = month(directives=Directives(hold=True)).fleet("Rim", 5).play("F1 attack C4")
    outlasted = month(48).fleet("Rim", 25).play()
    assert [KIND.situation(each.war).result.winner for each in (crushed, outlasted)] == [GOVERNMENT, GOVERNMENT]
    assert [KIND.situation(each.war).result.at_limit for each in (crushed, outlasted)] == [False, True]


def test_a_side_can_surrender():
    assert KIND.situation(month().fleet("Rim", 25).play("surrender confirm").war).result.winner == GOVERNMENT


def test_rebels_with_under_a_full_fleet_are_crushed_unless_they_hold_a_colony():
    assert month().fleet("Rim", 24).play().war.ending.how == "crushed"
    assert not month().holding("C4").fleet("C4", 1).pickets(3).play().war.ending


def test_pickets_that_outlive_the_last_fleet_become_one():
    after = month(directives=Directives(hold=True)).fleet("Rim", 5).pickets(5).play("F1 attack C4")
    assert (after.war.ending, after["F2"].ships.count, after.war.picket_ships) == (None, 25, 0)


def test_a_moderators_modifier_reaches_starbases_too():
    assert "fixed defences at -2" in month(adjustments=(0, -2)).fleet("Rim", 99).play("F1 besiege C4").log
