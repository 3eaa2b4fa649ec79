"""What a blow cost a unit or a garrison, with the cause of every drop in strength."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.rules.ground.fire import GARRISON, Fighter, Shot
from bot.rules.ground.parts import Unit
from bot.rules.ground.war import War, in_rp
from bot.rules.ground.wording import tallied
from bot.rules.text import counted


class Hits:
    """The elements that some shots, or a result from the table, damaged or destroyed, by unit."""

    def __init__(self, shots: Iterable[Shot], at_table: Iterable[Fighter] = ()) -> None:
        targets = (*(shot.target for shot in shots if shot.damage), *at_table)
        hit = {(target.unit, target.number): target for target in targets}.values()
        self.damaged = Counter(target.unit for target in hit if target.atr)
        self.destroyed = Counter(target.unit for target in hit if not target.atr)


def change(war: War, before: Unit, after: Unit) -> str:
    """Name a unit with its strength before and after, counting any part of it that is still in orbit."""
    had, has = (
        in_rp(war.strength(unit.all_elements, unit.readiness, war.bonus(unit).attrition)) for unit in (before, after)
    )
    return f"{before.name} {had:,} → {has:,}"


def unit_cost(war: War, before: Unit, after: Unit, damaged: int, why_worn: str = "") -> str | None:
    """Say what a unit lost, or return None if it lost nothing. `why_worn` is the cause of any fall in readiness."""
    if not after.elements:
        return f"{change(war, before, after)}: destroyed"
    had, has = (Counter(element.type for element in unit.all_elements) for unit in (before, after))
    causes = []
    if lost := had - has:
        causes.append(f"lost {tallied(lost.elements())}")
    if damaged:
        causes.append(f"{counted(damaged, 'element')} damaged")
    if after.readiness < before.readiness:
        causes.append(f"now {after.readiness} ({25 * after.readiness}% strength) {why_worn}".strip())
    return f"{change(war, before, after)}: {', '.join(causes)}" if causes else None


def garrison_cost(hits: Hits) -> Iterator[str]:
    causes = [
        words.format(counted(count, "element"))
        for words, count in (("lost {}", hits.destroyed[GARRISON]), ("{} damaged", hits.damaged[GARRISON]))
        if count
    ]
    if causes:
        yield f"Garrison: {', '.join(causes)}"
