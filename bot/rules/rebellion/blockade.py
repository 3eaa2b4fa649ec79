"""The siege of the capital, and when it ties the Government down."""

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.rebellion.space import CAPITAL, OUTER_QUADRANTS, quadrant
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion

SIEGE_SHIPS = 100
RAID = FULL_FLEET
"""The most ships that can slip out to attack a siege, while the Government is tied down."""


def quiet_quadrants(war: Rebellion) -> list[str]:
    """List the outer quadrants where the Government has colonies, but none under siege or attack by a full fleet."""
    left = [code for code in war.held_by(GOVERNMENT) if quadrant(code) in OUTER_QUADRANTS]
    attacked = [code for code in left if war.ships_at(REBELS, code) >= FULL_FLEET]
    return sorted({*map(quadrant, left)} - {*map(quadrant, attacked)})


def is_blockaded(war: Rebellion) -> bool:
    return war.ships_at(REBELS, CAPITAL) >= SIEGE_SHIPS


def is_pinned(war: Rebellion) -> bool:
    """Say whether the siege of the capital ties the Government down. Call this once the rebels have sailed."""
    return is_blockaded(war) and not quiet_quadrants(war)
