"""Taking back a resolved turn. It is never quiet, and a moderator who plays cannot do it alone."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Select, exists, select

from bot.rules import amending
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.kind import side_audience
from bot.rules.side_sheets import HasSheets
from bot.rules.states import as_it_was_stored
from bot.services.campaigns import consent
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import Said
from bot.services.core.recording import append_entry
from bot.services.core.transactions import Duty, Transactions
from bot.services.sheets.amending import outlast_undo
from bot.services.sheets.keepers import has_private_sheets, viewer_of_sheets
from bot.services.sheets.notices import ConfirmUndoOfSheets
from bot.services.turns import phases
from bot.services.turns.notices import ConfirmUndo, ReplayWaiting
from bot.services.turns.opening import open_window
from bot.services.turns.reports import was_seated
from bot.services.turns.rules_changes import tell_of_new_rules
from bot.storage.models import Campaign, Phase, RecordEntry, Seating, Sheet, Stage, Window

_MOVED_ON = "The campaign has moved on since then, so I undid nothing."
_REVIVES = " That brings the campaign back from its end."


class Undo:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def ask(self, actor: Actor) -> ConfirmUndo | ConfirmUndoOfSheets:
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            first, *later = await _last_turn(game)
            question = ConfirmUndo(
                campaign=game.ref,
                window_id=game.window.id,
                turn=first.turn,
                has_secrets=game.secrets.until_the_end and not has_private_sheets(game),
                has_results=any(window.at_table for window in (*later, game.window) if window.turn == first.turn),
                revives=game.campaign.stage is Stage.ENDED,
            )
            changes = await _sheets_taken_back(game, first, await viewer_of_sheets(game, actor.user_id))
            return ConfirmUndoOfSheets(question=question, changes=changes) if changes else question

    @gives_way
    async def request(self, actor: Actor, campaign_id: int, window_id: int, turn: int, how: consent.ToUndo) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            _require_unchanged(game, window_id)
            windows = await _last_turn(game)
            if windows[0].turn != turn:
                raise Refusal(_MOVED_ON)
            unsealed = exists().where(Sheet.window_id.in_([window.id for window in windows]), Sheet.salt.is_(None))
            if how.same_orders and await work.session.scalar(select(unsealed)):
                raise Refusal(
                    "That turn was imported without its secret orders, so it can be reopened but not replayed."
                )
            why, voters = await _voters(game, actor.user_id, windows)
            if not why or not voters:
                return await _undo(game, actor.user_id, windows, how)
            then = (
                "replay it with the same orders and dice after an edit"
                if how.same_orders
                else "play it again with new dice"
            )
            then = "replay its orders, with its battles to be settled again" if how.new_results else then
            wants = f"undo turn {turn}, and {then}.{_REVIVES * (game.campaign.stage is Stage.ENDED)}"
            await consent.ask(game, actor.user_id, how, wants, why, voters)
        return Said(text=f"{why}, so I have asked every other side to agree.")


async def _sheets_taken_back(game: Game, first: Window, viewer: int | None) -> tuple[str, ...]:
    if not isinstance(game.kind, HasSheets):
        return ()
    return await (await game.at(first.before_id)).ask_whole(amending.taken_back, game.stored, viewer)


async def undo_as_agreed(game: Game, how: consent.ToUndo) -> None:
    await _undo(game, None, await _last_turn(game), how)


async def wants_new_results(game: Game) -> bool:
    """Say whether the turn that is being replayed was undone in order to settle its battles again."""
    undos = select(RecordEntry.entry).where(RecordEntry.campaign_id == game.campaign.id, RecordEntry.type == "undo")
    latest = await game.work.session.scalar(undos.order_by(RecordEntry.number.desc()).limit(1))
    return bool(latest and latest.get("new_results"))


def _require_unchanged(game: Game, window_id: int) -> None:
    if game.window.id != window_id:
        raise Refusal(_MOVED_ON)


async def _last_turn(game: Game) -> Sequence[Window]:
    """Return the resolved windows of the latest turn that has any, or refuse if they cannot be undone now."""
    campaign = game.campaign
    game.require_compared()
    if campaign.secrets_published:
        raise Refusal("This campaign's secrets have been published, and nobody can unlearn them. It cannot be undone.")
    game.require_not_resolving()
    latest = await _latest_resolved(game)
    if campaign.stage is Stage.ENDED:
        await _require_channel_free(game)
    windows = _resolved(game).where(Window.turn == latest.turn)
    return (await game.work.session.scalars(windows.order_by(Window.step))).all()


async def _require_channel_free(game: Game) -> None:
    live = select(Campaign.id).where(Campaign.channel_id == game.campaign.channel_id, Campaign.stage != Stage.ENDED)
    if await game.work.session.scalar(live):
        raise Refusal("Another campaign has this channel now.")


async def _latest_resolved(game: Game) -> Window:
    if latest := await game.work.session.scalar(_resolved(game).order_by(Window.id.desc()).limit(1)):
        return latest
    raise Refusal("No turn has been resolved, so there is nothing to undo.")


def _resolved(game: Game) -> Select[Window]:
    return select(Window).where(Window.campaign_id == game.campaign.id, Window.phase == Phase.RESOLVED)


async def _voters(game: Game, user_id: int, windows: Sequence[Window]) -> tuple[str | None, consent.Voters]:
    """Say why the sides must agree, and who answers for each. Those who played the turn do, even if replaced since."""
    played = await game.original_of(windows[0])
    why = await consent.stake_of(game, {*await game.moderators(), *played.moderators, *game.window.moderators})
    held = await consent.held_since(game, played.turn)
    then = [seat for seat in held if not seat.gone and was_seated(seat, played)]
    now = [seat for seat in held if seat.seating is Seating.SEATED]
    voters = {}
    for side in sorted({seat.side for seat in held}):
        seats = [seat for seat in then if seat.side == side] or [seat for seat in now if seat.side == side]
        if seats and all(seat.user_id != user_id for seat in seats):
            voters[side] = seats
    return why, voters


async def _undo(game: Game, by: int | None, windows: Sequence[Window], wish: consent.ToUndo) -> Said:
    """Take the windows back. `by` is None when the sides have agreed to it."""
    campaign, first, latest, same_orders = game.campaign, windows[0], game.window, wish.same_orders
    starts = [*(window.before_id for window in windows[1:]), campaign.snapshot_id]
    was_edited = starts != [window.after_id for window in windows]
    had_orders = latest.phase in (Phase.OPEN, Phase.FAILED) and not latest.at_table
    # Whether private sheets have changed is a secret too.
    had_sheets, before = has_private_sheets(game) or await _sheets_taken_back(game, first, None), replace(game)
    was_over, campaign.request = campaign.stage is Stage.ENDED, None
    discarded = commitment(latest.seed) if phases.discard(game) else None
    for window in windows:
        phases.move(game, window, Phase.UNDONE)
    game.stored = (await game.at(first.before_id)).stored
    campaign.stage, campaign.snapshot_id, campaign.missed_turns = Stage.RUNNING, first.before_id, 0
    sealed = await game.ask_whole(as_it_was_stored, game.stored)
    sealed = sealed | {"new_results": True} if wish.new_results else sealed
    entry = append_entry(game, "undo", turn=first.turn, replay=same_orders, discarded=discarded, **sealed)
    entry.snapshot_id, entry.user_id = first.before_id, by
    await outlast_undo(game, before)

    how = (
        "It will be replayed with the same orders and dice."
        if same_orders
        else "It reopens with new dice and no orders."
    )
    how = "Its orders stand, and its battles are to be settled again." if wish.new_results else how
    lost = f" Orders saved for turn {latest.turn} are discarded unread." if had_orders else ""
    if had_sheets:
        lost += " The sheets and the sides are as they were when it closed. Any later edits and gifts are undone too."
    elif was_edited:
        lost += " Edits made since its first orders closed are undone too."
    what = (f"undid turn {first.turn}." if by else f"Turn {first.turn} is undone.") + _REVIVES * was_over
    players = tuple(seat.user_id for seat in await game.seats())
    await game.work.announce(campaign, Said(text=f"{what} {how}{lost}", about=by, ping=players))
    if same_orders:
        await replay(game, first, wait=not wish.new_results)
    else:
        await open_window(game, first.turn)
    return Said(text=f"Turn {first.turn} is undone. {how}")


async def replay(game: Game, original: Window, *, wait: bool) -> None:
    """Make a new window with an old one's seed and orders. With `wait`, the moderator can edit before it resolves."""
    work, campaign = game.work, game.campaign
    await tell_of_new_rules(game)
    window = Window(
        campaign_id=campaign.id,
        previous_id=game.window.id,
        replays_id=original.id,
        turn=original.turn,
        step=original.step,
        is_brief=original.is_brief,
        at_table=original.at_table,
        phase=Phase.HELD if wait else Phase.LOCKED,
        due_at=None if wait else work.now,
        seed=original.seed,
        opened_at=work.now,
        clock_set_at=work.now,
        deadline=work.now,
        closing=original.closing,
        closed_at=work.now,
        before_id=campaign.snapshot_id,
        moderators=original.moderators,
    )
    work.session.add(window)
    await work.session.flush()
    for old in await work.session.scalars(select(Sheet).where(Sheet.window_id == original.id)):
        audience = side_audience(old.side)
        work.session.add(
            Sheet(window_id=window.id, side=old.side, draft=old.draft, salt=old.salt, hash=old.hash, audience=audience)
        )
    campaign.window_id, game.latest = window.id, window
    work.wakes.add(Duty.TURNS)
    if wait:
        await work.announce(campaign, ReplayWaiting(turn=game.turn_ref, moderators=await game.moderators()))
