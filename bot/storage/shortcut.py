"""Running a quick transaction's statements on the event loop.

aiosqlite hands each statement to its thread three or four times, which costs several times what SQLite then does.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import aiosqlite

# Beginning waits for other processes, and deleting can cascade and overwrites what it frees.
_SLOW = ("BEGIN", "DELETE")


class Shortcut:
    def __init__(self) -> None:
        self._is_open = False

    def fit(self, connection: aiosqlite.Connection) -> None:
        in_thread = connection._execute

        async def execute(call: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
            if self._is_open and _is_quick(call, *arguments):
                return call(*arguments, **named)
            # If this fails or is cancelled, the thread may still be busy, so the shortcut stays shut.
            was_open, self._is_open = self._is_open, False
            result = await in_thread(call, *arguments, **named)  # type: ignore[no-untyped-call]
            self._is_open = was_open
            return result

        connection._execute = execute  # type: ignore[method-assign,assignment]

    @contextmanager
    def taken(self, is_taken: bool) -> Iterator[None]:
        """Take the shortcut, if at all, for one transaction. Its commit still waits for the disk in the thread."""
        self._is_open = is_taken
        try:
            yield
        finally:
            self._is_open = False


def _is_quick(call: Callable[..., Any], statement: str = "", *_: Any) -> bool:
    if call.__name__ in ("execute", "executemany"):
        return not statement.startswith(_SLOW)
    return call.__qualname__ in ("Connection.cursor", "Cursor.fetchall", "Cursor.close")
