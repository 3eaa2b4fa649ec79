"""A moderator's new unit, as it is typed: "brigade, heavy infantry, named 9th Guards, at P2"."""

import re
from itertools import count

from bot.rules.errors import Refusal
from bot.rules.forces.formations import Corps, Echelon, Formation, arm_of, counted_elements, elements_of
from bot.rules.ground.economy import next_code
from bot.rules.ground.edit_units import moved_to, place_named, require_fighting, usual_place, where_now, with_unit
from bot.rules.ground.edit_values import (
    Changed,
    items,
    new_name,
    tables_of,
)
from bot.rules.ground.parts import Unit
from bot.rules.ground.war import REAR, War
from bot.rules.ground.wording import tallied
from bot.rules.reading.numbers import NUMBER_WORDS
from bot.rules.text import fold

_NAMED = re.compile(r"\b(?:named|called|name)\b:?\s*([^,;]*)", re.IGNORECASE)
_AT = re.compile(r"(?:^|[,;])\s*(?:at|in)\s+([^,;]*)", re.IGNORECASE)
# The "one" of "twenty one" is no article.
_ARTICLE = re.compile(rf"(\b(?:{'|'.join(sorted(NUMBER_WORDS))})[ -]+one )|\b(?:an?|one) ", re.IGNORECASE)


def reinforce(war: War, side: int, value: str) -> Changed:
    require_fighting(war, side)
    named, rest = _NAMED.search(value), _NAMED.sub("", value, count=1)
    at = _AT.search(rest)
    formation = _formation(war, _AT.sub("", rest, count=1))
    names = elements_of(formation, tables_of(war))
    taken = [unit.name for unit in war.units.values() if unit.side == side]
    folded = set(map(fold, taken))
    unnamed = next(name for each in count(1) if fold(name := f"Reinforcements {each}") not in folded)
    unit = Unit(
        code=next_code(war, side, list(war.units.values())),
        name=new_name(named[1].strip(' "“”'), "unit", taken) if named else unnamed,
        side=side,
        echelon=formation.echelon,
        elements=war.fresh(names),
        at=REAR,
        corps=formation.corps or Corps.REGULAR,
        make_up=tuple(names),
    )
    war = with_unit(war, moved_to(war, unit, place_named(war, side, at[1]) if at else usual_place(war, side)))
    return (
        war,
        f"{war.sides[side].name} gains {unit.name} ({unit.code}), {where_now(war, unit.code)}: {tallied(names)}.",
    )


def _formation(war: War, typed: str) -> Formation:
    """Read the description of a new unit.

    With an echelon, the first infantry and armor that have no number are its own. The rest is attached.
    """
    found: dict[str, str] = {}

    def take(match: re.Match[str]) -> str:
        word = match[1].lower()
        key = "corps" if word in tuple(Corps) else "echelon"
        if key in found:
            raise Refusal(f"Add one unit at a time: this names more than one {key}.")
        found[key] = word
        return ","

    typed = _ARTICLE.sub(r"\1", typed)
    rest = re.sub(rf"(?i)(?:\b1 )?\b({'|'.join((*Echelon, *Corps))})\b(?: of\b)?", take, typed)
    attached, tables = [], tables_of(war)
    for part in items(rest):
        for many, name in counted_elements(part, tables):
            key = arm_of(name)
            is_own = "echelon" in found and many is None and not part[0].isdigit()
            if is_own and key and key not in found and (key, found["echelon"]) != ("armor", Echelon.REGIMENT):
                found[key] = name
            else:
                attached.append(f"{1 if many is None else many} {name}")
    if not found and not attached:
        raise Refusal("Describe the unit as the value, like: brigade, heavy infantry, medium armor, named 9th Guards.")
    return Formation.model_validate({"name": "unit", "elements": attached, **found})
