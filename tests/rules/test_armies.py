from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import kinds
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.forces.army import Army
from bot.rules.forces.building import Workshop, army_of_world
from bot.rules.forces.file import as_toml, read_army
from bot.rules.forces.formations import Corps, Echelon, cost_of
from bot.rules.forces.officers import Rank, roll_officer
from bot.rules.forces.sheet import sheet_of
from bot.rules.forces.worlds import field_army, roll_world
from bot.rules.tables import standard_tables
from tests.rules.builder import GROUND, KESSAR, side

TABLES = standard_tables()
GIVEN = {"population": 10**9, "service_percent": 1, "tech_level": 4, "command_skill": 70, "unit_skill": 70}
DIVISIONS = [{"name": name, "echelon": "division", "corps": "regular"} for name in ("Ants", "Bees")]


def faces(*script):
    left = list(script)

    def roll(sides):
        assert left[0] <= sides
        return left.pop(0)

    return roll


def world(*script, **changes):
    return roll_world(TABLES, faces(*script), **GIVEN | changes)


def by_face(*rows):
    """Rows of (last face, result), as each face and its result."""
    return [(face, next(result for last, result in rows if face <= last)) for face in range(1, rows[-1][0] + 1)]


def scenario(units, **keys):
    return {"sides": [side("Red", units, ["Camp"]) | keys, side("Blue", ["Few"], ["Keep"])]}


def test_population_face_by_face():
    sizes = by_face((20, (5, 1_000_000)), (55, (10, 5_000_000)), (90, (10, 50_000_000)), (100, (5, 500_000_000)))
    for face, (die, times) in sizes:
        for multiple in range(1, die + 1):
            rolled = world(face, multiple, population=None)
            assert rolled.population == multiple * times
            assert f"d{die}={multiple}" in rolled.working["population"]


def test_service_face_by_face():
    rows = (60, 1), (74, 2), (83, 3), (88, 4), (91, 5), (93, 6), (95, 7), (97, 8), (99, 9), (100, 10)
    for face, percent in by_face(*rows):
        assert world(face, service_percent=None).personnel == percent * 10_000_000


def test_tech_level_and_skills_that_are_not_given():
    assert [world(face, tech_level=None).tech_level for face in range(1, 7)] == [2, 3, 3, 4, 4, 5]
    rolled = world(12, 80, 99, 3, command_skill=None, unit_skill=None, tech_level=0)
    assert (rolled.command_skill, rolled.unit_skill, rolled.tech_level) == (80, 99, 0)


def test_skills_face_by_face():
    for skill, (modifier, troops, professionalism) in by_face(
        (35, (-2, "Untrained", 0.5)),
        (60, (-1, "Green", 0.75)),
        (90, (0, "Regular", 1)),
        (97, (1, "Veteran", 1.25)),
        (100, (2, "Elite", 1.5)),
    ):
        assert world(command_skill=skill).leadership == modifier
        rolled = world(unit_skill=skill)
        assert (rolled.tactics, rolled.troops, rolled.professionalism) == (modifier, troops, professionalism)


@pytest.mark.parametrize(
    ("tech", "command", "unit", "most"), [(5, 70, 1, 2), (4, 70, 50, 3), (4, 95, 95, 8), (5, 98, 98, 14), (2, 1, 1, 1)]
)
def test_most_units(tech, command, unit, most):
    assert world(tech_level=tech, command_skill=command, unit_skill=unit).max_units == most


@pytest.mark.parametrize(
    ("personnel", "echelon", "count"),
    [
        (130_400, "division", 4),
        (130_399, "brigade", 4),
        (40_799, "regiment", 4),
        (11_999, "regiment", 3),
        (2999, "", 0),
    ],
)
def test_the_field_army_is_of_the_largest_echelon_that_can_be_filled(personnel, echelon, count):
    units = field_army(world(population=personnel * 100), TABLES)
    assert [unit.name for unit in units] == [f"{n} {echelon.title()}" for n in ("1st", "2nd", "3rd", "4th")[:count]]


def test_the_field_army_is_equipped_by_tech_level():
    kits = [field_army(world(tech_level=tech), TABLES)[0] for tech in range(2, 7)]
    expected = ["light light", "light medium", "medium medium", "heavy heavy", "heavy heavy"]
    assert [f"{kit.infantry.split()[0]} {kit.armor.split()[0]}" for kit in kits] == expected


def test_upkeep_and_months():
    engineers = cost_of(["construction engineers"], TABLES)
    assert (engineers.people, engineers.price, engineers.months, engineers.upkeep) == (600, 45, 2, 3)
    assert cost_of(["light marines"], TABLES).upkeep == 5
    assert cost_of(["militia"] * 10, TABLES).upkeep == 12
    assert cost_of(["militia", "heavy armor"], TABLES).months == 7


def test_abilities_face_by_face():
    for face, expected in by_face(
        *((10, ("Attack +1", 1)), (14, ("Attack +3", 3)), (17, ("Attack, planetary", 4))),
        *((26, ("Attrition +1", 1)), (31, ("Attrition +3", 3)), (33, ("Attrition, planetary", 4))),
        *((43, ("Defense +1", 1)), (48, ("Defense +3", 3)), (50, ("Defense, planetary", 4))),
        *((57, ("Experienced Peacekeeper", 2)), (67, ("Invasion Specialist", 1)), (74, ("Seasoned Marine", 2))),
        *((83, ("Tactical Adaptation +1", 1)), (88, ("Tactical Adaptation +3", 3))),
        *((90, ("Tactical Adaptation, planetary", 4)), (100, ("Tactical Support Specialist", 1))),
    ):
        general = roll_officer(Rank.LIEUTENANT_GENERAL, Corps.REGULAR, Echelon.DIVISION, TABLES, faces(face, 1, 1, 1))
        assert (general.abilities[0].name, general.abilities[0].cost) == expected


@pytest.mark.parametrize(
    ("rank", "corps", "script", "names"),
    [
        ("major-general", "regular", (68, 87, 62), ["Seasoned Marine", "Invasion Specialist"]),
        ("colonel", "regular", (60, 51, 1), ["Attack +1"]),
        ("brigadier", "expeditionary", (70, 1, 1), ["Attack +1", "Attack +1"]),
        ("lieutenant-general", "regular", (51, 51, 70), ["Experienced Peacekeeper", "Seasoned Marine"]),
        ("lieutenant-general", "regular", (70, 70, 51), ["Seasoned Marine", "Experienced Peacekeeper"]),
    ],
    ids=["worked example", "regiment", "already marines", "second peacekeeper", "second marine"],
)
def test_an_officer_rolls_again_for_what_he_cannot_take(rank, corps, script, names):
    officer = roll_officer(Rank(rank), Corps(corps), Rank(rank).echelon, TABLES, faces(*script))
    assert [ability.name for ability in officer.abilities] == names
    assert tuple(attempt.face for attempt in officer.attempts) == script


def test_a_scenario_gives_units_their_corps_officers_and_force():
    wolves = {"name": "Wolves", "echelon": "brigade", "corps": "Expeditionary", "detach": ["2 medium marines"]}
    units = [DIVISIONS[0], DIVISIONS[1] | {"officer": ["defense +3"]}, wolves]
    force = {"name": "North", "divisions": ["ants", "bees"], "rides_with": "Bees", "officer": ["Attack, planetary"]}
    war = GROUND.set_up(scenario(units, forces=[force], unit_skill=95), TABLES)
    ants, bees, wolves, _ = war.units.values()
    assert (ants.force, ants.abilities, ants.elements[0].type) == ("North", (), "heavy infantry")
    assert [ability.name for ability in bees.abilities] == ["Defense +3", "Attack, planetary"]
    assert Counter(e.type for e in wolves.elements) == {"medium marines": 7, "medium armor": 1, "combat engineers": 1}
    assert (wolves.corps, wolves.force, war.sides[0].tactics) == ("expeditionary", None, 1)
    assert GROUND.form.load(GROUND.form.dump(war)) == war


def test_a_settled_scenario_keeps_its_officers_when_another_side_is_replaced():
    settled = GROUND.settle(kinds.read('officers = "roll"\n' + KESSAR)[1], TABLES, Dice(b"one"))
    before = GROUND.set_up(settled, TABLES, Dice(b"two"))
    assert [sum(a.cost for a in unit.abilities) for unit in before.units.values()] == [2, 2, 2, 1, 2, 2, 2, 1, 0]
    fielded = GROUND.with_army(settled, 0, army_of_world("Host", world(), TABLES))
    after = GROUND.set_up(fielded, TABLES, Dice(b"three"))
    assert after.units_of(1) == before.units_of(1)
    assert [sum(a.cost for a in unit.abilities) for unit in after.units_of(0)] == [3, 3, 3, 3]


@pytest.mark.parametrize(
    ("unit", "keys", "cause"),
    [
        ({"officer": ["Attack +3", "Attack +1"]}, {}, "costs 1, with 0 left"),
        ({"officer": 3}, {}, "list of abilities"),
        ({"echelon": "regiment", "officer": "Invasion Specialist"}, {}, "brigades and larger"),
        ({"corps": "expeditionary", "officer": ["Seasoned Marine"]}, {}, "Regular units only"),
        ({"echelon": "battalion", "officer": "roll"}, {}, "has a commander"),
        ({"corps": "expeditionary", "infantry": "heavy"}, {}, "no marine form"),
        ({"detach": ["2 artillery"]}, {}, "has 1 artillery"),
        ({"echelon": "regiment", "detach": ["3 heavy infantry"]}, {}, "no elements"),
        ({"echelon": "brigade"}, {"forces": [{"name": "N", "divisions": ["Ants"]}]}, "not a division"),
        ({}, {"forces": [{"name": n, "divisions": ["Ants"]} for n in "NS"]}, "already in N"),
        ({}, {"forces": [{"name": "N", "divisions": ["Ants"], "rides_with": "Bees"}]}, "not in the force"),
        ({}, {"forces": [{"name": "N", "divisions": ["Ants"] * 4}]}, "limit is 3"),
        ({}, {"command_skill": 99, "leadership": 0}, "gives 2, not 0"),
    ],
)
def test_what_a_scenario_cannot_have(unit, keys, cause):
    with pytest.raises(Refusal, match=f'side "Red".*{cause}'):
        GROUND.set_up(scenario([DIVISIONS[0] | unit, DIVISIONS[1]], **keys), TABLES)


_PARTS = st.sampled_from(["1st Division", "2nd Division", "1st Battalion", "1st Force", "3rd"])
_NAMES = st.text(max_size=12)
_ELEMENTS = st.sampled_from(["VTOL", "heavy infantry", "medium infantry"])
_EDITS = st.one_of(
    st.tuples(st.just("add"), st.sampled_from(Echelon), st.sampled_from(Corps)),
    st.tuples(st.sampled_from(["attach", "detach"]), _PARTS, _ELEMENTS, st.integers(1, 3)),
    st.tuples(st.just("rename"), _PARTS, _NAMES),
    st.tuples(st.sampled_from(["remove", "roll_officers"]), _PARTS),
    st.tuples(st.just("group"), st.lists(_PARTS, min_size=1, max_size=3)),
)


@given(st.lists(_EDITS, max_size=12))
def test_any_built_army_is_sound_and_imports_back_equal(edits):
    army, roll = army_of_world("Host", world(), TABLES), Dice(b"seed").stream("test")
    for name, *arguments in edits:
        try:
            change = getattr(Workshop(army, TABLES, roll), name)(*arguments)
            if change.grows:
                sheet_of(change.army, TABLES)
        except Refusal:
            continue
        army = change.army
    assert read_army(as_toml(army), None, TABLES, roll).army == army


def test_attaching_to_a_battalion_keeps_its_own_element():
    army = Workshop(Army(name="Host"), TABLES, faces()).add(Echelon.BATTALION, Corps.REGULAR).army
    army = Workshop(army, TABLES, faces()).attach("1st", "vtol").army
    assert sheet_of(army, TABLES).units[0].elements == (("heavy infantry", 1), ("VTOL", 1))


def test_an_export_can_be_pasted_into_a_scenario():
    army = army_of_world("Host", world(command_skill=99), TABLES)
    _, war = kinds.set_up(f'{KESSAR}\n{as_toml(army)}points = [{{ name = "Beachhead" }}]', TABLES)
    assert (war.sides[2].name, war.sides[2].leadership, len(war.units_of(2))) == ("Host", 2, 6)
