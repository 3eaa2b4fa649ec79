"""Single battles and their odds. They belong to no campaign, so nothing is stored."""

import asyncio

from bot.rules.rebellion.battles.single.matchup import Account, Briefing, Sampled
from bot.rules.rebellion.battles.single.odds import Odds, odds_of
from bot.rules.rebellion.battles.single.proof import settle
from bot.rules.rebellion.battles.single.quick import SingleQuick
from bot.services.ledger import Ledger
from bot.services.notices import Notice


class BattleFought(Notice):
    briefing: Briefing
    account: Account


class BattleOdds(Notice):
    briefing: Briefing
    odds: Odds


class Battles:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        # Threads share the interpreter, so more at once would only slow the event loop.
        self._sampling = asyncio.Lock()

    async def fight(self, matchup: Sampled | SingleQuick) -> BattleFought:
        account = await asyncio.to_thread(settle, matchup, self._ledger.seeds())
        return BattleFought(briefing=matchup.briefing, account=account)

    async def odds(self, matchup: Sampled | SingleQuick) -> BattleOdds:
        async with self._sampling:
            odds = await asyncio.to_thread(odds_of, matchup, self._ledger.throwaway_dice().stream("odds"))
        return BattleOdds(briefing=matchup.briefing, odds=odds)
