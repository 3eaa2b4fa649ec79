"""Storing a change to the sheets or the roster, and telling only those whom it concerns.

No change takes back a side's Ready, since everyone can see who is in.
"""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import exists, select

from bot.rules import amending, proof, set_up
from bot.rules.amending import Request
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, MODERATORS, UMPIRE, reaches, side_audience
from bot.rules.side_sheets import Amendment, Giving, HasSheets
from bot.rules.states import NewState
from bot.rules.text import listed
from bot.services.campaigns.setting_up import set_up_of, store_set_up
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import worked_out
from bot.services.core.notices import Said
from bot.services.core.recording import record_act
from bot.services.orders.sheets import take_back_ready
from bot.services.sheets import keepers
from bot.services.sheets.notices import KEEP_SEAT, SheetsChanged, out_of_the_war
from bot.services.turns.edit_entries import next_salt, record_edit
from bot.services.turns.locking import require_dms_read
from bot.services.turns.opening import brief
from bot.storage.models import Phase, RecordEntry, Seat

_BLIND = "Part of that is private to another side, so I cannot show you what came of it."
_BETWEEN_TURNS = "I tell nobody until the next turn opens, but a player who looks can already see it."


async def amend(game: Game, actor: Actor, request: Request) -> SheetsChanged:
    """Make a moderator's change, in the lobby or in play."""
    game.require_live()
    if await keepers.is_lobby_umpire(game, actor.user_id):
        await keepers.make_keeper(game, actor.user_id)
    viewer, before = await keepers.viewer_of_sheets(game, actor.user_id), replace(game)
    if game.latest:
        await require_dms_read(game)
        made = await _make(game, actor, viewer, request)
        await _follow_roster(game, before, actor.user_id)
        await _tell_sides(game, before, made)
    else:
        made = await _make_in_lobby(game, actor, viewer, request)
    remarks = [*made.meant.remarks, *_roster_remarks(game, before, await game.seats())]
    if game.latest and game.window.phase is Phase.RESOLVED:
        remarks.append(_BETWEEN_TURNS)
    if viewer == UMPIRE and await keepers.make_keeper(game, actor.user_id):
        remarks.append(keepers.keeping_explained(game))
    if made.meant.is_blind:
        return SheetsChanged(headline="Sent.", changes=(made.act,), remarks=(_BLIND, *remarks))
    return SheetsChanged(headline="Done.", changes=made.for_maker, remarks=tuple(remarks))


async def give(game: Game, actor: Actor, giving: Giving) -> SheetsChanged:
    game.require_current(None)
    if (seat := await game.seat_of(actor.user_id)) is None:
        raise Refusal("Only a side's player can give from its counters. A moderator uses /mod edit.")
    if game.window.phase in (Phase.HELD, Phase.FAILED):
        raise Refusal("This turn waits to be resolved. Try again when its report is posted.")
    made = await _make(game, actor, seat.side, giving)
    for other in await game.seats():
        if other.side in made.for_sides and other is not seat:
            news = SheetsChanged(headline=f"{game.campaign.name}: {made.act}", changes=made.for_sides[other.side])
            await game.work.tell(other.user_id, news, game.campaign)
    return SheetsChanged(headline=made.act, changes=made.for_sides[seat.side])


async def outlast_undo(game: Game, before: Game) -> None:
    """Put back what an undo must leave, and tell the players whose sides it has taken out of play."""
    if not isinstance(game.kind, HasSheets):
        return
    if kept := await game.ask_whole(amending.outlasting_undo, before.stored):
        await _record(game, *kept, salt="")
    for seat in await game.seats():
        if seat.side in before.situation.playing and seat.side not in game.situation.playing:
            text = f"After an undo, {game.sides[seat.side]} is not in play in {game.campaign.name}. {KEEP_SEAT}"
            await game.work.tell(seat.user_id, Said(text=text), game.campaign)


async def _make(game: Game, actor: Actor, viewer: int | None, request: Request) -> Amendment:
    """Make a change in play, once for each request, however often Discord delivers it."""
    mark = proof.digest(["request", actor.request_id])
    edits = (RecordEntry.campaign_id == game.campaign.id) & (RecordEntry.type == "edit")
    if await game.work.session.scalar(select(exists().where(edits, RecordEntry.salt == mark))):
        raise Refusal("That went through the first time, so I did not do it again. /sheet show has the figures.")
    game.require_not_resolving()
    salt = next_salt(game)
    made, state = await game.ask_whole(amending.amended, viewer, request, salt)
    entry = await _record(game, made, state, salt)
    # An export names each entry's maker, which would show who had made a gift.
    entry.salt, entry.user_id = mark, None if isinstance(request, Giving) else actor.user_id
    return made


async def _record(game: Game, made: Amendment, state: NewState, salt: str) -> RecordEntry:
    readers = [seat for seat in await game.seats() if reaches(made.audience, side_audience(seat.side))]
    audience = EVERYONE if made.audience == EVERYONE else MODERATORS
    return await record_edit(game, made.meant.edit, made.act, state, audience, salt, readers)


async def _make_in_lobby(game: Game, actor: Actor, viewer: int | None, request: Request) -> Amendment:
    old = await set_up_of(game)
    made, _ = await game.ask_whole(amending.amended, viewer, request, "")
    await store_set_up(game, await worked_out(game.work, set_up.restated, old, made.state, slow=game.is_large))
    game.work.changed.add(game.campaign)
    if made.audience == EVERYONE:
        await record_act(game, actor, f"changed the set-up. {made.act}", post=False)
    return made


def _comings_and_goings(game: Game, before: Game) -> tuple[list[int], list[int]]:
    now, then = game.situation.playing, before.situation.playing
    return [side for side in now if side not in then], [side for side in then if side not in now]


async def _follow_roster(game: Game, before: Game, by: int) -> None:
    """Tell a side that it is out. In an open turn, also change who is awaited, and say so."""
    (came, went), work, campaign = _comings_and_goings(game, before), game.work, game.campaign
    if (came or went) and game.takes_orders:
        await take_back_ready(game, ())
        news = [f"brought {listed(game.sides[side] for side in came)} into this turn"] * bool(came)
        news += [f"put {listed(game.sides[side] for side in went)} out of the war"] * bool(went)
        await work.announce(campaign, Said(text=f"{listed(news)}.", about=by))
    # Those who played the turn that has closed are told with its results.
    told_later = (await game.at(after_id)).situation.playing if (after_id := game.window.after_id) else ()
    for seat in await game.seats():
        if seat.side in went and seat.side not in told_later:
            told = out_of_the_war(game.sides[seat.side], campaign.name, mid_turn=game.takes_orders)
            await work.tell(seat.user_id, told, campaign)
        elif seat.side in came:
            await brief(game, seat)


async def _tell_sides(game: Game, before: Game, made: Amendment) -> None:
    """Tell each side what changed on its sheet, unless a briefing is coming that will show it."""
    if game.window.phase not in (Phase.OPEN, Phase.FAILED):
        return
    for seat in await game.seats():
        if seat.side in made.for_sides and seat.side in set(before.situation.playing) & set(game.situation.playing):
            news = SheetsChanged(
                headline=f"The moderator changed your sheet in {game.campaign.name}.",
                changes=made.for_sides[seat.side],
                remarks=("Your orders stand, and so does your Ready if you gave it.",),
            )
            await game.work.tell(seat.user_id, news, game.campaign)


def _roster_remarks(game: Game, before: Game, seats: Sequence[Seat]) -> list[str]:
    came, _ = _comings_and_goings(game, before)
    empty = [game.sides[side] for side in came if all(seat.side != side for seat in seats)]
    return [
        f"Nobody plays {listed(empty)} yet. A player can /campaign join, or you can invite one with /mod seat."
    ] * bool(empty)
