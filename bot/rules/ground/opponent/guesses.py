"""The enemy units that the computer imagines under fog, from its team's glimpses and sightings."""

from collections import Counter
from dataclasses import replace

from bot.rules import limits
from bot.rules.ground.fog import regions_glimpsed, regions_in_sight, roughly
from bot.rules.ground.parts import Unit
from bot.rules.ground.war import GARRISON_ELEMENT, REAR, War, in_rp

_MOST_IN_A_REGION = 3


def with_guesses(war: War, team: int) -> War:
    """Add to what a team knows a likely unit or a few for each enemy force that it cannot see."""
    if war.seen_by is None:
        return war
    seen = [unit for unit in war.units.values() if unit.elements]
    kinds = Counter(element.type for unit in seen for element in unit.elements)
    usual = max(kinds, key=kinds.__getitem__, default=GARRISON_ELEMENT)
    a_unit = max(1, in_rp(war.strength_of(seen)) // max(1, len(seen)))
    units = dict(war.units)
    for (region, enemy), strength in _hidden_strengths(war, team).items():
        side = next((side for side in war.fighting() if war.allied(side, enemy)), None)
        if side is None:
            continue
        posts = [point.code for point in war.friendly(side) if point.region == region] or [REAR]
        count = min(_MOST_IN_A_REGION, max(1, (strength + a_unit // 2) // a_unit))
        size = min(limits.ELEMENTS, max(1, strength // count // max(1, war.element_types[usual].price)))
        for number in range(count):
            code, at = f"guess {len(units)}", posts[number % len(posts)]
            units[code] = Unit(code, code, side, None, war.fresh([usual]) * size, at, region=region)
    return replace(war, units=units)


def _hidden_strengths(war: War, team: int) -> dict[tuple[str, int], int]:
    """Estimate each enemy team's RP in each region out of sight. A glimpse overrules an older sighting."""
    remembered = Counter[tuple[str, int]]()
    for each in war.sightings:
        remembered[each.region, war.team_of(each.side)] += each.strength
    near = regions_glimpsed(war, team, regions_in_sight(war, team))
    strengths = {where: strength for where, strength in remembered.items() if where[0] and where[0] not in near}
    for glimpse in war.glimpses:
        last = remembered[where := (glimpse.region, glimpse.team)]
        strengths[where] = last if last and roughly(last) == glimpse.strength else glimpse.strength
    return strengths
