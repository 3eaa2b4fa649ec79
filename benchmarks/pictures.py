"""Drawing a turn's posts, and exporting a long war with its boards, each against release 0.2.0."""

import zipfile
from pathlib import Path
from typing import Any

from benchmarks.figures import Figure, ms
from benchmarks.released import OLD_KESSAR, RELEASE, TODAY, released, run_in
from bot.rules.limits import MIB
from bot.rules.record.packing import unpack
from bot.rules.record.verify import verify

_DRAWING, _EXPORTING = (Path(__file__).with_name(name) for name in ("drawing.py", "exporting.py"))
_TURNS = 200


async def drawing(folder: Path) -> list[Figure]:
    """drawing a campaign's posts, against release 0.2.0"""
    with released() as release:
        before = run_in(release, _DRAWING, folder / "released.db")
    plain = run_in(TODAY, _DRAWING, folder / "plain.db", OLD_KESSAR)
    regions = run_in(TODAY, _DRAWING, folder / "regions.db")
    works = {f"drawing a campaign's posts, on the `kessar` of {RELEASE}": plain, "… on today's `kessar`": regions}
    return [
        Figure(
            work,
            f"half of {RELEASE}'s CPU",
            f"{now / before:.2f} times: {ms(now)} against {ms(before)}",
            now <= before / 2,
        )
        for work, now in works.items()
    ]


def _exported(tree: Path, folder: Path) -> dict[str, Any]:
    folder.mkdir()
    fought = run_in(tree, _EXPORTING, "play", folder / "war.db", OLD_KESSAR, _TURNS)
    if fought < _TURNS * 0.75:
        raise RuntimeError(f"Only {fought} of the benchmark's turns had a battle.")
    return {**run_in(tree, _EXPORTING, "export", folder / "war.db"), "fought": fought}


def _files(export: dict[str, Any]) -> str:
    return f"{len(export['sizes'])} of {sum(export['sizes'].values()) / MIB:.1f} MiB"


def _boards_in(path: Path) -> int:
    """Count the boards in an export, once its record has verified."""
    verdict = verify(unpack([(path.name, path.read_bytes())]))
    if verdict.difference or verdict.gaps or len(verdict.turns) != _TURNS:
        raise RuntimeError("The benchmark's export does not verify.")
    with zipfile.ZipFile(path) as files:
        return files.read("chronicle.html").count(b"<img")


async def export(folder: Path) -> list[Figure]:
    """exporting 200 turns, against release 0.2.0"""
    with released() as release:
        before = _exported(release, folder / "released")
    now = _exported(TODAY, folder / "today")
    share, boards = now["seconds"] / before["seconds"], _boards_in(folder / "today" / "record.zip")
    times = [f"{each['seconds']:.1f} s ({each['cpu']:.1f} s of CPU)" for each in (now, before)]
    return [
        Figure(
            f"exporting {_TURNS} turns, {now['fought']} with a battle",
            f"a quarter of {RELEASE}'s time",
            f"{share:.2f} times: {times[0]} against {times[1]}",
            share <= 0.25,
        ),
        Figure(
            "… peak memory, with the worker",
            "under 250 MB",
            f"{now['megabytes']:.0f} MB against {before['megabytes']:.0f} MB",
            now["megabytes"] < 250,
        ),
        Figure(
            "… its files",
            "one, under 8 MiB",
            f"{_files(now)} with {boards} boards, against {_files(before)} in all",
            len(now["sizes"]) == 1 and sum(now["sizes"].values()) < 8 * MIB,
        ),
    ]
