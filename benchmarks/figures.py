"""What a benchmark found, as a row of the table in docs/performance.md."""

import re
import resource
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Timed = Callable[[], Awaitable[object]]
_STATUS = Path("/proc/self/status")


@dataclass(frozen=True)
class Figure:
    work: str
    goal: str
    measured: str
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.work} | {self.goal} | {self.measured} | {verdict} |"


async def medians(rounds: int, *works: Timed) -> list[float]:
    """Return each work's median time, in wall-clock seconds. The works take turns, so that all meet the same load."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            await work()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{0 if seconds >= 0.02 else 1}f} ms"


def peak_megabytes() -> float:
    """Return the most memory that this process has had resident."""
    # On Linux, getrusage would count the parent's peak too.
    if _STATUS.exists():
        return int(re.findall(r"VmHWM:\s*(\d+)", _STATUS.read_text())[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
