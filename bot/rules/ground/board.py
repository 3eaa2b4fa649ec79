"""The board: every point and unit, as text and as the values that a picture is drawn from."""

from bot.rules.ground.deployment import Deployment
from bot.rules.ground.legal import STRIKES, Verb, legal_orders, orderable
from bot.rules.ground.war import ORBIT, REAR, Pause, Point, Readiness, Role, Unit, War, in_rp
from bot.rules.ground.wording import ending_title
from bot.rules.kind import Row, Section, View
from bot.rules.picture import Arrow, Camp, Counter, Map, Place
from bot.rules.text import counted


def board(war: War) -> View:
    sections = [_side_section(war, side) for side in range(len(war.sides))]
    razed = tuple(
        Row(point.code, point.name, "" if point.razed_by is None else f"by {war.sides[point.razed_by].name}")
        for point in war.points.values()
        if point.holder is None
    )
    return View((*sections, Section("Razed", "", razed)) if razed else tuple(sections), _map(war))


def _side_section(war: War, side: int) -> Section:
    def rows_of(units: list[Unit]) -> tuple[Row, ...]:
        return tuple(Row(unit.code, unit.name, _with_officer(war, unit)) for unit in units)

    rows = [
        Row(point.code, point.name, point_detail(war, point), rows_of(war.units_at(point.code)))
        for point in war.held_by(side)
    ]
    for place, name in ((REAR, "In the rear"), (ORBIT, "In orbit")):
        if units := _off_map(war, side, place):
            rows.append(Row("", name, rows=rows_of(units)))
    note = _standing(war, side)
    if not war.sides[side].defeat and (others := sum(not _is_own(point, side) for point in war.held_by(side))):
        note += f" · also holds {counted(others, 'other point')}"
    return Section(war.sides[side].name, note, tuple(rows))


def _off_map(war: War, side: int, place: str) -> list[Unit]:
    return [unit for unit in war.units_at(place) if unit.side == side]


def _is_own(point: Point, side: int) -> bool:
    return point.owner == side and point.role is not Role.LANDING_ZONE


def _standing(war: War, index: int) -> str:
    side = war.sides[index]
    if side.defeat:
        return side.defeat
    own = [point for point in war.points.values() if _is_own(point, index)]
    held = sum(point.holder == index for point in own)
    facts = [f"holds {held} of its {counted(len(own), 'objective' if side.invader else 'point')}"]
    facts.append(f"strength {war.tally()[index].strength:,}")
    if war.is_cut_off(index):
        facts.append("no beachhead")
    if side.strikes:
        facts.append(counted(side.strikes, "strike"))
    if side.lift:
        facts.append(f"lift {side.lift}")
    return " · ".join(facts)


def point_detail(war: War, point: Point) -> str:
    facts = [f"cover {point.cover}"]
    if point.role:
        facts.insert(0, point.role)
    elif point.holder != point.owner:
        facts.append(f"taken from {war.sides[point.owner].name}")
    if len(point.garrison) != point.full_garrison:
        facts.append(f"garrison {len(point.garrison)} of {point.garrison_size}")
    return ", ".join(facts)


def condition(war: War, unit: Unit) -> str:
    facts = [f"str {in_rp(war.strength_of([unit])):,}"]
    if war.is_hurt(unit):
        facts.append(str(unit.readiness) if unit.readiness < Readiness.FRESH else "damaged")
    if war.is_special(unit):
        facts.append("special forces")
    if unit.aloft:
        facts.append(f"{counted(len(unit.aloft), 'element')} still in orbit")
    return ", ".join(facts)


def _with_officer(war: War, unit: Unit) -> str:
    abilities = ", ".join(ability.name for ability in unit.abilities)
    return f"{condition(war, unit)} ({abilities})" if abilities else condition(war, unit)


def _map(war: War) -> Map:
    def counters(units: list[Unit]) -> tuple[Counter, ...]:
        return tuple(
            Counter(
                code=unit.code,
                name=unit.name,
                side=unit.side,
                strength=in_rp(war.strength_of([unit])),
                readiness=int(unit.readiness),
                readiness_name=str(unit.readiness),
                echelon=unit.echelon,
                special=war.is_special(unit),
                damaged=war.is_damaged(unit),
                aloft=len(unit.aloft),
            )
            for unit in units
        )

    camps = tuple(
        Camp(
            name=side.name,
            note=_standing(war, index),
            invader=side.invader,
            out=side.defeat is not None,
            rear=counters(_off_map(war, index, REAR)),
            orbit=counters(_off_map(war, index, ORBIT)),
        )
        for index, side in enumerate(war.sides)
    )
    places = tuple(
        Place(
            code=point.code,
            name=point.name,
            terrain=point.terrain,
            cover=point.cover,
            aim=point.aim,
            role=point.role,
            owner=point.owner,
            holder=point.holder,
            garrison=len(point.garrison),
            full_garrison=point.garrison_size,
            units=counters(war.units_at(point.code)),
        )
        for point in war.points.values()
    )
    ending = ending_title(war, war.ending) if war.ending else None
    tallies = (*war.tallies, war.tally()) if war.ending else ()
    arrows = _declared(war, war.pause) if war.pause else war.arrows
    return Map(
        war.title,
        war.turn,
        war.turn_limit,
        ending,
        camps,
        places,
        arrows,
        tallies,
        _example(war),
        declared=bool(war.pause),
    )


def _declared(war: War, pause: Pause) -> tuple[Arrow, ...]:
    """Return the attacks and strikes that a staged turn has revealed, and has yet to fight."""
    given = [(side, order) for side, own in pause.given.items() for order in own]
    strikes = (
        Arrow(side, ORBIT, order.targets[0], False, bombardment=True)
        for side, order in given
        if order.unit == STRIKES and order.targets
    )
    waves = Deployment(war, {order.unit: order for _, order in given}).waves
    attacks = (Arrow(unit.side, unit.at, code, True) for code in waves for wave in waves[code] for unit in wave)
    return tuple(dict.fromkeys((*strikes, *attacks)))


def _example(war: War) -> str:
    """Find a legal order for some side's first unit, and an attack if there is one."""
    units = (unit for side in war.fighting() for unit in orderable(war, side)[:1])
    orders = [order for unit in units for order in legal_orders(war, unit.side, unit.code)]
    return str(min(orders, key=lambda order: (order.verb != Verb.ATTACK, not order.targets), default=""))
