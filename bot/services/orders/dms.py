"""Taking a DM: each is taken once, is sorted, goes to its side's sheet if it is orders, and gets an answer."""

import logging

from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError

from bot.rules.reading.addressing import may_be_mail
from bot.services.core import files
from bot.services.core.error_log import is_storage_fault, log_fault
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import playing
from bot.services.core.notices import Said
from bot.services.core.transactions import Transactions, Work
from bot.services.delivery.old_dms import is_forgotten
from bot.services.letters.writers import writers
from bot.services.orders.notices import Receipt
from bot.services.orders.sorting import Incoming, mark_taken, sort
from bot.services.orders.submitting import submit
from bot.storage.database import table_of
from bot.storage.models import DirectMessage

log = logging.getLogger(__name__)

_NEW_MESSAGE = insert(table_of(DirectMessage))


class Inbox:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def needs_files(self, message: Incoming) -> bool:
        """Say whether a DM's files must be downloaded. An edit cannot change those that were applied or kept."""
        async with self._transactions.reading() as work:
            row = await work.session.get(DirectMessage, message.id)
            if row is None:
                return not await is_forgotten(work, message.sent_at)
            return row.window_id is None and not (row.held or row.is_letter) and row.digest != message.digest

    async def takes_pictures(self, message: Incoming) -> bool:
        """Say whether a DM could be a letter or a free-text order. No other DM's pictures are downloaded."""
        async with self._transactions.reading() as work:
            if (message.answers or may_be_mail(message.typed)) and await writers(work, message.user_id):
                return True
            return any(game.style.own_words for game, _ in await playing(work, message.user_id))

    async def receive(self, message: Incoming) -> None:
        try:
            try:
                await self._take(message, presume_new=message.is_fresh(self._transactions.clock()))
            except IntegrityError:
                # Its id was there already, so all that it changed has been rolled back.
                await self._take(message, presume_new=False)
        except Exception as error:
            if is_storage_fault(error):
                raise
            # A message that breaks the bot must not block the reading of later ones.
            log_fault(log, "reading a DM", error)
            async with self._transactions.writing() as work:
                if row := await _row_for(work, message):
                    await _keep(work, row)
                    fault = "Something broke on my side, and nothing in that message was saved. Try /orders instead."
                    await work.answer(message.user_id, Said(text=fault, refusal=True))

    @gives_way
    async def _take(self, message: Incoming, *, presume_new: bool) -> None:
        async with self._transactions.writing(quick=not message.uploads) as work:
            if (row := await _row_for(work, message, presume_new=presume_new)) is None:
                return
            pile = await sort(work, row, message)
            if pile.orders:
                pile.answers.append(await submit(pile.orders))
                if isinstance(pile.answers[-1], Receipt):
                    mark_taken(row, pile.orders.game, pile.typed, pile.attached)
            if pile.has_files and not row.held:
                await files.drop_held(work, row.id)
            for answer in pile.answers:
                await work.answer(message.user_id, answer)
            await _keep(work, row)


async def _row_for(work: Work, message: Incoming, *, presume_new: bool = False) -> DirectMessage | None:
    """Return the message's row, to fill in and keep. None if this version, or a later one, was seen before."""
    await work.lock(f"dms:{message.user_id}")
    row = None if presume_new else await work.session.get(DirectMessage, message.id)
    if row is None:
        if not presume_new and await is_forgotten(work, message.written_at):
            return None
        row = DirectMessage(id=message.id, user_id=message.user_id, typed="", attached="", unreadable=[])
        row.held = row.is_letter = False
    elif row.digest == message.digest or row.written_at > message.written_at:
        return None
    row.digest, row.written_at = message.digest, message.written_at
    return row


async def _keep(work: Work, row: DirectMessage) -> None:
    """Insert a new row, which costs less without the session. The session saves one that it loaded."""
    if row not in work.session:
        values = {column.name: getattr(row, column.name) for column in _NEW_MESSAGE.table.columns}
        await work.session.execute(_NEW_MESSAGE, values)
