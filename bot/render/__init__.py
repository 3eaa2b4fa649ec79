"""Notices as Discord messages. This package knows Discord's limits."""

from bot.render import campaign, guide, orders, turns
from bot.render.post import render

__all__ = ["campaign", "guide", "orders", "render", "turns"]
