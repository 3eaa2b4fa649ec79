"""A campaign's story as one web page that needs nothing but itself."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from PIL import Image

from bot.render.pictures import closing_charts, pictures
from bot.render.post import File
from bot.rules.record.packing import zipped
from bot.rules.record.story import Chapter
from bot.rules.text import capitalised
from bot.services.record_notices import Export

if TYPE_CHECKING:
    from jinja2 import Template

_WIDTH = 900


@dataclass(frozen=True)
class _Picture:
    source: str
    description: str
    size: tuple[int, int]


_Drawn = tuple[Chapter, list[_Picture]]


@cache
def _page() -> "Template":
    # Only an export needs it, so a bot without one is spared its memory.
    from jinja2 import Environment, StrictUndefined

    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"sentence": capitalised, "moment": lambda at: f"{at[:10]} {at[11:16]} UTC"}
    return pages.from_string((resources.files(__package__) / "chronicle.html").read_text(encoding="utf-8"))


def chronicle_files(export: Export, limit: int) -> list[File]:
    """One page. If that is too large it is zipped, and if it still is, it is divided between turns."""
    volumes = _volumes(export, [(chapter, _pictures(chapter)) for chapter in export.chapters], limit)
    stems = [f"chronicle-{n}-of-{len(volumes)}" for n in range(1, len(volumes) + 1)] if volumes[1:] else ["chronicle"]
    return [
        File(f"{stem}.html", page) if len(page) <= limit else File(f"{stem}.zip", zipped(f"{stem}.html", page))
        for stem, page in zip(stems, volumes, strict=True)
    ]


def _volumes(export: Export, chapters: Sequence[_Drawn], limit: int) -> list[bytes]:
    page = _page().render(name=export.campaign.name, chain=export.chain, chapters=chapters).encode()
    if len(page) <= limit or len(chapters) == 1 or len(zipped("chronicle-00-of-00.html", page)) <= limit:
        return [page]
    half = len(chapters) // 2
    return _volumes(export, chapters[:half], limit) + _volumes(export, chapters[half:], limit)


def _pictures(chapter: Chapter) -> list[_Picture]:
    board = chapter.board.map if chapter.board else None
    return [_downscaled(file) for file in (*pictures(board), *closing_charts(board))]


def _downscaled(file: File) -> _Picture:
    image, small = Image.open(io.BytesIO(file.data)).convert("RGB"), io.BytesIO()
    image.thumbnail((_WIDTH, image.height))
    image.save(small, "WEBP", quality=72, method=2)
    source = f"data:image/webp;base64,{base64.b64encode(small.getvalue()).decode()}"
    return _Picture(source, file.description or "The board", image.size)
