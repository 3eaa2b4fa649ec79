"""Asking for a seat, taking it, and giving it up. Every way into a side goes through `admit`."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.rules.errors import Refusal
from bot.services.campaigns import consent
from bot.services.campaigns.notices import JoinRequest
from bot.services.clock.due_times import turn_length
from bot.services.clock.pauses import announce_deadline
from bot.services.core.game import Game
from bot.services.core.notices import NOBODY, Said, SideStatus
from bot.services.core.recording import note_act
from bot.services.core.transactions import Duty
from bot.services.orders.computer import set_computer
from bot.services.orders.sheets import take_side_out
from bot.services.sheets.keepers import has_seen_sheets
from bot.services.turns.opening import announce_seat, brief
from bot.storage.models import Phase, Player, Seat, Seating, Stage, Window

HOLDING = (Seating.SEATED, Seating.NEXT_TURN)
_SUBSTITUTES_SHARE = 4


async def new_seat(game: Game, user_id: int, side: int, replaces: Sequence[int] | None = None) -> Seat:
    """Make a seat that is asked for or, with `replaces`, one that a moderator offers."""
    await _require_no_secrets_read(game, user_id)
    seat = Seat(
        campaign_id=game.campaign.id,
        user_id=user_id,
        side=side,
        seating=Seating.ASKING if replaces is None else Seating.INVITED,
        replaces=replaces,
        since=game.work.now,
    )
    game.work.session.add(seat)
    await game.work.session.flush()
    return seat


async def admit(game: Game, seat: Seat, *, welcomed: bool = False) -> None:
    """Seat someone who wants the seat, or ask those who must agree first. `welcomed` is the side's own agreement."""
    await _require_open(game, seat)
    seats, name = await game.seats(*Seating), game.sides[seat.side]
    seat.seating = Seating.ASKING
    for other in seats:
        if other.user_id == seat.user_id and other is not seat and other.seating is not Seating.SEATED:
            vacate(game, other)
    if keepers := await consent.keepers_of_secrets(game, seat.user_id, seat.side):
        staying = teammates_for(seat, seats)
        how = "beside its players" if staying else "in place of its players" if holders(seats, seat.side) else "alone"
        wish = consent.ToSit(seat_id=seat.id, beside=tuple(mate.id for mate in staying))
        await consent.ask(game, seat.user_id, wish, f"change sides, and play {name} {how}.", *keepers)
    elif teammates_for(seat, seats) and not welcomed:
        await game.work.announce(game.campaign, join_request(game, seat, seats))
    else:
        await _take(game, seat, seats)


async def admit_as_agreed(game: Game, wish: consent.ToSit) -> None:
    seats = await game.seats(*Seating)
    seat = next(seat for seat in seats if seat.id == wish.seat_id)
    if seat.seating is not Seating.ASKING or {mate.id for mate in teammates_for(seat, seats)} - set(wish.beside):
        raise Refusal("The seats have changed since that was asked, so I changed nothing.")
    await _require_open(game, seat)
    await _take(game, seat, seats)


async def turn_away(game: Game, seat_id: int) -> None:
    for seat in await game.seats(Seating.ASKING):
        if seat.id == seat_id:
            vacate(game, seat)
            declined = Said(text=f"was not let into {game.sides[seat.side]}.", about=seat.user_id, ping=(seat.user_id,))
            await game.work.announce(game.campaign, declined)


def join_request(game: Game, seat: Seat, seats: Sequence[Seat]) -> JoinRequest:
    side = SideStatus(name=game.sides[seat.side], players=tuple(mate.user_id for mate in teammates_for(seat, seats)))
    return JoinRequest(campaign=game.ref, seat_id=seat.id, user_id=seat.user_id, side=side)


def holders(seats: Sequence[Seat], side: int) -> list[Seat]:
    return [seat for seat in seats if seat.side == side and seat.seating in HOLDING]


def teammates_for(seat: Seat, seats: Sequence[Seat]) -> list[Seat]:
    """List the side's players who would stay if this seat were taken."""
    return [other for other in holders(seats, seat.side) if other.id not in (seat.id, *(seat.replaces or ()))]


def vacate(game: Game, seat: Seat) -> None:
    if seat.seating is Seating.SEATED:
        seat.left_in_turn = game.latest.turn if game.latest else None
    seat.seating = Seating.LEFT
    # The turn may have been waiting for this player's unread DMs.
    game.work.wakes.add(Duty.TURNS)


async def unseat(game: Game, seats: Sequence[Seat]) -> None:
    """Take seats away, and tell those who held them."""
    for seat in seats:
        if seat.seating in HOLDING:
            side, campaign = game.sides[seat.side], game.campaign
            gone = Said(text=f"no longer plays {side}.", about=seat.user_id, ping=(seat.user_id,))
            note_act(game, gone.text).user_id = seat.user_id
            await game.work.announce(campaign, gone)
            # Their next DM could otherwise be meant for this campaign, and be read for another.
            await game.work.tell(seat.user_id, Said(text=f"You no longer play {side} in {campaign.name}."), campaign)
        vacate(game, seat)


def require_playing(game: Game, side: int) -> None:
    if side not in game.situation.playing:
        raise Refusal(f"{game.sides[side]} is out of the war.")


async def _require_no_secrets_read(game: Game, user_id: int) -> None:
    if not game.has_umpires:
        return
    past = await game.work.session.scalars(select(Window.moderators).where(Window.campaign_id == game.campaign.id))
    if user_id in await game.moderators() or any(user_id in moderators for moderators in past):
        raise Refusal("This campaign's umpires see its secrets, so anyone who is or has been one cannot hold a side.")


async def _require_open(game: Game, seat: Seat) -> None:
    game.require_live()
    require_playing(game, seat.side)
    await _require_no_secrets_read(game, seat.user_id)
    if seat.side in game.campaign.computer_sides and seat.replaces is None:
        raise Refusal(f"The computer plays {game.sides[seat.side]}. A moderator can seat a player with /mod seat.")


async def _take(game: Game, seat: Seat, seats: Sequence[Seat]) -> None:
    """Seat someone now, or next turn if they may have held another side in this one."""
    work, campaign, name = game.work, game.campaign, game.sides[seat.side]
    insert = work.transactions.database.insert(Player).values(user_id=seat.user_id)
    await work.session.execute(insert.on_conflict_do_nothing())
    if seat.replaces is not None:
        note_act(game, f"took {name}, at a moderator's invitation.").user_id = seat.user_id
        await set_computer(game, seat.side, plays=False)
        await unseat(game, [other for other in seats if other.id in seat.replaces])
    this_turn = [other for other in seats if other.seating is Seating.SEATED or _left_this_turn(game, other)]
    own = [other for other in this_turn if other.user_id == seat.user_id]
    other_sides = [other for other in own if other.side != seat.side]
    # An erasure keeps nothing to know its person by, so whoever asks for a seat might be them.
    erased = [other for other in this_turn if other.user_id == NOBODY and other.side != seat.side]
    if campaign.stage is Stage.RUNNING and (other_sides or erased):
        seat.seating = Seating.NEXT_TURN
        why = "" if other_sides else " Another side's player erased their data this turn, and I cannot tell who it was."
        await work.announce(campaign, Said(text=f"will play {name} from the next turn.{why}", about=seat.user_id))
        return
    for other in other_sides:
        vacate(game, other)
    is_alone = not any(other.side == seat.side and other.seating is Seating.SEATED for other in seats)
    seat.seating, seat.since, seat.joined_in_window = Seating.SEATED, work.now, campaign.window_id
    text, remark = f"plays {name}.", ""
    if game.latest is None and len(game.sides) > 1:
        sides = await game.side_statuses()
        is_full = all(sides[side].players or sides[side].computer for side in game.situation.playing)
        remark = " Every side has a player, so the moderator can start." * is_full
    if await has_seen_sheets(game, seat.user_id):
        text += " They have seen every side's sheet."
    elif _is_first_of_a_late_side(game, seat, seats):
        # The next turn's opening names them.
        note_act(game, text).user_id = seat.user_id
        return
    await announce_seat(game, seat, text, remark)
    if game.latest and game.awaits(seat):
        if is_alone:
            await take_side_out(game, seat.side)
        # Leaving and coming back is no way to put a deadline off.
        if is_alone and not own:
            await _give_time(game, name)
        await brief(game, seat)


def _is_first_of_a_late_side(game: Game, seat: Seat, seats: Sequence[Seat]) -> bool:
    """Say whether a seat is taken between turns, on a side that nobody has held."""
    others = [other for other in seats if other.side == seat.side and other is not seat]
    is_between_turns = game.latest is not None and game.latest.phase is Phase.RESOLVED
    return is_between_turns and not any(other.left_in_turn or other.seating in HOLDING for other in others)


async def _give_time(game: Game, side_name: str) -> None:
    """Move the deadline, if a substitute would have less than a quarter of a turn."""
    window, now, paused_at = game.window, game.work.now, game.campaign.paused_at
    least = turn_length(window.opened_at, game.campaign) / _SUBSTITUTES_SHARE
    if window.deadline - (max(paused_at, window.clock_set_at) if paused_at else now) < least:
        window.deadline = now + least
        why = f"{side_name} has a new player, who gets a quarter of a turn to give orders."
        note_act(game, why)
        await announce_deadline(game, why)


def _left_this_turn(game: Game, seat: Seat) -> bool:
    """Say whether the seat was given up in the current turn, or in a later one that has been undone."""
    return game.latest is not None and (seat.left_in_turn or 0) >= game.latest.turn
