"""warturn practice: the real bot against a simulated Discord, in a browser."""

import asyncio
import logging
import signal
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.run import start_logging
from bot.rules.errors import Refusal
from bot.settings import Settings


def practice(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes a free one.")] = 0,
) -> None:
    """Try the bot in your browser, with no token and nothing kept."""
    if not find_spec("simcord"):
        raise Refusal("Practice needs its extra. In a checkout, run: uv run --extra practice warturn practice")
    start_logging(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="warturn-") as folder, suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(
            _serve(Settings(database_url=f"sqlite:///{folder}/practice.db", shard_ids=None, shard_count=None), port)
        )


async def _serve(settings: Settings, port: int) -> None:
    import simcord

    from bot.cli.practice.club import open_club
    from bot.cli.practice.first_war import FirstWar
    from bot.cli.practice.rooms import Rooms
    from bot.client import create_bot

    _stop_on_signals()
    bot = create_bot(settings)
    async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
        try:
            club = open_club(env)
            war = await FirstWar.start(club, bot.services)
            try:
                async with Rooms(env, club, war, port) as rooms:
                    typer.echo(f"Open {rooms.url}\nA short war is waiting for your orders. Press Ctrl+C to stop.")
                    closed = asyncio.create_task(rooms.wait_closed())
                    while not closed.done():
                        await asyncio.wait([closed], timeout=1)
                        # The simulator's clock stands still unless it is moved.
                        env.backend.advance_clock(1)
            except (OSError, simcord.SetupError) as error:
                raise Refusal(f"Cannot serve the practice page: {error}") from None
        finally:
            await bot.services.close()


def _stop_on_signals() -> None:
    """Cancel the current task on SIGTERM or SIGHUP, so that the database is removed as it is on Ctrl+C."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
