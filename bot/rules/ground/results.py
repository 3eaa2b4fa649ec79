"""Reading a result from the table, and saying it back."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.rules.editing import find
from bot.rules.errors import Refusal
from bot.rules.forces.formations import counted_elements
from bot.rules.ground import losses
from bot.rules.ground.edit_values import tables_of
from bot.rules.ground.fire import GARRISON
from bot.rules.ground.losses import FAILURE, GRADES, HELD, SUCCESS, TAKEN
from bot.rules.ground.parts import Element
from bot.rules.ground.pauses import Force, Offer
from bot.rules.ground.sheets import name_of, offer_named, sides_in
from bot.rules.ground.war import War
from bot.rules.ground.wording import tallied
from bot.rules.kind import Order
from bot.rules.optional import ROLL, Entered
from bot.rules.reading.counted import entries, stretches
from bot.rules.text import choose, fold, listed, plain, quoted, some_of

_LONGEST = 1_000
_TO_ROLL = ("roll", "roll it", "dice", "the dice")
_GRADES = {
    "none": "none|no|nothing|nil|0|zero",
    "light": "light|a tenth",
    "heavy": "heavy|a third",
    "destroyed": "destroyed|wiped out|all|everything|everyone|total|annihilated",
}
_BESIDE_A_GRADE = re.compile(r"\b(?:losses|loss|casualties)\b")
_BESIDE_ELEMENTS = re.compile(r"^(?:(?:lost|loses|the)\b\W*)+|(?:\W*\b(?:from|of|in|the|lost|loses))+\W*$")
_UNIT = re.compile(rf"\b(u ?[0-9]+|{GARRISON})\b")
_HOW = 'Give none, light, heavy or destroyed, or name elements, as in "U3: 2 light infantry; garrison 1".'

_Units = Mapping[str, tuple[str, Sequence[Element]]]
"""The name and the elements of each unit in a force, and of its garrison."""


def read_result(war: War, key: str, entered: Entered) -> Order:
    offer, typed = offer_named(war, key), entered[1:]
    if max(map(len, entered)) > _LONGEST:
        raise Refusal(f"Each part of a result can have at most {_LONGEST:,} characters.")
    winner = _winner(war, offer, entered.winner)
    if (winner is None or offer.mission) and any(map(fold, typed)):
        why = "The dice decide the losses too" if winner is None else "A mission only succeeds or fails"
        raise Refusal(f"{why}, so leave the losses out.")
    if winner is None:
        return Order(key, ROLL)
    if offer.mission:
        return Order(key, (SUCCESS, FAILURE)[winner])
    lost = []
    for party, (force, text) in enumerate(zip(offer.forces, typed, strict=True)):
        usual = "light" if party == winner else "heavy"
        try:
            lost.append(_losses(war, _units(force), text) if fold(text) else usual)
        except Refusal as refusal:
            raise Refusal(f"The losses of {name_of(war, force)}: {refusal}") from None
    if lost[winner] == "destroyed" and (winner == 0 or lost[0] != "destroyed"):
        raise Refusal(f"{name_of(war, offer.forces[winner])} cannot win with nothing left.")
    return Order(key, (TAKEN, HELD)[winner], tuple(lost))


def _winner(war: War, offer: Offer, typed: str) -> int | None:
    """Return the party that won, or None to leave it to the dice."""
    roles = (
        (("success", "succeeded"), ("failure", "failed")) if offer.mission else (("attacker",), ("defender", "holder"))
    )
    names = {war.sides[side].name: party for party, force in enumerate(offer.forces) for side in sides_in(force)}
    others = {word: party for party, words in enumerate(roles) for word in words}
    others |= {fold(war.team_name(force.side)): party for party, force in enumerate(offer.forces)}
    said = re.sub(r"^the | (?:won|wins|win)$", "", fold(typed))
    for exact in (fold(typed), said):
        if exact in (folded := {fold(name): party for name, party in names.items()}):
            return folded[exact]
    if fold(typed) in _TO_ROLL:
        return None
    if said in others or said.removesuffix("s") in others:
        return others.get(said, others.get(said.removesuffix("s")))
    if said in ("draw", "tie", "nobody", "none", "neither"):
        raise Refusal(f"There is no draw. Unless it succeeded, the winner is {name_of(war, offer.forces[1])}.")
    if outsider := next((side.name for side in war.sides if fold(side.name) == said), None):
        raise Refusal(f"{outsider} takes no part in this. The winner is {listed(names, 'or')}.")
    return names[choose(said, names, "winner")]


def _units(force: Force) -> _Units:
    units = {unit.code: (unit.name, unit.elements) for unit in force.units}
    return units | ({GARRISON: ("the garrison", force.garrison)} if force.garrison else {})


def _grade(typed: str) -> str | None:
    said = _BESIDE_A_GRADE.sub("", fold(typed)).strip()
    return next((grade for grade, words in _GRADES.items() if re.fullmatch(words, said)), None)


def _losses(war: War, units: _Units, typed: str) -> str:
    if grade := _grade(typed):
        return grade
    gone: dict[str, list[int]] = {}
    for code, what in _pieces(war, units, typed):
        for count, kind in _elements(war, units, code, what):
            owner = code or _only_unit_with(units, kind)
            name, elements = units[owner]
            taken = gone.setdefault(owner, [])
            left = [place for place, each in enumerate(elements) if each.type == kind and place not in taken]
            if count > len(left):
                raise Refusal(f"That is more {kind} than {name} has. It has {tallied(each.type for each in elements)}.")
            taken += sorted(left, key=lambda place: elements[place].atr)[:count]
    if not gone:
        raise Refusal(_HOW)
    is_all = all(len(gone.get(code, ())) == len(elements) for code, (_, elements) in units.items())
    return "destroyed" if is_all else losses.written(gone)


def _pieces(war: War, units: _Units, typed: str) -> Iterator[tuple[str | None, str]]:
    """Yield each piece of a list of losses, with its unit. A unit that leads a list has all of it."""
    text, elements = plain(typed), set(map(fold, war.element_types))
    for code, (name, _) in sorted(units.items(), key=lambda each: -len(each[1][0])):
        if fold(name) not in elements:
            text = re.sub(r"\b" + r"\W*".join(fold(name).split()) + r"\b", code.lower(), text)
    current: str | None = None
    for joiner, piece in stretches(text):
        current = None if joiner in (";", "\n") else current
        head, colon, rest = piece.partition(":")
        if len(found := _UNIT.findall(piece)) > 1:
            raise Refusal(f"{quoted(piece)} names two units. Put a semicolon between them.")
        unit: str | None = None
        if found:
            unit = GARRISON if found[0] == GARRISON else found[0].replace(" ", "").upper()
            head, rest = _UNIT.split(piece)[::2]
            current, piece = None if fold(head) not in ("", "the") else unit, f"{head} {rest}"
        elif colon:
            names = {code: name for code, (name, _) in units.items()}
            current, piece = find(head, names, "unit in this force called", names.__getitem__), rest
        if unit and unit not in units:
            raise Refusal(
                f"There is no {unit} in this force. It has {some_of(list(units), 10).replace(' or ', ' and ')}."
            )
        if unit or fold(piece):
            yield unit or current, _BESIDE_ELEMENTS.sub("", piece.strip(" :.")).strip(" :.")


def _elements(war: War, units: _Units, code: str | None, typed: str) -> list[tuple[int, str]]:
    """Read what one unit lost, or what the force did. A unit that is only named is destroyed."""
    there = [each.type for own in ([code] if code else units) for each in units[own][1]]
    if code and (not fold(typed) or _grade(typed) == "destroyed"):
        return [(1, kind) for kind in there]
    if code and _grade(typed) == "none":
        return []
    if _grade(typed) or fold(typed) in ("medium", "moderate"):
        raise Refusal(f"{quoted(typed)} is not clear here. A grade is for the whole force, with nothing else. {_HOW}")
    [(count, name), *more] = list(entries(typed)) or [(None, typed)]
    if count and not more and fold(name) in ("", "element", "elements"):
        if len(set(there)) > 1:
            raise Refusal(f"{count:,} of what? There are {tallied(there)}.")
        return [(count, there[0])]
    own = tuple(war.element_types[kind] for kind in dict.fromkeys(there))
    found = counted_elements(typed, tables_of(war).model_copy(update={"elements": own}))
    return [(count or 1, kind) for count, kind in found]


def _only_unit_with(units: _Units, kind: str) -> str:
    owners = [code for code, (_, elements) in units.items() if any(each.type == kind for each in elements)]
    if owners[1:]:
        raise Refusal(f'{listed(owners)} have {kind}. Say which lost it, as in "{owners[0]}: 1 {kind}".')
    return owners[0]


def tell_result(war: War, result: Order) -> str:
    offer = offer_named(war, result.unit)
    if result.verb == ROLL:
        return "It is left to the dice."
    if offer.mission:
        return f"The {offer.mission} {'succeeds' if result.verb == SUCCESS else 'fails'}."
    if not offer.forces:
        return "The attack succeeds." if result.verb == TAKEN else "The point is held."
    costs = (
        f"{name_of(war, force)} {_in_words(_units(force), lost)}"
        for force, lost in zip(offer.forces, result.targets, strict=True)
    )
    winner = offer.forces[0] if result.verb == TAKEN else offer.forces[1]
    return f"{name_of(war, winner)} wins. {'. '.join(costs)}."


def _in_words(units: _Units, lost: str) -> str:
    if lost in GRADES:
        return {"none": "has no losses", "destroyed": "is destroyed"}.get(lost, f"has {lost} losses")
    parts = []
    for code, places in losses.named_in(lost).items():
        name, elements = units[code]
        is_whole = len(places) == len(elements)
        parts.append(f"all of {name}" if is_whole else f"{tallied(elements[place].type for place in places)} of {name}")
    return f"loses {'; '.join(parts)}"
