"""Entering a result from the table: proposing it, confirming or disputing it, and taking it back."""

from dataclasses import asdict
from datetime import timedelta

from sqlalchemy import func, select

from bot.rules.errors import Refusal
from bot.rules.kind import Order
from bot.rules.optional import ROLL, Entered
from bot.rules.reading.merging import Message
from bot.rules.text import fold
from bot.services.clock.due_times import schedule
from bot.services.core.actor import Actor
from bot.services.core.giving_way import gives_way
from bot.services.core.moderators import act_as_moderator
from bot.services.core.notices import Said
from bot.services.core.recording import note_act
from bot.services.core.transactions import Transactions, Work
from bot.services.orders.drafts import Sent
from bot.services.orders.sheets import add_submission, require_pace, sheet_of, spent_after
from bot.services.results.desk import Asked, Desk, result_of
from bot.services.results.offering import players_in, tell_parties
from bot.services.results.progress import put_settled_sides_in, set_result
from bot.services.results.tales import Account, keep_tale, let_stand, take_tales_back
from bot.storage.models import Proposal, Submission

_NO_PART = "Only those who fight it, or a moderator who does not play, can settle that."


class Results:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def enter(
        self, actor: Actor, asked: Asked, entered: Entered, party: int | None = None, account: Account | None = None
    ) -> Said:
        """Give a result. A button names the winner as a `party`."""
        async with self._transactions.writing() as work:
            desk = await Desk.find(work, actor, asked)
            may_rule, proposal = await desk.may_rule(), desk.proposal
            if desk.party is None and not may_rule:
                raise Refusal(_NO_PART)
            await _require_unsettled(desk)
            if desk.is_hidden and await desk.plays() and fold(entered.winner) != ROLL:
                raise Refusal("This battle is hidden from your side, so you can only let its result stand, or roll it.")
            result = await desk.read(entered if party is None else entered._replace(winner=desk.contest.winners[party]))
            if (
                proposal
                and result == result_of(proposal)
                and (may_rule or desk.party != desk.contest.party_of(proposal.side))
            ):
                return await _settle(desk, result, proposal, account)
            if may_rule:
                return await _settle(desk, result, None, account)
            return await _propose(desk, result, account)

    @gives_way
    async def confirm(self, actor: Actor, asked: Asked, proposal_id: int) -> Said:
        async with self._transactions.writing() as work:
            desk, proposal = await _answering(work, actor, asked, proposal_id)
            return await _settle(desk, result_of(proposal), proposal)

    @gives_way
    async def dispute(self, actor: Actor, asked: Asked, proposal_id: int) -> Said:
        async with self._transactions.writing() as work:
            desk, proposal = await _answering(work, actor, asked, proposal_id)
            if proposal.disputed:
                raise Refusal("That result is already disputed.")
            await _keep(desk, "disputed", result_of(proposal))
            proposal.disputed = True
            await _ask(desk, proposal)
            if await desk.answerers(proposal):
                return Said(text="I have asked the moderator to rule. Either side can also enter another result.")
            return Said(text="No moderator is outside this battle. Agree on a result, or it is rolled at the deadline.")

    @gives_way
    async def withdraw(self, actor: Actor, asked: Asked, proposal_id: int) -> Said:
        async with self._transactions.writing() as work:
            desk, proposal = await _proposed(work, actor, asked, proposal_id)
            if desk.party != desk.contest.party_of(proposal.side):
                raise Refusal("Only the side that gave a result can withdraw it.")
            await _keep(desk, "withdrawn", result_of(proposal))
            await work.session.delete(proposal)
            news = Said(text=f"withdrew their result. {desk.contest.title} is open again.", about=actor.user_id)
            await tell_parties(desk.game, desk.contest, news)
        return Said(text="Withdrawn. You can enter another.")

    @gives_way
    async def take_back(self, actor: Actor, asked: Asked) -> Said:
        """Open a settled contest again, while its window is still open."""
        async with self._transactions.writing() as work:
            desk = await Desk.find(work, actor, asked)
            if not await desk.may_rule():
                raise Refusal("Only a moderator who does not play can take a result back.")
            if desk.result is None:
                raise Refusal("That has no result just now.")
            await _keep(desk, "taken back", desk.result)
            await take_tales_back(desk.game, desk.contest)
            await _store(desk, None, [(actor.user_id, f"took back the result of {desk.shown.title}.")])
            news = Said(text=f"took back a result. {desk.contest.title} is open again.", about=actor.user_id)
            await tell_parties(desk.game, desk.contest, news)
        return Said(text="It is open again.")


async def _require_unsettled(desk: Desk) -> None:
    if desk.result:
        _, words = await desk.seen_by(desk.side, desk.result)
        raise Refusal(f"{desk.shown.title} is already settled, so I changed nothing. {words}")


async def _proposed(work: Work, actor: Actor, asked: Asked, proposal_id: int) -> tuple[Desk, Proposal]:
    desk = await Desk.find(work, actor, asked)
    await _require_unsettled(desk)
    if desk.proposal is None or desk.proposal.id != proposal_id:
        raise Refusal("That result has been withdrawn or replaced, so I changed nothing. See /turn battles.")
    return desk, desk.proposal


async def _answering(work: Work, actor: Actor, asked: Asked, proposal_id: int) -> tuple[Desk, Proposal]:
    desk, proposal = await _proposed(work, actor, asked, proposal_id)
    is_opponent = desk.party not in (None, desk.contest.party_of(proposal.side))
    # Changing sides is no way to confirm one's own result.
    if not (is_opponent and actor.user_id != proposal.user_id) and not await desk.may_rule():
        raise Refusal("Only the other side, or a moderator who does not play, can answer that.")
    return desk, proposal


async def _propose(desk: Desk, result: Order, account: Account | None) -> Said:
    session, earlier = desk.game.work.session, desk.proposal
    if earlier and not earlier.disputed:
        _, words = await desk.seen_by(desk.side, result_of(earlier))
        is_ours = desk.party == desk.contest.party_of(earlier.side)
        then = "Withdraw it first" if is_ours else "Confirm or dispute it first"
        raise Refusal(f"Another result already waits, so I changed nothing. {words} {then}, from /turn battles.")
    await _keep(desk, "proposed", result)
    if earlier:
        await session.delete(earlier)
    proposal = Proposal(
        campaign_id=desk.game.campaign.id,
        contest=result.unit,
        result=asdict(result),
        side=desk.side,
        user_id=desk.actor.user_id,
    )
    session.add(proposal)
    await session.flush()
    await keep_tale(desk.game, desk.actor, desk.contest, account, proposal)
    await _ask(desk, proposal)
    opposed = await players_in(desk.game, desk.contest.parties[not desk.party])
    _, words = await desk.seen_by(desk.side, result)
    return Said(text=f"{words} That counts once {'the other side' if opposed else 'the moderator'} presses Confirm.")


async def _ask(desk: Desk, proposal: Proposal) -> None:
    """Ask for an answer to a proposal. Where it is secret, a moderator is told only what they may know of it."""
    game = desk.game
    await tell_parties(game, desk.contest, await desk.as_proposed(proposal.side, proposal))
    if game.secrets.until_the_end:
        for user_id in set(await desk.answerers(proposal)) - set(await players_in(game, *desk.contest.parties)):
            await game.work.tell(
                user_id, await desk.as_proposed(await game.viewer_of(user_id), proposal), game.campaign
            )


async def _settle(desk: Desk, result: Order, confirmed: Proposal | None, account: Account | None = None) -> Said:
    actor, title = desk.actor.user_id, desk.contest.title
    await _keep(desk, "confirmed" if confirmed else "ruled", result)
    news = await desk.as_settled(desk.contest.parties[0][0], result)
    by, confirmed_by = (confirmed.user_id, actor) if confirmed else (actor, None)
    acts = [(by, f"gave the result of {title}. {news.result}"), *[(actor, "confirmed that result.")] * bool(confirmed)]
    await _store(desk, result, acts)
    if confirmed:
        await let_stand(desk.game, confirmed)
    told = await keep_tale(desk.game, desk.actor, desk.contest, account, None)
    if desk.proposal:
        await desk.game.work.session.delete(desk.proposal)
    await tell_parties(
        desk.game, desk.contest, news.model_copy(update={"by": by, "confirmed_by": confirmed_by, "told": told})
    )
    return Said(text=f"{desk.shown.title} is settled. {(await desk.seen_by(desk.side, result))[1]}")


async def _store(desk: Desk, result: Order | None, acts: list[tuple[int | None, str]]) -> None:
    game, sheets = desk.game, await desk.game.sheets()
    set_result(sheets, desk.contest, result)
    game.window.told_all_in = False
    put_settled_sides_in(game, sheets)
    schedule(game, sheets)
    # An act is public at once. Where that would show who fights, the submissions say it when they are published.
    for user_id, act in () if game.secrets.until_the_end else acts:
        note_act(game, act).user_id = user_id


async def _keep(desk: Desk, step: str, result: Order) -> None:
    """Keep who took a step with a result as a submission, which the window's entry seals."""
    game, actor, work = desk.game, desk.actor, desk.game.work
    if desk.party is None:
        await act_as_moderator(game, actor)
    seat = await game.seat_of(actor.user_id) if desk.party is not None else None
    sheet = sheet_of(await game.sheets(), seat.side if seat else desk.contest.parties[0][0])
    theirs = (Submission.window_id == game.window.id) & (Submission.user_id == actor.user_id)
    recent = select(func.count()).where(theirs, Submission.sent_at > actor.sent_at - timedelta(minutes=1))
    require_pace(await work.session.scalar(recent) or 0)
    _, words = await desk.seen_by(desk.contest.parties[0][0], result)
    text, reading = f"{desk.contest.title}: {words}", {"orders": [], "refused": [], "words": [step]}
    sheet.spent = spent_after(sheet, text, reading, {})
    readers = tuple(each.id for each in await game.seats() if each.side == sheet.side)
    sent = Sent(Message(seat.id if seat else 0, readers, text, (), None, {}), actor.sent_at, work.now)
    await add_submission(game, sheet, sent, reading, actor.user_id, actor.request_id)
