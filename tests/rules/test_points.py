from itertools import islice

import pytest

from bot.rules.dice.stream import Dice
from bot.rules.ground.points import place_names, roll_points
from bot.rules.tables import standard_tables

TABLES = standard_tables()
TYPES = ["military"] * 2 + ["industrial"] * 2 + ["social"] * 2 + ["political"] * 2
KINDS = {
    "military": "fortification|natural stronghold|ruins|strongpoint|outpost|chokepoint",
    "industrial": "factory complex|industrial town|research or training center|supply hub|"
    "skilled workers' community|mine, farmland or other resource",
    "social": "great city|sacred site|ancient seat of rule|famous battlefield|revered figures|sanctuary",
    "political": "seat of a noble house|loyalist town|wavering city|regional capital|the gentry's loyalty|"
    "an oligarch's holding",
}
REASONS = {
    "military": "controls a key route|would shred any advance|stocks an offensive|musters recruits|"
    "houses a major command|menaces an enemy position",
    "industrial": "makes a critical part|is building a new weapon|repairs the army's equipment|stores war supplies|"
    "sole source of a component|makes goods that morale needs",
    "social": "its history lifts morale|makes the regime legitimate|supplies many recruits|keeps the people calm|"
    "stands for normal life|matters to allies or neutrals",
    "political": "its owners defect if it falls|its owners lend moral support|holds great wealth|runs the government|"
    "supplies votes or officials|an ally was promised its safety",
}
TERRAIN_UP_TO = {
    7: "light urban",
    27: "heavy urban",
    35: "rural",
    56: "forest or jungle",
    60: "sandy desert",
    64: "rocky desert",
    76: "mountainous",
    80: "coastal",
    88: "tundra",
    96: "grassland",
    99: "polar",
    100: "volcanic",
}


class Faces(Dice):
    def __init__(self, *faces):
        self.faces = faces

    def stream(self, purpose):
        faces = iter(() if purpose.endswith("names") else self.faces)
        return lambda sides: min(sides, next(faces, 1))


def one(*faces, invader=False):
    return roll_points(TABLES, Faces(*faces), invader=invader, count=2).points[-1]


@pytest.mark.parametrize("d8", range(1, 9))
def test_type_kind_and_reason_face_by_face(d8):
    name = TYPES[d8 - 1]
    assert one(d8).type == name
    assert [one(d8, face).kind for face in range(1, 7)] == KINDS[name].split("|")
    assert [one(d8, 1, face).reason for face in range(1, 7)] == REASONS[name].split("|")


def test_terrain_face_by_face():
    expected = [next(name for top, name in TERRAIN_UP_TO.items() if face <= top) for face in range(1, 101)]
    assert [one(1, 1, 1, face).terrain for face in range(1, 101)] == expected


def test_aims_and_spaceports_face_by_face():
    assert [one(1, 1, 1, 1, face).aim for face in range(1, 7)] == ["capture"] * 2 + ["destroy"] + ["either"] * 3
    invaders = [one(1, 1, 1, 1, face, invader=True) for face in range(1, 7)]
    assert [point.role for point in invaders] == ["spaceport"] + ["objective"] * 5
    assert {point.aim for point in invaders} == {"capture"}


def test_how_many_points_face_by_face():
    assert [len(roll_points(TABLES, Faces(face), invader=False).points) for face in range(1, 11)] == [*range(3, 13)]
    for face in range(1, 5):
        roles = [point.role for point in roll_points(TABLES, Faces(face), invader=True).points]
        assert (roles.count("landing zone"), len(roles)) == (2, 2 + face + 1)


def test_a_reroll_leaves_the_other_points_alone():
    before, after = (roll_points(TABLES, Dice(b"x"), invader=False, count=3, rerolls=r) for r in ((), (0, 1, 0)))
    assert [old == new for old, new in zip(before.points, after.points, strict=True)] == [True, False, True]


def test_names_are_short_and_distinct():
    names = list(islice(place_names(Dice(b"x").stream("names")), 400))
    assert len(set(names)) == 400
    assert len({name[:3] for name in names[:40]}) == 40
    assert max(map(len, names)) <= 8
