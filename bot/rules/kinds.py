"""The kinds of campaign, and the scenarios that come with the bot."""

from collections.abc import Mapping
from importlib import resources
from typing import Any

from bot.rules import files
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.freeform.game import Freeform
from bot.rules.ground.game import GroundWar
from bot.rules.kind import Kind
from bot.rules.rebellion.game import RebellionWar
from bot.rules.tables import Tables
from bot.rules.text import choose

KINDS: Mapping[str, Kind[Any]] = {kind.name: kind for kind in (GroundWar(), RebellionWar(), Freeform())}
RANDOM = "random"
"""The name of the random scenario. It is chosen like a built-in one, but rolled afresh each time."""
_DEFAULT_KIND = "ground"
_SCENARIOS = resources.files(__package__) / "scenarios"


def built_in_scenarios() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _SCENARIOS.iterdir())


def kind_named(name: str | None) -> Kind[Any]:
    return KINDS[choose(name or _DEFAULT_KIND, KINDS, "kind of campaign")]


def built_in_scenario(name: str) -> str:
    name = choose(name, built_in_scenarios(), "built-in scenario")
    return (_SCENARIOS / f"{name}.toml").read_text(encoding="utf-8")


def set_up(
    scenario: str | None, tables: Tables, kind_name: str | None = None, dice: Dice | None = None
) -> tuple[Kind[Any], Any]:
    """Return the kind and first state for a scenario's text, or for the kind's own default scenario."""
    kind, data = read(scenario, kind_name)
    return kind, kind.set_up(data, tables, dice)


def read(scenario: str | None, kind_name: str | None = None) -> tuple[Kind[Any], dict[str, Any]]:
    """Return a scenario's kind, and its data, which that kind has yet to check."""
    asked = choose(kind_name, KINDS, "kind of campaign") if kind_name else None
    if scenario is None:
        default = kind_named(asked).default_scenario
        scenario = built_in_scenario(default) if default else ""
    data = files.read_toml(scenario)
    if not data and not asked:
        raise Refusal("That file has no scenario in it.")
    with files.entry("kind"):
        written = choose(str(files.value_of(data, "kind") or asked or _DEFAULT_KIND), KINDS, "kind of campaign")
    if asked and asked != written:
        raise Refusal(f"That scenario is for a {written} campaign, not a {asked} one.")
    return KINDS[written], data
