"""Rolling Vital Points on request. A roll is its seed and its rerolls, so nothing needs storing."""

import hashlib
from dataclasses import dataclass, replace

from bot.rules import set_up
from bot.rules.dice.stream import Dice
from bot.rules.drafting import TakesPoints
from bot.rules.errors import Refusal
from bot.rules.ground.points import RolledPoints, roll_points
from bot.rules.tables import Tables, replaced
from bot.services.campaigns.lobbies import lobby_for, store_redraft
from bot.services.campaigns.setting_up import set_up_of
from bot.services.core.actor import Actor
from bot.services.core.giving_way import gives_way, worked_out
from bot.services.core.loading import game_in
from bot.services.core.notices import CampaignRef, Notice, Said, SideStatus
from bot.services.core.transactions import Transactions
from bot.services.tools.house_tables import server_tables, tables_of
from bot.storage.models import Stage

MOST_REROLLS = 9
_TABLES_USED = ("point_types", "terrain", "aims")


@dataclass(frozen=True)
class PointsRoll:
    user_id: int
    seed: str
    tables: str
    invader: bool
    count: int | None
    rerolls: tuple[int, ...] = ()


class VitalPoints(Notice, tag="VitalPoints"):
    roll: PointsRoll
    result: RolledPoints
    house_tables: tuple[str, ...]
    fits_lobby: bool = False
    """Whether the channel has a lobby that could take them."""


class WhosePoints(Notice, tag="WhosePoints"):
    roll: PointsRoll
    campaign: CampaignRef
    sides: tuple[SideStatus, ...]


class Points:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def roll(self, actor: Actor, *, invader: bool, count: int | None) -> VitalPoints:
        if invader and count == 1:
            raise Refusal("An invader needs at least 2 points: its beachhead, and something to win.")
        tables = await server_tables(self._transactions, actor)
        seed = self._transactions.seeds().hex()[:12]
        return await self._offered(actor, PointsRoll(actor.user_id, seed, _fingerprint(tables), invader, count), tables)

    async def reroll(self, actor: Actor, roll: PointsRoll, index: int) -> VitalPoints:
        tables = await server_tables(self._transactions, actor)
        if actor.user_id != roll.user_id:
            raise Refusal("Only whoever rolled these points can reroll one. Roll your own with /points.")
        _require_same_tables(roll, tables)
        if roll.rerolls[index] == MOST_REROLLS:
            raise Refusal(f"A point can be rerolled {MOST_REROLLS} times at most.")
        rerolls = tuple(times + (each == index) for each, times in enumerate(roll.rerolls))
        return await self._offered(actor, replace(roll, rerolls=rerolls), tables)

    async def ask_whose(self, actor: Actor, roll: PointsRoll) -> WhosePoints:
        async with self._transactions.reading() as work:
            game = await lobby_for(work, actor, None)
            return WhosePoints(roll=roll, campaign=game.ref, sides=await game.side_statuses())

    @gives_way
    async def put_in_lobby(self, actor: Actor, campaign_id: int, roll: PointsRoll, side_id: int | None) -> Said:
        """Give a side these points in place of its own, or add them as neutral ones."""
        async with self._transactions.writing() as work:
            game, tables = await lobby_for(work, actor, campaign_id), await tables_of(work, actor.guild_id)
            _require_same_tables(roll, tables)
            side = None if side_id is None else game.side_with_id(side_id)
            old, points = await set_up_of(game), _show(roll, tables).result.points
            done = await worked_out(work, set_up.with_points, old, side, points, roll.seed.encode(), slow=game.is_large)
            return Said(text=f"Done. {await store_redraft(game, actor, done)}")

    async def _offered(self, actor: Actor, roll: PointsRoll, tables: Tables) -> VitalPoints:
        async with self._transactions.reading() as work:
            game = await game_in(work, actor.channel_id)
            fits = bool(game and game.campaign.stage is Stage.LOBBY and isinstance(game.kind, TakesPoints))
        return _show(roll, tables).model_copy(update={"fits_lobby": fits})


def _fingerprint(tables: Tables) -> str:
    return hashlib.sha256(tables.model_dump_json(include=set(_TABLES_USED)).encode()).hexdigest()[:6]


def _require_same_tables(roll: PointsRoll, tables: Tables) -> None:
    if roll.tables != _fingerprint(tables):
        raise Refusal("This server's tables have changed since that roll. Roll afresh with /points.")


def _show(roll: PointsRoll, tables: Tables) -> VitalPoints:
    dice = Dice(roll.seed.encode())
    result = roll_points(tables, dice, invader=roll.invader, count=roll.count, rerolls=roll.rerolls)
    return VitalPoints(
        roll=replace(roll, rerolls=roll.rerolls or (0,) * len(result.points)),
        result=result,
        house_tables=tuple(name for name in replaced(tables) if name in _TABLES_USED),
    )
