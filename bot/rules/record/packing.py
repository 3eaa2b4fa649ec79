"""A record as files small enough to send, and back. Each part is a zip that says which part it is."""

import errno
import io
import os
import re
import weakref
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import webencodings

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size, not_text
from bot.rules.record.file import MOST_BYTES
from bot.rules.record.reading import Record, read_record
from bot.rules.record.steps import Steps, finish
from bot.rules.text import listed

NAME, ZIP_NAME = "record.json", "record.zip"
Named = tuple[str, bytes | IO[bytes]]
_MEMBER = re.compile(r"(?:.*/)?[^./][^/]*\.json(?:\.part-([1-9]\d?)-of-([1-9]\d?))?", re.IGNORECASE)
_CHUNK = 256 * limits.KIB
_MOST_MEMBERS = 100
_LONGEST_NAME = 500


class Span(NamedTuple):
    """A stretch of a file."""

    file: IO[bytes]
    start: int
    size: int

    @classmethod
    def rest(cls, file: IO[bytes], start: int = 0) -> "Span":
        return cls(file, start, file.seek(0, os.SEEK_END) - start)

    def chunks(self) -> Iterator[bytes]:
        for done in range(0, self.size, _CHUNK):
            self.file.seek(self.start + done)
            yield self.file.read(min(_CHUNK, self.size - done))

    def read(self) -> bytes:
        self.file.seek(self.start)
        return self.file.read(self.size)


def zip_onto(file: IO[bytes], name: str, chunks: Iterable[bytes], beside: Span | None = None) -> Steps[Span]:
    """Add a whole zip to the end of a file. It has one member, after any that the zip `beside` has."""
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED
    with TemporaryFile() as packed:
        packed.writelines(beside.chunks() if beside else ())
        with zipfile.ZipFile(packed, "a") as archive, archive.open(member, "w") as inside:
            for chunk in chunks:
                inside.write(chunk)
                yield
        return append(file, Span.rest(packed).chunks())


def append(file: IO[bytes], chunks: Iterable[bytes]) -> Span:
    """Add to the end of a file. The chunks may be read from that same file."""
    start = file.seek(0, os.SEEK_END)
    for chunk in chunks:
        file.seek(0, os.SEEK_END)
        file.write(chunk)
    return Span.rest(file, start)


def pack(record: Span, limit: int, onto: IO[bytes]) -> Steps[list[tuple[str, Span]]]:
    """Return the record itself if it is within the limit, or else its zip, or else zips of equal parts of it."""
    if record.size <= limit:
        return [(NAME, record)]
    count = 1
    while True:
        size, parts = -(-record.size // count), []
        for n, start in enumerate(range(0, size * count, size), 1):
            part = Span(record.file, record.start + start, max(0, min(size, record.size - start)))
            which = f"{n}-of-{count}"
            name, member = (f"record-{which}.zip", f"{NAME}.part-{which}") if count > 1 else (ZIP_NAME, NAME)
            parts.append((name, (yield from zip_onto(onto, member, part.chunks()))))
        if (largest := max(part.size for _, part in parts)) <= limit:
            return parts
        count = 1 + count * largest // limit


def unpack(given: Sequence[Named]) -> Record:
    """Read record.json, its zip, or all of its parts in any order and under any names."""
    return finish(unpacking(given))


def unpacking(given: Sequence[Named]) -> Steps[Record]:
    """Do the work of `unpack` in steps."""
    with ExitStack() as opened, ExitStack() as unless_read:
        pieces: dict[tuple[int, int], tuple[str, IO[bytes]]] = {}
        total = 0
        for name, data in given:
            place, size, piece = _open(name, io.BytesIO(data) if isinstance(data, bytes) else data, opened)
            check_size("That record, unpacked,", total := total + size, MOST_BYTES)
            if place in pieces or any(count != place[1] for _, count in pieces):
                raise Refusal(
                    f"{name} is given twice, or is from another export. Give one record, or each part of one."
                )
            pieces[place] = name, piece
        count = next(iter(pieces))[1]
        if missing := [str(number) for number in range(1, count + 1) if (number, count) not in pieces]:
            raise Refusal(f"That record is in {count} parts, and I need them together. Missing: {listed(missing)}.")
        whole = unless_read.enter_context(TemporaryFile())
        try:
            for text in webencodings.iter_decode(_chunks(pieces), "utf-8", errors="strict")[0]:
                whole.write(text.encode())
                check_size("That record, unpacked,", whole.tell(), MOST_BYTES)
                yield
        except UnicodeDecodeError:
            raise not_text(given[0][0]) from None
        record = yield from read_record(given[0][0], whole)
        weakref.finalize(record, unless_read.pop_all().close)
        return record


def _chunks(pieces: dict[tuple[int, int], tuple[str, IO[bytes]]]) -> Iterator[bytes]:
    for name, piece in map(pieces.__getitem__, sorted(pieces)):
        # A zip gives no more than the size that it states.
        with _unzipping(name):
            while chunk := piece.read(_CHUNK):
                yield chunk


def _place(name: str) -> tuple[int, int] | None:
    found = _MEMBER.fullmatch(name[-_LONGEST_NAME:])
    return (int(found[1] or 1), int(found[2] or 1)) if found else None


def _open(name: str, file: IO[bytes], opened: ExitStack) -> tuple[tuple[int, int], int, IO[bytes]]:
    """Return which part of how many the file is, its size unpacked, and its contents."""
    whole = Span.rest(file)
    check_size(name, whole.size, MOST_BYTES)
    if Span(file, 0, 2).read() != b"PK":
        file.seek(0)
        return _place(name) or (1, 1), whole.size, file
    not_one = Refusal(f"{name} is not a campaign's record: it should hold one {NAME}.")
    # Opening a zip lists all of its members, at ten times the bytes that they take in it.
    if sum(chunk.count(b"PK\1\2") for chunk in whole.chunks()) > _MOST_MEMBERS:
        raise not_one
    with _unzipping(name):
        archive = opened.enter_context(zipfile.ZipFile(file))
        members = [(place, member) for member in archive.infolist() if (place := _place(member.filename))]
        if len(members) != 1:
            raise not_one
        [(place, member)] = members
        # The other methods unpack without bound, whatever size the zip states.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(f"{name} is packed in a way that I do not read. Unzip it first.")
        return place, member.file_size, opened.enter_context(archive.open(member))


@contextmanager
def _unzipping(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        # A zip can point before its own start. Any other fault of the system's, such as a full disk, is the host's.
        if isinstance(error, OSError) and error.errno != errno.EINVAL:
            raise
        raise Refusal(f"{name} is a damaged or locked zip. Download it again.") from None
