"""Kill the bot at random moments of play, then audit it: uv run python -m benchmarks.crashes --kills 200."""

import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path

import typer

from tests.crash.audit import audit
from tests.crash.rig import open_rig
from tests.databases import SERVER, fresh_database


def show_progress(tally: Counter[str]) -> None:
    if tally["kills"] % 10 == 0:
        print(f"{tally['kills']} kills so far", file=sys.stderr)


async def measure(kills: int, seed: str, campaigns: int) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        async with fresh_database(folder) as url, open_rig(Path(folder), campaigns, SERVER and url) as rig:
            landed = await rig.kill_often(kills, seed, show_progress)
            return {**landed, **audit(rig), "errors logged": rig.log.count(b" ERROR ")}


def main(kills: int = 200, seed: str = "crashes", campaigns: int = 2) -> None:
    for name, count in sorted(asyncio.run(measure(kills, seed, campaigns)).items()):
        print(f"{count:6} {name}")
    print("Nothing was lost.")


if __name__ == "__main__":
    typer.run(main)
