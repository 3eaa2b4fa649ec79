"""A helper process for work that would slow the event loop even from a thread, since threads share one interpreter.

`multiprocessing` would import the host's main script again, and its pools keep more processes alive beside them.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, TypeVar, TypeVarTuple, cast

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
_IDLE_SECONDS, _LONGEST_JOB_SECONDS = 120, 600


class WorkerLost(Exception):
    """The process was stopped, ran out of memory, or took too long."""


class Worker:
    """Runs one job at a time, in the order asked. Its process starts when it is needed, and ends when it is idle.

    The process imports the module of each function that it runs, so give it none that imports discord or SQLAlchemy.
    """

    def __init__(self, name: str) -> None:
        self._line = ThreadPoolExecutor(1, name)
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None
        self._busy = False

    async def run(self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Return what `work` returns, or raise what it raises. Both it and its arguments must pickle."""
        return cast(_Result, await asyncio.get_running_loop().run_in_executor(self._line, self._ask, work, arguments))

    def interrupt(self) -> None:
        """Stop the job that is under way, so that it cannot hold up the bot's exit."""
        if self._busy and self._process:
            self._process.kill()

    def _ask(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        job = pickle.dumps((work, arguments))
        self._end_after(None)
        if self._process is None or self._process.poll() is not None:
            self._end()
            self._process = subprocess.Popen(  # noqa: S603
                [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,
            )
        jobs, answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._busy = True
        self._end_after(_LONGEST_JOB_SECONDS)
        try:
            jobs.write(job)
            jobs.flush()
            result, error = pickle.load(answers)  # noqa: S301
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            raise WorkerLost from None
        finally:
            self._busy = False
            self._end_after(_IDLE_SECONDS)
        if error:
            raise error
        return result

    def _end_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        self._timer = None if seconds is None else threading.Timer(seconds, self._end)
        if self._timer:
            self._timer.daemon = True
            self._timer.start()

    def _end(self) -> None:
        if process := self._process:
            with suppress(OSError), process:
                process.kill()


def serve() -> None:
    """Answer jobs until the bot closes the pipe, which it does by ending in any way."""
    if hasattr(os, "nice"):
        os.nice(10)
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(_answer(*pickle.load(jobs)))  # noqa: S301
            answers.flush()


def _answer(work: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((work(*arguments), None))
    except Exception as error:
        # A traceback does not pickle, and the log needs to say where it broke.
        vars(error)["worker_stack"] = traceback.format_tb(error.__traceback__)
        return pickle.dumps((None, error))


PLAY = Worker("play")
"""For long orders and the turns of large wars."""
HEAVY = Worker("heavy")
"""For what people ask for between orders: exports, imports, pictures, previews and odds."""
