"""Prints the CPU time that one campaign's posts take to draw: drawing.py DATABASE [SCENARIO].

It also runs on release 0.2.0, so it uses only what that release's benchmarks have.
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

from benchmarks.club import STRIDE, open_club, populate
from bot.render import render

try:
    from bot.services.core.notices import Notice
except ImportError:
    from bot.services.notices import Notice  # Its place in release 0.2.0.

_WARM_UP, _TIMED = 10, 50


async def posts_after_a_turn(path: Path, *scenario: str) -> list[tuple[int, str, str]]:
    async with open_club(await populate(path, _WARM_UP + _TIMED, *scenario)) as club:
        club.now += timedelta(days=30)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("UPDATE players SET catch_up_at = NULL")
            for _ in range(_WARM_UP + _TIMED):
                await club.services.turns.run_due()
            if database.execute("SELECT count(*) FROM windows WHERE turn = 2").fetchone()[0] < _WARM_UP + _TIMED:
                raise RuntimeError("Some of the benchmark's turns were not resolved.")
            return database.execute("SELECT campaign_id, type, notice FROM outbox ORDER BY campaign_id, id").fetchall()


def seconds_a_campaign(waiting: list[tuple[int, str, str]]) -> float:
    # Today's worker gives each picture's memory back to the system, which costs time. Release 0.2.0 did not.
    with suppress(ImportError):
        from bot.worker import tune_memory

        tune_memory()
    start = 0.0
    for campaign_id, tag, notice in waiting:
        render(Notice.load(tag, notice))
        if campaign_id < _WARM_UP * STRIDE:
            start = time.thread_time()
    return (time.thread_time() - start) / _TIMED


if __name__ == "__main__":
    database, *files = sys.argv[1:]
    scenarios = [Path(file).read_text(encoding="utf-8") for file in files]
    print(seconds_a_campaign(asyncio.run(posts_after_a_turn(Path(database), *scenarios))))
