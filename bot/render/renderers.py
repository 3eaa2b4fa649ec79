"""`render`, with the renderer of every notice registered."""

from importlib import import_module
from pkgutil import walk_packages

import bot.render
from bot.render.core.post import render

__all__ = ["render"]

# Importing a module is what registers its renderers.
for module in walk_packages(bot.render.__path__, "bot.render."):
    import_module(module.name)
