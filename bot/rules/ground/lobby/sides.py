"""Adding and removing sides, and the options that concern all of them: teams, fog and the economy."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.rules import limits
from bot.rules.dice.stream import Dice
from bot.rules.drafting import Draft, Rewritten, is_on, names_listed
from bot.rules.editing import changed, number
from bot.rules.errors import Refusal
from bot.rules.files import validate
from bot.rules.forces.army import MOST_BUDGET
from bot.rules.forces.worlds import ordinal
from bot.rules.ground.economy import WEEKS_A_MONTH, cost
from bot.rules.ground.edit_values import NONE, Changed, home_region, side_named, with_side, without_trespassers
from bot.rules.ground.lobby.writing import write_back
from bot.rules.ground.parts import Defeat
from bot.rules.ground.points import place_names
from bot.rules.ground.scenario_file import MOST_INCOME, Scenario
from bot.rules.ground.war import War
from bot.rules.limits import check_count
from bot.rules.reading.names import check_names
from bot.rules.text import clean_name, fold, listed

NO_TEAMS = "no teams"
_TEAMS = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet")
_TREASURY_PERCENT, _INCOME_PERCENT = 10, 5
"""What a war that had no economy gets, as percentages of the average army's price. The income is for a whole side."""


def free_names(war: War, dice: Dice) -> Iterator[str]:
    """Yield names that no point or region of the war has."""
    taken = {fold(war.name_of(code)).split()[0] for code in (*war.points, *war.regions)}
    return (name for name in place_names(dice.stream("new places")) if fold(name) not in taken)


def add(draft: Draft[War], _: None, value: str) -> Rewritten:
    """Add sides, each with a copy of the last planetary side's army and points, in a region beside that side's."""
    war, names = draft.state, names_listed(value)
    if not names:
        raise Refusal("Give the new side's name as the value.")
    check_count("sides", len(war.playable()) + len(names), limits.SIDES)
    check_names("side", (*war.side_names(), *names))
    scenario, places = write_back(draft, war), free_names(war, draft.dice)
    like = max(side for side in war.playable() if not war.sides[side].invader)
    model, beside = scenario["sides"][like], war.around(home_region(war, like))
    for name in names:
        home = {"region": f"{next(places)} Reach"} if war.regions else {}
        if home:
            scenario["regions"].append({"name": home["region"], "borders": list(map(war.name_of, beside))})
        points = [_but(point, "held_by") | home | {"name": next(places)} for point in model["points"]]
        called = {
            unit["name"]: f"{ordinal(number)} {name[:50].strip()} {unit.get('echelon', 'detachment').title()}"
            for number, unit in enumerate(model["units"], 1)
        }
        units = [_but(unit, "at", "region", "officer_name") | {"name": called[unit["name"]]} for unit in model["units"]]
        forces = [_copied(force, called) for force in model["forces"]]
        scenario["sides"].append(
            _but(model, "team") | {"name": name, "units": units, "forces": forces, "points": points}
        )
    return scenario, f"Added {listed(names)}, with an army and a home."


def _copied(force: dict[str, Any], called: dict[str, str]) -> dict[str, Any]:
    names = {
        "divisions": [called[each] for each in force["divisions"]],
        "rides_with": called.get(force.get("rides_with", "")),
    }
    return _but(force, "officer_name") | names


def _but(entry: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if key not in keys}


def remove(war: War, index: int, value: str) -> Changed:
    if len(war.playable()) == 2:
        raise Refusal("A war needs two sides. Add another first, or rename this one.")
    side = war.sides[index]
    after = without_trespassers(with_side(war, index, replace(side, defeat=Defeat.REMOVED, team="")), "")[0]
    return after, f"Removed {side.name} and its army."


def budget(draft: Draft[War], index: int, value: str) -> Rewritten:
    sides = list(draft.scenario["sides"])
    old, new = sides[index].get("budget"), None if fold(value) in NONE else number(value, 1, MOST_BUDGET)
    sides[index] = _but(sides[index], "budget") | ({"budget": new} if new else {})
    sentence = changed(sides[index]["name"], "the most RP for a fielded army", old or "none", new or "none")
    return draft.scenario | {"sides": sides}, sentence


def team_choices(war: War) -> tuple[str, ...]:
    count = len(war.playable())
    return (NO_TEAMS, *(f"{teams} teams" for teams in range(2, count) if teams == 2 or count % teams == 0))


def teams_now(war: War) -> str:
    return NO_TEAMS if len(war.teams()) == len(war.playable()) else f"{len(war.teams())} teams"


def teams(war: War, _: None, value: str) -> Changed:
    """Set every side's team: none, a number of teams to deal the sides into, or who is with whom."""
    chosen = _teams_typed(war, value)
    after = replace(war, sides=tuple(replace(side, team=chosen.get(index, "")) for index, side in enumerate(war.sides)))
    if len(after.teams()) == 1:
        raise Refusal('That would leave nobody to fight. Put "vs" between the teams: Orks + Tau vs Eldar + Guard.')
    groups = [[war.sides[side].name for side in after.members(team)] for team in after.teams()]
    sentence = f"It is {' against '.join(map(listed, groups))}." if chosen else "Every side fights alone."
    sentence += " The teams are not of one size, so the larger has the edge." * (len(set(map(len, groups))) > 1)
    return without_trespassers(after, sentence)


def _teams_typed(war: War, value: str) -> dict[int, str]:
    count = len(war.playable())
    if fold(value) in (*NONE, NO_TEAMS, "off", "free for all"):
        return {}
    groups = [group for group in re.split(r"(?i)\s(?:vs?\.?|versus|against)\s|[;/\n]", value) if fold(group)]
    if len(groups) < 2 and len(fold(value).split()) <= 2 and not re.search("[+,&]", value):
        wanted = number(re.sub(r"(?i) ?teams?$", "", value), 2, min(count, len(_TEAMS)))
        return {side: _TEAMS[side * wanted // count] for side in range(count)}
    check_count("teams", len(groups), limits.SIDES)
    names, chosen, spare = {fold(side.name) for side in war.sides}, dict[int, str](), iter(_TEAMS)
    seen: Counter[int] = Counter()
    for group in groups:
        title, _, listing = ("", "", group) if fold(group) in names else group.rpartition(":")
        pieces = (
            [each] if fold(each) in names else re.split(r"(?i)\sand\s|&", each) for each in re.split("[,+]", listing)
        )
        members = [side_named(war, each.strip()) for piece in pieces for each in piece if fold(each)]
        seen.update(members)
        if twice := [side for side in members if seen[side] > 1]:
            raise Refusal(f"{war.sides[twice[0]].name} is named twice.")
        if fold(title) or len(members) > 1:
            chosen |= dict.fromkeys(members, clean_name(title) if fold(title) else next(spare))
    return chosen


def fog(draft: Draft[War], _: None, value: str) -> Rewritten:
    on = is_on(value)
    return draft.scenario | ({} if on == draft.state.fog else {"fog": on}), f"Fog is {'on' if on else 'off'}."


def economy(draft: Draft[War], _: None, value: str) -> Rewritten:
    """Turn the economy off and keep its figures, or turn it on and give it some if it has none."""
    war, scenario = draft.state, draft.scenario
    if (on := is_on(value)) == war.has_economy:
        return scenario, ""
    scenario = scenario | {"economy": on}
    if validate(Scenario, scenario).has_economy == on:
        return scenario, f"The economy is {'on' if on else 'off'}."
    price = cost(war, (name for unit in war.units.values() for name in unit.make_up)).price
    treasury = price * _TREASURY_PERCENT // 100 // len(war.playable())
    income = min(MOST_INCOME, max(1, price * _INCOME_PERCENT // 100 // len(war.points)))

    def earning(owner: dict[str, Any]) -> dict[str, Any]:
        return owner | {"points": [point | {"income": income} for point in owner.get("points", ())]}

    sides = [earning(side) | {"treasury": treasury} for side in scenario["sides"]]
    weeks = max(war.turn_weeks, WEEKS_A_MONTH)
    return earning(scenario) | {"sides": sides, "turn_weeks": weeks}, (
        f"The economy is on. Each side has {treasury:,} RP, each point yields {income:,}, and a turn is {weeks} weeks."
    )
