"""Play at random through the real bot, checking each step: uv run python -m benchmarks.random_play --steps 3000."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

import typer

from tests.random_play.play import play
from tests.table import open_table


async def measure(seed: str, steps: int, story: Path | None) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(Path(folder), threads=True) as table:
            return await play(table, seed, steps, story)


def main(seed: str = "club", steps: int = 3000, story: Path | None = None) -> None:
    """Play, and print a tally. With --story, also write every step and answer to that file."""
    try:
        tally = asyncio.run(measure(seed, steps, story))
    except AssertionError as fault:
        raise SystemExit(str(fault)) from None
    for name, count in sorted(tally.items()):
        if not name.endswith(" refused"):
            refused = tally[f"{name} refused"]
            print(f"{count:6} {name}" + (f" ({refused} refused)" if refused else ""))
    print("Every interaction was answered, no campaign stuck, every export verified, and no mark leaked.")


if __name__ == "__main__":
    typer.run(main)
