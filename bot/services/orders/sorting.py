"""Sorting a DM into what can be answered at once, what must be held, and orders for one side's open window."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache

from sqlalchemy import func, select

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import Refused
from bot.rules.reading.edited import edited
from bot.rules.reading.enclosures import whole_text
from bot.rules.reading.styles import LINES, MESSAGES, Style
from bot.rules.text import fold
from bot.services.campaigns.seats import set_muted, which_to_leave
from bot.services.core import files
from bot.services.core.game import Game
from bot.services.core.loading import game_by_id, playing
from bot.services.core.notices import Notice, Said
from bot.services.core.transactions import Work
from bot.services.delivery.old_dms import DAYS_KEPT, is_forgotten
from bot.services.delivery.restoring import held_from_lost_turn, in_lost_turn, restored_lobbies
from bot.services.letters.asking import Answering, question, readings_of
from bot.services.letters.sending import send
from bot.services.orders.drafts import glanced, is_long
from bot.services.orders.enclosing import enclose
from bot.services.orders.notices import Held
from bot.services.orders.questions import answer_questions, help_for, offers
from bot.services.orders.sheets import require_pace
from bot.services.orders.submitting import Given
from bot.services.tools.rolls import dm_rolls, only_rolls
from bot.storage.models import DirectMessage, Phase, Seat, Window
from bot.uploads import Upload

_FRESH = timedelta(minutes=1)
_LEAVE = re.compile(r"(?:campaign )?leave(?: (?:the |this )?(?:campaign|game)| (.+))?")
_LONGEST_LEAVE = 2 * limits.NAME_LENGTH
_MOST_HELD = limits.MIB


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
    uploads: tuple[Upload, ...] = ()
    answers: Answering | None = None

    @property
    def written_at(self) -> datetime:
        return self.edited_at or self.sent_at

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.id}|{self.typed}".encode()).hexdigest()

    def is_fresh(self, now: datetime) -> bool:
        """Say whether it was only just sent, and so is not worth looking up."""
        return self.edited_at is None and now - self.sent_at < _FRESH


@dataclass
class Sorted:
    typed: str
    """What was typed, without its rolls."""
    attached: str
    answers: list[Notice] = field(default_factory=list)
    orders: Given | None = None
    has_files: bool = False
    """Whether the store holds pictures or other files for it."""


async def sort(work: Work, row: DirectMessage, message: Incoming) -> Sorted:
    pile = Sorted(message.typed, row.attached if row.held or row.window_id else message.attached)
    try:
        if row.is_letter:
            raise Refusal("That message was a letter, so your edit changed nothing. Send a new message.")
        message = await _hold_files(work, row, message, pile)
        if answer := await _about_the_writer(work, row, message):
            pile.answers.append(answer)
            return pile
        if await _sort_letter(work, row, message, pile):
            return pile
        games = await playing(work, message.user_id)
        # Where a line could be someone's own words, it must not be taken for anything else.
        style = MESSAGES if any(game.style is MESSAGES for game, _ in games) else LINES
        if _take_rolls(work, row, message, style, pile):
            return pile
        if row.window_id:
            await _sort_edit(work, row, row.window_id, message, pile)
        else:
            await _sort_orders(work, row, message, games, style, pile)
    except Refusal as refusal:
        pile.answers.append(Said(text=str(refusal), refusal=True))
    return pile


def mark_taken(row: DirectMessage, game: Game, typed: str, attached: str) -> None:
    """Keep what an edit of the DM will be compared with. Own words are read again whole, so their file stays too."""
    row.typed, row.attached = typed, attached if game.style.own_words else ""
    row.window_id, row.held = game.window.id, False


def is_in_time(game: Game, seat: Seat, message_id: int, sent_at: datetime | None = None) -> bool:
    """Say whether the player knew that this window was the open one."""
    window = game.window
    if not game.awaits(seat):
        return False
    if seat.briefed_for_window == window.id and message_id > (seat.briefing_message_id or 0):
        return True
    is_first = window.previous_id is None or seat.joined_in_window == window.id
    return is_first and (sent_at is None or sent_at >= max(window.opened_at, seat.since))


async def _hold_files(work: Work, row: DirectMessage, message: Incoming, pile: Sorted) -> Incoming:
    """Store a DM's files until it is known what they are for. Return the DM, with any refused as unreadable."""
    try:
        stored = await files.hold(work, message.user_id, message.id, message.uploads)
    except Refusal as refusal:
        refused = (Refused(each.name, str(refusal)) for each in message.uploads)
        return replace(message, uploads=(), unreadable=(*message.unreadable, *refused))
    pile.has_files = bool(stored or (row.held and await files.held(work, message.id)))
    return message


async def _sort_letter(work: Work, row: DirectMessage, message: Incoming, pile: Sorted) -> bool:
    """Send a DM that is plainly a letter, or hold one that may be. Return whether it was either."""
    text = whole_text(pile.typed, pile.attached)
    if not (readings := await readings_of(work, message.user_id, text, message.answers)):
        return False
    if row.window_id:
        if await readings_of(work, message.user_id, whole_text(row.typed, row.attached), message.answers):
            return False
        raise Refusal("That message is saved as orders, so your edit changed nothing. Send a letter as a new message.")
    unreadable = [Refused(**each) for each in row.unreadable] if row.held else message.unreadable
    problem = unreadable[0].reason if unreadable else ""
    (writer, mail), *others = readings
    # What was read back after a restore may have been sent already.
    is_astray = in_lost_turn(writer.game.campaign, message.id, message.written_at)
    if mail.is_clear and not (others or problem or pile.attached or is_astray):
        try:
            pile.answers += await send(writer, mail.letters, row.id, message.written_at)
        except Refusal as refusal:
            problem = str(refusal)
        else:
            row.is_letter, row.held, row.typed, row.attached = True, False, "", ""
            return True
    await _hold(work, row, message, pile, unreadable)
    pile.answers.append(await question(row.id, readings, problem, await offers(await playing(work, message.user_id))))
    return True


async def _about_the_writer(work: Work, row: DirectMessage, message: Incoming) -> Notice | None:
    """Answer a DM that is only `mute`, `unmute` or `leave`, which are for no one campaign."""
    if message.edited_at and not (row.window_id or row.held) and await is_forgotten(work, message.sent_at):
        raise Refusal(f"That message is over {DAYS_KEPT} days old, so your edit changed nothing.")
    said = "" if message.attached or len(message.typed) > _LONGEST_LEAVE else fold(message.typed)
    if said in ("mute", "unmute"):
        return await set_muted(work, message.user_id, muted=said == "mute")
    if row.window_id or (leaving := _LEAVE.fullmatch(said)) is None:
        return None
    choice = await which_to_leave(work, message.user_id)
    return choice if leaving[1] in (None, *(fold(campaign.name) for campaign in choice.campaigns)) else None


def _take_rolls(work: Work, row: DirectMessage, message: Incoming, style: Style, pile: Sorted) -> bool:
    """Roll the lines that start with `roll`, and take them out. Returns whether the DM held nothing else."""
    if style.own_words and (message.attached or pile.has_files or row.window_id or not only_rolls(message.typed)):
        return False
    # Cached, so that a seed is drawn only for a message that rolls.
    dice = cache(work.transactions.throwaway_dice)
    rolled, pile.typed = dm_rolls(message.typed, lambda sides: dice().stream("roll")(sides))
    was_orders = bool(row.held or row.window_id)
    # Mending an order is no reason to roll the dice beside it again.
    pile.answers += [] if was_orders else rolled
    return bool(rolled) and not (fold(pile.typed) or message.attached or message.unreadable or was_orders)


async def _sort_orders(
    work: Work, row: DirectMessage, message: Incoming, games: list[tuple[Game, Seat]], style: Style, pile: Sorted
) -> None:
    unreadable = [Refused(**each) for each in row.unreadable] if row.held else message.unreadable
    row.held, row.typed, row.attached, row.unreadable = False, "", "", []
    text = whole_text(pile.typed, pile.attached)
    seen = await glanced(work, text, style)
    lobbies = [] if games and message.is_fresh(work.now) else await restored_lobbies(work, message.user_id)
    is_astray = any(in_lost_turn(game.campaign, message.id, message.written_at) for game, _ in games + lobbies)
    if (asked := set() if unreadable or pile.has_files else seen.asks) or not (games or is_astray):
        pile.answers += await answer_questions(work, message.user_id, games, asked)
        return
    if seen.is_empty and not (unreadable or pile.has_files):
        raise Refusal("I found no orders in that. Type them, or send a text file. Say help for examples.")
    if seen.wants_help:
        pile.answers.append(help_for(games))
    if len(games) == 1 and not is_astray and is_in_time(*games[0], message.id, message.sent_at):
        if pile.has_files:
            pile.attached, refused = await enclose(*games[0], row.id, pile.attached)
            text, unreadable = whole_text(pile.typed, pile.attached), [*unreadable, *refused]
        pile.orders = Given(*games[0], text, row.id, message.written_at, unreadable)
        return
    await _hold(work, row, message, pile, unreadable)
    if is_astray:
        pile.answers.append(held_from_lost_turn(row.id, games + lobbies))
    else:
        pile.answers.append(Held(message_id=row.id, offers=await offers(games)))


async def _sort_edit(work: Work, row: DirectMessage, window_id: int, message: Incoming, pile: Sorted) -> None:
    window = await work.session.get_one(Window, window_id)
    game = await game_by_id(work, window.campaign_id)
    if window.phase is not Phase.OPEN and game.window.turn == window.turn and game.window.step > window.step:
        raise Refusal(
            f"That was for turn {window.turn}'s first orders, which are locked, so your edit changed nothing."
        )
    if window.phase is not Phase.OPEN:
        raise Refusal(f"That message was for turn {window.turn}, which has closed, so your edit changed nothing.")
    if in_lost_turn(game.campaign, message.id, message.written_at):
        raise Refusal(f"You edited that after turn {window.turn} had first closed, so your edit changed nothing.")
    seat = await game.seat_of(message.user_id)
    if seat is None:
        raise Refusal("You no longer hold that side, so your edit changed nothing.")
    versions = (row.typed, pile.typed, row.attached)
    text, remarks = await game.ask(seat.side, edited, seat.side, *versions, slow=is_long(*versions))
    seen = await glanced(work, text, game.style)
    # Own words that an edit takes out are gone. An order for a unit stands until another replaces it.
    if game.style.own_words or not (seen.asks or seen.is_empty):
        pile.answers += [help_for([(game, seat)])] if seen.wants_help else []
        pile.orders = Given(game, seat, text, row.id, message.written_at, about_the_edit=remarks)
        return
    row.typed = pile.typed
    if seen.asks:
        pile.answers += await answer_questions(work, message.user_id, [(game, seat)], seen.asks)
    else:
        pile.answers.append(
            Said(text="Taking a line out of a message changes nothing. Send a new order, or say clear.")
        )


async def _hold(work: Work, row: DirectMessage, message: Incoming, pile: Sorted, unreadable: Sequence[Refused]) -> None:
    """Keep a DM until its writer says what it is for, or refuse if they have no room left."""
    text = whole_text(pile.typed, pile.attached)
    check_size("That message", len(text.encode()), limits.ORDERS_BYTES)
    others = (DirectMessage.user_id == message.user_id) & DirectMessage.held & (DirectMessage.id != message.id)
    recent = DirectMessage.written_at.between(message.written_at - timedelta(seconds=59.999), message.written_at)
    length = func.length(DirectMessage.typed) + func.length(DirectMessage.attached)
    found = await work.session.execute(select(func.count().filter(recent), func.sum(length)).where(others))
    count, held = found.one()
    require_pace(count)
    if (held or 0) + len(text) > _MOST_HELD:
        raise Refusal("That was not kept: I hold too many of your messages already. Use /orders, or their buttons.")
    row.held, row.typed, row.attached, row.unreadable = True, pile.typed, pile.attached, list(map(asdict, unreadable))
