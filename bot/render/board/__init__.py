"""Pictures of a war: the situation board, and the chart that ends it."""

from bot.render.board.chart import war_chart
from bot.render.board.sheet import board_pictures

__all__ = ["board_pictures", "war_chart"]
