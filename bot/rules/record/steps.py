"""What lets a record of any length be worked on in little memory, and with pauses."""

import os
import pickle
import weakref
from collections.abc import Generator
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar, cast

_Value = TypeVar("_Value")
Steps = Generator[None, None, _Value]
"""Work that yields wherever it can be paused."""


def finish(steps: Steps[_Value]) -> _Value:
    """Do the work without a pause."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return cast(_Value, stop.value)


def scratch_file(owner: object) -> IO[bytes]:
    """Open a file that lasts as long as its owner. It has no name, so not even a crash leaves it behind."""
    file = TemporaryFile()  # noqa: SIM115
    weakref.finalize(owner, file.close)
    return file


class Shelf(Generic[_Value]):
    """Keeps values on disk until they are wanted."""

    def __init__(self) -> None:
        self._file = scratch_file(self)

    def put(self, value: _Value) -> int:
        """Return the place at which `get` finds it."""
        place = self._file.seek(0, os.SEEK_END)
        pickle.dump(value, self._file)
        return place

    def get(self, place: int) -> _Value:
        self._file.seek(place)
        return cast(_Value, pickle.load(self._file))  # noqa: S301
