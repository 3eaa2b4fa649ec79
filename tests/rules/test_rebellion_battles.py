"""The rebellion's battles, rule by rule, with scripted dice."""

from fractions import Fraction
from itertools import chain, islice, repeat

import pytest

from bot.rules.battles.boarding import Fate, Plan, board, defenders
from bot.rules.battles.common import ATTACKER, DEFENDER, MOST_ROUNDS, Ending, Initiative, Modifier, initiatives, total
from bot.rules.battles.fleet import Force, fleet_battle, is_hit
from bot.rules.battles.quick import attackers_chance, quick_battle, quick_modifiers
from bot.rules.battles.ships import GOVERNMENT_FLEET, Ships, cruisers_worth, fleet_modifiers
from bot.rules.battles.single.skirmish import SingleSkirmish, SkirmishOptions
from bot.rules.battles.single.space import SingleSpaceBattle
from bot.rules.battles.single.space_options import SpaceOptions
from bot.rules.battles.skirmish import Troops, skirmish
from bot.rules.battles.starbase import CAPITAL_BASES, WEAPONS, Starbase
from bot.rules.battles.troops import Arm, Effect, Member, effect, members, morale
from bot.rules.dice.stream import Dice

STANDARD_OUTPOST = members(5, [(Arm.INFANTRY, 10), (Arm.VEHICLE, 1), (Arm.GUN, 2)])
ATTACKER_FIRST, DEFENDER_FIRST, TOGETHER = (6, 1), (1, 6), (3, 3)


def dice(*faces, then=1):
    script = chain(faces, repeat(then))

    def roll(sides):
        face = next(script)
        assert 1 <= face <= sides
        return face

    return roll


def troops(skill=1, *, bonus=0, **given):
    counts = [(arm, given.pop(arm.name.lower(), 0)) for arm in Arm]
    return Troops(members(skill, counts), (Modifier("test", bonus),), **given)


def one_round(attacker, defender, *faces):
    return skirmish(attacker, defender, dice(*faces), most_rounds=1)


def shots(fight, side, number=1):
    return dict(fight.rounds[number - 1].volleys)[side]


def first_shot(attacker, defender, natural):
    return shots(one_round(attacker, defender, *ATTACKER_FIRST, natural), ATTACKER)[0]


def light(count, **given):
    return Force(Ships(light=count), **given)


def wins(attacker, defender, battles=1000):
    sides = SingleSpaceBattle(SpaceOptions((attacker, defender))).sides
    return [fleet_battle(*sides, Dice(b"calibration").stream(str(each))).winner for each in range(battles)]


# Skirmish


def test_initiative_3_against_3_asleep_is_3_to_1_for_five_rounds():
    initiative = Initiative((3, 3), asleep=(False, True))
    assert (initiative.results, initiative.holder, initiative.rounds) == ((3, 1), ATTACKER, 5)


@pytest.mark.parametrize(("rolls", "rounds"), [((3, 3), 1), ((4, 3), 1), ((2, 4), 5), ((4, 1), 20), ((1, 6), 20)])
def test_the_margin_says_how_long_the_initiative_is_kept_before_it_is_rolled_again(rolls, rounds):
    rolled = [is_new for _, is_new in islice(initiatives(dice(*rolls)), 20)]
    assert [*rolled[1:], True].index(True) + 1 == rounds


def test_the_holder_fires_first_and_a_tie_fires_together():
    assert one_round(troops(infantry=1), troops(infantry=1), *DEFENDER_FIRST, 6, 6).winner == DEFENDER
    assert one_round(troops(infantry=1), troops(infantry=1), *TOGETHER, 6, 6).left == ((), ())


def test_a_third_of_a_surprised_side_fights_in_round_1_and_all_from_round_2():
    fight = skirmish(troops(tank=1), troops(infantry=9, asleep=True), dice(*ATTACKER_FIRST), most_rounds=2)
    assert [len(shots(fight, DEFENDER, number)) for number in (1, 2)] == [3, 9]


def test_two_members_fire_on_each_target_greatest_threats_first():
    fight = one_round(troops(infantry=8), Troops(STANDARD_OUTPOST), *ATTACKER_FIRST)
    assert [shot.place for shot in shots(fight, ATTACKER)] == [1, 1, 2, 2, 3, 3, 4, 4]
    assert [shot.target.arm for shot in shots(fight, ATTACKER)][::2] == [Arm.GUN, Arm.GUN, Arm.VEHICLE, Arm.INFANTRY]


def test_2_or_less_misses_3_to_5_wounds_and_6_or_more_kills():
    assert [effect(roll, 0) for roll in range(1, 11)] == [Effect.MISS] * 2 + [Effect.WOUND] * 3 + [Effect.KILL] * 5


def test_at_plus_2_rolls_of_2_and_3_wound_and_4_and_up_kill():
    assert [effect(roll, 2) for roll in range(2, 11)] == [Effect.WOUND] * 2 + [Effect.KILL] * 7


def test_at_plus_4_against_the_initiative_3_and_5_wound_and_8_kills():
    fight = one_round(troops(infantry=3), troops(5, infantry=3), *ATTACKER_FIRST, 1, 1, 1, 3, 5, 8)
    results = [(shot.modifier, shot.effect) for shot in shots(fight, DEFENDER)]
    assert results == [(4, Effect.WOUND), (4, Effect.WOUND), (4, Effect.KILL)]


def test_two_wounded_members_combine_into_one():
    fight = one_round(troops(infantry=4), troops(infantry=3), *ATTACKER_FIRST, 3, 1, 3, 1)
    assert fight.left[DEFENDER] == (Member(Arm.INFANTRY, 1),) * 2


def test_a_second_wound_kills():
    assert one_round(troops(infantry=2), troops(infantry=1), *ATTACKER_FIRST, 3, 3).winner == ATTACKER


def test_only_the_better_trained_side_adds_the_difference_in_skill():
    assert first_shot(troops(4, infantry=1), troops(1, infantry=1), 1).modifier == 3
    assert first_shot(troops(1, infantry=1), troops(4, infantry=1), 1).modifier == 0


def test_troops_have_plus_2_on_a_surprised_enemy_while_they_hold_the_initiative():
    script = dice(2, 4, 1, 1, 1, 1, 1, 1, 1, *ATTACKER_FIRST)
    fight = skirmish(troops(infantry=1), troops(infantry=18, asleep=True), script, most_rounds=2)
    assert [shots(fight, ATTACKER, number)[0].modifier for number in (1, 2)] == [2, 0]


def test_artillery_rolling_5_disables_a_fortified_gun():
    assert first_shot(troops(artillery=1), troops(5, gun=1), 5).puts_out


@pytest.mark.parametrize("natural", [3, 4])
def test_infantry_rolling_3_or_4_does_not_disable_a_fortified_gun(natural):
    assert not first_shot(troops(infantry=1), troops(5, gun=1), natural).puts_out


def test_guards_firing_at_artillery_wound_on_a_6_and_miss_on_a_3():
    results = [first_shot(troops(5, infantry=1), troops(artillery=1), natural).effect for natural in (6, 3)]
    assert results == [Effect.WOUND, Effect.MISS]


@pytest.mark.parametrize("target", ["gun", "artillery", "vehicle"])
def test_infantry_has_minus_1_against_a_hard_target_and_must_kill_it(target):
    wound, kill = (first_shot(troops(infantry=1), troops(**{target: 1}), natural) for natural in (6, 7))
    assert (wound.modifier, wound.puts_out, kill.puts_out) == (-1, False, True)


@pytest.mark.parametrize(("weapon", "target"), [("artillery", "gun"), ("missile", "gun"), ("tank", "vehicle")])
def test_a_weapon_made_for_the_target_has_no_penalty_and_its_wound_disables(weapon, target):
    shot = first_shot(troops(**{weapon: 1}), troops(**{target: 1}), 3)
    assert (shot.modifier, shot.effect, shot.puts_out) == (0, Effect.WOUND, True)


def test_a_disabled_vehicles_crew_fights_on_as_infantry():
    fight = one_round(troops(tank=1), troops(5, vehicle=1), *ATTACKER_FIRST, 3)
    assert shots(fight, DEFENDER)[0].firer == Member(Arm.INFANTRY, 5)


def test_morale_is_plus_1_for_known_rebel_defeats_and_minus_1_for_a_rescued_army():
    for modifiers, expected in ((morale(rebel_defeats_known=True), 1), (morale(rescued=True), -1)):
        assert first_shot(Troops(troops(infantry=1).members, modifiers), troops(infantry=1), 1).modifier == expected


@pytest.mark.parametrize(
    ("attackers", "asked", "ending"),
    [(4, True, Ending.SURRENDERED), (3, True, Ending.UNDECIDED), (40, False, Ending.UNDECIDED)],
)
def test_an_outpost_outnumbered_2_to_1_surrenders_if_asked_and_never_unasked(attackers, asked, ending):
    assert one_round(troops(infantry=attackers), troops(infantry=2, asked_to_surrender=asked)).ending is ending


def test_only_the_victors_gain_a_skill_level():
    fight = one_round(troops(infantry=2), troops(infantry=1, asked_to_surrender=True))
    assert [own[0].skill for own in fight.left] == [2, 1]


def test_troops_withdraw_at_their_stated_losses():
    for percent, ending in ((25, Ending.WITHDREW), (26, Ending.UNDECIDED)):
        fight = one_round(troops(infantry=4, withdraws_at=percent), troops(infantry=1), *DEFENDER_FIRST, 6)
        assert fight.ending is ending


def test_a_fight_that_nobody_can_win_is_called_off():
    fight = skirmish(troops(infantry=1), troops(infantry=1), dice())
    assert (fight.winner, fight.ending, len(fight.rounds)) == (None, Ending.UNDECIDED, MOST_ROUNDS)


def test_the_examples_forces_are_presets():
    raiders, outpost = SingleSkirmish(SkirmishOptions(("raiders", "standard outpost"), surprised="defender")).sides
    assert raiders.members == members(1, [(Arm.INFANTRY, 10), (Arm.ARTILLERY, 1)])
    assert outpost.members == STANDARD_OUTPOST
    assert (raiders.asleep, outpost.asleep) == (False, True)


# Quick battle


def test_the_higher_d6_wins_and_a_tie_is_rolled_again():
    battle = quick_battle((quick_modifiers(skill=1), ()), dice(3, 4, 2, 4))
    assert (battle.rolls, battle.winner) == (((3, 4), (2, 4)), DEFENDER)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"infantry_against_fortification": True}, -1),
        ({"untrained_against_government": True}, -1),
        ({"air_against_fortification": True}, 1),
        ({"skill": 3}, 3),
        ({"tech_advantage": 2}, 2),
        ({"tech_advantage": -2}, 0),
    ],
)
def test_the_quick_modifiers(given, expected):
    assert total(quick_modifiers(**given)) == expected


@pytest.mark.parametrize(("lead", "chance"), [(0, Fraction(1, 2)), (1, Fraction(21, 31)), (5, 1)])
def test_a_quick_battles_chance_is_exact(lead, chance):
    assert attackers_chance((quick_modifiers(skill=lead), ())) == chance


# Fleets


def test_a_government_fleet_is_1_heavy_4_medium_and_20_light():
    assert (Ships(1, 4, 20), 32) == (GOVERNMENT_FLEET, GOVERNMENT_FLEET.hull)


def test_ten_fighters_or_five_stealth_fighters_are_a_cruiser_and_a_carrier_is_ten():
    assert [cruisers_worth(*each) for each in ((9,), (10,), (0, 4), (0, 5), (0, 0, 1))] == [0, 1, 0, 1, 10]


def test_fighters_are_lost_before_any_ship():
    left = fleet_battle(light(3), light(2, fighters=2), dice(10, 10, 10)).rounds[0].left[DEFENDER]
    assert (left.fighters, left.ships) == (0, Ships(light=1))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"veteran": True}, 4),
        *(({"tech": tech}, bonus) for tech, bonus in ((7, 0), (8, 0), (9, 1), (10, 2), (11, 2))),
        ({"stealth": True}, 2),
        ({"stealth": True, "sensors_upgraded": True}, 1),
        ({"sensors_upgraded": True}, 0),
        ({"hunting_fleets": 3}, 3),
        ({"hunting_fleets": 3, "attacked_early": True}, 0),
        ({"away_from_planet": True}, -4),
    ],
)
def test_the_fleet_modifiers(given, expected):
    assert total(fleet_modifiers(**given)) == expected


@pytest.mark.parametrize(("ships", "then", "bonus"), [(25, None, 2), (24, None, 0), (24, 25, 2), (50, 24, 0)])
def test_hunting_fleets_count_only_if_25_ships_beat_them(ships, then, bonus):
    battle = SingleSpaceBattle(SpaceOptions((f"{ships} ships", "picket"), hunts=(2, 0), hunt_ships=then))
    assert total(battle.sides[ATTACKER].modifiers) == bonus


@pytest.mark.parametrize(
    ("deep_space", "tactics", "rolls", "first"),
    [
        (True, True, ATTACKER_FIRST, ATTACKER),
        (True, True, DEFENDER_FIRST, None),
        (True, False, ATTACKER_FIRST, None),
        (False, True, ATTACKER_FIRST, None),
    ],
)
def test_initiative_counts_only_in_deep_space_for_a_side_that_uses_tactics(deep_space, tactics, rolls, first):
    battle = fleet_battle(light(1, tactics=tactics), light(1), dice(*rolls, then=10), deep_space=deep_space)
    assert battle.rounds[0].first == first
    assert battle.winner == first


def test_a_total_of_10_or_a_natural_10_hits():
    assert [is_hit(*each) for each in ((9, 0), (10, 0), (5, 4), (6, 4), (10, -4))] == [False, True, False, True, True]


def test_hits_fall_on_the_smallest_ships_and_each_hull_left_rolls_a_die():
    battle = fleet_battle(light(4), Force(Ships(1, 1, 1), surrenders=False), dice(10, 10, 10, 10))
    assert battle.rounds[0].left[DEFENDER].ships == Ships(heavy=1)
    assert [len(each.volleys[DEFENDER].rolls) for each in battle.rounds[:2]] == [7, 3]


def test_a_fleet_surrenders_unasked_when_outnumbered_4_to_1_in_hull():
    battle = fleet_battle(Force(Ships(heavy=2)), light(2), dice())
    assert (battle.winner, battle.ending, battle.surrendered[DEFENDER]) == (
        ATTACKER,
        Ending.SURRENDERED,
        Ships(0, 0, 2),
    )
    assert fleet_battle(light(7), light(2), dice()).ending is Ending.UNDECIDED


def test_a_fleet_withdraws_at_its_stated_losses():
    battle = fleet_battle(light(2, withdraws_at=50), light(1), dice(1, 1, 10))
    assert (battle.winner, battle.ending, battle.left[ATTACKER].ships.count) == (DEFENDER, Ending.WITHDREW, 1)


def test_a_third_of_the_ion_cannon_each_destroy_a_ship_and_none_is_hit_while_the_fleet_lives():
    battle = fleet_battle(light(10), light(1, cannon=6), dice(then=10))
    assert battle.rounds[0].volleys[DEFENDER].cannon_kills == 2
    assert [each.left[DEFENDER].cannon for each in battle.rounds] == [6, 0]


def test_two_equal_fleets_are_about_even():
    winners = wins("Government fleet", "Government fleet")
    assert 0.45 < winners.count(ATTACKER) / (winners.count(ATTACKER) + winners.count(DEFENDER)) < 0.55


# Starbases


def test_a_starbase_fires_as_five_light_cruisers_with_no_modifier_and_a_capital_one_as_five_medium():
    defender = Force(modifiers=fleet_modifiers(veteran=True), bases=(Starbase(),))
    volley = fleet_battle(light(2), defender, dice(1, 1, 9, 9, 9, 9, 10)).rounds[0].volleys[DEFENDER]
    assert (len(volley.fixed_rolls), volley.hits) == (5, 1)
    assert [base.dice for base in CAPITAL_BASES] == [Ships(medium=5).hull] * 3


def test_a_moderator_can_give_a_starbase_a_modifier():
    battle = fleet_battle(light(2), Force(bases=(Starbase(),), fixed_modifier=1), dice(1, 1, 9, 8))
    assert battle.rounds[0].volleys[DEFENDER].hits == 1


def test_a_third_of_a_starbases_weapons_bear():
    assert (WEAPONS, Starbase().bearing) == ((30, 60, 10), (10, 20, 4))


def test_a_starbase_has_60_torpedoes_and_gets_25_more_a_month():
    base = Starbase().after_firing()
    assert (Starbase().torpedoes, base.torpedoes, base.after_firing().after_firing().torpedoes) == (60, 36, 0)
    assert (Starbase(torpedoes=0).a_month_later().torpedoes, base.a_month_later().torpedoes) == (25, 60)


def test_each_full_1000_points_is_1_percent_and_wrecks_that_share_of_its_weapons():
    assert [Starbase(points).percent for points in (999, 1000, 100_000)] == [0, 1, 100]
    assert Starbase(50_999).wrecked == (15, 30, 5)


@pytest.mark.parametrize(("points", "chance"), [(75_999, 0), (76_000, 4), (81_352, 24), (100_000, 100)])
def test_the_chance_of_exploding_is_4_percent_for_each_1_above_75(points, chance):
    assert Starbase(points).explosion_chance == chance


@pytest.mark.parametrize(("d100", "explodes"), [(24, True), (25, False)])
def test_a_hit_is_2d10_thousand_points_and_the_base_may_explode_at_the_end_of_the_round(d100, explodes):
    battle = fleet_battle(light(1), Force(bases=(Starbase(70_352),)), dice(10, 1, 1, 5, 6, d100))
    [check] = battle.rounds[0].checks
    assert (check.base.damage, check.explodes, len(battle.rounds) == 1) == (81_352, explodes, explodes)


def test_repair_takes_a_week_for_each_percent_and_for_each_weapon():
    assert Starbase(25_000).repair_weeks == (25, 7 + 15 + 2)
    assert Starbase(25_000).a_month_later().percent == 21


def test_the_government_retakes_a_base_without_destroying_it():
    battle = fleet_battle(light(25, retakes_bases=True), Force(bases=(Starbase(80_000),)), dice(then=10))
    assert (battle.winner, [base.damage for base in battle.left[DEFENDER].bases]) == (ATTACKER, [80_000])


@pytest.mark.parametrize(
    ("spies", "recaptured", "shots_fired"),
    [("before the war", False, 0), ("during the war", False, 5), ("before the war", True, 5)],
)
def test_spies_silence_the_weapons_only_before_the_war_and_not_on_a_recaptured_base(spies, recaptured, shots_fired):
    sides = SingleSpaceBattle(SpaceOptions(("picket", "starbase"), spies=spies, recaptured=recaptured)).sides
    assert len(fleet_battle(*sides, dice()).rounds[0].volleys[DEFENDER].fixed_rolls) == shots_fired


@pytest.mark.parametrize(
    ("straight", "wartime", "marines", "patrols"),
    [(True, True, 2, 1), (True, False, 2, 0), (False, True, 18, 12), (False, False, 18, 0)],
)
def test_a_direct_assault_meets_the_guards_and_a_patrol_and_a_sweep_meets_everyone(straight, wartime, marines, patrols):
    assert [member.skill for member in defenders(Plan(straight, wartime=wartime))] == [5] * marines + [1] * patrols


def storm(*tries, **plan):
    """Six members win the control center in one round."""
    return board(troops(infantry=6), Starbase(), Plan(spies=True, **plan), dice(*ATTACKER_FIRST, *[6] * 6, *tries))


def test_spies_let_boarders_in_unopposed_by_the_guns():
    assert storm().gun_rolls == ()
    crossing = board(troops(infantry=2), Starbase(), Plan(), dice(10, 9, 10))
    assert (crossing.shot_down, crossing.fight, crossing.fate) == (2, None, Fate.REPELLED)


def test_technicians_try_each_five_minutes_and_succeed_at_or_under_their_skill():
    boarding = storm(6, 5)
    assert (boarding.fate, boarding.tries, boarding.minutes) == (Fate.TAKEN, (6, 5), 15)


def test_the_base_destroys_itself_an_hour_after_boarding():
    assert storm(*[6] * 10, 5).fate is Fate.TAKEN
    boarding = storm(*[6] * 11, 5)
    assert (boarding.fate, len(boarding.tries), boarding.minutes) == (Fate.BLOWN_UP, 11, 60)


def test_there_is_no_try_without_a_command_crew_or_before_the_control_center_is_taken():
    stalled = board(troops(infantry=1, bonus=-9), Starbase(), Plan(), dice(), (Modifier("test", -9),))
    assert [(each.fate, each.tries) for each in (storm(command_crew=False), stalled)] == [(Fate.BLOWN_UP, ())] * 2


def test_the_assault_on_the_capital_is_about_even():
    assert 350 <= wins("100 ships", "the capital").count(ATTACKER) <= 700


def test_four_fleets_in_the_governments_mix_nearly_always_take_the_capital():
    assert wins("4 fleets", "the capital", 200).count(ATTACKER) >= 190
