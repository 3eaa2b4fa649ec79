"""Logging our own faults without logging secrets."""

import logging
import re
import traceback

from sqlalchemy.exc import SQLAlchemyError


def is_storage_fault(error: BaseException) -> bool:
    """Whether trying again later may work."""
    # asyncpg may not be installed, and some of its errors reach us unwrapped.
    return isinstance(error, SQLAlchemyError | OSError) or type(error).__module__.startswith("asyncpg.")


def _cause(error: BaseException) -> str:
    """PostgreSQL quotes the row on later lines, and asyncpg quotes a value after its number."""
    return re.split(r"\n|(?<=query argument)", str(getattr(error, "orig", None) or error))[0]


def log_fault(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log where it broke. An error's own message may quote orders, so only the database's is kept."""
    cause = f": {_cause(error)}" if is_storage_fault(error) else ""
    stack = "".join(traceback.format_tb(error.__traceback__))
    log.error("Failed while %s\n%s%s%s", doing, stack, type(error).__name__, cause)
