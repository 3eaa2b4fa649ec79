"""Turning notices into Discord messages. This package knows Discord's limits."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.render.renderers import render

__all__ = ["render"]


def __getattr__(name: str) -> Any:
    """Load the renderers when `render` is first asked for. A worker that only draws is spared discord's 70 MB."""
    if name != "render":
        raise AttributeError(name)
    return import_module("bot.render.renderers").render
