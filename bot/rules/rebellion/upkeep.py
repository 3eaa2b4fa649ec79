"""The end of a month: prizes rejoin, sieges lapse, and the Government builds."""

from bot.rules.battles.ships import FULL_FLEET, Ships
from bot.rules.dice.stream import Recorded
from bot.rules.rebellion.border import has_net, is_surrounded
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.space import AROUND_HOME, CAPITAL, HOME_QUADRANT, RIM, SECTORS_ACROSS, quadrant
from bot.rules.rebellion.war import GOVERNMENT, REBELS, UPGRADES_AFTER, Rebellion, Region, altered
from bot.rules.text import counted

CREWS_A_GARRISON, RECRUITS = 4, 2
HOME_SHIPS_A_MONTH = 8
REINFORCEMENTS = 10
FLEET_IN_EVERY_SECTOR = FULL_FLEET * SECTORS_ACROSS**2
_INFANTRY_ON = 4
_MONTHS_A_CANNON = 2
_PLATFORMS_AFTER, _MONTHS_A_PLATFORM, MOST_PLATFORMS = 30, 6, 4
_CAPITAL_HASTE = 3


def keep_up(month: Month) -> None:
    _bring_in_prizes(month)
    _gather_pickets(month)
    _reinforce_winners(month)
    _recruit(month)
    war = month.war
    touched = any(war.owner(code) == REBELS for code in war.regions if code in AROUND_HOME or code[0] == HOME_QUADRANT)
    month.change(home_touched=war.home_touched or touched)
    month.change(regions={code: _a_month_on(month, region) for code, region in war.regions.items()})
    if war.month == UPGRADES_AFTER:
        sensors = "Its sensors now halve the worth of stealth. " if war.outfit.stealth else ""
        month.notes.append(f"The Government has studied the rebels. {sensors}Its outposts get air units from now on.")


def _recruit(month: Month) -> None:
    """Raise crews at each garrisoned colony, and troops at the populous ones. They reach the fleets only by the net."""
    war = month.war
    garrisoned = [war.regions[code] for code in war.held_by(REBELS) if war.regions[code].garrison]
    if not (month.is_warned or has_net(war)):
        month.notes += ["With the net down, the colonies sent no crews or troops."] * bool(garrisoned)
        return
    month.change(crews=war.crews + CREWS_A_GARRISON * len(garrisoned))
    for region in (region for region in garrisoned if region.worth == "populous"):
        fleets = month.war.fleets_of(REBELS)
        if fleet := max(fleets, key=lambda fleet: (fleet.at != CAPITAL, fleet.ships.count), default=None):
            month.put(altered(fleet, army=fleet.army + war.outfit.recruits(RECRUITS)))
            month.notes.append(f"{war.label(region.code)} raised an army of {RECRUITS}, which joined {fleet.code}.")


def _bring_in_prizes(month: Month) -> None:
    """Add the refitted ships to the fleet that took them, or else to the largest."""
    war = month.war
    month.change(prizes=tuple(prize for prize in war.prizes if prize.ready_after > war.month))
    for prize in (prize for prize in war.prizes if prize.ready_after <= war.month):
        largest = max(month.war.fleets_of(REBELS), key=lambda fleet: fleet.ships.count, default=None)
        if fleet := month.war.fleets.get(prize.fleet, largest):
            month.put(altered(fleet, ships=fleet.ships + prize.ships))
        else:
            month.war, fleet = month.war.launch(REBELS, RIM, prize.ships, command=war.leader)
        month.refitted[fleet.code] = month.refitted.get(fleet.code, 0) + prize.ships.count


def _gather_pickets(month: Month) -> None:
    """Make the pickets into a fleet at the Rim, if no fleet is left to recall them."""
    war = month.war
    if war.picket_ships and not war.fleets_of(REBELS):
        ships = Ships(light=war.picket_ships)
        month.war, fleet = altered(war, picket_ships=0).launch(REBELS, RIM, ships, command=war.leader)
        month.notes.append(f"The pickets gathered at {war.rim}, as {fleet.code}.")


def _reinforce_winners(month: Month) -> None:
    """Bring each unbeaten Government fleet back towards its mustered strength, by a few ships a month.

    A fleet that is short of that strength and unbeaten has won a battle.
    """
    for fleet in month.war.fleets_of(GOVERNMENT):
        more = max(0, min(REINFORCEMENTS, fleet.mustered - fleet.ships.count))
        month.put(altered(fleet, ships=fleet.ships + Ships(light=more), sent_to=""))
        if more:
            month.secrets.append(f"{fleet.shown_code} was reinforced with {counted(more, 'ship')}.")


def _a_month_on(month: Month, region: Region) -> Region:
    war = month.war
    region = altered(region, bases=tuple(base.a_month_later() for base in region.bases))
    if region.is_cut_off and not war.fleets_of(region.orbit, region.code):
        month.notes.append(f"The siege of {war.label(region.code)} is over.")
        return altered(region, orbit=region.holder, starved_for=0, recaptured=True)
    is_home = quadrant(region.code) == HOME_QUADRANT
    if region.holder == REBELS or region.is_cut_off or war.pinned or (is_surrounded(war) and not is_home):
        return region
    region = _with_more_troops(month, region, 2 if is_home else 1)
    if is_home:
        count = region.guard.count
        more = max(0, min(HOME_SHIPS_A_MONTH, FLEET_IN_EVERY_SECTOR - count))
        region = _fortified(war, altered(region, guard=region.guard + Ships(light=more)))
    return region


def _with_more_troops(month: Month, region: Region, times: int) -> Region:
    """Add a month's new members to an outpost.

    After the upgrades its mobile members are air units, which are made for the rebels' artillery.
    """
    roll = Recorded(month.dice, f"{region.code} outpost")
    rolls = [roll(6) for _ in range(times)]
    month.secret_rolls += roll.listed(f"More infantry on {_INFANTRY_ON}+")
    old, air = region.outpost, times * (month.war.month > UPGRADES_AFTER)
    infantry = old.infantry + sum(roll >= _INFANTRY_ON for roll in rolls)
    return altered(
        region, outpost=altered(old, infantry=infantry, vehicles=old.vehicles + times - air, air=old.air + air)
    )


def _fortified(war: Rebellion, region: Region) -> Region:
    pace = _CAPITAL_HASTE * (region.code == CAPITAL) if war.capital_attacked else int(war.home_touched)
    cannon, works = divmod(region.works + pace, _MONTHS_A_CANNON)
    platforms, platform_works = divmod(
        region.platform_works + pace * (war.month > _PLATFORMS_AFTER), _MONTHS_A_PLATFORM
    )
    return altered(
        region,
        works=works,
        cannon=region.cannon + cannon,
        platform_works=platform_works,
        platforms=max(region.platforms, min(MOST_PLATFORMS, region.platforms + platforms)),
    )
