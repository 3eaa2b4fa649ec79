"""warturn practice: the real bot against a simulated Discord, in a browser."""

import asyncio
import logging
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.commands.run import start_logging
from bot.rules.errors import Refusal
from bot.settings import Settings

_STEPS = """\
**Welcome to Warturn.** This is the real bot in a pretend server, and nothing here is kept.
1. As Moderator, type `/campaign create` and give it a name.
2. Switch the viewer to Alice and join one side, then to Bob and join the other.
3. As Moderator, press Start.
4. As Alice and as Bob, press Give orders, and then Ready.
-# This page shows one channel and no DMs, so orders go through `/orders`."""


def practice(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes a free one.")] = 0,
) -> None:
    """Try the bot in your browser, with no token and nothing kept."""
    if not find_spec("simcord"):
        raise Refusal("Practice needs its extra. In a checkout, run: uv run --extra practice warturn practice")
    start_logging(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="warturn-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Settings(database_url=f"sqlite:///{folder}/practice.db"), port))


async def _serve(settings: Settings, port: int) -> None:
    import simcord

    from bot.client import create_bot

    bot = create_bot(settings)
    async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
        guild = env.create_guild("Practice")
        channel = guild.create_text_channel("war-room")
        people = [guild.add_member(env.create_user(name)) for name in ("Moderator", "Alice", "Bob")]
        await guild.create_webhook(channel, "Guide").send(_STEPS)
        try:
            async with env.preview(channel, viewers=people, layout="channel", port=port) as page:
                typer.echo(f"Open {page.url}\nPress Ctrl+C to stop.")
                # The simulator's clock stands still unless it is moved.
                closed = asyncio.create_task(page.wait_closed())
                while not closed.done():
                    await asyncio.wait([closed], timeout=1)
                    env.backend.advance_clock(1)
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"Cannot serve the practice page: {error}") from None
        finally:
            await bot.services.close()
