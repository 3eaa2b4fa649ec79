"""Plays a long war, or exports it and prints what that took: exporting.py play|export DATABASE [SCENARIO TURNS].

It also runs on release 0.2.0, so it uses only what that release's benchmarks have. It needs Linux.
"""

import asyncio
import json
import logging
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from benchmarks.club import CROWN, LEAGUE, MODERATOR, open_club
from benchmarks.stand_in import running
from bot.rules.errors import Refusal
from bot.rules.kind import Edit

_UNITS = {CROWN: ("U1", "U2", "U3", "U4"), LEAGUE: ("U5", "U6", "U7", "U8")}
_FOUGHT_OVER = ("P3", "P7")
_REBUILT_EVERY = 8


async def play(path: Path, scenario: str, turns: int) -> int:
    """Play Kessar with no limit, and return how many turns had a battle.

    Two points are attacked by whichever side does not hold them. Units take turns, and the moderator rebuilds them.
    """
    war, fought = tomlkit.parse(scenario).unwrap(), 0
    war |= {"turn_limit": 0, "sides": [side | {"personnel": 5_000_000} for side in war["sides"]]}
    async with open_club(path) as club:
        await club.start(tomlkit.dumps(war))
        edits = getattr(club.services, "corrections", None) or club.services.edits
        for turn in range(int(turns)):
            with suppress(Refusal):
                await edits.edit(club.actor(MODERATOR), Edit(f"U{turn % _REBUILT_EVERY + 1}", "rebuild", ""))
            for player, units in _UNITS.items():
                await club.dm(player, "all recover")
                for point in _FOUGHT_OVER:
                    await club.dm(player, f"{units[turn % len(units)]} attack {point}")
                await club.dm(player, "ready")
            await club.services.turns.run_due()
            [report] = [notice for notice in await club.deliver() if type(notice).__name__ == "Report"]
            fought += any(event.kind == "battle" for event in report.events)
    return fought


def _processes() -> list[Path]:
    workers = [pid for listed in Path("/proc/self/task").glob("*/children") for pid in listed.read_text().split()]
    return [Path("/proc", pid) for pid in ("self", *workers)]


def _megabytes(process: Path) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) * 1024 / 1e6


async def export(path: Path) -> dict[str, Any]:
    """Type /campaign export in a bot that has just started, and keep the files beside the database."""
    sizes = {}
    async with running(path, 1) as discord:
        await discord.skip_catching_up()
        answer = discord.request

        async def keeping(*given: Any, **named: Any) -> Any:
            for file in named.get("files") or ():
                sizes[file.filename] = path.with_name(file.filename).write_bytes(file.fp.read())
            return await answer(*given, **named)

        discord.request = keeping
        start, cpu = time.perf_counter(), time.process_time()
        discord.slash(0, CROWN, "export" if hasattr(discord.bot.services, "corrections") else "campaign export")
        await discord.bot.wait_for("app_command_completion")
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
        cpu += sum(int((worker / "schedstat").read_text().split()[0]) / 1e9 for worker in _processes()[1:])
        return {"seconds": seconds, "cpu": cpu, "megabytes": sum(map(_megabytes, _processes())), "sizes": sizes}


if __name__ == "__main__":
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    step, database, *more = sys.argv[1:]
    if step == "play":
        print(asyncio.run(play(Path(database), Path(more[0]).read_text(encoding="utf-8"), int(more[1]))))
    else:
        print(json.dumps(asyncio.run(export(Path(database)))))
