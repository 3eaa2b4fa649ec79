"""Finding the squad that a player means, among their draws."""

import re
from collections.abc import Mapping

from bot.rules.errors import Refusal
from bot.rules.stargrunt.platoon import Platoon
from bot.rules.text import fold, listed, nearest, quoted

_DRAW = re.compile(r"\s*(?:draw\s*#?|#)\s*(\d{1,9})\b(.*)", re.IGNORECASE | re.DOTALL)
_MOST_LISTED = 6
_LINKS = {"of", "in", "from", "the", "s"}


def split(typed: str) -> tuple[int | None, str]:
    """Split text such as `#3 Squad 2` into the draw's number and the rest."""
    match = _DRAW.fullmatch(typed)
    return (int(match[1]), match[2]) if match else (None, typed)


def find(typed: str, platoons: Mapping[int, Platoon]) -> tuple[int, str]:
    """Find the unit that was typed, and return its draw's number and its name.

    Words that fit two units are refused, never guessed at.
    """
    units = [
        (number, unit)
        for number, platoon in platoons.items()
        for unit in (*platoon.muster.squad_names, *platoon.muster.specialists)
    ]

    def fitting(text: str) -> list[tuple[int, str]]:
        wanted = re.sub(r"^(?:squad)?(\d+)$", r"squad \1", fold(text))
        named = [(number, unit, fold(platoons[number].muster.name)) for number, unit in units]
        return (
            [(number, unit) for number, unit in units if fold(unit) == wanted]
            or [(number, unit) for number, unit, name in named if f" {wanted} " in f" {name} {fold(unit)} "]
            or [(number, unit) for number, unit, name in named if _names_both(wanted, fold(unit), name)]
        )

    # Phones sometimes send a suggestion's whole label, which has more after a dot.
    found = fitting(typed) or fitting(typed.partition("·")[0])
    if not found:
        meant = nearest(typed, [unit for _, unit in units])
        hint = f"Did you mean {meant}?" if meant else "Choose one from the suggestions."
        raise Refusal(f"You have no squad {quoted(typed)} here. {hint}")
    if len(found) > 1:
        labels = [f"#{number} {unit}" for number, unit in found[:_MOST_LISTED]]
        if len(found) > _MOST_LISTED:
            labels.append("others")
        raise Refusal(f"{quoted(typed)} could be {listed(labels, 'or')}.")
    [(number, unit)] = found
    if unit not in platoons[number].units:
        raise Refusal(f"{unit} has no marker yet. Open draw {number} with /markers show, and give it one there.")
    return number, unit


def _names_both(wanted: str, unit: str, platoon: str) -> bool:
    """Say whether the words are a unit's name and some of its platoon's, as in `Red squad 2` or `squad 2 of Red`."""
    words = re.sub(r"\bsquad(?=\d)", "squad ", wanted)
    if "squad" not in words.split():
        words = re.sub(r"\b(\d+)$", r"squad \1", words) if unit.startswith("squad ") else words
    before, found, after = f" {words} ".partition(f" {unit} ")
    own = set(platoon.split())
    return bool(found) and all(
        word in own or word.removesuffix("s") in own or word in _LINKS for word in f"{before} {after}".split()
    )
