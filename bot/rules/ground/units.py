"""Each unit at close range: its condition, its elements and its officer."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.ground.economy import cost, upkeep
from bot.rules.ground.fog import last_seen
from bot.rules.ground.parts import Readiness, Sighting, Unit
from bot.rules.ground.war import War
from bot.rules.ground.wording import whereabouts
from bot.rules.kind import Row, Section
from bot.rules.tables.schema import Ability

_EFFECTS = {
    "attack": "+{} ground attack",
    "attrition": "each element takes {} more damage to destroy",
    "defense": "+{} defense",
    "tactical adaptation": "+{} to each shot",
    "invasion specialist": "+{} ground attack in the first exchange of a landing",
    "tactical support": "+{} ground attack with a bombardment or another unit",
    "seasoned marine": "lands with no penalty",
    "peacekeeper": "a point that it captures gets a double garrison",
}


def close_ups(war: War) -> tuple[Section, ...]:
    seen = (
        Section(f"{unit.code} {unit.name}", _condition(war, unit), (*_elements(war, unit), *_officer(unit)))
        for unit in war.units.values()
        if unit.elements
    )
    return (*seen, *(_last_seen(war, each) for each in last_seen(war)))


def _last_seen(war: War, seen: Sighting) -> Section:
    where = war.name_of(seen.region) if seen.region else "orbit" if war.regions else "the field"
    facts = (
        war.sides[seen.side].name,
        f"last seen in {where} as turn {seen.turn} began",
        f"strength {seen.strength:,} then",
    )
    return Section(f"{seen.code} {seen.name}", " · ".join(facts), ())


def _condition(war: War, unit: Unit) -> str:
    share = f" ({25 * unit.readiness}% strength)" if unit.readiness < Readiness.FRESH else ""
    where = whereabouts(war, unit.at) + (f", {war.name_of(unit.region)}" if unit.region else "")
    return f"{war.sides[unit.side].name} · {where} · strength {war.strength_in_rp([unit]):,} · {unit.readiness}{share}"


def _elements(war: War, unit: Unit) -> Iterator[Row]:
    present = Counter(element.type for element in unit.all_elements)
    for name, count in present.items():
        kind = war.element_types[name]
        die = f" + d{kind.df}" if kind.df else ""
        facts = [f"{aim} attack {attack}{die}" for aim, attack in (("ground", kind.ga), ("air", kind.aa)) if attack]
        facts += [f"defense {kind.dv}", f"destroyed by {kind.atr} damage"]
        if damaged := sum(each.type == name and each.atr < kind.atr for each in unit.all_elements):
            facts.append(f"{damaged} damaged")
        if aloft := sum(each.type == name for each in unit.aloft):
            facts.append(f"{aloft} still in orbit")
        yield Row("", f"{count} {name}", ", ".join(facts))
    if lost := Counter(unit.make_up) - present:
        refit = f". Refitting costs {cost(war, lost.elements()).price:,} RP" * war.has_economy
        yield Row("", "Lost", ", ".join(f"{count} {name}" for name, count in lost.items()) + refit)
    if war.has_economy:
        yield Row("", "Upkeep", f"{upkeep(war, [unit]):,} RP a turn")


def _officer(unit: Unit) -> Iterator[Row]:
    own, generals = unit.officers_abilities, unit.generals_abilities
    away = "still in orbit, and of no help yet" if unit.without_officer else ""
    yield Row(
        "", _titled("Officer", unit.officer_name), away if own else "no special abilities", tuple(map(_ability, own))
    )
    if generals or unit.general_name:
        yield Row("", _titled("Lieutenant General", unit.general_name), away, tuple(map(_ability, generals)))


def _titled(post: str, name: str) -> str:
    return f"{post}: {name}" if name else post


def _ability(ability: Ability) -> Row:
    reach = ", for the whole force" if ability.planetary else ""
    return Row("", ability.name, _EFFECTS[ability.effect].format(ability.bonus) + reach)
