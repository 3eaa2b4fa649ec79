"""The title above a picture and the key below it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.arrows import draw_branches
from bot.render.pictures.drawing.pen import GOLD, MARGIN, MIST, PAPER, WIDTH, Outline, Pen, length
from bot.render.pictures.drawing.symbols import SHAPES, Livery

HEADER = 118
KEY_TYPE, KEY_LINE = 26, 40
PLAIN = Livery("", "", (190, 200, 216), SHAPES[0])
_KEY_GAP = 26


def draw_title(pen: Pen, title: str, date: tuple[str, str], ending: str | None, hint: str, part: str = "") -> None:
    """Draw a picture's title and date.

    The date has a large line and a small one. The hint shows until there is an ending.
    """
    taken = pen.text((WIDTH - MARGIN, 42), date[0], 50, GOLD, "r")
    pen.text((WIDTH - MARGIN, 90), date[1], 28, MIST, "r", bold=False)
    pen.text((MARGIN, 42), title if can_draw(title) else "The war", 50, PAPER, room=WIDTH - 2 * MARGIN - taken - 30)
    state = hint
    if ending:
        state = ending if can_draw(ending) else "The war is over"
    words = f"{part.capitalize()} · {state}" if part else state
    pen.text((MARGIN, 90), words, 30, GOLD if ending else MIST, room=WIDTH - 200, bold=bool(ending))


class KeyEntry(NamedTuple):
    name: str
    draw: Callable[[Pen, float, float], None]
    """Draws the sign, given its left and its middle."""
    room: float = 34

    @property
    def width(self) -> float:
        return self.room + length(self.name, KEY_TYPE, False) + _KEY_GAP


def sign_entry(name: str, sign: tuple[Outline, ...]) -> KeyEntry:
    return KeyEntry(name, lambda pen, x, y: pen.shape((x + 13, y), sign, 12, PAPER))


def arrow_entry(name: str, *, won: bool) -> KeyEntry:
    return KeyEntry(name, lambda pen, x, y: draw_branches(pen, [[(x + 6, y), (x + 64, y)]], PLAIN, won, 0.66), 76)


def key_lines(entries: Sequence[KeyEntry]) -> list[list[KeyEntry]]:
    lines: list[list[KeyEntry]] = [[]]
    for entry in entries:
        if sum(each.width for each in (*lines[-1], entry)) > WIDTH - 2 * MARGIN + _KEY_GAP:
            lines.append([])
        lines[-1].append(entry)
    return lines


def draw_key(pen: Pen, lines: Sequence[Sequence[KeyEntry]], y: float) -> None:
    for line in lines:
        x = (WIDTH + _KEY_GAP - sum(entry.width for entry in line)) / 2
        for entry in line:
            entry.draw(pen, x, y)
            x += entry.width
            pen.text((x - _KEY_GAP, y - 1), entry.name, KEY_TYPE, MIST, "r", bold=False)
        y += KEY_LINE
