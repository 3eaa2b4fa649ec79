"""The board of a war with regions, teams, neutral points and fog."""

from dataclasses import replace
from itertools import combinations

import pytest

from bot.render.pictures.board import board_pictures, war_chart
from bot.render.pictures.board.atlas import atlases
from bot.render.pictures.board.crossings import routes
from bot.render.pictures.board.grid import cells_for
from bot.render.pictures.board.islands import SAND
from bot.render.pictures.drawing.pen import WIDTH, along
from bot.render.pictures.drawing.symbols import liveries
from bot.rules.ground.parts import Build
from bot.rules.picture import Area, Arrow
from tests.pictures.test_board import board, drawn, image
from tests.pictures.wars import borders, picture, team_war
from tests.rules.builder import GROUND

MAPS = [(count, extra, count * 100 + extra) for count in (1, 2, 3, 4, 5, 7, 9, 12, 25) for extra in (0, 3, 8, 20)]


def mapped(count, pairs, points=None):
    """A board whose regions have these borders, and unequal numbers of points."""
    plain = board(points or count + count // 2)
    areas = tuple(
        Area(f"R{n}", f"Shire {n}", tuple(f"R{sum(pair) - n}" for pair in sorted(pairs) if n in pair))
        for n in range(count)
    )
    places = tuple(replace(place, region=f"R{n % count}") for n, place in enumerate(plain.places))
    return replace(plain, areas=areas, places=places)


def inside(spot, box):
    return box.x < spot[0] < box.right and box.y < spot[1] < box.bottom


def overlap(one, other):
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def words(war, viewer=None):
    return {section.title: section for section in GROUND.view(GROUND.known(war, viewer)).sections}


@pytest.mark.parametrize(("count", "extra", "seed"), MAPS)
def test_every_border_has_a_road_or_is_named_and_nothing_else_is(count, extra, seed):
    war = mapped(count, borders(count, extra, seed))
    codes = {name: area.code for area in war.areas for name in (area.name, area.code)}
    for atlas in atlases(war, 0):
        for island in atlas.islands:
            joined = {end.area.code for road in atlas.roads if island in road.ends for end in road.ends}
            named = {codes[name] for name in " ".join(island.notes).partition("borders ")[2].split(", ") if name}
            shown = set(codes.values()) if atlas.one_land else joined | named
            assert shown - {island.area.code} == set(island.area.borders)
        for road in atlas.roads:
            spots = along(road.path, 8)
            met = {each.area.code for each in atlas.islands if any(inside(spot, each.box.grown(12)) for spot in spots)}
            assert met == {end.area.code for end in road.ends}


@pytest.mark.parametrize(("count", "extra", "seed"), MAPS)
def test_nothing_overlaps_or_is_cut_off(count, extra, seed):
    for atlas in atlases(mapped(count, borders(count, extra, seed)), 0):
        assert not any(overlap(a.box.grown(25), b.box.grown(25)) for a, b in combinations(atlas.islands, 2))
        for island in atlas.islands:
            boxes = [*(box for _, box in island.places), island.rear]
            assert not any(overlap(*pair) for pair in combinations(boxes, 2))
            for inner, outer in ((island.box, atlas.sea), *((box, island.box.grown(1)) for box in boxes)):
                assert inside(inner[:2], outer)
                assert inside((inner.right, inner.bottom), outer)


def test_a_map_that_fits_the_grid_is_found_whatever_order_its_regions_come_in():
    cells = [divmod(n * 5 % 12, 3) for n in range(12)]
    pairs = {
        (a, b)
        for a, b in combinations(range(12), 2)
        if sum(abs(p - q) for p, q in zip(cells[a], cells[b], strict=True)) == 1
    }
    (atlas,) = atlases(mapped(12, pairs), 0)
    assert len(atlas.roads) == len(pairs) == 17
    assert not any(island.notes for island in atlas.islands)


def test_the_sea_between_two_regions_is_bridged_only_if_they_border():
    war = mapped(4, {(0, 1), (1, 2), (2, 3)}, points=4)
    (atlas,), drawing = atlases(war, 118), image(board_pictures(war)[0])
    for one, other in combinations(atlas.islands, 2):
        between = tuple((a + b) / 2 for a, b in zip(one.box.middle, other.box.middle, strict=True))
        is_land = all(abs(a - b) < 24 for a, b in zip(drawing.getpixel(between), SAND, strict=True))
        assert is_land == (other.area.code in one.area.borders)


@pytest.mark.parametrize("count", [1, 2, 4, 9])
def test_no_arrow_hides_a_point_or_leaves_the_picture(count):
    war = mapped(count, borders(count, 3, 0), points=count + 2)
    (atlas,) = atlases(war, 0)
    boxes = [box for island in atlas.islands for _, box in island.places]
    for source in ("orbit", "rear", *(each.code for each in (*war.places, *war.areas))):
        arrows = [Arrow(0, source, place.code, True) for place in war.places]
        found = dict(routes(arrows, atlas))
        assert set(found) == set(arrows)
        for spot in (spot for path in found.values() for spot in along(path, 20)):
            assert 8 < spot[0] < WIDTH - 8
            assert not any(inside(spot, box) for box in boxes)


def test_the_map_is_the_same_on_every_turn_for_every_viewer():
    def shape(war, viewer):
        cells_for.cache_clear()
        (atlas,) = atlases(picture(war, viewer), 0)
        return [island.box for island in atlas.islands], [road.path for road in atlas.roads]

    game = team_war(fog=True)
    later = game.with_point("Fort 0", holder=5).resolve().state
    assert shape(game.state, 0) == shape(later, 5) == shape(later, None)


@pytest.mark.parametrize("viewer", [0, None])
def test_two_worlds_that_differ_only_out_of_sight_look_the_same(viewer):
    game = team_war(fog=True, pairs={(n, n + 1) for n in range(9)})
    other = game.with_unit("Rifles 5-0", at="rear", elements=game.unit("Rifles 5-0").elements[:1])
    other = other.with_point("Port 13", garrison=()).state
    other = replace(
        other,
        sides=tuple(replace(side, treasury=7) if side.team == "South" else side for side in other.sides),
        builds=(Build(5, None, ("militia",), game.point("Port 13").code, 2),),
    )
    assert words(game.state, viewer) == words(other, viewer)
    assert drawn(picture(game.state, viewer)) == drawn(picture(other, viewer))
    assert picture(game.state, 5) != picture(other, 5)


def test_each_fact_of_a_wider_war_changes_the_picture():
    war = picture(team_war(2, 4, 2, 2, fog=True).state)
    area, place, camp, team = war.areas[0], war.places[0], war.camps[0], war.teams[0]
    seen = area.rear[0]
    areas = [{"name": "Fen"}, {"hidden": False}, {"glimpses": ()}, {"glimpses": ((1, 200),)}, {"glimpses": ((1, 500),)}]
    areas += [{"rear": (replace(seen, note="turn 9"),)}]
    changed = [replace(war, areas=(replace(area, **change), *war.areas[1:])) for change in areas]
    changed += [replace(war, places=(replace(place, **{key: 9}), *war.places[1:])) for key in ("value", "income")]
    changed += [replace(war, camps=(replace(camp, treasury=9), *war.camps[1:])), replace(war, score_to_win=9)]
    changed += [replace(war, teams=(replace(team, banked=1), *war.teams[1:]))]
    assert len({drawn(each) for each in (war, *changed)}) == len(changed) + 1


def test_allies_share_a_shape_and_a_shade_but_not_a_colour_or_a_letter():
    *sides, neutral = liveries(picture(team_war().state).camps)
    assert len({side.colour for side in (*sides, neutral)}) == len({side.letter for side in (*sides, neutral)}) == 7
    for (one, first), (other, second) in combinations(enumerate(sides), 2):
        assert (first.shape == second.shape) == (first.ink == second.ink) == (one // 3 == other // 3)


@pytest.mark.parametrize(("count", "extra"), [(60, 40), (60, 1500), (2, 0), (13, 0)])
def test_the_largest_wars_fit_one_message_and_show_each_point_once(count, extra):
    war = mapped(count, borders(count, extra, 0), points=200)
    sheets = atlases(war, 0)
    assert len(sheets) <= 9
    assert max(atlas.sea.height for atlas in sheets) < 7 * WIDTH
    assert sorted(place.code for atlas in sheets for place in atlas.places) == sorted(each.code for each in war.places)


def test_the_words_go_by_region_and_say_only_what_is_known():
    sections = words(team_war(fog=True, pairs={(n, n + 1) for n in range(9)}).state, 0)
    assert [row.name for row in sections["Score"].rows] == ["North", "South"]
    assert "treasury 300 RP" in sections["Brand"].note
    assert "strength unknown" in sections["Falk"].note
    assert "treasury" not in sections["Falk"].note
    assert "Neutral" not in sections
    assert sections["R2 Highmoor"].note == "borders Amber Coast and Delta"
    assert "out of sight · South has about" in sections["R5 Northmarch"].note
    assert sections["R7 Lakeland"].rows[-1].name == "Last seen"
    assert sections["R10 Highmoor 1"].rows[0].detail == "neutral, cover 2, income 60, garrison unknown"


def test_a_team_war_under_fog_ends_with_a_chart_of_the_score():
    game = team_war(fog=True, turn_limit=2).resolve().resolve()
    last = picture(game.state)
    assert not any(area.hidden for area in last.areas)
    earned = sum(point.value for point in game.state.friendly(0))
    assert [sum(tally.score for tally in turn[:3]) for turn in last.tallies] == [0, earned, 2 * earned]
    description = war_chart(last).description
    assert f"North earned a score of {2 * earned}" in description
    assert "Neutral" not in description
