"""The queue for heavy work, in which people take turns, so that nobody's requests crowd out another's."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.rules.errors import Refusal
from bot.worker import HEAVY

MOST_WAITING = 8

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Shares:
    def __init__(self) -> None:
        self._own: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()
        self._bulk = asyncio.Lock()

    async def run(self, user_id: int, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Do one job in the heavy worker, once this person's earlier requests are done."""
        async with self.turn_of(user_id):
            return await HEAVY.run(work, *arguments)

    @asynccontextmanager
    async def turn_of(self, user_id: int) -> AsyncIterator[None]:
        """Wait for this person's earlier requests. Inside, call `HEAVY.run`: a nested turn would wait forever."""
        if self._waiting[user_id] >= MOST_WAITING:
            raise Refusal(f"I am still working on {MOST_WAITING} of your requests. Try again when they are answered.")
        self._waiting[user_id] += 1
        try:
            async with self._own.setdefault(user_id, asyncio.Lock()):
                yield
        finally:
            self._waiting -= Counter([user_id])

    @asynccontextmanager
    async def bulk(self, user_id: int) -> AsyncIterator[None]:
        """Take a turn for an export or an import. Only one runs at a time, which bounds the memory of them all."""
        async with self.turn_of(user_id), self._bulk:
            yield
