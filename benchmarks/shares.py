"""One member does their worst, while players in other campaigns send orders and wait for their receipts."""

import asyncio
import itertools
import multiprocessing
import os
import pickle
import re
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks import hostile_files
from benchmarks.club import CHANNEL, CROWN, LEAGUE, MODERATOR, ORDERS, STRIDE, populate
from benchmarks.figures import Figure, ms, percentile
from benchmarks.limits import scenario
from benchmarks.stand_in import StandIn, running
from bot.render.core.actions import Action
from bot.rules import limits
from bot.worker import PROCESS

CAMPAIGNS, FREE_CHANNELS = 100, 25
_BETWEEN_ORDERS = 0.1
_BETWEEN_REQUESTS = 0.2
"""The seconds between one member's requests. Discord lets one person send about five messages or commands a second."""
_SHORTEST_CASE = 10
_JUNK = b"x y?\n" * (limits.ORDERS_BYTES // 5)
_LARGEST = scenario(limits.SIDES, limits.UNITS, limits.ELEMENTS, limits.POINTS).encode()


def _prepare(folder: Path) -> None:
    """Make the files in another process, so that the bot's does not start out with memory to spare."""
    made = {
        "toml": [make() for make in hostile_files.TOML_FILES.values()],
        "zips": [make() for make in hostile_files.RECORDS.values()],
        "honest": asyncio.run(hostile_files.honest_record(folder))[0][1],
    }
    (folder / "files").write_bytes(pickle.dumps(made))


class Member:
    """Crown's player in the first campaign, who makes others in the channels that are free."""

    def __init__(self, discord: StandIn, folder: Path) -> None:
        self.discord, self.files = discord, pickle.loads((folder / "files").read_bytes())
        self.refusals: list[float] = []
        self.imported = CAMPAIGNS

    async def run(self, channel: int, name: str, /, **given: object) -> float:
        start = time.perf_counter()
        return await self.discord.slash(channel, CROWN, name, **given)[1] - start

    async def flood(self, request: Callable[[int], Awaitable[object]], count: int = 50) -> None:
        pending = []
        for number in range(count):
            pending.append(asyncio.ensure_future(request(number)))
            await asyncio.sleep(_BETWEEN_REQUESTS)
        await asyncio.gather(*pending)

    async def settled(self) -> None:
        while await self.discord.count(f"outbox WHERE campaign_id IS NOT NULL OR address = 'user:{CROWN}'"):  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def campaign_in(self, channel: int) -> tuple[int, int]:
        query = "SELECT id, window_id FROM campaigns WHERE channel_id = ?"
        [found] = await self.discord.sql(query, CHANNEL + STRIDE * channel)
        return found

    async def hostile_files(self) -> None:
        """hostile TOML files and zips"""
        await self.run(CAMPAIGNS, "odds", dice="d6")
        self.refusals += [await self.run(CAMPAIGNS, "campaign create", name="War", file=f) for f in self.files["toml"]]
        self.refusals += [await self.run(CAMPAIGNS, "mod import", file=file) for file in self.files["zips"]]

    async def long_record(self) -> None:
        """importing 200 turns"""
        await self.run(self.imported, "mod import", file=self.files["honest"])
        await self.campaign_in(self.imported)

    async def exports(self) -> None:
        """exporting 200 turns, and six short wars"""
        await asyncio.gather(*(self.run(channel, "campaign export") for channel in (self.imported, *[0] * 6)))

    async def junk(self) -> None:
        """40 files of junk lines, by DM"""
        for _ in range(40):
            await self.discord.dm(0, CROWN, "", _JUNK)

    async def short_junk(self) -> None:
        """short junk by DM, as fast as Discord allows"""
        for _ in range(50):
            await asyncio.gather(self.discord.dm(1, CROWN, "zz attack qq\n" * 28), asyncio.sleep(_BETWEEN_REQUESTS))

    async def largest_war(self) -> None:
        """the largest war, resolved again and again"""
        home = CAMPAIGNS + 1
        await self.run(home, "campaign create", name="Large", file=_LARGEST)
        await self.run(home, "campaign join", side="Side 0")
        await self.discord.press(home, CROWN, Action.FILL.id((await self.campaign_in(home))[0]))[1]
        for _ in range(3):
            await self.settled()
            was = await self.campaign_in(home)
            await self.run(home, "turn resolve", force=True)
            while await self.campaign_in(home) == was:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
        await self.settled()

    async def held(self) -> None:
        """15 held files of junk, used in reverse order"""
        ids = []
        for _ in range(15):
            await self.discord.dm(0, CROWN, "", _JUNK)
            ids.append(self.discord.last_dm["id"])
        home = await self.campaign_in(CAMPAIGNS + 1)
        [(turn,)] = await self.discord.sql("SELECT turn FROM windows WHERE id = ?", home[1])
        await self.flood(lambda n: self.discord.press(0, CROWN, Action.USE.id(home[0], turn, 0, ids[-n - 1]))[1], 15)

    async def pictures(self) -> None:
        """boards, previews and odds, as fast as Discord allows"""
        asked = [
            ("campaign board", {}),
            ("turn preview", {"orders": "Side 0: all attack P150"}),
            ("campaign history", {"turn": 1}),
            ("odds", {"dice": "30d100"}),
            ("orders", {}),
        ]
        await self.flood(lambda n: self.run(CAMPAIGNS + 1, asked[n % 5][0], **asked[n % 5][1]))

    async def quiet(self) -> None:
        """nothing"""


@dataclass(frozen=True)
class Seen:
    case: str
    waits: list[float]
    megabytes: float


def _kilobytes(pid: int, name: str) -> int:
    return int(re.findall(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def _peaks() -> list[float]:
    """Give the peak memory of the bot and of its worker, in MB. The worker's libraries are the bot's, so count once."""
    workers = [PROCESS.running.pid] if PROCESS.running and PROCESS.running.poll() is None else []
    peaks = [_kilobytes(pid, "VmHWM") - _kilobytes(pid, "RssFile") for pid in workers]
    return [kilobytes * 1024 / 1e6 for kilobytes in (_kilobytes(os.getpid(), "VmHWM"), *peaks)]


async def _watch(discord: StandIn, case: Callable[[], Awaitable[None]]) -> Seen:
    """Run a case while others send orders, and measure their waits and the peak memory.

    Orders come on a fixed timetable, and wait from when they were due, so a stalled loop hides nothing.
    """
    doing, start, pending = asyncio.ensure_future(case()), time.perf_counter(), []
    for number in itertools.count():
        due = start + number * _BETWEEN_ORDERS
        await asyncio.sleep(due - time.perf_counter())
        if doing.done() and due - start > _SHORTEST_CASE:
            break
        text = f"{ORDERS[LEAGUE]}\nunready"
        pending.append((due, discord.dm(2 + number % (CAMPAIGNS - 2), LEAGUE, text)))
    await doing
    seen = Seen(str(case.__doc__), [await receipt - due for due, receipt in pending], sum(_peaks()))
    figures = "".join(f"{ms(percentile(seen.waits, share)):>10}" for share in (0.5, 0.95, 1))
    print(f"  {seen.case:<56}{figures}  {' + '.join(f'{peak:.0f}' for peak in _peaks())} MB", file=sys.stderr)
    return seen


async def one_against_all(folder: Path) -> list[Figure]:
    """one member's worst, against everyone else's receipts"""
    (preparing := multiprocessing.get_context("spawn").Process(target=_prepare, args=(folder,))).start()
    await asyncio.to_thread(preparing.join)
    async with running(await populate(folder / "war.db", CAMPAIGNS), CAMPAIGNS + FREE_CHANNELS) as discord:
        member = Member(discord, folder)
        await discord.skip_catching_up()
        PROCESS.end()
        # An ordinary turn first, so that the baseline has all that ordinary play loads.
        await discord.slash(0, MODERATOR, "turn resolve", force=True)[1]
        await _watch(discord, member.quiet)
        quiet = await _watch(discord, member.quiet)
        cases = [member.hostile_files, member.long_record, member.exports, member.junk, member.short_junk]
        seen = [await _watch(discord, case) for case in (*cases, member.largest_war, member.held, member.pictures)]

    def slowed(share: float) -> tuple[float, str]:
        worst = max(seen, key=lambda each: percentile(each.waits, share))
        wait, usual = percentile(worst.waits, share), percentile(quiet.waits, share)
        return wait / usual, f"{wait / usual:.1f} times: {ms(wait)} against {ms(usual)} ({worst.case})"

    largest = max(seen, key=lambda each: each.megabytes)
    grown, (typical, in_words) = largest.megabytes - quiet.megabytes, slowed(0.5)
    refusals = f"median {ms(median(member.refusals))}, at worst {ms(max(member.refusals))}"
    return [
        Figure("one member's worst: others' median receipt", "at most 3 times when quiet", in_words, typical <= 3),
        Figure("… the 95th percentile", "at most 3 times", slowed(0.95)[1], slowed(0.95)[0] <= 3),
        Figure("… the slowest receipt", "", slowed(1)[1]),
        Figure("… peak memory, with the worker", "under 150 MB more", f"{grown:.0f} MB more", grown < 150),
        Figure("… refusing a hostile file", "under 1 s", refusals, max(member.refusals) < 1),
    ]
