"""The words that briefings, menus and receipts share: a side's roster, its targets, and how to give orders."""

import re

from bot.rules.ground.board import condition
from bot.rules.ground.budget import build_row, is_too_late, purchase, terms
from bot.rules.ground.catalogue import catalogue
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.economy import BUILD, build_of, refit_for
from bot.rules.ground.legal import STRIKES, Verb, legal_orders, orderable
from bot.rules.ground.parts import Aim, Point, Unit
from bot.rules.ground.pauses import Pause
from bot.rules.ground.regions import can_reach
from bot.rules.ground.war import ORBIT, War, in_rp
from bot.rules.ground.wording import describe, position, tallied, worth
from bot.rules.kind import CANCEL, Guide, Order, Row
from bot.rules.text import counted

_MEANINGS = {
    Verb.ATTACK: "go for an enemy point, leaving your own at once",
    Verb.DESTROY: "attack, and raze the point if you win",
    Verb.DEFEND: "hold the point where the unit stands, with full cover",
    Verb.RESERVE: "rush to a point of yours that is attacked; list points to set priorities",
    Verb.RECOVER: "rest in the rear: mend damage, and regain readiness on 3+",
    Verb.MISSION: "special forces: work at the first listed point with a battle or an enemy unit",
    Verb.WAIT: "stay in orbit, and come down once a beachhead has been held for a turn",
    Verb.BOMBARD: "hit one point from orbit; name no unit",
    Verb.BUILD: "pay now for one new unit, which forms over some turns; name no unit, and add a point to choose where",
    Verb.SURRENDER: "give up the war, after a confirmation",
    Verb.WITHDRAW: "leave the planet with your army, and lose the war",
}
ASIDE = re.compile(
    r" \((?:[\d,]+ RP, (?:ready for turn \d+|too late to fight)|buys back [^()\n]{1,2000} RP)\)"
    r"|(reserve (?:for|in) [^()\n]{1,400}) \(moves (?:there|to [^()\n]{1,80})\)"
)
"""What `foreseen` adds to an order. It is passed over when someone sends a receipt's line back."""
_AIMS = {Aim.CAPTURE: "capture only", Aim.DESTROY: "destroy only", Aim.EITHER: "capture or destroy"}


def roster(war: War, side: int) -> tuple[Row, ...]:
    rows = [
        Row(unit.code, unit.name, f"{condition(war, unit)}, {position(war, unit)}") for unit in orderable(war, side)
    ]
    if (strikes := war.sides[side].strikes) and not war.pause:
        rows.append(Row(STRIKES, "Orbital strikes", f"{counted(strikes, 'strike')} on one point", optional=True))
    if war.has_economy and not war.pause:
        rows.append(build_row(war, side))
    return tuple(rows)


def meaning(war: War, verb: Verb) -> str:
    if verb == Verb.RESERVE and war.regions:
        return "cover one region, and rush to a friendly point there that is attacked; name the region, or list points"
    if verb == Verb.ATTACK and war.regions:
        return "go for an enemy point in the unit's region or one next to it, leaving your own at once"
    if verb == Verb.RECOVER and war.has_economy:
        return "rest in the rear: mend damage, regain readiness on 3+, and buy back lost elements"
    return _MEANINGS[verb]


def foreseen(war: War, order: Order) -> str:
    """Describe an order to the side that gives it, with the region that it covers or the money that it spends."""
    words, unit = describe(war, order), war.units.get(order.unit)
    if order.unit == BUILD and (build := build_of(war, 0, order)):
        return f"{words} ({terms(war, build)})"
    if unit and order.verb == Verb.RECOVER and (bought := refit_for(war, unit, war.sides[unit.side])):
        return f"{words} (buys back {purchase(war, bought)})"
    if unit and unit.region and order.verb == Verb.RESERVE and not war.pause:
        if not order.targets:
            return f"{words} in {war.name_of(unit.region)}"
        if (region := war.region_of(order.targets[0])) != unit.region:
            return f"{words} (moves {'there' if region == order.targets[0] else f'to {war.name_of(region)}'})"
    return words


def placing_detail(war: War, pause: Pause, side: int, verb: str, point: Point) -> str:
    """Say what a unit would find at a point, now that the orders are known."""
    if verb == Verb.MISSION:
        return next(each.mission for each in pause.missions if (each.side, each.point) == (side, point.code))
    deployment = Deployment(war, pause.orders)
    attacks = " and ".join(f"{war.strength_in_rp(wave):,}" for wave in deployment.waves[point.code])
    defense = war.strength_of(deployment.defenders[point.code]) + war.strength(point.garrison)
    return f"{attacks} against your {in_rp(defense):,}, cover {point.cover}"


def target_detail(war: War, point: Point, side: int) -> str:
    strength = in_rp(war.strength(point.garrison) + war.strength_of(war.units_at(point.code)))
    more = any(each.region == point.region and war.allied(each.team, point.holder) for each in war.glimpses)
    aim = point.role or ("recapture" if war.allied(point.owner, side) else _AIMS[point.aim])
    facts = [f"{strength:,}{'+' * more}", f"cover {point.cover}", *worth(point)]
    # Where points are worth something, the line is long enough without the aim that limits nothing.
    if aim != _AIMS[Aim.EITHER] or not worth(point):
        facts.append(aim)
    if point.holder is not None and war.sides[point.holder].is_neutral:
        facts.append("neutral")
    return ", ".join((*facts, *war.modifiers_at(point.code)))


def guide(war: War, side: int) -> Guide:
    units = sorted(orderable(war, side), key=lambda unit: -war.strength_of([unit]))
    if war.pause:
        examples = [str(war.pause.options[unit.code][0]) for unit in units[:2]]
        return Guide(tuple(examples), tuple((str(verb), _MEANINGS[verb]) for verb in (Verb.RESERVE, Verb.MISSION)))
    examples = []
    attacks = (order for unit in units for order in legal_orders(war, side, unit.code) if order.verb == Verb.ATTACK)
    if attack := next(attacks, None):
        target = war.points[attack.targets[0]].name
        examples.append(f"{war.units[attack.unit].name} attack {target}")
        if war.sides[side].strikes:
            examples.append(f"bombard {target}")
    others = [unit for unit in units if unit.at != ORBIT and not (attack and unit.code == attack.unit)]
    if others:
        examples += _reserve_example(war, others[-1])
    if build := next((build for _, build in catalogue(war, side) if not is_too_late(war, build)), None):
        examples.append(f"build {tallied(build.make_up)} at {build.point}")
    examples.append("rest defend" if others else "rest wait")
    unusable = {
        Verb.MISSION: not any(map(war.is_special, units)),
        Verb.BOMBARD: not war.sides[side].strikes,
        Verb.BUILD: not war.has_economy,
        Verb.WAIT: not war.sides[side].invader,
        Verb.WITHDRAW: not war.sides[side].invader,
    }
    verbs = [(str(verb), meaning(war, verb)) for verb in _MEANINGS if not unusable.get(verb)]
    if len(war.regions) > 1:
        verbs.insert(4, ("move", "go to a bordering region where you or an ally hold a point, and be a reserve there"))
    if units:
        verbs.append((f"{CANCEL} {units[-1].code}", "take back one order, so that the unit follows its default"))
    return Guide(tuple(examples), tuple(verbs))


def _reserve_example(war: War, unit: Unit) -> list[str]:
    held = [point for point in war.held_by(unit.side) if can_reach(war, unit, point.code)]
    if away := next((point.region for point in held if point.region != unit.region), None):
        return [f"{unit.code} move to {war.name_of(away)}"]
    return [f"{unit.code} reserve {', '.join(point.code for point in held[:2])}"] if held else []
