"""A campaign's story as a web page that needs nothing but itself. It is made in the worker, a chapter at a time."""

import base64
import io
import os
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import IO, Any

from PIL import Image

from bot.archive.departure import Departure
from bot.render.core.file import File
from bot.render.pictures.files import closing_charts, pictures
from bot.rules.record.file import Head
from bot.rules.record.packing import Span, zip_onto
from bot.rules.record.steps import Steps
from bot.rules.record.story import Chapter, Story

_WIDTH = 900
_MOST_BOARDS = 250
_MOST_PICTURES = 400
_FRAME_BYTES = 4_000
"""Room for a zip's own fields, and the top and bottom of a page."""


@dataclass(frozen=True)
class _Picture:
    source: str
    description: str
    size: tuple[int, int]


@dataclass
class _Volume:
    contents: list[bytes] = field(default_factory=list)
    body: list[Span] = field(default_factory=list)
    zipped_size: int = _FRAME_BYTES


@cache
def _macros() -> Any:
    # Only an export needs it, so a bot without one is spared its memory.
    from jinja2 import Environment, StrictUndefined

    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"moment": lambda at: f"{at[:10]} {at[11:16]} UTC"}
    return pages.from_string((resources.files(__package__) / "chronicle.html").read_text(encoding="utf-8")).module


def add_chronicle(export: Departure, limit: int) -> Steps[None]:
    export.files += yield from chronicle(export.head, export.story, limit, export.scratch)


def chronicle(head: Head, story: Story, limit: int, onto: IO[bytes]) -> Steps[list[tuple[str, Span]]]:
    """Write one page. If that is too large it is zipped, and if it still is, it is divided between turns."""
    volumes = [_Volume()]
    for line, text in _passages(story):
        size = len(line) + len(zlib.compress(text))
        if volumes[-1].body and volumes[-1].zipped_size + size > limit * 0.98:
            volumes.append(_Volume())
        volumes[-1].contents.append(line)
        volumes[-1].body.append(Span(onto, onto.seek(0, os.SEEK_END), onto.write(text)))
        volumes[-1].zipped_size += size
        yield
    files = []
    for number, volume in enumerate(volumes, 1):
        stem = f"chronicle-{number}-of-{len(volumes)}" if volumes[1:] else "chronicle"
        if sum(map(len, _page(head, volume))) <= limit:
            start = onto.seek(0, os.SEEK_END)
            for chunk in _page(head, volume):
                onto.seek(0, os.SEEK_END)
                onto.write(chunk)
            files.append((f"{stem}.html", Span.rest(onto, start)))
        else:
            files.append((f"{stem}.zip", (yield from zip_onto(onto, f"{stem}.html", _page(head, volume)))))
    return files


def _page(head: Head, volume: _Volume) -> Iterator[bytes]:
    yield _macros().top(head.name).encode()
    yield from volume.contents
    yield b"</nav>\n</header>\n"
    for span in volume.body:
        yield from span.chunks()
    yield _macros().bottom(head.chain).encode()


def _passages(story: Story) -> Iterator[tuple[bytes, bytes]]:
    """Yield each passage's line in the table of contents, and its text. A long or large war has every nth board."""
    macros, number, next_board = _macros(), 0, 0
    for told in story:
        if not isinstance(told, Chapter):
            yield b"", macros.aside(told, told.picture and _source(told.picture)).encode()
            continue
        drawn = _pictures(told) if number >= next_board or number == story.chapters - 1 else []
        if drawn:
            next_board = number + max(-(-story.chapters // _MOST_BOARDS), story.chapters * len(drawn) // _MOST_PICTURES)
        yield macros.contents(told, number).encode(), macros.section(told, number, drawn).encode()
        number += 1


def _pictures(chapter: Chapter) -> list[_Picture]:
    board = chapter.board.map if chapter.board else None
    return [_downscaled(file) for file in (*pictures(board), *closing_charts(board))]


def _downscaled(file: File) -> _Picture:
    image, small = Image.open(io.BytesIO(file.data)).convert("RGB"), io.BytesIO()
    image.thumbnail((_WIDTH, image.height))
    image.save(small, "WEBP", quality=72, method=2)
    return _Picture(_source(small.getvalue()), file.description or "The board", image.size)


def _source(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"
