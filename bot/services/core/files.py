"""The one store for pictures and other files, and the room that each person and campaign has in it."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, func, insert, select

from bot.pieces import Allowance, TooCostly, job
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.notices import FileRef
from bot.services.core.transactions import Transactions, Work
from bot.storage.desk_models import FileBytes, StoredFile, Use
from bot.uploads import Redrawing, Upload, is_picture, plain_name
from bot.worker import HEAVY, WorkerLost

_ALLOWANCE = Allowance(seconds=10, seconds_a_piece=5, memory=350 * limits.MIB)
_BESIDE_THE_BYTES = 128 * limits.KIB
"""What each file counts for besides its size. It covers the chronicle's copy, and bounds the number of small files."""
_MINUTE = timedelta(minutes=1)


class Files:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._recent: dict[int, dict[int, datetime]] = {}

    def keep_pace(self, user_id: int, attachment_id: int, sent_at: datetime) -> None:
        """Count a file before it is downloaded, and refuse a flood."""
        if user_id not in self._recent:
            now = self._transactions.clock()
            self._recent = {user: own for user, own in self._recent.items() if now - max(own.values()) < _MINUTE}
        own = {each: at for each, at in self._recent.get(user_id, {}).items() if abs(sent_at - at) < _MINUTE}
        if len(own.keys() - {attachment_id}) >= limits.FILES_A_MINUTE:
            raise Refusal(f"The limit is {limits.FILES_A_MINUTE} files a minute. Wait a moment, then send it again.")
        self._recent[user_id] = own | {attachment_id: sent_at}

    async def prepare(self, name: str, data: bytes) -> Upload:
        if not is_picture(name, data):
            check_size(name, len(data), limits.OTHER_FILE_BYTES)
            return Upload(plain_name(name), data)
        try:
            async with job(HEAVY, Redrawing, name, data) as redrawing:
                return await redrawing.work_through(Redrawing.run, within=_ALLOWANCE)
        except (TooCostly, WorkerLost):
            raise Refusal(f"I could not finish opening {name}. Send it again, or a smaller copy.") from None

    async def load(self, ids: Collection[int]) -> dict[int, tuple[str, bytes]]:
        """Return the name and bytes of each file that has not been erased."""
        wanted = select(StoredFile.id, StoredFile.name, FileBytes.data).join(FileBytes).where(StoredFile.id.in_(ids))
        async with self._transactions.reading() as work:
            return {file_id: (name, data) for file_id, name, data in await work.session.execute(wanted)}


def refs(files: Iterable[StoredFile], label: str = "") -> tuple[FileRef, ...]:
    return tuple(FileRef(id=each.id, size=each.size, label=label) for each in files)


async def hold(work: Work, user_id: int, source_id: int, uploads: Sequence[Upload]) -> list[StoredFile]:
    """Store files that belong to no campaign yet."""
    if not uploads:
        return []
    await drop_held(work, source_id)
    if await _used(work, StoredFile.user_id == user_id) + _cost(len(each.data) for each in uploads) > limits.OWN_FILES:
        raise _no_room("for one person, in all their campaigns", limits.OWN_FILES)
    rows = [
        StoredFile(
            user_id=user_id,
            source_id=source_id,
            name=each.name,
            digest=each.digest,
            size=len(each.data),
            is_picture=each.small is not None,
        )
        for each in uploads
    ]
    work.session.add_all(rows)
    await work.session.flush()
    for row, each in zip(rows, uploads, strict=True):
        await work.session.execute(insert(FileBytes), {"file_id": row.id, "small": each.small, "data": each.data})
    return rows


async def held(work: Work, source_id: int) -> Sequence[StoredFile]:
    return await found(work, StoredFile.source_id == source_id, StoredFile.campaign_id.is_(None))


async def drop_held(work: Work, source_id: int) -> None:
    await drop(work, StoredFile.source_id == source_id, StoredFile.campaign_id.is_(None))


async def claim(game: Game, files: Sequence[StoredFile], use: Use, side: int | None = None) -> None:
    """Give held files to a campaign, or refuse and change nothing. A turn's room is per person, so it shows nothing."""
    if not files:
        return
    turn, cost = game.latest.turn if game.latest else 0, _cost(each.size for each in files)
    ours = StoredFile.campaign_id == game.campaign.id
    own = ours & (StoredFile.user_id == files[0].user_id)
    for whose, which, limit in (
        ("for one person in a turn", own & (StoredFile.turn == turn), limits.OWN_FILES_A_TURN),
        ("for one person in a campaign", own, limits.OWN_FILES_A_CAMPAIGN),
        ("for a campaign", ours, limits.CAMPAIGN_FILES),
    ):
        if await _used(game.work, which) + cost > limit:
            raise _no_room(whose, limit)
    for each in files:
        each.campaign_id, each.use, each.turn, each.side = game.campaign.id, use, turn, side


async def keep(game: Game, actor: Actor, uploads: Sequence[Upload], use: Use) -> None:
    """Store the files that came with a command."""
    await claim(game, await hold(game.work, actor.user_id, actor.request_id, uploads), use)


async def came_with(game: Game, source_id: int, *uses: Use) -> Sequence[StoredFile]:
    ours = StoredFile.campaign_id == game.campaign.id
    return await found(game.work, ours, StoredFile.source_id == source_id, StoredFile.use.in_(uses))


async def found(work: Work, *conditions: ColumnElement[bool]) -> Sequence[StoredFile]:
    await work.session.flush()
    return (await work.session.scalars(select(StoredFile).where(*conditions).order_by(StoredFile.id))).all()


async def drop(work: Work, *conditions: ColumnElement[bool]) -> None:
    await work.session.flush()
    await work.session.execute(delete(StoredFile).where(*conditions))


def _cost(sizes: Iterable[int]) -> int:
    return sum(size + _BESIDE_THE_BYTES for size in sizes)


async def _used(work: Work, which: ColumnElement[bool]) -> int:
    await work.session.flush()
    return int(await work.session.scalar(select(func.sum(StoredFile.size + _BESIDE_THE_BYTES)).where(which)) or 0)


def _no_room(whose: str, limit: int) -> Refusal:
    return Refusal(f"I have no room for that: I keep {limit // limits.MIB:,} MiB of files {whose}.")
