"""Making on the event loop those calls to SQLite that take less time than handing them to a thread.

aiosqlite hands each statement to its thread three or four times, which costs several times what SQLite then does.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import aiosqlite
from sqlalchemy import AdaptedConnection

# Beginning to write waits for other processes, and deleting can cascade and overwrites what it frees.
_SLOW = ("BEGIN IMMEDIATE", "DELETE")


class Shortcut:
    """The shortcut of one engine's connections. Only a transaction that has `taken` it runs statements there."""

    def __init__(self, *, only_reads: bool = False) -> None:
        self._only_reads = only_reads
        self._is_taken = False

    def fit(self, connected: AdaptedConnection, _record: object) -> None:
        connection: aiosqlite.Connection = connected.driver_connection
        in_thread, is_busy = connection._execute, False

        async def execute(call: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
            nonlocal is_busy
            if not is_busy and self._is_quick(connection, call.__qualname__, *arguments):
                return call(*arguments, **named)
            # If this is cancelled, the thread may still be at work, so the next call must queue behind it.
            is_busy = True
            result = await in_thread(call, *arguments, **named)  # type: ignore[no-untyped-call]
            is_busy = False
            return result

        connection._execute = execute  # type: ignore[method-assign,assignment]

    @contextmanager
    def taken(self, is_taken: bool) -> Iterator[None]:
        """Take the shortcut, if at all, for one transaction. Its commit still waits for the disk in the thread."""
        self._is_taken = is_taken
        try:
            yield
        finally:
            self._is_taken = False

    def _is_quick(self, connection: aiosqlite.Connection, call: str, statement: str = "", *_: Any) -> bool:
        match call:
            case "Connection.cursor" | "Cursor.close":
                return True
            case "Connection.rollback":
                return self._only_reads or not connection.in_transaction
            case "Cursor.execute" | "Cursor.executemany":
                return statement == "BEGIN" or (self._is_taken and not statement.startswith(_SLOW))
            case _:
                return self._is_taken and call == "Cursor.fetchall"
