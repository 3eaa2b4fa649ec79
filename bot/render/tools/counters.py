"""A platoon's markers as a picture. Each quality has its name and its die's outline as well as its colour."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render.core.post import File, batched
from bot.render.pictures.canvas import can_draw, fitted, font, png
from bot.rules.stargrunt.markers import Marker, Quality
from bot.rules.stargrunt.platoon import Platoon, letter

_PAPER, _INK, _WHITE, _MUTED = "#1e2127", "#14161a", "#ffffff", "#b4bac6"
_SPENT = ("#343842", "#9aa1ae")
_COLOURS = {
    Quality.UNTRAINED: ("#f5d442", _INK),
    Quality.GREEN: ("#237a3f", _WHITE),
    Quality.REGULAR: ("#2563c9", _WHITE),
    Quality.VETERAN: ("#f5922f", _INK),
    Quality.ELITE: ("#c22b33", _WHITE),
}
_OUTLINES = {
    4: ((0, -1.05), (1.05, 0.7), (-1.05, 0.7)),
    6: ((-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78)),
    8: ((0, -1.02), (1, 0), (0, 1.02), (-1, 0)),
    10: ((0, -1.08), (0.98, 0.05), (0.98, 0.35), (0, 0.95), (-0.98, 0.35), (-0.98, 0.05)),
    12: ((0, -0.98), (0.98, -0.27), (0.61, 0.88), (-0.61, 0.88), (-0.98, -0.27)),
}
# The picture is drawn at twice the size and reduced, because Pillow does not smooth the edges of shapes.
_SIDE, _GAP, _CAPTION, _TITLE = 480, 56, 180, 150


@dataclass(frozen=True)
class _Counter:
    marker: Marker
    caption: str
    note: str
    badge: str = ""
    spent: bool = False


def picture(platoon: Platoon, number: int) -> File:
    counters = list(_counters(platoon))
    columns = 3 if len(counters) <= 9 else 4 if len(counters) <= 16 else 5
    rows = batched(counters, columns)
    width = columns * (_SIDE + _GAP) + _GAP
    image = Image.new("RGB", (width, _TITLE + _GAP + len(rows) * (_SIDE + _CAPTION + _GAP // 2)), _PAPER)
    pen = ImageDraw.Draw(image)
    name = platoon.muster.name
    title = f"Draw {number} · {name}" if name and can_draw(name) else f"Draw {number}"
    heading = font(76, bold=True)
    pen.text((width / 2, 92), fitted(title, heading, width - 2 * _GAP), _WHITE, heading, "mm")
    for line, row in enumerate(rows):
        left = _GAP + (columns - len(row)) * (_SIDE + _GAP) // 2
        top = _TITLE + _GAP // 2 + line * (_SIDE + _CAPTION + _GAP // 2)
        for column, counter in enumerate(row):
            _draw(pen, counter, left + column * (_SIDE + _GAP), top)
    said = "; ".join(f"{counter.caption}: {counter.marker}" for counter in counters)
    return png(image.reduce(2), f"draw-{number}.png", f"Draw {number}. {said}.")


def _counters(platoon: Platoon) -> Iterator[_Counter]:
    for place in (*platoon.assigned, *platoon.unassigned, *platoon.discarded):
        squad, spent = platoon.squad_of(place), place in platoon.discarded
        caption = squad or f"Marker {letter(place)}"
        note = platoon.confidence_of(squad) if squad else "discarded" if spent else "no squad yet"
        badges = ["COMMAND"] * (place == platoon.commander) + ["ARMOUR"] * (place == platoon.armoured)
        yield _Counter(platoon.marker(place), caption, note, "CMD + ARM" if badges[1:] else "".join(badges), spent)
    for index, offer in enumerate(platoon.offers, 1):
        name = offer.name if can_draw(offer.name) else f"Specialist {index}"
        if offer.kept is None:
            yield from map(_Counter, [pull.marker for pull in offer.pulls], (name, name), ("keep this?", "or this?"))
        else:
            yield _Counter(offer.pulls[offer.kept].marker, name, platoon.confidence_of(offer.name))


def _draw(pen: ImageDraw.ImageDraw, counter: _Counter, x: int, y: int) -> None:
    quality, middle = counter.marker.quality, x + _SIDE // 2
    face, ink = _SPENT if counter.spent else _COLOURS[quality]
    pen.rounded_rectangle((x, y + 14, x + _SIDE, y + _SIDE + 14), 52, "#0d0f12")
    pen.rounded_rectangle((x, y, x + _SIDE, y + _SIDE), 52, face)
    pen.text((middle, y + 78), quality, ink, font(84, bold=True), "mm")
    pen.line((x + 36, y + 146, x + _SIDE - 36, y + 146), ink, 5)

    die_x, die_y, radius = x + 152, y + 298, 120
    pen.polygon([(die_x + across * radius, die_y + down * radius) for across, down in _OUTLINES[quality.die]], ink)
    pen.text((die_x, die_y + (26 if quality.die == 4 else 0)), f"d{quality.die}", face, font(80, bold=True), "mm")
    pen.text((x + 372, y + 272), str(counter.marker.leadership), ink, font(210, bold=True), "mm")
    pen.text((x + 372, y + 392), "leader", ink, font(50, bold=True), "mm")
    if counter.spent:
        pen.line((x + 36, y + 82, x + _SIDE - 36, y + 82), ink, 8)
    if counter.badge:
        pen.rounded_rectangle((x + 70, y + _SIDE - 42, x + _SIDE - 70, y + _SIDE + 28), 35, _WHITE, _INK, 4)
        pen.text((middle, y + _SIDE - 8), counter.badge, _INK, font(50, bold=True), "mm")

    caption = font(68, bold=True)
    colour = _MUTED if counter.spent else _WHITE
    pen.text((middle, y + _SIDE + 72), fitted(counter.caption, caption, _SIDE + _GAP // 2), colour, caption, "mm")
    pen.text((middle, y + _SIDE + 142), counter.note, _MUTED, font(58), "mm")
