"""An export: it takes a campaign's rows, writes the record link by link, and keeps the files until they are sent."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.rules import limits
from bot.rules.kind import EVERYONE
from bot.rules.kinds import KINDS
from bot.rules.record import file
from bot.rules.record.entries import SealedTo
from bot.rules.record.packing import Span, pack
from bot.rules.record.states import is_withheld
from bot.rules.record.steps import Shelf, Steps, scratch_file
from bot.rules.record.story import Story

Row = dict[str, Any]
"""A row of a table. Its JSON is still text, and its `key` is the id by which it is looked for."""
_FILES_A_MESSAGE = 10
_ROLLS_BYTES = 16 * limits.MIB
"""The room for the dice of numbered rolls. Anyone can roll, and must not be able to make a record too large by it."""


@dataclass(frozen=True)
class Written:
    parts: int
    """How many files the record is in. 0 if it is past the limit, so that nothing could read it."""
    withholds: bool
    hides_state: bool


class Departure:
    def __init__(self, head: file.Head, scenario: str, secrets_published: bool, is_over: bool) -> None:
        self.head, self.story = head, Story(head.kind)
        self.files: list[tuple[str, Span]] = []
        self.scratch = scratch_file(self)
        self._scenario, self._secrets_published = scenario, secrets_published
        self._is_over = is_over
        self._shelf = Shelf[Row]()
        self._places: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._start = self._imported = 0
        self._hides_state = self._hides_orders = False

    def receive(self, table: str, rows: Sequence[Row]) -> None:
        """Take rows that are released, in the order in which the record has them."""
        for row in rows:
            self._places[table][row["key"]].append(self._shelf.put(row))
            if row.get("type") == "start":
                self._start = row["key"]
            elif row.get("type") == "import":
                self._imported = row["key"]

    def write(self, limit: int) -> Steps[Written]:
        """Write the record as files of at most `limit` bytes, and gather its story."""
        [start] = self._rows("record", self._start)
        scenario = None if self._state(start) is None else json.loads(self._scenario)
        whole = scratch_file(self)
        for chunk in file.written(self.head.model_copy(update={"scenario": scenario}), self._links(), self._rolls()):
            if whole.tell() <= file.MOST_BYTES:
                whole.write(chunk)
            yield
        if whole.tell() <= file.MOST_BYTES:
            self.files += yield from pack(Span.rest(whole), limit, self.scratch)
        return Written(len(self.files), self._hides_state or self._hides_orders, self._hides_state)

    def next_files(self, limit: int) -> list[tuple[str, bytes]]:
        """Return the files for one message, or none when all have been given."""
        count = min(len(self.files), _FILES_A_MESSAGE)
        while count > 1 and sum(span.size for _, span in self.files[:count]) > limit:
            count -= 1
        taken, self.files = self.files[:count], self.files[count:]
        return [(name, span.read()) for name, span in taken]

    def _rows(self, table: str, key: int) -> Iterator[Row]:
        return map(self._shelf.get, self._places[table].get(key, ()))

    def _links(self) -> Iterator[file.Link]:
        for number in self._places["record"]:
            [row] = self._rows("record", number)
            entry = json.loads(row["entry"])
            link = file.Link(
                entry=entry,
                chain=row["chain"],
                by=_id(row["user_id"]),
                words=row["words"] if row["audience"] == EVERYONE else None,
                secret_edit=self._secret_edit(row),
                to=self._readers(row),
                reveal=self._reveal(row["window_id"], entry) if row["type"] == "window" else None,
                state=self._state(row) if "state" in entry else None,
            )
            self._hides_state |= "state" in entry and link.state is None
            self._hides_orders |= bool(link.reveal and len(link.reveal.sheets) < len(entry["orders"]))
            self._hides_orders |= "secret" in entry and link.secret_edit is None
            self.story.follow(link)
            self._illustrate(number)
            yield link

    def _illustrate(self, number: int) -> None:
        """Give the story the tales and pictures that go with an entry. The record itself has neither."""
        tales = {row["source_id"]: row for row in self._rows("tales", number)}
        for picture in self._rows("pictures", number):
            if tale := tales.pop(picture["source_id"], None):
                self.story.add_tale(tale["title"], tale["text"])
            self.story.show(picture["small"], picture["side"])
        for tale in tales.values():
            self.story.add_tale(tale["title"], tale["text"])

    def _readers(self, link: Row) -> SealedTo | None:
        """Say whom an umpire's private result was for, once the campaign is over."""
        to = json.loads(link["ruling"] or "{}").get("to")
        return SealedTo(**to) if to and (self._is_over or self._is_published(link)) else None

    def _rolls(self) -> Iterator[file.NumberedRoll]:
        room = _ROLLS_BYTES
        for number in self._places["rolls"]:
            [row] = self._rows("rolls", number)
            has_dice = row["result"] and (room := room - len(row["result"])) >= 0
            yield file.NumberedRoll(
                number=number,
                at=row["rolled_at"].isoformat(),
                by=_id(row["user_id"]),
                private=row["private"],
                results=(json.loads(row["result"])["results"] or None) if has_dice else None,
                digest=row["digest"],
            )

    def _is_published(self, link: Row) -> bool:
        """Say whether a link's secrets are out. An import's came from a file, and so are no secret."""
        return bool(self._secrets_published or link["key"] <= self._imported)

    def _secret_edit(self, link: Row) -> file.SecretEdit | None:
        is_shown = link["secret_edit"] and self._is_published(link)
        return file.SecretEdit.model_validate_json(link["secret_edit"]) if is_shown else None

    def _state(self, link: Row) -> Any:
        [snapshot] = self._rows("snapshots", link["snapshot_id"])
        kind, written = KINDS[self.head.kind], json.loads(snapshot["state"])
        return written if self._is_published(link) or not is_withheld(kind, kind.form.load(written)) else None

    def _reveal(self, window_id: int, entry: dict[str, Any]) -> file.Reveal:
        bundled = {each["side"] for each in entry["orders"] if "bundle" in each}
        places, digests = defaultdict(list), defaultdict(list)
        for place in self._places["submissions"].get(window_id, ()):
            row = self._shelf.get(place)
            places[row["side"]].append(place)
            digests[row["side"]].append(str(row["digest"]))
        sheets = [
            file.SideOrders(
                side=row["side"],
                salt=str(row["salt"]),
                orders=[file.Given(**each["order"]) for each in json.loads(row["draft"]).get("entries", {}).values()],
                submissions=_Messages(self._shelf, places[row["side"]]),
                bundled=digests[row["side"]] if row["side"] in bundled else None,
            )
            for row in self._rows("sheets", window_id)
        ]
        seed = next((row["seed"].hex() for row in self._rows("windows", window_id)), None)
        events = [json.loads(row["data"]) for row in self._rows("events", window_id)]
        return file.Reveal(seed=seed, sheets=sheets, events=events)


@dataclass
class _Messages(file.Messages):
    shelf: Shelf[Row]
    places: list[int]

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[file.Message]:
        for row in map(self.shelf.get, self.places):
            reading = json.loads(row["reading"])
            yield file.Message(
                by=_id(row["user_id"]),
                proxy=row["seat_id"] is None,
                sent_at=row["sent_at"].isoformat(),
                text=row["text"],
                reading=file.Understood.model_validate(reading) if reading else None,
            )


def _id(user_id: int | None) -> str | None:
    return str(user_id) if user_id else None
