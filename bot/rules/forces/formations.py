"""Formations: what a unit is made of, in the form that scenario files use."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import Entry, Name, entry, one_of
from bot.rules.tables import Tables
from bot.rules.text import choose, fold


class Echelon(StrEnum):
    BATTALION = "battalion"
    REGIMENT = "regiment"
    BRIGADE = "brigade"
    DIVISION = "division"


_DIVISION_SUPPORT = ("artillery", "air defense", "VTOL", "fighters")
_COUNTED = re.compile(r"\s*([0-9]{1,9})\s*[x×]?\s+(.+)", re.IGNORECASE | re.DOTALL)


class Formation(Entry):
    name: Name
    echelon: Annotated[Echelon, one_of("echelon", *Echelon)] | None = None
    infantry: str | None = None
    armor: str | None = None
    elements: Annotated[tuple[str, ...], Field(max_length=limits.ELEMENTS)] = ()
    """Attached to the echelon's own, or all that there is to a unit without one."""


def element_named(typed: str, tables: Tables) -> str:
    names = {fold(element.name): element.name for element in tables.elements}
    folded = fold(typed)
    american = folded.replace("armour", "armor").replace("defence", "defense")
    return names.get(folded) or names.get(american) or choose(typed, names.values(), "element")


def elements_of(formation: Formation, tables: Tables) -> list[str]:
    """The name of each element in the unit."""
    elements = _standard_elements(formation, tables)
    with entry("elements"):
        for typed in formation.elements:
            count, name = (int(match[1]), match[2]) if (match := _COUNTED.fullmatch(typed)) else (1, typed)
            if len(elements) + count > limits.ELEMENTS:
                raise Refusal(f"A campaign can have at most {limits.ELEMENTS:,} elements.")
            elements += [element_named(name, tables)] * count
    if not elements:
        raise Refusal("A unit needs an echelon with its infantry, or a list of elements.")
    return elements


def _standard_elements(formation: Formation, tables: Tables) -> list[str]:
    echelon = formation.echelon

    def required(key: str, typed: str | None) -> str:
        with entry(key):
            if typed is None:
                raise Refusal(f'A {echelon} needs this, such as "medium {key}".')
            # Under the key `armor`, "heavy" can only be heavy armor.
            return element_named(f"{typed} {key}" if fold(typed) in ("light", "medium", "heavy") else typed, tables)

    match echelon:
        case None if formation.infantry or formation.armor:
            raise Refusal("Infantry and armor need an echelon. For loose elements, use the key elements.")
        case None:
            return []
        case Echelon.BATTALION if formation.infantry and formation.armor:
            raise Refusal("A battalion is one element: give infantry or armor, not both.")
        case Echelon.BATTALION:
            given = {"infantry": formation.infantry, "armor": formation.armor}
            return [required(key, typed) for key, typed in given.items() if typed]
        case Echelon.REGIMENT if formation.armor:
            raise Refusal("A regiment has no armor of its own. To attach some, list it under elements.")
        case Echelon.REGIMENT:
            return [required("infantry", formation.infantry)] * 3
    brigade = [required("infantry", formation.infantry)] * 9 + [required("armor", formation.armor), "combat engineers"]
    return brigade if echelon is Echelon.BRIGADE else [*brigade * 3, *_DIVISION_SUPPORT]
