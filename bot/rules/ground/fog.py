"""What a team knows of a war under fog, and what it remembers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, replace

from bot.rules.dice.stream import Dice
from bot.rules.ground.parts import Defeat, Glimpse, Point, Side, Sighting, Unit
from bot.rules.ground.pauses import Offer, Pause, Table
from bot.rules.ground.war import ORBIT, PUBLIC, REAR, War, in_rp, number_in
from bot.rules.picture import Arrow

_VEIL_WORDS = 4
_TENS: list[int] = [10**zeros for zeros in range(2, 10)]


def known(war: War, side: int | None) -> War:
    """Leave out all that a side, or the public, cannot see. Holders, scores and who won a battle are never hidden."""
    team = PUBLIC if side is None else war.team_of(side)
    if not war.fog or war.ending or war.seen_by == team:
        return war
    seen = regions_in_sight(war, team)
    units = {code: unit for code, unit in war.units.items() if _is_seen(war, team, seen, unit)}
    own = {index for index in range(len(war.sides)) if war.team_of(index) == team}
    return replace(
        war,
        sides=tuple(each if index in own else _from_outside(each) for index, each in enumerate(war.sides)),
        units=units,
        points={code: each if each.region in seen else _from_afar(war, each) for code, each in war.points.items()},
        builds=tuple(build for build in war.builds if build.side in own),
        # Sorted, as their own order follows the attackers' codes.
        arrows=tuple(sorted(set(_arrows(war, team)), key=astuple)),
        tallies=(),
        sightings=tuple(
            each for each in war.sightings if each.team == team and each.code not in units and each.region not in seen
        ),
        scouted=tuple(each for each in war.scouted if each[0] == team),
        glimpses=tuple(_glimpses(war, team, seen)),
        pause=war.pause and Pause({side: given for side, given in war.pause.given.items() if side in own}, (), {}),
        table=war.table and Table(tuple(_offer_as_known(offer, own) for offer in war.table.offers)),
        veil="",
        seen_by=team,
    )


def _offer_as_known(offer: Offer, own: set[int]) -> Offer:
    """Everyone knows where a battle is, since they will hear who won it. Only its parties know who fights."""
    takes_part = any(force.side in own for force in offer.forces)
    return replace(offer, forces=offer.forces if takes_part else (), holds_up=False)


def _from_outside(side: Side) -> Side:
    """Leave out a side's means, and whether it is out because it gave up or because it had nothing left."""
    is_plain = side.defeat in (None, Defeat.NEUTRAL, Defeat.REMOVED)
    return replace(side, treasury=0, pool=0, defeat=side.defeat if is_plain else Defeat.UNTOLD)


def _from_afar(war: War, point: Point) -> Point:
    """Give a point that is out of sight its usual garrison."""
    point = replace(point, double_garrison=False)
    return replace(point, garrison=() if point.holder is None else war.fresh_garrison(point))


def _arrows(war: War, team: int) -> Iterator[Arrow]:
    """Yield a team's own attacks, those that it threw back, and the taking of each point by the side that has it."""
    for arrow in war.arrows:
        point = war.points[arrow.target]
        if war.team_of(arrow.side) == team:
            yield arrow
        elif arrow.won:
            if arrow.side == (point.razed_by if point.holder is None else point.holder):
                yield replace(arrow, source=REAR)
        elif _held_throughout(war, team, point):
            yield arrow if arrow.source == ORBIT else replace(arrow, source=REAR)


def _held_throughout(war: War, team: int, point: Point) -> bool:
    is_held = point.holder is not None and war.team_of(point.holder) == team
    return is_held and not any(arrow.won and arrow.target == point.code for arrow in war.arrows)


def regions_in_sight(war: War, team: int) -> set[str]:
    """Return the regions where a team has a point or a unit, or that it has just scouted."""
    if team == PUBLIC:
        return set()
    there = (unit for unit in war.units.values() if unit.elements and unit.at != ORBIT and war.allied(unit.side, team))
    scouted = (region for scout, region in war.scouted if scout == team)
    return {*(point.region for point in war.friendly(team)), *(unit.region for unit in there), *scouted}


def in_sight(known: War, side: int) -> set[str]:
    """Return the regions whose units a side can see. A whole state shows them all."""
    return {"", *known.regions} if known.seen_by is None else regions_in_sight(known, known.team_of(side))


def out_of_sight(known: War) -> set[str]:
    """Return the regions whose units and garrisons this state leaves out."""
    return set() if known.seen_by is None else set(known.regions or [""]) - regions_in_sight(known, known.seen_by)


def last_seen(known: War) -> tuple[Sighting, ...]:
    """Return what the viewer remembers of units out of sight. A whole state hides no unit, so it has none to show."""
    return () if known.seen_by is None else known.sightings


def regions_glimpsed(war: War, team: int, seen: set[str]) -> set[str]:
    """Return the regions that border those in sight. Every region borders the orbit."""
    is_above = any(unit.at == ORBIT and war.team_of(unit.side) == team for unit in war.units.values())
    if is_above:
        return set(war.regions or [""]) - seen
    return {other for region in seen for other in war.around(region)} - seen


def _is_seen(war: War, team: int, seen: set[str], unit: Unit) -> bool:
    """Say whether a team sees a unit. Anyone can see what is in orbit."""
    return war.team_of(unit.side) == team or (bool(unit.elements) and (unit.at == ORBIT or unit.region in seen))


def _glimpses(war: War, team: int, seen: set[str]) -> Iterator[Glimpse]:
    near, strengths = regions_glimpsed(war, team, seen), Counter[tuple[str, int]]()
    for unit in war.units.values():
        if unit.elements and unit.at != ORBIT and unit.region in near:
            strengths[unit.region, war.team_of(unit.side)] += war.strength(unit.elements, unit.readiness)
    return (Glimpse(*where, roughly(in_rp(strength))) for where, strength in sorted(strengths.items()))


def roughly(strength: int) -> int:
    """Round a strength to the nearest of 100, 200, 500, 1,000, 2,000 and so on."""
    steps = (first * tens for tens in _TENS for first in (1, 2, 5))
    return min(steps, key=lambda step: max(step, strength) / max(1, min(step, strength)))


def at_the_start(war: War) -> War:
    """Let everyone know where the units begin, since the scenario is no secret."""
    if not war.fog:
        return war
    teams = (PUBLIC, *war.teams())
    units = war.units.values()
    return replace(
        war,
        sightings=tuple(
            _sighting(war, team, unit) for team in teams for unit in units if war.team_of(unit.side) != team
        ),
    )


def remembering(war: War) -> War:
    """Bring each team's sightings up to date at the end of a turn. A unit that is seen to have left is forgotten."""
    if not war.fog:
        return war
    sightings: list[Sighting] = []
    for team in war.teams():
        seen = regions_in_sight(war, team)
        now = {
            code: _sighting(war, team, unit)
            for code, unit in war.units.items()
            if war.team_of(unit.side) != team and _is_seen(war, team, seen, unit)
        }
        empty = regions_glimpsed(war, team, seen) - {each.region for each in _glimpses(war, team, seen)}
        earlier = (each for each in war.sightings if each.team == team and each.code not in now)
        kept = (
            each
            for each in earlier
            if each.region and each.region not in seen | empty and not war.sides[each.side].defeat
        )
        sightings += sorted((*kept, *now.values()), key=lambda each: number_in(each.code))
    return replace(war, sightings=(*(each for each in war.sightings if each.team == PUBLIC), *sightings))


def veiled(war: War, dice: Dice) -> War:
    """Give a state under fog a new veil, so that it cannot be guessed from its hash."""
    if not war.fog:
        return war
    roll = dice.stream("veil")
    return replace(war, veil="".join(f"{roll(1 << 32) - 1:08x}" for _ in range(_VEIL_WORDS)))


def _sighting(war: War, team: int, unit: Unit) -> Sighting:
    strength = in_rp(war.strength(unit.elements, unit.readiness))
    return Sighting(team, unit.code, unit.name, unit.side, unit.region, strength, war.turn)
