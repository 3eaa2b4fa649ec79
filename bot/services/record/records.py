"""A campaign's record: reading, exporting and importing it."""

import re
from collections.abc import AsyncIterable, AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial

from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import defer

from bot.archive.departure import Departure, Row
from bot.pieces import LongJob
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.kind import CANCEL, EVERYONE, MODERATORS, UMPIRE, Order, Refused
from bot.rules.record.entries import deeds_in
from bot.rules.states import Viewer
from bot.rules.text import listed
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.loading import find_game
from bot.services.core.notices import Said
from bot.services.core.transactions import Transactions
from bot.services.orders.sheets import HELD
from bot.services.record import exporting, importing
from bot.services.record.notices import Deed, Deeds, Export, SideSubmissions, Submissions, Submitted
from bot.services.turns.reports import audience_of
from bot.storage.desk_models import Fate, Letter
from bot.storage.models import Phase, Sheet, Stage, Submission, Window
from bot.worker import HEAVY

_OWN_WORDS = re.compile(r"0*(\d+)-[0-9a-f]{32} \w+ ?(.*)")
_LISTED_BYTES = 3 * limits.MIB
"""The most that one listing reads. Each item counts `_LINE_BYTES` more than its text."""
_LINE_BYTES = 500
_LISTED_WINDOWS = 20
_LISTED_LETTERS = 500


class Records:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def submissions(self, actor: Actor, turn: int, side_name: str | None) -> Submissions:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor)
            side = game.side_named(side_name) if side_name else None
            revealed = select(Window).where(
                Window.campaign_id == game.campaign.id,
                Window.turn == turn,
                Window.phase.in_((Phase.RESOLVED, Phase.UNDONE)),
                Window.replays_id.is_(None),
            )
            windows = (await work.session.scalars(revealed.order_by(Window.id.desc()).limit(_LISTED_WINDOWS + 1))).all()
            if not windows:
                raise Refusal(f"Turn {turn} has not been resolved. Submissions are secret until then.")
            shown = windows[:_LISTED_WINDOWS][::-1]
            room = _LISTED_BYTES // len(shown) // (len(game.sides) if side is None else 1)
            sides = [each for window in shown for each in await _submitted_in(game, window, side, actor, room)]
            has_more = len(windows) > len(shown) or any(each.left_out for each in sides)
            return Submissions(turn=turn, sides=tuple(sides), has_more=has_more)

    async def deeds(self, actor: Actor) -> Deeds:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor)
            may_know = await _reader_of_secret_edits(game, actor)
            is_over = game.campaign.stage is Stage.ENDED
            knows_readers = is_over or actor.user_id in await game.umpires()
            of_letters = await _deeds_with_letters(game) if is_over else []

        def secret(row: Row) -> str | None:
            if row["type"] == "ruling":
                return row["ruling"] if knows_readers else None
            return row["secret_edit"] if may_know(row) else None

        deeds, room = [], _LISTED_BYTES
        async with self._transactions.shares.turn_of(actor.user_id):
            async for rows in exporting.newest_entries(self._transactions, game.campaign):
                rows = [row for row in rows if may_know(row) or row["type"] == "ruling" or _is_owned_up_to(game, row)]
                entries = [(row["entry"], secret(row)) for row in rows]
                told = await HEAVY.run(deeds_in, entries, game.sides)
                for row, text in zip(rows, told, strict=True):
                    if text and (room := room - len(text) - _LINE_BYTES) >= 0:
                        deeds.append(Deed(by=row["user_id"], at=row["at"], text=text))
                if room < 0:
                    break
        deeds = sorted([*reversed(deeds), *of_letters], key=lambda deed: deed.at)
        return Deeds(campaign=game.ref, deeds=tuple(deeds), chain=game.campaign.chain, has_more=room < 0)

    @asynccontextmanager
    async def export(self, actor: Actor, limit: int) -> AsyncIterator[tuple[Export, LongJob[Departure]]]:
        """Give the notice, and the job that holds the files. They are the same for everyone, and so safe to pass on."""
        async with (
            self._transactions.shares.bulk(actor.user_id),
            exporting.exported(self._transactions, actor, limit) as export,
        ):
            yield export

    async def require_room(self, actor: Actor) -> None:
        """Refuse an import into a channel that is not free, before its files are downloaded."""
        async with self._transactions.reading() as work:
            await importing.require_room(work, actor)

    async def import_files(self, actor: Actor, files: AsyncIterable[tuple[str, bytes]]) -> Said:
        """Import a record. Each file is asked for only when this import's turn has come, and the last is on disk."""
        async with self._transactions.shares.bulk(actor.user_id):
            await self.require_room(actor)
            return await importing.import_files(self._transactions, actor, files)

    async def discard_abandoned_imports(self) -> None:
        await importing.discard_abandoned(self._transactions)


async def _deeds_with_letters(game: Game) -> list[Deed]:
    """Tell what the umpires did with the letters that they held. The record has no letters, not even as hashes."""
    decided = select(Letter).where(Letter.campaign_id == game.campaign.id, Letter.decided_at.is_not(None))
    newest = decided.order_by(Letter.decided_at.desc()).limit(_LISTED_LETTERS).options(defer(Letter.text))
    deeds = []
    for letter in await game.work.session.scalars(newest):
        did = {Fate.DELIVERED: "passed on", Fate.LOST: "lost"}.get(letter.fate, "delayed")
        sender, *readers = game.names_of([letter.side or 0, *letter.to_sides])
        text = f"An umpire {did} a letter from {sender} to {listed(readers)}."
        deeds.append(Deed(by=None, at=letter.decided_at or letter.written_at, text=text))
    return deeds


def _is_owned_up_to(game: Game, row: Row) -> bool:
    """Say whether all may know that a secret edit was made. An umpire's is not listed, nor one that names no maker."""
    return not game.has_umpires and row["user_id"] is not None


async def _reader_of_secret_edits(game: Game, actor: Actor) -> Callable[[Row], bool]:
    """Return a test of whether this person may read the secret edit in a row of the record."""
    seat, sees_all = await game.seat_of(actor.user_id), await game.viewer_of(actor.user_id) == UMPIRE
    return lambda row: (
        game.campaign.secrets_published
        or sees_all
        or row["audience"] == EVERYONE
        or (row["audience"] == MODERATORS and row["user_id"] == actor.user_id)
        or (seat is not None and seat.id in row["readers"])
    )


async def _submitted_in(game: Game, window: Window, side: int | None, actor: Actor, room: int) -> list[SideSubmissions]:
    session = game.work.session
    audience, seat = await audience_of(game, window, actor), await game.seat_of(actor.user_id)
    then = await game.at(window.before_id)
    notes = [then.situation.stage]
    if window.phase is Phase.UNDONE:
        was_replayed = await session.scalar(select(Window.id).where(Window.replays_id == window.id).limit(1))
        notes.append("undone, and replayed with these orders" if was_replayed else "undone")
    note = ", ".join(filter(None, notes))
    found = []
    for sheet in await session.scalars(select(Sheet).where(Sheet.window_id == window.id).order_by(Sheet.side)):
        if side not in (None, sheet.side):
            continue
        whole = sheet.released_at or audience == MODERATORS
        own, left_out = await _latest(game, sheet, room, None if whole else seat.id if seat else 0)
        in_words = cache(partial(_in_words, then.seen_by(sheet.side)))
        shown = tuple(_submitted(row, in_words) for row in own) if whole or sheet.audience == audience else None
        left_out = left_out and shown is not None
        found.append(SideSubmissions(side=game.sides[sheet.side], note=note, submissions=shown, left_out=left_out))
    return found


async def _latest(game: Game, sheet: Sheet, room: int, reader: int | None) -> tuple[Sequence[Submission], bool]:
    """Return the newest submissions that fit the room, and whether any do not. With a seat, only those it may read."""
    session, ids, left_out = game.work.session, [], False
    size = func.length(Submission.text) + func.length(cast(Submission.reading, Text)) + _LINE_BYTES
    sizes = select(Submission.id, Submission.readers, size).where(
        Submission.window_id == sheet.window_id, Submission.side == sheet.side
    )
    newest = sizes.order_by(Submission.sent_at.desc(), Submission.id.desc()).limit(room // _LINE_BYTES + 1)
    for row_id, readers, length in await session.execute(newest):
        if reader is None or reader in readers:
            left_out |= length > room
            if length <= room:
                ids.append(row_id)
                room -= length
    chosen = select(Submission).where(Submission.id.in_(ids)).order_by(Submission.sent_at, Submission.id)
    return (await session.scalars(chosen)).all(), left_out


def _in_words(viewer: Viewer, written: str) -> str:
    """Tell a stored order as its receipt told it, unless an edit has since made it illegal."""
    if written.endswith(HELD):
        return _in_words(viewer, written.removesuffix(HELD)) + HELD
    if own := _OWN_WORDS.fullmatch(written):
        return f"message {own[1]}" + (f", rolling {own[2]}" if own[2] else "")
    unit, verb, *targets = written.split()
    order = Order(unit, verb, tuple(targets))
    if verb == CANCEL or viewer.objection(order):
        return " ".join((unit.partition(">")[0], verb, *targets))
    return viewer.in_words(order)


def _submitted(row: Submission, in_words: Callable[[str], str]) -> Submitted:
    return Submitted(
        by=row.user_id,
        proxy=row.seat_id is None,
        at=row.sent_at,
        text=row.text,
        erased=not row.reading,
        read_as=(*map(in_words, row.reading.get("orders", ())), *row.reading.get("words", ())),
        refused=tuple(Refused(**refused) for refused in row.reading.get("refused", ())),
    )
