"""A campaign's story as a web page that needs nothing but itself. It is made in the worker, a chapter at a time."""

import base64
import io
import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import IO, Any
from urllib.parse import quote

from PIL import Image

from bot.archive.departure import Departure
from bot.render.core.file import File
from bot.render.pictures.files import for_a_page
from bot.rules import limits
from bot.rules.record.file import Head
from bot.rules.record.packing import NAME, ZIP_NAME, Span, append, zip_onto
from bot.rules.record.steps import Steps
from bot.rules.record.story import Chapter, Story

_WIDTH = 900
_PAGE = "chronicle.html"
_BOARDS_BYTES = 32 * limits.MIB
"""The room for boards, before zipping."""
_SVG_SIZE = re.compile(r"viewBox='0 0 (\d+) (\d+)'")
_UNSAFE = re.compile('["#%&:]')
_FRAME_BYTES = 4_000
"""Room for a zip's own fields, and the top and bottom of a page."""


@dataclass(frozen=True)
class _Picture:
    source: str
    description: str
    size: tuple[int, ...]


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


def add_chronicle(export: Departure, limit: int) -> Steps[bool]:
    """Add the chronicle to an export's files, and return whether it shares a zip with the record.

    It does if the two are too large for one message as they are, and fit in one once they are zipped.
    """
    head, onto = export.head, export.scratch
    volumes = yield from _volumes(export.story, limit, onto)
    if len(volumes) == len(export.files) == 1:
        [(name, record)], [volume] = export.files, volumes
        if name == ZIP_NAME or record.size + _size(head, volume) > limit:
            zipped = record if name == ZIP_NAME else (yield from zip_onto(onto, NAME, record.chunks()))
            both = yield from zip_onto(onto, _PAGE, _page(head, volume), beside=zipped)
            if both.size <= limit:
                export.files = [(ZIP_NAME, both)]
                return True
    export.files += yield from _files(head, volumes, limit, onto)
    return False


def _volumes(story: Story, limit: int, onto: IO[bytes]) -> Steps[list[_Volume]]:
    volumes = [_Volume()]
    for line, text in _passages(story):
        # The quickest packing is enough to bound the size.
        size = len(line) + len(zlib.compress(text, 1))
        if volumes[-1].body and volumes[-1].zipped_size + size > limit * 0.98:
            volumes.append(_Volume())
        volumes[-1].contents.append(line)
        volumes[-1].body.append(append(onto, [text]))
        volumes[-1].zipped_size += size
        yield
    return volumes


def _files(head: Head, volumes: list[_Volume], limit: int, onto: IO[bytes]) -> Steps[list[tuple[str, Span]]]:
    files = []
    for number, volume in enumerate(volumes, 1):
        stem = f"chronicle-{number}-of-{len(volumes)}" if volumes[1:] else "chronicle"
        if _size(head, volume) <= limit:
            files.append((f"{stem}.html", append(onto, _page(head, volume))))
        else:
            files.append((f"{stem}.zip", (yield from zip_onto(onto, f"{stem}.html", _page(head, volume)))))
    return files


def _size(head: Head, volume: _Volume) -> int:
    return sum(map(len, _page(head, volume)))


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
            next_board = number + math.ceil(story.chapters * sum(len(each.source) for each in drawn) / _BOARDS_BYTES)
        yield macros.contents(told, number).encode(), macros.section(told, number, drawn).encode()
        number += 1


def _pictures(chapter: Chapter) -> list[_Picture]:
    files = for_a_page(chapter.board.map) if chapter.board and chapter.board.map else []
    return [_embedded(file) for file in files]


def _embedded(file: File) -> _Picture:
    """Give a picture a URL that is safe between double quotes. As an image, an SVG can run and load nothing."""
    description = file.description or "The board"
    if file.name.endswith(".svg"):
        # Base64 would hide the repetition from the zip.
        svg = _UNSAFE.sub(lambda found: quote(found[0]), file.data.decode())
        size = tuple(map(int, _SVG_SIZE.findall(svg)[0]))
        return _Picture(f"data:image/svg+xml;charset=utf-8,{svg}", description, size)
    image, small = Image.open(io.BytesIO(file.data)).convert("RGB"), io.BytesIO()
    image.thumbnail((_WIDTH, image.height))
    image.save(small, "WEBP", quality=72, method=2)
    return _Picture(_source(small.getvalue()), description, image.size)


def _source(webp: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(webp).decode()}"
