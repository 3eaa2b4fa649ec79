"""A rebellion's scenario file. docs/rebellion.md gives the format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BeforeValidator, Field

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.battles.starbase import CAPITAL_BASES
from bot.rules.errors import Refusal
from bot.rules.files import Name, Number, TomlTable, entry, validate, value_of
from bot.rules.reading.names import check_names
from bot.rules.rebellion.bounds import MOST_AT_PEACE, MOST_BASES
from bot.rules.rebellion.budget import LEAST_BUDGET, MOST_BUDGET, STANDARD_BUDGET
from bot.rules.rebellion.naming import check_name, check_place_names, outside_name, unnamed
from bot.rules.rebellion.space import CAPITAL, EDGE, REGIONS, RIM, USUAL_NAMES
from bot.rules.rebellion.war import (
    MOST_COMMANDS,
    SMALLEST_OUTPOST,
    STANDARD_OUTPOST,
    Difficulty,
    Rebellion,
    Region,
    Temperament,
    Worth,
)
from bot.rules.text import choose, fold, listed, quoted

LONGEST_WAR = 100
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)
SYNONYMS = {"medium": "normal", "default": "normal", "standard": "normal", "random": "hidden", "secret": "hidden"}
_GOVERNING = re.compile(r"\b(?:government|govt?|empire)\b")
_SideName = Annotated[Name, BeforeValidator(lambda side: value_of(side, "name") or side)]
_Codes = Annotated[tuple[Name, ...], Field(max_length=len(REGIONS))]
_BY_REGION: Any = Field(max_length=len(REGIONS), default_factory=dict)
_Value = TypeVar("_Value")


class Scenario(TomlTable):
    title: Name = "A rebellion"
    kind: str = "rebellion"
    sides: Annotated[tuple[_SideName, ...], Field(min_length=2, max_length=MOST_COMMANDS + 1)] = (
        "Rebels",
        "Government",
    )
    allies: Annotated[tuple[_SideName, ...], Field(max_length=MOST_COMMANDS - 1)] = ()
    budget: Annotated[Number, Field(ge=LEAST_BUDGET, le=MOST_BUDGET)] = STANDARD_BUDGET
    turn_limit: Annotated[Number, Field(ge=1, le=LONGEST_WAR)] = 48
    difficulty: Name = "normal"
    temperament: Name = "steady"
    rim: Name = USUAL_NAMES[RIM]
    edge: Name = USUAL_NAMES[EDGE]
    shipyards: _Codes | None = None
    populous: _Codes | None = None
    colonies: dict[str, Name] = _BY_REGION
    guards: dict[str, Annotated[Number, Field(ge=1, le=MOST_AT_PEACE)]] = _BY_REGION
    outposts: dict[str, Annotated[Number, Field(ge=SMALLEST_OUTPOST, le=MOST_AT_PEACE)]] = _BY_REGION
    starbases: dict[str, Annotated[Number, Field(ge=1, le=MOST_BASES)]] = _BY_REGION


_WORTHS: Mapping[str, tuple[Worth, tuple[str, ...]]] = {
    "shipyards": ("shipyard", ("B1", "C1", "D4")),
    "populous": ("populous", ("B2", "C4", "D3")),
}
"""For each key that lists regions: what it makes them, and those that it lists if it is left out."""


def settle(data: Mapping[str, Any]) -> dict[str, Any]:
    scenario = validate(Scenario, data)
    settled = scenario.model_dump(mode="json")
    sides = [*(in_their_roles(scenario.sides) if scenario.sides[2:] else scenario.sides), *scenario.allies]
    check_sides(sides)
    settled |= {"sides": sides[:2], "allies": sides[2:]}
    for key, values in (("difficulty", DIFFICULTIES), ("temperament", TEMPERAMENTS)):
        with entry(key):
            settled[key] = choose(SYNONYMS.get(fold(settled[key]), settled[key]), values, key)
    for key in ("colonies", "guards", "outposts", "starbases"):
        with entry(key):
            settled[key] = _by_code(settled[key].items())
    for key, place in (("rim", RIM), ("edge", EDGE)):
        with entry(key):
            settled[key] = outside_name(place, settled[key])
    with entry("colonies"):
        settled["colonies"] = {code: settled["colonies"].get(code, unnamed(code)) for code in REGIONS}
        check_place_names(settled["colonies"], (settled["rim"], settled["edge"]))
    return {key: value for key, value in (settled | _worths(settled)).items() if value != {}}


def in_their_roles(names: Sequence[str]) -> list[str]:
    """Put names in the order of the sides. The Government is the one whose name says so, or else the last."""
    named = [at for at, name in enumerate(names) if _GOVERNING.search(fold(name))]
    at = named[-1] if named else len(names) - 1
    first, *others = (*names[:at], *names[at + 1 :])
    return [first, names[at], *others]


def check_sides(sides: Sequence[str]) -> None:
    if len(sides) > MOST_COMMANDS + 1:
        raise Refusal(f"A rebellion can have at most {MOST_COMMANDS} rebel commands, and the Government.")
    check_names("side", sides)
    # Only where there are several commands does an order name one.
    for name in (sides[0], *sides[2:]) if sides[2:] else ():
        check_name(name, "command")


def _by_code(entries: Iterable[tuple[str, _Value]]) -> dict[str, _Value]:
    found: dict[str, _Value] = {}
    for typed, value in entries:
        code = fold(typed).replace(" ", "").upper()
        if code not in REGIONS:
            raise Refusal(f"There is no region {quoted(typed)}. They are A1 to A4, and likewise for B, C and D.")
        if code in found:
            raise Refusal(f"{code} is given twice.")
        found[code] = value
    return dict(sorted(found.items()))


def _worths(settled: Mapping[str, Any]) -> dict[str, list[str]]:
    """Read the lists of regions, by code or by name. A list that is left out makes way for one that is given."""
    codes = {fold(name): code for code, name in settled["colonies"].items()}
    given: dict[str, list[str]] = {}
    for key in (key for key in _WORTHS if settled[key] is not None):
        with entry(key):
            given[key] = list(_by_code((codes.get(fold(typed), typed), None) for typed in settled[key]))
    taken = [code for each in given.values() for code in each]
    if twice := sorted({code for code in taken if taken.count(code) > 1}):
        raise Refusal(f"A colony can be a shipyard or populous, and not both. Choose one for {listed(twice)}.")
    return {key: given.get(key, [code for code in usual if code not in taken]) for key, (_, usual) in _WORTHS.items()}


def usual_strengths(code: str) -> dict[str, int]:
    """Give a colony's guard, outpost and starbases where a scenario does not."""
    times = len(CAPITAL_BASES) if code == CAPITAL else 1
    return {"guards": FULL_FLEET, "outposts": times * STANDARD_OUTPOST, "starbases": times}


def set_up(data: Mapping[str, Any]) -> Rebellion:
    settled = settle(data)
    worths = {code: worth for key, (worth, _) in _WORTHS.items() for code in settled[key]}

    def region(code: str) -> Region:
        guard, outpost, bases = (settled.get(key, {}).get(code, usual) for key, usual in usual_strengths(code).items())
        bare = Region(code, settled["colonies"][code], bases=(), peace_guard=guard, peace_outpost=outpost)
        return bare.at_peace(worth=worths.get(code, "")).with_bases(bases)

    return Rebellion(
        settled["title"],
        (*settled["sides"], *settled["allies"]),
        {code: region(code) for code in REGIONS},
        settled["turn_limit"],
        settled["budget"],
        **{key: settled[key] for key in ("rim", "edge", "difficulty", "temperament")},
        hides_temperament=settled["temperament"] == "hidden",
    )


def scenario_of(war: Rebellion) -> dict[str, Any]:
    """Write the scenario that makes a war which has not begun."""
    regions = war.regions.values()
    strengths: dict[str, dict[str, int]] = {key: {} for key in usual_strengths(CAPITAL)}
    for each in regions:
        own = each.peace_guard, each.peace_outpost, len(each.bases)
        for (key, usual), count in zip(usual_strengths(each.code).items(), own, strict=True):
            strengths[key] |= {each.code: count} if count != usual else {}
    return {
        "sides": list(war.sides[:2]),
        "allies": list(war.sides[2:]),
        "turn_limit": war.month_limit,
        **{key: getattr(war, key) for key in ("title", "budget", "difficulty", "temperament", "rim", "edge")},
        **{key: [each.code for each in regions if each.worth == worth] for key, (worth, _) in _WORTHS.items()},
        "colonies": {each.code: each.name for each in regions},
        **strengths,
    }
