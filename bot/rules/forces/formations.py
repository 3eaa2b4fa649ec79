"""Formations: what a unit is made of, in the form that scenario files use."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Final, Literal

from pydantic import BeforeValidator, Field

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import Name, TomlTable, entry, one_of
from bot.rules.limits import check_count
from bot.rules.reading.counted import entries, stretches
from bot.rules.tables import ElementType, Tables, standard_tables
from bot.rules.text import choose, fold, quoted


class Echelon(StrEnum):
    BATTALION = "battalion"
    REGIMENT = "regiment"
    BRIGADE = "brigade"
    DIVISION = "division"


class Corps(StrEnum):
    REGULAR = "regular"
    EXPEDITIONARY = "expeditionary"


ROLL: Final = "roll"
UPKEEP_PERCENT = 6
RP_A_MONTH = 25
INFANTRY_A_BRIGADE = 9

USUAL_ELEMENTS = {
    Corps.REGULAR: {"infantry": "heavy infantry", "armor": "heavy armor"},
    Corps.EXPEDITIONARY: {"infantry": "medium marines", "armor": "medium armor"},
}
_DIVISION_SUPPORT = ("artillery", "air defense", "VTOL", "fighters")
_LONGEST_LIST = 200
_COUNTED = re.compile(r"\s*([0-9]{1,9})\s*[x×]?\s+(.+)", re.IGNORECASE | re.DOTALL)


def _officer(written: Any) -> Any:
    if isinstance(written, str):
        return ROLL if fold(written) == ROLL else (written,)
    if isinstance(written, list | tuple) and all(isinstance(name, str) for name in written):
        return tuple(written)
    if written is not None:
        raise ValueError('This should be "roll", or a list of abilities like ["Attack +1"].')
    return None


WrittenOfficer = Annotated[tuple[str, ...] | Literal["roll"] | None, BeforeValidator(_officer)]


class Formation(TomlTable):
    name: Name
    echelon: Annotated[Echelon, one_of("echelon", *Echelon)] | None = None
    corps: Annotated[Corps, one_of("corps", *Corps)] | None = None
    """The unit's corps, which is Regular if left out. Naming it also gives the corps' usual infantry and armor."""
    infantry: str | None = None
    armor: str | None = None
    elements: Annotated[tuple[str, ...], Field(max_length=limits.ELEMENTS)] = ()
    """The elements attached to the echelon's own. A unit without an echelon has only these."""
    detach: Annotated[tuple[str, ...], Field(max_length=limits.ELEMENTS)] = ()
    officer: WrittenOfficer = None
    officer_name: Name | None = None


@dataclass(frozen=True)
class Cost:
    people: int
    price: int
    months: int

    @property
    def upkeep(self) -> int:
        """Return the upkeep in RP a year."""
        return _rounded(self.price * UPKEEP_PERCENT, 100)


def _rounded(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def cost_of(elements: Iterable[str], tables: Tables) -> Cost:
    return cost_by(elements, {element.name: element for element in tables.elements})


def cost_by(elements: Iterable[str], types: Mapping[str, ElementType]) -> Cost:
    counts = [(types[name], count) for name, count in Counter(elements).items()]
    return Cost(
        people=sum(kind.people * count for kind, count in counts),
        price=sum(kind.price * count for kind, count in counts),
        months=max((max(1, _rounded(kind.price, RP_A_MONTH)) for kind, _ in counts), default=0),
    )


def element_named(typed: str, tables: Tables) -> str:
    return _named(typed, tuple(element.name for element in tables.elements))


@lru_cache(maxsize=512)
def _named(typed: str, known: tuple[str, ...]) -> str:
    names = {fold(name): name for name in known}
    folded = fold(typed)
    american = folded.replace("armour", "armor").replace("defence", "defense")
    return names.get(folded) or names.get(american) or choose(typed, names.values(), "element")


def arm_of(element: str) -> str | None:
    """Say whether an element's name makes it "infantry" or "armor"."""
    if "armor" in element:
        return "armor"
    return "infantry" if re.search("infantry|marines|militia", element) else None


def suited_to(arm: str, tables: Tables) -> list[str]:
    """List the elements to suggest as a unit's infantry or armor. A house element that names neither may be either."""
    standard = {element.name for element in standard_tables().elements}
    names = (element.name for element in tables.elements)
    return [name for name in names if arm_of(name) == arm or not (arm_of(name) or name in standard)]


def elements_of(formation: Formation, tables: Tables) -> list[str]:
    """List the name of each element in the unit."""
    elements = standard_elements(formation, tables)
    with entry("elements"):
        for count, name in _all_counted(formation.elements, tables):
            check_count("elements", len(elements) + count, limits.ELEMENTS)
            elements += [name] * count
    if not elements:
        raise Refusal("A unit needs an echelon with its infantry, or a list of elements.")
    with entry("detach"):
        for count, name in _all_counted(formation.detach, tables):
            if count > elements.count(name):
                raise Refusal(f"The unit has {elements.count(name)} {name}, so {count:,} cannot be detached.")
            for _ in range(count):
                elements.remove(name)
        if not elements:
            raise Refusal("That would leave the unit with no elements.")
    return elements


def _all_counted(written: Iterable[str], tables: Tables) -> Iterator[tuple[int, str]]:
    return (
        (1 if count is None else count, name) for typed in written for count, name in counted_elements(typed, tables)
    )


def counted_elements(typed: str, tables: Tables) -> list[tuple[int | None, str]]:
    """Read the elements in a text, each with its count if it has one."""
    # The form that files are saved in comes first, since a house element's name may have any number or comma in it.
    with suppress(Refusal):
        match = _COUNTED.fullmatch(typed)
        return [(int(match[1]), element_named(match[2], tables)) if match else (None, element_named(typed, tables))]
    if len(typed) > _LONGEST_LIST:
        raise Refusal(f"There is no element {quoted(typed)}. Give each element as an entry of its own.")
    read: list[tuple[int | None, str]] = []
    if len(pieces := [piece for _, piece in stretches(typed) if fold(piece)]) > 1:
        read = [each for piece in pieces for each in counted_elements(piece.strip(), tables)]
        # "two guns, towed" may be one element's name, and is never three of it.
        if any(count is None and name == before for (_, before), (count, name) in pairwise(read)):
            raise Refusal(f'{quoted(typed)} names one element twice. Give its count in digits, as in "2 artillery".')
        return read
    for count, name in list(entries(re.sub("(?i)^ *([0-9]+)x?(?=[a-z]{3})", r"\1 ", typed))) or [(None, typed)]:
        if count == 0:
            raise Refusal(f"{quoted(typed)} has a count of none. Leave that element out, or detach it from the unit.")
        if count and not fold(name):
            raise Refusal(f'{count:,} of what? Put each count before its element, as in "2 artillery".')
        words = {word for element in tables.elements for word in fold(element.name).split()}
        is_plural = count and (last := fold(name).split()[-1]) not in words and last.removesuffix("s") in words
        read.append((count, element_named(fold(name)[:-1] if is_plural else name, tables)))
    return read


def _as_marines(infantry: str, tables: Tables) -> str:
    marines = {fold(element.name): element.name for element in tables.elements if "marine" in element.traits}
    if found := marines.get(fold(infantry)) or marines.get(fold(infantry).replace("infantry", "marines")):
        return found
    raise Refusal(f"Expeditionary infantry are marines, and {infantry} has no marine form. Try light or medium.")


def standard_elements(formation: Formation, tables: Tables) -> list[str]:
    """List the elements that the echelon gives, before anything is attached or detached."""
    echelon = formation.echelon

    def required(key: str, typed: str | None) -> str:
        with entry(key):
            if typed is None and formation.corps:
                return USUAL_ELEMENTS[formation.corps][key]
            if typed is None:
                raise Refusal(f'A {echelon} needs this, such as "medium {key}", or a corps.')
            # Under the key `armor`, "heavy" can only be heavy armor.
            name = element_named(f"{typed} {key}" if fold(typed) in ("light", "medium", "heavy") else typed, tables)
            return _as_marines(name, tables) if (key, formation.corps) == ("infantry", Corps.EXPEDITIONARY) else name

    match echelon:
        case None if formation.infantry or formation.armor:
            raise Refusal("Infantry and armor need an echelon. For loose elements, use the key elements.")
        case None:
            return []
        case Echelon.BATTALION if formation.infantry and formation.armor:
            raise Refusal("A battalion is one element: give infantry or armor, not both.")
        case Echelon.BATTALION if formation.corps and not (formation.armor or formation.elements):
            return [required("infantry", formation.infantry)]
        case Echelon.BATTALION:
            given = {"infantry": formation.infantry, "armor": formation.armor}
            return [required(key, typed) for key, typed in given.items() if typed]
        case Echelon.REGIMENT if formation.armor:
            raise Refusal("A regiment has no armor of its own. To attach some, list it under elements.")
        case Echelon.REGIMENT:
            return [required("infantry", formation.infantry)] * 3
    infantry = [required("infantry", formation.infantry)] * INFANTRY_A_BRIGADE
    brigade = [*infantry, required("armor", formation.armor), "combat engineers"]
    return brigade if echelon is Echelon.BRIGADE else [*brigade * 3, *_DIVISION_SUPPORT]


def formation_of(
    name: str, echelon: Echelon | None, corps: Corps, elements: Iterable[str], tables: Tables
) -> Formation:
    """Write a unit that has these elements, as its difference from the nearest standard formation."""
    wanted, kit = Counter(elements), dict[str, str]()
    if echelon in (None, Echelon.BATTALION):
        listed = tuple(f"{count} {element}" for element, count in wanted.items())
        return Formation(name=name, echelon=echelon, corps=None if corps is Corps.REGULAR else corps, elements=listed)
    marines = {element.name for element in tables.elements if "marine" in element.traits}
    for element, _ in wanted.most_common():
        if arm_of(element) == "infantry" and (corps is Corps.REGULAR or element in marines):
            kit.setdefault("infantry", element)
        elif arm_of(element) == "armor" and echelon is not Echelon.REGIMENT:
            kit.setdefault("armor", element)
    unit = Formation.model_validate({"name": name, "echelon": echelon, "corps": corps, **kit})
    return unit.model_copy(update=difference(wanted, Counter(standard_elements(unit, tables))))


def difference(wanted: Counter[str], standard: Counter[str]) -> dict[str, tuple[str, ...]]:
    """Return the `elements` and `detach` that turn a standard formation into the one wanted."""
    # The count is always written, because a house element's name may start with a number.
    return {
        key: tuple(f"{count} {name}" for name, count in counts.items())
        for key, counts in (("elements", wanted - standard), ("detach", standard - wanted))
    }
