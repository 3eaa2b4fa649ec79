"""Each officer ability changes a roll or a result, and the log says so."""

import pytest

from tests.rules.builder import invasion, side, unit, war_of

GUARDS = unit("Guards", "40 heavy armor", at="Red Beach")
EFFECTS = {"Attack": "attack", "Attrition": "attrition", "Defense": "defense", "Tactical Adaptation": "adaptation"}


def led(name, *abilities, echelon="division"):
    return {"name": name, "echelon": echelon, "corps": "regular", "officer": list(abilities)}


def battle(*abilities, also="", blue="defend"):
    red = side("Red", [led("Host", *abilities), "Cooks"], ["Camp"], strikes=1)
    blue_side = side("Blue", [unit("Guards", "3 heavy armor", at="Ford")], ["Ford", "Keep"])
    war = war_of(red, blue_side, garrison=2).orders(red=f"Host attack Ford\n{also}", blue=f"Guards {blue}")
    return war.resolve(ground_to_ground=[2, 4])


def landing(*abilities, lift=None, **faces):
    war = invasion([led("Host", *abilities)], [GUARDS], invader={"lift": lift})
    return war.orders(red="Host attack P1").resolve(**faces)


def first_shot(war, by="U1", phase="ground to ground"):
    (shots,) = (each.shots for each in war.last.battles[0].phases if each.name == phase)
    return next(shot for shot in shots if shot.shooter.unit == by)


@pytest.mark.parametrize(
    ("abilities", "more", "logged"),
    [
        (["Attack +1"], 1, "+1 officer"),
        (["Attack +3"], 3, "+3 officer"),
        (["Attack +1", "Attack +1"], 2, "+2 officer"),
        (["Tactical Adaptation +1"], 1, "+1 tactical adaptation"),
        (["Tactical Adaptation +3"], 3, "+3 tactical adaptation"),
    ],
)
def test_attack_and_tactical_adaptation_add_damage(abilities, more, logged):
    war = battle(*abilities)
    assert first_shot(war).damage == first_shot(battle()).damage + more
    assert logged in war.log


@pytest.mark.parametrize(("ability", "against_air"), [("Attack +3", 0), ("Tactical Adaptation +3", 3)])
def test_only_tactical_adaptation_helps_against_aircraft(ability, against_air):
    red, blue = side("Red", [led("Host", ability)], ["Camp"]), side("Blue", [unit("Wing", "VTOL", at="Ford")], ["Ford"])
    war = war_of(red, blue).orders(red="Host attack Ford").resolve()
    assert first_shot(war, phase="air to air").modifier.total == against_air


@pytest.mark.parametrize(("ability", "damage"), [("Defense +1", 3), ("Defense +3", 1)])
def test_defense_absorbs_damage(ability, damage):
    war = landing(ability, invasion=[1, 1] * 35 + [1, 4])
    assert first_shot(war, "U2", "invasion").damage == damage
    assert f"- DV 3 - {ability[-1]} officer" in war.log


@pytest.mark.parametrize(("abilities", "left"), [([], 0), (["Attrition +1"], 1), (["Attrition +3"], 3)])
def test_attrition_keeps_an_element_alive(abilities, left):
    war = landing(*abilities, invasion=[1, 1] * 35 + [1, 4])
    assert first_shot(war, "U2", "invasion").atr_left == left
    assert (f"ATR +{left} officer" in war.log) == bool(left)


def test_an_invasion_specialist_helps_only_in_the_invasion_phase():
    war = landing("Invasion Specialist")
    assert (first_shot(war, phase="invasion").modifier.total, first_shot(war).modifier.total) == (-1, -2)
    assert "+1 invasion specialist" in war.log


def test_a_seasoned_marine_lands_without_the_penalty():
    war = landing("Seasoned Marine")
    assert (first_shot(war).modifier.total, first_shot(landing()).modifier.total) == (0, -2)
    assert "seasoned marine: no -2 for landing" in war.log


@pytest.mark.parametrize(("also", "bonus"), [("", 0), ("bombard Keep", 0), ("bombard Ford", 1), ("U2 attack P2", 1)])
def test_tactical_support_needs_bombardment_or_another_unit(also, bonus):
    war = battle("Tactical Support Specialist", also=also)
    assert first_shot(war).modifier.total == bonus
    assert ("+1 tactical support" in war.log) == bool(bonus)


def test_a_peacekeeper_doubles_the_garrison_until_the_point_changes_hands():
    war = battle("Experienced Peacekeeper", blue="recover")
    assert (len(war.point("Ford").garrison), len(war.resolve().point("Ford").garrison)) == (4, 4)
    assert "garrison: 4 elements, x2 peacekeeper" in war.log
    retaken = war.orders(red="all recover", blue="Guards attack Ford").resolve(decision=(10, 1))
    assert (retaken.holder_of("Ford"), len(retaken.point("Ford").garrison)) == ("Blue", 2)


def with_general(ability, **keys):
    forces = [{"name": "Corps", "divisions": ["Host", "Sister"], "officer": [ability]}]
    return invasion([led("Host"), led("Sister"), led("Stranger")], [GUARDS], invader={"forces": forces, **keys})


@pytest.mark.parametrize(("name", "effect"), EFFECTS.items())
def test_a_planetary_ability_gives_the_force_three_and_others_on_the_world_one(name, effect):
    def bonuses(war):
        return [getattr(war.state.bonus(each), effect) for each in war.state.units.values()]

    war = with_general(f"{name}, planetary")
    assert bonuses(war) == [3, 3, 0, 0]
    assert bonuses(war.with_unit("Host", at="rear")) == [3, 3, 1, 0]
    assert bonuses(war.with_unit("Host", elements=())) == [0, 0, 0, 0]


def test_a_generals_other_abilities_go_only_to_the_division_he_rides_with():
    war = with_general("Attack +3").orders(red="Host, Sister attack P1").resolve()
    assert (first_shot(war, "U1").modifier.total, first_shot(war, "U2").modifier.total) == (1, -2)


def test_a_lead_element_loses_its_own_officer_but_not_another_general():
    def modifier(war, code):
        return first_shot(war.orders(red=f"{code} attack P1").resolve(), code, "invasion").modifier.total

    war = with_general("Attack, planetary", lift=1)
    assert (modifier(war, "U1"), modifier(war, "U2"), modifier(war.with_unit("Host", at="rear"), "U3")) == (-2, 1, -1)
    assert "36 more in orbit, without its officer" in landing("Attack +3", lift=2).log


def test_the_officer_is_back_once_three_elements_are_down():
    war = invasion([led("Host", "Attack +3")], invader={"lift": 1}).orders(red="U1 attack P1", blue="all recover")
    bonuses = []
    for _ in range(3):
        war = war.resolve()
        bonuses.append(war.state.bonus(war.unit("Host")).attack)
    assert bonuses == [0, 0, 3]


def test_losses_do_not_cost_a_unit_the_officer_that_it_landed_with():
    war = invasion([led("Host", "Attack +3")], invader={"lift": 3}).orders(red="U1 attack P1", blue="all recover")
    war = war.resolve()
    war = war.with_unit("Host", elements=war.unit("Host").elements[:1])
    assert war.state.bonus(war.unit("Host")).attack == 3
