"""Pictures of a war: the situation board, and the chart that ends it."""

from bot.render.pictures.board.chart import war_chart
from bot.render.pictures.board.sheet import board_pictures

__all__ = ["board_pictures", "war_chart"]
