"""A message that is within Discord's limits, and the splitting that keeps it so."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from itertools import accumulate, pairwise
from typing import TypeVar

from discord import ButtonStyle

from bot.render.core.file import File as File
from bot.render.core.markup import length, unmarked
from bot.services.core.notices import Notice

CONTENT_LIMIT = 2000
EMBED_LIMIT, _ALL_EMBEDS_LIMIT = 4096, 6000
ROWS = 5
BUTTONS_A_ROW = 5
OPTIONS_A_MENU = 25
FILE_LIMIT = 8 * 1024 * 1024
"""The most bytes in one file. It is under Discord's 10 MiB, to leave room for the rest of the request."""
_SHORTEST_PIECE, _LONGEST_PIECE = 10, 600
_GOES_ON = "-# This goes on below. If you see no more, turn on embeds in Discord's chat settings."
_NO_UPLOADS = "-# Discord has limited file uploads in this server, so I had to leave out this message's files."

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    hint: str = ""


@dataclass(frozen=True)
class Menu:
    prompt: str
    id: str
    options: Sequence[Option]
    several: bool = False


Row = Menu | Sequence[Button]


@dataclass(frozen=True)
class Post:
    content: str
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    ping: Sequence[int] = ()
    more: Sequence[str] = ()
    """Text that goes on in embeds, in the same message."""


@singledispatch
def render(notice: Notice) -> list[Post]:
    raise TypeError(f"{notice.tag} has no renderer")


def posts(
    lines: Iterable[str],
    *,
    footer: Sequence[str] = (),
    rows: Sequence[Row] = (),
    files: Sequence[File] = (),
    ping: Sequence[int] = (),
    most: int = 3,
) -> list[Post]:
    """Pack lines into at most `most` messages. If they need more, all of them are also attached as a file."""
    lines = [line for block in lines for line in block.split("\n")]
    body, tail = _pieces(lines), _pieces(footer)
    chunks = _by_section([*body, *tail])
    if len(chunks) > most:
        files = [*text_files("full-text.txt", map(unmarked, [*lines, *footer])), *files]
        tail = ["… *The whole of this is in the attached file.*", *tail]
        *whole, last = [chunk.split("\n") for chunk in _pack(body)[:most]]
        while last and length("\n".join(last + tail)) > CONTENT_LIMIT:
            last.pop()
        chunks = _pack([line for chunk in (*whole, last, tail) for line in chunk])
    result = [
        Post(chunk, ping=[user for user in dict.fromkeys(ping) if f"<@{user}>" in chunk][:100]) for chunk in chunks
    ]
    row_sets, file_sets = batched([row for row in rows if row], ROWS), _file_sets(files)
    result[-1] = replace(result[-1], rows=next(iter(row_sets), ()), files=next(iter(file_sets), ()))
    return result + [Post("", rows=more) for more in row_sets[1:]] + [Post("", files=more) for more in file_sets[1:]]


def with_note(post: Post, note: str) -> list[Post]:
    """Add a last line to a post, or a second post if it has no room."""
    content = f"{post.content}\n{note}".strip()
    return [replace(post, content=content)] if length(content) <= CONTENT_LIMIT else [post, Post(note)]


def joined(first: Post, then: Sequence[Post]) -> Post | None:
    """Make one message of a post and a short one that follows it, if they fit."""
    both = _merged([first, *then])
    return both if both and length(both.content) <= CONTENT_LIMIT else None


def joined_in_an_embed(chunks: Sequence[Post]) -> Post | None:
    """Make one message of several posts, with an embed for the text that does not fit, if that has room for it."""
    both = _merged(chunks)
    return both and (both if length(both.content) <= CONTENT_LIMIT else _spilled(both))


def _merged(chunks: Sequence[Post]) -> Post | None:
    """Put together posts of any length, if one message can hold their files and buttons. The last's come first."""
    rows = [row for chunk in reversed(chunks) for row in chunk.rows]
    files = list(dict.fromkeys(file for chunk in chunks for file in chunk.files))
    if len(rows) > ROWS or len(_file_sets(files)) > 1:
        return None
    ping = list(dict.fromkeys(user for chunk in chunks for user in chunk.ping))[:100]
    return Post("\n".join(chunk.content for chunk in chunks).strip(), rows, files, ping)


def as_one(chunks: Sequence[Post]) -> tuple[Post, int]:
    """Make one message of the text that starts a post, and return how many of its chunks that holds."""
    count = next((at for at, chunk in enumerate(chunks, 1) if chunk.rows or chunk.files), len(chunks))
    one = joined_in_an_embed(chunks[:count])
    return (one, count) if one else (chunks[0], 1)


def _spilled(post: Post) -> Post | None:
    """Move the end of a post's text to embeds, unless it is too long. A mention there would ping nobody."""
    if post.ping:
        return None
    lines = post.content.split("\n")
    lengths = accumulate(length(line) + 1 for line in lines)
    fitting = sum(so_far + length(_GOES_ON) <= CONTENT_LIMIT for so_far in lengths)
    # A section or a battle stays in one piece, if there is room for that.
    breaks = [at for at in range(fitting, fitting // 2, -1) if lines[at][:1] in ("", "#")]
    for cut in (*breaks[:1], fitting):
        # An embed's type is small already, so it needs no mark for small print.
        more = _by_section([line.removeprefix("-# ") for line in lines[cut:]], EMBED_LIMIT)
        if sum(map(length, more)) <= _ALL_EMBEDS_LIMIT:
            return replace(post, content="\n".join((*lines[:cut], _GOES_ON)), more=more)
    return None


def without_files(post: Post) -> list[Post]:
    return with_note(replace(post, files=()), _NO_UPLOADS)


def batched(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def text_files(name: str, lines: Iterable[str]) -> list[File]:
    """Make a text file. Zip it if it is too large for Discord, and split it into numbered parts if it still is."""
    data = "".join(f"{line}\n" for line in lines).encode()
    if len(data) <= FILE_LIMIT:
        return [File(name, data)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    if packed.tell() <= FILE_LIMIT:
        return [File(f"{name}.zip", packed.getvalue())]
    whole = data.decode().splitlines()
    stem, _, ending = name.rpartition(".")
    halves = batched(whole, (len(whole) + 1) // 2)
    return [file for part, half in enumerate(halves, 1) for file in text_files(f"{stem}-{part}.{ending}", half)]


def _file_sets(files: Sequence[File]) -> list[list[File]]:
    sets: list[list[File]] = []
    for file in files:
        if not sets or len(sets[-1]) == 10 or sum(each.size for each in (*sets[-1], file)) > 2 * FILE_LIMIT:
            sets.append([])
        sets[-1].append(file)
    return sets


def _pieces(lines: Iterable[str]) -> list[str]:
    return [piece for line in lines for piece in _break(line)]


def _break(line: str) -> Iterator[str]:
    """Break a line that no message could hold, at spaces."""
    while length(line) > CONTENT_LIMIT // 2 + _LONGEST_PIECE:
        piece = line[:_LONGEST_PIECE]
        if (cut := piece.rfind(" ", _SHORTEST_PIECE)) < 0:
            # Never cut between a backslash and what it escapes.
            cut = len(piece) - (len(piece) - len(piece.rstrip("\\"))) % 2
        yield line[:cut]
        # The invisible character keeps the rest from starting a list. A player's words stay inside their quotation.
        line = "> " * line.startswith("> ") + "\u200b" + line[cut:].lstrip()
    yield line


def _by_section(lines: Sequence[str], limit: int = CONTENT_LIMIT) -> list[str]:
    """Pack lines into messages that start at headings, unless that would take more messages."""
    tight = _pack(lines, limit)
    if len(tight) < 2:
        return tight
    starts = [0, *(index for index, line in enumerate(lines) if index and line.startswith(("## ", "### ")))]
    blocks: list[str] = []
    for start, end in pairwise([*starts, len(lines)]):
        section = "\n".join(lines[start:end])
        blocks += [section] if length(section) <= limit else lines[start:end]
    tidy = _pack(blocks, limit)
    return tidy if len(tidy) == len(tight) else tight


def _pack(lines: Sequence[str], limit: int = CONTENT_LIMIT) -> list[str]:
    chunks: list[list[str]] = [[]]
    room = limit
    for line in lines:
        if length(line) > room:
            chunks.append([])
            room = limit
        chunks[-1].append(line)
        room -= length(line) + 1
    return [text for chunk in chunks if (text := "\n".join(chunk).strip())]
