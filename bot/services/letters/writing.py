"""Writing a letter by command or by form, and answering the bot's questions about one."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from bot.rules.errors import Refusal
from bot.rules.reading.addressees import Addressees, To
from bot.rules.reading.addressing import Written
from bot.rules.reading.enclosures import whole_text
from bot.rules.text import listed
from bot.services.core import files
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game
from bot.services.core.notices import Notice
from bot.services.core.transactions import Transactions
from bot.services.delivery.restoring import in_lost_turn
from bot.services.letters.asking import UMPIRE_CHOICE, keeps_files_for_orders, mail_sealed
from bot.services.letters.sending import dispatch, doubt_about, moderators_who_play, send
from bot.services.letters.writers import game_meant, names_in, writer_in
from bot.services.orders.held import submit_held
from bot.services.orders.notices import Held
from bot.services.orders.questions import offer
from bot.services.orders.sorting import is_in_time
from bot.storage.desk_models import Fate, Letter
from bot.storage.models import DirectMessage, Seat
from bot.uploads import Upload


class Letters:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def prepare(
        self, actor: Actor, to: str | To, campaign_id: int | None = None, *, as_umpire: bool = False
    ) -> tuple[int, To, str]:
        """Check that a letter can be written. Return its campaign, its readers, and their names."""
        async with self._transactions.reading() as work:
            game = await game_meant(work, actor, campaign_id)
            writer = await writer_in(game, actor.user_id, as_umpire=as_umpire)
            readers = await writer.readers(Addressees(game.sides).named(to) if isinstance(to, str) else to)
            return game.campaign.id, readers, listed(names_in(game, readers))

    async def write(
        self, actor: Actor, campaign_id: int, letter: Written, uploads: Sequence[Upload], *, as_umpire: bool = False
    ) -> Notice:
        async with self._transactions.writing() as work:
            writer = await writer_in(await find_game(work, actor, campaign_id), actor.user_id, as_umpire=as_umpire)
            if await letter_in(writer.game, actor.request_id, 0):
                raise Refusal("That letter has already been sent.")
            await files.hold(work, actor.user_id, actor.request_id, uploads)
            [answer] = await send(writer, [letter], actor.request_id, actor.sent_at)
            return answer

    async def send_anyway(self, actor: Actor, campaign_id: int, source_id: int, number: int, seal: str) -> Notice:
        """Send a letter to the moderators: those that the seal stands for or, with none, those who do not play."""
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            writer, letter = await writer_in(game, actor.user_id), await letter_in(game, source_id, number)
            if letter is None or letter.user_id != actor.user_id or letter.fate is not Fate.ASKING:
                raise Refusal("That letter has already been sent.")
            if letter.side != writer.side:
                raise Refusal("You no longer play the side that wrote that.")
            await writer.readers(To(tuple(letter.to_sides), umpire=True))
            doubt = await doubt_about(game, letter)
            if doubt and (seal != doubt.seal if seal else not doubt.has_others):
                return doubt
            barred = {} if seal else await moderators_who_play(game)
            return await dispatch(writer, letter, [user for user in await game.moderators() if user not in barred])

    @gives_way
    async def send_dm(
        self, actor: Actor, campaign_id: int, message_id: int, seal: str, *, whole: bool, chosen: Sequence[str] = ()
    ) -> list[Notice]:
        """Send the letters of a DM that was held. Unless the `whole` of it is a letter, the rest is taken as orders."""
        async with self._transactions.writing() as work:
            await work.lock(f"dms:{actor.user_id}")
            writer = await writer_in(await find_game(work, actor, campaign_id), actor.user_id)
            row = await work.session.get(DirectMessage, message_id)
            if row is None or row.user_id != actor.user_id or not row.held or row.is_letter:
                raise Refusal("That message has already been used, or has expired.")
            mail = await mail_sealed(writer, whole_text(row.typed, row.attached), seal)
            if mail is None or row.unreadable:
                raise Refusal("That message, or a side's name, has changed since I asked. I sent nothing.")
            first, *more = mail.letters
            if chosen:
                sides = tuple(int(each) for each in chosen if each != UMPIRE_CHOICE)
                first = replace(first, to=To(sides, UMPIRE_CHOICE in chosen))
            letters = [replace(first, text=mail.whole)] if whole else [first, *more]
            with_files = whole or not keeps_files_for_orders(writer, mail)
            answers = await send(writer, letters, row.id, actor.sent_at, with_files=with_files)
            has_orders = bool(mail.orders) and not whole
            row.is_letter, row.held, row.typed, row.attached = True, has_orders, mail.orders * has_orders, ""
            if has_orders and writer.seat:
                answers += await _take_orders(writer.game, writer.seat, row)
            return answers


async def _take_orders(game: Game, seat: Seat, row: DirectMessage) -> list[Notice]:
    """Submit what is left of a DM, or keep it with a button if that cannot be done now."""
    held = Held(message_id=row.id, offers=(offer(game, seat),))
    if not is_in_time(game, seat, row.id) or in_lost_turn(game.campaign, row.id, row.written_at):
        return [held]
    return [await submit_held(game, seat, row, row.written_at)]


async def letter_in(game: Game, source_id: int, number: int) -> Letter | None:
    wanted = select(Letter).filter_by(campaign_id=game.campaign.id, source_id=source_id, number=number)
    return (await game.work.session.scalars(wanted)).first()
