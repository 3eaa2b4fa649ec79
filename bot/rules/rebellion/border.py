"""The rebels' border: its pickets, its ends, and the communications net that runs along it."""

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.rebellion.space import AROUND_HOME, CAPITAL, NEIGHBOURS, OUTERMOST, SECTORS_ACROSS, distance
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion

BORDER_FLEET = 10
"""The fewest ships that count as a border region's fleet."""
_SECTORS_PAST = 5
PICKETS_PAST_AN_END = -(-_SECTORS_PAST // SECTORS_ACROSS)


def _facing_government(war: Rebellion, region: str) -> list[str]:
    return [other for other in NEIGHBOURS[region] if war.regions[other].holder == GOVERNMENT]


def border(war: Rebellion) -> list[str]:
    """List the rebel regions beside Government ones, nearest the capital first."""
    regions = (code for code in war.held_by(REBELS) if _facing_government(war, code))
    return sorted(regions, key=lambda code: distance(code, CAPITAL))


def ends(war: Rebellion) -> list[str]:
    """List the regions where the border meets the outside of the map, so that a fleet could go round it."""
    return [
        code
        for code in border(war)
        if code in OUTERMOST and any(other in OUTERMOST for other in _facing_government(war, code))
    ]


def _thin_ends(war: Rebellion) -> list[str]:
    return [code for code in ends(war) if war.ships_at(REBELS, code) < FULL_FLEET]


def pickets(war: Rebellion) -> dict[str, int]:
    """Count the pickets in each region.

    One goes to each border region, and the rest stand out past each end that no full fleet holds.
    """
    spare, strung = war.picket_ships // PICKET, dict[str, int]()
    wanted = [(code, 1) for code in border(war)] + [(code, PICKETS_PAST_AN_END) for code in _thin_ends(war)]
    for code, count in wanted:
        if spare >= count:
            spare, strung[code] = spare - count, strung.get(code, 0) + count
    return strung


def pickets_wanted(war: Rebellion) -> int:
    return max(1, len(border(war))) + PICKETS_PAST_AN_END * len(_thin_ends(war))


def is_surrounded(war: Rebellion) -> bool:
    return all(war.regions[code].holder == REBELS for code in AROUND_HOME)


def open_ends(war: Rebellion) -> list[str]:
    """List the ends that the Government can turn."""
    if is_surrounded(war):
        return []
    strung = pickets(war)
    return [code for code in _thin_ends(war) if strung.get(code, 0) <= PICKETS_PAST_AN_END]


def without_a_fleet(war: Rebellion) -> list[str]:
    return [code for code in border(war) if war.ships_at(REBELS, code) < BORDER_FLEET]


def pickets_short(war: Rebellion) -> int:
    """Return how many more pickets the net needs. With no border yet, it needs one in all."""
    return max(0, max(1, len(border(war))) - war.picket_ships // PICKET)


def has_net(war: Rebellion) -> bool:
    return war.outfit.comms and not pickets_short(war) and not without_a_fleet(war)
