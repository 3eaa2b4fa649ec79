"""The Government's script: when it musters a counter-strike, and where its fleets go."""

from dataclasses import replace

from bot.rules.battles.ships import FULL_FLEET, Ships
from bot.rules.kind import Order
from bot.rules.rebellion.border import is_surrounded
from bot.rules.rebellion.legal import Course, Verb, staying
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.routes import is_open
from bot.rules.rebellion.space import CAPITAL, OUTER_QUADRANTS, REGIONS, distance, quadrant
from bot.rules.rebellion.war import GOVERNMENT, MOST_FLEETS, REBELS, Fleet, Rebellion

DOUBLE_MONTHS, TRIPLE_MONTHS, GRAND_MONTHS = (2, 3, 4), (6, 8, 10), (14, 25)
SIEGE_SHIPS = GRAND_FLEET = 100
_STILL_ADVANCING = 2
"""The rebels count as still advancing if they took a colony within this many months before a strike."""


def quiet_quadrants(war: Rebellion) -> list[str]:
    """List the outer quadrants where the Government has colonies, but none under siege or attack by a full fleet."""
    left = [code for code in war.held_by(GOVERNMENT) if quadrant(code) in OUTER_QUADRANTS]
    besieged = [code for code in left if war.regions[code].is_cut_off and war.fleets_of(REBELS, code)]
    attacked = besieged + [code for code in left if war.ships_at(REBELS, code) >= FULL_FLEET]
    return sorted({*map(quadrant, left)} - {*map(quadrant, attacked)})


def is_pinned(war: Rebellion) -> bool:
    """Say whether the siege of the capital ties the Government down. Call this once the rebels have sailed."""
    return war.ships_at(REBELS, CAPITAL) >= SIEGE_SHIPS and not quiet_quadrants(war)


def _strike_size(war: Rebellion, month: int) -> int:
    if month in DOUBLE_MONTHS:
        return 2 * FULL_FLEET
    if month in TRIPLE_MONTHS and war.last_advance and month - war.last_advance <= _STILL_ADVANCING:
        return 3 * FULL_FLEET
    return GRAND_FLEET if month in GRAND_MONTHS and war.triple_fleets else 0


def _objectives(war: Rebellion) -> list[str]:
    """List the Government's lost colonies, and then those under siege, each nearest the capital first."""
    codes = (code for code in REGIONS if war.owner(code) == REBELS or war.regions[code].is_cut_off)
    return sorted(codes, key=lambda code: (war.owner(code) != REBELS, distance(code, CAPITAL)))


def muster(month: Month) -> None:
    """Gather next month's counter-strike now, so that a net can see it coming."""
    war = month.war
    size = _strike_size(war, war.month + 1)
    if not size or war.pinned or is_surrounded(war) or len(war.fleets_of(GOVERNMENT)) >= MOST_FLEETS:
        return
    letter, aim = _aim(war) if war.month + 1 in DOUBLE_MONTHS else ("", next(iter(_objectives(war)), CAPITAL))
    from_home = Fleet("G0", CAPITAL, Ships())
    in_reach = (code for code in REGIONS if war.is_quiet(GOVERNMENT, code) and is_open(war, from_home, code))
    at = min(in_reach, key=lambda code: (distance(code, aim), distance(code, CAPITAL)), default=CAPITAL)
    war, fleet = war.launch(GOVERNMENT, at, Ships.standard(size), mustered=size, sent_to=letter)
    month.war = replace(war, struck=war.struck + letter)
    month.secrets.append(f"{fleet.code} has mustered {size} ships at {war.label(at)}.")


def _aim(war: Rebellion) -> tuple[str, str]:
    """Choose a double fleet's quadrant and goal. Each outer quadrant gets one, even where there are no rebels."""
    letters = [letter for letter in OUTER_QUADRANTS if letter not in war.struck]
    aims = [code for code in _objectives(war) if quadrant(code) in letters]
    aim = aims[0] if aims else max(code for code in REGIONS if quadrant(code) == letters[0])
    return quadrant(aim), aim


def scripted(war: Rebellion, fleet: Fleet) -> Order:
    if war.owner(fleet.at) == REBELS:
        return staying(war, fleet).order(fleet.code)
    if not fleet.mustered or is_surrounded(war):
        at_home = war.fleets_of(GOVERNMENT, CAPITAL)
        if fleet in at_home[1:]:
            return Order(fleet.code, Verb.MERGE, (at_home[0].code,))
        goes_home = fleet.at != CAPITAL and is_open(war, fleet, CAPITAL)
        return (Course(Verb.MOVE, CAPITAL) if goes_home else staying(war, fleet)).order(fleet.code)
    aims = [code for code in _objectives(war) if is_open(war, fleet, code) and fleet.sent_to in ("", quadrant(code))]
    if not aims:
        return staying(war, fleet).order(fleet.code)
    nearest = aims[0] if fleet.sent_to else min(aims, key=lambda code: distance(code, fleet.at))
    return Course(Verb.ATTACK, nearest).order(fleet.code)
