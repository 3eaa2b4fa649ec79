"""What a unit may be ordered to do. The parser, the menus and the defaults all ask `objection`."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from bot.rules.ground.catalogue import catalogue
from bot.rules.ground.economy import BUILD, against_building, build_of, needs_rest
from bot.rules.ground.parts import Aim, Point, Readiness, Unit
from bot.rules.ground.regions import can_reach, friendly_regions
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.kind import WHOLE_SIDE, Order, Orders
from bot.rules.text import listed, some_of


class Verb(StrEnum):
    ATTACK = "attack"
    DESTROY = "destroy"
    DEFEND = "defend"
    RESERVE = "reserve"
    RECOVER = "recover"
    MISSION = "mission"
    WAIT = "wait"
    BOMBARD = "bombard"
    BUILD = "build"
    SURRENDER = "surrender"
    WITHDRAW = "withdraw"


ATTACKS = (Verb.ATTACK, Verb.DESTROY)
STRIKES = "strikes"
"""The word that takes the place of a unit's code in an order to a side's orbital strikes."""
_MOST_OFFERED = 5
_ONLY_PLACING = "This part of the turn is only for placing reserves and special forces."


def objection(war: War, side: int, order: Order) -> str | None:
    """Say why the order is illegal, or return None if it is legal."""
    if order.unit == BUILD:
        return _against_build(war, side, order)
    if regions := [code for code in order.targets if code in war.regions]:
        if order.verb != Verb.RESERVE or order.unit not in war.units:
            points = [point.name for point in war.points.values() if point.region == regions[0]]
            return f"{war.name_of(regions[0])} is a region. Name one of its points: {_offered(points)}."
        if regions != [order.targets[0]]:
            return "A reserve covers one region. Name it first, and then any of its points that matter most."
    targets = [war.points[code] for code in order.targets if code not in regions]
    if razed := next((point for point in targets if point.holder is None), None):
        return f"{razed.name} was razed, and is out of play."
    if order.unit in (WHOLE_SIDE, STRIKES):
        return _against_side_order(war, side, order, targets)
    if (unit := war.units.get(order.unit)) is None:
        return f"{order.unit} is no longer yours."
    if unit.side != side:
        return f"{unit.name} belongs to {war.sides[unit.side].name}."
    if not unit.elements:
        return f"{unit.name} has been destroyed."
    if war.pause:
        return _against_placing(war.pause.options.get(unit.code, ()), war, unit, order)
    if order.verb in ATTACKS:
        reason = _against_attack(war, unit, order.verb, targets) or _out_of_reach(war, unit, targets[0])
    else:
        reason = _against_staying(war, unit, order.verb, targets)
    return reason or (_too_far(war, unit, order) if war.regions else None)


def _too_far(war: War, unit: Unit, order: Order) -> str | None:
    """Say why a unit cannot get to where an order sends it. Only a reserve's first place says where it goes."""
    places = order.targets[:1] if order.verb == Verb.RESERVE else order.targets
    if far := next((code for code in places if not can_reach(war, unit, code)), None):
        region, home = war.name_of(war.region_of(far)), war.name_of(unit.region)
        return f"{unit.name} is in {home}, which does not border {region}. A unit crosses one border a turn."
    is_a_move = order.verb == Verb.RESERVE and places and places[0] in war.regions and places[0] != unit.region
    if is_a_move and places[0] not in friendly_regions(war, unit.side):
        return f"You hold no point in {war.name_of(places[0])}. To go there, attack one."
    return None


def _against_build(war: War, side: int, order: Order) -> str | None:
    if not war.has_economy:
        return "This war has no income, so nothing can be built."
    if war.pause:
        return _ONLY_PLACING
    if order.verb == Verb.WAIT and not order.targets:
        return None
    build = build_of(war, side, order) if order.verb == BUILD else None
    return against_building(war, build) if build else "Say what to build, as in: build 2 light infantry at P1."


def _against_side_order(war: War, side: int, order: Order, targets: Sequence[Point]) -> str | None:
    if war.pause:
        return _ONLY_PLACING
    if order.verb == Verb.WITHDRAW and not war.sides[side].invader:
        return "Only an invader can withdraw."
    if order.verb == Verb.WITHDRAW and not war.has_beachhead(side):
        return "You can withdraw only while you hold a beachhead."
    if order.unit == WHOLE_SIDE:
        return None
    if not war.sides[side].strikes:
        return "Your side has no orbital strikes."
    if order.verb == Verb.WAIT and not targets:
        return None
    if order.verb != Verb.BOMBARD or len(targets) != 1:
        return "Your strikes can bombard one point a turn, or wait. They cannot hit the rear."
    return _held(war, side, targets[0]) if war.allied(targets[0].holder, side) else None


def _held(war: War, side: int, point: Point) -> str:
    is_own = point.holder in (side, None)
    return f"You hold {point.name}." if is_own else f"Your ally {war.sides[point.holder or 0].name} holds {point.name}."


def _against_placing(options: Sequence[Order], war: War, unit: Unit, order: Order) -> str | None:
    if not options:
        return f"{unit.name} has its order for this turn, and no choice left to make."
    reachable = {option.targets[0] for option in options if option.verb == order.verb}
    if reachable.issuperset(order.targets) and (order.targets or order.verb == Verb.RESERVE):
        return None
    ways = [
        f"{words} {_offered(names)}"
        for verb, words in ((Verb.MISSION, "go on a mission at"), (Verb.RESERVE, "reserve for"))
        if (names := [war.points[option.targets[0]].name for option in options if option.verb == verb])
    ]
    return f"{unit.name} can now only {', or '.join(ways)}."


def _offered(names: Sequence[str]) -> str:
    """List the first few names and count the rest. A single extra name is shown, as it is no longer than "1 more"."""
    return some_of(names, _MOST_OFFERED) if len(names) > _MOST_OFFERED + 1 else listed(names, "or")


def _against_staying(war: War, unit: Unit, verb: str, targets: Sequence[Point]) -> str | None:
    if verb == Verb.BOMBARD:
        return "Bombardment is an order for the whole side. Leave the unit out, as in: bombard P1."
    if unit.at == ORBIT and verb != Verb.WAIT:
        return f"{unit.name} is in orbit. It can attack a landing zone or spaceport, or wait."
    if unit.at != ORBIT and verb == Verb.WAIT:
        return f"{unit.name} is not in orbit. Order it to defend, reserve or recover."
    if verb == Verb.RESERVE:
        hostile = next((point for point in targets if not war.allied(point.holder, unit.side)), None)
        advice = " To take it, order attack." if war.regions else ""
        return f"You do not hold {hostile.name}, so you cannot defend it.{advice}" if hostile else None
    if verb == Verb.MISSION and not war.is_special(unit):
        return f"{unit.name} is not special forces, so it cannot go on a mission."
    if verb == Verb.MISSION:
        return None if targets else "Say at which point, or list several in order."
    if targets:
        return f"An order to {verb} takes no point."
    if verb == Verb.DEFEND and unit.at == REAR:
        return f"{unit.name} is in the rear, and has no point to defend."
    if verb == Verb.RECOVER and war.is_cut_off(unit.side):
        return "With no beachhead there is no recovery."
    return None


def _out_of_reach(war: War, unit: Unit, point: Point) -> str | None:
    if point.is_way_in:
        return None
    if unit.at == ORBIT:
        return f"{unit.name} is in orbit, and can attack only a landing zone or a spaceport."
    return "With no beachhead you can attack only landing zones and spaceports." if war.is_cut_off(unit.side) else None


def _against_attack(war: War, unit: Unit, verb: str, targets: Sequence[Point]) -> str | None:
    if not targets and unit.at == ORBIT:
        return "Say which landing zone or spaceport to attack. To come down behind a beachhead, order wait."
    if not targets:
        return f"Say which point to {verb}."
    if len(targets) > 1:
        return f"A unit can {verb} only one point a turn."
    point = targets[0]
    if war.allied(point.holder, unit.side):
        coming_down = "Order wait: units come down once a beachhead has been held for a whole turn."
        advice = coming_down if unit.at == ORBIT else "To protect it, order defend or reserve."
        return f"{_held(war, unit.side, point)} {advice}"
    if unit.readiness is Readiness.SPENT:
        return f"{unit.name} is Spent, and cannot attack until it recovers."
    if verb == Verb.DESTROY and war.allied(point.owner, unit.side) and not point.role:
        return f"{point.name} was yours first, so you can only recapture it: order attack."
    if verb == Verb.DESTROY and point.aim is Aim.CAPTURE:
        return f"{point.name} must be captured, not destroyed: order attack."
    return None


def razes(war: War, order: Order) -> bool:
    """Say whether this attack, if it wins, destroys the point."""
    point = war.points[order.targets[0]]
    return not war.allied(point.owner, war.units[order.unit].side) and (
        order.verb == Verb.DESTROY or point.aim is Aim.DESTROY
    )


def orderable(war: War, side: int) -> list[Unit]:
    return [unit for unit in war.units_of(side) if not war.pause or unit.code in war.pause.options]


def is_asked(war: War, side: int) -> bool:
    """Say whether a side gives orders in this window. Under fog all do, or it would show who has no units."""
    return bool(war.fog or orderable(war, side) or (war.has_economy and not war.pause))


def legal_orders(war: War, side: int, code: str) -> Iterator[Order]:
    """Yield every legal order with at most one target, for a unit or for the side's strikes."""
    if code == BUILD:
        orders = [Order(code, Verb.WAIT), *(order for order, _ in catalogue(war, side))]
    elif code == STRIKES:
        orders = [*(Order(code, Verb.BOMBARD, (point,)) for point in war.points), Order(code, Verb.WAIT)]
    else:
        unit = war.units[code]
        aimed = (Verb.MISSION, *ATTACKS, Verb.RESERVE) if war.is_special(unit) else (*ATTACKS, Verb.RESERVE)
        orders = [Order(code, verb) for verb in (Verb.DEFEND, Verb.RESERVE, Verb.WAIT)]
        orders += [Order(code, Verb.RESERVE, (region,)) for region in war.regions if region != unit.region]
        orders += [Order(code, verb, (point,)) for verb in aimed for point in war.points]
        orders.insert(0 if needs_rest(war, unit) else len(orders), Order(code, Verb.RECOVER))
    return (order for order in orders if objection(war, side, order) is None)


def defaults(war: War, side: int) -> Orders:
    if war.pause:
        options, given = war.pause.options, war.pause.given.get(side, ())
        return {order.unit: _still_open(order, options[order.unit]) for order in given if order.unit in options}
    strikes = {STRIKES: Order(STRIKES, Verb.WAIT)} if war.sides[side].strikes else {}
    building = {BUILD: Order(BUILD, Verb.WAIT)} if war.has_economy else {}
    return {unit.code: _default(war, unit) for unit in war.units_of(side)} | strikes | building


def _still_open(order: Order, options: Sequence[Order]) -> Order:
    """Return the order that a list from the first window comes to, now that the attacks are known."""
    wanted = (Order(order.unit, order.verb, (code,)) for code in order.targets)
    return next((each for each in wanted if each in options), Order(order.unit, Verb.RESERVE))


def _default(war: War, unit: Unit) -> Order:
    verbs = (Verb.DEFEND, Verb.WAIT, *((Verb.RECOVER,) if needs_rest(war, unit) else ()), Verb.RESERVE)
    return next(order for verb in verbs if objection(war, unit.side, order := Order(unit.code, verb)) is None)


def with_defaults(war: War, side: int, given: Orders) -> Orders:
    """Return the orders that the side will really follow: its legal ones, and defaults for the rest."""
    return {**defaults(war, side), **{code: order for code, order in given.items() if not objection(war, side, order)}}
