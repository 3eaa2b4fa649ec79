"""The names that places and fleets can have. An order must be able to tell each from the others, and from its words."""

import re
from collections.abc import Iterable, Mapping

from bot.rules.errors import Refusal
from bot.rules.reading.names import check_names
from bot.rules.rebellion.space import USUAL_NAMES
from bot.rules.text import clean_name, fold, quoted

_RESERVED = re.compile(
    "the|all|rest|half|and|to|into|through|fleet|rim|edge|capital|hold|move|attack|besiege|land|threaten|merge|split"
    "|picket|recall|give|muster|build|stand|nowhere|front|line|frontline|[a-dfg]?[0-9]{1,4}"
)


def unnamed(code: str) -> str:
    return f"Colony {code}"


def check_name(name: str, what: str) -> None:
    if all(_RESERVED.fullmatch(word) for word in fold(name).split()):
        raise Refusal(f"{quoted(name)} would be read as part of an order. Give the {what} another name.")


def without_the(name: str) -> str:
    return name.removeprefix("the ")


def outside_name(place: str, typed: str) -> str:
    """Read a name for the Rim or the Edge, as it would stand in the middle of a sentence."""
    name = re.sub("(?i)^the ", "the ", clean_name(typed))
    if fold(without_the(name)) == fold(place):
        return USUAL_NAMES[place]
    check_name(name, "place")
    return name


def check_place_names(colonies: Mapping[str, str], outside: Iterable[str]) -> None:
    for code, name in colonies.items():
        if fold(name) != fold(unnamed(code)):
            check_name(name, "colony")
    check_names("region", colonies.values())
    for name in (outside := [fold(without_the(name)) for name in outside]):
        if outside.count(name) > 1 or any(fold(each) in (name, f"the {name}") for each in colonies.values()):
            raise Refusal(f"Two places are named {quoted(name.title())}. Orders could not tell them apart.")
