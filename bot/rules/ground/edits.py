"""A moderator's changes to a war. Each follows from the state and the typed words alone, so a record can replay it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.rules.editing import check_length, find, suggested_fields
from bot.rules.errors import Refusal
from bot.rules.ground import edit_points, edit_sides, edit_units
from bot.rules.ground.edit_values import Changed
from bot.rules.ground.war import Role, War
from bot.rules.kind import Edit
from bot.rules.text import choose, fold, listed

_WAR = "The war"
_SYNONYMS = {
    "rename": "name",
    "at": "place",
    "move": "place",
    "location": "place",
    "held by": "holder",
    "razed": "raze",
    "restored": "restore",
    "destroyed": "destroy",
    "reinforcements": "reinforce",
    "add unit": "reinforce",
    "pool": "personnel pool",
    "out": "out of the war",
    "in": "back in the war",
}
# These leave every revealed order legal, and everyone where those orders put them.
_WHILE_PAUSED = (
    *("name", "damage", "officer", "general", "terrain", "cover", "garrison", "type"),
    *("leadership", "tactics", "personnel pool", "title", "turn limit"),
)
_TAKES_NONE = ("destroy", "rebuild", "out of the war", "back in the war")


@dataclass(frozen=True)
class _Target:
    name: str
    label: str
    key: Any
    fields: Mapping[str, Callable[[War, Any, str], Changed]]


def _targets(war: War) -> dict[str, _Target]:
    found = {"war": _Target(_WAR, _WAR, None, edit_sides.WAR_FIELDS)}
    for index, side in enumerate(war.sides):
        found[f"side {index}"] = _Target(side.name, f"Side: {side.name}", index, edit_sides.FIELDS)
    for code, unit in war.units.items():
        found[code] = _Target(unit.name, f"{code} {unit.name}", unit, edit_units.FIELDS)
    for code, point in war.points.items():
        found[code] = _Target(point.name, f"{code} {point.name}", point, edit_points.FIELDS)
    return found


def _target(war: War, typed: str) -> _Target:
    targets = _targets(war)
    if labelled := next((each for each in targets.values() if fold(each.label) == fold(typed)), None):
        return labelled
    if fold(typed) in ("war", fold(war.title)) and all(fold(each.name) != fold(typed) for each in targets.values()):
        return targets["war"]
    names = {code: each.name for code, each in targets.items()}
    return targets[find(typed, names, "unit, point or side", lambda code: targets[code].label)]


def edit_choices(war: War, target: str | None) -> tuple[str, ...]:
    if target is None:
        return tuple(each.label for each in _targets(war).values())
    return suggested_fields(target, lambda typed: _open_fields(war, _target(war, typed)))


def _open_fields(war: War, target: _Target) -> tuple[str, ...]:
    return tuple(field for field in target.fields if not war.pause or field in _WHILE_PAUSED)


def apply_edit(war: War, edit: Edit) -> Changed:
    check_length(edit)
    if war.ending:
        raise Refusal("The war is over. Undo its last turn first.")
    target = _target(war, edit.target)
    typed = _SYNONYMS.get(fold(edit.field), edit.field)
    if target.key is None and fold(typed) == "name":
        typed = "title"
    field = choose(typed, target.fields, "field")
    if field not in (allowed := _open_fields(war, target)):
        raise Refusal(
            "This turn's orders are revealed and must stay possible. "
            f"Until it ends, you can change only the {listed(allowed, 'or')}."
        )
    if field in _TAKES_NONE and fold(edit.value) not in ("", "yes", "true"):
        raise Refusal(f'"{field}" takes no value. Leave it empty.')
    after, sentence = target.fields[field](war, target.key, edit.value.strip())
    if after == war:
        raise Refusal("That is how it already stands, so I changed nothing.")
    _check_invaders(after)
    for side, peril in sorted(_in_peril(after).items() - _in_peril(war).items()):
        sentence += f" {after.sides[side].name} {peril}, and loses if that is still so when the turn ends."
    return after, sentence


def _check_invaders(war: War) -> None:
    for index, side in enumerate(war.sides):
        own = [point for point in war.points.values() if point.owner == index]
        if side.invader and not any(point.is_way_in for point in own):
            raise Refusal(f"That would leave {side.name} with no landing zone or spaceport. Add another first.")
        if side.invader and all(point.role is Role.LANDING_ZONE for point in own):
            raise Refusal(f"That would leave {side.name} with no objective. Add another first.")


def _in_peril(war: War) -> dict[int, str]:
    """Sides lose only when a turn ends, which gives the moderator time to make several edits."""
    perils = {}
    for index in war.fighting():
        if not war.units_of(index):
            perils[index] = "has no units"
        elif not war.sides[index].invader and all(point.owner != index for point in war.held_by(index)):
            perils[index] = "holds none of its own points"
    return perils
