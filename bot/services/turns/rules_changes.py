"""Telling a campaign that a new release has changed its rules, before it gives any more orders."""

import logging

from sqlalchemy import or_, select

from bot.rules.kinds import KINDS
from bot.services.clock.due_times import deadline_from
from bot.services.clock.pauses import announce_deadline
from bot.services.core.error_log import is_storage_fault, log_fault
from bot.services.core.game import Game
from bot.services.core.loading import game_by_id
from bot.services.core.notices import Said
from bot.services.core.recording import append_entry
from bot.services.core.transactions import Transactions
from bot.services.orders.sheets import take_back_ready
from bot.services.turns import phases
from bot.storage.models import Campaign, Phase, Stage

log = logging.getLogger(__name__)


async def tell_of_new_rules(game: Game) -> bool:
    """Tell the channel, the players and the record of each change that they have not heard of. Return if any."""
    campaign, kind = game.campaign, game.kind
    if not (changes := kind.rules_changes[campaign.rules_version - 1 :]):
        return False
    campaign.rules_version = kind.rules_version
    what = " ".join(change.summary for change in changes)
    turn = game.latest.turn if game.latest else 0
    append_entry(game, "act", act=f"The rules changed. {what}", turn=turn, rules_version=kind.rules_version)
    told = Said(text=f"A new release of Warturn has changed the rules of {campaign.name}. {what}")
    await game.work.announce(campaign, told)
    for seat in await game.seats():
        await game.work.tell(seat.user_id, told, campaign)
    return True


async def tell_live_campaigns(transactions: Transactions) -> None:
    """Tell each campaign that is not over, as the bot starts. The others are told if they ever open a window again."""
    behind = or_(
        *((Campaign.kind == name) & (Campaign.rules_version < kind.rules_version) for name, kind in KINDS.items())
    )
    async with transactions.reading() as work:
        untold = (await work.session.scalars(select(Campaign.id).where(behind, Campaign.stage != Stage.ENDED))).all()
    for campaign_id in untold:
        try:
            async with transactions.writing() as work:
                game = await game_by_id(work, campaign_id)
                if await tell_of_new_rules(game) and game.latest:
                    await _give_orders_back(game)
        except Exception as error:
            if is_storage_fault(error):
                raise
            log_fault(log, f"telling campaign {campaign_id} of new rules", error)


async def _give_orders_back(game: Game) -> None:
    """Give the sides a whole turn's time to think again, since their orders were written for the old rules."""
    window = game.window
    if window.phase in (Phase.LOCKED, Phase.FAILED) and not window.replays_id:
        phases.move(game, window, Phase.OPEN)
    if not game.is_open:
        return
    window.called_by = window.called_at = None
    window.deadline = max(window.deadline, deadline_from(game.work.now, game.campaign, window))
    await take_back_ready(game)
    why = "The rules have changed, so check your orders and say ready again. Any that are no longer legal are gone."
    await announce_deadline(game, why)
