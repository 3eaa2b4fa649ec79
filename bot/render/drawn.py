"""Rendering a notice while a worker draws its pictures."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from bot.render.core.post import File, Post, render
from bot.render.pictures.files import Drawings, Undrawn, taken_from
from bot.services.core.notices import Notice


async def drawn(notice: Notice, run: Callable[..., Awaitable[Sequence[File]]]) -> list[Post]:
    """Return what `render` would. `run` hands a picture to a worker, so a notice without one never waits for it."""
    ready: Drawings = {}
    with taken_from(ready):
        while True:
            try:
                return await asyncio.to_thread(render, notice)
            except Undrawn as wanted:
                job = wanted.args
            ready[job] = await run(*job)
