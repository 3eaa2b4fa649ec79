"""Following a record from its start: every hash is made again, and every window, edit and undo is played again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, NamedTuple, cast

from pydantic import ValidationError

from bot.rules import limits, proof, states
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.kind import Edit, Next
from bot.rules.kinds import KINDS
from bot.rules.optional import Editable, HasComputer
from bot.rules.record import bounds
from bot.rules.record.entries import Act, Edited, Imported, Resolved, Ruled, Start, Stated, Undone, read_entry
from bot.rules.record.file import Link, Reveal, first_fault
from bot.rules.record.reading import Record, Unreadable
from bot.rules.record.replay import replay
from bot.rules.record.rolls import check_rolls
from bot.rules.record.rulings import RulingChecks
from bot.rules.record.seals import Difference, check_all_is_sealed, check_report, check_seals, expect
from bot.rules.record.states import public_part
from bot.rules.record.steps import Steps, finish
from bot.rules.record.verdict import Checkpoint, Gap, Position, Verdict
from bot.rules.stored import NewerFormat, format_of
from bot.rules.text import listed, names_of, quoted


class _Played(NamedTuple):
    """A window that no undo has taken back."""

    seal: str
    before: str
    """The hash of the state that it began with."""
    checkpoint: Checkpoint


def verify(record: Record) -> Verdict:
    """Check all of a record, and say what was found."""
    return finish(verifying(record, with_computer=True))


def verifying(record: Record, *, with_computer: bool) -> Steps[Verdict]:
    """Check a record in steps. Making the computer's orders again can cost far more than all the rest."""
    walk = _Walk(record, with_computer)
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
        where = "The numbered rolls"
        with _as_difference("One cannot be read"):
            yield from check_rolls(record.rolls(), walk.roll_seals, walk.verdict)
    except Difference as difference:
        walk.verdict.difference = f"{where}: {difference}"
    return walk.verdict


@contextmanager
def _as_difference(what: str) -> Iterator[None]:
    """Turn any error into a difference. The rules assume states of their own making, and a made-up one breaks them."""
    try:
        yield
    except (Difference, Unreadable, MemoryError):
        raise
    except NewerFormat as error:
        raise Unreadable(str(error)) from None
    except ValidationError as error:
        raise Difference(f"{what}. {first_fault(error)}") from None
    except Exception as error:
        raise Difference(f"{what}. {error}" if isinstance(error, Refusal) else f"{what}.") from None


class _Walk:
    """What is known of a campaign while its links are followed, one at a time."""

    def __init__(self, record: Record, with_computer: bool) -> None:
        self.head, self.kind, self.verdict = record.head, KINDS[record.head.kind], Verdict()
        self.digest = ""
        self.state: Any = None
        """The present state. It is None while it is withheld, or if it is of other rules and today's refuse it."""
        self.shown: Any = None
        """The state, or else what the public knows of it."""
        self.standing: list[_Played] = []
        self.undone: set[str] = set()
        self.is_playable = True
        self.commitments: set[str] = set()
        self.must_replay = False
        self.with_computer = with_computer
        self.roll_seals: set[str] = set()
        self.rulings = RulingChecks()
        self.links = 0

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(range(limits.SIDES), ()) if self.shown is None else self.kind.situation(self.shown).sides

    def follow(self, link: Link) -> Steps[None]:
        chain = proof.chain(self.verdict.chain, link.entry)
        expect(chain == link.chain, "It does not match its link in the chain.")
        entry = read_entry(link.entry)
        expect(isinstance(entry, Act) or isinstance(entry, Start) != bool(self.digest), "It is out of order.")
        check_all_is_sealed(entry, link)
        self.links += 1
        # An import is made under its host's rules, of which the players are told only when it starts.
        if isinstance(entry, Act | Stated) and not isinstance(entry, Imported):
            self.verdict.rules_version = max(self.verdict.rules_version, entry.rules_version or 1)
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
            case Act(seed=str(seed)):
                self.commitments.add(promised := commitment(bytes.fromhex(seed)))
                self.rulings.check_keys(promised, seed)
            case Ruled():
                self.rulings.follow(entry, link, len(self.names), self.commitments)
                self.verdict.erased += entry.is_public and link.words is None
        self.verdict.chain = chain

    def _take_state(self, entry: Stated, link: Link) -> None:
        """Make the entry's state the present one, and check what the public was shown of it."""
        expect(link.state is None or proof.digest(link.state) == entry.state, "The state does not match its hash.")
        before, is_ours = self.shown, entry.rules_version == self.kind.rules_version
        self.state, self.is_playable = self._load(link.state, is_ours)
        self.digest = entry.state
        known, _ = self._load(entry.known, is_ours)
        self.shown = known if self.state is None else self.state
        if self.state is not None and is_ours:
            shown = None if known is None else self.kind.form.dump(known)
            is_true = shown == public_part(self.kind, self.state).get("known")
            expect(is_true, "What the public was shown is not what it should have known of the state.")
        elif link.state is not None and not isinstance(entry, Resolved | Edited):
            needs_its_rules = self.state is None or entry.known is not None or public_part(self.kind, self.state)
            if needs_its_rules:
                self._other_rules(f"The state at the {link.entry['type']}", entry)
        if before is not None and self.shown is not None:
            has_fewer = len(self.names) < len(self.kind.situation(before).sides)
            expect(not has_fewer or isinstance(entry, Undone), "A side has gone.")

    def _load(self, stored: Any, is_ours: bool) -> tuple[Any, bool]:
        try:
            with _as_difference("The state is not one that a campaign can have"):
                return (None, True) if stored is None else bounds.load_past_state(self.kind, stored)
        except Difference:
            if is_ours:
                raise
        return None, True

    def _check_outcome(self, what: str, replayed: Any, entry: Stated, otherwise: str) -> None:
        """Compare the state that a replay gave with the one just taken, both in today's format."""
        form = self.kind.form
        if proof.digest(written := form.dump(replayed)) == entry.state:
            return
        if self.state is not None:
            expect(written == form.dump(self.state), otherwise)
            return
        # All that there is of a withheld state is its hash, and today's release cannot write an old format.
        expect(entry.known and ("format" not in entry.known or format_of(entry.known) < form.format), otherwise)
        self.verdict.gaps.append(Gap(what, "the state after it is withheld"))

    def _can_replay(self, what: str, entry: Stated, withheld: Sequence[str] = ()) -> bool:
        """Say whether an entry can be replayed. If it cannot, note why."""
        if entry.rules_version != self.kind.rules_version:
            self._other_rules(what, entry)
        elif withheld:
            self.verdict.gaps.append(Gap(what, f"the record withholds {listed(withheld)}"))
        elif self.state is None:
            self.verdict.gaps.append(Gap(what, "the state before it is withheld, or is from other rules"))
        else:
            return True
        return False

    def _other_rules(self, what: str, entry: Stated) -> None:
        version, release = entry.rules_version, "A newer Warturn"
        if 0 < version < self.kind.rules_version:
            release = f"Warturn {self.kind.rules_changes[version - 1].last_release}"
            self.verdict.earlier_links = self.links
        why = f"it was played under rules version {version}, and this is {self.kind.rules_version}"
        self.verdict.gaps.append(Gap(what, f"{why}. {release} replays it"))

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
        if reveal.seed:
            self.rulings.check_keys(entry.commitment, reveal.seed)
        before = self.digest
        shown = {sheet.side for sheet in reveal.sheets}
        withheld = [f"the orders of {self.names[each.side]}" for each in entry.orders if each.side not in shown]
        if reveal.seed is None:
            withheld.append("the seed")
        self._check_secrets(entry, reveal)
        is_whole, what = check_report(entry, reveal), str(position).capitalize()
        self.roll_seals.update(filter(None, [entry.rolls]))
        resolution = None
        if not self.is_playable:
            verdict.too_large = True
            verdict.gaps.append(Gap(what, "its forces are too large to replay"))
        elif self._can_replay(what, entry, withheld):
            with _as_difference("The rules cannot play these orders"):
                resolution = replay(self.kind, self.state, entry, reveal, is_whole=is_whole)
            if self.with_computer:
                yield from self._check_computer(entry, reveal)
            if not is_whole:
                verdict.gaps.append(Gap(what, "the record withholds part of the report"))
        self._take_state(entry, link)
        if resolution:
            self._check_outcome(what, resolution.state, entry, "The rules give another state.")
        following = resolution.next if resolution else self._what_follows()
        verdict.over = following is Next.END
        verdict.next = None if following is None else position.followed_by(following)
        verdict.turns.append(Checkpoint(entry.turn, entry.step, entry.commitment, link.chain))
        self.standing.append(_Played(_seal(entry), before, verdict.turns[-1]))

    def _what_follows(self) -> Next | None:
        """Tell from the state what comes after a window that was not replayed, unless the state is all withheld."""
        if self.shown is None:
            return None
        now = self.kind.situation(self.shown)
        if now.result:
            return Next.END
        return Next.WINDOW if now.stage else Next.TURN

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
        """Check that only secrets are withheld, and that no salt was chosen to steer the dice."""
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

    def _check_computer(self, entry: Resolved, reveal: Reveal) -> Steps[None]:
        """Make the computer's orders again. Those of a replay were checked in the window that it replays."""
        kind, seed = self.kind, bytes.fromhex(str(reveal.seed))
        if entry.replay or not isinstance(kind, HasComputer) or kind.situation(self.state).at_table:
            return
        for sealed, sheet in zip(entry.orders, reveal.sheets, strict=True):
            # Releases up to 0.2.0 did not mark the computer's orders, which are those that nobody sent.
            if sealed.computer is None and (len(sheet.submissions) or not sheet.orders):
                continue
            is_same = False
            if (sealed.computer or 1) == kind.computer_version:
                made = states.computer_orders(kind, kind.known(self.state, sheet.side), sheet.side, seed)
                is_same = proof.orders_text(made) == proof.orders_text(sheet.by_unit())
                name = self.names[sheet.side]
                expect(is_same or sealed.computer is None, f"The computer gives {name} other orders.")
            self.verdict.computer_checked += is_same
            self.verdict.computer_unchecked += not is_same
            yield

    def _edit(self, entry: Edited, link: Link) -> None:
        expect(not self.verdict.over, "It comes after the end of the war.")
        if secret := link.secret_edit:
            expect(proof.digest(secret.model_dump()) == entry.secret, "The edit does not match its hash.")
        told, made = secret or entry, None
        what = f"The edit {quoted(told.act)}" if told.act else "A secret edit"
        if self._can_replay(what, entry, () if told.edit else ["what was changed"]) and told.edit:
            with _as_difference("The rules refuse this edit"):
                made = cast(Editable[Any], self.kind).edit(self.state, Edit(**told.edit.model_dump()))
        self._take_state(entry, link)
        if made:
            after = cast(Editable[Any], self.kind).veiled(made.state, secret.salt) if secret else made.state
            self._check_outcome(what, after, entry, "The edit gives another state.")

    def _undo(self, entry: Undone, link: Link) -> None:
        taken = list(takewhile(lambda played: played.checkpoint.turn == entry.turn, reversed(self.standing)))
        expect(taken, "It undoes a turn that was not the last.")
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
