import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.render.pictures.board import board_pictures, war_chart
from bot.render.pictures.board.arrows import Router
from bot.render.pictures.board.layout import layouts
from bot.render.pictures.drawing.pen import along
from bot.render.pictures.drawing.symbols import liveries
from bot.rules.dice.stream import Dice
from bot.rules.kinds import KINDS
from bot.rules.picture import Arrow, Camp, Counter, Map, Place, Tally
from bot.rules.tables import standard_tables

TERRAINS = [row.name for row in standard_tables().terrain]


def unit(number, side=0):
    return Counter(f"U{number}", "Iron Column", side, 120, 4, "Fresh", None, False, False, 0)


def board(points=4, sides=2, **changes):
    owners = [index * sides // points for index in range(points)]
    places = tuple(
        Place(f"P{n}", "Karst Pass", TERRAINS[n % 12], 1, "either", None, side, side, 3, 3, (unit(n, side),))
        for n, side in enumerate(owners, 1)
    )
    camps = tuple(Camp(f"House {n}", "holds 2", False, False, (unit(300 + n, n),), ()) for n in range(sides))
    return replace(Map("The Test War", 2, 12, None, camps, places, (), ()), **changes)


def with_first(war, **changes):
    return replace(war, places=(replace(war.places[0], **changes), *war.places[1:]))


def image(file):
    return Image.open(io.BytesIO(file.data)).convert("RGB")


def drawn(war):
    return tuple(file.data for file in board_pictures(war))


def changed_in(one, other, box):
    """Whether the box differs in greyscale, by more than a change of palette explains."""
    area = (box.x, box.y, box.right, box.bottom)
    return ImageChops.difference(one.crop(area), other.crop(area)).convert("L").getextrema()[1] > 60


@pytest.mark.parametrize("points", [3, 8, 15, 24, 40])
def test_up_to_forty_points_make_one_small_picture_for_a_phone(points):
    (file,) = board_pictures(board(points))
    width, height = image(file).size
    assert width == 1080
    assert height < 2.3 * width
    assert len(file.data) < 500_000


def test_the_largest_war_fits_one_message_and_shows_each_point_once():
    war = board(200, 20)
    files = board_pictures(war)
    assert len({file.name for file in files}) == len(files) == 9
    assert "map 9 of 9" in files[-1].description
    assert [place for layout in layouts(war) for place in layout.places] == list(war.places)


def test_every_code_is_drawn():
    war = board(40)
    (layout,) = layouts(war)
    points = replace(war, places=tuple(replace(place, code=f"Q{place.code[1:]}") for place in war.places))
    units = replace(
        war,
        places=tuple(replace(place, units=(replace(place.units[0], code="U0"),)) for place in war.places),
        camps=tuple(replace(camp, rear=(replace(camp.rear[0], code="U0"),)) for camp in war.camps),
    )
    before, new_points, new_units = (image(board_pictures(each)[0]) for each in (war, points, units))
    for key, box in layout.boxes.items():
        assert changed_in(before, new_units, box)
        assert changed_in(before, new_points, box) == isinstance(key, str)


def test_each_fact_about_a_point_or_unit_changes_the_picture():
    war = board(3)
    points = [{"holder": 1}, {"holder": None}, {"cover": 2}, {"garrison": 1}, {"aim": "capture"}, {"aim": "destroy"}]
    points += [{"role": role} for role in ("landing zone", "spaceport", "objective")]
    units = [{"strength": 9}, {"readiness": 1}, {"special": True}, {"damaged": True}, {"aloft": 1}, {"name": "Guards"}]
    points += [{"units": (replace(unit(1), **change),)} for change in units]
    points += [{"units": tuple(map(unit, range(crowd)))} for crowd in (6, 399, 400)]
    assert len({drawn(war), *(drawn(with_first(war, **change)) for change in points)}) == len(points) + 1


def test_each_terrain_looks_different_and_house_terrains_look_alike():
    assert len({drawn(with_first(board(2), terrain=terrain)) for terrain in (*TERRAINS, "swamp", "moon")}) == 13


def test_won_repulsed_and_bombarded_differ_in_the_picture_and_in_words():
    arrows = [Arrow(0, "P1", "P4", True), Arrow(0, "P1", "P4", False), Arrow(0, "orbit", "P4", False, True)]
    files = [board_pictures(board(arrows=(arrow,)))[0] for arrow in arrows]
    assert len({*drawn(board()), *(file.data for file in files)}) == 4
    for file, deed in zip(files, ("won at", "was repulsed at", "bombarded"), strict=True):
        assert f"House 0 {deed} Karst Pass (P4)" in file.description


@pytest.mark.parametrize(("points", "sides"), [(3, 2), (11, 5), (22, 3)])
def test_no_arrow_crosses_a_plaque_or_counter(points, sides):
    (layout,) = layouts(board(points, sides))
    router, boxes = Router(layout), layout.boxes.values()
    codes = [place.code for place in layout.places]
    arrows = [Arrow(0, one, other, True) for one, other in combinations(codes, 2)]
    for arrow in arrows + [Arrow(side, "rear", code, True) for side in range(sides) for code in codes]:
        spots = along(router.route(arrow), 40)
        assert not any(box.x < x < box.right and box.y < y < box.bottom for x, y in spots for box in boxes), arrow


def test_an_attack_between_pictures_shows_on_both():
    quiet, loud = drawn(board(41)), drawn(board(41, arrows=(Arrow(0, "P1", "P41", True),)))
    assert [one != other for one, other in zip(quiet, loud, strict=True)] == [True, True]


def test_a_name_that_cannot_be_drawn_is_left_out_but_still_read_aloud():
    one, other = (
        with_first(board(title=name), name=name, units=(replace(unit(1), name=name),)) for name in ("東京", "🐉x")
    )
    assert drawn(one) == drawn(other)
    assert "東京" in board_pictures(one)[0].description


def test_twenty_sides_differ_without_colour():
    assert len({side.letter for side in liveries(board(20, 20).camps)}) == 20


def test_threads_draw_the_same_picture():
    war = board(arrows=(Arrow(1, "rear", "P1", True),))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(drawn, [war] * 4)) == {drawn(war)}


def test_points_stay_put_through_a_whole_invasion_which_ends_with_a_chart():
    kind, tables, dice = KINDS["ground"], standard_tables(), Dice(b"board")
    war = kind.set_up(kind.random_scenario(tables, dice), tables, dice)
    first = kind.view(kind.known(war, None)).map
    assert war_chart(first) is None
    while not war.ending:
        dice = Dice(bytes([war.turn]))
        war = kind.resolve(war, {side: kind.computer(war, side, dice) for side in (0, 1)}, dice).state
        last = kind.view(kind.known(war, None)).map
        assert layouts(last)[0].boxes == layouts(first)[0].boxes
    assert last.ending in board_pictures(last)[0].description
    assert (
        f"strength {last.tallies[0][0].strength:,} to {last.tallies[-1][0].strength:,}" in war_chart(last).description
    )


def test_the_chart_follows_strength_and_points_even_from_nothing():
    start = (Tally(0, 0), Tally(0, 0))
    wars = [(start,), (start, start), (start, (Tally(50, 0), Tally(0, 0))), (start, (Tally(0, 2), Tally(0, 0)))]
    assert len({war_chart(board(tallies=tallies)).data for tallies in wars}) == 4


@pytest.mark.parametrize("points", [15, 24, 40])
@pytest.mark.parametrize("crowd", [3, 9])
def test_a_long_code_in_a_crowd_keeps_its_last_digit(points, crowd):
    one, other = (with_first(board(points), units=(unit(number),) * crowd) for number in (398, 399))
    assert drawn(one) != drawn(other)
