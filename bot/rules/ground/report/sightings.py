"""The part of a report that tells a team what it saw under fog. It is made only from what the team knows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.rules.ground import fog
from bot.rules.ground.bombardment import Bombardment
from bot.rules.ground.parts import Unit
from bot.rules.ground.turn import Turn
from bot.rules.ground.war import War
from bot.rules.ground.wording import named
from bot.rules.kind import Event


def sightings(turn: Turn, team: int, unwatched: Sequence[Bombardment]) -> Iterator[Event]:
    if turn.after.ending:
        return
    before, after = fog.known(turn.before, team), fog.known(turn.after, team)
    own = (
        each
        for each in turn.all_battles
        if any(after.allied(side, team) for side in (each.attacker.side, each.holder.side))
    )
    destroyed = {code for battle in own for code, unit in battle.units.items() if not unit.elements}
    lines = [f"The strikes on {each.point.name} fell out of sight." for each in unwatched]
    lines += [f"Reconnaissance shows all of {_name(after, region)}." for _, region in after.scouted]
    lines += _arrivals(before, after, team)
    gone = [unit for code, unit in before.units.items() if code not in after.units and code not in destroyed]
    if gone := [unit for unit in gone if not after.sides[unit.side].defeat]:
        lines.append(f"No longer in sight: {named(gone)}.")
    lines += [
        f"{after.team_name(each.team)} has a strength of roughly {each.strength:,} in {_name(after, each.region)}."
        for each in after.glimpses
    ]
    if lines:
        yield Event("note", "Sightings", tuple(lines))


def _arrivals(before: War, after: War, team: int) -> Iterator[str]:
    """Tell of each enemy that is in sight in a region where it was not seen as the turn began."""
    found: dict[tuple[str, int], list[Unit]] = defaultdict(list)
    for code, unit in after.units.items():
        if not after.allied(unit.side, team) and (code not in before.units or before.units[code].region != unit.region):
            found[unit.region, unit.side].append(unit)
    for (region, side), units in found.items():
        whose = f"{after.sides[side].name}'s {named(units)}"
        yield f"Now in {_name(after, region)}: {whose}, strength {after.strength_in_rp(units):,}."


def _name(war: War, region: str) -> str:
    return war.name_of(region) if region else "the world"
