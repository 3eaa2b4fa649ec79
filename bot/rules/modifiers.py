"""A moderator's modifier: a bonus or a penalty for one side, at one place, for one turn."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bot.rules.bounds import require, require_clean_names
from bot.rules.editing import number, option
from bot.rules.errors import Refusal
from bot.rules.text import clean_name, fold

FIELD = "modifier"
MOST = 9
_AMOUNT = re.compile(r"(?i)(?<!\S)(?:[-+−–] ?[0-9]+|[0-9]+|none)(?![^\s:,.])")
_HOW = 'Give the side, the amount and a reason, as in "Crown +2: the party blew the gate".'


@dataclass(frozen=True)
class Modifier:
    side: int
    place: str
    amount: int
    reason: str

    def in_words(self, sides: Sequence[str], place: str = "") -> str:
        return f"{self.amount:+} for {sides[self.side]}{f' at {place}' * bool(place)}: {self.reason}"


def as_typed(side: str, amount: int, reason: str) -> str:
    """Write the value of the edit that gives a modifier."""
    return f"{side} {amount:+}: {reason}"


def given(
    modifiers: Iterable[Modifier], sides: Sequence[str], place: str, place_name: str, typed: str
) -> tuple[tuple[Modifier, ...], str]:
    """Read an edit's value. Returns the modifiers with the side's one at this place replaced, and a sentence."""
    name, amount, reason = _parts(typed, sides)
    name = name.strip() if fold(name) in map(fold, sides) else re.sub(r"(?i)^((for|to) )?(the )?|:$", "", name.strip())
    side = sides.index(option(name, sides, "side"))
    others = tuple(each for each in modifiers if (each.side, each.place) != (side, place))
    if not (value := 0 if fold(amount) == "none" else number(amount, -MOST, MOST)):
        return others, f"{sides[side]} has no modifier at {place_name}."
    if not fold(reason):
        raise Refusal(f"A modifier needs a reason, for the report. {_HOW}")
    try:
        new = Modifier(side, place, value, clean_name(reason.strip(" :,.-")))
    except Refusal as refusal:
        raise Refusal(str(refusal).replace("A name", "A reason")) from None
    return (*others, new), f"This turn, {new.in_words(sides, place_name)}."


def _parts(typed: str, sides: Sequence[str]) -> tuple[str, str, str]:
    """Split a value into its side, amount and reason. A side's name may have a number in it."""
    splits = [(typed[: found.start()], found[0], typed[found.end() :]) for found in _AMOUNT.finditer(typed)]
    if not splits:
        raise Refusal(_HOW)
    name, amount, rest = max(splits, key=lambda split: fold(split[0]) in map(fold, sides))
    if not fold(name):
        name, rest = [*re.split("[:,]", rest, maxsplit=1), ""][:2]
    return name, amount, rest


def total(modifiers: Iterable[Modifier], place: str, sides: Collection[int]) -> int:
    return sum(each.amount for each in modifiers if each.place == place and each.side in sides)


def check(modifiers: Sequence[Modifier], sides: int, places: Collection[str]) -> None:
    """Refuse the modifiers of a state from a file, if no edit could have made them."""
    is_sound = all(0 <= each.side < sides and each.place in places and abs(each.amount) <= MOST for each in modifiers)
    require(is_sound and len(modifiers) <= sides * len(places), "A modifier is out of range.")
    require_clean_names([each.reason for each in modifiers])
