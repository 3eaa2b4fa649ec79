"""What a side is told at the start of a window: its units, its targets, and how to order them."""

from collections.abc import Iterator

from bot.rules.ground.board import condition, point_detail
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.legal import STRIKES, Verb, legal_orders, objection, orderable
from bot.rules.ground.war import ORBIT, REAR, Aim, Pause, Point, War, in_rp
from bot.rules.ground.wording import named, whereabouts
from bot.rules.kind import Guide, Order, Row, Section, View
from bot.rules.text import counted

MEANINGS = {
    Verb.ATTACK: "go for an enemy point, leaving your own at once",
    Verb.DESTROY: "attack, and raze the point if you win",
    Verb.DEFEND: "hold the point where the unit stands, with full cover",
    Verb.RESERVE: "rush to a point of yours that is attacked; list points to set priorities",
    Verb.RECOVER: "rest in the rear: mend damage, and regain readiness on 3+",
    Verb.MISSION: "special forces: work at the first listed point with a battle or an enemy unit",
    Verb.WAIT: "stay in orbit, and come down once a beachhead has been held for a turn",
    Verb.BOMBARD: "hit one point from orbit; name no unit",
    Verb.SURRENDER: "give up the war, after a confirmation",
    Verb.WITHDRAW: "leave the planet with your army, and lose the war",
}
_AIMS = {Aim.CAPTURE: "capture only", Aim.DESTROY: "destroy only", Aim.EITHER: "capture or destroy"}


def roster(war: War, side: int) -> tuple[Row, ...]:
    rows = [
        Row(unit.code, unit.name, f"{condition(war, unit)}, {whereabouts(war, unit.at)}")
        for unit in orderable(war, side)
    ]
    if (strikes := war.sides[side].strikes) and not war.pause:
        rows.append(Row(STRIKES, "Orbital strikes", f"{counted(strikes, 'strike')} on one point", optional=True))
    return tuple(rows)


def briefing(war: War, side: int) -> View:
    units = Section("Your units", "", roster(war, side))
    if war.pause:
        return View((units, *_placing(war, war.pause, side)))
    targets = tuple(Row(point.code, point.name, target_detail(war, point, side)) for point in _targets(war, side))
    own = tuple(Row(point.code, point.name, point_detail(war, point)) for point in war.held_by(side))
    note = "strength there now, garrison included" if targets else ""
    return View((units, Section("Targets", note, targets), *_enemy_rear(war, side), Section("Your points", "", own)))


def _enemy_rear(war: War, side: int) -> Iterator[Section]:
    """List the enemy's units that stand at no point, and so can turn up at any."""
    for place, title, note in (
        (REAR, "Enemy rear", "Unless hurt or given other orders, these reinforce a point that you attack."),
        (ORBIT, "Enemy in orbit", "These can attack a landing zone or spaceport, or come down behind a beachhead."),
    ):
        rows = []
        for other in war.fighting():
            if other != side and (units := [unit for unit in war.units_at(place) if unit.side == other]):
                strength = f"str {in_rp(war.strength_of(units)):,}"
                rows.append(Row("", war.sides[other].name, f"{named(units)}, {strength}{' in all' * (len(units) > 1)}"))
        if rows:
            yield Section(title, note, tuple(rows))


def _placing(war: War, pause: Pause, side: int) -> Iterator[Section]:
    wanted = {order for unit in orderable(war, side) for order in pause.options[unit.code]}
    for title, verb in (("Your points under attack", Verb.RESERVE), ("Missions", Verb.MISSION)):
        codes = {order.targets[0] for order in wanted if order.verb == verb}
        points = (point for point in war.points.values() if point.code in codes)
        if rows := tuple(Row(each.code, each.name, placing_detail(war, pause, side, verb, each)) for each in points):
            yield Section(title, "", rows)


def placing_detail(war: War, pause: Pause, side: int, verb: str, point: Point) -> str:
    """Say what a unit would find at a point, now that the orders are known."""
    if verb == Verb.MISSION:
        return next(each.mission for each in pause.missions if (each.side, each.point) == (side, point.code))
    deployment = Deployment(war, {order.unit: order for own in pause.given.values() for order in own})
    attacks = " and ".join(f"{in_rp(war.strength_of(wave)):,}" for wave in deployment.waves[point.code])
    defense = war.strength_of(deployment.defenders[point.code]) + war.strength(point.garrison)
    return f"{attacks} against your {in_rp(defense):,}, cover {point.cover}"


def _targets(war: War, side: int) -> Iterator[Point]:
    units = war.units_of(side)
    for code, point in war.points.items():
        if any(objection(war, side, Order(unit.code, Verb.ATTACK, (code,))) is None for unit in units):
            yield point


def target_detail(war: War, point: Point, side: int) -> str:
    strength = in_rp(war.strength(point.garrison) + war.strength_of(war.units_at(point.code)))
    aim = point.role or ("recapture" if point.owner == side else _AIMS[point.aim])
    return f"{strength:,}, cover {point.cover}, {aim}"


def guide(war: War, side: int) -> Guide:
    units = sorted(orderable(war, side), key=lambda unit: -war.strength_of([unit]))
    if war.pause:
        examples = [str(war.pause.options[unit.code][0]) for unit in units[:2]]
        return Guide(tuple(examples), tuple((str(verb), MEANINGS[verb]) for verb in (Verb.RESERVE, Verb.MISSION)))
    examples = []
    attacks = (order for unit in units for order in legal_orders(war, side, unit.code) if order.verb == Verb.ATTACK)
    if attack := next(attacks, None):
        target = war.points[attack.targets[0]].name
        examples.append(f"{war.units[attack.unit].name} attack {target}")
        if war.sides[side].strikes:
            examples.append(f"bombard {target}")
    others = [unit for unit in units if unit.at != ORBIT and not (attack and unit.code == attack.unit)]
    if others and (held := war.held_by(side)):
        examples.append(f"{others[-1].code} reserve {', '.join(point.code for point in held[:2])}")
    examples.append("rest defend" if others else "rest wait")
    unusable = {
        Verb.MISSION: not any(map(war.is_special, units)),
        Verb.BOMBARD: not war.sides[side].strikes,
        Verb.WAIT: not war.sides[side].invader,
        Verb.WITHDRAW: not war.sides[side].invader,
    }
    return Guide(tuple(examples), tuple((str(verb), text) for verb, text in MEANINGS.items() if not unusable.get(verb)))
