"""Special forces, and the second window of a staged turn."""

import pytest

from bot.rules.dice.stream import Dice
from bot.rules.ground.parts import Element, Readiness
from bot.rules.kind import Next, Order
from tests.rules.builder import GROUND, orders_in, point, side, unit, war_of

SABOTAGE = FORTIFY = [1]
RAID = AMBUSH = [3]
RECONNAISSANCE = [6]


def front(**keys):
    red = [unit("Raiders", "heavy infantry"), unit("Commandos", "special forces"), "Cooks"]
    blue = [unit("Guards", "2 heavy infantry", at="Ford"), unit("Rangers", "special forces"), "Clerks"]
    points = [point("Ford", terrain="mountainous"), "Keep"]
    return war_of(side("Red", red, ["Camp"]), side("Blue", blue, points), garrison=0, **keys)


def fought(mission, attempt=5, red="recover", blue="recover"):
    war = front().orders(red=f"Raiders attack Ford; Commandos {red}", blue=f"Rangers {blue}; Clerks recover")
    return war.resolve(mission=mission, attempt=[attempt])


@pytest.mark.parametrize(
    ("die", "red", "blue"),
    [
        *((die, "sabotage", "fortify") for die in (1, 2)),
        *((die, "raid", "ambush") for die in (3, 4)),
        *((die, "reconnaissance", "reconnaissance") for die in (5, 6)),
    ],
)
def test_a_d6_sets_each_sides_mission(die, red, blue):
    war = fought([die], red="mission Ford", blue="mission Ford")
    assert [each.open.mission for each in war.last.attempts] == [red, blue]


@pytest.mark.parametrize(
    ("red", "blue", "attempt", "cover"),
    [
        *(("mission Ford", "recover", 4, 2), ("mission Ford", "recover", 5, 0), ("recover", "mission Ford", 5, 4)),
        *(("mission Ford", "mission Ford", 6, 2), ("mission Ford", "mission Ford", 7, 0)),
    ],
)
def test_sabotage_and_fortify_change_the_cover_on_five_or_seven_if_opposed(red, blue, attempt, cover):
    war = fought(SABOTAGE, attempt, red, blue)
    assert (war.battle_at("Ford").decision.holder.modifiers["cover"], war.point("Ford").cover) == (cover, 2)
    assert f"mountainous, cover {cover}" in war.log


def test_a_raid_wears_down_the_strongest_enemy_with_or_without_a_battle():
    alone = front().orders(red="Commandos mission Ford").resolve(mission=RAID, attempt=[5])
    assert (alone.unit("Guards").readiness, alone.place_of("Commandos")) == (Readiness.WORN, "rear")
    assert "Commandos: raid at Ford succeeds, and Guards is Worn." in alone.report
    assert "raid at P2, d10=5, needing 5: succeeds, and U4 is Worn" in alone.log
    joined = front().orders(red="Commandos mission Ford; Raiders attack Ford").resolve(mission=RAID, attempt=[5])
    assert [each.name for each in joined.battle_at("Ford").holder.units if each.readiness < 4] == ["Guards"]


def test_a_raid_on_a_bare_garrison_does_not_claim_a_success():
    war = front().orders(red="U1 attack Keep; U2 mission Keep", blue="U5, U6 recover")
    assert "raid at Keep finds no enemy unit." in war.resolve(mission=RAID, attempt=[9]).report


def test_an_ambush_catches_the_attacker_before_the_battle():
    assert fought(AMBUSH, blue="mission Ford").battle_at("Ford").attacker.units[0].readiness is Readiness.WORN


@pytest.mark.parametrize(("who", "role"), [("red", "attacker"), ("blue", "holder")])
def test_reconnaissance_adds_two_to_the_decision(who, role):
    good, bad = (fought(RECONNAISSANCE, attempt, **{who: "mission Ford"}) for attempt in (5, 4))
    with_it, without = (getattr(war.battle_at("Ford").decision, role).total for war in (good, bad))
    assert with_it == without + 2
    assert "+2 reconnaissance" in good.log


def test_a_one_costs_the_team_two_atr_and_can_destroy_it():
    war = fought(RAID, 1, red="mission Ford")
    assert war.unit("Commandos").elements == (Element("special forces", 1),)
    war = war.orders(red="Commandos mission Ford").resolve(attempt=[1])
    assert war.unit("Commandos").elements == ()
    assert "the team is lost" in war.report


def test_a_team_takes_the_first_listed_point_with_work_or_else_is_a_reserve():
    assert [each.open.point for each in fought(RAID, red="mission Keep, Ford").last.attempts] == ["P2"]
    assert fought(RAID, blue="mission Keep").defenders_of("Ford") == ["Guards", "Rangers"]


def paused():
    red = "Raiders attack Ford; Cooks attack Keep; Commandos recover"
    war = front(pace="staged").orders(red=red, blue="Rangers mission Camp, Keep; Clerks reserve Keep, Ford")
    return war.resolve(mission=RECONNAISSANCE)


def test_a_staged_turn_stops_before_the_fighting_for_the_sides_with_a_choice():
    war = paused()
    assert (war.state.turn, war.last.battles, GROUND.situation(war.state).awaited) == (1, [], (1,))
    assert "Red attacks Ford with Raiders." in war.report
    assert [(row.name, row.detail) for part in GROUND.briefing(war.state, 1).sections[1:] for row in part.rows] == [
        *(("Ford", "120 against your 240, cover 2"), ("Keep", "20 against your 0, cover 0")),
        *(("Ford", "reconnaissance"), ("Keep", "reconnaissance")),
    ]


def test_the_lists_are_the_defaults_and_the_missions_are_not_rolled_again():
    war = paused().resolve(mission=FORTIFY)
    assert (war.defenders_of("Keep"), war.state.turn, war.state.pause) == (["Clerks"], 2, None)
    assert [(each.open.point, each.open.mission) for each in war.last.attempts] == [("P3", "reconnaissance")]


def test_second_window_orders_move_reserves_and_teams():
    war = paused().orders(blue="Clerks defend the ford; Rangers reserve Keep").resolve()
    assert (war.defenders_of("Ford"), war.defenders_of("Keep")) == (["Guards", "Clerks"], ["Rangers"])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Guards reserve Keep", "no choice left"),
        ("Clerks attack Camp", "Clerks can now only reserve for Ford or Keep."),
        ("Rangers mission Camp", "can now only go on a mission at Ford or Keep, or reserve for Ford or Keep."),
        ("surrender", "only for placing reserves"),
    ],
)
def test_the_second_window_refuses_anything_else(text, reason):
    assert reason in paused().refusal("Blue", text)


def test_same_in_the_second_window_follows_the_lists():
    earlier = {"U4": Order("U4", "defend"), "U6": Order("U6", "reserve", ("P3", "P2"))}
    submission = paused().submit("Blue", "same\nready", earlier)
    assert (orders_in(submission.reading), submission.stance) == (["U5 mission P3", "U6 reserve P3"], "ready")


@pytest.mark.parametrize(
    ("red", "following"),
    [("", Next.TURN), ("U1 attack Ford", Next.TURN), ("U2 mission Ford", Next.TURN), ("U2 mission Keep", Next.WINDOW)],
)
def test_only_a_real_choice_opens_a_second_window(red, following):
    war = front(pace="staged").orders(red=red)
    assert GROUND.resolve(war.state, war.given, Dice(bytes(32))).next is following


def test_a_surrender_in_the_first_window_takes_effect_after_the_second():
    war = front(pace="staged").orders(red="U1 attack Ford; U3 attack Keep; surrender confirm").resolve()
    assert (war.result, war.resolve().result) == ("goes on", "Blue wins")
