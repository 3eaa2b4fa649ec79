"""The files that show a view's picture, whatever the kind of campaign."""

from functools import lru_cache, singledispatch

from bot.render.board import board_pictures, war_chart
from bot.render.post import File
from bot.render.starmap import starmap_picture
from bot.rules.picture import Map, Picture
from bot.rules.starmap import StarMap


def pictures(picture: Picture | None) -> list[File]:
    return list(_remembered(picture)) if picture else []


@lru_cache(maxsize=4)
def _remembered(picture: Picture) -> tuple[File, ...]:
    """A report and the briefings after it usually show the same picture."""
    return tuple(_drawn(picture))


@singledispatch
def _drawn(picture: Picture) -> list[File]:
    raise NotImplementedError(type(picture))


_drawn.register(Map, board_pictures)
_drawn.register(StarMap, lambda stars: [starmap_picture(stars)])


@singledispatch
def closing_charts(picture: Picture | None) -> list[File]:
    """What sums up a war that is over, for the kinds that have such a chart."""
    return []


@closing_charts.register
def _war_chart(picture: Map) -> list[File]:
    chart = war_chart(picture)
    return [chart] if chart else []
