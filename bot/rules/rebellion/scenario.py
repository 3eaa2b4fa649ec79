"""A rebellion's scenario file. docs/rebellion.md gives the format."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.rules.errors import Refusal
from bot.rules.files import Name, Number, TomlTable, entry, validate, value_of
from bot.rules.reading.names import check_names
from bot.rules.rebellion.budget import LEAST_BUDGET, MOST_BUDGET, STANDARD_BUDGET
from bot.rules.rebellion.space import REGIONS
from bot.rules.rebellion.vocabulary import check_colony_name
from bot.rules.rebellion.war import Rebellion, Region
from bot.rules.text import fold, quoted

LONGEST_WAR = 100
_SideName = Annotated[Name, BeforeValidator(lambda side: value_of(side, "name") or side)]


class Scenario(TomlTable):
    title: Name = "A rebellion"
    kind: str = "rebellion"
    sides: Annotated[tuple[_SideName, ...], Field(min_length=2, max_length=2)] = ("Rebels", "Government")
    budget: Annotated[Number, Field(ge=LEAST_BUDGET, le=MOST_BUDGET)] = STANDARD_BUDGET
    turn_limit: Annotated[Number, Field(ge=1, le=LONGEST_WAR)] = 48
    colonies: Annotated[dict[str, Name], Field(max_length=len(REGIONS))] = Field(default_factory=dict)


def settle(data: Mapping[str, Any]) -> dict[str, Any]:
    scenario, names = validate(Scenario, data), dict[str, str]()
    check_names("side", scenario.sides)
    with entry("colonies"):
        for typed, name in scenario.colonies.items():
            code = fold(typed).replace(" ", "").upper()
            if code not in REGIONS:
                raise Refusal(f"There is no region {quoted(typed)}. They are A1 to A4, and likewise for B, C and D.")
            if code in names:
                raise Refusal(f"{code} is given twice.")
            if fold(name) != fold(_unnamed(code)):
                check_colony_name(name)
            names[code] = name
        colonies = {code: names.get(code, _unnamed(code)) for code in REGIONS}
        check_names("region", colonies.values())
    return scenario.model_dump(mode="json") | {"colonies": colonies}


def _unnamed(code: str) -> str:
    return f"Colony {code}"


def set_up(data: Mapping[str, Any]) -> Rebellion:
    settled = settle(data)
    regions = {code: Region.at_peace(code, name) for code, name in settled["colonies"].items()}
    rebels, government = settled["sides"]
    return Rebellion(settled["title"], (rebels, government), regions, settled["turn_limit"], settled["budget"])
