"""What officers' abilities add to each unit."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.rules.tables.schema import Ability

_TO_OTHER_UNITS = 1


class Led(Protocol):
    @property
    def code(self) -> str: ...
    @property
    def side(self) -> int: ...
    @property
    def force(self) -> str | None: ...
    @property
    def abilities(self) -> tuple[Ability, ...]: ...


@dataclass(frozen=True)
class Bonus:
    attack: int = 0
    attrition: int = 0
    defense: int = 0
    adaptation: int = 0
    invasion: int = 0
    support: int = 0
    marine: bool = False
    peacekeeper: bool = False


NO_BONUS = Bonus()


def bonuses(units: Sequence[Led], with_officers: Sequence[Led], on_the_planet: Collection[str]) -> dict[str, Bonus]:
    planetary = [(host, ability) for host in with_officers for ability in host.abilities if ability.planetary]
    found = {}
    for unit in units:
        if not unit.abilities and not planetary:
            continue
        total: Counter[str] = Counter()
        for ability in unit.abilities:
            total[ability.effect] += 0 if ability.planetary else ability.bonus
        for host, ability in planetary:
            if host.side != unit.side or (host.code == unit.code and ability not in unit.abilities):
                continue
            if host.force == unit.force:
                total[ability.effect] += ability.bonus
            elif host.code in on_the_planet:
                total[ability.effect] += _TO_OTHER_UNITS
        found[unit.code] = Bonus(
            attack=total["attack"],
            attrition=total["attrition"],
            defense=total["defense"],
            adaptation=total["tactical adaptation"],
            invasion=total["invasion specialist"],
            support=total["tactical support"],
            marine="seasoned marine" in total,
            peacekeeper="peacekeeper" in total,
        )
    return found
