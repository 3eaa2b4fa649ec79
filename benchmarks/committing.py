"""Prints the CPU time that one turn of a burst takes: committing.py DATABASE CAMPAIGNS [SCENARIO].

It also runs on release 0.2.0, so it uses only what that release's benchmarks have.
"""

import asyncio
import logging
import sys
import time
from pathlib import Path

from benchmarks.club import populate
from benchmarks.stand_in import running


async def seconds_a_turn(path: Path, campaigns: int, *scenario: str) -> float:
    async with running(await populate(path, campaigns, *scenario), campaigns) as discord:
        await discord.skip_catching_up()
        await asyncio.sleep(1)
        start = time.process_time()
        await discord.fall_due(campaigns)
        while await discord.count("windows WHERE turn = 2") < campaigns:  # noqa: ASYNC110
            await asyncio.sleep(0.25)
        return (time.process_time() - start) / campaigns


if __name__ == "__main__":
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    database, count, *files = sys.argv[1:]
    scenarios = [Path(file).read_text(encoding="utf-8") for file in files]
    print(asyncio.run(seconds_a_turn(Path(database), int(count), *scenarios)))
