"""`warturn run` in a process of its own, pointed at the stand-in, on a clock that the test can move on."""

import asyncio
import gc
import multiprocessing
import os
import selectors
import sys
import threading
import time
from datetime import UTC, datetime

import aiosqlite  # noqa: F401
import discord
import yarl
from discord.gateway import DiscordWebSocket
from sqlalchemy.orm import configure_mappers

import bot.cli
import bot.client  # Each child is forked from a process that has imported this module, so a restart is cheap.

configure_mappers()
gc.freeze()


class Clock:
    """Real time, plus what the test has skipped. Every process sees the same."""

    def __init__(self, context):
        self.skipped = context.RawValue("d", 0)

    def skip(self, seconds):
        self.skipped.value += seconds

    def now(self):
        return datetime.fromtimestamp(time.time() + self.skipped.value, UTC)


class _Restless(selectors.DefaultSelector):
    def select(self, timeout=None):
        """Never sleeps for long, as a skip may have made a timer due."""
        return super().select(0.02 if timeout is None else min(timeout, 0.02))


def _end_with_the_test():
    multiprocessing.parent_process().join()
    os._exit(1)


def run(folder, port, relay_port, environment, clock, log):
    class Loop(asyncio.SelectorEventLoop):
        def time(self):
            return super().time() + clock.skipped.value

    class Policy(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self):
            return Loop(_Restless())

    allowed = [("127.0.0.1", port), ("127.0.0.1", relay_port)]

    def stay_on_loopback(event, arguments):
        if event == "socket.getaddrinfo" or (event == "socket.connect" and arguments[1] not in allowed):
            raise RuntimeError("The bot may reach only the stand-in and the relay.")

    for stream in (1, 2):
        os.dup2(log.fileno(), stream)
    threading.Thread(target=_end_with_the_test, daemon=True).start()
    sys.addaudithook(stay_on_loopback)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/socket")
    discord.utils.utcnow = clock.now
    asyncio.set_event_loop_policy(Policy())
    os.chdir(folder)
    os.environ.update(environment)
    sys.argv = ["warturn", "run"]
    bot.cli.main()
