"""Long jobs in a worker, done a piece at a time so that other people's short jobs can go between the pieces.

A job is an object that lives in the worker. A method that may take long is a generator, and pauses where it yields.
"""

import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, NoReturn, TypeVar, cast

from bot.worker import Worker, WorkerLost

_Object = TypeVar("_Object")
_Result = TypeVar("_Result")
_PIECE_SECONDS = 0.05
_numbers = count()


@dataclass(frozen=True)
class Allowance:
    """What a job may cost. The seconds are of the processor's time."""

    seconds: float
    seconds_a_piece: float
    memory: int
    """The most memory that the whole worker may use, in bytes."""


class TooCostly(Exception):
    """A job went past its allowance."""


class _OutOfTime(BaseException):
    """A piece has used up its time.

    This is not an Exception, so that the job cannot take it for an error of its own.
    """


@dataclass(frozen=True)
class LongJob(Generic[_Object]):
    worker: Worker
    number: int

    async def call(self, method: Callable[..., _Result], *arguments: Any) -> _Result:
        """Run a short method of the object."""
        return cast(_Result, await self.worker.run(_call, self.number, method, arguments))

    async def work_through(
        self, method: Callable[..., Generator[None, None, _Result]], *arguments: Any, within: Allowance | None = None
    ) -> _Result:
        """Run a generator method of the object to its end, and return what it returns."""
        await self.worker.run(_begin, self.number, method, arguments)
        while not (returned := await self.worker.run(_advance, self.number, within)):
            pass
        return cast(_Result, returned[0])


@asynccontextmanager
async def job(worker: Worker, make: Callable[..., _Object], *arguments: Any) -> AsyncIterator[LongJob[_Object]]:
    """Keep `make(*arguments)` in the worker for the length of the block."""
    number = next(_numbers)
    await worker.run(_make, number, make, arguments)
    try:
        yield LongJob(worker, number)
    finally:
        with suppress(WorkerLost):
            await worker.run(_drop, number)


# The rest runs in the worker.


@dataclass
class _Kept:
    object: Any
    steps: Iterator[None] | None = None
    seconds: float = 0


class _Jobs(dict[int, _Kept]):
    def __missing__(self, number: int) -> NoReturn:
        raise WorkerLost


_kept = _Jobs()


def _make(number: int, make: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    _kept[number] = _Kept(make(*arguments))


def _drop(number: int) -> None:
    _kept.pop(number, None)


def _call(number: int, method: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return method(_kept[number].object, *arguments)


def _begin(number: int, method: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    _kept[number].steps = _call(number, method, arguments)


def _advance(number: int, allowance: Allowance | None) -> tuple[Any, ...]:
    """Do one piece of a job. Return a tuple that holds the result, or an empty one if there is more to do."""
    kept, start = _kept[number], time.process_time()
    try:
        with _held_to(allowance):
            while time.process_time() - start < _PIECE_SECONDS:
                next(cast(Iterator[None], kept.steps))
    except StopIteration as stop:
        return (stop.value,)
    except (_OutOfTime, MemoryError):
        raise TooCostly from None
    kept.seconds += time.process_time() - start
    if allowance and kept.seconds > allowance.seconds:
        raise TooCostly
    return ()


def _out_of_time(*_: object) -> NoReturn:
    raise _OutOfTime


@contextmanager
def _held_to(allowance: Allowance | None) -> Iterator[None]:
    if sys.platform != "linux" or allowance is None:
        yield
        return
    import resource

    usual = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    signal.signal(signal.SIGPROF, _out_of_time)
    signal.setitimer(signal.ITIMER_PROF, allowance.seconds_a_piece)
    if not 0 <= soft < allowance.memory:
        resource.setrlimit(resource.RLIMIT_DATA, (allowance.memory, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, usual)
        signal.setitimer(signal.ITIMER_PROF, 0)
