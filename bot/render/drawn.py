"""Rendering a notice while a worker draws its pictures."""

import asyncio

from bot.render.pictures import Drawings, Undrawn, taken_from
from bot.render.post import Post
from bot.render.renderers import render
from bot.services.notices import Notice
from bot.worker import Worker


async def drawn(notice: Notice, worker: Worker) -> list[Post]:
    """Return what `render` would. No thread waits for the worker, and a notice with no picture never uses it."""
    ready: Drawings = {}
    with taken_from(ready):
        while True:
            try:
                return await asyncio.to_thread(render, notice)
            except Undrawn as wanted:
                job = wanted.args
            ready[job] = await worker.run(*job)
