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

_STEPS = """\
A ground war, for two:
1. Type `/campaign create` in the message box and press Enter. Type a name, and press Enter again.
2. Set "Viewing as", at the top, to Alice and press "Join Crown". Then, as Bob, press "Join League".
3. As Moderator, press "Start".
4. As Alice, press "Give orders". Choose units, press "Apply" and choose their order; or press "Type orders" and \
submit `U1 attack Saltmarsh`. Then press "Ready".
5. Do the same as Bob: `U7 attack Royal Arsenal`. The report and the new board follow.

A rebellion in space, against the computer:
1. If a war is on, as Moderator type `/mod end`, press Enter twice, and press "End the campaign".
2. Type `/campaign create`, press Enter and type a name. Press "+4 more", choose `kind`, type `rebellion`, \
and click the send arrow.
3. Press "Join Rebels" and "Start". Press "Give orders", and "Ready" to take the default budget.
4. Press the new "Give orders", then "Type orders", and submit `F1 F2 F3 attack Vesper`. Then press "Ready".

One battle, at any time: type `/battle fleet` and press Enter. Type `100 ships`, and click the send arrow.

The page shows no DMs. If a post seems to be missing, scroll down, or press "Refresh preview"."""
_WELCOME = "**Welcome to Warturn.** This is the real bot in a pretend server, and nothing here is kept."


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

    from bot.client import create_bot

    _stop_on_signals()
    bot = create_bot(settings)
    async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
        env.backend.bot_user.name = "Warturn"
        guild = env.create_guild("Practice")
        channel = guild.create_text_channel("war-room")
        people = [guild.add_member(env.create_user(name)) for name in ("Moderator", "Alice", "Bob")]
        await guild.create_webhook(channel, "Guide").send(f"{_WELCOME}\n\n{_STEPS}")
        try:
            async with env.preview(channel, viewers=people, layout="channel", port=port) as page:
                # The steps scroll out of the page after the first of them.
                typer.echo(f"Open {page.url}\n\n{_STEPS}\nPress Ctrl+C to stop.")
                # The simulator's clock stands still unless it is moved.
                closed = asyncio.create_task(page.wait_closed())
                while not closed.done():
                    await asyncio.wait([closed], timeout=1)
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
