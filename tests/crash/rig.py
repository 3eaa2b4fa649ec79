"""Campaigns on a real database, their players, and a bot process to start, starve and kill."""

import asyncio
import multiprocessing
import os
import random
import re
import resource
import signal
import time
from collections import Counter
from contextlib import asynccontextmanager

from bot.cli.health import read_problems
from bot.services.core.actor import Actor
from tests.crash import child
from tests.crash.relay import Relay
from tests.crash.stand_in import GUILD, StandIn
from tests.crash.stores import PostgresStore, SqliteStore
from tests.databases import copy_migrated
from tests.shortcuts import quick_services
from tests.table import seeds

TOKEN = "not-a-real-token.0123456789"
NOT_STORED = "could not store"
MODERATOR = 3
_PATIENCE = 90
_SIDE = """
[[sides]]
name = "{0}"
units = [{{ name = "{0} Foot", elements = ["light infantry"] }}, {{ name = "{0} Band", elements = ["light infantry"] }}]
points = [{{ name = "{0} Gate" }}, {{ name = "{0} Keep" }}]
"""
_SCENARIO = "turn_limit = 0" + _SIDE.format("North") + _SIDE.format("South")

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([child.__name__])


def turn_of(message, pattern):
    found = re.match(pattern, message.content)
    return found and int(found[1])


def briefed_turn(message):
    return turn_of(message, r"## \w+, turn (\d+)")


def receipted_turn(message):
    return turn_of(message, r"\*\*\w+, turn (\d+)\*\*")


def is_held(message):
    return message.content.startswith("**Not saved yet.**")


class Player:
    """Goes only by what Discord shows: orders each unit in a DM of its own, and waits for each answer."""

    def __init__(self, discord, user, channel, side):
        self.discord, self.user, self.channel, self.side = discord, user, channel, side
        self.sent = []

    def posts(self):
        """Without the repeats that came outside the nonce window."""
        return list({message.nonce: message for message in self.discord.posts(self.user)}.values())

    def answers(self):
        return [each for each in self.posts() if receipted_turn(each) or is_held(each)]

    def turn(self):
        return max(filter(None, map(briefed_turn, self.posts())), default=0)

    def was_warned(self):
        return any(NOT_STORED in post.content for post in self.posts())

    def is_answered(self):
        return len(self.answers()) >= len(self.sent)

    async def order(self, unit, point, *, ready=False):
        text = f"U{2 * self.side + unit} reserve P{2 * self.side + point}" + "\nready" * ready
        self.sent.append(await self.discord.dm(self.user, text))

    async def play(self, chance):
        while True:
            await asyncio.sleep(chance.uniform(0.02, 0.3))
            if (turn := self.turn()) and self.is_answered():
                ordered = sum(receipted_turn(each) == turn for each in self.answers())
                if ordered < 2:
                    await self.order(ordered + 1, chance.choice((1, 2)), ready=ordered == 1)


class Rig:
    def __init__(self, folder, postgres):
        self.folder = folder
        self.store = PostgresStore(postgres) if postgres else SqliteStore(folder / "warturn.db")
        self.query = self.store.query
        self.relay = postgres and Relay(postgres)
        self.environment = {
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": (self.relay or self.store).url,
            "HEALTH_FILE": str(folder / "health.json"),
        }
        self.clock = child.Clock(_FORKS)
        self.discord = StandIn(self.clock)
        self.players = []
        self.process = None
        self.log = bytearray()

    async def add_campaigns(self, count, scenario=_SCENARIO):
        copy_migrated(self.store.url)
        services = quick_services(self.store.url, self.clock.now, seeds())
        await services.open()
        for channel in range(100, 100 * (count + 1), 100):
            moderator = Actor(MODERATOR, GUILD, channel, 1, self.clock.now())
            await services.campaigns.create(moderator, f"War {channel}", None, scenario)
            for side, name in enumerate(("North", "South")):
                self.players.append(player := Player(self.discord, channel + side + 1, channel, side))
                await services.seats.join(Actor(player.user, GUILD, channel, 1, self.clock.now()), name)
            await services.campaigns.start(moderator)
        await services.close()

    def problems(self):
        """What `warturn health` finds wrong."""
        return " ".join(read_problems(self.folder / "health.json"))

    async def until_health_says(self, words):
        """With no words, until it finds nothing wrong."""
        await self.until(lambda: words in self.problems() if words else not self.problems(), hurry=True)

    async def start(self, *, connected=True):
        await self.until(lambda: self.discord.socket is None)
        # A pipe, which a full disk does not touch.
        self._output, log = _FORKS.Pipe(duplex=False)
        ports = (self.discord.port, self.relay and self.relay.port)
        self.process = _FORKS.Process(target=child.run, args=(self.folder, *ports, self.environment, self.clock, log))
        self.process.start()
        log.close()
        asyncio.get_running_loop().add_reader(self._output, self._read_log)
        if connected:
            await self.until(lambda: self.discord.socket is not None)

    def _read_log(self):
        self.log += (data := os.read(self._output.fileno(), 1 << 16))
        if not data:
            asyncio.get_running_loop().remove_reader(self._output)
            self._output.close()

    async def stop(self, how):
        """Returns the exit status."""
        os.kill(self.process.pid, how)
        return await self.ended()

    async def ended(self):
        await self.until(lambda: self.process.exitcode is not None and self._output.closed)
        return self.process.exitcode

    def fill_disk(self, *, full=True):
        """While it is full, every write to a file fails."""
        most = 0 if full else resource.RLIM_INFINITY
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

    async def until(self, holds, *, hurry=False):
        give_up = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < give_up, f"It never happened. The log ends:\n{self.log[-3000:].decode()}"
            await (self.wait(5) if hurry else asyncio.sleep(0.01))

    async def past_leases(self, holds):
        """On PostgreSQL, a killed bot's posts stay leased for minutes, so a long wait is hurried."""
        patient_until = time.monotonic() + 1.5
        await self.until(lambda: holds() or (self.relay and time.monotonic() > patient_until))
        await self.until(holds, hurry=True)

    async def wait(self, seconds, step=5):
        """Let this much of the bot's time go by, in steps that give it the chance to act."""
        for _ in range(seconds // step):
            self.clock.skip(step)
            await self.discord.keep_alive()
            await (self.relay.quiet() if self.relay else asyncio.sleep(0.025))

    async def settle(self, *, hurry=False):
        """Until every DM has its answer and no work is left."""
        work = """SELECT 1 FROM outbox UNION SELECT 1 FROM players WHERE catch_up_at IS NOT NULL
            UNION SELECT 1 FROM windows WHERE due_at <= ?"""

        def is_idle():
            return all(player.is_answered() for player in self.players) and not self.query(work, self.clock.now())

        await self.until(is_idle, hurry=hurry)

    async def fall_due_in_ten_minutes(self):
        """One side is ready, and the other orders every unit without saying so."""
        north, south = self.players
        await south.order(1, 1, ready=True)
        for unit in (1, 2):
            await north.order(unit, 1)
            await self.settle()

    @asynccontextmanager
    async def playing(self, seed):
        tasks = [asyncio.create_task(each.play(random.Random(f"{seed}/{each.user}"))) for each in self.players]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    async def kill_often(self, kills, seed, progress=lambda tally: None):
        """SIGKILL at random moments of play, then let one last bot finish. Counts where the kills landed."""
        chance, tally = random.Random(seed), Counter()
        async with self.playing(seed):
            for _ in range(kills):
                # Counted in requests first, so that a slow machine is not always killed before it gets to work.
                after = self.discord.requests + chance.randint(1, 14 + 3 * len(self.players))
                await self.start(connected=False)
                await self.past_leases(lambda after=after: self.discord.requests >= after)
                await asyncio.sleep(chance.uniform(0, 0.3))
                tally["kills while starting"] += self.discord.socket is None
                tally["kills in a send"] += self.discord.sending > 0
                assert await self.stop(signal.SIGKILL) == -signal.SIGKILL, self.log[-3000:].decode()
                tally["kills in a locked window"] += bool(self.query("SELECT 1 FROM windows WHERE phase = 'LOCKED'"))
                tally["kills with a DM unanswered"] += not all(player.is_answered() for player in self.players)
                tally["kills"] += 1
                progress(tally)
                self.clock.skip(chance.choice((0, 30, 60, 60, 600)))
        await self.start()
        await self.settle(hurry=bool(self.relay))
        return tally


@asynccontextmanager
async def open_rig(folder, campaigns, postgres=None):
    """On a SQLite file, unless given the URL of an empty PostgreSQL database."""
    rig = Rig(folder, postgres)
    await rig.discord.open()
    try:
        if rig.relay:
            await rig.relay.come_back()
        await rig.add_campaigns(campaigns)
        yield rig
    finally:
        if rig.process and rig.process.exitcode is None:
            await rig.stop(signal.SIGKILL)
        await rig.discord.close()
        if rig.relay:
            rig.relay.close()
        rig.store.close()
