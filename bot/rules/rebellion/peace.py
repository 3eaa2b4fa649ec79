"""How the war ends, and what is left of the peace."""

from collections.abc import Collection

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.rebellion.space import CAPITAL, distance
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Ending, Fate, Rebellion, camp

PIRATES_A_COLONY = 50
WHOLE_FOR_PEACE = 12


def rebel_ships(war: Rebellion) -> int:
    """Count the rebels' ships, with their pickets and those that are refitting."""
    return war.ships_at(REBELS, None) + war.picket_ships + sum(prize.ships.count for prize in war.prizes)


def ending(war: Rebellion) -> Ending | None:
    if war.owner(CAPITAL) == REBELS:
        after = fates(war)
        has_peace = not war.held_by(GOVERNMENT) and list(after.values()).count("whole") >= WHOLE_FOR_PEACE
        return Ending("capital", REBELS if has_peace else None, after)
    if not rebel_ships(war) or (rebel_ships(war) < FULL_FLEET and not war.held_by(REBELS)):
        return Ending("crushed", GOVERNMENT)
    return Ending("limit", GOVERNMENT) if war.month >= war.month_limit else None


def surrender(war: Rebellion, sides: Collection[int]) -> Ending | None:
    """End the war if a whole camp gives up. The rebels do so only when their last command does."""
    fighting = [camp(side) for side in (*war.commands, GOVERNMENT) if side not in sides]
    return None if {REBELS, GOVERNMENT} <= set(fighting) else Ending("surrender", next(iter(fighting), None))


def fates(war: Rebellion) -> dict[str, Fate]:
    """Decide each region's fate after the war. The pirates starve the colonies furthest from the capital."""
    loyal = [code for code in war.held_by(REBELS) if not war.regions[code].cowed]
    starved = sorted(loyal, key=lambda code: -distance(code, CAPITAL))[: war.pirates // PIRATES_A_COLONY]
    return {code: "starves" if code in starved else "whole" if code in loyal else "splinters" for code in war.regions}
