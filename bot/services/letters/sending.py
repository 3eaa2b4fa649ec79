"""Sending letters: straight to their readers, or to the moderators who hold them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import func, select

from bot.rules import limits, proof
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.reading.addressees import To
from bot.rules.reading.addressing import Written
from bot.rules.reading.messages import is_blank
from bot.services.core import files
from bot.services.core.game import Game
from bot.services.core.notices import Notice
from bot.services.letters.notices import LetterSent, LetterShown, ModeratorPlays
from bot.services.letters.writers import THE_UMPIRE, Writer, impartial, names_in
from bot.storage.desk_models import Fate, Letter, LetterCopy, Role, Use
from bot.storage.models import Seating

_FATES = {Fate.HELD: "It waits for you.", Fate.DELIVERED: "It has been passed on.", Fate.LOST: "It was lost."}


async def send(
    writer: Writer, letters: Sequence[Written], source_id: int, at: datetime, *, with_files: bool = True
) -> list[Notice]:
    """Send a message's letters with its held files, and return the receipts. A refusal comes before any change."""
    game = writer.game
    enclosed = await files.held(game.work, source_id) if with_files else ()
    readers = [await writer.readers(each.to) for each in letters]
    for each in letters:
        check_size("That letter", len(each.text.encode()), limits.LETTER_BYTES)
        if is_blank(each.text) and not enclosed:
            raise Refusal("That letter is empty. Write it in the same message as its address.")
    await _require_pace(writer, len(letters), at)
    await files.claim(game, enclosed, Use.LETTER)
    answers: list[Notice] = []
    for number, (each, to) in enumerate(zip(letters, readers, strict=True)):
        letter = Letter(
            campaign_id=game.campaign.id,
            source_id=source_id,
            number=number,
            user_id=writer.user_id,
            side=writer.side,
            to_sides=list(to.sides),
            to_umpire=to.umpire,
            turn=game.window.turn,
            written_at=at,
            fate=Fate.ASKING,
            text=each.text,
        )
        game.work.session.add(letter)
        await game.work.session.flush()
        answers.append(await doubt_about(game, letter) or await dispatch(writer, letter, await game.moderators()))
    return answers


async def _require_pace(writer: Writer, more: int, at: datetime) -> None:
    game = writer.game
    recent = func.count().filter(Letter.written_at.between(at - timedelta(seconds=59.999), at))
    this_turn = func.count().filter((Letter.campaign_id == game.campaign.id) & (Letter.turn == game.window.turn))
    counts = (await game.work.session.execute(select(recent, this_turn).where(Letter.user_id == writer.user_id))).one()
    if counts[0] + more > limits.LETTERS_A_MINUTE:
        raise Refusal(f"The limit is {limits.LETTERS_A_MINUTE} letters a minute. Wait a moment, then send it again.")
    if counts[1] + more > limits.LETTERS_A_TURN:
        raise Refusal(f"The limit is {limits.LETTERS_A_TURN} letters a turn.")


async def moderators_who_play(game: Game) -> dict[int, int]:
    moderators, seats = await game.moderators(), await game.seats(Seating.SEATED, Seating.NEXT_TURN)
    return {seat.user_id: seat.side for seat in seats if seat.user_id in moderators}


async def doubt_about(game: Game, letter: Letter) -> ModeratorPlays | None:
    """Return the question to ask first, if a moderator who would read a letter plays a side."""
    if not letter.to_umpire:
        return None
    playing = {user: side for user, side in (await moderators_who_play(game)).items() if user != letter.user_id}
    if not playing:
        return None
    return ModeratorPlays(
        campaign=game.ref,
        source_id=letter.source_id,
        number=letter.number,
        text=letter.text,
        sides=game.names_of(sorted(set(playing.values()))),
        has_others=bool(set(await game.moderators()) - {letter.user_id, *playing}),
        seal=proof.digest(sorted(playing.items()))[:8],
    )


async def dispatch(writer: Writer, letter: Letter, moderators: Iterable[int]) -> LetterSent:
    """Put a letter on its way. A held one's receipt is made now, so it cannot show what becomes of it."""
    game, seats = writer.game, await writer.game.seats()
    own = [seat.user_id for seat in seats if seat.side == writer.side] or [writer.user_id]
    await _copy(game, letter, own, Role.SENT)
    if letter.to_umpire:
        await _copy(game, letter, [user for user in moderators if user != writer.user_id], Role.UMPIRE)
    is_held, reached = writer.is_held and bool(letter.to_sides), set()
    if is_held:
        letter.fate = Fate.HELD
        await _copy(game, letter, await impartial(game), Role.HOLDS)
    else:
        reached = await deliver(game, letter)
    with_dms = {seat.side for seat in seats if not seat.dms_closed}
    return LetterSent(
        campaign=game.ref,
        got=names_in(game, To(tuple(sorted(reached)), letter.to_umpire)),
        held_for=game.names_of(letter.to_sides if is_held else ()),
        refused=game.names_of(side for side in letter.to_sides if side not in reached and not is_held),
        closed=game.names_of(sorted(reached - with_dms)),
        has_files=bool(await files.came_with(game, letter.source_id, Use.LETTER)),
    )


async def deliver(game: Game, letter: Letter) -> set[int]:
    """Give a letter to its sides' players, but for those who refuse it. Return the sides that got it."""
    letter.fate, letter.due_turn = Fate.DELIVERED, None
    seats = [seat for seat in await game.seats() if seat.side in letter.to_sides and letter.side not in seat.refuses]
    await _copy(game, letter, [seat.user_id for seat in seats], Role.GOT)
    return {seat.side for seat in seats}


async def deliver_waiting(game: Game, fate: Fate) -> None:
    """Deliver the letters that were delayed until this turn, or those that are still held."""
    ours = select(Letter).where(Letter.campaign_id == game.campaign.id, Letter.fate == fate).order_by(Letter.id)
    for letter in (await game.work.session.scalars(ours)).all():
        if (letter.due_turn or 0) <= game.window.turn:
            await deliver(game, letter)


async def _copy(game: Game, letter: Letter, people: Sequence[int], role: Role) -> None:
    game.work.session.add_all(LetterCopy(letter_id=letter.id, user_id=user, role=role) for user in people)
    if role is not Role.SENT and people:
        notice = await shown(game, letter, role)
        for user in people:
            await game.work.tell(user, notice, game.campaign)


async def shown(game: Game, letter: Letter, role: Role) -> LetterShown:
    holds = role is Role.HOLDS
    return LetterShown(
        campaign=game.ref,
        author=letter.user_id,
        source_id=letter.source_id,
        number=letter.number,
        side_id=letter.side,
        sender=THE_UMPIRE if letter.side is None else game.names_of([letter.side])[0],
        to=names_in(game, To(tuple(letter.to_sides), letter.to_umpire)),
        turn=letter.turn,
        text=letter.text,
        files=files.refs(await files.came_with(game, letter.source_id, Use.LETTER)),
        role=role.value,
        fate=fate_of(letter) if holds else "",
        is_settled=not holds or letter.fate not in (Fate.HELD, Fate.DELAYED),
    )


def fate_of(letter: Letter) -> str:
    return _FATES.get(letter.fate, f"It arrives when turn {letter.due_turn} opens.")
