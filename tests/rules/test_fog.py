"""Under fog, neither what a team knows nor what it is told may depend on what happened out of its sight."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.ground import legal
from bot.rules.ground.parts import Defeat
from bot.rules.ground.report.account import account
from bot.rules.ground.report.telling import battle_title
from bot.rules.ground.turn import play_turn
from bot.rules.kind import EVERYONE, reaches, side_audience
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, Game

VALLEY = (Path(__file__).parents[1] / "examples/long_valley.toml").read_text(encoding="utf-8")
BLUE, TEAL, RED, GOLD = range(4)
FAR = {"R4", "R5", "R6"}
WINS, HOLDS = {"decision": (10, 1)}, {"decision": (1, 10)}


def valley(text=VALLEY):
    return Game(kinds.set_up(text, standard_tables())[1])


def events_for(turn, side):
    reader = EVERYONE if side is None else side_audience(side)
    return [event for event in account(turn) if reaches(event.audience, reader)]


def told(game, side):
    events = events_for(game.last, side)
    return "\n".join(line for event in events for line in (event.title, *event.lines, *event.log))


def all_learned(turn, side):
    """As JSON, so that the order of keys counts."""
    return json.dumps(GROUND.form.dump(GROUND.known(turn.after, side)), indent=0).splitlines(), events_for(turn, side)


def is_far(war, order):
    return all(war.region_of(place) in FAR for place in order.targets[: 1 if order.unit == "build" else None])


def random_orders(war, near, far):
    """Choose what West can see with one source of chance, and what it cannot with another. The two never meet."""
    given = {side: {} for side in war.fighting()}
    for side, own in given.items():
        for code in (*(unit.code for unit in war.units_of(side)), "build"):
            hidden = side in (RED, GOLD) and (code == "build" or war.units[code].region in FAR)
            options = [
                order
                for order in legal.legal_orders(war, side, code)
                if not order.targets or (is_far(war, order) if hidden else war.region_of(order.targets[0]) < "R3")
            ]
            # Most attacks change what the channel is told, and then there is nothing to compare.
            weights = [0.3 if hidden and order.verb in legal.ATTACKS else 1 for order in options]
            own[code] = (far if hidden else near).choices(options, weights)[0]
    return given


def public_result(turn):
    return [battle_title(turn.before, battle) for battle in turn.battles], turn.after.fighting()


def stays_apart(turn):
    """Say whether nobody was driven across the line between the near regions and the far ones."""
    alive = (unit for code, unit in turn.after.units.items() if unit.elements and code in turn.before.units)
    return all((unit.region in FAR) == (turn.before.units[unit.code].region in FAR) for unit in alive)


def test_what_is_done_out_of_sight_changes_nothing_that_a_team_or_the_channel_learns():
    compared = far_battles = near_battles = 0
    for seed in range(12):
        wars, far = [valley().state] * 2, random.Random(seed)
        for number in range(4):
            seen = {}
            for attempt in range(12):
                war, dice = wars[attempt % 2], Dice(bytes([seed, number]) * 16)
                turn = play_turn(war, random_orders(war, random.Random(f"{seed}/{number}"), far), dice)
                if stays_apart(turn) and not turn.after.ending:
                    seen.setdefault(repr(public_result(turn)), {})[attempt % 2] = turn
            pairs = [(turns[0], turns[1]) for turns in seen.values() if len(turns) == 2]
            if not pairs:
                break
            for first, second in pairs:
                assert first.after != second.after
                for side in (BLUE, TEAL, None):
                    assert all_learned(first, side) == all_learned(second, side)
                compared += 1
                far_battles += any(battle.point.region in FAR for battle in first.battles)
                near_battles += any(battle.point.region not in FAR for battle in first.battles)
            wars = [turn.after for turn in pairs[-1]]
    assert min(compared, far_battles * 3, near_battles * 3) >= 15


@pytest.mark.parametrize(
    ("one", "other", "dice"),
    [
        ({"red": "Lancers attack Shrine"}, {"red": "Hussars attack Shrine; Knives mission Shrine"}, WINS),
        ({"red": "Knives attack Dock"}, {"red": "Knives attack Dock", "gold": "Miners reserve Dock"}, HOLDS),
        ({"red": "Knives attack Ruin"}, {"gold": "Miners attack Ruin"}, HOLDS),
        ({}, {"red": "Knives mission Mine"}, {"attempt": (10,), "mission": (3,)}),
    ],
)
def test_who_fought_and_how_is_no_part_of_who_won(one, other, dice):
    first, second = (valley().orders(**orders).resolve(**dice).last for orders in (one, other))
    for side in (BLUE, None):
        assert all_learned(first, side) == all_learned(second, side)
    assert all_learned(first, GOLD) != all_learned(second, GOLD) or all_learned(first, RED) != all_learned(second, RED)


def test_an_enemy_is_not_told_why_a_side_is_out():
    gave_up = valley().orders(gold="surrender confirm").resolve()
    wiped_out = valley().with_unit("Miners", elements=(), at="rear", region="").resolve()
    assert [game.state.sides[GOLD].defeat for game in (gave_up, wiped_out)] == [Defeat.SURRENDER, Defeat.NO_UNITS]
    assert all_learned(gave_up.last, BLUE) == all_learned(wiped_out.last, BLUE)
    assert "Gold is out of the war." in told(gave_up, None)


def test_a_new_units_code_and_name_do_not_count_those_built_before_it():
    def at_the_tower(first_order):
        game = valley().orders(red=first_order).resolve().orders(red="build 2 militia at Tower").resolve()
        assert len(GROUND.known(game.state, BLUE).units_at(game.point("Tower").code)) == 2
        return all_learned(game.last, BLUE)

    assert at_the_tower("build 3 militia at Keep") == at_the_tower("build nothing")


def test_a_battle_is_told_to_both_teams_and_only_its_winner_to_the_rest():
    game = valley().orders(blue="Guards attack Tower", red="Hussars attack Shrine").resolve(**WINS)
    for side in (BLUE, TEAL, RED):
        assert "Blue's Guards v Pickets with the garrison" in told(game, side)
    assert "Pickets fell back to Hills" in told(game, RED)
    assert "Hills" not in told(game, BLUE)
    assert "No longer in sight: Pickets." in told(game, BLUE)
    assert "Guards: attack Tower" in told(game, TEAL)
    assert "Guards" not in told(game, GOLD)
    assert told(game, None).splitlines() == [
        "Blue takes Tower, Red takes Shrine",
        "Score: West 4 (+4), East 3 (+3), Gold 1 (+1). It takes 500 to win.",
    ]


def test_special_forces_learn_only_of_the_missions_that_they_went_on():
    game = valley().orders(blue="Scouts mission Tower").resolve(attempt=(10,), mission=(3,))
    assert "Scouts: raid at Tower succeeds" in told(game, TEAL)
    assert "Mine" not in told(game, BLUE)
    assert "An enemy raid at Tower leaves Pickets Worn." in told(game, RED)
    assert "Scouts" not in told(game, RED)


def test_strikes_are_no_way_to_scout():
    def struck(game, target):
        armed = Game(replace(game.state, sides=(replace(game.state.sides[0], strikes=3), *game.state.sides[1:])))
        return armed.orders(blue=f"bombard {target}").resolve()

    there, away = struck(valley(), "Mine"), struck(valley().with_unit("Miners", at="rear"), "Mine")
    assert all_learned(there.last, BLUE) == all_learned(away.last, BLUE)
    assert "The strikes on Mine fell out of sight." in told(there, BLUE)
    assert "Blue bombards Mine" in told(there, GOLD)
    assert "Blue bombards Tower" in told(struck(valley(), "Tower"), BLUE)


def test_a_team_is_told_what_it_glimpses_and_can_look_up_what_it_last_saw():
    game = valley().with_unit("Lancers", region="R3").with_point("Ford", holder=RED).resolve()
    assert "East has a strength of roughly 1,000 in Marsh." in told(game, BLUE)
    notes = {unit.title: unit.note for unit in GROUND.close_ups(GROUND.known(game.state, BLUE))}
    assert notes["U5 Lancers"] == "Red · last seen in Lakes as turn 1 began · strength 1,080 then"
    assert notes["U4 Pickets"].startswith("Red · at Tower, Gate · ")


def has_fought(war, side, battle):
    return war.allied(side, battle.attacker.side) or war.allied(side, battle.holder.side)


@pytest.mark.parametrize("scenario", ["kessar", "first-landing", "meridian"])
def test_through_whole_wars_a_report_names_only_units_that_its_team_has_met(scenario):
    strangers = 0
    for seed in range(2):
        war = valley("fog = true\n" + kinds.built_in_scenario(scenario).replace("fog = true", "")).state
        while not war.ending:
            dice = Dice(f"{seed}/{war.turn}".encode())
            given = {side: GROUND.random_orders(GROUND.known(war, side), side, dice) for side in war.fighting()}
            turn = play_turn(war, given, dice)
            assert [event.kind for event in events_for(turn, None)] == ["outcome"]
            for side in war.fighting() if not turn.after.ending else ():
                met = {code for state in (war, turn.after) for code in GROUND.known(state, side).units}
                met |= {code for each in turn.battles for code in each.units if has_fought(war, side, each)}
                met |= {each.victim.code for each in turn.attempts if each.victim and war.allied(each.open.side, side)}
                text = told(Game(turn.after, last=turn), side)
                for unit in (unit for code, unit in turn.after.units.items() if code not in met):
                    strangers += 1
                    assert not re.search(rf"\b({unit.code}|{re.escape(unit.name)})\b", text)
            war = turn.after
    assert strangers
