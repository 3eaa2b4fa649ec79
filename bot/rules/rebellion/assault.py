"""The rebels go for a colony: its guarding fleet, then its starbase, then its outpost."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.battles.boarding import Fate, Plan, board
from bot.rules.battles.common import ATTACKER, DEFENDER, Ending, total
from bot.rules.battles.fleet import Force
from bot.rules.battles.log import boarding_log, skirmish_log
from bot.rules.battles.ships import PICKET, Ships
from bot.rules.battles.skirmish import Troops, skirmish
from bot.rules.battles.starbase import Starbase
from bot.rules.battles.troops import Arm, members, morale
from bot.rules.rebellion.border import is_surrounded
from bot.rules.rebellion.clashes import WITHDRAW_AT, bear_losses, clash, deep_space, force, salvage, shares
from bot.rules.rebellion.colonies import is_closely_held, is_starved_out, rebels_take, yields_to_threat
from bot.rules.rebellion.legal import Verb, is_blockade
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.space import CAPITAL, HOME_QUADRANT, NEIGHBOURS, quadrant
from bot.rules.rebellion.strikes import relieve
from bot.rules.rebellion.war import GOVERNMENT, NO_OUTPOST, REBELS, STAND_BONUS, Army, Fleet, all_ships
from bot.rules.text import counted

LANDING_ODDS = 2
"""The odds that an attack needs before it lands its troops. An order to land goes ahead at any odds."""
_SHIPS_A_BOARDING_MEMBER = 5
_NEARBY_SHIPS = PICKET


def assault(month: Month, place: str) -> None:
    war, story = month.war, month.story(place)
    present, defending = war.fleets_of(REBELS, place), war.fleets_of(GOVERNMENT, place)
    attackers = [
        each for each in present if each.code in month.courses and not is_blockade(war, month.courses[each.code])
    ]
    sortie = [each for each in defending if month.is_ordered([each], Verb.ATTACK)]
    if place == war.stand and (attackers or sortie):
        story.tell(f"The Government made its stand here, at +{STAND_BONUS}.")
    if sortie:
        relieve(month, place, defending)
    if not attackers:
        story.headline = "blockaded" if month.war.fleets_of(REBELS, place) else "the blockade is broken"
        return
    if place == CAPITAL:
        month.change(capital_attacked=True)
    story.headline = "the rebels are beaten off"
    if defending and not sortie:
        deep_space(month, place, attackers, defending)
    if not any(fleet.at == place for fleet in month.now(attackers)):
        return
    # Beaten fleets have nowhere to go from the capital, so they join its guard.
    if cornered := month.war.fleets_of(GOVERNMENT, place):
        month.change_region(place, guard=month.war.regions[place].guard + all_ships(cornered), orbit=GOVERNMENT)
        month.put(*(replace(fleet, ships=Ships()) for fleet in cornered))
    has_orbit = month.war.regions[place].is_cut_off or _win_the_orbit(month, place, attackers)
    month.draw_thrusts(attackers, place, won=has_orbit)
    if has_orbit:
        month.change_region(place, orbit=REBELS)
        _go_for_the_outpost(month, place)
    else:
        month.fall_back(attackers)


def _win_the_orbit(month: Month, place: str, fleets: Sequence[Fleet]) -> bool:
    helpers = _call_for_help(month, place)
    boards, region = month.war.directives.crew, month.war.regions[place]
    if (region.guard or region.cannon or region.platforms) and not _fire_on(month, place, fleets, spare_bases=boards):
        _send_help_home(month, place, helpers, region.guard.count)
        return False
    if boards:
        return _board_the_bases(month, place, fleets)
    return not month.war.regions[place].bases or _fire_on(month, place, fleets, spare_bases=False)


def _call_for_help(month: Month, place: str) -> dict[str, int]:
    """Bring help to an outer colony, and return how many ships each neighbour sent.

    Each quiet outer colony beside it sends five. In the first month nobody is ready to.
    """
    war, helpers = month.war, dict[str, int]()
    if war.month == 1 or war.pinned or is_surrounded(month.before) or quadrant(place) == HOME_QUADRANT:
        return helpers
    for code in NEIGHBOURS[place]:
        if war.is_quiet(GOVERNMENT, code) and quadrant(code) != HOME_QUADRANT:
            helpers[code] = _lend(month, code, place, PICKET)
    if sent := sum(helpers.values()):
        month.story(place).tell(f"Neighbouring colonies sent {counted(sent, 'ship')} to help.")
    return helpers


def _send_help_home(month: Month, place: str, helpers: dict[str, int], fought: int) -> None:
    """Send the borrowed ships back to their colonies, less their share of the losses."""
    left = month.war.regions[place].guard.count
    for code, sent in helpers.items():
        _lend(month, place, code, sent * left // max(1, fought))


def _lend(month: Month, source: str, target: str, count: int) -> int:
    regions = month.war.regions
    ships = regions[source].guard.smallest(count)
    month.change_region(source, guard=regions[source].guard - ships)
    month.change_region(target, guard=regions[target].guard + ships)
    return ships.count


def _has_spies(month: Month, place: str) -> bool:
    return month.war.outfit.spies and not month.war.regions[place].recaptured


def _fire_on(month: Month, place: str, fleets: Sequence[Fleet], *, spare_bases: bool) -> bool:
    war, region = month.war, month.war.regions[place]
    defences = Force(
        region.guard,
        war.fleet_modifiers(GOVERNMENT, place),
        bases=region.bases,
        bases_silenced=war.month == 1 and _has_spies(month, place),
        cannon=region.cannon,
        platforms=region.platforms,
        fixed_modifier=total(war.adjustment(GOVERNMENT, place)),
    )
    own = replace(force(war, REBELS, place, all_ships(month.now(fleets))), spares_bases=spare_bases)
    what = "Against the guarding fleet" if region.guard else "Against the fixed defences"
    battle = clash(month, place, what, REBELS, {REBELS: own, GOVERNMENT: defences})
    bear_losses(month, fleets, battle.lost(ATTACKER))
    left = battle.left[DEFENDER]
    month.change_region(place, guard=left.ships, bases=left.bases, cannon=left.cannon, platforms=left.platforms)
    if exploded := len(region.bases) - len(left.bases):
        month.story(place).tell(f"{counted(exploded, 'starbase')} exploded.")
    if battle.winner == ATTACKER:
        salvage(month, place, fleets, battle)
    return battle.winner == ATTACKER


def _board_the_bases(month: Month, place: str, fleets: Sequence[Fleet]) -> bool:
    """Board each starbase, and shell those that repel their boarders. Return whether the rebels won the orbit."""
    taken, holding_out = list[Starbase](), list[Starbase]()
    for base in month.war.regions[place].bases:
        fate = _board(month, place, fleets, base) if month.now(fleets) else Fate.REPELLED
        if fate is not Fate.BLOWN_UP:
            (taken if fate is Fate.TAKEN else holding_out).append(base)
    month.change_region(place, bases=tuple(holding_out))
    won = bool(month.now(fleets)) and (not holding_out or _fire_on(month, place, fleets, spare_bases=False))
    region = month.war.regions[place]
    month.change_region(place, bases=(*region.bases, *taken), recaptured=region.recaptured or bool(taken and not won))
    return won


def _board(month: Month, place: str, fleets: Sequence[Fleet], base: Starbase) -> Fate:
    war, ships, story = month.war, all_ships(month.now(fleets)), month.story(place)
    size = max(1, ships.count // _SHIPS_A_BOARDING_MEMBER)
    party = Troops(members(war.outfit.skill, ((Arm.INFANTRY, size),)), war.adjustment(REBELS, place))
    plan = Plan(straight=war.directives.straight, spies=_has_spies(month, place), wartime=war.month > 1)
    marines = morale(rebel_defeats_known=month.before.rebels_beaten) + war.adjustment(GOVERNMENT, place)
    boarding = board(party, base, plan, story.roll, marines)
    lost = ships.smallest(_NEARBY_SHIPS * (boarding.fate is Fate.BLOWN_UP))
    bear_losses(month, fleets, lost)
    lines = {
        Fate.TAKEN: f"Boarders took a starbase in {boarding.minutes} minutes.",
        Fate.REPELLED: "A starbase repelled its boarders.",
        Fate.BLOWN_UP: f"A starbase blew itself up, with its boarders and {counted(lost.count, 'ship')}.",
    }
    story.tell(lines[boarding.fate], boarding_log, boarding, war.camps)
    if boarding.fate is Fate.TAKEN:
        story.gists[story.lines[-1]] = "Boarders took a starbase."
    return boarding.fate


def troops_at(month: Month, place: str) -> int:
    """Count the rebels' troops at a colony. If any fleet there attacks or lands, all of them go down together."""
    return sum(fleet.army.size for fleet in month.war.fleets_of(REBELS, place))


def would_land(month: Month, place: str) -> bool:
    fleets, troops = month.war.fleets_of(REBELS, place), troops_at(month, place)
    has_the_odds = troops >= LANDING_ODDS * month.war.regions[place].outpost.size
    return bool(troops) and (
        month.is_ordered(fleets, Verb.LAND) or (has_the_odds and month.is_ordered(fleets, Verb.ATTACK))
    )


def _go_for_the_outpost(month: Month, place: str) -> None:
    fleets, troops = month.war.fleets_of(REBELS, place), troops_at(month, place)
    outpost, story, lands = month.war.regions[place].outpost, month.story(place), would_land(month, place)
    if not outpost.size or (lands and _land(month, place, [fleet for fleet in fleets if fleet.army])):
        rebels_take(month, place, fleets)
        return
    if not lands and (month.is_ordered(fleets, Verb.ATTACK) or month.is_ordered(fleets, Verb.LAND)):
        why = f" An attack lands only at {LANDING_ODDS}:1, and an order to land at any odds." * bool(troops)
        story.tell(f"No landing: an army of {troops}, against an outpost of {outpost.size}.{why}")
    if not is_closely_held(month, place, REBELS):
        return
    if is_starved_out(month, place):
        rebels_take(month, place, fleets)
    elif month.is_ordered(fleets, Verb.THREATEN) and yields_to_threat(month, place):
        rebels_take(month, place, fleets, cowed=True)


def _land(month: Month, place: str, fleets: Sequence[Fleet]) -> bool:
    war, story, outpost = month.war, month.story(place), month.war.regions[place].outpost
    army, directives = sum((fleet.army for fleet in fleets), Army()), war.directives
    attacker = Troops(
        army.members,
        morale(rescued=army.rescued) + war.adjustment(REBELS, place),
        withdraws_at=None if directives.hold else WITHDRAW_AT,
    )
    spirit = morale(rebel_defeats_known=month.before.rebels_beaten, rescued=outpost.rescued)
    defender = Troops(outpost.members, spirit + war.adjustment(GOVERNMENT, place), war.month == 1, directives.ask)
    fight = skirmish(attacker, defender, story.roll)
    won, (own, theirs) = fight.winner == ATTACKER, fight.left
    survivors = Army(len(own), army.skill + won, army.rescued and not won)
    sizes = shares(len(own), [fleet.army.size for fleet in fleets])
    month.put(*(replace(fleet, army=survivors.part(size)) for fleet, size in zip(fleets, sizes, strict=True)))
    month.change_region(place, outpost=outpost.reduced_to(theirs) if theirs else NO_OUTPOST)
    month.change(rebels_beaten=war.rebels_beaten or fight.winner == DEFENDER)
    result = "the outpost surrendered" if fight.ending is Ending.SURRENDERED else "the outpost was overrun"
    losses = (
        f"the rebels {army.size - len(own)} of {army.size}, the outpost {outpost.size - len(theirs)} of {outpost.size}"
    )
    story.tell(f"Landing: {result if won else 'it failed'}. Losses: {losses}.", skirmish_log, fight, war.camps)
    return won
