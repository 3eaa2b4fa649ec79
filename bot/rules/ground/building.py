"""An order to build, as it is typed: "build 2 light infantry" or "build a heavy infantry regiment at Highcourt"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.rules.errors import Refusal
from bot.rules.forces.formations import Echelon, Formation, arm_of, standard_elements
from bot.rules.ground.catalogue import muster_point
from bot.rules.ground.economy import BUILD, MOST_ELEMENTS_BUILT, build_order
from bot.rules.ground.legal import Verb
from bot.rules.ground.parts import Build
from bot.rules.ground.war import War
from bot.rules.kind import Order
from bot.rules.reading.terms import Phrases, Role, Term, part, shape, values
from bot.rules.tables import standard_tables
from bot.rules.text import fold, listed

_NOTHING, _ECHELON, _FAMILY = "nothing", "echelon:", "family:"
_FAMILIES = {"infantry": "infantry", "armor": "armor", "tanks": "armor", "marines": "marines", "engineers": "engineers"}
"""Words that fit several elements, each with the word that those elements' names end in."""
_SMALLEST = {Echelon.BATTALION: 1, Echelon.REGIMENT: 3, Echelon.BRIGADE: 9, Echelon.DIVISION: 27}
_HOW = 'Say what to build, as in "build 2 light infantry" or "build a medium infantry regiment at P1".'


@lru_cache(maxsize=8)
def things_to_build(elements: tuple[str, ...]) -> Phrases:
    """Return the words that can follow "build": each element and each echelon, in the singular and the plural."""
    named = {said: f"{_FAMILY}{family}" for said, family in _FAMILIES.items()}
    named |= {fold(name): name for name in elements} | {str(each): f"{_ECHELON}{each}" for each in Echelon}
    spelled = {
        spelling + ending: Term(Role.NOUN, value)
        for said, value in named.items()
        for spelling in (said, said.replace("armor", "armour").replace("defense", "defence"), said.removesuffix("s"))
        for ending in ("s", "")
    }
    return spelled | {_NOTHING: Term(Role.NOUN, _NOTHING), "new": Term(Role.COURTESY), "more": Term(Role.COURTESY)}


def build_typed(war: War, side: int, terms: Sequence[Term]) -> Order:
    """Read the terms that follow "build"."""
    if not war.has_economy or (values(terms, Role.NOUN) == (_NOTHING,) and len(terms) == 1):
        return Order(BUILD, Verb.WAIT)
    place = _place(war, side, values(terms, Role.PLACE))
    listing = [term for term in terms if term.role in (Role.NUMBER, Role.NOUN)]
    if vague := next((term for term in listing if term.value.startswith(_FAMILY)), None):
        fitting = [name for name in war.element_types if name.endswith(vague.value.removeprefix(_FAMILY))]
        raise Refusal(f"Say which: {listed(fitting, 'or')}." if fitting else _HOW)
    if re.fullmatch("(?:kn)+", shape(listing)):
        # In "militia x3", each count follows its element.
        listing = [term for name, count in zip(listing[::2], listing[1::2], strict=True) for term in (count, name)]
    if not re.fullmatch("(?:n?k)+", shape(listing)) or _NOTHING in values(listing, Role.NOUN):
        raise Refusal(_HOW)
    items = [part(listing, match) for match in re.finditer("n?k", shape(listing))]
    echelons = [item for item in items if item[-1].value.startswith(_ECHELON)]
    if len(echelons) > 1 or any(
        item[-1].text.endswith("s") or (item[0].value.isdigit() and item[0].value != "1") for item in echelons
    ):
        raise Refusal("A side can start one new unit a turn.")
    echelon = Echelon(echelons[0][-1].value.removeprefix(_ECHELON)) if echelons else None
    elements = [(int(item[0].value) if item[1:] else None, item[-1].value) for item in items if item not in echelons]
    if sum(count or 1 for count, _ in elements) > MOST_ELEMENTS_BUILT or any(count == 0 for count, _ in elements):
        raise Refusal(f"A new unit has from 1 to {MOST_ELEMENTS_BUILT} elements.")
    return build_order(place, echelon, _make_up(war, echelon, elements))


def as_typed(build: Build) -> str:
    """Write a build as the words that would follow "build". One that is too small for its echelon goes without."""
    echelon = [build.echelon] if build.echelon and len(build.make_up) >= _SMALLEST[build.echelon] else []
    elements = (f"{number} {name}" for name, number in Counter(build.make_up).items())
    return " ".join((*echelon, *elements, "at", build.point))


def _place(war: War, side: int, places: Sequence[str]) -> str:
    """Return the point to build at. A region stands for the side's best point there."""
    if len(places) == 1 and places[0] in war.regions:
        there = [point for point in war.held_by(side) if point.region == places[0]]
        if not there:
            raise Refusal(f"You hold no point in {war.name_of(places[0])}, so you cannot build there.")
        return max(there, key=lambda point: point.value + point.cover).code
    if len(places) == 1 and places[0] in war.points:
        return places[0]
    if places or not (usual := muster_point(war, side)):
        raise Refusal("Name one point that you hold, to build it at.")
    return usual.code


def _make_up(war: War, echelon: Echelon | None, elements: list[tuple[int | None, str]]) -> list[str]:
    """List a new unit's elements. Infantry and armor with no count are the echelon's own, and the rest are attached."""
    arms: dict[str, str] = {}
    made: list[str] = []
    for count, name in elements:
        arm = arm_of(name) if count is None and echelon not in (None, Echelon.BATTALION) else None
        if arm and arm not in arms and (arm, echelon) != ("armor", Echelon.REGIMENT):
            arms[arm] = name
        else:
            made += [name] * (count or 1)
    if arms:
        tables = standard_tables().model_copy(update={"elements": tuple(war.element_types.values())})
        made = standard_elements(Formation.model_validate({"name": "New", "echelon": echelon, **arms}), tables) + made
    if not made or (echelon and len(made) < _SMALLEST[echelon]):
        raise Refusal(f'Say what it is made of, as in "build a light infantry {echelon}".' if echelon else _HOW)
    return made
