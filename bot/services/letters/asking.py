"""Reading a DM for letters in each of its writer's campaigns, and asking when it could mean more than one thing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select

from bot.rules import limits, proof
from bot.rules.errors import Refusal
from bot.rules.reading.addressees import To
from bot.rules.reading.addressing import Mail, Written, may_be_mail, read_mail
from bot.rules.text import listed
from bot.services.core import files
from bot.services.core.giving_way import worked_out
from bot.services.core.transactions import Work
from bot.services.letters.notices import LetterOrOrders, Part, Possible
from bot.services.letters.writers import THE_UMPIRE, Writer, names_in, writers
from bot.services.orders.drafts import is_long
from bot.services.orders.notices import Offer
from bot.storage.desk_models import Letter
from bot.storage.models import DirectMessage

UMPIRE_CHOICE = "umpire"


class Answering(NamedTuple):
    """The sender of the letter that a DM answers, with Discord's own Reply."""

    campaign_id: int
    to: To


async def mail_of(writer: Writer, text: str) -> Mail | None:
    game = writer.game
    return await worked_out(
        game.work, read_mail, text, game.sides, writer.side, game.style.own_words, slow=is_long(text)
    )


async def _knows_addresses(writer: Writer) -> bool:
    """Say whether someone has lately sent a side a letter by DM, and so has seen what an address does."""
    theirs = select(Letter.id).join(DirectMessage, DirectMessage.id == Letter.source_id)
    theirs = theirs.where(Letter.user_id == writer.user_id, ~Letter.to_umpire)
    return bool(await writer.game.work.session.scalar(theirs.limit(1)))


async def readings_of(work: Work, user_id: int, text: str, answers: Answering | None) -> list[tuple[Writer, Mail]]:
    """List the campaigns in which a text could be a letter. If its address fits in some, list only those."""
    if len(text) > limits.ORDERS_BYTES or not (answers or may_be_mail(text)):
        return []
    theirs = await writers(work, user_id)
    found = [(writer, mail) for writer in theirs if (mail := await mail_of(writer, text))]
    if answers and not found:
        return [(each, _as_answer(text, answers.to)) for each in theirs if each.game.campaign.id == answers.campaign_id]
    if any(mail.may_name_a_place for _, mail in found) and not await _knows_addresses(found[0][0]):
        found = [
            (writer, replace(mail, is_clear=mail.is_clear and not mail.may_name_a_place)) for writer, mail in found
        ]
    return [(writer, mail) for writer, mail in found if mail.letters[0].to] or found


def _as_answer(text: str, to: To) -> Mail:
    # People also reply to the last message that they got, whatever they have to say. So this is never clear.
    return Mail((Written(to, text.strip()),), "", text.strip(), is_clear=False, may_name_a_place=False)


async def mail_sealed(writer: Writer, text: str, seal: str) -> Mail | None:
    """Return the reading of a text that its writer was asked about, if it can still be read so."""
    readers = (To(umpire=True), *(To((side,)) for side in range(len(writer.game.sides))))
    possible = [mail] if (mail := await mail_of(writer, text)) else (_as_answer(text, to) for to in readers)
    return next((each for each in possible if seal_of(each) == seal), None)


def seal_of(mail: Mail) -> str:
    return proof.digest(repr((mail.letters, mail.orders, mail.whole)))[:8]


def keeps_files_for_orders(writer: Writer, mail: Mail) -> bool:
    """Say whether a DM's files stay with its orders. If they could be a secret part of those, they do."""
    return bool(mail.orders) and writer.game.style.own_words


async def question(
    message_id: int, readings: Sequence[tuple[Writer, Mail]], problem: str, offers: tuple[Offer, ...]
) -> LetterOrOrders:
    has_files = bool(await files.held(readings[0][0].game.work, message_id))
    possible = [await _possible(writer, mail, problem, has_files) for writer, mail in readings]
    return LetterOrOrders(message_id=message_id, readings=tuple(possible), offers=offers)


async def _possible(writer: Writer, mail: Mail, problem: str, has_files: bool) -> Possible:
    game, choices = writer.game, []
    try:
        for letter in mail.letters:
            if letter.to:
                await writer.readers(letter.to)
    except Refusal as refusal:
        problem = problem or str(refusal)
    if not mail.letters[0].to:
        choices = [(game.sides[side], str(side)) for side in game.situation.playing if side != writer.side]
        choices += [(THE_UMPIRE, UMPIRE_CHOICE)] * (writer.seat is not None)
    goes_with = "every letter" if mail.letters[1:] else "the letter"
    return Possible(
        campaign=game.ref,
        seal=seal_of(mail),
        letters=tuple(Part(to=listed(names_in(game, each.to)), text=each.text) for each in mail.letters),
        orders=mail.orders,
        problem=problem,
        choices=tuple(choices),
        files_go_with=("the orders" if keeps_files_for_orders(writer, mail) else goes_with) * has_files,
    )
