"""What whole wars of two players cost against Discord's rate limit. It is counted in simcord, on its clock."""

import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.released import OLD_KESSAR, RELEASE
from bot.rules.dice.stream import Dice
from bot.rules.kind import Kind
from bot.rules.set_up import scenario_named
from tests.random_play.facts import read_game
from tests.table import HOUR, Table, open_table

_WARS, _MOST = 10, 4
_GAMES = {
    "`kessar`": {},
    f"the `kessar` of {RELEASE}": {"file": ("kessar.toml", OLD_KESSAR.read_bytes())},
    "`first-landing`": {"scenario": "first-landing", "sides": ("Invader", "Defender")},
    "`kessar` under fog": {"file": ("fog.toml", f"fog = true\n{scenario_named('kessar')}".encode())},
    "a rebellion with a played Government": {"kind": "rebellion", "sides": ("Rebels", "Government")},
}


def _typed(kind: Kind, state: object, side: int, seed: str) -> str:
    """Write the orders that the computer would give."""
    known = kind.known(state, side)
    units = {row.code for row in kind.roster(known, side) if not row.optional}
    orders = kind.computer(known, side, Dice(seed.encode())).values()
    return "\n".join(str(order) if order.unit in units else kind.describe(known, order) for order in orders)


async def _turns(table: Table, seed: str) -> Counter[int]:
    """Play a war out, and count its turns by the requests that they made, besides one receipt for each DM."""
    counts = Counter[int]()
    while True:
        kind, state, _ = await read_game(table, 1)
        if (now := kind.situation(state)).result:
            return counts
        reports = len(table.reports())
        for side in now.awaited:
            await (table.alice, table.bob)[side].send(_typed(kind, state, side, f"{seed}/{reports}") or "status")
        start = len(table.env.http_requests)
        for side in now.awaited:
            await (table.alice, table.bob)[side].send("ready")
        await table.wait(HOUR)
        if len(table.reports()) != reports + 1:
            raise RuntimeError("A turn of the benchmark was not resolved.")
        counts[len(table.env.http_requests) - start - len(now.awaited)] += 1


async def requests(folder: Path) -> list[Figure]:
    """Discord requests for a two-player turn"""
    figures = []
    for name, options in _GAMES.items():
        counts = Counter[int]()
        for war in range(_WARS):
            async with open_table(tempfile.mkdtemp(dir=folder), seed := f"requests/{war}") as table:
                counts += await _turns(await table.start(**options), seed)
        mean = sum(counts.elements()) / counts.total()
        measured = f"{mean:.1f} on average, and at most {max(counts)}, over {counts.total()} turns"
        work = f"… in {name}" if figures else f"Discord requests for a two-player turn of {name}"
        figures.append(Figure(work, f"at most {_MOST}", measured, max(counts) <= _MOST))
    return figures
