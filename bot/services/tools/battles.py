"""Single battles and their odds. They belong to no campaign, so nothing is stored."""

from bot.rules.battles.single.matchup import Account, Briefing, Sampled
from bot.rules.battles.single.odds import BattleChances, odds_of
from bot.rules.battles.single.proof import settle
from bot.rules.battles.single.quick import SingleQuick
from bot.rules.dice.portable import PortableRoll
from bot.services.core.actor import Actor
from bot.services.core.notices import Notice
from bot.services.core.transactions import Transactions


class BattleFought(Notice, tag="BattleFought"):
    briefing: Briefing
    account: Account


class BattleOdds(Notice, tag="BattleOdds"):
    briefing: Briefing
    odds: BattleChances


class Battles:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def fight(self, actor: Actor, matchup: Sampled | SingleQuick) -> BattleFought:
        account = await self._transactions.shares.run(actor.user_id, settle, matchup, self._transactions.seeds())
        return BattleFought(briefing=matchup.briefing, account=account)

    async def odds(self, actor: Actor, matchup: Sampled | SingleQuick) -> BattleOdds:
        roll = PortableRoll(self._transactions.throwaway_dice(), "odds")
        odds = await self._transactions.shares.run(actor.user_id, odds_of, matchup, roll)
        return BattleOdds(briefing=matchup.briefing, odds=odds)
