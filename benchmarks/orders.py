"""What one order costs: against a bare write, and late in a long war."""

import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tomlkit
from sqlalchemy import select

from benchmarks.club import CROWN, LEAGUE, Club, open_club
from benchmarks.figures import Figure, Timed, medians, ms
from bot.render import render
from bot.services.orders.notices import Receipt
from bot.storage.models import Outgoing, Player

ROUNDS = 200
_UNITS = ("Guards", "Lancers", "Rifles", "Hussars", "Dragoons", "Fusiliers", "Rangers", "Marines", "Scouts", "Sappers")
_POINTS = ("Pass", "Mines", "Harbour", "Ridge")
SCENARIO = tomlkit.dumps(
    {
        "turn_limit": 1000,
        "sides": [
            {
                "name": side,
                "units": [{"name": f"{side} {unit}", "echelon": "brigade", "corps": "regular"} for unit in _UNITS],
                "points": [{"name": f"{side} {point}"} for point in _POINTS],
            }
            for side in ("North", "South")
        ],
    }
)


def ten_lines(shift: int) -> str:
    return "\n".join(f"{unit} attack South {_POINTS[(n + shift) % len(_POINTS)]}" for n, unit in enumerate(_UNITS))


async def ordering(club: Club) -> Timed:
    """Return the work to time: a DM that changes all ten orders, then loading and rendering a receipt."""
    texts = itertools.cycle([ten_lines(shift) for shift in range(len(_POINTS))])
    await club.dm(CROWN, next(texts))
    [receipt] = await club.deliver()
    if [line.source for line in receipt.standing.lines] != ["new"] * len(_UNITS):
        raise RuntimeError("The benchmark's orders were refused.")
    stored = receipt.model_dump_json()

    async def order() -> None:
        await club.dm(CROWN, next(texts))
        render(Receipt.model_validate_json(stored))

    return order


async def require_receipts(club: Club) -> None:
    async with club.services.transactions.reading() as work:
        if list(await work.session.scalars(select(Outgoing.type))) != [Receipt.tag] * ROUNDS:
            raise RuntimeError("Some of the benchmark's orders got no receipt.")


async def play(club: Club, turns: int) -> None:
    """Play some turns in which nobody attacks, so that the state keeps its size and only the history grows."""
    for _ in range(turns):
        for user in (CROWN, LEAGUE):
            await club.dm(user, "all reserve\nready")
        await club.services.turns.run_due()
        await club.deliver()
    status = await club.services.queries.status(club.actor(CROWN))
    if not status.turn or status.turn.turn != turns + 1:
        raise RuntimeError("The benchmark's war did not go on.")


async def bare_write(club: Club, ids: Iterator[int], *, quick: bool = False) -> None:
    async with club.services.transactions.database.writing(quick=quick) as session:
        session.add(Player(user_id=next(ids)))


async def order(folder: Path) -> list[Figure]:
    """an order of ten lines, against a one-row write"""
    async with open_club(folder / "war.db") as club:
        await club.start(SCENARIO)
        await play(club, 1)
        write = partial(bare_write, club, itertools.count(1000))
        whole, bare, quick = await medians(ROUNDS, await ordering(club), write, partial(write, quick=True))
        await require_receipts(club)
    measured = f"{whole / bare:.1f} times: {ms(whole)} against {ms(bare)}"
    return [
        Figure("an order of ten lines", "at most 5 times a one-row write", measured, whole <= 5 * bare),
        Figure("… against a quick write", "", f"{whole / quick:.1f} times: {ms(whole)} against {ms(quick)}"),
    ]


async def late(folder: Path) -> list[Figure]:
    """an order on turn 200, against one on turn 2"""
    async with open_club(folder / "young.db") as young, open_club(folder / "old.db") as old:
        for club, turn in ((young, 2), (old, 200)):
            await club.start(SCENARIO)
            await play(club, turn - 1)
        early, later = await medians(ROUNDS, await ordering(young), await ordering(old))
        for club in (young, old):
            await require_receipts(club)
    measured = f"{later / early:.2f} times: {ms(later)} against {ms(early)}"
    return [Figure("an order on turn 200", "at most 1.2 times one on turn 2", measured, later <= 1.2 * early)]
