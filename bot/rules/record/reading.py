"""Reading record.json. The file stays on disk, and a link is parsed only while it is needed."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any, TypeVar

from pydantic import ValidationError

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.kinds import KINDS
from bot.rules.record.file import (
    FORMAT,
    MOST_KEYS,
    VERSION,
    FilePart,
    Head,
    Link,
    Message,
    Messages,
    NumberedRoll,
    first_fault,
)
from bot.rules.record.scanning import Cursor, NotJson, Room, Shape, TooMuch, parse
from bot.rules.record.steps import Steps
from bot.rules.text import quoted

# A turn's submissions have no limit as a whole, so they are read one by one.
_SUBMISSIONS: Shape = [None]
_LINK: Shape = {"reveal": {"sheets": [{"submissions": _SUBMISSIONS}]}}
_Part = TypeVar("_Part", bound=FilePart)
_USE = "Use the record.json from /campaign export."


class Unreadable(Refusal):
    """The file is not a record that can be read, which is another matter than a difference in one."""


@dataclass
class Record:
    head: Head
    name: str
    """The name of its file."""
    file: IO[bytes]
    places: Sequence[int]
    roll_places: Sequence[int]

    def links(self) -> Iterator[Link]:
        """Read the links from the file. A damaged one raises `Unreadable` when it is reached."""
        cursor = Cursor(self.file)
        for number, place in enumerate(self.places):
            cursor.place = place
            with _reading(self.name, "links", number):
                link = Link.model_validate(self._value(cursor, _LINK, Room(), number))
            yield link

    def rolls(self) -> Iterator[NumberedRoll]:
        """Read the numbered rolls from the file, as `links` does the links."""
        return self.parts_at(self.roll_places, NumberedRoll, "rolls")

    def parts_at(self, places: Sequence[int], model: type[_Part], *where: str | int) -> Iterator[_Part]:
        """Read the items of a list in the file, one at a time. `where` names the list, if one is damaged."""
        cursor = Cursor(self.file)
        for number, place in enumerate(places):
            cursor.place = place
            with _reading(self.name, *where, number):
                part = model.model_validate(parse(cursor.raw(), Room()))
            yield part

    def _value(self, cursor: Cursor, shape: Shape, room: Room, number: int) -> Any:
        if shape is _SUBMISSIONS and cursor.peek() == b"[":
            places = []
            for place in cursor.items():
                room.take(0, 1)
                places.append(place)
                cursor.raw()
            return _Messages(self, number, places)
        if found := cursor.small():
            return parse(found, room)
        if isinstance(shape, list) and cursor.peek() == b"[":
            return [self._value(cursor, shape[0], room, number) for _ in cursor.items()]
        if isinstance(shape, Mapping) and cursor.peek() == b"{":
            return {key: self._value(cursor, shape.get(key), room, number) for key in _keys(cursor)}
        return parse(cursor.raw(), room)


@dataclass
class _Messages(Messages):
    record: Record
    link: int
    places: list[int]

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[Message]:
        return self.record.parts_at(self.places, Message, "links", self.link, "submissions")


@dataclass
class _Outline:
    written: dict[str, Any] = field(default_factory=dict)
    places: "array[int] | None" = None
    roll_places: "array[int] | None" = None
    pieces: int = 0


def read_record(name: str, file: IO[bytes]) -> Steps[Record]:
    """Check the record's head, and find where each link and each roll starts."""
    not_one, outline = f"{name} is not a campaign's record", _Outline()
    with _reading(name):
        yield from _scan(_at_start(name, file), outline)
    if outline.written.get("format") != FORMAT:
        raise Unreadable(f"{not_one}. {_USE}")
    version = outline.written.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Unreadable(f"{name} is from a newer Warturn: its format is version {version}, and I read 1 to {VERSION}.")
    if version not in range(1, VERSION + 1):
        raise Unreadable(f"{not_one}: it has no version that I know.")
    with _reading(name):
        head = Head.model_validate(outline.written)
    if outline.places is None:
        raise Unreadable(f"{name} is damaged. It has no links.")
    if head.kind not in KINDS:
        raise Unreadable(f"{name} is of a {quoted(head.kind)} campaign, which this version of Warturn does not have.")
    return Record(head, name, file, outline.places, outline.roll_places or ())


def _at_start(name: str, file: IO[bytes]) -> Cursor:
    file.seek(0)
    start = file.read(limits.KIB)
    if b"\0" in start:
        raise Unreadable(f"{name} is not UTF-8 text. Save it as plain text in UTF-8 and try again.")
    return Cursor(file)


def _scan(cursor: Cursor, outline: _Outline) -> Steps[None]:
    room = Room(values=limits.SCENARIO_VALUES)
    if cursor.peek() != b"{":
        parse(cursor.raw(), room)
        return
    for key in _keys(cursor):
        if key == "links" and cursor.peek() == b"[" and outline.places is None:
            outline.places = yield from _scan_list(cursor, outline, _LINK, "entries")
        elif key == "rolls" and cursor.peek() == b"[" and outline.roll_places is None:
            outline.roll_places = yield from _scan_list(cursor, outline, None, "numbered rolls")
        else:
            outline.written[key] = parse(cursor.raw(), room)
    if cursor.peek():
        raise NotJson(f"there is more after its end, at byte {cursor.place:,}")


def _scan_list(cursor: Cursor, outline: _Outline, shape: Shape, what: str) -> "Steps[array[int]]":
    places = array("L")
    for place in cursor.items():
        places.append(place)
        if len(places) > limits.LINKS:
            raise Unreadable(f"That record is too long: the limit is {limits.LINKS:,} {what}.")
        for _ in cursor.pieces(shape):
            outline.pieces += 1
            if outline.pieces > limits.RECORD_ROWS:
                raise Unreadable(f"That record has more than {limits.RECORD_ROWS:,} entries, rolls and submissions.")
            yield
    return places


def _keys(cursor: Cursor) -> Iterator[str]:
    for number, key in enumerate(cursor.members()):
        if number > MOST_KEYS:
            raise TooMuch
        yield key


@contextmanager
def _reading(name: str, *where: str | int) -> Iterator[None]:
    try:
        yield
    except NotJson as error:
        raise Unreadable(f"{name} is not a campaign's record: it is not JSON ({error}). {_USE}") from None
    except TooMuch:
        most = f"{limits.LINK_BYTES // limits.MIB} MiB and {limits.LINK_VALUES:,} values"
        raise Unreadable(f"{name} has a part that is larger than a campaign makes. The limit is {most}.") from None
    except ValidationError as error:
        raise Unreadable(f"{name} is damaged. {first_fault(error, *where)}") from None
