"""The Government's new forces: the counter-strikes of its timetable, and what its yards build."""

from bot.rules.battles.ships import FULL_FLEET, Ships
from bot.rules.kind import Order, Orders
from bot.rules.rebellion.border import is_surrounded
from bot.rules.rebellion.decrees import GUARD, Decree, objection_to_decree, place_of
from bot.rules.rebellion.government import NEW_FLEET, output
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.routes import is_open
from bot.rules.rebellion.space import CAPITAL, OUTER_QUADRANTS, REGIONS, distance, quadrant
from bot.rules.rebellion.war import GOVERNMENT, MOST_FLEETS, REBELS, Fleet, Rebellion, altered
from bot.rules.text import counted

DOUBLE_MONTHS, TRIPLE_MONTHS, GRAND_MONTHS = (2, 3, 4), (6, 8, 10), (14, 25)
GRAND_FLEET = 100
_STILL_ADVANCING = 2
"""The rebels count as still advancing if they took a colony within this many months before a strike."""


def strike_size(war: Rebellion, month: int) -> int:
    if month in DOUBLE_MONTHS:
        return 2 * FULL_FLEET
    if month in TRIPLE_MONTHS and war.last_advance and month - war.last_advance <= _STILL_ADVANCING:
        return 3 * FULL_FLEET
    return GRAND_FLEET if month in GRAND_MONTHS and war.triple_fleets else 0


def objectives(war: Rebellion) -> list[str]:
    """List the Government's lost colonies, and then those under siege, each nearest the capital first."""
    codes = (code for code, region in war.regions.items() if REBELS in (region.holder, region.orbit))
    return sorted(codes, key=lambda code: (war.owner(code) != REBELS, distance(code, CAPITAL)))


def raise_forces(month: Month, orders: Orders) -> None:
    """Build, and gather next month's new fleets now, so that a net can see them coming."""
    _build(month, orders[Decree.BUILD])
    war, chosen = month.war, orders[Decree.MUSTER]
    front = next(iter(objectives(war)), CAPITAL)
    if (size := strike_size(war, war.month + 1)) and not war.pinned and not is_surrounded(war):
        letter, aim = _aim(war) if war.month + 1 in DOUBLE_MONTHS else ("", front)
        if _muster(month, size, aim, chosen, letter):
            month.change(struck=war.struck + letter)
    if war.yards >= NEW_FLEET and _muster(month, war.yards, front, chosen, ""):
        month.change(yards=0)


def _build(month: Month, order: Order) -> None:
    war, place, count = month.war, place_of(order), output(month.war)
    stopped = "The blockade stops all building at the colonies." if war.pinned else None
    if place and (reason := stopped or objection_to_decree(war, GOVERNMENT, order)):
        month.secrets.append(f"Nothing was built at {war.label(place)}. {reason}")
        place = ""
    if not place:
        month.change(yards=war.yards + count)
        month.secrets.append(f"The yards built {counted(count, 'ship')}, and have {month.war.yards} for a new fleet.")
    elif GUARD in order.targets:
        month.change_region(place, guard=war.regions[place].guard + Ships(light=count))
        month.secrets.append(f"{counted(count, 'new ship')} joined the guard of {war.label(place)}.")
    else:
        outpost = war.regions[place].outpost
        month.change_region(place, outpost=altered(outpost, infantry=outpost.infantry + count))
        month.secrets.append(f"{counted(count, 'new member')} joined the outpost of {war.label(place)}.")


def _muster(month: Month, size: int, aim: str, chosen: Order, letter: str) -> bool:
    """Launch a fleet where the Government chose, or else at the front that is nearest its aim. Return if it could."""
    war, at = month.war, place_of(chosen)
    if len(war.fleets_of(GOVERNMENT)) >= MOST_FLEETS:
        return False
    if at and (reason := objection_to_decree(war, GOVERNMENT, chosen)):
        month.secrets.append(f"No fleet could muster at {war.label(at)}. {reason}")
        at = ""
    if not at:
        from_home = Fleet("G0", CAPITAL, Ships())
        in_reach = (code for code in REGIONS if war.is_quiet(GOVERNMENT, code) and is_open(war, from_home, code))
        at = min(in_reach, key=lambda code: (distance(code, aim), distance(code, CAPITAL)), default=CAPITAL)
    month.war, fleet = war.launch(GOVERNMENT, at, Ships.standard(size), mustered=size, sent_to=letter)
    month.secrets.append(f"{fleet.shown_code} has mustered {size} ships at {war.label(at)}.")
    return True


def _aim(war: Rebellion) -> tuple[str, str]:
    """Choose a double fleet's quadrant and goal. Each outer quadrant gets one, even where there are no rebels."""
    letters = [letter for letter in OUTER_QUADRANTS if letter not in war.struck]
    aims = [code for code in objectives(war) if quadrant(code) in letters]
    aim = aims[0] if aims else max(code for code in REGIONS if quadrant(code) == letters[0])
    return quadrant(aim), aim
