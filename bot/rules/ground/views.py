"""What players are shown of a war: the board, a side's briefing, and its menus. The ground war has no fog."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.ground.legal import ATTACKS, Verb, legal_orders, objection, razes
from bot.rules.ground.war import REAR, Aim, Point, Readiness, Unit, War, in_rp
from bot.rules.ground.wording import describe
from bot.rules.kind import Choice, Guide, Order, Orders, Row, Section, View
from bot.rules.text import counted

_VERBS = {
    Verb.ATTACK: "go for an enemy point, leaving your own at once",
    Verb.DESTROY: "attack, and raze the point if you win",
    Verb.DEFEND: "hold the point where the unit stands, with full cover",
    Verb.RESERVE: "rush to a point of yours that is attacked; list points to set priorities",
    Verb.RECOVER: "rest in the rear: mend damage, and regain readiness on 3+",
    Verb.SURRENDER: "give up the war, after a confirmation",
}
_AIMS = {Aim.CAPTURE: "capture only", Aim.DESTROY: "destroy only", Aim.EITHER: "capture or destroy"}


def board(war: War) -> View:
    sections = [_side_section(war, side) for side in range(len(war.sides))]
    razed = tuple(
        Row(point.code, point.name, f"by {war.sides[point.razed_by].name}")
        for point in war.points.values()
        if point.razed_by is not None
    )
    return View((*sections, Section("Razed", "", razed)) if razed else tuple(sections))


def _side_section(war: War, side: int) -> Section:
    rows = [
        Row(point.code, point.name, _point_detail(war, point), _unit_rows(war, war.units_at(point.code)))
        for point in war.held_by(side)
    ]
    if rear := [unit for unit in war.units_at(REAR) if unit.side == side]:
        rows.append(Row("", "In the rear", rows=_unit_rows(war, rear)))
    own = [point for point in war.points.values() if point.owner == side]
    held = sum(point.holder == side for point in own)
    note = f"holds {held} of its {counted(len(own), 'point')} · strength {in_rp(war.strength_of(war.units_of(side))):,}"
    return Section(war.sides[side].name, war.sides[side].defeat or note, tuple(rows))


def _point_detail(war: War, point: Point) -> str:
    facts = [f"cover {point.cover}"]
    if point.holder != point.owner:
        facts.append(f"taken from {war.sides[point.owner].name}")
    if len(point.garrison) < point.full_garrison:
        facts.append(f"garrison {len(point.garrison)} of {point.full_garrison}")
    return ", ".join(facts)


def _unit_rows(war: War, units: list[Unit]) -> tuple[Row, ...]:
    return tuple(Row(unit.code, unit.name, _condition(war, unit)) for unit in units)


def _condition(war: War, unit: Unit) -> str:
    strength = f"str {in_rp(war.strength_of([unit])):,}"
    if unit.readiness < Readiness.FRESH:
        return f"{strength}, {unit.readiness}"
    return f"{strength}, damaged" if war.is_hurt(unit) else strength


def roster(war: War, side: int) -> tuple[Row, ...]:
    def place(unit: Unit) -> str:
        return "in the rear" if unit.at == REAR else f"at {war.points[unit.at].name}"

    return tuple(Row(unit.code, unit.name, f"{_condition(war, unit)}, {place(unit)}") for unit in war.units_of(side))


def briefing(war: War, side: int) -> View:
    targets = tuple(Row(point.code, point.name, _target_detail(war, point, side)) for point in _targets(war, side))
    own = tuple(Row(point.code, point.name, _point_detail(war, point)) for point in war.held_by(side))
    return View(
        (
            Section("Your units", "strength and position", roster(war, side)),
            Section("Targets", "strength there now, garrison included", targets),
            Section("Your points", "", own),
        )
    )


def _targets(war: War, side: int) -> Iterator[Point]:
    units = war.units_of(side)
    for code, point in war.points.items():
        if any(objection(war, Order(unit.code, Verb.ATTACK, (code,))) is None for unit in units):
            yield point


def _target_detail(war: War, point: Point, side: int) -> str:
    strength = in_rp(war.strength(point.garrison) + war.strength_of(war.units_at(point.code)))
    return f"{strength:,}, cover {point.cover}, {'recapture' if point.owner == side else _AIMS[point.aim]}"


def guide(war: War, side: int) -> Guide:
    units = war.units_of(side)
    strongest_first = sorted(units, key=lambda unit: -war.strength_of([unit]))
    attacks = (order for unit in strongest_first for order in legal_orders(war, unit) if order.verb == Verb.ATTACK)
    examples = []
    if attack := next(attacks, None):
        examples.append(f"{war.units[attack.unit].name} attack {war.points[attack.targets[0]].name}")
    other = next((unit for unit in reversed(units) if not attack or unit.code != attack.unit), None)
    if other and (held := war.held_by(side)):
        examples.append(f"{other.code} reserve {', '.join(point.code for point in held[:2])}")
    return Guide((*examples, "rest defend"), tuple((str(verb), meaning) for verb, meaning in _VERBS.items()))


def choices(war: War, codes: tuple[str, ...], standing: Orders) -> Iterator[Choice]:
    first = war.units[codes[0]]
    current = standing.get(first.code)
    # A menu cannot rank its picks, so a reserve's list grows by one point at a time.
    priorities = current.targets if current and current.verb == Verb.RESERVE else ()
    for order in legal_orders(war, first):
        if order.verb == Verb.RESERVE and order.targets:
            if order.targets[0] in priorities:
                continue
            order = replace(order, targets=priorities + order.targets)
        # Where the aim is to destroy, both verbs are the same order.
        if order.verb == Verb.ATTACK and razes(war, order):
            continue
        if all(objection(war, replace(order, unit=code)) is None for code in codes):
            yield _choice(war, order, several=len(codes) > 1)


def _choice(war: War, order: Order, *, several: bool) -> Choice:
    text = " ".join((order.verb, *order.targets))
    label = "defend" if order.verb == Verb.DEFEND and several else describe(war, order)
    if order.verb in ATTACKS:
        hint = f"strength {_target_detail(war, war.points[order.targets[0]], war.units[order.unit].side)}"
    elif len(order.targets) > 1:
        label = f"reserve for {', '.join(order.targets[:-1])}, then {war.points[order.targets[-1]].name}"
        hint = "add this to the unit's priorities"
    elif order.targets:
        hint = "go here first, if it is attacked"
    else:
        hint = "go where the need is greatest" if order.verb == Verb.RESERVE else _VERBS[Verb(order.verb)]
    return Choice(text, label[0].upper() + label[1:], hint)
