from fractions import Fraction

import pytest

from bot.rules.ground.decision import holder_chance, odds_bonus
from bot.rules.ground.parts import Element, Readiness
from bot.rules.ground.war import PARTS_PER_RP
from tests.rules.builder import kessar, point, side, unit, war_of

WINS, LOSES = (10, 1), (1, 10)


def skirmish(raiders, guards, **ford):
    """With dice of 1, heavy infantry cannot hurt each other, so only the decision tells."""
    return war_of(
        side("Red", [unit("Raiders", *raiders, at="Camp"), "Cooks"], ["Camp"]),
        side("Blue", [unit("Guards", *guards, at="Ford"), "Clerks"], [point("Ford", **ford), "Keep"]),
        garrison=0,
    )


def even(**ford):
    return skirmish(["heavy infantry"], ["heavy infantry"], **ford)


def attack(war, blue="Guards defend", verb="attack", **faces):
    return war.orders(red=f"Raiders {verb} Ford", blue=f"{blue}; rest recover").resolve(**faces)


def shots(war):
    return {
        phase.name: [(shot.shooter.type.name, shot.target.type.name, shot.damage) for shot in phase.shots]
        for phase in war.battle_at("Ford").phases
    }


@pytest.mark.parametrize(
    ("own", "bonus"),
    [(100, 0), (124, 0), (125, 1), (149, 1), (150, 2), (199, 2), (200, 4), (299, 4), (300, 6), (499, 6), (500, 9)],
)  # fmt: skip
def test_the_odds_table(own, bonus):
    assert odds_bonus(own, 100) == bonus


@pytest.mark.parametrize(("lead", "chance"), [(0, 55), (1, 64), (-1, 45), (9, 100), (-9, 1), (-10, 0)])
def test_the_holders_chance_counts_ties(lead, chance):
    assert holder_chance({"cover": lead}, {}) == chance


@pytest.mark.parametrize(("readiness", "share"), [("FRESH", 1), ("WORN", 0.75), ("BATTERED", 0.5), ("SPENT", 0.25)])
def test_strength_is_price_by_atr_left_by_readiness(readiness, share):
    strength = kessar().state.strength([Element("light armor", 1), Element("militia", 2)], Readiness[readiness])
    assert Fraction(strength, PARTS_PER_RP) == (Fraction(110, 3) + 20) * Fraction(share)


@pytest.mark.parametrize(
    ("terrain", "order", "bonus"),
    [
        *(("mountainous", "defend", 3), ("polar", "defend", 2), ("rural", "defend", 1)),
        *(("mountainous", "reserve", 1), ("polar", "reserve", 0), ("mountainous", "reserve Ford", 1)),
    ],
)
def test_a_defend_order_earns_the_cover_and_one_more_else_half_the_cover(terrain, order, bonus):
    assert attack(even(terrain=terrain), f"Guards {order}").battle_at("Ford").decision.holder.total == 1 + bonus


def test_the_decision_adds_leadership_tactics_and_the_odds_after_losses():
    war = war_of(
        side("Red", [unit("Raiders", "heavy armor")], ["Camp"], leadership=2, tactics=-1),
        side("Blue", [unit("Guards", "heavy infantry", at="Ford")], ["Ford"], tactics=-2),
        garrison=0,
    )
    decision = war.orders(red="Raiders attack Ford").resolve(decision=(4, 7)).battle_at("Ford").decision
    # 180 against 120 is 3:2, but the Guards lose a quarter of their ATR first.
    assert (decision.attacker.total, decision.holder.total) == (4 + 2 - 1 + 4, 7 - 2 + 1)


@pytest.mark.parametrize(("dice", "holder"), [((5, 4), "Blue"), ((6, 4), "Red")])
def test_the_holder_wins_ties(dice, holder):
    assert attack(even(), decision=dice).holder_of("Ford") == holder


def test_air_fights_air_then_the_ground_and_then_the_ground_fights():
    assert shots(attack(skirmish(["VTOL", "medium armor"], ["VTOL", "air defense"]))) == {
        "air to air": [("VTOL", "VTOL", 0), ("VTOL", "VTOL", 0)],
        "air to ground": [("VTOL", "air defense", 2), ("VTOL", "medium armor", 1), ("air defense", "VTOL", 2)],
        "ground to ground": [("medium armor", "air defense", 2), ("air defense", "medium armor", 0)],
    }


def test_an_element_shot_down_takes_no_part_in_later_phases():
    assert shots(attack(skirmish(["VTOL"], ["fighters", "militia"]))) == {
        "air to air": [("VTOL", "fighters", 0), ("fighters", "VTOL", 3)]
    }


@pytest.mark.parametrize(("readiness", "damage"), [("FRESH", 3), ("WORN", 3), ("BATTERED", 2), ("SPENT", 2)])
def test_battered_and_spent_elements_attack_at_minus_one(readiness, damage):
    war = skirmish(["heavy infantry"], ["heavy infantry"]).with_unit("Guards", readiness=Readiness[readiness])
    assert shots(attack(war, ground_to_ground=(1, 1, 1, 4)))["ground to ground"][1][2] == damage


def test_fire_is_all_at_once_and_the_attacker_loses_if_nobody_is_left():
    war = attack(skirmish(["artillery"], ["artillery"]))
    assert (war.holder_of("Ford"), war.battle_at("Ford").losses, war.battle_at("Ford").decision) == (
        "Blue",
        (1, 1),
        None,
    )


def test_a_side_with_nothing_left_loses_without_a_roll():
    assert attack(skirmish(["heavy armor"], ["militia"]), decision=LOSES).holder_of("Ford") == "Red"


@pytest.mark.parametrize(("dice", "winner", "loser"), [(WINS, "Raiders", "Guards"), (LOSES, "Guards", "Raiders")])
def test_the_loser_falls_back_a_level_worse_and_the_winner_stays(dice, winner, loser):
    war = attack(even(), decision=dice)
    assert (war.place_of(winner), war.unit(winner).readiness) == ("Ford", Readiness.FRESH)
    assert (war.place_of(loser), war.unit(loser).readiness) == ("rear", Readiness.WORN)


def test_a_spent_loser_is_destroyed():
    assert attack(even().with_unit("Guards", readiness=Readiness.SPENT), decision=WINS).unit("Guards").elements == ()


@pytest.mark.parametrize(("size", "readiness"), [(5, Readiness.WORN), (6, Readiness.FRESH)])
def test_a_winner_that_lost_a_fifth_of_its_atr_drops_a_level(size, readiness):
    war = attack(skirmish([f"{size} heavy infantry"], ["heavy armor"]), ground_to_ground=[1] * (2 * size + 1) + [6])
    assert (war.holder_of("Ford"), len(war.unit("Raiders").elements)) == ("Red", size - 1)
    assert war.unit("Raiders").readiness is readiness


@pytest.mark.parametrize(
    ("aim", "verb", "holder", "place"),
    [
        *(("capture", "attack", "Red", "Ford"), ("either", "attack", "Red", "Ford")),
        *(("either", "destroy", None, "rear"), ("destroy", "attack", None, "rear")),
    ],
)
def test_the_aim_and_the_verb_decide_between_capture_and_razing(aim, verb, holder, place):
    war = attack(even(aim=aim), verb=verb, decision=WINS)
    assert (war.holder_of("Ford"), war.place_of("Raiders")) == (holder, place)


def test_a_razed_point_leaves_play():
    war = attack(even(), verb="destroy", decision=WINS)
    assert "was razed" in war.read("Blue", "Guards attack Ford").refused[0].reason


def test_the_first_owner_can_only_recapture():
    war = attack(even(), decision=WINS).with_point("Ford", aim=even(aim="destroy").point("Ford").aim)
    assert "only recapture" in war.read("Blue", "Guards destroy Ford").refused[0].reason
    assert war.orders(blue="Guards attack Ford").resolve(decision=WINS).holder_of("Ford") == "Blue"


def test_a_garrison_refills_only_in_a_quiet_turn_and_a_captor_installs_a_fresh_one():
    war = attack(even(garrison=2), "Guards recover", decision=LOSES)
    assert [element.atr for element in war.point("Ford").garrison] == [3, 4]
    assert [element.atr for element in attack(war, "Guards recover", decision=LOSES).point("Ford").garrison] == [2, 4]
    assert [element.atr for element in war.resolve().point("Ford").garrison] == [4, 4]
    taken = attack(war, "Guards recover", decision=WINS)
    assert (taken.holder_of("Ford"), taken.point("Ford").garrison) == ("Red", (Element("light infantry", 4),) * 2)
