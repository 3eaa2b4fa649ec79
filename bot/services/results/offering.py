"""Offering a window's contests, and telling their parties how each stands."""

from collections.abc import Iterable
from typing import Any, cast

from sqlalchemy import delete

from bot.rules.kind import Kind, View
from bot.rules.optional import Contest, HasResults
from bot.rules.states import known_contests
from bot.services.core.game import Game
from bot.services.core.notices import Notice
from bot.services.results.notices import BattleSheet
from bot.services.results.progress import open_contests, settled
from bot.storage.models import Proposal, Window

_MOST_POSTED = 10
"""The sheets that one window posts. /turn battles has the rest."""


async def offer_contests(game: Game, earlier: Window | None) -> None:
    """Post the sheet of each new contest. Those that the turn's `earlier` window offered keep their proposals."""
    offered = {contest.key for contest in open_contests(await game.at(earlier.before_id))} if earlier else set()
    contests, done = open_contests(game), settled(await game.sheets())
    kept = [contest.key for contest in contests if contest.key in offered]
    stale = delete(Proposal).where(Proposal.campaign_id == game.campaign.id, Proposal.contest.not_in(kept))
    await game.work.session.execute(stale)
    new = [contest for contest in contests if contest.key not in (*offered, *done)]
    # Under fog each goes to its own parties, and leaving one out would hint at the others.
    for contest in new if game.secrets.until_the_end else new[:_MOST_POSTED]:
        sheet = await battle_sheet(game, contest.parties[0][0], contest.key)
        await tell_parties(
            game, contest, sheet.model_copy(update={"players": await players_in(game, *contest.parties)})
        )


async def battle_sheet(game: Game, side: int | None, key: str) -> BattleSheet:
    contest, sheet = await game.ask(side, _sheet, key)
    return BattleSheet(turn=game.turn_ref, contest=contest, sheet=sheet)


def _sheet(kind: Kind[Any], known: Any, key: str) -> tuple[Contest, View]:
    contest = next(contest for contest in known_contests(kind, known) if contest.key == key)
    return contest, cast(HasResults[Any], kind).sheet(known, key) if contest.parties else View(())


async def players_in(game: Game, *parties: Iterable[int]) -> tuple[int, ...]:
    sides = {side for party in parties for side in party} & set(game.situation.playing)
    return tuple(seat.user_id for seat in await game.seats() if seat.side in sides)


async def tell_parties(game: Game, contest: Contest, notice: Notice) -> None:
    """Post news of a contest in the channel or, where its parties are secret, send it to them alone."""
    if not game.secrets.until_the_end:
        await game.work.announce(game.campaign, notice)
        return
    for user_id in await players_in(game, *contest.parties):
        await game.work.tell(user_id, notice, game.campaign)
