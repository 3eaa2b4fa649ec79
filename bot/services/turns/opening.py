"""Opening a window: a new seed, empty sheets, the board for the channel and a briefing for each player."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Integer, bindparam, exists, func, select

from bot.rules.dice.stream import commitment
from bot.rules.kind import Orders, side_audience
from bot.rules.outcomes import Screens
from bot.rules.text import listed
from bot.services.campaigns.notices import Teammates
from bot.services.clock.due_times import deadline_from, reschedule, schedule, turn_length
from bot.services.clock.notices import NewDeadline
from bot.services.core.game import Game, statuses
from bot.services.core.loading import game_by_id
from bot.services.core.notices import Notice, Said
from bot.services.core.recording import note_act
from bot.services.core.transactions import Address, Work, outgoing_values
from bot.services.delivery.lost_channels import check_soon
from bot.services.letters.sending import deliver_waiting
from bot.services.orders.computer import put_computer_in
from bot.services.orders.sheets import ALLOWANCE_A_TURN, last_turns_orders, last_turns_orders_of
from bot.services.results.offering import offer_contests
from bot.services.turns.issuing import Release, release
from bot.services.turns.maps import forget_lost_sides, maps_for
from bot.services.turns.notices import Briefing, Opening
from bot.services.turns.rules_changes import tell_of_new_rules
from bot.storage.desk_models import Fate, Letter, RulingDraft
from bot.storage.models import Phase, Seat, Seating, Sheet, Window

_NOTICEABLY_LATE = timedelta(minutes=10)
_OURS = bindparam("campaign", type_=Integer)
_SPENT = (
    select(Sheet.side, func.max(Sheet.spent))
    .join(Window)
    .where(Window.campaign_id == _OURS, Window.turn >= bindparam("since"))
    .group_by(Sheet.side)
)
_WAITS_FOR_A_TURN = select(
    exists().where(RulingDraft.campaign_id == _OURS)
    | exists().where(Letter.campaign_id == _OURS, Letter.fate == Fate.DELAYED)
    | exists().where(Window.campaign_id == _OURS, Window.phase == Phase.DISCARDED, Window.seed_released_at.is_(None))
)
"""Whether a new turn has anything to release or deliver. Few have, and this asks in one statement."""


async def open_window(
    game: Game, turn: int, step: int = 0, news: str | None = None, screens: Screens | None = None
) -> None:
    """Open a window and brief its players. One that was just resolved gives `news`, its headline, and `screens`."""
    work, campaign, previous = game.work, game.campaign, game.latest
    await tell_of_new_rules(game)
    if previous is None:
        check_soon(work, campaign)
    seats = await game.seats(Seating.SEATED, Seating.NEXT_TURN)
    if previous and not step and not await _has_shown_secrets(game, turn):
        await _change_sides(game, seats)
    seats = [seat for seat in seats if seat.seating is Seating.SEATED]
    window = Window(
        campaign_id=campaign.id,
        previous_id=previous.id if previous else None,
        turn=turn,
        step=step,
        is_brief=game.situation.is_brief,
        at_table=game.situation.at_table,
        seed=campaign.next_seed or work.transactions.seeds(),
        opened_at=work.now,
        clock_set_at=work.now,
        moderators=list(await game.moderators()),
        before_id=campaign.snapshot_id,
    )
    window.deadline = deadline_from(work.now, campaign, window)
    window.reminders = previous.reminders if previous and window.is_brief else 0
    goes_on = previous if previous and previous.at_table and step and previous.phase is Phase.RESOLVED else None
    if goes_on:
        window.deadline = max(window.deadline, goes_on.deadline)
    elif window.at_table:
        window.deadline, window.reminders = work.now + turn_length(work.now, campaign), 0
    work.session.add(window)
    await work.session.flush()
    game.latest = window
    # These are read before anything else changes, since each statement first writes all that has.
    spent = await _still_spent(game) if previous else {}
    last_turns = await last_turns_orders_of(game, {seat.id: seat.side for seat in seats if game.awaits(seat)})
    has_more = news is None or await work.session.scalar(_WAITS_FOR_A_TURN, {"campaign": campaign.id})
    campaign.window_id, campaign.next_seed = window.id, None

    awaited = game.situation.awaited
    sheets = [
        Sheet(window_id=window.id, side=side, audience=side_audience(side), spent=spent.get(side, 0))
        for side in awaited
    ]
    work.session.add_all(sheets)
    put_computer_in(game, sheets)
    schedule(game, sheets)

    if screens is None or any(seat.side not in screens.briefings for seat in seats if game.awaits(seat)):
        screens = await game.screens(set(campaign.computer_sides) - {seat.side for seat in seats})
    forget_lost_sides(game)
    released = Release()
    if previous and turn > previous.turn and has_more:
        released = await release(game, with_edits=news is None)
        await deliver_waiting(game, Fate.DELAYED)
    opening = Opening(
        turn=game.turn_ref,
        sides=statuses(game, seats, sheets),
        board=None if news else screens.board,
        has_board=bool(screens.board.sections),
        commitment=commitment(window.seed),
        goal=screens.goal,
        rulings=released.rulings,
        changes=released.changes,
        maps=() if step else maps_for(game, None),
    )
    briefings = [_briefing(game, seat, screens, last_turns[seat.id], news) for seat in seats if game.awaits(seat)]
    await work.queue_all([_opens(game, Address(False, campaign.channel_id), opening), *briefings])
    if window.at_table:
        await offer_contests(game, goes_on)


async def opening_again(game: Game) -> Opening:
    """Announce the open window once more, with its board, for a channel that lacks the first post."""
    board, sides, seal = await game.board(None), await game.side_statuses(), commitment(game.window.seed)
    return Opening(turn=game.turn_ref, sides=sides, board=board, has_board=bool(board.sections), commitment=seal)


async def brief(game: Game, seat: Seat) -> None:
    if game.awaits(seat):
        screens = await game.screens(set(game.situation.awaited) - {seat.side})
        await game.work.queue_all([_briefing(game, seat, screens, await last_turns_orders(game, seat.side, seat.id))])


def _briefing(game: Game, seat: Seat, screens: Screens, last_turn: Orders, news: str | None = None) -> dict[str, Any]:
    is_new = not last_turn or seat.briefed_for_window is None
    view, guide, goal, picture, repeatable = screens.briefings[seat.side]
    briefing = Briefing(
        turn=game.turn_ref,
        side=game.sides[seat.side],
        news=news,
        view=view,
        goal=goal,
        map=picture,
        maps=maps_for(game, seat.side),
        guide=guide if is_new else None,
        can_repeat=repeatable in last_turn.values() or bool(game.seen_by(seat.side).repeatable(last_turn)),
    )
    return _opens(game, Address(True, seat.user_id), briefing, seat.id)


def _opens(game: Game, address: Address, notice: Notice, seat_id: int | None = None) -> dict[str, Any]:
    """Make the outbox's row for a notice that announces the window."""
    about = {"campaign_id": game.campaign.id, "opens_window": game.window.id, "briefs_seat": seat_id}
    return outgoing_values(address, notice) | about


async def _still_spent(game: Game) -> dict[int, int]:
    """Say how much of each side's allowance is still used up, once this window has given some back."""
    spent = await game.work.session.execute(_SPENT, {"campaign": game.campaign.id, "since": game.window.turn - 1})
    return {side: max(0, most - ALLOWANCE_A_TURN) for side, most in spent}


async def _has_shown_secrets(game: Game, turn: int) -> bool:
    """Say whether this turn's hidden forces have been shown already, as they have if an undo brought it back."""
    if not game.secrets.until_the_end:
        return False
    opened = exists().where(Window.campaign_id == game.campaign.id, Window.turn >= turn)
    return bool(await game.work.session.scalar(select(opened)))


async def _change_sides(game: Game, seats: Sequence[Seat]) -> None:
    moving = [seat for seat in seats if seat.seating is Seating.NEXT_TURN]
    for seat in seats:
        if seat not in moving and any(new.user_id == seat.user_id for new in moving):
            seat.seating, seat.left_in_turn = Seating.LEFT, game.window.turn
    for seat in moving:
        seat.seating, seat.since = Seating.SEATED, game.work.now
        await announce_seat(game, seat, f"now plays {game.sides[seat.side]}.")


async def announce_seat(game: Game, seat: Seat, text: str, remark: str = "") -> None:
    """Record a new seat, and tell the channel and the side. The remark is only for the channel."""
    secrets = game.secrets
    left = await game.seats(Seating.LEFT)
    held = {old.side for old in left if old.user_id == seat.user_id and old.left_in_turn} - {seat.side}
    warning = " They can see its secrets." if game.latest and secrets.are_kept_by(seat.side) else ""
    if kept := [game.sides[side] for side in sorted(held) if secrets.are_kept_by(side)]:
        warning += f" They have played {listed(kept)}, and know what it knew."
    note_act(game, text + warning).user_id = seat.user_id
    await game.work.announce(game.campaign, Said(text=text + remark + warning, about=seat.user_id))
    if mates := [other.user_id for other in await game.seats() if other.side == seat.side and other is not seat]:
        for reader, others in ((seat.user_id, mates), *((mate, [seat.user_id]) for mate in mates)):
            news = Teammates(campaign=game.ref, side=game.sides[seat.side], others=tuple(others))
            await game.work.tell(reader, news, game.campaign)


async def opening_delivered(work: Work, window_id: int, message_id: int) -> None:
    """Note that a window was announced, which makes its deadline bind, and give back any time lost before that."""
    campaign_id = (await work.session.execute(select(Window.campaign_id).where(Window.id == window_id))).scalar_one()
    game = await game_by_id(work, campaign_id)
    window = game.window
    if window.id != window_id or window.opening_message_id:
        return
    window.opening_message_id = message_id
    if window.phase is not Phase.OPEN:
        return
    if work.now - window.clock_set_at > _NOTICEABLY_LATE:
        window.deadline = max(window.deadline, deadline_from(work.now, game.campaign, window))
        window.clock_set_at = work.now
        why = "I could not announce this turn on time, so you get the lost time back."
        await work.announce(game.campaign, NewDeadline(turn=game.turn_ref, why=why))
    await reschedule(game)
