"""The Government strikes back: at a rebel colony, and round an open end of the border."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.battles.common import ATTACKER, DEFENDER, Ending, total
from bot.rules.battles.fleet import FleetBattle
from bot.rules.battles.ships import FULL_FLEET, PICKET, Ships
from bot.rules.battles.starbase import Starbase
from bot.rules.rebellion.border import border, has_net, open_ends, pickets
from bot.rules.rebellion.clashes import bear_losses, beaten, clash, deep_space, force, salvage
from bot.rules.rebellion.colonies import government_retakes, is_closely_held, is_starved_out, yields_to_threat
from bot.rules.rebellion.legal import Verb
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.space import CAPITAL, NEIGHBOURS, distance
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion, all_ships
from bot.rules.text import counted, listed

_UNWARNED_ODDS = 5
COLONIES_A_FLANK = 2


def strike(month: Month, place: str) -> None:
    strikers, story = month.war.fleets_of(GOVERNMENT, place), month.story(place)
    had_base, fights = bool(month.war.regions[place].bases), len(story.logs)
    story.tell(_who_struck(month, place, strikers))
    won = _win_the_orbit(month, place, strikers)
    left = all_ships(month.now(strikers)).count
    month.draw_thrusts(strikers, place, won=won)
    if not won:
        story.headline = "the Government is beaten off"
        month.change_region(place, orbit=REBELS, starved_for=0)
        if left:
            story.tell(f"The Government fell back into its own space, with {counted(left, 'ship')}.")
        beaten(month, strikers)
        return
    month.fall_back(month.war.fleets_of(REBELS, place))
    month.change_region(place, orbit=GOVERNMENT)
    # Only a fight shows the rebels how many there are.
    if len(story.logs) > fights:
        story.tell(f"The Government stays here with {counted(left, 'ship')}, and can be reinforced.")
    # Under a retaken starbase an army has no choice. Where there is none, it takes a threat or a siege.
    is_helpless = had_base or not month.war.regions[place].garrison or month.war.directives.hold
    if is_helpless or (
        is_closely_held(month, place, GOVERNMENT) and (yields_to_threat(month, place) or is_starved_out(month, place))
    ):
        government_retakes(month, place)


def relieve(month: Month, place: str, strikers: Sequence[Fleet]) -> None:
    """Attack the rebels who besiege or blockade one of the Government's own colonies."""
    rebels = month.war.fleets_of(REBELS, place)
    month.story(place).tell(_who_struck(month, place, strikers))
    first = _catch_unwarned(month, place, strikers, rebels, all_ships(rebels), 0)
    if first and first.winner != ATTACKER:
        beaten(month, strikers)
    elif month.now(rebels):
        deep_space(month, place, rebels, strikers)
    month.draw_thrusts(strikers, place, won=not month.war.fleets_of(REBELS, place))


def _who_struck(month: Month, place: str, strikers: Sequence[Fleet]) -> str:
    """Say who met whom. A strike fleet is named only if the net had shown it, as its code tells of the others."""
    war = month.war
    is_known = has_net(month.before) and all(
        fleet.identified and fleet.code in month.before.fleets for fleet in strikers
    )
    posted = 0 if war.regions[place].is_cut_off else pickets(war).get(place, 0)
    held = [fleet.code for fleet in war.fleets_of(REBELS, place)] + [counted(posted, "picket")] * bool(posted)
    who = listed(fleet.code for fleet in strikers) if is_known else "An unidentified strike fleet"
    return f"{who} attacked {listed(held) or 'the colony'}."


def _win_the_orbit(month: Month, place: str, strikers: Sequence[Fleet]) -> bool:
    war, is_warned = month.war, month.is_warned
    defenders = war.fleets_of(REBELS, place) + (_reinforcements(month, place) if is_warned else [])
    region = war.regions[place]
    picket_ships = 0 if region.is_cut_off else PICKET * pickets(war).get(place, 0)
    bases = () if region.is_cut_off else region.bases
    ships = all_ships(defenders) + Ships(light=picket_ships)
    if battle := _catch_unwarned(month, place, strikers, defenders, ships, picket_ships):
        if battle.winner != ATTACKER:
            return False
        picket_ships = max(0, picket_ships - battle.lost(DEFENDER).light)
        ships = all_ships(month.now(defenders)) + Ships(light=picket_ships)
    if ships:
        battle = _fight(month, place, "Against the defending fleet", strikers, defenders, ships, picket_ships, bases)
        if battle.winner != ATTACKER or battle.ending is not Ending.WITHDREW:
            return battle.winner == ATTACKER
    return not bases or _fight(month, place, "Against the starbase", strikers, [], Ships(), 0, bases).winner == ATTACKER


def _catch_unwarned(
    month: Month, place: str, strikers: Sequence[Fleet], defenders: Sequence[Fleet], ships: Ships, picket_ships: int
) -> FleetBattle | None:
    """Fight the part of the rebels' ships that is caught alone, if they have no net."""
    caught = ships.share(max(1, all_ships(strikers).count // _UNWARNED_ODDS))
    if month.is_warned or ships == caught:
        return None
    return _fight(month, place, "Unwarned, and struck at 5:1", strikers, defenders, caught, picket_ships, ())


def _reinforcements(month: Month, place: str) -> list[Fleet]:
    """Call in the fleets that hold a quiet region beside the place. They are back at their posts by the month's end."""
    war = month.war
    nearby = (
        fleet for code in NEIGHBOURS[place] if war.is_quiet(REBELS, code) for fleet in war.fleets_of(REBELS, code)
    )
    fleets = [fleet for fleet in nearby if month.is_ordered([fleet], Verb.HOLD)]
    if fleets:
        month.story(place).tell(f"Warned by the net, {listed(fleet.code for fleet in fleets)} came to help.")
    for fleet in fleets:
        del month.courses[fleet.code]
    return fleets


def _fight(
    month: Month,
    place: str,
    what: str,
    strikers: Sequence[Fleet],
    defenders: Sequence[Fleet],
    ships: Ships,
    picket_ships: int,
    bases: tuple[Starbase, ...],
) -> FleetBattle:
    """Fight one battle of a strike, and share out the losses. The pickets are the first to be lost."""
    war = month.war
    forces = {
        GOVERNMENT: force(war, GOVERNMENT, place, all_ships(month.now(strikers))),
        REBELS: replace(
            force(war, REBELS, place, ships), bases=bases, fixed_modifier=total(war.adjustment(REBELS, place))
        ),
    }
    battle = clash(month, place, what, GOVERNMENT, forces)
    of_pickets = min(picket_ships, battle.lost(DEFENDER).light)
    month.change(picket_ships=war.picket_ships - of_pickets)
    month.picket_ships_lost += of_pickets
    bear_losses(month, defenders, battle.lost(DEFENDER) - Ships(light=of_pickets))
    bear_losses(month, strikers, battle.lost(ATTACKER))
    if battle.winner == DEFENDER:
        salvage(month, place, defenders, battle)
    return battle


def turn_flanks(month: Month) -> None:
    """Turn each end of the border that was open as the month began, unless the month's orders have closed it."""
    for end in open_ends(month.before):
        for place in _behind(month.war, end) if end in open_ends(month.war) else ():
            month.story(place).tell(f"The Government came round the open end of the border at {month.war.label(end)}.")
            government_retakes(month, place)
            month.fall_back(month.war.fleets_of(REBELS, place))


def _behind(war: Rebellion, end: str) -> list[str]:
    """List the most exposed colonies of the rebel space that this end belongs to."""
    space, line = [end], border(war)
    for region in space:
        space += [code for code in NEIGHBOURS[region] if war.owner(code) == REBELS and code not in space]

    def exposure(code: str) -> tuple[bool, bool, int, int]:
        return war.ships_at(REBELS, code) >= FULL_FLEET, code in line, distance(code, end), -distance(code, CAPITAL)

    return sorted(space, key=exposure)[:COLONIES_A_FLANK]
