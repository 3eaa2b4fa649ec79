import io
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image, ImageChops

from bot.render.pictures.drawing.pen import along
from bot.render.pictures.files import closing_charts, pictures
from bot.render.pictures.starmap import starmap_picture
from bot.render.pictures.starmap.arrows import Router
from bot.render.pictures.starmap.fleets import summed_up
from bot.render.pictures.starmap.layout import lay_out
from bot.render.pictures.starmap.space import border
from bot.rules.starmap import Marker, Square, StarMap, Thrust

ROWS = ("A1 A2 B1 B2", "A3 A4 B3 B4", "D1 D2 C1 C2", "D3 D4 C3 C4")
CODES = " ".join(ROWS).split()


def fleet(code, ships=50, troops=12):
    return Marker(code, code.startswith("F"), ships, troops)


def fleets(letter, count, ships=50):
    return tuple(fleet(f"{letter}{number}", ships) for number in range(1, count + 1))


def stars(held="", **changes):
    squares = tuple(
        Square(code, "Halcyon", *divmod(index, 4), code in held, code == "A1", 25, 6, 1, 0, 0, 0, False, None, ())
        for index, code in enumerate(CODES)
    )
    return replace(StarMap("The Rising", 3, None, "Free Worlds", "The Hegemony", True, squares, (), (), ()), **changes)


def with_region(war, code, **changes):
    return replace(war, squares=tuple(replace(each, **changes) if each.code == code else each for each in war.squares))


def crowded():
    name, crowd = "Wilhelmina's Landing " * 3 + "W" * 17, fleets("F", 40, 2000) + fleets("G", 40, 2000)
    war = stars("B2 B4 C2 C4 C3", title=name, rebels=name, government=name)
    war = replace(war, squares=tuple(replace(each, name=each.code + name[2:]) for each in war.squares))
    return with_region(war, "A1", fleets=crowd, guard=2000, outpost=120, bases=3, cannon=45, platforms=4)


def image(war):
    return Image.open(io.BytesIO(starmap_picture(war).data)).convert("L")


def differ(one, other):
    """Whether they differ in greyscale, by more than a change of palette explains."""
    return one.size != other.size or ImageChops.difference(one, other).getextrema()[1] > 60


@pytest.mark.parametrize("war", [stars(rim=fleets("F", 8)), stars(rim=fleets("F", 40)), crowded()])
def test_the_map_is_one_small_picture_for_a_phone(war):
    (file,) = pictures(war)
    width, height = image(war).size
    assert width == 1080
    assert height < 1.8 * width
    assert len(file.data) < 200_000
    assert len(file.description) <= 1024


@pytest.mark.parametrize(
    "change",
    [
        {"rebel": True},
        {"name": "Tarsis"},
        {"capital": True},
        {"guard": 26},
        {"outpost": 7},
        {"bases": 0},
        {"cannon": 1},
        {"platforms": 1},
        {"pickets": 5},
        {"open_end": True},
        {"fleets": (fleet("F1"),)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_each_fact_about_a_region_shows_in_it_without_colour(change):
    box = lay_out(stars()).boxes["B3"]
    area = (box.x, box.y, box.right, box.bottom + 30)
    assert differ(image(stars()).crop(area), image(with_region(stars(), "B3", **change)).crop(area))


@pytest.mark.parametrize("change", [{"net": False}, {"month": 4}, {"ending": "The capital has fallen"}])
def test_the_net_the_month_and_the_ending_show_in_the_picture_and_in_words(change):
    assert differ(image(stars()), image(stars(**change)))
    assert starmap_picture(stars()).description != starmap_picture(stars(**change)).description


@pytest.mark.parametrize("fact", ["guard", "outpost"])
def test_unseen_is_not_zero(fact):
    box = lay_out(stars()).boxes["B3"]
    area = (box.x, box.y, box.right, box.bottom)
    assert differ(*(image(with_region(stars(), "B3", **{fact: number})).crop(area) for number in (None, 0)))


def test_each_fate_looks_different():
    whole, splinters, starves = (
        image(with_region(stars(), "B3", fate=fate)) for fate in ("whole", "splinters", "starves")
    )
    assert differ(whole, splinters) and differ(splinters, starves) and differ(whole, starves)


@pytest.mark.parametrize("place", ["rim", "edge"])
def test_a_fleet_shows_its_code_ships_and_troops(place):
    first, *others = (
        image(stars(**{place: (each,)})) for each in (fleet("F1"), fleet("F2"), fleet("F1", 51), fleet("F1", 50, 13))
    )
    assert all(differ(first, other) for other in others)


@pytest.mark.parametrize(("rebel", "loyal"), list(product((0, 1, 5, 9, 40), repeat=2)))
def test_summing_up_a_crowd_loses_no_ship_of_either_side(rebel, loyal):
    counters = summed_up(fleets("F", rebel) + fleets("G", loyal), 9)
    assert len(counters) == min(9, rebel + loyal)
    for side, count in ((True, rebel), (False, loyal)):
        assert sum(each.ships for each in counters if each.rebel == side) == 50 * count


@pytest.mark.parametrize(("held", "stretches"), [("", 0), ("C4", 2), ("C1", 4), ("B2 B4 C2 C4", 4)])
def test_the_border_runs_only_between_the_sides(held, stretches):
    assert len(list(border(stars(held), lay_out(stars(held))))) == stretches


def test_won_and_beaten_off_differ_in_the_picture_and_in_words():
    won, lost = (stars(thrusts=(Thrust(True, "Rim", "C4", outcome),)) for outcome in (True, False))
    assert differ(image(won), image(lost))
    assert "Free Worlds won at C4" in starmap_picture(won).description
    assert "Free Worlds beaten off at C4" in starmap_picture(lost).description


def test_every_arrow_reaches_its_target_and_crosses_no_plaque_or_fleet():
    layout = lay_out(crowded())
    router, boxes = Router(crowded(), layout), layout.boxes.values()
    for source, target in product((*CODES, "Rim", "Edge"), CODES):
        path = router.route(Thrust(True, source, target, True))
        (x, y), near = path[-1], layout.boxes[target].grown(4)
        assert near.x < x < near.right and near.y < y < near.bottom, (source, target)
        spots = along(path, 40)
        assert not any(box.x < x < box.right and box.y < y < box.bottom for x, y in spots for box in boxes), path


def test_a_name_that_cannot_be_drawn_is_left_out_but_still_read_aloud():
    one, other = (
        starmap_picture(with_region(stars(title=name, rebels=name, government=name), "A1", name=name))
        for name in ("東京", "🐉x")
    )
    assert one.data == other.data
    assert "東京" in one.description


def test_the_longest_names_leave_room_to_read_out_the_essentials():
    words = starmap_picture(with_region(crowded(), "C3", open_end=True)).description
    for fact in ("5 regions (B2, B4, C2, C3, C4)", "The net is up", "Besieged: A1", "border: C3", "F1 (2,000 ships)"):
        assert fact in words


def test_an_ended_rebellion_has_no_closing_chart():
    assert closing_charts(stars(ending="The capital has fallen")) == []


def test_names_commands_traits_and_a_stand_each_show_on_the_map():
    plain = stars(rim=(fleet("F1"), fleet("F2")))
    first, *others = plain.squares
    second, *rest = others
    changed = [
        replace(plain, rim_name="the Marches"),
        replace(plain, edge_name="x" * 80),
        replace(plain, difficulty="hard"),
        replace(plain, commands=("Red", "Gold")),
        replace(plain, rim=(fleet("F1"), replace(fleet("F2"), command=1))),
        replace(plain, squares=(first, replace(second, worth="shipyard"), *rest)),
        replace(plain, squares=(first, replace(second, worth="populous"), *rest)),
        replace(plain, squares=(replace(first, stood=True), *others)),
    ]
    assert len({starmap_picture(each).data for each in (plain, *changed)}) == len(changed) + 1
