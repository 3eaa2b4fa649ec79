"""The second of a close's two transactions: the state, events, record and notices go in together, or not at all."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, insert, select, update

from bot.rules import outcomes, proof
from bot.rules.dice.stream import commitment
from bot.rules.kind import EVERYONE, MODERATORS, Next, Secrets, reaches, side_audience
from bot.rules.outcomes import Outcome, Screens
from bot.services.clock.reminders import count_misses
from bot.services.core.game import Game
from bot.services.core.recording import append_entry
from bot.services.delivery.check_times import plan_check
from bot.services.orders.drafts import Draft
from bot.services.orders.enclosing import settle_files
from bot.services.results.tales import file_tales
from bot.services.turns import phases
from bot.services.turns.issuing import promise_next_seed
from bot.services.turns.notices import Report, RulingDue, WarOver
from bot.services.turns.opening import open_window
from bot.services.turns.reports import report_from, report_of, was_seated
from bot.services.turns.revealing import end_campaign
from bot.services.turns.undo import replay, wants_new_results
from bot.storage.database import table_of
from bot.storage.models import Event, Phase, Sheet, Submission, Window

_NEW_EVENT = insert(table_of(Event))
_SUBMISSIONS = (
    select(Submission.id, Submission.side, Submission.text, Submission.reading, Submission.sent_at)
    .where(Submission.window_id == bindparam("window"))
    .order_by(Submission.sent_at, Submission.id)
)
_NEW_DIGEST = update(table_of(Submission)).filter_by(id=bindparam("of"))


async def resolve(game: Game, sheets: Sequence[Sheet]) -> None:
    """Play the locked window, store and post its results, and go on to whatever follows it."""
    work, campaign, window = game.work, game.campaign, game.window
    secrets = game.secrets
    orders = {sheet.side: Draft.model_validate(sheet.draft).orders() for sheet in sheets}
    hashes, salts = [str(sheet.hash) for sheet in sheets], [str(sheet.salt) for sheet in sheets]
    # This comes before any write, so that giving way for it throws little away.
    unread = frozenset(campaign.computer_sides)
    outcome = await game.ask_whole(outcomes.outcome, orders, window.seed, hashes, salts, unread)
    events = [
        {
            "window_id": window.id,
            "kind": event["kind"],
            "data": event,
            "audience": event["audience"],
            "released_at": work.now if event["audience"] == EVERYONE else None,
        }
        for event in outcome.events
    ]
    with work.session.no_autoflush:
        await work.session.execute(_NEW_EVENT, events)
        digests = await _seal_submissions(game, sheets)
        await game.store(outcome.state.stored, outcome.state.situation)
    for sheet in sheets:
        sheet.audience = secrets.orders.get(sheet.side, EVERYONE)
        sheet.released_at = work.now if sheet.audience == EVERYONE else None
    if not secrets.seed:
        window.seed_released_at = work.now
    phases.move(game, window, Phase.RESOLVED)
    window.rules_version = game.kind.rules_version
    await _add_to_record(game, sheets, digests, outcome, secrets)

    plan_check(game, sheets)
    if outcome.next is Next.END:
        await end_campaign(game, has_secrets=secrets.until_the_end)
    if campaign.secrets_published:
        report = await report_of(game, window)
    else:
        told = [event for event in outcome.events if event["audience"] == EVERYONE]
        report = await report_from(game, window, told, sheets, outcome.screens.board)
    if outcome.next is Next.MODERATOR:
        due = RulingDue(turn=game.turn_ref, moderators=await game.moderators())
        report = report.model_copy(update={"ruling_due": due, "next_commitment": commitment(promise_next_seed(game))})
    await work.announce(campaign, report)
    await _send_secrets(game, {event["audience"] for event in outcome.events} - {EVERYONE})
    if outcome.next is not Next.END and not window.is_brief:
        await count_misses(game, sheets)
    await _go_on(game, outcome.next, report, outcome.screens)


async def _seal_submissions(game: Game, sheets: Sequence[Sheet]) -> dict[int, list[str]]:
    """Store the digest of each of the window's submissions, and return each side's in the order of sending."""
    session, salts = game.work.session, {sheet.side: str(sheet.salt) for sheet in sheets}
    rows = [row for row in await session.execute(_SUBMISSIONS, {"window": game.window.id}) if row.side in salts]
    digests = {
        row.id: proof.submission_digest(salts[row.side], row.text, row.reading, row.sent_at.isoformat()) for row in rows
    }
    if digests:
        await session.execute(_NEW_DIGEST, [{"of": number, "digest": digest} for number, digest in digests.items()])
    return {side: [digests[row.id] for row in rows if row.side == side] for side in salts}


async def _add_to_record(
    game: Game, sheets: Sequence[Sheet], digests: dict[int, list[str]], outcome: Outcome, secrets: Secrets
) -> None:
    window = game.window
    orders = [_seal_sheet(sheet, digests[sheet.side], secrets) for sheet in sheets]
    entry = append_entry(
        game,
        "window",
        turn=window.turn,
        step=window.step,
        closing=str(window.closing),
        replay=window.replays_id is not None,
        commitment=commitment(window.seed),
        orders=orders,
        **({"rolls": game.campaign.rolls_chain} if game.campaign.rolls_chain else {}),
        **outcome.digests,
        **outcome.state.fields,
    )
    entry.user_id, entry.snapshot_id, window.chain = window.called_by, window.after_id, entry.chain
    if game.style.own_words:
        await settle_files(game, sheets, entry.number)
    if window.at_table:
        await file_tales(game, entry.number, is_public=not secrets.until_the_end)


def _seal_sheet(sheet: Sheet, submissions: list[str], secrets: Secrets) -> dict[str, Any]:
    sealed = {"side": sheet.side, "hash": sheet.hash, "submissions": submissions}
    if sheet.computer:
        sealed["computer"] = sheet.computer
    if secrets.are_kept_by(sheet.side):
        sealed |= {"submissions": [], "bundle": proof.bundle_digest(str(sheet.salt), submissions)}
    return sealed


async def _send_secrets(game: Game, audiences: set[str]) -> None:
    """Send a report of their own to those who may know more than the channel."""
    if game.campaign.secrets_published or not audiences:
        return
    readers = {MODERATORS: await game.umpires()}
    # A replay shows the orders of the original, which a later substitute may not read.
    played = await game.original_of(game.window)
    for seat in await game.seats():
        if was_seated(seat, played):
            readers[side_audience(seat.side)] = (*readers.get(side_audience(seat.side), ()), seat.user_id)
    for reader, people in sorted(readers.items()):
        if people and any(reaches(audience, reader) for audience in audiences):
            report = await report_of(game, game.window, reader)
            for user_id in people:
                await game.work.tell(user_id, report, game.campaign)


async def _go_on(game: Game, following: Next, report: Report, screens: Screens) -> None:
    work, window, outcome = game.work, game.window, report.events[0]
    if following is Next.END:
        for seat in await game.seats():
            await work.tell(seat.user_id, WarOver(campaign=game.ref, outcome=outcome), game.campaign)
    elif following is Next.MODERATOR:
        return
    elif following is Next.TURN:
        await open_window(game, window.turn + 1, news=outcome.title, screens=screens)
    elif original := await _next_to_replay(game):
        await replay(game, original, wait=False)
    else:
        await open_window(game, window.turn, window.step + 1, news=outcome.title, screens=screens)


async def _next_to_replay(game: Game) -> Window | None:
    window = game.window
    if window.replays_id is None or (game.situation.at_table and await wants_new_results(game)):
        return None
    following = (Window.id > window.replays_id) & (Window.turn == window.turn) & (Window.step == window.step + 1)
    query = select(Window).where(Window.campaign_id == window.campaign_id, following, Window.phase == Phase.UNDONE)
    return await game.work.session.scalar(query.order_by(Window.id))
