"""Each unit at close range: its condition, its elements and its officer."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.ground.costs import strength
from bot.rules.ground.war import Readiness, Unit, War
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
    return tuple(
        Section(f"{unit.code} {unit.name}", _condition(war, unit), (*_elements(war, unit), *_officer(unit)))
        for unit in war.units.values()
        if unit.elements
    )


def _condition(war: War, unit: Unit) -> str:
    share = f" ({25 * unit.readiness}% strength)" if unit.readiness < Readiness.FRESH else ""
    where = whereabouts(war, unit.at)
    return f"{war.sides[unit.side].name} · {where} · strength {strength(war, unit):,} · {unit.readiness}{share}"


def _elements(war: War, unit: Unit) -> Iterator[Row]:
    present = Counter(element.type for element in (*unit.elements, *unit.aloft))
    for name, count in present.items():
        kind = war.element_types[name]
        die = f" + d{kind.df}" if kind.df else ""
        facts = [f"ground attack {kind.ga}{die}"] * bool(kind.ga) + [f"air attack {kind.aa}{die}"] * bool(kind.aa)
        facts += [f"defense {kind.dv}", f"destroyed by {kind.atr} damage"]
        if damaged := sum(each.type == name and each.atr < kind.atr for each in (*unit.elements, *unit.aloft)):
            facts.append(f"{damaged} damaged")
        if aloft := sum(each.type == name for each in unit.aloft):
            facts.append(f"{aloft} still in orbit")
        yield Row("", f"{count} {name}", ", ".join(facts))
    if lost := Counter(unit.make_up) - present:
        yield Row("", "Lost", ", ".join(f"{count} {name}" for name, count in lost.items()))


def _officer(unit: Unit) -> Iterator[Row]:
    own, generals = unit.abilities[: unit.own_abilities], unit.abilities[unit.own_abilities :]
    away = "still in orbit, and of no help yet" if unit.without_officer else ""
    yield Row("", "Officer", away if own else "no special abilities", tuple(map(_ability, own)))
    if generals:
        yield Row("", "Lieutenant General", away, tuple(map(_ability, generals)))


def _ability(ability: Ability) -> Row:
    reach = ", for the whole force" if ability.planetary else ""
    return Row("", ability.name, _EFFECTS[ability.effect].format(ability.bonus) + reach)
