"""Logging and reporting the bot's own faults without giving away secrets."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from bot.rules.errors import Refusal

DAMAGED = "The database file is damaged. Stop the bot and restore a backup."
alarms: set[str] = set()
"""What has gone wrong that only the host can mend. The health check collects them from here."""


def is_storage_fault(error: BaseException) -> bool:
    """Say whether an error came from the database or the system, so that trying again later may work."""
    # asyncpg may not be installed, and some of its errors reach us unwrapped.
    return isinstance(error, SQLAlchemyError | OSError) or type(error).__module__.startswith("asyncpg.")


def is_damage(error: BaseException) -> bool:
    """Say whether SQLite found its file to be malformed."""
    name = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _cause(error: BaseException) -> str:
    """Return an error's message without any data that it quotes.

    PostgreSQL quotes the row on later lines, and asyncpg quotes a value after its number.
    """
    return re.split(r"\n|(?<=query argument)", str(getattr(error, "orig", None) or error))[0]


@contextmanager
def refusing_storage_faults(saying: str = "Cannot use the database") -> Iterator[None]:
    """Turn a storage fault into a one-line refusal for the host. A time-out has no message, so it is given one."""
    try:
        yield
    except Exception as error:
        if not is_storage_fault(error):
            raise
        raise Refusal(f"{saying}: {_cause(error) or 'it did not answer'}") from None


def log_fault(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log a fault with its traceback. An error's own message may quote orders, so only a storage fault's is kept."""
    if is_damage(error):
        alarms.add(DAMAGED)
    cause = f": {_cause(error)}" if is_storage_fault(error) else ""
    stack = "".join([*traceback.format_tb(error.__traceback__), *getattr(error, "worker_stack", ())])
    log.error("Failed while %s\n%s%s%s", doing, stack, type(error).__name__, cause)
