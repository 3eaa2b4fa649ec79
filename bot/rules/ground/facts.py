"""What a lobby says of a scenario: its teams, its regions, its score, its economy, its fog, and its armies' worlds."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.rules.files import validate
from bot.rules.ground.geography import regions_of
from bot.rules.ground.scenario_file import Scenario
from bot.rules.text import counted, fold, listed


def facts(settled: Mapping[str, Any]) -> Iterator[str]:
    scenario = validate(Scenario, settled)
    sides = scenario.sides
    points = [*(point for side in sides for point in side.points), *scenario.points]
    teams: dict[str, list[str]] = {}
    for side in sides:
        if side.team:
            teams.setdefault(fold(side.team), [side.team]).append(side.name)
    yield from (f"Team {team}: {listed(members)}." for team, *members in teams.values())
    if len(regions := regions_of(scenario)) > 1:
        yield f"There are {len(regions)} regions. A unit crosses one border a turn, and a reserve covers one region."
    if scenario.points:
        yield f"{counted(len(scenario.points), 'neutral point')} can be taken by anyone."
    if any(point.value for point in points):
        first = f" The first to {scenario.score_to_win:,} wins." * bool(scenario.score_to_win)
        yield f"Points score their value every turn.{first}"
    if scenario.has_economy:
        yield "Income from points pays for upkeep, refits and new units."
    if scenario.fog:
        yield "There is fog: you see only the enemy near you, and orders stay secret until the war ends."
    for army in sides:
        if army.population and army.service_percent and army.tech_level is not None:
            yield (
                f"{army.name} has a world of {army.population:,} people, {army.service_percent}% of them in service, "
                f"at tech level {army.tech_level}."
            )
