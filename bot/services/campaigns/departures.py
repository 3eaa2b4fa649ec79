"""Taking someone out of a campaign for good, because they left the server or had their data erased."""

from sqlalchemy import delete, update

from bot.rules.optional import HasComputer
from bot.rules.text import listed
from bot.services.campaigns.seating import vacate
from bot.services.core.game import Game
from bot.services.core.notices import CampaignRef, MaybePerson, Notice, People, Said
from bot.services.core.recording import note_act
from bot.services.delivery.lost_channels import tell_players
from bot.services.orders.sheets import take_side_out
from bot.storage.models import Moderator, Seat, Seating, Stage

WORDS_GONE = "Anything that they wrote for this turn is gone, so the side is not in until it says ready."


class Departed(Notice, tag="Departed"):
    campaign: CampaignRef
    who: MaybePerson
    """The person who has gone, or None if their data was erased."""
    side: str | None
    side_is_empty: bool
    running: bool
    has_computer: bool
    moderated: bool
    moderators: People
    players: People
    words_gone: bool = False
    """Whether whatever they may have written for the open turn went with them."""


async def depart(game: Game, user_id: int, *, erased: bool) -> None:
    """Take someone out of a campaign. What others can see is the same whether or not they had sent orders."""
    work, campaign = game.work, game.campaign
    own = [seat for seat in await game.seats(*Seating.live()) if seat.user_id == user_id]
    held = next(
        (seat.side for seating in (Seating.SEATED, Seating.NEXT_TURN) for seat in own if seat.seating is seating), None
    )
    moderated = user_id in await game.moderators()
    words_gone = erased and game.style.own_words and game.is_open
    emptied = await _take_sides_out(game, user_id) if words_gone else set()
    for former in sorted(emptied - {held}):
        text = f"Someone who played {game.sides[former]} this turn has had their data erased. {WORDS_GONE}"
        await work.announce(campaign, Said(text=text))
    for seat in own:
        vacate(game, seat)
    await work.session.execute(
        update(Seat).where(Seat.campaign_id == campaign.id, Seat.user_id == user_id).values(gone=True)
    )
    await work.session.execute(
        delete(Moderator).where(Moderator.campaign_id == campaign.id, Moderator.user_id == user_id)
    )
    side = game.sides[held] if held is not None and held in game.situation.playing else None
    if campaign.stage is Stage.ENDED or not (side or moderated):
        return
    roles = [f"played {side}"] if side else []
    if moderated:
        roles.append("moderated")
    note_act(game, f"Someone who {listed(roles)} {'had their data erased' if erased else 'left the server'}.")
    seats, moderators = await game.seats(), await game.moderators()
    departed = Departed(
        campaign=game.ref,
        who=None if erased else user_id,
        side=side,
        side_is_empty=bool(side) and all(seat.side != held for seat in seats),
        running=campaign.stage is Stage.RUNNING,
        has_computer=isinstance(game.kind, HasComputer),
        moderated=moderated,
        moderators=moderators,
        players=tuple(seat.user_id for seat in seats),
        words_gone=held in emptied,
    )
    await work.announce(campaign, departed)
    if not moderators:
        await tell_players(game)


async def _take_sides_out(game: Game, user_id: int) -> set[int]:
    """Take out each side that the person has played in this turn, and return those sides."""
    played = {
        seat.side
        for seat in await game.seats(Seating.SEATED, Seating.LEFT)
        if seat.user_id == user_id and (seat.seating is Seating.SEATED or seat.left_in_turn == game.window.turn)
    }
    awaited = played & {sheet.side for sheet in await game.sheets()}
    for side in awaited:
        await take_side_out(game, side)
    return awaited
