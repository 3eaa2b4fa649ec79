"""Notices as Discord messages. This package knows Discord's limits."""

from bot.render import armies, campaign, guide, markers, moderator, orders, points, rolls, turns
from bot.render.post import render

__all__ = ["armies", "campaign", "guide", "markers", "moderator", "orders", "points", "render", "rolls", "turns"]
