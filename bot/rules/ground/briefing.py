"""What a side is told at the start of a window: its units, its targets, its money, and what it knows of the others."""

from collections.abc import Collection, Iterator, Sequence

from bot.rules.ground.board import point_detail
from bot.rules.ground.budget import treasury
from bot.rules.ground.economy import BUILD
from bot.rules.ground.fog import in_sight, regions_glimpsed
from bot.rules.ground.legal import Verb, defaults, objection, orderable
from bot.rules.ground.parts import Aim, Point, Unit
from bot.rules.ground.pauses import Pause
from bot.rules.ground.views import placing_detail, roster, target_detail
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.ground.wording import coded, named
from bot.rules.kind import Order, Row, Section, View
from bot.rules.text import counted


def briefing(war: War, side: int) -> View:
    units = Section("Your units", "", tuple(row for row in roster(war, side) if row.code != BUILD))
    if war.pause:
        return View((units, *_placing(war, war.pause, side)))
    money = (treasury(war, side),) if war.has_economy else ()
    targets = _targets(war, side)
    return View(
        (
            units,
            *money,
            _target_section(war, side, targets),
            *_enemy_off_the_points(war, side),
            _own_points(war, side),
            *_elsewhere(war, side, {war.points[code].region for code in targets}),
            *_allies(war, side),
        )
    )


def _targets(war: War, side: int) -> list[str]:
    units = war.units_of(side)
    return [code for code in war.points if any(_can_attack(war, unit, code) for unit in units)]


def _can_attack(war: War, unit: Unit, code: str) -> bool:
    return objection(war, unit.side, Order(unit.code, Verb.ATTACK, (code,))) is None


def _target_section(war: War, side: int, targets: Collection[str]) -> Section:
    def rows(points: Sequence[Point]) -> tuple[Row, ...]:
        return tuple(
            Row(point.code, point.name, target_detail(war, point, side).replace(shared, "")) for point in points
        )

    points = [war.points[code] for code in targets]
    if not points:
        why = "None is in reach. Move to a region that borders one." if war.regions and war.units_of(side) else ""
        return Section("Targets", why, ())
    note = "strength now, with garrison"
    shared = ""
    if war.regions and all(point.aim is Aim.CAPTURE for point in war.points.values()):
        shared, note = ", capture only", f"{note}; none can be razed"
    if any(point.region not in in_sight(war, side) for point in points):
        note += "; + means that unseen units may be there too"
    if not war.regions:
        return Section("Targets", note, rows(points))
    regions = []
    for code, region in war.regions.items():
        if there := [point for point in points if point.region == code]:
            able = [unit for unit in war.units_of(side) if any(_can_attack(war, unit, each.code) for each in there)]
            rear = [unit for unit in _enemies_in(war, side, code) if unit.at == REAR]
            facts = [f"in reach of {coded(able)}"]
            if rear:
                facts.append(f"enemy rear: {_force(war, rear)}")
            regions.append(Row(code, region.name, "; ".join((*facts, *_unseen(war, side, code))), rows(there)))
    return Section("Targets", note, tuple(regions))


def _enemies_in(war: War, side: int, region: str) -> list[Unit]:
    there = (unit for unit in war.units.values() if unit.elements and unit.region == region and unit.at != ORBIT)
    return [unit for unit in there if not war.allied(unit.side, side)]


def _force(war: War, units: Sequence[Unit]) -> str:
    return f"{coded(units)}, str {war.strength_in_rp(units):,}"


def _unseen(war: War, side: int, region: str) -> Iterator[str]:
    """Say what is known of a region that is out of sight: its rough strength, or else what was last seen there."""
    seen = in_sight(war, side)
    if region in seen:
        return
    if region in regions_glimpsed(war, war.team_of(side), seen):
        rough = [
            f"about {each.strength:,} of {war.team_name(each.team)}" for each in war.glimpses if each.region == region
        ]
        yield f"unseen: {', '.join(rough)}" if rough else "no enemy unit"
        if not rough:
            return
    sightings = [each for each in war.sightings if each.region == region]
    for turn in sorted({each.turn for each in sightings}, reverse=True):
        then = [each for each in sightings if each.turn == turn]
        yield f"seen on turn {turn}: {coded(then)}, str {sum(each.strength for each in then):,}"


def _enemy_off_the_points(war: War, side: int) -> Iterator[Section]:
    """List the enemy's units that can turn up at any point. With regions, those in a rear are listed by region."""
    for place, title, note in (
        (REAR, "Enemy rear", "Unless hurt, these reinforce a point that you attack. Units at points can too."),
        (ORBIT, "Enemy in orbit", "These can attack a landing zone or spaceport, or come down behind a beachhead."),
    ):
        if place == REAR and war.regions:
            continue
        rows = []
        for other in war.fighting():
            if not war.allied(other, side) and (units := [unit for unit in war.units_at(place) if unit.side == other]):
                strength = f"str {war.strength_in_rp(units):,}"
                rows.append(Row("", war.sides[other].name, f"{named(units)}, {strength}{' in all' * (len(units) > 1)}"))
        if rows:
            yield Section(title, note, tuple(rows))


def _own_points(war: War, side: int) -> Section:
    def rows(points: Sequence[Point]) -> tuple[Row, ...]:
        return tuple(Row(each.code, each.name, point_detail(war, each)) for each in points)

    held = war.held_by(side)
    if not war.regions or not held:
        return Section("Your points", "", rows(held))
    usual = {code: order for ally in war.members(side) for code, order in defaults(war, ally).items()}
    reserves = [unit for unit in war.units_at(REAR) if unit.code in usual and usual[unit.code].verb == Verb.RESERVE]
    regions = []
    for code, region in war.regions.items():
        if there := [point for point in held if point.region == code]:
            cover = [unit for unit in reserves if unit.region == code]
            reserve = f"covered by {coded(cover)}" if cover else "no reserve"
            regions.append(Row(code, region.name, f"{reserve}; {_threat(war, side, code)}", rows(there)))
    advice = "A reserve covers one region: its own, or one next to it." if war.turn == 1 else ""
    return Section("Your points", advice, tuple(regions))


def _threat(war: War, side: int, region: str) -> str:
    """Say how much of the enemy on the ground could attack a region."""
    near = war.around(region)
    seen = war.strength_in_rp(unit for each in near for unit in _enemies_in(war, side, each))
    rough = sum(each.strength for each in war.glimpses if each.region in near)
    if not seen + rough:
        return "no enemy near"
    return f"{'about ' if rough else ''}{seen + rough:,} of the enemy in reach"


def _elsewhere(war: War, side: int, told: Collection[str]) -> Iterator[Section]:
    """Say what is known of the enemy in the regions that have no target."""
    rows = []
    for code, region in war.regions.items():
        if code not in told:
            units = _enemies_in(war, side, code)
            seen = [_force(war, units)] if units else []
            if facts := [*seen, *_unseen(war, side, code)]:
                rows.append(Row(code, region.name, "; ".join(facts)))
    if not war.regions and (facts := list(_unseen(war, side, ""))):
        rows.append(Row("", "On the ground", "; ".join(facts)))
    if rows:
        yield Section("Enemy elsewhere" if war.regions else "Enemy out of sight", "", tuple(rows))


def _allies(war: War, side: int) -> Iterator[Section]:
    rows = []
    for ally in (ally for ally in war.members(side) if ally != side):
        units = war.units_of(ally)
        places = [
            f"{coded(there)} in {region.name}"
            for code, region in war.regions.items()
            if (there := [unit for unit in units if unit.region == code])
        ]
        facts = [f"{counted(len(war.held_by(ally)), 'point')}, str {war.strength_in_rp(units):,}", *places]
        rows.append(Row("", war.sides[ally].name, war.sides[ally].defeat or "; ".join(facts)))
    if rows:
        note = "Agree on a target: you fight as one there. You can reserve for each other's points."
        yield Section("Your allies", note, tuple(rows))


def _placing(war: War, pause: Pause, side: int) -> Iterator[Section]:
    wanted = {order for unit in orderable(war, side) for order in pause.options[unit.code]}
    for title, verb in (("Your points under attack", Verb.RESERVE), ("Missions", Verb.MISSION)):
        codes = {order.targets[0] for order in wanted if order.verb == verb}
        points = (point for point in war.points.values() if point.code in codes)
        if rows := tuple(Row(each.code, each.name, placing_detail(war, pause, side, verb, each)) for each in points):
            yield Section(title, "", rows)
