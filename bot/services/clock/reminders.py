"""Reminding late players, granting them grace, and pausing a campaign when everyone has gone quiet."""

from collections.abc import Sequence
from datetime import timedelta

from bot.rules.text import listed
from bot.services.clock.due_times import reminder_times
from bot.services.clock.lengths import in_words
from bot.services.clock.notices import NewDeadline, Reminder
from bot.services.core.game import Game
from bot.services.core.notices import Said
from bot.services.core.recording import note_act
from bot.services.orders.drafts import Draft
from bot.storage.models import Player, Sheet

_MISSES_BEFORE_PAUSE = 2
_UNWATCHED_TURNS = 30


async def remind(game: Game) -> None:
    """Remind the players whose sides are not in, if a reminder is due. Those that fell due together are sent as one."""
    work, window = game.work, game.window
    due = sum(moment <= work.now for moment in reminder_times(game))
    window.reminders += due
    if not due or window.deadline <= work.now:
        return
    sides = await game.side_statuses()
    for seat in await game.seats():
        if sides[seat.side].state != "waiting" or (await work.session.get_one(Player, seat.user_id)).muted:
            continue
        reminder = Reminder(
            turn=game.turn_ref, side=sides[seat.side].name, ping=seat.user_id if seat.dms_closed else None
        )
        if seat.dms_closed:
            await work.announce(game.campaign, reminder)
        else:
            await work.tell(seat.user_id, reminder, game.campaign)


async def grant_grace(game: Game) -> bool:
    """Extend a deadline once for the sides that are not in, if the campaign has a grace period. Say whether it did."""
    window, grace = game.window, timedelta(seconds=game.campaign.grace_seconds)
    if window.had_grace or not grace:
        return False
    late = [side.name for side in await game.side_statuses() if side.state == "waiting" and side.players]
    if not late:
        return False
    window.had_grace, window.deadline = True, game.work.now + grace
    why = f"The deadline has passed. I will wait {in_words(grace)} more for {listed(late)}."
    await game.work.announce(game.campaign, NewDeadline(turn=game.turn_ref, why=why))
    return True


async def count_misses(game: Game, sheets: Sequence[Sheet]) -> None:
    """Count the turns that nobody played, and pause the campaign after too many in a row.

    A turn with saved orders is not missed, and nor is one in which a side said Ready without any. Under fog
    a pause would show that the enemy had sent nothing, so only being in counts, which everyone can see.
    """
    campaign, window = game.campaign, game.window
    if window.replays_id:
        return
    by_people = [sheet for sheet in sheets if sheet.side not in campaign.computer_sides]
    drafts, is_veiled = [Draft.model_validate(sheet.draft) for sheet in by_people], game.secrets.are_kept_by_many
    was_in = any(sheet.in_at and window.closed_at and sheet.in_at <= window.closed_at for sheet in by_people)
    if not drafts:
        campaign.missed_turns += not campaign.paused_at
    elif was_in if is_veiled else any(draft.entries or draft.said_ready for draft in drafts):
        campaign.missed_turns = 0
    elif not campaign.paused_at and window.closed_at and window.closed_at >= window.deadline:
        campaign.missed_turns += 1
    if campaign.missed_turns >= (_MISSES_BEFORE_PAUSE if drafts else _UNWATCHED_TURNS):
        campaign.missed_turns, campaign.paused_at = 0, game.work.now
        why = (
            f"{'No side has been in' if is_veiled else 'Nobody has sent orders'} for two turns"
            if drafts
            else f"The computer has played {_UNWATCHED_TURNS} turns alone"
        )
        text = f"{why}, so I have paused the campaign. A moderator can /turn resume it."
        note_act(game, text)
        await game.work.announce(campaign, Said(text=text, ping=await game.moderators()))
