"""Rolling a war for named sides, editing a scenario before the start, and keeping an army."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.rules import kinds, set_up
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.forces.army import muster
from bot.rules.forces.file import read_army
from bot.rules.forces.sheet import Allowance
from bot.rules.ground.points import roll_points
from bot.rules.kind import Edit
from bot.rules.scenario_text import as_toml
from bot.rules.tables import standard_tables

TABLES, GROUND, SEED = standard_tables(), kinds.KINDS["ground"], bytes(32)
FORCES = """
[[sides]]
name = "Host"
command_skill = 95
units = [
  { name = "Hammer", echelon = "division", corps = "regular", officer = ["Attack +3"], officer_name = "Creed" },
  { name = "Anvil", echelon = "division", corps = "expeditionary" },
]
forces = [{ name = "Corps", divisions = ["hammer", "Anvil"], officer = ["Attack, planetary"], officer_name = "Solar" }]
points = [{ name = "Keep" }]
[[sides]]
name = "Horde"
units = [{ name = "Mob", echelon = "regiment", infantry = "light", at = "P2" }]
points = [{ name = "Camp" }]
"""


def lobby(scenario=None, sides=None, kind=None):
    text = scenario if scenario in (None, FORCES) else set_up.scenario_named(scenario)
    return set_up.first(kind, text, sides, TABLES, Dice(b"lobby"))


def edited(old, *edits):
    for edit in edits:
        old = set_up.edited(old, Edit(*[*edit.split("|"), ""][:3]), SEED).set_up
    return old


def names(things):
    return [each.name for each in (things.values() if isinstance(things, dict) else things)]


def assert_its_file_makes_it_again(made):
    assert set_up.first(None, as_toml(made.kind_name, made.scenario), None, TABLES, Dice(b"other")).state == made.state


@pytest.mark.parametrize("count", [2, 3, 6, 20])
@pytest.mark.parametrize("size", GROUND.sizes)
def test_every_rolled_side_has_the_same_army_and_the_same_ground(count, size):
    war = GROUND.set_up(GROUND.scenario_for([f"Clan {n}" for n in range(count)], size, TABLES, Dice(b"x")), TABLES)

    def lot(side):
        near = war.around(war.held_by(side)[0].region)
        points = (each for each in war.points.values() if each.region in near)
        ground = sorted((each.holder == side, each.cover, each.value, each.income, each.garrison) for each in points)
        return repr((ground, [(unit.make_up, unit.abilities) for unit in war.units_of(side)]))

    assert (len(war.playable()), len(set(map(lot, war.playable())))) == (count, 1)


@pytest.mark.parametrize(
    "typed",
    ["Orks, Eldar, Tau", '"Orks,Eldar,Tau"', "Orks; Eldar, and Tau", "Orks, Eldar and Tau", "Orks vs Eldar vs Tau"],
)
def test_sides_are_read_as_people_list_them(typed):
    assert set_up.sides_named(typed) == ["Orks", "Eldar", "Tau"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Orks", "from 2 to 20"), (",".join(f"Clan {n}" for n in range(21)), "from 2 to 20"), ("Orks, orks", "Two sides")],
)
def test_bad_sides_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        lobby(sides=typed)


@pytest.mark.parametrize("name", ["kessar", "meridian", "first-landing", "random", FORCES])
def test_an_edit_changes_nothing_else(name):
    old = lobby(name)
    assert edited(old, "war|title|New").state == replace(old.state, title="New")


def test_things_are_added_renamed_and_removed_and_what_names_them_follows():
    made = edited(
        lobby("kessar"),
        "Highcourt|rename|Hive Primus",
        "Heartland|name|Core",
        "war|add region|Ash Wastes, bordering Core and Karst",
        "Ash Wastes|remove border|Karst",
        "Ash Wastes|add point|Red Ford, coastal",
        "war|add side|Necrons",
        "Crown|add unit|regiment, heavy infantry, artillery, named Ironsides, at Hive Primus",
        "Ironsides|officer name|Straken",
        "Fort Anvil|remove",
        "Dockers|remove",
        "League|remove",
    )
    war = made.state
    assert GROUND.situation(war).sides == ("Crown", "Necrons")
    assert [(unit.name, unit.officer_name) for unit in war.units_at("P1")] == [
        ("1st Guards", ""),
        ("Ironsides", "Straken"),
    ]
    assert "Fort Anvil" not in names(war.points)
    assert "Dockers" not in names(war.units)
    assert {"Saltmarsh", "Red Ford"} < set(names(war.held_by(2)))
    assert (war.name_of("R5"), list(map(war.name_of, war.regions["R5"].borders))) == ("Ash Wastes", ["Core"])
    assert_its_file_makes_it_again(made)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("Horde|remove", "needs two sides"),
        ("Mob|remove", "with no unit"),
        ("Camp|remove", "with no point"),
        ("Mob|readiness|worn", "only after the start"),
        ("war|add side|horde", "Two sides are named"),
        ("war|teams|Host + Horde", "nobody to fight"),
        ("war|fog|off", "already stands"),
    ],
)
def test_an_edit_that_would_break_the_war_is_refused(edit, cause):
    with pytest.raises(Refusal, match=cause):
        edited(lobby(FORCES), edit)


@pytest.mark.parametrize("name", ["meridian", "first-landing", "random", FORCES])
def test_any_edits_are_refused_or_leave_a_war_that_its_file_makes_again(name):
    chance, made, done = Random(name), lobby(name), 0
    for step in range(60):
        war = made.state
        target = chance.choice(["The war", *GROUND.drafter.choices(war, None)[:9], *GROUND.drafter.choices(war, None)])
        field = chance.choice(GROUND.drafter.choices(war, target))
        some = chance.choice(names(chance.choice([war.sides, war.points, war.regions or war.points])))
        for value in ("", some, "2 artillery" if step % 2 else "2", "on", "off", f"New {step}"):
            with suppress(Refusal):
                made, done = set_up.edited(made, Edit(target, field, value), SEED).set_up, done + 1
                break
    assert done >= 20
    assert_its_file_makes_it_again(made)


def test_options_lose_nothing():
    old = edited(lobby("kessar"), "Saltmarsh|income|77")
    off = edited(old, "war|economy|off", "war|fog|yes", "Saltmarsh|value|3")
    assert (off.state.has_economy, off.state.fog) == (False, True)
    assert edited(off, "war|economy|on", "war|fog|off", "Saltmarsh|value|2").state == old.state
    assert edited(lobby(FORCES), "war|economy|on").state.has_economy


def test_a_reroll_keeps_sides_teams_options_and_fielded_armies():
    old = edited(lobby(sides="A, B, C, D, E"), "war|teams|West: A + C vs D and E", "war|fog|on", "war|economy|off")
    army = read_army(FORCES, "Host", TABLES, lambda sides: 6).army
    old = set_up.fielded(old, 3, army, Allowance(), True, TABLES, SEED).set_up
    old = edited(old, "Side: B|remove", "war|battles|table")
    assert (old.recipe.by_hand, len(old.state.regions)) == ((), 9)
    war = set_up.rerolled(old, "large", SEED).state
    assert [(side.name, side.team) for side in war.sides[:4]] == [
        ("A", "West"),
        ("C", "West"),
        ("D", "Alpha"),
        ("E", "Alpha"),
    ]
    assert (war.fog, war.has_economy, war.battles, len(war.units_of(0))) == (True, False, "table", 7)
    assert [unit.leaders for unit in war.units_of(2)] == [unit.leaders for unit in old.state.units_of(2)]
    assert war.units_of(2)[0].leaders == "Creed and Solar: Attack +3, Attack, planetary"


@pytest.mark.parametrize("invader", [False, True])
def test_rolled_points_share_out_what_the_old_ones_yielded(invader):
    rolled = roll_points(TABLES, Dice(b"p"), invader=invader, count=3).points
    made = set_up.with_points(lobby("kessar"), 1, rolled, SEED).set_up
    own = [point for point in made.state.points.values() if point.owner == 1]
    assert (names(own), sum(point.value for point in own)) == (names(rolled), 7)
    assert made.state.sides[1].invader == invader
    assert_its_file_makes_it_again(made)


def test_the_other_kinds_lobbies_are_edited_too():
    table = edited(
        lobby(sides="Red, Blue", kind="freeform"), "war|add side|Salt and Iron", "Red|remove", "Blue|name|Navy"
    )
    assert table.state.sides == ("Navy", "Salt and Iron")
    rising = edited(lobby(kind="rebellion"), "Rebels|name|Rim", "C4|name|New Hope", "war|turn limit|30")
    assert (rising.state.sides[0], rising.state.regions["C4"].name, rising.state.month_limit) == ("Rim", "New Hope", 30)
    for made in (table, rising):
        assert_its_file_makes_it_again(made)


def test_survivors_are_what_is_left_with_their_officers():
    made = lobby(FORCES)
    war = GROUND.edit(made.state, Edit("Hammer", "losses", "20 heavy infantry, 3 heavy armor")).state
    army = GROUND.survivors(war, made.scenario, 0)
    for kept, unit in zip(muster(army, TABLES), war.units_of(0), strict=True):
        assert Counter(kept.elements) == Counter(element.type for element in unit.elements)
        assert (kept.abilities, kept.general_name) == (unit.abilities, unit.general_name)
    fielded = set_up.fielded(lobby("kessar"), 0, army, Allowance(), False, TABLES, SEED).set_up.state.units["U1"]
    assert fielded.officer_name == "Creed"
    assert fielded.abilities != war.units["U1"].abilities


def test_an_army_under_fog_is_kept_only_by_those_who_know_it():
    made = lobby("meridian")
    for viewer in (None, 3):
        with pytest.raises(Refusal, match="hidden from you"):
            GROUND.survivors(GROUND.known(made.state, viewer), made.scenario, 0)
    assert len(GROUND.survivors(GROUND.known(made.state, 0), made.scenario, 0).units) == 3
