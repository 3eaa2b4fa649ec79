"""The part of a report that tells who changed region and why, and which reserves could not come."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bot.rules.ground.parts import Unit
from bot.rules.ground.turn import Turn
from bot.rules.ground.war import REAR
from bot.rules.ground.wording import named
from bot.rules.kind import Event
from bot.rules.text import some_of

_MOST_POINTS = 3


def movements(turn: Turn, sides: Collection[int]) -> Iterator[Event]:
    if not turn.before.regions:
        return
    groups: dict[str, list[Unit]] = defaultdict(list)
    for unit, words in (*_too_far_away(turn), *_moves(turn)):
        if unit.side in sides:
            groups[words].append(unit)
    if groups:
        yield Event("note", "Movements", tuple(f"{named(units)} {words}." for words, units in groups.items()))


def _too_far_away(turn: Turn) -> Iterator[tuple[Unit, str]]:
    """Yield each reserve that stood idle while a friendly point was attacked."""
    war, deployment = turn.before, turn.deployment
    attacked = [war.points[code] for code in deployment.waves]
    for unit in deployment.reserves:
        missed = [point.name for point in attacked if war.allied(point.holder, unit.side)]
        if missed and unit.code not in turn.reserves:
            covered = war.name_of(deployment.covering[unit.code])
            yield unit, f"covered only {covered}, and so could not help at {some_of(missed, _MOST_POINTS)}"


def _moves(turn: Turn) -> Iterator[tuple[Unit, str]]:
    """Yield each unit that ends the turn in another rear. One that stands at a point is told of in its battle."""
    war, went_to, beaten = turn.before, dict(turn.deployment.covering), set[str]()
    for battle in turn.all_battles:
        went_to |= dict.fromkeys(battle.units, battle.point.region)
        beaten |= {unit.code for unit in battle.loser.units}
    for code, before in war.units.items():
        unit = turn.after.units[code]
        if unit.at != REAR or not unit.elements:
            continue
        now, wanted = war.name_of(unit.region), went_to.get(code, before.region)
        if code in beaten:
            yield unit, f"fell back {'within' if unit.region == wanted else 'to'} {now}"
        elif wanted and unit.region != wanted:
            yield unit, f"withdrew to {now}, with no friendly point left in {war.name_of(wanted)}"
        elif unit.region != before.region:
            yield unit, f"moved from {war.name_of(before.region) if before.region else 'orbit'} to {now}"
