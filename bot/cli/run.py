"""`warturn run`: starting the bot, logging in to Discord, and stopping cleanly."""

import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.rules.errors import Refusal
from bot.settings import Settings
from bot.worker import tune_memory

if TYPE_CHECKING:
    import discord

log = logging.getLogger(__name__)

_STOP_SECONDS = 15
_BAD_TOKEN, _NEEDS_SHARDS = 4004, 4011
_PORTAL_STEPS = """
  1. Open https://discord.com/developers/applications and make a New Application.
  2. On its Bot page, press Reset Token and copy the token. No privileged intent is needed.
  3. Put DISCORD_TOKEN=the-token in a file named .env here, or in the environment.
To try Warturn without a token, run: warturn practice"""


def run() -> None:
    """Start the bot."""
    from bot.services.hosting.database import only_process

    settings = Settings()
    if settings.discord_token is None:
        raise Refusal(f"DISCORD_TOKEN is not set. To get one:{_PORTAL_STEPS}")
    with only_process(settings.database_url), suppress(KeyboardInterrupt):
        asyncio.run(_serve(settings, settings.discord_token.get_secret_value()))


def start_logging(level: int) -> None:
    """Set up logging. Never give a level below INFO: at DEBUG, discord.py logs the text of every order."""
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(_in_one_line)


def keep_responsive() -> None:
    """Shorten the interpreter's pauses, and keep it small. Call it once the bot's modules are imported."""
    # A full collection would otherwise walk all the imported code, and stop everything meanwhile.
    gc.freeze()
    tune_memory()
    # The event loop waits this long for a busy thread, at each step of each query.
    sys.setswitchinterval(0.0002)


def _in_one_line(record: logging.LogRecord) -> bool:
    """Give the cause of a failed connection in place of discord.py's traceback."""
    if record.exc_info and str(record.msg).startswith(("Attempting a reconnect", "Failed to connect")):
        record.msg, record.args = "%s (%s)", (record.getMessage(), _why(record.exc_info[1]))
        record.exc_info = None
    return True


def _why(error: BaseException | None) -> str:
    return str(error or "") or "it did not answer"


async def _serve(settings: Settings, token: str) -> None:
    from bot.client import create_bot
    from bot.jobs.health import reporting_health
    from bot.services.hosting.database import require_usable_server

    await require_usable_server(settings.database_url)
    start_logging(logging.INFO)
    keep_responsive()
    async with create_bot(settings) as bot, reporting_health(bot, settings.health_file):
        serving = asyncio.create_task(_log_in_and_listen(bot, token))
        with suppress(NotImplementedError):  # Windows has no such handlers
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        try:
            await serving
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(_STOP_SECONDS, _stop_now)


def _stop_now() -> None:
    """Exit at once, without closing connections.

    Each one to a database that hangs takes a minute to close, and leaving them is as safe as a kill.
    """
    log.warning("Stopping without waiting any longer for connections to close.")
    os._exit(0)


async def _log_in_and_listen(bot: "discord.Client", token: str) -> None:
    import discord

    from bot.jobs.errors import NETWORK_ERRORS

    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise Refusal(f"Discord refused DISCORD_TOKEN. To get a new one:{_PORTAL_STEPS}") from None
    except NETWORK_ERRORS as error:
        raise Refusal(f"Cannot reach Discord: {_why(error)}") from None
    try:
        # Shielded, so that the bot still hears Discord while it stops. Closing the bot ends it.
        await asyncio.shield(bot.connect())
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise Refusal(f"Discord no longer accepts DISCORD_TOKEN. To get a new one:{_PORTAL_STEPS}") from None
        if closed.code == _NEEDS_SHARDS:
            raise Refusal("The bot is in too many servers for its shards. Raise SHARD_COUNT.") from None
        raise Refusal(f"Discord closed the connection for good, with code {closed.code}.") from None
    except AttributeError as error:
        # When its first connection fails, discord.py tries to resume a session that it never had.
        if bot.ws is not None or error.name != "sequence":
            raise
        raise Refusal(f"Cannot reach Discord's gateway: {_why(error.__context__)}") from None
