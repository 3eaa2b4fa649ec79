"""Running the rules from inside a transaction, without anyone having to wait for them.

A transaction that needs a result gives way: it rolls back, the result is worked out with no lock held, and the whole
request runs again and finds it ready. So what is stored always follows from what was read in the same transaction.
Quick work is waited for in place, but only for as long as nobody else wants to write.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, TypeVarTuple, cast

from bot.services.core.transactions import Work
from bot.worker import HEAVY, PLAY

_WITH_OWN_LOCK = 1
"""The seconds for which quick work is waited for on PostgreSQL, where a transaction locks only its own campaign."""
_Result = TypeVar("_Result")
_Given = ParamSpec("_Given")
_Arguments = TypeVarTuple("_Arguments")


@dataclass(eq=False)
class _Job:
    rule: Callable[..., Any]
    arguments: tuple[Any, ...]
    result: asyncio.Future[Any]

    def __post_init__(self) -> None:
        # asyncio would log an error that nobody comes back for, and its message could quote an order.
        self.result.add_done_callback(lambda done: done.cancelled() or done.exception())


class _GaveWay(Exception):
    def __init__(self, finish: Callable[[int | None], Awaitable[object]]) -> None:
        self.finish = finish


_jobs: ContextVar[list[_Job]] = ContextVar("jobs")


@contextmanager
def with_rules() -> Iterator[None]:
    """Let a block call `worked_out`, which raises if it has to give way. `gives_way` is what tries again."""
    token = _jobs.set([])
    try:
        yield
    finally:
        # A task that the block started has a copy of its context, and would keep the results alive.
        _jobs.get().clear()
        _jobs.reset(token)


def gives_way(request: Callable[_Given, Awaitable[_Result]]) -> Callable[_Given, Coroutine[Any, Any, _Result]]:
    """Let a request call `worked_out`. It may run several times, so it must change nothing but the database."""

    @wraps(request)
    async def run(*given: _Given.args, **named: _Given.kwargs) -> _Result:
        person = next((each.user_id for each in given if hasattr(each, "user_id")), None)
        with with_rules():
            while True:
                try:
                    return await request(*given, **named)
                except _GaveWay as way:
                    finish = way.finish
                await finish(person)

    return run


async def worked_out(
    work: Work, rule: Callable[[*_Arguments], _Result], *arguments: *_Arguments, slow: bool
) -> _Result:
    """Return what a pure function gives. Slow ones run in a worker. The arguments must be equal at each try."""
    jobs, transactions = _jobs.get(), work.transactions
    job = next((job for job in jobs if (job.rule, job.arguments) == (rule, arguments)), None)
    if job is None and slow:
        worker, queue = (PLAY, transactions.play_shares) if work.writes else (HEAVY, transactions.shares)

        async def in_worker(person: int | None) -> None:
            async with queue.turn_of(person) if person else nullcontext():
                jobs.append(new := _Job(rule, arguments, asyncio.ensure_future(worker.run(rule, *arguments))))
                await asyncio.wait([new.result])

        raise _GaveWay(in_worker)
    if job is None:
        jobs.append(job := _Job(rule, arguments, asyncio.get_running_loop().run_in_executor(None, rule, *arguments)))
    result = job.result
    if work.writes and not result.done():
        if transactions.database.is_shared:
            await asyncio.wait([result], timeout=_WITH_OWN_LOCK)
        else:
            await asyncio.wait([result, transactions.database.wanted()], return_when=asyncio.FIRST_COMPLETED)
        if not result.done():
            raise _GaveWay(lambda _: asyncio.wait([result]))
    return cast(_Result, await result)


async def ask_ahead(*asks: Callable[[], Awaitable[object]]) -> None:
    """Give way once for several slow results that a request is about to need, and not once for each."""
    ways = []
    for ask in asks:
        try:
            await ask()
        except _GaveWay as way:
            ways.append(way)

    async def finish_all(person: int | None) -> None:
        for way in ways:
            await way.finish(person)

    if ways:
        raise _GaveWay(finish_all)
