"""The bot's database, as a test looks into it."""

import asyncio
import itertools
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

from sqlalchemy import make_url


class SqliteStore:
    def __init__(self, path):
        self.path = path
        self.url = f"sqlite:///{path}"

    def query(self, sql, *values):
        values = [f"{each:%Y-%m-%d %H:%M:%S.%f}" if isinstance(each, datetime) else each for each in values]
        # Read-only, so that recovering from a kill is left to the bot.
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True, timeout=30)) as connection:
            return connection.execute(sql, values).fetchall()

    def is_sound(self):
        return self.query("PRAGMA integrity_check") == [("ok",)]

    def close(self):
        pass


class PostgresStore:
    """It does not go through the relay. Its driver has a loop of its own, so that a query needs no `await`."""

    def __init__(self, url):
        import asyncpg

        self.url = url
        self._loop, self._thread = asyncio.new_event_loop(), ThreadPoolExecutor(1)
        plain = make_url(url).set(drivername="postgresql").render_as_string(hide_password=False)
        self._connection = self._run(asyncpg.connect(plain))

    def _run(self, work):
        return self._thread.submit(self._loop.run_until_complete, work).result()

    def query(self, sql, *values):
        numbers = itertools.count(1)
        values = [each.replace(tzinfo=None) if isinstance(each, datetime) else each for each in values]
        rows = self._run(self._connection.fetch(re.sub(r"\?", lambda _: f"${next(numbers)}", sql), *values))
        return list(map(tuple, rows))

    def is_sound(self):
        """The server was never harmed."""
        return True

    def close(self):
        self._run(self._connection.close())
        self._thread.shutdown()
        self._loop.close()
