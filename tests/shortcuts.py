"""Spares a simulated server the threads, the disk, the compiling and the idle passes that take most of a test.

The SQL and the file are real. Tests on PostgreSQL, of races and crashes, or marked `threads` take no shortcut that
changes how work interleaves.
"""

import asyncio
from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache
from unittest.mock import patch

from simcord._runtime import _BOT_SCOPE
from sqlalchemy import event
from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteDialect_aiosqlite

from bot.jobs import Jobs
from bot.render.pictures import files
from bot.services import Services
from bot.services.core.transactions import Duty
from bot.worker import HEAVY, PLAY

_COMPILED = {}
# Each engine has a dialect of its own, which is a part of the key to its compiled statements.
SQLiteDialect_aiosqlite.__hash__ = lambda _: 0
SQLiteDialect_aiosqlite.__eq__ = lambda one, other: type(one) is type(other)
# Most tests begin with the same boards.
files._remembered = lru_cache(64)(files._remembered.__wrapped__)


def quick_services(*arguments):
    """Make the services. On SQLite they share their compiled statements, and do not wait for the disk."""
    services = Services(*arguments)
    if not (database := services.transactions.database).is_shared:
        database._writer.sync_engine._compiled_cache = database._reader.sync_engine._compiled_cache = _COMPILED
        event.listen(database._writer.sync_engine, "connect", lambda new, _: new.execute("PRAGMA synchronous=OFF"))
    return services


def _jobs(*arguments):
    jobs = Jobs(*arguments)
    # Without their hourly pass, these must be woken by whatever concerns them. That of the turns is the heartbeat.
    for duty in (Duty.DELIVERY, Duty.CATCH_UP, Duty.CHECKS):
        jobs._jobs[duty]._longest_sleep = timedelta(days=365)
    return jobs


def _leave_out_threads(database):
    loop = asyncio.get_running_loop()
    in_a_thread = loop.run_in_executor

    def run(executor, work, *arguments):
        if _BOT_SCOPE.get() is None or executor in (PLAY._line, HEAVY._line):
            return in_a_thread(executor, work, *arguments)
        done = loop.create_future()
        try:
            done.set_result(work(*arguments))
        except Exception as error:
            done.set_exception(error)
        return done

    loop.run_in_executor = run
    for shortcut in (database._shortcut, database._shortcut_to_read):
        shortcut._is_quick = lambda _connection, call, *_: call != "Connection.close"


@contextmanager
def taken(env, settings, *, threads):
    """Give the shortcuts to the bot that starts in this block."""
    if not settings.database_url.startswith("sqlite"):
        yield
        return
    with patch("bot.client.Services", quick_services), patch("bot.client.Jobs", _jobs):
        yield
    if not threads:
        _leave_out_threads(env.bot.services.transactions.database)
