"""Asking the sides to agree to what a moderator who plays may not do alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy import select

from bot.rules.kind import Edit
from bot.services.core.game import Game
from bot.services.core.notices import NOBODY, CampaignRef, Fields, Notice, Person, SideStatus
from bot.services.core.recording import author_of, note_act
from bot.services.sheets.keepers import has_seen_sheets
from bot.storage.models import Phase, Seat, Seating, Submission, Window

Voters = Mapping[int, Sequence[Seat]]
"""For each side that must agree, the seats of those who can answer for it."""

HAS_PLAYED = "A moderator has played in this campaign"
_MAY_HAVE_PLAYED = "A player erased their data, and I cannot tell whether they moderate now"


class ToUndo(Fields):
    what: Literal["undo"] = "undo"
    same_orders: bool
    new_results: bool = False


class ToEdit(Fields):
    what: Literal["edit"] = "edit"
    edit: Edit
    change: str


class ToSit(Fields):
    what: Literal["seat"] = "seat"
    seat_id: int
    beside: tuple[int, ...]
    """The seats that it would share the side with."""


class Request(Fields):
    """A request for the sides' consent, as `Campaign.request` holds it.

    A campaign has one at a time, and it lapses when its window closes.
    """

    number: int
    """The number of its entry in the record, which says who asked."""
    window: int
    phase: Phase
    wish: Annotated[ToUndo | ToEdit | ToSit, Field(discriminator="what")]
    wants: str
    why: str
    waiting: tuple[tuple[int, tuple[int, ...]], ...]
    """Each side that has not answered, with the seats that can answer for it."""


class ConsentAsked(Notice, tag="ConsentAsked"):
    campaign: CampaignRef
    number: int
    by: Person
    wants: str
    why: str
    sides: tuple[SideStatus, ...]


async def ask(game: Game, user_id: int, wish: ToUndo | ToEdit | ToSit, wants: str, why: str, voters: Voters) -> None:
    """Ask the sides in the channel. `wants` follows "wants to", and `why` says why they are asked."""
    entry = note_act(game, f"asked to {wants}")
    entry.user_id = user_id
    waiting = tuple((side, tuple(seat.id for seat in seats)) for side, seats in voters.items())
    window = game.window
    request = Request(
        number=entry.number, window=window.id, phase=window.phase, wish=wish, wants=wants, why=why, waiting=waiting
    )
    game.campaign.request = request.model_dump(mode="json")
    await game.work.announce(game.campaign, await asking(game, request))


def open_request(game: Game) -> Request | None:
    """Return the request that can still be answered."""
    if not game.campaign.request:
        return None
    request = Request.model_validate(game.campaign.request)
    return request if (request.window, request.phase) == (game.window.id, game.window.phase) else None


async def asking(game: Game, request: Request) -> ConsentAsked:
    people = {seat.id: seat.user_id for seat in await game.seats(*Seating) if not seat.gone}
    return ConsentAsked(
        campaign=game.ref,
        number=request.number,
        by=await author_of(game, request.number) or NOBODY,
        wants=request.wants,
        why=request.why,
        sides=tuple(
            SideStatus(name=game.sides[side], players=tuple(dict.fromkeys(filter(None, map(people.get, seats)))))
            for side, seats in request.waiting
        ),
    )


async def stake_of(game: Game, moderators: Collection[int], *, except_side: int | None = None) -> str | None:
    """Say why these moderators have a stake in the war, if one has ever held a side or given a side's orders."""
    session, ours = game.work.session, Window.campaign_id == game.campaign.id
    orders = select(Submission.user_id, Submission.side).join(Window).where(ours, ~Window.at_table).distinct()
    played = [(user_id or NOBODY, side) for user_id, side in await session.execute(orders)]
    played += [(seat.user_id, seat.side) for seat in await held_since(game, 1)]
    players = {user_id for user_id, side in played if side != except_side}
    if players.intersection(moderators):
        return HAS_PLAYED
    # An erasure takes its person off every window's list, so whoever is on the first one was never erased.
    first = await session.scalar(select(Window.moderators).where(ours).order_by(Window.id).limit(1))
    return _MAY_HAVE_PLAYED if NOBODY in players and set(moderators) - set(first or ()) else None


async def held_since(game: Game, turn: int) -> list[Seat]:
    """List the seats that are held now, or were in that turn or a later one."""
    seats = await game.seats(*Seating)
    return [seat for seat in seats if seat.seating is Seating.SEATED or (seat.left_in_turn or 0) >= turn]


async def keepers_of_secrets(game: Game, user_id: int, joining: int | None = None) -> tuple[str, Voters] | None:
    """Return why this person needs consent to see more hidden forces, or to join a side, and who must give it.

    Return None if no consent is needed.
    """
    if game.latest is None or not game.secrets.until_the_end:
        return None
    is_moderator = user_id in (*await game.moderators(), *game.window.moderators)
    why = await stake_of(game, [user_id], except_side=joining) if is_moderator else None
    if not why and joining is not None and await has_seen_sheets(game, user_id):
        why = "They have seen every side's sheet"
    # Someone who was unseated this turn still answers, or unseating them would be a way round.
    others = [seat for seat in await held_since(game, game.window.turn) if seat.user_id != user_id and not seat.gone]
    if joining is None and (own := await game.seat_of(user_id)):
        others = [seat for seat in others if seat.side != own.side]
    voters = {
        side: [seat for seat in others if seat.side == side and seat.seating is Seating.SEATED]
        or [seat for seat in others if seat.side == side]
        for side in sorted({seat.side for seat in others})
    }
    return (why, voters) if why and voters else None
