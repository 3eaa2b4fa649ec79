import asyncio
from datetime import timedelta

import discord

from bot.jobs.job import Job


async def test_a_job_keeps_its_next_time_after_the_host_was_suspended(monkeypatch):
    passes, now = asyncio.Queue(), discord.utils.utcnow
    pauses = [None, timedelta(milliseconds=20), None]

    async def work():
        passes.put_nowait(pause := pauses.pop(0))
        return pause and discord.utils.utcnow() + pause

    job = Job("working", work)
    job.wake()
    await passes.get()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now() + timedelta(hours=8))
    job.wake()
    async with asyncio.timeout(30):
        assert [await passes.get() for _ in range(2)] == [timedelta(milliseconds=20), None]
    await job.stop()
