"""Following a record from its start: every hash is made again, and every window, edit and undo is played again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple, cast

from pydantic import ValidationError

from bot.rules import limits, proof
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, Edit, Event, Next
from bot.rules.kinds import KINDS
from bot.rules.optional import Editable
from bot.rules.reading.styles import style_of
from bot.rules.record import bounds
from bot.rules.record.entries import Act, Edited, Imported, Resolved, Ruled, Start, Stated, Undone, read_entry
from bot.rules.record.file import Link, Reveal, first_fault
from bot.rules.record.reading import Record, Unreadable
from bot.rules.record.seals import Difference, check_seals, expect
from bot.rules.record.states import public_part
from bot.rules.record.steps import Steps, finish
from bot.rules.text import listed, quoted


class Position(NamedTuple):
    turn: int
    step: int

    def __str__(self) -> str:
        return f"turn {self.turn}" + (f", window {self.step + 1}" if self.step else "")


@dataclass
class Checkpoint:
    """The two hashes that the channel was shown for a window."""

    turn: int
    step: int
    seed_hash: str
    chain: str
    undone: bool = False


class Gap(NamedTuple):
    """A part that could not be replayed."""

    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what}: {self.why}."


@dataclass
class Verdict:
    turns: list[Checkpoint] = field(default_factory=list)
    chain: str = ""
    difference: str | None = None
    gaps: list[Gap] = field(default_factory=list)
    next: Position | None = None
    """The window that would open now. None if withheld state hides that."""
    over: bool = False
    erased: int = 0
    """How many submissions and public rulings are without their words."""
    too_large: bool = False
    """Whether a turn was played from a state that is too large to replay."""

    @property
    def not_replayed(self) -> list[str]:
        return list(map(str, self.gaps))


class _Played(NamedTuple):
    turn: int
    seal: str
    before: str
    checkpoint: Checkpoint


def verify(record: Record) -> Verdict:
    return finish(verifying(record))


def verifying(record: Record) -> Steps[Verdict]:
    walk = _Walk(record)
    where = "The record"
    try:
        for number, link in enumerate(record.links(), 1):
            turn = link.entry.get("turn")
            where = f"Entry {number}" + (f" (turn {turn})" if isinstance(turn, int) and turn else "")
            with _as_difference("It cannot be read"):
                yield from walk.follow(link)
            yield
        where = "The record"
        expect(walk.digest, "It has no start.")
        expect(walk.verdict.chain == record.head.chain, "It does not end with the hash that it states.")
    except Difference as difference:
        walk.verdict.difference = f"{where}: {difference}"
    return walk.verdict


@contextmanager
def _as_difference(what: str) -> Iterator[None]:
    """The rules assume states of their own making, so a made-up one can break them in any way."""
    try:
        yield
    except (Difference, Unreadable, MemoryError):
        raise
    except ValidationError as error:
        raise Difference(f"{what}. {first_fault(error)}") from None
    except Exception as error:
        raise Difference(f"{what}. {error}" if isinstance(error, Refusal) else f"{what}.") from None


class _Walk:
    def __init__(self, record: Record) -> None:
        self.head, self.kind, self.verdict = record.head, KINDS[record.head.kind], Verdict()
        self.digest = ""
        self.state: Any = None
        """None while it is withheld, or is in the shape of other rules."""
        self.shown: Any = None
        """The state, or else what the public knows of it."""
        self.standing: list[_Played] = []
        self.undone: set[str] = set()
        self.is_playable = True
        self.commitments: set[str] = set()
        self.must_replay = False
        self.has_other_rules = bool(record.rules_versions - {self.kind.rules_version})

    @property
    def names(self) -> tuple[str, ...]:
        unnamed = tuple(f"side {side + 1}" for side in range(limits.SIDES))
        return unnamed if self.shown is None else self.kind.situation(self.shown).sides

    def follow(self, link: Link) -> Steps[None]:
        chain = proof.chain(self.verdict.chain, link.entry)
        expect(chain == link.chain, "It does not match its link in the chain.")
        entry = read_entry(link.entry)
        expect(isinstance(entry, Act) or isinstance(entry, Start) != bool(self.digest), "It is out of order.")
        expect(link.reveal is None or isinstance(entry, Resolved), "It has orders that nothing seals.")
        expect(link.state is None or not isinstance(entry, Act | Ruled), "It has a state that nothing seals.")
        expect("known" not in link.entry or isinstance(entry, Stated), "It has a view of no state.")
        expect(link.words is None or (isinstance(entry, Ruled) and entry.side is None), "It has unsealed words.")
        match entry:
            case Start():
                self._start(entry, link)
            case Resolved():
                yield from self._window(entry, link)
            case Edited():
                self._edit(entry, link)
            case Undone():
                self._undo(entry, link)
            case Imported():
                self._import(entry, link)
            case Ruled():
                expect((entry.side or 0) < len(self.names), "It is for a side that does not exist.")
                expect(link.words is None or proof.digest(["", link.words]) == entry.words, "The ruling has changed.")
                self.verdict.erased += entry.side is None and link.words is None
        self.verdict.chain = chain

    def _take_state(self, entry: Stated, link: Link) -> None:
        expect(link.state is None or proof.digest(link.state) == entry.state, "The state does not match its hash.")
        before = self.shown
        self.state, self.is_playable = self._load(link.state)
        self.digest = entry.state
        known, _ = self._load(entry.known)
        self.shown = known if self.state is None else self.state
        if self.state is not None and not self.has_other_rules:
            is_true = proof.digest(entry.known) == proof.digest(public_part(self.kind, self.state).get("known"))
            expect(is_true, "What the public was shown is not what it should have known of the state.")
        if before is not None and self.shown is not None:
            expect(len(self.names) == len(self.kind.situation(before).sides), "The number of sides has changed.")

    def _load(self, stored: Any) -> tuple[Any, bool]:
        try:
            with _as_difference("The state is not one that a campaign can have"):
                return (None, True) if stored is None else bounds.load_past_state(self.kind, stored)
        except Difference:
            if not self.has_other_rules:
                raise
        return None, True

    def _can_replay(self, what: str, rules_version: int, withheld: Sequence[str] = ()) -> bool:
        if rules_version != self.kind.rules_version:
            why = f"it was played under rules version {rules_version}, and this is {self.kind.rules_version}"
        elif withheld:
            why = f"the record withholds {listed(withheld)}"
        elif self.state is None:
            why = "the state before it is withheld, or is from other rules"
        else:
            return True
        self.verdict.gaps.append(Gap(what, why))
        return False

    def _start(self, entry: Start, link: Link) -> None:
        scenario = self.head.scenario
        expect(entry.kind == self.kind.name, "The kind of campaign has changed.")
        expect(scenario is None or proof.digest(scenario) == entry.scenario, "The scenario does not match its hash.")
        self._take_state(entry, link)
        if link.state is None or scenario is None:
            self.verdict.gaps.append(Gap("The start", "the record withholds it"))
        self.verdict.next = Position(1, 0)

    def _window(self, entry: Resolved, link: Link) -> Steps[None]:
        verdict, reveal, position = self.verdict, link.reveal, Position(entry.turn, entry.step)
        if reveal is None:
            raise Difference("Its orders and events are missing.")
        expect(not verdict.over, "It comes after the end of the war.")
        expect(verdict.next in (None, position), f"It should be {verdict.next}.")
        verdict.erased += yield from check_seals(entry, reveal, self.names)
        self._check_seed_use(entry)
        before, following = self.digest, None
        shown = {sheet.side for sheet in reveal.sheets}
        withheld = [f"the orders of {self.names[each.side]}" for each in entry.orders if each.side not in shown]
        if reveal.seed is None:
            withheld.append("the seed")
        self._check_secrets(entry, reveal)
        if not self.is_playable:
            verdict.too_large = True
            verdict.gaps.append(Gap(str(position).capitalize(), "its forces are too large to replay"))
        elif self._can_replay(str(position).capitalize(), entry.rules_version, withheld):
            following = self._replay(entry, reveal)
        elif not withheld and self.state is not None and not self.kind.situation(self.state).secrets.orders:
            _check_report(entry, reveal, reveal.events)
        expect(reveal.report(), "It has no report.")
        self._take_state(entry, link)
        if following is None and self.shown is not None:
            goes_on = Next.WINDOW if self.kind.situation(self.shown).stage else Next.TURN
            following = Next.END if self.kind.situation(self.shown).result else goes_on
        verdict.over = following is Next.END
        if following is None:
            verdict.next = None
        elif following is Next.END:
            verdict.next = position
        elif following is Next.WINDOW:
            verdict.next = Position(entry.turn, entry.step + 1)
        else:
            verdict.next = Position(entry.turn + 1, 0)
        verdict.turns.append(Checkpoint(entry.turn, entry.step, entry.commitment, link.chain))
        self.standing.append(_Played(entry.turn, _seal(entry), before, verdict.turns[-1]))

    def _check_seed_use(self, entry: Resolved) -> None:
        if entry.replay:
            is_same = _seal(entry) in self.undone
            expect(is_same and (self.must_replay or entry.step), "It is not a replay of the turn that was undone.")
        else:
            expect(not self.must_replay, "It should replay the turn that was undone.")
            expect(entry.commitment not in self.commitments, "Its seed has been used before.")
        self.commitments.add(entry.commitment)
        self.must_replay = False

    def _check_secrets(self, entry: Resolved, reveal: Reveal) -> None:
        """Withholding is no way to hide a change, and a salt is no way to steer the dice."""
        if self.shown is None:
            return
        secrets, sheets = self.kind.situation(self.shown).secrets, {sheet.side: sheet for sheet in reveal.sheets}
        expect(reveal.seed or secrets.seed, "The seed is missing, and was no secret.")
        for side in {each.side for each in entry.orders} - set(secrets.orders):
            expect(side in sheets, f"The orders of {self.names[side]} are missing, and were no secret.")
        for side, sheet in sheets.items():
            if reveal.seed and not secrets.has_random_salt(side):
                is_fair = sheet.salt == proof.orders_salt(bytes.fromhex(reveal.seed), side)
                expect(is_fair, f"The salt of {self.names[side]} is not from the seed.")

    def _replay(self, entry: Resolved, reveal: Reveal) -> Next:
        orders = {sheet.side: sheet.by_unit() for sheet in reveal.sheets}
        dice = Dice(bytes.fromhex(str(reveal.seed)), [each.hash for each in entry.orders])
        with _as_difference("The rules cannot play these orders"):
            for own in orders.values():
                style_of(self.kind).check(own)
            resolution = self.kind.resolve(self.state, orders, dice)
        events = resolution.events
        all_published = len(reveal.events) == len(events)
        expected = [event for event in events if all_published or event.audience == EVERYONE]
        if proof.digest(reveal.events) != proof.digest(proof.as_json(expected)):
            raise Difference(_first_difference(reveal.events, expected))
        _check_report(entry, reveal, proof.as_json(events))
        expect(proof.digest(self.kind.form.dump(resolution.state)) == entry.state, "The rules give another state.")
        return resolution.next

    def _edit(self, entry: Edited, link: Link) -> None:
        expect(not self.verdict.over, "It comes after the end of the war.")
        if self._can_replay(f"The edit {quoted(entry.act)}", entry.rules_version):
            with _as_difference("The rules refuse this edit"):
                made = cast(Editable[Any], self.kind).edit(self.state, Edit(**entry.edit.model_dump()))
            state, change = made.state, made.sentence
            expect(change == entry.act, f"The edit says {quoted(entry.act)}, but what it does is {quoted(change)}.")
            expect(proof.digest(self.kind.form.dump(state)) == entry.state, "The edit gives another state.")
        self._take_state(entry, link)

    def _undo(self, entry: Undone, link: Link) -> None:
        expect(self.standing and self.standing[-1].turn == entry.turn, "It undoes a turn that was not the last.")
        taken = list(takewhile(lambda played: played.turn == entry.turn, reversed(self.standing)))
        expect(taken[-1].before == entry.state, "It does not restore the state that the turn began with.")
        for played in taken:
            played.checkpoint.undone = True
        del self.standing[-len(taken) :]
        self.undone = {played.seal for played in taken}
        self.must_replay = entry.replay
        self.verdict.next = Position(entry.turn, 0)
        self.verdict.over = False
        self._take_state(entry, link)

    def _import(self, entry: Imported, link: Link) -> None:
        expect(entry.state == self.digest, "The import changed the state.")
        expect(self.verdict.next in (None, (entry.turn, entry.step)), "The import changed the turn.")
        self.must_replay = False
        self._take_state(entry, link)


def _seal(window: Resolved) -> str:
    """Hash what a replay must have in common with the window that it replays."""
    orders = [(each.side, each.hash) for each in window.orders]
    return proof.digest([window.turn, window.step, window.commitment, orders])


def _first_difference(written: Sequence[dict[str, Any]], expected: Sequence[Event]) -> str:
    def lines(events: Sequence[dict[str, Any]]) -> Iterator[str]:
        for event in events:
            for key in sorted(event):
                yield from map(str, event[key] if isinstance(event[key], list | tuple) else [event[key]])

    for found, true in zip_longest(lines(written), lines([asdict(event) for event in expected]), fillvalue=""):
        if found != true:
            return f"The report says {found[:300]!r}, but the replay gives {true[:300]!r}."
    return "The report is not the one that the replay gives."


def _check_report(entry: Resolved, reveal: Reveal, events: object) -> None:
    salts = (sheet.salt for sheet in sorted(reveal.sheets, key=lambda sheet: sheet.side))
    expect(proof.report_digest(salts, events) == entry.events, "The report does not match its hash.")
