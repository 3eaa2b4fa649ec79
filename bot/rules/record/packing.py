"""A record as files small enough to send, and back. Each part is a zip that says which part it is."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.record.file import MOST_BYTES, Record, read_record
from bot.rules.text import listed

NAME = "record.json"
Named = tuple[str, bytes]
_MEMBER = re.compile(r"(?:.*/)?[^./][^/]*\.json(?:\.part-([1-9]\d?)-of-([1-9]\d?))?", re.IGNORECASE)


def zipped(name: str, data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def pack(data: bytes, limit: int) -> list[Named]:
    if len(data) <= limit:
        return [(NAME, data)]
    parts = [("record.zip", zipped(NAME, data))]
    while (largest := max(len(part) for _, part in parts)) > limit:
        count = max(len(parts) + 1, len(parts) * largest // limit)
        size = -(-len(data) // count)
        parts = [
            (f"record-{n}-of-{count}.zip", zipped(f"{NAME}.part-{n}-of-{count}", data[(n - 1) * size : n * size]))
            for n in range(1, count + 1)
        ]
    return parts


def unpack(given: Sequence[Named]) -> Record:
    """From record.json, its zip, or all of its parts in any order and under any names."""
    pieces: dict[tuple[int, int], bytes] = {}
    room = MOST_BYTES
    for name, data in given:
        place, piece = _open(name, data, room) if data.startswith(b"PK") else (_place(name) or (1, 1), data)
        check_size("That record, unpacked,", MOST_BYTES - room + len(piece), MOST_BYTES)
        if place in pieces or any(count != place[1] for _, count in pieces):
            raise Refusal(f"{name} is given twice, or is from another export. Give one record, or each part of one.")
        pieces[place], room = piece, room - len(piece)
    count = next(iter(pieces))[1]
    if missing := [str(number) for number in range(1, count + 1) if (number, count) not in pieces]:
        raise Refusal(f"That record is in {count} parts, and I need them together. Missing: {listed(missing)}.")
    return read_record(given[0][0], b"".join(pieces[place] for place in sorted(pieces)))


def _place(name: str) -> tuple[int, int] | None:
    found = _MEMBER.fullmatch(name)
    return (int(found[1] or 1), int(found[2] or 1)) if found else None


def _open(name: str, data: bytes, room: int) -> tuple[tuple[int, int], bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [(place, member) for member in archive.infolist() if (place := _place(member.filename))]
            if len(members) != 1:
                raise Refusal(f"{name} is not a campaign's record: it should hold one {NAME}.")
            [(place, member)] = members
            check_size("That record, unpacked,", MOST_BYTES - room + member.file_size, MOST_BYTES)
            # The other methods unpack without bound, whatever size the zip states.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal(f"{name} is packed in a way that I do not read. Unzip it first.")
            with archive.open(member) as file:
                # A zip may understate its size, and all that is asked for is unpacked before that shows.
                return place, file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(f"{name} is a damaged or locked zip. Download it again.") from None
