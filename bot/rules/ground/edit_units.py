"""A moderator's changes to one unit."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from bot.rules import limits
from bot.rules.editing import Field, changed, number, option
from bot.rules.errors import Refusal
from bot.rules.forces.formations import ROLL, Formation, elements_of
from bot.rules.forces.officers import COMMANDERS, Rank, chosen_abilities, officer_name
from bot.rules.ground.edit_values import (
    NONE,
    Changed,
    has_regions,
    home_region,
    items,
    new_name,
    point_typed,
    region_typed,
    side_named,
    tables_of,
    with_side,
)
from bot.rules.ground.landings import settled
from bot.rules.ground.parts import Element, Readiness, Unit
from bot.rules.ground.regions import friendly_regions
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.ground.wording import tallied, whereabouts
from bot.rules.limits import check_count
from bot.rules.tables.schema import Ability
from bot.rules.text import fold, listed

_SIZES: tuple[tuple[str, int, Callable[[Unit], int]], ...] = (
    ("units", limits.UNITS, lambda unit: 1),
    ("units", limits.UNITS, lambda unit: bool(unit.elements)),
    ("elements", limits.ELEMENTS, lambda unit: len(unit.make_up)),
    ("elements", limits.ELEMENTS, lambda unit: len(unit.all_elements)),
)
"""The limits count what a war has ever had, and what it has now. Building can take it past the first."""


def with_unit(war: War, unit: Unit) -> War:
    """Put a unit into the war, in the region of its place. In the rear with none, it goes to its side's own."""
    if unit.at in war.points:
        region = war.points[unit.at].region
    else:
        region = (unit.region or home_region(war, unit.side)) if unit.elements and unit.at == REAR else ""
    old, units = war.units.get(unit.code), {**war.units, unit.code: replace(unit, region=region)}
    for what, limit, size in _SIZES:
        if size(unit) <= (size(old) if old else 0):
            continue
        # A side that could fill the campaign would learn how much room its enemies had left.
        share = limit // len(war.playable())
        if war.fog and sum(size(each) for each in units.values() if each.side == unit.side) > share:
            raise Refusal(f"Under fog, edits can bring a side of this war up to {share:,} {what}.")
        check_count(what, sum(map(size, units.values())), limit)
    return replace(war, units=units)


def moved_to(war: War, unit: Unit, place: str) -> Unit:
    """Return a unit at a point, in orbit, in the rear where it is, or in the rear of a region."""
    return replace(unit, at=REAR, region=place) if place in war.regions else settled(unit, place)


def where_now(war: War, code: str) -> str:
    unit = war.units[code]
    if unit.at == REAR and unit.region:
        return f"in the rear in {war.name_of(unit.region)}"
    return whereabouts(war, unit.at)


def usual_place(war: War, side: int) -> str:
    """Return where a side's units start if no place is named."""
    return ORBIT if war.sides[side].invader else REAR


def _require_alive(unit: Unit) -> None:
    if not unit.elements:
        raise Refusal(f"{unit.name} has been destroyed. Rebuild it, or set its elements.")


def require_fighting(war: War, side: int) -> None:
    if war.sides[side].defeat:
        raise Refusal(f"{war.sides[side].name} is out of the war. Put it back in first.")


def place_named(war: War, side: int, typed: str) -> str:
    place = re.sub(r"^(?:(?:in|to) )?(?:the )?", "", fold(typed))
    if place == ORBIT and not war.sides[side].invader:
        raise Refusal("Only an invader has units in orbit.")
    if place in (REAR, ORBIT):
        return place
    if fold(typed) not in (fold(point.name) for point in war.points.values()):
        for code, region in war.regions.items():
            if {fold(code), fold(region.name)} & {fold(typed), re.sub("^rear (?:of|in) (?:the )?", "", place)}:
                return _friendly_region(war, side, code)
    point = point_typed(war, typed)
    if not war.allied(point.holder, side):
        raise Refusal(f"{war.sides[side].name} does not hold {point.name}. Change the point's holder first.")
    return point.code


def _friendly_region(war: War, side: int, region: str) -> str:
    if region not in friendly_regions(war, side):
        raise Refusal(f"{war.sides[side].name} holds no point in {war.name_of(region)}. Change a point's holder first.")
    return region


def _elements_named(war: War, typed: str) -> list[str]:
    if not (written := items(typed)):
        raise Refusal("List the elements as the value, like: 2 light infantry, artillery.")
    return elements_of(Formation(name="unit", elements=tuple(written)), tables_of(war))


def _joined(war: War, unit: Unit, added: list[str]) -> Unit:
    """Add new elements to a unit.

    They join its part in orbit, if it has one. A destroyed unit comes back in the rear or in orbit.
    """
    require_fighting(war, unit.side)
    if not unit.elements:
        return replace(unit, elements=war.fresh(added), at=usual_place(war, unit.side), readiness=Readiness.FRESH)
    if unit.aloft:
        return replace(unit, aloft=unit.aloft + war.fresh(added))
    return replace(unit, elements=unit.elements + war.fresh(added))


def _without(unit: Unit, gone: list[str]) -> Unit:
    """Take elements out of a unit. Those in orbit go first, then the most damaged."""
    if short := Counter(gone) - Counter(element.type for element in unit.all_elements):
        has = tallied(element.type for element in unit.all_elements)
        raise Refusal(f"{unit.name} has {has}: that is {tallied(short.elements())} too few.")
    left = Counter(gone)

    def kept(elements: tuple[Element, ...]) -> tuple[Element, ...]:
        dropped = set()
        for index, element in sorted(enumerate(elements), key=lambda pair: pair[1].atr):
            if left[element.type]:
                left[element.type] -= 1
                dropped.add(index)
        return tuple(element for index, element in enumerate(elements) if index not in dropped)

    aloft = kept(unit.aloft)
    less = replace(
        unit, aloft=aloft, elements=kept(unit.elements), without_officer=unit.without_officer and bool(aloft)
    )
    return settled(less, unit.at)


def _resized(war: War, old: Unit, new: Unit) -> Changed:
    before, after = (tallied(element.type for element in unit.all_elements) for unit in (old, new))
    return with_unit(war, new), f"{old.name} had {before}, and now has {after}."


def _name(war: War, unit: Unit, value: str) -> Changed:
    others = (each.name for each in war.units.values() if each.side == unit.side and each is not unit)
    name = new_name(value, "unit", others)
    return with_unit(war, replace(unit, name=name)), f"{unit.name} ({unit.code}) is now called {name}."


def _side(war: War, unit: Unit, value: str) -> Changed:
    side = side_named(war, value)
    if side == unit.side:
        return war, ""
    require_fighting(war, side)
    taken = [each.name for each in war.units.values() if each.side == side]
    if not war.fog:
        new_name(unit.name, "unit", taken)
    # Under fog a refusal would tell the old side a name from the new side's army.
    name = f"{unit.name[:70].strip()} {unit.code}" if fold(unit.name) in map(fold, taken) else unit.name
    turned = replace(unit, name=name, side=side, force=None, abilities=unit.officers_abilities, general_name="")
    if unit.region not in friendly_regions(war, side):
        turned = replace(turned, region="")
    turned = replace(turned, elements=unit.all_elements, aloft=(), without_officer=False)
    turned = settled(turned, usual_place(war, side) if unit.at == ORBIT else REAR)
    sentence = changed(unit.name, "its side", war.sides[unit.side].name, war.sides[side].name)
    war = with_unit(war, turned)
    return war, f"{sentence} It is {where_now(war, unit.code)}." if turned.elements else sentence


def _place(war: War, unit: Unit, value: str) -> Changed:
    _require_alive(unit)
    require_fighting(war, unit.side)
    after = with_unit(war, moved_to(war, unit, place_named(war, unit.side, value)))
    return after, f"{unit.name} was {where_now(war, unit.code)}, and is now {where_now(after, unit.code)}."


def _region(war: War, unit: Unit, value: str) -> Changed:
    region = region_typed(war, value)
    return (war, "") if region == unit.region else _place(war, unit, region)


def _readiness(war: War, unit: Unit, value: str) -> Changed:
    _require_alive(unit)
    new = Readiness[option(value, [str(each) for each in reversed(Readiness)], "readiness").upper()]
    return with_unit(war, replace(unit, readiness=new)), f"{unit.name} was {unit.readiness!s}, and is now {new!s}."


def _elements(war: War, unit: Unit, value: str) -> Changed:
    names = _elements_named(war, value)
    new = replace(unit, elements=war.fresh(names)) if unit.elements else _joined(war, unit, names)
    return _resized(war, unit, replace(new, aloft=(), without_officer=False, make_up=tuple(names)))


def _attach(war: War, unit: Unit, value: str) -> Changed:
    _require_alive(unit)
    names = _elements_named(war, value)
    return _resized(war, unit, replace(_joined(war, unit, names), make_up=(*unit.make_up, *names)))


def _detach(war: War, unit: Unit, value: str) -> Changed:
    names = _elements_named(war, value)
    less = _without(unit, names)
    if not less.elements:
        raise Refusal(f"That would leave {unit.name} with no elements. To be rid of it, destroy it.")
    return _resized(war, unit, replace(less, make_up=tuple((Counter(unit.make_up) - Counter(names)).elements())))


def _losses(war: War, unit: Unit, value: str) -> Changed:
    return _resized(war, unit, _without(unit, _elements_named(war, value)))


def _damage(war: War, unit: Unit, value: str) -> Changed:
    """Set a unit's damage, spreading it evenly so that no element is destroyed."""
    _require_alive(unit)
    full = [war.element_types[element.type].atr for element in unit.elements]
    new = 0 if fold(value) in NONE else number(value, 0, sum(full) - len(full))
    left = list(full)
    in_turn = [index for step in range(1, max(full)) for index, atr in enumerate(full) if atr > step]
    for index in in_turn[:new]:
        left[index] -= 1
    elements = tuple(Element(element.type, atr) for element, atr in zip(unit.elements, left, strict=True))
    old = sum(full) - sum(element.atr for element in unit.elements)
    return with_unit(war, replace(unit, elements=elements)), changed(unit.name, "damage", old, new)


def _abilities(war: War, unit: Unit, rank: Rank, value: str) -> tuple[Ability, ...]:
    if fold(value) in ("", ROLL):
        raise Refusal("An edit rolls no dice. Name the abilities, like: Attack +1, Defense +1. Or say none.")
    names = items(re.sub(r"(?i),\s*(?=planetary)", " ", value).replace(" + ", " +"))
    names = [] if fold(value) in NONE else [re.sub("(?i)defence", "defense", name) for name in names]
    return chosen_abilities(names, rank, unit.corps, rank.echelon, tables_of(war))


def _led(unit: Unit, who: str, old: tuple[Ability, ...], new: tuple[Ability, ...]) -> str:
    before, after = (listed(ability.name for ability in each) or "no abilities" for each in (old, new))
    return f"{unit.name}: its {who} had {before}, and now has {after}."


def _officer(war: War, unit: Unit, value: str) -> Changed:
    if unit.echelon is None or unit.echelon not in COMMANDERS:
        raise Refusal("Only a regiment, brigade or division has a commander.")
    new = _abilities(war, unit, COMMANDERS[unit.echelon], value)
    led = replace(unit, abilities=new + unit.generals_abilities, own_abilities=len(new))
    return with_unit(war, led), _led(unit, "officer", unit.officers_abilities, new)


def _require_general(war: War, unit: Unit) -> None:
    if unit.force is None:
        raise Refusal("A Lieutenant General rides only with a division of a force.")
    force = (each for each in war.units.values() if (each.side, each.force) == (unit.side, unit.force))
    if host := next((each for each in force if each is not unit and each.has_general), None):
        raise Refusal(f"The general of {unit.force} rides with {host.name}.")


def _officer_name(war: War, unit: Unit, value: str) -> Changed:
    new = officer_name(value)
    sentence = changed(unit.name, "its officer's name", unit.officer_name or "none", new or "none")
    return with_unit(war, replace(unit, officer_name=new)), sentence


def _general_name(war: War, unit: Unit, value: str) -> Changed:
    _require_general(war, unit)
    new = officer_name(value)
    sentence = changed(unit.name, "its general's name", unit.general_name or "none", new or "none")
    return with_unit(war, replace(unit, general_name=new)), sentence


def _general(war: War, unit: Unit, value: str) -> Changed:
    _require_general(war, unit)
    new = _abilities(war, unit, Rank.LIEUTENANT_GENERAL, value)
    led = replace(unit, abilities=unit.officers_abilities + new)
    return with_unit(war, led), _led(unit, "general", unit.generals_abilities, new)


def _destroy(war: War, unit: Unit, value: str) -> Changed:
    gone = settled(replace(unit, elements=(), aloft=()), REAR)
    had = tallied(each.type for each in unit.all_elements)
    return with_unit(war, gone), f"{unit.name} had {had}, and is now destroyed."


def _rebuild(war: War, unit: Unit, value: str) -> Changed:
    missing = war.missing(unit)
    if not missing:
        raise Refusal(f"{unit.name} has lost no elements. To mend it, set its damage to 0.")
    rebuilt, side = _joined(war, unit, missing), war.sides[unit.side]
    people = sum(war.element_types[name].people for name in missing)
    if people > side.pool:
        raise Refusal(
            f"Rebuilding {unit.name} takes {people:,} personnel, and the pool of {side.name} has {side.pool:,}: "
            f"{people - side.pool:,} short. You can edit the side's personnel pool."
        )
    war = with_side(with_unit(war, rebuilt), unit.side, replace(side, pool=side.pool - people))
    return war, (
        f"{unit.name} is rebuilt {where_now(war, unit.code)} with {tallied(missing)}, which takes the "
        f"personnel pool of {side.name} from {side.pool:,} to {side.pool - people:,} (a house rule)."
    )


_FIELDS = {
    "name": Field(_name, mid_turn=True),
    "side": Field(_side),
    "place": Field(_place),
    "readiness": Field(_readiness),
    "damage": Field(_damage, mid_turn=True),
    "losses": Field(_losses),
    "elements": Field(_elements),
    "attach": Field(_attach),
    "detach": Field(_detach),
    "officer": Field(_officer, mid_turn=True),
    "general": Field(_general, mid_turn=True),
    "officer name": Field(_officer_name, mid_turn=True),
    "general name": Field(_general_name, mid_turn=True),
    "rebuild": Field(_rebuild, takes_value=False),
    "destroy": Field(_destroy, takes_value=False),
    "region": Field(_region, has_regions),
}
FIELDS = {name: field._replace(keeper=lambda unit: unit.side) for name, field in _FIELDS.items()}
