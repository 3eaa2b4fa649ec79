"""Rolling Vital Points on request. A roll is its seed and its rerolls, so nothing needs storing."""

import hashlib
from dataclasses import dataclass, replace

from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.ground.points import RolledPoints, roll_points
from bot.rules.tables import Tables, replaced
from bot.services.core.actor import Actor
from bot.services.core.notices import Notice
from bot.services.core.transactions import Transactions
from bot.services.tools.house_tables import tables_of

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


class Points:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def roll(self, actor: Actor, *, invader: bool, count: int | None) -> VitalPoints:
        if invader and count == 1:
            raise Refusal("An invader needs at least 2 points: its beachhead, and something to win.")
        tables = await self._tables(actor)
        seed = self._transactions.seeds().hex()[:12]
        return _show(PointsRoll(actor.user_id, seed, _fingerprint(tables), invader, count), tables)

    async def reroll(self, actor: Actor, roll: PointsRoll, index: int) -> VitalPoints:
        tables = await self._tables(actor)
        if actor.user_id != roll.user_id:
            raise Refusal("Only whoever rolled these points can reroll one. Roll your own with /points.")
        if roll.tables != _fingerprint(tables):
            raise Refusal("This server's tables have changed since that roll. Roll afresh with /points.")
        if roll.rerolls[index] == MOST_REROLLS:
            raise Refusal(f"A point can be rerolled {MOST_REROLLS} times at most.")
        rerolls = tuple(times + (each == index) for each, times in enumerate(roll.rerolls))
        return _show(replace(roll, rerolls=rerolls), tables)

    async def _tables(self, actor: Actor) -> Tables:
        async with self._transactions.reading() as work:
            return await tables_of(work, actor.guild_id)


def _fingerprint(tables: Tables) -> str:
    return hashlib.sha256(tables.model_dump_json(include=set(_TABLES_USED)).encode()).hexdigest()[:6]


def _show(roll: PointsRoll, tables: Tables) -> VitalPoints:
    dice = Dice(roll.seed.encode())
    result = roll_points(tables, dice, invader=roll.invader, count=roll.count, rerolls=roll.rerolls)
    return VitalPoints(
        roll=replace(roll, rerolls=roll.rerolls or (0,) * len(result.points)),
        result=result,
        house_tables=tuple(name for name in replaced(tables) if name in _TABLES_USED),
    )
