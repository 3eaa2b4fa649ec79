"""Spares a simulated server the threads, the disk, the compiling and the idle passes that take most of a test.

The SQL and the file are real. The tests of races, crashes and PostgreSQL keep their threads, and wait for the disk.
"""

from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from sqlalchemy import event
from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteDialect_aiosqlite

from bot.jobs import Jobs
from bot.services import Services
from bot.services.core.transactions import Duty

_COMPILED = {}
# Each engine has a dialect of its own, which is a part of the key to its compiled statements.
SQLiteDialect_aiosqlite.__hash__ = lambda _: 0
SQLiteDialect_aiosqlite.__eq__ = lambda one, other: type(one) is type(other)


def share_compiled_statements(database):
    if not database.is_shared:
        for engine in (database._writer.sync_engine, database._reader.sync_engine):
            engine._compiled_cache = _COMPILED


def _all_but_waiting(connection, call, statement="", *_):
    # So each write still yields to other tasks once, which is as finely as SQLite lets transactions interleave.
    return statement != "BEGIN IMMEDIATE" and call != "Connection.close"


def _services(*arguments):
    services = Services(*arguments)
    share_compiled_statements(database := services.transactions.database)
    if not database.is_shared:
        database._shortcut._is_quick = database._shortcut_to_read._is_quick = _all_but_waiting
        event.listen(database._writer.sync_engine, "connect", lambda new, _: new.execute("PRAGMA synchronous=OFF"))
    return services


def _jobs(*arguments):
    jobs = Jobs(*arguments)
    # Without their hourly pass, these must be woken by whatever concerns them. That of the turns is the heartbeat.
    if jobs.database_url.startswith("sqlite"):
        for duty in (Duty.DELIVERY, Duty.CATCH_UP, Duty.CHECKS):
            jobs._jobs[duty]._longest_sleep = timedelta(days=365)
    return jobs


@contextmanager
def taken():
    """Give the shortcuts to a bot that starts in this block."""
    with patch("bot.client.Services", _services), patch("bot.client.Jobs", _jobs):
        yield
