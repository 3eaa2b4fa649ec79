"""Notices as Discord messages. This package knows Discord's limits."""

from bot.render import armies, campaign, guide, markers, orders, rolls, turns
from bot.render.post import render

__all__ = ["armies", "campaign", "guide", "markers", "orders", "render", "rolls", "turns"]
