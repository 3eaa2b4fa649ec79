"""DMs: each is taken once, belongs to the window that was open when it was sent, and gets an answer."""

import hashlib
import logging
import re
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import func, insert, select
from sqlalchemy.exc import IntegrityError

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import Refused
from bot.rules.reading.submission import Word, changed_lines, rewritten
from bot.rules.text import fold
from bot.services.campaigns.seats import set_muted, which_to_leave
from bot.services.core.actor import Actor
from bot.services.core.error_log import is_storage_fault, log_fault
from bot.services.core.game import Game, find_game, game_by_id, playing
from bot.services.core.giving_way import gives_way
from bot.services.core.notices import Notice, Said
from bot.services.core.snowflakes import time_of
from bot.services.core.transactions import Transactions, Work
from bot.services.delivery.old_dms import DAYS_KEPT, is_forgotten
from bot.services.delivery.restoring import HeldFromLostTurn, held_from_lost_turn, in_lost_turn, restored_lobbies
from bot.services.orders import submitting
from bot.services.orders.drafts import glanced
from bot.services.orders.notices import Held, Receipt
from bot.services.orders.panel import NOT_PLAYING, help_for, offer, offers
from bot.services.tools.rolls import dm_rolls, only_rolls
from bot.storage.database import table_of
from bot.storage.models import Campaign, DirectMessage, Phase, Seat, Seating, Stage, Window

log = logging.getLogger(__name__)

_FRESH = timedelta(minutes=1)
_LEAVE = re.compile(r"(?:campaign )?leave(?: (?:the |this )?(?:campaign|game)| (.+))?")
_LONGEST_LEAVE = 2 * limits.NAME_LENGTH
_MOST_HELD = limits.MIB
_NEW_MESSAGE = insert(table_of(DirectMessage))


@dataclass(frozen=True)
class Incoming:
    """A DM as it reads now, whether new or edited."""

    id: int
    user_id: int
    sent_at: datetime
    edited_at: datetime | None
    typed: str
    attached: str = ""
    unreadable: tuple[Refused, ...] = ()

    @property
    def written_at(self) -> datetime:
        return self.edited_at or self.sent_at

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.id}|{self.typed}".encode()).hexdigest()

    def is_fresh(self, now: datetime) -> bool:
        """One that was only just sent has hardly ever been seen before, so it is not worth looking up."""
        return self.edited_at is None and now - self.sent_at < _FRESH


class Inbox:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def needs_files(self, message: Incoming) -> bool:
        """An edit cannot change a file, so files that were applied or kept are not read again."""
        async with self._transactions.reading() as work:
            row = await work.session.get(DirectMessage, message.id)
            if row is None:
                return not await is_forgotten(work, message.sent_at)
            return row.window_id is None and not row.held and row.digest != message.digest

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
                if row := await _note(work, message):
                    await _keep(work, row)
                    fault = "Something broke on my side, and nothing in that message was saved. Try /orders instead."
                    await work.answer(message.user_id, Said(text=fault, refusal=True))

    @gives_way
    async def _take(self, message: Incoming, *, presume_new: bool) -> None:
        async with self._transactions.writing() as work:
            if row := await _note(work, message, presume_new=presume_new):
                for answer in await _answers(work, row, message):
                    await work.answer(message.user_id, answer)
                await _keep(work, row)

    @gives_way
    async def use_held(
        self, actor: Actor, message_id: int, campaign_id: int, turn: int, step: int
    ) -> Receipt | Held | HeldFromLostTurn:
        async with self._transactions.writing() as work:
            await work.lock(f"dms:{actor.user_id}")
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            row, seat = await work.session.get(DirectMessage, message_id), await game.seat_of(actor.user_id)
            if row is None and await is_forgotten(work, time_of(message_id)):
                raise Refusal(f"I keep a message for {DAYS_KEPT} days, and that one has expired. Send it again.")
            if row is None or row.user_id != actor.user_id or not row.held:
                raise Refusal("That message has already been used.")
            if seat is None:
                raise Refusal("You no longer hold a side in that campaign.")
            if (game.window.turn, game.window.step) < (turn, step):
                what = f"Your part in turn {turn}" if step else f"Turn {turn}"
                raise Refusal(f"{what} has not opened yet. Press again when you have its briefing.")
            is_astray = in_lost_turn(game.campaign, row.id, row.written_at)
            if (game.window.turn, game.window.step) > (turn, step) or not game.awaits(seat):
                if is_astray:
                    return held_from_lost_turn(row.id, [(game, seat)])
                return Held(message_id=row.id, offers=(offer(game, seat),))
            # Saying which campaign was meant does not make a message newer. Carrying it into a new turn does.
            in_time = _in_time(game, seat, row.id) and not is_astray
            return await _apply(game, seat, row, row.written_at if in_time else actor.sent_at)


async def _note(work: Work, message: Incoming, *, presume_new: bool = False) -> DirectMessage | None:
    """The message's row, for the caller to fill in and keep. None if this version, or a later one, was seen before."""
    await work.lock(f"dms:{message.user_id}")
    row = None if presume_new else await work.session.get(DirectMessage, message.id)
    if row is None:
        if not presume_new and await is_forgotten(work, message.written_at):
            return None
        row = DirectMessage(id=message.id, user_id=message.user_id, typed="", attached="", unreadable=[], held=False)
    elif row.digest == message.digest or row.written_at > message.written_at:
        return None
    row.digest, row.written_at = message.digest, message.written_at
    return row


async def _keep(work: Work, row: DirectMessage) -> None:
    """The session saves a row that it loaded. A new one costs less without it."""
    if row not in work.session:
        values = {column.name: getattr(row, column.name) for column in _NEW_MESSAGE.table.columns}
        await work.session.execute(_NEW_MESSAGE, values)


async def _answers(work: Work, row: DirectMessage, message: Incoming) -> list[Notice]:
    """Lines that start with `roll` are dice, and the others are orders."""
    if message.edited_at and not (row.window_id or row.held) and await is_forgotten(work, message.sent_at):
        return [Said(text=f"That message is over {DAYS_KEPT} days old, so your edit changed nothing.", refusal=True)]
    if fold(message.typed) in ("mute", "unmute") and not message.attached:
        return [await set_muted(work, message.user_id, muted=fold(message.typed) == "mute")]
    if not (message.attached or row.window_id) and (leaving := await _leaving(work, message)):
        return [leaving]
    games = await playing(work, message.user_id)
    if _free_text(games) and (message.attached or row.window_id or not only_rolls(message.typed)):
        return await _answers_to_orders(work, row, message, games)
    # Cached, so that a seed is drawn only for a message that rolls.
    dice = cache(work.transactions.throwaway_dice)
    rolled, typed = dm_rolls(message.typed, lambda sides: dice().stream("roll")(sides))
    if rolled and not (fold(typed) or message.attached or message.unreadable or row.held or row.window_id):
        return rolled
    # Mending an order is no reason to roll the dice beside it again.
    if message.edited_at and (row.held or row.window_id):
        rolled = []
    return [*rolled, *await _answers_to_orders(work, row, replace(message, typed=typed), games)]


async def _leaving(work: Work, message: Incoming) -> Notice | None:
    """Offer to give a side up, if the whole DM is `leave`, alone or with the name of one of its writer's campaigns."""
    if (asked := _LEAVE.fullmatch(fold(message.typed[:_LONGEST_LEAVE]))) is None:
        return None
    choice = await which_to_leave(work, message.user_id)
    return choice if asked[1] in (None, *(fold(campaign.name) for campaign in choice.campaigns)) else None


def _free_text(games: list[tuple[Game, Seat]]) -> bool:
    return any(game.free_text for game, _ in games)


async def _answers_to_orders(
    work: Work, row: DirectMessage, message: Incoming, games: list[tuple[Game, Seat]]
) -> list[Notice]:
    try:
        if row.window_id is not None:
            return await _take_edit(work, row, row.window_id, message)
        attached = row.attached if row.held else message.attached
        unreadable = row.unreadable if row.held else [asdict(refused) for refused in message.unreadable]
        row.held = False
        text = "\n".join(filter(None, (message.typed, attached)))
        check_size("That message", len(text.encode()), limits.ORDERS_BYTES)
        seen = await glanced(work, text, free_text=_free_text(games))
        asked, helped = set() if unreadable else seen.asks, [help_for(games)] if seen.wants_help else []
        lobbies = [] if games and message.is_fresh(work.now) else await restored_lobbies(work, message.user_id)
        is_astray = any(in_lost_turn(game.campaign, message.id, message.written_at) for game, _ in games + lobbies)
        if asked or not (games or is_astray):
            return await _inform(work, message.user_id, games, asked)
        if seen.is_empty and not unreadable:
            hint = "I found no orders in that. Type them, or send a text file. Say help for examples."
            return [Said(text=hint, refusal=True)]
        is_in_time = len(games) == 1 and not is_astray and _in_time(*games[0], message.id, message.sent_at)
        if not is_in_time:
            await _require_room_to_hold(work, message, len(text))
        row.typed, row.attached, row.unreadable = message.typed, attached, unreadable
        if is_astray:
            row.held = True
            return [held_from_lost_turn(row.id, games + lobbies)]
        if is_in_time:
            return [*helped, await _apply(*games[0], row, message.written_at)]
        row.held = True
        return [*helped, Held(message_id=row.id, offers=await offers(games))]
    except Refusal as refusal:
        if row.window_id is None:
            row.typed = row.attached = ""
        meant_for = [pair for pair in games if row.window_id in (None, pair[0].window.id)]
        why = await submitting.refused_whole(meant_for if len(meant_for) == 1 else (), refusal)
        return [Said(text=why, refusal=True)]


async def _require_room_to_hold(work: Work, message: Incoming, size: int) -> None:
    others = (DirectMessage.user_id == message.user_id) & DirectMessage.held & (DirectMessage.id != message.id)
    recent = DirectMessage.written_at.between(message.written_at - timedelta(seconds=59.999), message.written_at)
    length = func.length(DirectMessage.typed) + func.length(DirectMessage.attached)
    count, held = (
        await work.session.execute(select(func.count().filter(recent), func.sum(length)).where(others))
    ).one()
    submitting.require_pace(count)
    if (held or 0) + size > _MOST_HELD:
        raise Refusal("That was not kept: I hold too many of your messages already. Use /orders, or their buttons.")


def _in_time(game: Game, seat: Seat, message_id: int, sent_at: datetime | None = None) -> bool:
    """Whether the player knew that this window was the open one."""
    window = game.window
    if not game.awaits(seat):
        return False
    if seat.briefed_for_window == window.id and message_id > (seat.briefing_message_id or 0):
        return True
    is_first = window.previous_id is None or seat.joined_in_window == window.id
    return is_first and (sent_at is None or sent_at >= max(window.opened_at, seat.since))


async def _apply(game: Game, seat: Seat, row: DirectMessage, sent_at: datetime) -> Receipt:
    text = "\n".join(filter(None, (row.attached, row.typed)))
    receipt = await submitting.submit(game, seat, text, row.id, sent_at, [Refused(**each) for each in row.unreadable])
    # What was typed stays, to compare with an edit. An edit of free text is read whole, so it needs the file too.
    if not game.free_text:
        row.attached = ""
    row.window_id, row.held = game.window.id, False
    return receipt


async def _take_edit(work: Work, row: DirectMessage, window_id: int, message: Incoming) -> list[Notice]:
    window = await work.session.get_one(Window, window_id)
    game = await game_by_id(work, window.campaign_id)
    if window.phase is not Phase.OPEN:
        raise Refusal(f"That message was for turn {window.turn}, which has closed, so your edit changed nothing.")
    if in_lost_turn(game.campaign, message.id, message.written_at):
        raise Refusal(f"You edited that after turn {window.turn} had first closed, so your edit changed nothing.")
    seat = await game.seat_of(message.user_id)
    if seat is None:
        raise Refusal("You no longer hold that side, so your edit changed nothing.")
    if game.free_text:
        return [await _rewrite(game, seat, row, message)]
    changed = changed_lines(row.typed, message.typed)
    seen = await glanced(work, changed, free_text=False)
    if seen.asks:
        row.typed = message.typed
        return await _inform(work, message.user_id, [(game, seat)], seen.asks)
    if seen.is_empty:
        row.typed = message.typed
        return [Said(text="Taking a line out of a message changes nothing. Send a new order, or say clear.")]
    remark = "I read only the lines that your edit changed."
    receipt = await submitting.submit(game, seat, changed, row.id, message.written_at, remarks=[remark])
    row.typed = message.typed
    return [help_for([(game, seat)]), receipt] if seen.wants_help else [receipt]


async def _rewrite(game: Game, seat: Seat, row: DirectMessage, message: Incoming) -> Receipt:
    """An edit of free text replaces its message."""
    text = rewritten(f"{row.attached}\n{row.typed}", f"{row.attached}\n{message.typed}").strip()
    receipt = await submitting.submit(game, seat, text, row.id, message.written_at)
    row.typed = message.typed
    remark = "Your edit changed nothing." if receipt.refused else "Your edit replaces that message."
    return receipt.model_copy(update={"remarks": (remark, *receipt.remarks)})


async def _inform(work: Work, user_id: int, games: list[tuple[Game, Seat]], asked: set[Word]) -> list[Notice]:
    answers: list[Notice] = [help_for(games)] if Word.HELP in asked else []
    if asked == {Word.HELP}:
        return answers
    for game, seat in games:
        if game.awaits(seat):
            answers.append(await submitting.standing(game, seat))
        elif offer(game, seat).early:
            answers.append(Said(text=f"Your side has nothing to order in {game.campaign.name} until I brief you."))
        else:
            answers.append(Said(text=f"Your orders for turn {game.window.turn} of {game.campaign.name} are locked."))
    return answers if games else [*answers, Said(text=await _why_not_playing(work, user_id), refusal=True)]


async def _why_not_playing(work: Work, user_id: int) -> str:
    latest = select(Campaign).join(Seat).where(Seat.user_id == user_id, Seat.seating == Seating.SEATED)
    campaign = await work.session.scalar(latest.order_by(Campaign.stage == Stage.ENDED, Seat.id.desc()).limit(1))
    if campaign is None:
        return NOT_PLAYING
    if campaign.stage is Stage.LOBBY:
        return f"{campaign.name} has not started, so I saved nothing. I will brief you here when it does."
    return f"The war in {campaign.name} is over for your side, so I saved nothing."
