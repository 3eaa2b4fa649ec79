"""The picture of the rebellion's map."""

from bot.render.pictures.starmap.sheet import starmap_picture

__all__ = ["starmap_picture"]
