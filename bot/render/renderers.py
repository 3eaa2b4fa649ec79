"""`render`, with the renderer of every notice registered."""

# Importing a module is what registers its renderers.
from bot.render import (
    armies,
    battles,
    campaign,
    care,
    guide,
    markers,
    moderator,
    orders,
    points,
    privacy,
    records,
    rolls,
    seats,
    turns,
)
from bot.render.post import render

__all__ = [
    "armies",
    "battles",
    "campaign",
    "care",
    "guide",
    "markers",
    "moderator",
    "orders",
    "points",
    "privacy",
    "records",
    "render",
    "rolls",
    "seats",
    "turns",
]
