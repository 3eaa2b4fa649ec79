"""Spares a simulated server's SQLite database the threads and the compiling that would take half of each test.

The SQL and the file are real. The tests of races, crashes and PostgreSQL keep their threads.
"""

from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteDialect_aiosqlite

_COMPILED = {}
# Each engine has a dialect of its own, which is a part of the key to its compiled statements.
SQLiteDialect_aiosqlite.__hash__ = lambda _: 0
SQLiteDialect_aiosqlite.__eq__ = lambda one, other: type(one) is type(other)


def _all_but_waiting(connection, call, statement="", *_):
    # So each write still yields to other tasks once, which is as finely as SQLite lets transactions interleave.
    return statement != "BEGIN IMMEDIATE" and call != "Connection.close"


def take(database):
    if database.is_shared:
        return
    for engine in (database._writer.sync_engine, database._reader.sync_engine):
        engine._compiled_cache = _COMPILED
    for each in (database._shortcut, database._shortcut_to_read):
        each._is_quick = _all_but_waiting
