from collections import Counter

import pytest

from bot.rules.tables import standard_tables
from tests.rules.builder import side, war_of

# people, RP, GA, AA, DV, DF, ATR, traits
ELEMENTS = {
    "militia": (1000, 20, 1, 0, 1, 0, 2),
    "light infantry": (1000, 60, 1, 0, 2, 4, 4),
    "light marines": (1000, 75, 1, 0, 2, 4, 4, "marine"),
    "medium infantry": (1000, 90, 2, 0, 2, 4, 4),
    "medium marines": (1000, 105, 2, 0, 2, 4, 4, "marine"),
    "heavy infantry": (1000, 120, 2, 1, 3, 4, 4),
    "light armor": (600, 110, 2, 0, 3, 4, 3),
    "medium armor": (600, 140, 3, 0, 3, 4, 4),
    "heavy armor": (600, 180, 3, 0, 4, 6, 4),
    "artillery": (600, 90, 3, 0, 1, 6, 2),
    "air defense": (600, 80, 1, 3, 2, 4, 3),
    "VTOL": (400, 130, 3, 1, 2, 4, 3, "air"),
    "fighters": (400, 150, 1, 4, 3, 4, 3, "air"),
    "combat engineers": (600, 55, 1, 0, 2, 2, 3),
    "construction engineers": (600, 45, 1, 0, 1, 2, 3),
    "special forces": (600, 120, 2, 0, 2, 6, 3, "special"),
}
COVER = {
    0: {"rural", "sandy desert", "coastal", "tundra", "grassland"},
    1: {"light urban", "forest or jungle", "rocky desert", "polar", "volcanic"},
    2: {"heavy urban", "mountainous"},
}
MIXED = {"infantry": "light", "armor": "Heavy Armour"}
SUPPORT = {"artillery": 1, "air defense": 1, "VTOL": 1, "fighters": 1}


def test_the_element_table():
    table = {e.name: (e.people, e.price, e.ga, e.aa, e.dv, e.df, e.atr, *e.traits) for e in standard_tables().elements}
    assert table == ELEMENTS


def test_the_cover_table():
    expected = {name: cover for cover, names in COVER.items() for name in names}
    assert {terrain.name: terrain.cover for terrain in standard_tables().terrain} == expected


@pytest.mark.parametrize(
    ("keys", "elements", "garrison"),
    [
        ({"echelon": "battalion", "armor": "light"}, {"light armor": 1}, 3),
        ({"elements": ["2x militia", "air defence"]}, {"militia": 2, "air defense": 1}, 3),
        ({"echelon": "regiment", "infantry": "militia", "elements": ["vtol"]}, {"militia": 3, "VTOL": 1}, 3),
        ({"echelon": "brigade", **MIXED}, {"light infantry": 9, "heavy armor": 1, "combat engineers": 1}, 9),
        (
            {"echelon": "division", **MIXED},
            {"light infantry": 27, "heavy armor": 3, "combat engineers": 3} | SUPPORT,
            27,
        ),
    ],
)
def test_formations_and_the_garrison_that_the_largest_sets(keys, elements, garrison):
    war = war_of(side("Red", [{"name": "Host", **keys}], ["Camp"]), side("Blue", ["Few"], ["Keep"]))
    assert Counter(element.type for element in war.unit("Host").elements) == elements
    assert war.point("Keep").garrison == (("light infantry", 4),) * garrison
