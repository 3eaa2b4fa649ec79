"""Showing what waits for the table: the list, and one contest's sheet."""

from bot.rules.errors import Refusal
from bot.services.core.actor import Actor
from bot.services.core.giving_way import gives_way
from bot.services.core.transactions import Transactions
from bot.services.results.desk import Asked, Desk, game_at_table
from bot.services.results.notices import BattleLine, BattleList, BattleSheet
from bot.services.results.offering import battle_sheet


class BattleLists:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def battles(self, actor: Actor, campaign_id: int | None = None) -> BattleList:
        async with self._transactions.reading() as work:
            game = await game_at_table(work, actor, campaign_id)
            desks = await Desk.all(game, actor)
            lines = [BattleLine(contest=desk.shown, state=await _state(desk)) for desk in desks]
            return BattleList(turn=game.turn_ref, lines=tuple(lines))

    @gives_way
    async def sheet(self, actor: Actor, asked: Asked) -> BattleSheet:
        async with self._transactions.reading() as work:
            desk = await Desk.find(work, actor, asked)
            more: dict[str, object] = {}
            if desk.result:
                more["settled"] = await desk.as_settled(desk.side, desk.result)
            elif desk.proposal and await _may_see_proposal(desk):
                more["proposed"] = await desk.as_proposed(desk.side, desk.proposal)
            return (await battle_sheet(desk.game, desk.side, desk.contest.key)).model_copy(update=more)

    async def titles(self, actor: Actor) -> list[str]:
        try:
            return [line.contest.title for line in (await self.battles(actor)).lines]
        except Refusal:
            return []

    async def winners(self, actor: Actor, battle: str) -> tuple[str, ...]:
        try:
            return (await self.sheet(actor, Asked(battle))).contest.winners
        except Refusal:
            return ()


async def _may_see_proposal(desk: Desk) -> bool:
    return not desk.is_hidden or bool(desk.proposal and desk.actor.user_id in await desk.answerers(desk.proposal))


async def _state(desk: Desk) -> str:
    if desk.result:
        return f"Settled. {(await desk.seen_by(desk.side, desk.result))[1]}"
    if desk.proposal and await _may_see_proposal(desk):
        return "Its result is disputed." if desk.proposal.disputed else "Its result waits to be confirmed."
    return ""
