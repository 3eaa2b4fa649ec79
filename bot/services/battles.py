"""Single battles and their odds. They belong to no campaign, so nothing is stored."""

from bot.rules.dice.portable import PortableRoll
from bot.rules.rebellion.battles.single.matchup import Account, Briefing, Sampled
from bot.rules.rebellion.battles.single.odds import Odds, odds_of
from bot.rules.rebellion.battles.single.proof import settle
from bot.rules.rebellion.battles.single.quick import SingleQuick
from bot.services.actor import Actor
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

    async def fight(self, actor: Actor, matchup: Sampled | SingleQuick) -> BattleFought:
        account = await self._ledger.shares.run(actor.user_id, settle, matchup, self._ledger.seeds())
        return BattleFought(briefing=matchup.briefing, account=account)

    async def odds(self, actor: Actor, matchup: Sampled | SingleQuick) -> BattleOdds:
        roll = PortableRoll(self._ledger.throwaway_dice(), "odds")
        odds = await self._ledger.shares.run(actor.user_id, odds_of, matchup, roll)
        return BattleOdds(briefing=matchup.briefing, odds=odds)
