"""Many campaigns in one process: idle, all due at once, and the memory that they take."""

import asyncio
import itertools
import multiprocessing
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.club import CROWN, LEAGUE, ORDERS, Club, open_club, populate
from benchmarks.figures import Figure, medians, ms, peak_megabytes, percentile
from benchmarks.released import OLD_KESSAR, RELEASE, TODAY, released, run_in
from benchmarks.stand_in import StandIn, running
from bot.shards import Shards

MANY, BURST, BYSTANDERS = 10_000, 1_000, 100
_BETWEEN_COMMANDS = 0.2
_COMMANDS_A_DM = 10
_DELIVERY_SECONDS = 20
_COMMIT_RUNS = 3
_COMMITTING = TODAY / "benchmarks" / "committing.py"


async def tick(club: Club) -> None:
    """Make the queries that the four jobs make when they wake and find nothing due."""
    services = club.services
    await services.turns.run_due()
    await services.outbox.next_due()
    await services.missed_dms.due()
    await services.channel_checks.next_due(Shards())


async def idle(folder: Path) -> list[Figure]:
    """an idle tick with 10,000 campaigns, against 100"""
    paths = await populate(folder / "few.db", 100), await populate(folder / "many.db", MANY)
    async with open_club(paths[0]) as small, open_club(paths[1]) as large:
        few, many = await medians(200, partial(tick, small), partial(tick, large))
    measured = f"{many / few:.2f} times: {ms(many)} against {ms(few)}"
    return [Figure("an idle tick with 10,000 campaigns", "at most twice that with 100", measured, many <= 2 * few)]


@dataclass
class Waits:
    acknowledged: list[float] = field(default_factory=list)
    answered: list[float] = field(default_factory=list)
    receipted: list[float] = field(default_factory=list)


async def meanwhile(discord: StandIn, senders: Iterator[int], goes_on: Callable[[], Awaitable[bool]]) -> Waits:
    """Send commands and DMs while `goes_on` holds, and return how long each waited.

    They come on a fixed timetable, and wait from when they were due, so a stalled loop hides nothing.
    """
    waits, pending, start = Waits(), [], time.perf_counter()

    async def note(times: list[float], since: float, done: Awaitable[float]) -> None:
        times.append(await done - since)

    async def watch() -> None:
        while await goes_on():  # noqa: ASYNC110
            await asyncio.sleep(0.25)

    watching = asyncio.create_task(watch())
    for number in itertools.count():
        due = start + number * _BETWEEN_COMMANDS
        await asyncio.sleep(due - time.perf_counter())
        if watching.done():
            break
        acknowledged, answered = discord.slash(number * 7 % BURST, CROWN, "campaign status")
        pending += [note(waits.acknowledged, due, acknowledged), note(waits.answered, due, answered)]
        if number % _COMMANDS_A_DM == 0:
            pending.append(note(waits.receipted, due, discord.dm(next(senders), LEAGUE, f"{ORDERS[LEAGUE]}\nunready")))
    await asyncio.wait_for(asyncio.gather(watching, *pending), 120)
    return waits


async def burst(folder: Path) -> list[Figure]:
    """1,000 campaigns due in the same second"""
    path = await populate(folder / "burst.db", BURST + BYSTANDERS)
    senders = itertools.cycle(range(BURST, BURST + BYSTANDERS))
    async with running(path, BURST + BYSTANDERS) as discord:
        await discord.skip_catching_up()
        start, cpu_start = time.perf_counter(), time.process_time()
        committed = cpu = 0.0

        async def committing() -> bool:
            nonlocal committed, cpu
            done = await discord.count("windows WHERE turn = 2")
            committed, cpu = time.perf_counter() - start, time.process_time() - cpu_start
            return done < BURST

        async def delivering() -> bool:
            return time.perf_counter() < start + _DELIVERY_SECONDS

        await discord.fall_due(BURST)
        first = await meanwhile(discord, senders, committing)
        start, waiting = time.perf_counter(), await discord.count("outbox")
        second = await meanwhile(discord, senders, delivering)
        delivery = (time.perf_counter() - start) * waiting / (waiting - await discord.count("outbox"))
    slowest = [percentile(waits.acknowledged, 0.99) for waits in (first, second)]

    def both(times: Callable[[Waits], list[float]], share: float) -> str:
        return f"{ms(percentile(times(first), share))} while committing, {ms(percentile(times(second), share))} after"

    return [
        Figure(
            "1,000 campaigns due at once",
            "committed in 60 s",
            f"{committed:.0f} s ({cpu:.0f} s of CPU)",
            committed <= 60,
        ),
        Figure(
            "… a command's acknowledgement, p99",
            "under 250 ms",
            both(lambda each: each.acknowledged, 0.99),
            max(slowest) < 0.25,
        ),
        Figure("… its answer, p99", "", both(lambda each: each.answered, 0.99)),
        Figure("… a DM's receipt, at worst", "", both(lambda each: each.receipted, 1)),
        Figure("… delivery, with drawing", "", f"about {delivery:.0f} s for all"),
    ]


async def commit(folder: Path) -> list[Figure]:
    """committing one of 1,000 turns due at once, against 0.2.0"""
    olds, news = [], []
    with released() as release:
        for run in range(_COMMIT_RUNS):
            olds.append(await asyncio.to_thread(run_in, release, _COMMITTING, folder / f"old{run}.db", BURST))
            news.append(await asyncio.to_thread(run_in, TODAY, _COMMITTING, folder / f"new{run}.db", BURST, OLD_KESSAR))
    old, new = median(olds), median(news)
    work = f"committing one of 1,000 turns due at once, on the {RELEASE} `kessar`"
    measured = f"{new / old:.2f} times: {ms(new)} of CPU against {ms(old)}"
    return [Figure(work, f"half of {RELEASE}'s", measured, new <= old / 2)]


def _populate_now(path: Path) -> Path:
    return asyncio.run(populate(path, MANY))


async def memory(folder: Path) -> list[Figure]:
    """peak memory with 10,000 campaigns"""
    # Making a database imports Alembic, which an ordinary start does not.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        path = await asyncio.wrap_future(elsewhere.submit(_populate_now, folder / "many.db"))
    async with running(path, MANY) as discord:
        await asyncio.sleep(3)
        await discord.skip_catching_up()
        for campaign in range(0, MANY, 50):
            await asyncio.gather(*discord.slash(campaign, CROWN, "campaign status"))
        await discord.fall_due(30)
        while await discord.count("windows WHERE turn = 2 AND opening_message_id IS NOT NULL") < 30:  # noqa: ASYNC110
            await asyncio.sleep(0.25)
    peak = peak_megabytes()
    return [Figure("memory with 10,000 campaigns", "under 200 MB", f"{peak:.0f} MB at its peak", peak < 200)]
