"""The decision roll that ends a battle: its modifiers, and the holder's chance."""

from functools import cache

from bot.rules.ground.parts import Side

DIE = 10
RECONNAISSANCE = 2
# Each row is (stronger, weaker, bonus), from the longest odds down.
_ODDS = ((5, 1, 9), (3, 1, 6), (2, 1, 4), (3, 2, 2), (5, 4, 1))

Modifiers = dict[str, int]


def odds_bonus(own: int, enemy: int) -> int:
    return next((bonus for more, less, bonus in _ODDS if own > enemy and own * less >= enemy * more), 0)


def attacker_modifiers(side: Side, own: int, enemy: int) -> Modifiers:
    return {"leadership": side.leadership, "tactics": side.tactics, "strength": odds_bonus(own, enemy)}


def holder_modifiers(side: Side, own: int, enemy: int, cover: int, *, defended: bool) -> Modifiers:
    return attacker_modifiers(side, own, enemy) | ground(cover, defended=defended)


def ground(cover: int, *, defended: bool) -> Modifiers:
    return {"cover": cover, "defending": 1} if defended else {"half cover": cover // 2}


def holder_chance(holder: Modifiers, attacker: Modifiers) -> int:
    """Return the holder's chance of winning the decision, as a percentage."""
    return _chance(sum(holder.values()) - sum(attacker.values()))


@cache
def _chance(lead: int) -> int:
    return sum(held + lead >= attacked for held in range(DIE) for attacked in range(DIE))
