"""An import: its files are checked whole, and then handed to the bot as rows, a few at a time."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import IO, Any

from bot.rules import limits, states
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import EVERYONE, MODERATORS, View, side_audience
from bot.rules.kinds import KINDS
from bot.rules.record import bounds, entries, file
from bot.rules.record.packing import append, unpacking
from bot.rules.record.reading import Record
from bot.rules.record.states import state_fields
from bot.rules.record.steps import Shelf, Steps, scratch_file
from bot.rules.record.story import Story
from bot.rules.record.verdict import Checkpoint, Position, Verdict
from bot.rules.record.verify import verifying
from bot.rules.text import clean_name

Row = tuple[str, dict[str, Any]]
"""A table's name, and values for it. JSON is already text, and ids are left to the bot."""
_NO_SEAT = 0
"""The seat of a player's submission whose own seat stayed behind. None would mean orders by proxy."""
_BATCH_ROWS, _BATCH_BYTES = 40, 256 * limits.KIB


@dataclass(frozen=True)
class Checked:
    """What the bot needs to make a campaign of a record that has passed every check."""

    name: str
    kind: str
    chain: str
    rolls_chain: str
    rules_version: int
    entries: int
    settings: file.Settings
    scenario: str
    state: str
    sealed: dict[str, Any]
    """What an entry says of that state."""
    board: View
    next: Position
    over: bool
    not_replayed: int


class Arrival:
    def __init__(self) -> None:
        self._files: dict[int, tuple[str, IO[bytes]]] = {}
        self._shelf, self._places = Shelf[Row](), list[int]()
        self._stored: set[str] = set()
        """The hashes of the states that have a row."""
        self._next_window: dict[str, bool] = {}
        """What the latest state says of the window that is played from it."""

    def receive(self, number: int, name: str, chunk: bytes) -> None:
        """Add to the file with that number."""
        if number not in self._files:
            self._files[number] = name, scratch_file(self)
        append(self._files[number][1], [chunk])

    def check(self, seed: bytes) -> Steps[Checked]:
        """Verify the record, and do once all that its campaign will need, so that a made-up one fails here."""
        record = yield from unpacking(list(self._files.values()))
        verdict = yield from verifying(record, with_computer=False)
        if verdict.difference:
            raise Refusal(f"That record does not verify, so I imported nothing. {verdict.difference}")
        if verdict.rules_version > KINDS[record.head.kind].rules_version:
            raise Refusal("That record was played under the rules of a newer Warturn, so I imported nothing.")
        if verdict.too_large:
            raise Refusal("That record has a turn with forces too large to play, so I imported nothing.")
        try:
            return (yield from self._take(record, verdict, Dice(seed)))
        except (Refusal, MemoryError, OSError):
            raise
        except Exception:
            raise Refusal("That record's hashes match, but this version of Warturn cannot play on from it.") from None

    def rows(self) -> list[Row]:
        """Return the next rows to store, or none when all have been given."""
        batch: list[Row] = []
        while self._places and len(batch) < _BATCH_ROWS and sum(map(_size, batch)) < _BATCH_BYTES:
            batch.append(self._shelf.get(self._places.pop()))
        return batch

    def _take(self, record: Record, verdict: Verdict, dice: Dice) -> Steps[Checked]:
        head, kind, story = record.head, KINDS[record.head.kind], Story(record.head.kind)
        withheld = Refusal(
            "That record withholds part of the game's state, so play cannot go on from it. A campaign with secrets "
            "gives them up only when it is over. To move one, /mod end it, which publishes them, and export it again."
        )
        if head.scenario is None or verdict.next is None:
            raise withheld
        check_size("Its scenario", len(scenario := json.dumps(head.scenario)), 4 * limits.FILE_BYTES)
        kind.facts(head.scenario)
        checkpoints, stored = iter(verdict.turns), ""
        for number, link in enumerate(record.links(), 1):
            if "state" in link.entry:
                if link.state is None or (link.reveal and link.reveal.seed is None):
                    raise withheld
                if link.entry.get("rules_version", 1) != kind.rules_version:
                    bounds.load_state(kind, link.state)
                stored = json.dumps(link.state)
            # The story is not kept. Telling it shows that the campaign can be exported again.
            story.follow(link)
            for row in self._rows_of(number, link, stored, checkpoints):
                self._keep(row)
                yield
            if "state" in link.entry:
                now = kind.situation(kind.form.load(link.state))
                self._next_window = {"is_brief": now.is_brief, "at_table": now.at_table}
        for roll in record.rolls():
            self._keep(("rolls", _roll(roll)))
            yield
        self._places.reverse()
        state = bounds.load_state(kind, written := json.loads(stored))
        if not verdict.over:
            for side in kind.situation(state).awaited:
                states.briefing(kind, kind.known(state, side), side)
                yield
            kind.resolve(state, {side: {} for side in kind.situation(state).awaited}, dice)
        return Checked(
            name=clean_name(head.name),
            kind=head.kind,
            chain=head.chain,
            rolls_chain=verdict.rolls_chain,
            rules_version=verdict.rules_version,
            entries=len(record.places),
            settings=head.settings,
            scenario=scenario,
            state=stored,
            sealed=state_fields(kind, state, written),
            board=kind.view(kind.known(state, None)),
            next=verdict.next,
            over=verdict.over,
            not_replayed=len(verdict.gaps),
        )

    def _keep(self, row: Row) -> None:
        self._places.append(self._shelf.put(row))
        if len(self._places) > limits.RECORD_ROWS:
            raise Refusal(f"That record has more than {limits.RECORD_ROWS:,} entries, events, rolls and submissions.")

    def _rows_of(self, number: int, link: file.Link, state: str, checkpoints: Iterator[Checkpoint]) -> Iterator[Row]:
        entry = entries.read_entry(link.entry)
        digest = entry.state if isinstance(entry, entries.Stated) else None
        if digest and digest not in self._stored:
            self._stored.add(digest)
            yield "snapshots", {"digest": digest, "state": state}
        if isinstance(entry, entries.Resolved) and link.reveal:
            yield "windows", _window(entry, link, link.reveal, undone=next(checkpoints).undone) | self._next_window
            yield from _revealed(entry, link.reveal)
        audience = EVERYONE
        if isinstance(entry, entries.Ruled) and not entry.is_public:
            audience = side_audience(*(link.to or entry).sides) or MODERATORS
        values = {
            "digest": digest,
            "number": number,
            "type": entry.type,
            "entry": json.dumps(link.entry),
            "chain": link.chain,
            "at": _moment(entry.at),
            "user_id": _user(link.by),
            "words": link.words,
            "secret_edit": link.secret_edit.model_dump_json() if link.secret_edit else None,
            "ruling": json.dumps({"to": link.to.model_dump()}) if link.to else None,
            "audience": audience,
        }
        yield "record", values


def _size(row: Row) -> int:
    return sum(len(value) for value in row[1].values() if isinstance(value, str))


def _window(entry: entries.Resolved, link: file.Link, reveal: file.Reveal, *, undone: bool) -> dict[str, Any]:
    times = ("seed_released_at", "opened_at", "deadline", "clock_set_at", "closed_at")
    return dict.fromkeys(times, _moment(entry.at)) | {
        "digest": entry.state,
        "undone": undone,
        "turn": entry.turn,
        "step": entry.step,
        "seed": bytes.fromhex(str(reveal.seed)),
        "called_by": _user(link.by),
        "closing": entry.closing,
        "rules_version": entry.rules_version,
        "chain": link.chain,
    }


def _revealed(entry: entries.Resolved, reveal: file.Reveal) -> Iterator[Row]:
    at, shown = _moment(entry.at), {sheet.side: sheet for sheet in reveal.sheets}
    for data, event in zip(reveal.events, reveal.report(), strict=True):
        yield "events", {"kind": event.kind, "data": json.dumps(data), "audience": event.audience, "released_at": at}
    for sealed in entry.orders:
        values: dict[str, Any] = {"draft": "{}", "salt": None, "audience": MODERATORS, "released_at": None}
        if sheet := shown.get(sealed.side):
            draft = {unit: {"order": asdict(order), "readers": []} for unit, order in sheet.by_unit().items()}
            values = {
                "draft": json.dumps({"entries": draft}),
                "salt": sheet.salt,
                "audience": EVERYONE,
                "released_at": at,
            }
        yield "sheets", values | {"side": sealed.side, "hash": sealed.hash}
    for sealed in entry.orders:
        if sheet := shown.get(sealed.side):
            yield from _submitted(sheet, sheet.bundled or sealed.submissions)


def _submitted(sheet: file.SideOrders, digests: list[str]) -> Iterator[Row]:
    last = None
    for message, digest in zip(sheet.submissions, digests, strict=True):
        at = _moment(message.sent_at)
        if last and at < last:
            raise Refusal("That record's submissions are out of order.")
        last = at
        values = {
            "side": sheet.side,
            "seat_id": None if message.proxy else _NO_SEAT,
            "user_id": _user(message.by),
            "source_id": 0,
            "text": message.text,
            "unreadable": "[]",
            "reading": json.dumps(dict(message.reading) if message.reading else {}),
            "readers": "[]",
            "sent_at": at,
            "received_at": at,
            "digest": digest,
        }
        yield "submissions", values


def _roll(roll: file.NumberedRoll) -> dict[str, Any]:
    """Make a roll's row. A private roll's dice stayed behind, and it keeps only its number."""
    user_id = _user(roll.by) or 0
    result = {"results": roll.results or [], "number": roll.number, "user_id": user_id, "private": roll.private}
    values = {"number": roll.number, "user_id": user_id, "request_id": 0, "private": roll.private}
    return values | {"result": json.dumps(result), "rolled_at": _moment(roll.at), "digest": roll.digest}


def _moment(written: str) -> datetime:
    moment = datetime.fromisoformat(written)
    # A time is hashed as text, so it must come back from the database as the same text.
    if moment.tzinfo is None or moment.astimezone(UTC).isoformat() != written:
        raise Refusal("That record has a time that is not in UTC.")
    return moment


def _user(written: str | None) -> int | None:
    """Read a person's id. It is kept, so that they can still have their words erased here."""
    return int(written) if written else None
