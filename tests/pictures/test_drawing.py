"""The pen's short cuts give what the plain way would, and the chronicle's SVG has what the PNG has."""

from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.render.pictures.board import board_pictures, land
from bot.render.pictures.board.layout import layouts
from bot.render.pictures.canvas import font
from bot.render.pictures.drawing import masks
from bot.render.pictures.drawing.hexes import Land
from bot.render.pictures.drawing.pen import NIGHT, PAPER, Box, Pen
from bot.render.record import chronicle
from bot.rules.kind import View
from bot.rules.record.story import Chapter
from tests.pictures.test_board import board, with_first
from tests.pictures.wars import picture, team_war


def difference(one, other):
    return ImageChops.difference(one, other).convert("L").getextrema()[1]


@pytest.mark.parametrize("text", ["AVATAR To 1,553", "São Telmo", "Жук fjord", " j "])
def test_words_set_from_letters_are_as_freetype_sets_them(text):
    pen, plain = Pen(80), Pen(80)
    pen.text((20, 40), text, 36, PAPER)
    plain.draw.text((20, 40), text, PAPER, font(36, bold=True), "lm")
    assert difference(pen.image, plain.image) < 16


@pytest.mark.parametrize(("width", "height", "corner"), [(300, 100, 11), (41, 27, 5), (400, 14, 7), (90, 90, 0)])
def test_a_slab_of_fills_and_corners_is_the_whole_mask(width, height, corner):
    pen, plain = Pen(120), Image.new("RGB", (1080, 120), NIGHT)
    pen.slab(Box(10, 10, width, height), PAPER, corner)
    ImageDraw.Draw(plain).bitmap((10, 10), masks.slab(width, height, corner), PAPER)
    assert difference(pen.image, plain) < 48


def test_land_of_bricks_is_land_of_whole_hexes():
    class Whole(Pen):
        def land(self, hexes):
            for tiles in (hexes.top, hexes.rest):
                super().land(Land(tiles, {}, {}))

    (layout,) = layouts(board(15, 3))
    quick, whole = Pen(layout.bottom), Whole(layout.bottom)
    for pen in (quick, whole):
        land.draw_land(pen, layout)
    # The two may disagree on the line between hexes, but never over a patch of three pixels square.
    differences = ImageChops.difference(quick.image, whole.image).convert("L")
    assert differences.filter(ImageFilter.MinFilter(3)).getextrema()[1] < 32


def test_a_war_with_no_limit_names_none():
    assert board_pictures(board(turn_limit=0))[0].description.startswith("The Test War, turn 2. ")


class Story(list):
    chapters = property(len)


def boards_in(maps):
    """The attributes of each picture in the chronicle of these boards, as a browser would read them."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.extend([dict(attributes)] * (tag == "img"))
    for _, text in chronicle._passages(Story(Chapter(0, "2030-01-01T00:00", View((), each)) for each in maps)):
        parser.feed(text.decode())
    return found


@pytest.mark.parametrize("war", [board(), picture(team_war(4, 6, 2, 4, fog=True).state, 0)], ids=["points", "regions"])
def test_the_chronicles_board_keeps_names_as_text(war):
    title = "\"><i x='&lt; %22 #1"
    war = replace(with_first(war, name="São & </b>"), title=title)
    [shown] = boards_in([war])
    assert "#" not in shown["src"]
    svg = fromstring(unquote(shown["src"].partition(",")[2]))
    words = {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert {title, "São & </b>", *(place.code for place in war.places)} <= words
    assert (shown["alt"], shown["height"]) == (board_pictures(war)[0].description, svg.get("height"))


def test_boards_are_thinned_only_past_their_room_and_the_last_is_kept(monkeypatch):
    maps = [board(turn=turn) for turn in range(10)]
    every = boards_in(maps)
    assert len(every) == 10
    monkeypatch.setattr(chronicle, "_BOARDS_BYTES", len(every[0]["src"]) * 3)
    assert boards_in(maps) == [every[turn] for turn in (0, 4, 8, 9)]
