"""The edit that gives a side a modifier at one place, for this month."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.rules import modifiers
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion
from bot.rules.text import fold

_NICKNAMES = dict.fromkeys(("rebels", "rebel", "rebellion", "rebs"), REBELS) | dict.fromkeys(
    ("government", "gov", "govt"), GOVERNMENT
)
_AMOUNT = r"(?:[-+−–] ?)?[0-9]+\b|none\b"
_SIDE = re.compile(rf"(?i)(?:(?:{_AMOUNT}) )?(?:for |to )?(?P<name>.+?)(?=[:,]| (?:{_AMOUNT})|$)")


def give_modifier(war: Rebellion, place: str, typed: str) -> tuple[Rebellion, str]:
    value = _with_the_sides_name(" ".join(typed.split()), war.sides)
    given, sentence = modifiers.given(war.modifiers, war.sides, place, war.label(place), value)
    return replace(war, modifiers=given), sentence


def _with_the_sides_name(typed: str, sides: Sequence[str]) -> str:
    """Rewrite a side that was typed with "the" or by a nickname. Words of a side's own name come first."""

    def is_named(words: str) -> bool:
        return any(f" {fold(words)} " in f" {fold(side)} " for side in sides)

    found = _SIDE.match(typed)
    if not found or is_named(found["name"]):
        return typed
    name = re.sub("(?i)^the ", "", found["name"])
    if fold(name) in _NICKNAMES and not is_named(name):
        name = sides[_NICKNAMES[fold(name)]]
    return typed[: found.start("name")] + name + typed[found.end("name") :]
