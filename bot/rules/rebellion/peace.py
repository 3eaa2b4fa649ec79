"""How the war ends, and what is left of the peace."""

from collections.abc import Collection

from bot.rules.rebellion.space import CAPITAL, distance
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Ending, Fate, Rebellion

PIRATES_A_COLONY = 50
WHOLE_FOR_PEACE = 12


def ending(war: Rebellion) -> Ending | None:
    if war.owner(CAPITAL) == REBELS:
        after = fates(war)
        has_peace = not war.held_by(GOVERNMENT) and list(after.values()).count("whole") >= WHOLE_FOR_PEACE
        return Ending("capital", REBELS if has_peace else None, after)
    if not (war.fleets_of(REBELS) or war.prizes):
        return Ending("crushed", GOVERNMENT)
    return Ending("limit", GOVERNMENT) if war.month >= war.month_limit else None


def surrender(sides: Collection[int]) -> Ending:
    return Ending("surrender", next((side for side in (REBELS, GOVERNMENT) if side not in sides), None))


def fates(war: Rebellion) -> dict[str, Fate]:
    """Decide each region's fate after the war. The pirates starve the colonies furthest from the capital."""
    loyal = [code for code in war.held_by(REBELS) if not war.regions[code].cowed]
    starved = sorted(loyal, key=lambda code: -distance(code, CAPITAL))[: war.pirates // PIRATES_A_COLONY]
    return {code: "starves" if code in starved else "whole" if code in loyal else "splinters" for code in war.regions}
