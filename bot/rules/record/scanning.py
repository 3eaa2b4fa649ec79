"""Walking through a JSON file of any size, and counting what a value holds before it is parsed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, Any

from pydantic_core import from_json

from bot.rules import limits

_DEEPEST = 24
_WINDOW = 256 * limits.KIB
_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_SPACE = re.compile(rb"[ \t\r\n]*+")
_CLOSING = {b"{": b"}", b"[": b"]"}


def _nested(depth: int) -> bytes:
    inner = b"|" + _nested(depth - 1) if depth else b""
    return rb'[\[{](?:[^"\[\]{}]++|%b%b)*+[\]}]' % (_STRING, inner)


# This only finds where a value ends. The parser says whether it is JSON.
_VALUE = re.compile(rb"%b|%b|[\w.+-]{1,100}+" % (_STRING, _nested(_DEEPEST)), re.DOTALL)

Shape = Mapping[str, "Shape"] | list["Shape"] | None
"""Where a large value may be taken apart: at these keys of an object, or at every item of a list."""


class NotJson(Exception):
    """The file is not JSON. The message says where."""


class TooMuch(Exception):
    """A value has more bytes or more values in it than there is room for."""


@dataclass
class Room:
    size: int = limits.LINK_BYTES
    values: int = limits.LINK_VALUES

    def take(self, size: int, values: int) -> None:
        self.size, self.values = self.size - size, self.values - values
        if min(self.size, self.values) < 0:
            raise TooMuch


def count_values(data: bytes) -> int:
    """Count the keys and values in some JSON, or in the start of some, by the marks that come before them."""
    data, count, in_string = data.replace(b"\\\\", b"").replace(b'\\"', b""), 1, 0
    for start in range(0, len(data), _WINDOW):
        parts = data[start : start + _WINDOW].split(b'"')
        count += sum(map(b"".join(parts[in_string::2]).count, b"[{,:"))
        in_string ^= (len(parts) - 1) % 2
    return count


def parse(data: bytes, room: Room) -> Any:
    room.take(len(data), count_values(data))
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise NotJson(error) from None


class Cursor:
    """A place in a JSON file. Several can share one file."""

    def __init__(self, file: IO[bytes], place: int = 0) -> None:
        self.file, self.place = file, place
        self._start, self._window = place, b""

    def peek(self) -> bytes:
        """Return the next byte that is not a space, or nothing at the end of the file."""
        while True:
            if self.place >= self._start + len(self._window) and not self._fill(4 * limits.KIB):
                return b""
            spaces = _SPACE.match(self._window, self.place - self._start)
            self.place = self._start + (end := spaces.end() if spaces else 0)
            if end < len(self._window):
                return self._window[end : end + 1]

    def raw(self) -> bytes:
        """Pass the next value, and return it as it is written."""
        size = _WINDOW
        while (found := self._within(size)) is None:
            if len(self._window) < size:
                raise NotJson(f"the value at byte {self.place:,} is cut short, or nested too deep")
            if size > limits.LINK_BYTES or count_values(self._window) > limits.LINK_VALUES:
                raise TooMuch
            size = min(2 * size, limits.LINK_BYTES + 1)
        return found

    def small(self) -> bytes | None:
        """Pass the next value and return it, or stay and return None if it is large."""
        return self._within(_WINDOW)

    def members(self) -> Iterator[str]:
        """Yield an object's keys. Each value must be passed before the next key is asked for."""
        for _ in self._each(b"{"):
            if self.peek() != b'"':
                raise self._expected("a key")
            key = parse(self.raw(), Room(limits.KIB))
            self._pass(b":")
            yield key

    def items(self) -> Iterator[int]:
        """Yield the place of each item of a list, which must then be passed."""
        return self._each(b"[")

    def pieces(self, shape: Shape) -> Iterator[bytes]:
        """Pass the next value, taking it apart if it is large."""
        if found := self.small():
            yield found
        elif isinstance(shape, list) and self.peek() == b"[":
            for _ in self.items():
                yield from self.pieces(shape[0])
        elif isinstance(shape, Mapping) and self.peek() == b"{":
            for key in self.members():
                yield from self.pieces(shape.get(key))
        else:
            yield self.raw()

    def _within(self, size: int) -> bytes | None:
        self.peek()
        found = _VALUE.match(self._window, self.place - self._start)
        if not found or found.end() == len(self._window):
            self._fill(size)
            found = _VALUE.match(self._window)
        if not found:
            return None
        self.place = self._start + found.end()
        if size > _WINDOW:
            self._start, self._window = self.place, b""
        return found[0]

    def _fill(self, size: int) -> bytes:
        self._start, self._window = self.file.seek(self.place), b""
        self._window = self.file.read(size)
        return self._window

    def _each(self, opening: bytes) -> Iterator[int]:
        self._pass(opening)
        if self.peek() != _CLOSING[opening]:
            yield self.place
            while self.peek() == b",":
                self.place += 1
                yield self.place
        self._pass(_CLOSING[opening])

    def _pass(self, mark: bytes) -> None:
        if self.peek() != mark:
            raise self._expected(f"`{mark.decode()}`")
        self.place += 1

    def _expected(self, what: str) -> NotJson:
        return NotJson(f"expected {what} at byte {self.place:,}")
