"""Input at ten times each stated limit, given to whatever first reads it."""

import sys
import time
import tracemalloc
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from inspect import isawaitable
from pathlib import Path
from typing import Any

import tomlkit

from benchmarks.club import CHANNEL, CROWN, LEAGUE, MODERATOR, Club, open_club
from benchmarks.figures import Figure, ms
from benchmarks.hostile_files import zipped
from bot.rules import files, limits
from bot.rules.dice.parse import read
from bot.rules.errors import Refusal
from bot.rules.record.file import MOST_BYTES
from bot.rules.record.packing import unpack
from bot.services.core.notices import Said

TIMES = 10
_JUMP_MEGABYTES = 20
"""The most memory that refusing an input may take: a tenth of what the whole bot may."""


def scenario(sides: int = 2, units: int = 2, elements: int = 2, points: int = 2, name: str = "War") -> str:
    """Write a scenario of the given size. The counts are for the whole war, and not for each side."""
    unit = f"elements = {['artillery'] * (elements // units or 1)}"
    lines = [tomlkit.dumps({"title": name})]
    for side in range(sides):
        lines.append(f'[[sides]]\nname = "Side {side}"')
        lines += [f'[[sides.units]]\nname = "Unit {side} {n}"\n{unit}' for n in range(units // sides or 1)]
        lines += [f'[[sides.points]]\nname = "Town {side} {n}"' for n in range(points // sides or 1)]
    return "\n".join(lines)


def bomb() -> bytes:
    """Make a zip that unpacks to 1 GiB."""
    return zipped([b" " * limits.MIB] * 1024)


def understated(packed: bytes) -> bytes:
    """Return the same zip, with a directory that says it unpacks to 1 KiB."""
    size = packed.rindex(b"PK\x01\x02") + 24
    return packed[:size] + limits.KIB.to_bytes(4, "little") + packed[size + 4 :]


async def dm(club: Club, user: int, text: str) -> None:
    await club.dm(user, "", text, after=timedelta(milliseconds=1))
    for answer in await club.deliver():
        if isinstance(answer, Said) and answer.refusal:
            raise Refusal(answer.text)


async def cases(club: Club) -> dict[str, tuple[Callable[[], object], str]]:
    """Return each input, with words that its refusal must have. A refusal for another reason would prove nothing."""

    def create(**sizes: Any) -> Callable[[], object]:
        return partial(
            club.services.campaigns.create, club.actor(MODERATOR, CHANNEL + 1), "War", None, scenario(**sizes)
        )

    for _ in range(TIMES * limits.SUBMISSIONS_A_MINUTE):
        await club.dm(LEAGUE, "all reserve", after=timedelta(milliseconds=1))
    await club.deliver()
    depth, packed = TIMES * limits.DICE_DEPTH, bomb()
    orders = "U1 attack P5\n" * (TIMES * limits.ORDERS_BYTES // 13)
    return {
        "dice of 5,000 characters": (partial(read, "1+" * (TIMES * limits.DICE_TEXT // 2) + "1"), "500"),
        "dice 200 levels deep": (partial(read, f"{'(' * depth}d6{')' * depth}"), "20"),
        "10,000 dice": (partial(read, f"{TIMES * limits.DICE}d6"), "1,000"),
        "a die of 10,000,000 sides": (partial(read, f"d{TIMES * limits.DIE_SIDES}"), "1,000,000"),
        "orders of 640 KiB, in ten files": (partial(dm, club, CROWN, orders), "64 KiB"),
        "orders of 640 KiB, in one file": (partial(files.decode, "it", orders.encode(), limits.ORDERS_BYTES), "64 KiB"),
        "a submission after 300 in a minute": (partial(dm, club, LEAGUE, "all defend"), "30 submissions"),
        "a scenario or army of 10 MiB": (
            partial(files.decode, "it", b"#" * TIMES * limits.FILE_BYTES, limits.FILE_BYTES),
            "1 MiB",
        ),
        "an import that unpacks to 1 GiB": (
            partial(unpack, [("record.zip", packed)]),
            f"{MOST_BYTES // limits.MIB} MiB",
        ),
        "the same, claiming to be 1 KiB": (partial(unpack, [("record.zip", understated(packed))]), "damaged"),
        "200 sides": (create(sides=TIMES * limits.SIDES), "20"),
        "4,000 units": (create(units=TIMES * limits.UNITS), "400"),
        "100,000 elements": (create(units=limits.UNITS, elements=TIMES * limits.ELEMENTS), "too many values"),
        "2,000 points": (create(points=TIMES * limits.POINTS), "200"),
        "a name of 800 characters": (create(name="x" * TIMES * limits.NAME_LENGTH), "80"),
    }


async def refusal_of(attempt: Callable[[], object]) -> str:
    try:
        if isawaitable(result := attempt()):
            await result
    except Refusal as refusal:
        return str(refusal)
    return "NOT REFUSED"


async def oversized(folder: Path) -> list[Figure]:
    """input at ten times each stated limit"""
    times, peaks, all_refused = {}, {}, True
    async with open_club(folder / "war.db") as club:
        await club.start()
        for name, (attempt, words) in (await cases(club)).items():
            start = time.perf_counter()
            said = await refusal_of(attempt)
            times[name] = time.perf_counter() - start
            # Tracing is slow, so memory is measured in a second try.
            tracemalloc.start()
            await refusal_of(attempt)
            peaks[name] = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            all_refused &= words in said
            print(f"  {name:<36}{ms(times[name]):>9}{peaks[name]:>7.1f} MB  {said[-70:]}", file=sys.stderr)
    slowest, largest = max(times, key=times.__getitem__), max(peaks, key=peaks.__getitem__)
    measured = f"at worst {ms(times[slowest])} ({slowest}) and {peaks[largest]:.0f} MB ({largest})"
    met = all_refused and times[slowest] < 1 and peaks[largest] < _JUMP_MEGABYTES
    return [Figure("input at ten times each limit", f"refused in 1 s and {_JUMP_MEGABYTES} MB", measured, met)]
