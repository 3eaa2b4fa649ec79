"""The Stargrunt markers on a battle's sheet. A side's Tactics chooses its pool."""

from bot.rules.dice.stream import Roll
from bot.rules.ground.war import War
from bot.rules.stargrunt.markers import LEADERSHIPS, Quality
from bot.rules.stargrunt.pools import full_bag, pull
from bot.rules.tables import standard_tables
from bot.rules.tables.schema import Pool, Tables
from bot.rules.text import fold

DRAWN = 10
_POOLS = ("mob", "poor", "regular", "good", "elite")


def _bags(tables: Tables) -> dict[str, tuple[int, ...]]:
    return {fold(pool.name): full_bag(pool) for pool in tables.pools if fold(pool.name) in _POOLS}


def house_pools(tables: Tables) -> dict[str, tuple[int, ...]]:
    return dict(sorted(_bags(tables).items() - _bags(standard_tables()).items()))


def pool_name(war: War, side: int) -> str:
    return _POOLS[min(max(war.sides[side].tactics, -2), 2) + 2]


def draw(war: War, side: int, roll: Roll) -> tuple[str, ...]:
    name, each = pool_name(war, side), len(LEADERSHIPS)
    bag = war.pools.get(name) or _bags(standard_tables())[name]
    counts = {quality.lower(): bag[quality.rank * each :][:each] for quality in Quality}
    pulls, _ = pull(Pool.model_validate({"name": name, **counts}), bag, DRAWN, roll)
    return tuple(str(each.marker) for each in pulls)
