"""Logging our own faults without logging secrets."""

import logging
import traceback

from sqlalchemy.exc import SQLAlchemyError


def is_storage_fault(error: BaseException) -> bool:
    """Whether trying again later may work."""
    return isinstance(error, SQLAlchemyError | OSError)


def log_fault(log: logging.Logger, doing: str, error: BaseException) -> None:
    """Log where it broke. An error's own message may quote orders, so only the database's is kept."""
    cause = f": {getattr(error, 'orig', None) or error}" if is_storage_fault(error) else ""
    stack = "".join(traceback.format_tb(error.__traceback__))
    log.error("Failed while %s\n%s%s%s", doing, stack, type(error).__name__, cause)
