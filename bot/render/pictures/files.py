"""The files that show a view's picture, whatever the kind of campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, singledispatch

from bot.render.core.file import File
from bot.render.pictures.board import board_pictures, war_chart
from bot.render.pictures.drawing.svg import SvgPen
from bot.render.pictures.starmap import starmap_picture
from bot.rules.picture import Map, Picture
from bot.rules.starmap import StarMap

_Draw = Callable[[Picture], Sequence[File]]
Drawings = dict[tuple[_Draw, Picture], Sequence[File]]
_READY: ContextVar[Drawings] = ContextVar("ready")


class Undrawn(Exception):
    """A picture is wanted that is not ready. The arguments are the function that draws it, and the picture."""


@contextmanager
def taken_from(ready: Drawings) -> Iterator[None]:
    """Draw nothing in this block: a picture comes from `ready`, or raises `Undrawn`."""
    token = _READY.set(ready)
    try:
        yield
    finally:
        _READY.reset(token)


def pictures(picture: Picture | None) -> list[File]:
    return _files(_remembered if _READY.get(None) is None else _remembered_by_the_worker, picture)


def closing_charts(picture: Picture | None) -> list[File]:
    """Return the charts that sum up a war that is over, for the kinds that have one."""
    return _files(_charted, picture)


def for_a_page(picture: Picture) -> list[File]:
    """Return a picture and its closing charts for a web page. They are SVG, if its kind can be drawn so."""
    if isinstance(picture, Map):
        return list(filter(None, (*board_pictures(picture, SvgPen), war_chart(picture, SvgPen))))
    return _drawn(picture)


def _files(draw: _Draw, picture: Picture | None) -> list[File]:
    if not picture:
        return []
    if (ready := _READY.get(None)) is None:
        return list(draw(picture))
    if (draw, picture) not in ready:
        raise Undrawn(draw, picture)
    return list(ready[draw, picture])


@lru_cache(maxsize=4)
def _remembered(picture: Picture) -> tuple[File, ...]:
    """Draw a picture and cache it, because a report and the briefings after it usually show the same one."""
    return tuple(_drawn(picture))


@lru_cache(maxsize=1)
def _remembered_by_the_worker(picture: Picture) -> tuple[File, ...]:
    """Keep only the last picture, since the worker draws those of the largest wars."""
    return tuple(_drawn(picture))


@singledispatch
def _drawn(picture: Picture) -> list[File]:
    raise NotImplementedError(type(picture))


_drawn.register(Map, board_pictures)
_drawn.register(StarMap, lambda stars: [starmap_picture(stars)])


def _charted(picture: Picture) -> list[File]:
    chart = war_chart(picture) if isinstance(picture, Map) else None
    return [chart] if chart else []
