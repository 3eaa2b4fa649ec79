"""Taking and leaving a side. No way of doing either shows anyone orders that were not written for them."""

from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.text import fold
from bot.services.actor import Actor
from bot.services.campaigns import set_scenario
from bot.services.computer import set_computer
from bot.services.erasing import NOBODY
from bot.services.game import Game, find_game, game_in, moderated_game
from bot.services.ledger import Duty, Ledger, Work
from bot.services.notices import Joined, JoinRequest, Said, SideStatus
from bot.services.opening import announce_seat, brief
from bot.storage.models import Player, Seat, Seating, Stage

_HOLDING = (Seating.SEATED, Seating.NEXT_TURN)


class Seats:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def side_names(self, actor: Actor) -> tuple[str, ...]:
        async with self._ledger.reading() as work:
            game = await game_in(work, actor.channel_id)
            return game.sides if game else ()

    async def join(self, actor: Actor, side: str | int, campaign_id: int | None = None) -> Joined:
        async with self._ledger.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            index = side if isinstance(side, int) else await _named_or_founded(game, side)
            _require_open_to_players(game, index)
            seats = await game.seats(*Seating)
            own = [seat for seat in seats if seat.user_id == actor.user_id and seat.seating is not Seating.LEFT]
            seat = next((seat for seat in own if seat.side == index), None)
            for other in own:
                if other is not seat and other.seating is not Seating.SEATED:
                    other.seating = Seating.LEFT
            if seat is None:
                seat = await _ask_for_seat(game, actor.user_id, index, seats)
            return Joined.model_validate(
                {"campaign": game.ref, "side": game.sides[index], "seating": seat.seating, "running": bool(game.latest)}
            )

    async def answer_request(self, actor: Actor, campaign_id: int, seat_id: int, *, welcome: bool) -> Said:
        async with self._ledger.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            seats = await game.seats(*Seating)
            asking = next((seat for seat in seats if seat.id == seat_id and seat.seating is Seating.ASKING), None)
            if asking is None:
                raise Refusal("That request has been answered or withdrawn.")
            side = game.sides[asking.side]
            holders = _holders(seats, asking.side)
            if holders and actor.user_id not in holders:
                raise Refusal(f"Only a player of {side} can answer that.")
            if not holders and actor.user_id != asking.user_id:
                raise Refusal(f"Nobody plays {side} now, so whoever asked can press this themselves.")
            if welcome:
                await take_seat(game, asking, seats)
            else:
                asking.seating = Seating.LEFT
                declined = Said(text=f"was not let into {side}.", about=asking.user_id, ping=(asking.user_id,))
                await work.announce(game.campaign, declined)
        return Said(text=f"They are on {side}." if welcome else "You declined.")

    async def seat_player(self, actor: Actor, side_name: str, user_id: int, *, teammate: bool) -> Said:
        """The moderator puts someone on a side: beside its players, or in their place."""
        async with self._ledger.writing() as work:
            game, side = await _moderated_side(work, actor, side_name)
            seats = await game.seats(*Seating)
            own = [seat for seat in seats if seat.user_id == user_id and seat.seating is not Seating.LEFT]
            held = next((seat for seat in own if seat.side == side and seat.seating in _HOLDING), None)
            await game.record(actor, f"changed who plays {game.sides[side]}.")
            await set_computer(game, side, plays=False)
            if not teammate:
                await _unseat(game, [seat for seat in seats if seat.side == side and seat is not held])
            for seat in own:
                if seat is not held and seat.seating is not Seating.SEATED:
                    vacate(game, seat)
            if held is None:
                await take_seat(game, await _new_seat(game, user_id, side), seats)
        return Said(
            text="Done. A new player never sees orders from before they were seated; those stand until replaced."
        )

    async def seat_computer(self, actor: Actor, side_name: str) -> Said:
        async with self._ledger.writing() as work:
            game, side = await _moderated_side(work, actor, side_name)
            await game.record(actor, f"handed {game.sides[side]} to the computer.")
            await _unseat(game, [seat for seat in await game.seats(*Seating) if seat.side == side])
            await set_computer(game, side, plays=True)
        return Said(text=f"The computer plays {game.sides[side]}. It sees no more than a player would.")

    async def mute(self, user_id: int, *, muted: bool) -> Said:
        async with self._ledger.writing() as work:
            return await set_muted(work, user_id, muted=muted)

    async def leave(self, actor: Actor) -> Said:
        async with self._ledger.writing() as work:
            game = await find_game(work, actor)
            game.require_live()
            own = [seat for seat in await game.seats(*Seating.live()) if seat.user_id == actor.user_id]
            if not own:
                raise Refusal("You hold no side in this campaign.")
            for seat in own:
                if seat.seating is Seating.SEATED:
                    left = Said(text=f"left {game.sides[seat.side]}.", about=seat.user_id)
                    await work.announce(game.campaign, left)
                vacate(game, seat)
            stands = " Orders that you saved this turn still stand." if game.latest else ""
            return Said(text=f"You have left {game.campaign.name}.{stands}")


async def _moderated_side(work: Work, actor: Actor, side_name: str) -> tuple[Game, int]:
    game = await moderated_game(work, actor)
    game.require_live()
    side = game.side_named(side_name)
    _require_playing(game, side)
    return game, side


async def _unseat(game: Game, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if seat.seating in _HOLDING:
            gone = Said(text=f"no longer plays {game.sides[seat.side]}.", about=seat.user_id, ping=(seat.user_id,))
            await game.work.announce(game.campaign, gone)
        vacate(game, seat)


async def set_muted(work: Work, user_id: int, *, muted: bool) -> Said:
    insert = work.ledger.database.insert(Player).values(user_id=user_id, muted=muted)
    await work.session.execute(insert.on_conflict_do_update(index_elements=[Player.user_id], set_={"muted": muted}))
    off = "Reminders are off, in all your campaigns. To get them back, DM me unmute, or use /campaign reminders."
    return Said(text=off if muted else "Reminders are on.")


def vacate(game: Game, seat: Seat) -> None:
    if seat.seating is Seating.SEATED:
        seat.left_in_turn = game.latest.turn if game.latest else None
    seat.seating = Seating.LEFT
    # The turn may have been waiting for this player's unread DMs.
    game.work.wakes.add(Duty.TURNS)


def _holders(seats: Sequence[Seat], side: int) -> tuple[int, ...]:
    return tuple(seat.user_id for seat in seats if seat.side == side and seat.seating in _HOLDING)


async def _named_or_founded(game: Game, name: str) -> int:
    is_new = game.latest is None and fold(name) not in map(fold, game.sides)
    if is_new and (more := game.kind.with_side(game.campaign.scenario, name)):
        await set_scenario(game, more)
    return game.side_named(name)


def _require_open_to_players(game: Game, side: int) -> None:
    _require_playing(game, side)
    if side in game.campaign.computer_sides:
        raise Refusal(f"The computer plays {game.sides[side]}. A moderator can seat a player with /mod seat.")


def _require_playing(game: Game, side: int) -> None:
    if side not in game.kind.playing(game.state):
        raise Refusal(f"{game.sides[side]} is out of the war.")


async def _new_seat(game: Game, user_id: int, side: int) -> Seat:
    work = game.work
    if game.moderators_see_secrets and user_id in await game.moderators():
        raise Refusal("This campaign's moderators read secret orders, so they cannot hold a side.")
    await work.session.execute(work.ledger.database.insert(Player).values(user_id=user_id).on_conflict_do_nothing())
    seat = Seat(campaign_id=game.campaign.id, user_id=user_id, side=side, seating=Seating.ASKING, since=work.now)
    work.session.add(seat)
    await work.session.flush()
    return seat


async def _ask_for_seat(game: Game, user_id: int, side: int, seats: Sequence[Seat]) -> Seat:
    work, seat = game.work, await _new_seat(game, user_id, side)
    if holders := _holders(seats, side):
        status = SideStatus(name=game.sides[side], players=holders)
        await work.announce(
            game.campaign, JoinRequest(campaign=game.ref, seat_id=seat.id, user_id=user_id, side=status)
        )
    else:
        await take_seat(game, seat, seats)
    return seat


async def take_seat(game: Game, seat: Seat, seats: Sequence[Seat]) -> None:
    """Seat someone now, or next turn if they may have held another side in this one."""
    _require_open_to_players(game, seat.side)
    work, campaign, name = game.work, game.campaign, game.sides[seat.side]
    other_sides = [
        other
        for other in seats
        if other.user_id == seat.user_id
        and other.side != seat.side
        and (other.seating is Seating.SEATED or _left_this_turn(game, other))
    ]
    if campaign.stage is Stage.RUNNING and (other_sides or _may_be_erased_opponent(game, seat, seats)):
        seat.seating = Seating.NEXT_TURN
        why = "" if other_sides else " Another side's player erased their data this turn, and I cannot tell who it was."
        await work.announce(campaign, Said(text=f"will play {name} from the next turn.{why}", about=seat.user_id))
        return
    for other in other_sides:
        vacate(game, other)
    seat.seating, seat.since, seat.joined_in_window = Seating.SEATED, work.now, campaign.window_id
    text = f"plays {name}."
    if (
        game.latest is None
        and len(game.sides) > 1
        and all(side.players or side.computer for side in await game.side_statuses())
    ):
        text += " Every side has a player, so the moderator can start."
    await announce_seat(game, seat, text)
    if game.latest:
        await brief(game, seat)


def _left_this_turn(game: Game, seat: Seat) -> bool:
    """Or in a later one, which has been undone."""
    return game.latest is not None and (seat.left_in_turn or 0) >= game.latest.turn


def _may_be_erased_opponent(game: Game, seat: Seat, seats: Sequence[Seat]) -> bool:
    """An erasure keeps nothing to know its person by, so whoever asks for a seat might be them."""
    return any(other.user_id == NOBODY and other.side != seat.side and _left_this_turn(game, other) for other in seats)
