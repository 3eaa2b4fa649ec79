"""Orbit, beachheads, lift, bombardment, and the invader's ways to win and lose."""

import re
from pathlib import Path

import pytest

from bot.rules import kinds
from bot.rules.errors import Refusal
from bot.rules.ground.parts import Defeat, Readiness
from bot.rules.tables import standard_tables
from tests.rules.builder import Game, invasion, point, side, unit, war_of

WINS, LOSES = (10, 1), (1, 10)
GUARDS = unit("Guards", "heavy infantry", at="Red Beach")
THIRD = side("Green", ["Greens"], ["Grove"], strikes=1)


def ashore(units=("Vanguard", "Second"), defenders=("Clerks",), **keys):
    """After a first turn in which Vanguard took Red Beach."""
    return invasion(units, defenders, **keys).orders(red="Vanguard attack P1", blue="all recover").resolve()


def thrown_off(war):
    return war.with_point("Red Beach", holder=1).with_unit("Vanguard", at="rear")


def modifiers(war, code="U1"):
    shots = ((phase.name, shot) for phase in war.battle_at("Red Beach").phases for shot in phase.shots)
    return {name: shot.modifier.total for name, shot in shots if shot.shooter.unit == code}


def test_a_landing_that_wins_makes_a_beachhead_and_the_rest_follow_after_a_whole_turn():
    war = ashore()
    assert (war.place_of("Vanguard"), war.place_of("Second")) == ("Red Beach", "orbit")
    assert "Red has a beachhead." in war.report
    assert war.resolve().place_of("Second") == "rear"
    assert "Landings\nSecond came down." in war.resolve().report


def test_a_spaceport_serves_without_a_landing_zone():
    war = invasion(["Vanguard", "Second"]).orders(red="Vanguard attack port", blue="all recover").resolve()
    assert war.read("Red", "Vanguard attack Keep").refused == []
    assert war.resolve().place_of("Second") == "rear"


def test_swapping_one_beachhead_for_another_brings_nobody_down():
    war = ashore().orders(red="Vanguard attack P2", blue="Clerks attack P1").resolve()
    assert (war.holder_of("Red Beach"), war.holder_of("Far Beach"), war.place_of("Second")) == ("Blue", "Red", "orbit")


def test_a_landing_that_loses_goes_back_to_orbit_worn():
    war = invasion([unit("Vanguard", "heavy infantry")], [GUARDS]).orders(red="U1 attack P1").resolve(decision=LOSES)
    assert (war.place_of("Vanguard"), war.unit("Vanguard").readiness) == ("orbit", Readiness.WORN)


def test_the_phases_run_in_order_and_reserves_miss_the_invasion():
    army = ("2 heavy armor", "fighters")
    war = invasion([unit("Vanguard", *army)], [GUARDS, unit("Relief", *army)], invader={"strikes": 1})
    war = war.orders(red="U1 attack P1; bombard P1").resolve()
    phases = {phase.name: phase.shots for phase in war.battle_at("Red Beach").phases}
    assert list(phases) == ["invasion", "air to air", "air to ground", "ground to ground"]
    assert {shot.shooter.unit for shot in phases["invasion"]} == {"U1", "U2"}
    assert not any(shot.shooter.air for shot in phases["invasion"])
    assert [(shot.target.unit, shot.targets) for shot in war.last.bombardments[0].shots] == [("U2", 1)]


@pytest.mark.parametrize(
    ("element", "red", "green", "modifier", "logged"),
    [
        ("medium infantry", "", "", -2, "-2 landing"),
        ("medium infantry", "bombard P1", "", -2, "-2 landing"),
        ("medium marines", "", "", 0, "GA 2 + d4=1 - DV 3"),
        ("medium marines", "bombard P2", "", 0, "GA 2 + d4=1 - DV 3"),
        ("medium marines", "bombard P1", "", 1, "+1 marines after bombardment"),
        ("medium marines", "", "bombard P1", 1, "+1 marines after bombardment"),
    ],
)
def test_landing_troops_attack_at_minus_two_all_battle_unless_marines(element, red, green, modifier, logged):
    war = invasion([unit("Vanguard", element)], [GUARDS], invader={"strikes": 1}, others=[THIRD])
    war = war.orders(red=f"U1 attack P1\n{red}", green=green).resolve()
    assert modifiers(war) == {"invasion": modifier, "ground to ground": modifier}
    assert logged in war.log


def test_bombardment_alone_hurts_but_captures_nothing_and_the_garrison_refills_only_when_it_stops():
    war = invasion([unit("Vanguard", "8 militia")], garrison=1).orders(red="bombard Keep").resolve(bombardment=[1, 4])
    assert (war.holder_of("Keep"), war.point("Keep").garrison) == ("Blue", ())
    assert "Red bombards Keep\n2 strikes · 1 element destroyed" in war.report
    assert "GA 3 + d4=4 - DV 2: 5 damage" in war.log
    assert war.orders(red="bombard Keep").resolve().point("Keep").garrison == ()
    assert len(war.resolve().point("Keep").garrison) == 1


@pytest.mark.parametrize(("element", "order"), [("VTOL", "defend"), ("militia", "reserve")])
def test_bombardment_misses_aircraft_and_units_that_left(element, order):
    war = invasion(["Vanguard"], [unit("Guards", element, at="Keep")], invader={"strikes": 3})
    assert war.orders(red="bombard Keep", blue=f"Guards {order}").resolve().last.bombardments[0].shots == ()


@pytest.mark.parametrize(
    ("lift", "down"), [(1, [1]), (2, [1, 1]), (3, [3]), (5, [5]), (7, [5, 1]), (8, [5, 3]), (99, [5, 5])]
)
def test_lift_goes_in_code_order_and_fewer_than_three_is_one_lead_element(lift, down):
    war = invasion([unit("Vanguard", "5 militia"), unit("Second", "5 militia")], invader={"lift": lift})
    war = war.orders(red="U2, U1 attack P1", blue="all recover").resolve()
    assert [len(each.elements) for each in war.battle_at("Red Beach").attacker.units] == down
    assert ("Second had no lift" in war.report) == (len(down) == 1)


def test_the_rest_of_a_unit_follows_in_later_landings():
    war = ashore([unit("Vanguard", "7 militia"), "Second"], invader={"lift": 3})
    seen = []
    for _ in range(3):
        seen.append((len(war.unit("Vanguard").aloft), war.place_of("Second")))
        war = war.resolve()
    assert seen == [(4, "orbit"), (1, "orbit"), (0, "rear")]


def test_a_unit_is_not_special_forces_because_its_lead_element_is():
    war = ashore([unit("Vanguard", "special forces", "3 militia")], invader={"lift": 1})
    assert "not special forces" in war.refusal("Red", "Vanguard mission Keep")


def test_with_no_beachhead_nobody_recovers_and_only_ways_in_can_be_attacked():
    war = thrown_off(ashore()).with_unit("Vanguard", readiness=Readiness.WORN)
    assert "no recovery" in war.refusal("Red", "Vanguard recover")
    assert "only landing zones and spaceports" in war.refusal("Red", "Vanguard attack Mill")
    assert war.resolve().last.by_side[0]["U1"].verb == "reserve"
    retaken = war.orders(red="Vanguard attack P1", blue="all recover").resolve()
    assert (retaken.holder_of("Red Beach"), retaken.place_of("Second")) == ("Red", "orbit")


def test_once_a_beachhead_is_lost_one_special_forces_battalion_a_turn_reinforces():
    units = ["Vanguard", "Second", unit("Alpha", "special forces"), unit("Bravo", "special forces")]
    assert invasion(units).resolve().last.landings == []
    assert [each.unit.name for each in thrown_off(ashore(units)).resolve().last.landings] == ["Alpha"]


def test_a_beachhead_held_from_the_start_counts_as_a_landing():
    points = [point("Beach", role="landing zone", held_by="Red"), "Mill"]
    red = side("Red", [unit("Alpha", "special forces")], points, invader=True)
    war = war_of(red, side("Blue", ["Clerks"], ["Keep"]), garrison=0).orders(blue="Clerks attack Beach").resolve()
    assert war.place_of("Alpha") == "rear"
    assert "Red has lost its last beachhead." in war.report


def test_an_invader_loses_after_three_turns_in_a_row_with_no_point():
    war = invasion(["Vanguard"]).resolve().resolve()
    assert (war.result, war.resolve().result) == ("goes on", "Blue wins")
    assert "loses in 1 turn" in war.report
    saved = war.orders(red="U1 attack P1", blue="all recover").resolve()
    assert thrown_off(saved).resolve().resolve().result == "goes on"


def test_an_invader_wins_by_holding_every_objective_and_a_beachhead_for_three_turns():
    war = invasion(["Vanguard"]).with_point("Star Port", holder=0).with_point("Mill", holder=0).resolve().resolve()
    assert (war.result, war.resolve().result) == ("goes on", "Red wins")
    broken = war.with_unit("Vanguard", at="Star Port")
    assert broken.orders(blue="Clerks attack Mill").resolve().state.sides[0].turns_with_objectives == 0


def test_the_invaders_points_do_not_keep_the_defender_in_the_war():
    assert ashore().orders(red="Vanguard attack Keep", blue="all recover").resolve().result == "Red wins"


def test_landing_zones_do_not_score():
    assert ashore(turn_limit=1).state.ending.scores == ((0, 0), (1, 6))


def test_withdrawing_loses_the_war_and_keeps_the_army():
    war = ashore().orders(red="withdraw confirm").resolve()
    assert (war.result, war.state.sides[0].defeat, len(war.state.units_of(0))) == ("Blue wins", Defeat.WITHDRAWAL, 2)


def test_a_war_of_three_goes_on_when_one_side_is_out():
    war = invasion(["Vanguard"], others=[THIRD]).resolve().resolve().resolve()
    assert (war.result, war.state.fighting(), war.state.units_of(0)) == ("goes on", [1, 2], [])
    assert "Red has gone three turns with no point, and is out of the war." in war.report


def test_the_manuals_invasion_sets_up_as_it_says():
    manual = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
    war = Game(kinds.set_up(re.findall(r"```toml\n(.*?)```", manual, re.S)[1], standard_tables())[1])
    assert (war.place_of("Marines"), war.holder_of("Star Port"), war.state.sides[0].strikes) == ("orbit", "Colony", 3)


ZONE = point("Beach", role="landing zone")


@pytest.mark.parametrize(
    ("red", "blue", "entry", "cause"),
    [
        ({"points": [point("Mill")]}, {}, 'side "Red"', "landing zone"),
        ({"points": [ZONE]}, {}, 'side "Red"', "needs an objective"),
        ({"points": [ZONE, point("Mill", aim="destroy")]}, {}, 'point "Mill"', "only be captured"),
        ({"points": [ZONE, point("Mill", role="dock")]}, {}, 'point "Mill", role', '"dock"'),
        ({"points": [ZONE, point("Mill", held_by="Bleu")]}, {}, 'point "Mill": held_by', "Blue"),
        ({"units": [unit("Reds", at="Beach")]}, {}, 'unit "Reds": at', "another side's point"),
        ({"lift": 0}, {}, 'side "Red", lift', "1"),
        ({"strikes": -1}, {}, 'side "Red", strikes', "0"),
        ({}, {"lift": 3}, 'side "Blue"', "Only an invader"),
        ({}, {"units": [unit("Blues", at="orbit")]}, 'unit "Blues": at', "Only an invader"),
        ({}, {"points": [point("Keep", role="spaceport")]}, 'point "Keep"', "invader = true"),
        ({}, {"points": [point("Keep", held_by="Red")]}, 'side "Blue"', "already lost"),
        ({}, {"invader": True}, 'point "Beach"', "not an invader"),
    ],
)
def test_a_bad_invasion_names_the_entry_and_the_cause(red, blue, entry, cause):
    with pytest.raises(Refusal) as refused:
        war_of(side("Red", ["Reds"], [ZONE, "Mill"], invader=True) | red, side("Blue", ["Blues"], ["Keep"]) | blue)
    assert entry in str(refused.value)
    assert cause in str(refused.value)
