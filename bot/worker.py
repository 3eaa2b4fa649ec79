"""A helper process for work that would slow the event loop even from a thread, since threads share one interpreter.

`multiprocessing` would import the host's main script again, and its pools keep more processes alive beside them.
"""

import asyncio
import ctypes
import gc
import os
import pickle
import platform
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar, TypeVarTuple, cast

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_IDLE_SECONDS, _LONGEST_JOB_SECONDS = 120, 600
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_NEW_OBJECTS_A_COLLECTION = 2_000
_LONG_JOB_SECONDS = 0.1
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


class WorkerLost(Exception):
    """The process was stopped, ran out of memory, or took too long."""


class Process:
    """The helper process. It starts when it is needed, and ends when it has been idle for a while."""

    def __init__(self) -> None:
        self.running: subprocess.Popen[bytes] | None = None
        self.asked_by: Worker | None = None
        self._one_at_a_time = threading.Lock()
        self._timer: threading.Timer | None = None

    def ask(self, asked_by: "Worker", work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        job = pickle.dumps((work, arguments))
        with self._one_at_a_time:
            self._end_after(None)
            if self.running is None or self.running.poll() is not None:
                self.end()
                self.running = subprocess.Popen(  # noqa: S603
                    [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    start_new_session=True,
                )
            jobs, answers = cast(IO[bytes], self.running.stdin), cast(IO[bytes], self.running.stdout)
            self.asked_by = asked_by
            self._end_after(_LONGEST_JOB_SECONDS)
            try:
                jobs.write(job)
                jobs.flush()
                result, error = pickle.load(answers)  # noqa: S301
            except (OSError, EOFError, pickle.UnpicklingError):
                self.end()
                raise WorkerLost from None
            finally:
                self.asked_by = None
                self._end_after(_IDLE_SECONDS)
        if error:
            raise error
        return result

    def end(self) -> None:
        if running := self.running:
            with suppress(OSError), running:
                running.kill()

    def _end_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        self._timer = None if seconds is None else threading.Timer(seconds, self.end)
        if self._timer:
            self._timer.daemon = True
            self._timer.start()


class Worker:
    """A queue of jobs for a process. Where queues share one, a job waits for at most one job of each other queue.

    The process imports the module of each function that it runs, so give it none that imports discord or SQLAlchemy.
    """

    def __init__(self, process: Process) -> None:
        self._line, self._process = ThreadPoolExecutor(1, "worker"), process

    async def run(self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Return what `work` returns, or raise what it raises. Both it and its arguments must pickle."""
        loop = asyncio.get_running_loop()
        return cast(_Result, await loop.run_in_executor(self._line, self._process.ask, self, work, arguments))

    def interrupt(self) -> None:
        """Stop this queue's job if one is under way, so that it cannot hold up the bot's exit."""
        if self._process.asked_by is self and self._process.running:
            self._process.running.kill()


def tune_memory() -> None:
    """Look for cycles less often than by default, and have glibc return large blocks when they are freed.

    Otherwise the collector goes through each new state several times, and a thread keeps the most that it ever used.
    """
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 256 * 1024)
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def serve() -> None:
    """Answer jobs until the bot closes the pipe, which it does by ending in any way."""
    tune_memory()
    if hasattr(os, "nice"):
        os.nice(10)
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, began = pickle.load(jobs), time.process_time()  # noqa: S301
            answers.write(_answer(*job))
            answers.flush()
            del job
            # What a long job leaves in cycles would otherwise pile up, since full collections are rare.
            if time.process_time() - began > _LONG_JOB_SECONDS:
                gc.collect()
                if _GLIBC:
                    _GLIBC.malloc_trim(0)


def _answer(work: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((work(*arguments), None))
    except Exception as error:
        # A traceback does not pickle, and the log needs to say where it broke.
        vars(error)["worker_stack"] = traceback.format_tb(error.__traceback__)
        return pickle.dumps((None, error))


PROCESS = Process()
"""The helper process. It serves both queues, because a second one would cost 50 MB."""
PLAY = Worker(PROCESS)
"""The queue for long orders and the turns of large wars."""
HEAVY = Worker(PROCESS)
"""The queue for what people ask for between orders: exports, imports, pictures, previews and odds."""
