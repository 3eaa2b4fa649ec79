"""Registering a kind that only a test has."""

from contextlib import asynccontextmanager

from bot.rules.kinds import KINDS
from bot.worker import HEAVY, PROCESS


def register(kind_class):
    KINDS[kind_class.name] = kind_class()


@asynccontextmanager
async def registered(kind_class):
    """Add a kind here, and in a worker process that no other test uses."""
    PROCESS.end()
    register(kind_class)
    try:
        await HEAVY.run(register, kind_class)
        yield kind_class
    finally:
        PROCESS.end()
        del KINDS[kind_class.name]
