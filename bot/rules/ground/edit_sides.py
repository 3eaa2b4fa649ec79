"""A moderator's changes to one side, and to the war as a whole."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules import limits
from bot.rules.editing import Field, changed, number, option
from bot.rules.errors import Refusal
from bot.rules.forces.worlds import MOST_PEOPLE
from bot.rules.ground.economy import MOST_TREASURY, WEEKS_A_YEAR
from bot.rules.ground.edit_points import add_point
from bot.rules.ground.edit_reinforcements import reinforce
from bot.rules.ground.edit_values import NONE, Changed, has_economy, new_name, with_side, without_trespassers
from bot.rules.ground.parts import Battles, Defeat
from bot.rules.ground.scenario_file import MOST_SCORE, MOST_TABLE_POINTS, MOST_TURNS
from bot.rules.ground.war import ORBIT, PUBLIC, REAR, War, number_in
from bot.rules.text import clean_name, counted, fold, listed


def _name(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    name = new_name(value, "side", (each.name for each in war.sides if each is not side))
    return with_side(war, index, replace(side, name=name)), f"{side.name} is now called {name}."


def _skill(name: str, war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    new: dict[str, Any] = {name: number(value, -2, 2)}
    return with_side(war, index, replace(side, **new)), changed(side.name, name, getattr(side, name), new[name])


def _strikes(war: War, index: int, value: str) -> Changed:
    side, new = war.sides[index], 0 if fold(value) in ("none", "no") else number(value, 0, limits.ELEMENTS)
    sentence = changed(side.name, "the number of strikes", side.strikes, new)
    return with_side(war, index, replace(side, strikes=new)), sentence


def _lift(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    if not side.invader:
        raise Refusal("Only an invader comes from orbit.")
    new = None if fold(value) in NONE else number(value, 1, limits.ELEMENTS)
    sentence = changed(side.name, "lift", side.lift or "unlimited", new or "unlimited")
    return with_side(war, index, replace(side, lift=new)), sentence


def _pool(war: War, index: int, value: str) -> Changed:
    side, new = war.sides[index], number(value, 0, MOST_PEOPLE)
    if war.pause and side.pool_binds and new < side.pool:
        raise Refusal("This turn's orders are revealed and must stay possible. Until it ends, the pool can only grow.")
    sentence = changed(side.name, "the personnel pool", f"{side.pool:,}", f"{new:,}")
    return with_side(war, index, replace(side, pool=new)), sentence


def _figure(name: str, most: int, war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    new: dict[str, Any] = {name: number(value, 0, most)}
    sentence = changed(side.name, f"the {name}", f"{getattr(side, name):,}", f"{new[name]:,}")
    return with_side(war, index, replace(side, **new)), sentence


def _most_units(war: War, index: int, value: str) -> Changed:
    side, new = war.sides[index], None if fold(value) in NONE else number(value, 1, limits.UNITS)
    sentence = changed(side.name, "the limit on its units", side.most_units or "none", new or "none")
    return with_side(war, index, replace(side, most_units=new)), sentence


def _team(war: War, index: int, value: str) -> Changed:
    """Put a side in a team, or in none. Naming another side joins its team, or founds one with it."""
    side, after = war.sides[index], war
    team = "" if fold(value) in ("none", "no", "nobody", "no team") else clean_name(value)
    teams = {fold(each.team): each.team for each in war.sides}
    named = [other for other in war.playable() if other != index and fold(war.sides[other].name) == fold(team)]
    if fold(team) in teams:
        team = teams[fold(team)]
    elif named:
        team = war.team_name(named[0])
        after = with_side(war, named[0], replace(war.sides[named[0]], team=team))
    after = with_side(after, index, replace(side, team=team))
    if len(set(map(after.team_of, war.playable()))) == 1:
        raise Refusal(f"That would put every side in {team}, with nobody to fight.")
    allies = listed(war.sides[other].name for other in after.members(index) if other != index)
    sentence = changed(side.name, "its team", side.team or "none", team or "none")
    after = without_trespassers(_with_shared_memory(war, after), "")[0]
    return after, f"{sentence} It fights {f'beside {allies}' if allies else 'alone'}."


def _with_shared_memory(before: War, after: War) -> War:
    """Give each team what its sides had seen in their old teams, keeping the latest sighting of each unit."""
    heirs = {(before.team_of(side), after.team_of(side)) for side in before.playable()} | {(PUBLIC, PUBLIC)}
    latest = {
        (new, number_in(seen.code)): replace(seen, team=new)
        for seen in sorted(before.sightings, key=lambda seen: seen.turn)
        for old, new in heirs
        if seen.team == old and after.team_of(seen.side) != new
    }
    scouted = {(new, region) for team, region in before.scouted for old, new in heirs if team == old}
    return replace(after, sightings=tuple(latest[key] for key in sorted(latest)), scouted=tuple(sorted(scouted)))


def _take_out(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    if side.defeat:
        return war, ""
    if len(war.fighting()) == 1:
        raise Refusal(f"{side.name} is the last side in the war. To stop the campaign, use /mod end.")
    # Its army disbands only when the turn ends, so that until then a slip can be put right.
    leaving = {unit.code: replace(unit, at=REAR) for unit in war.units_of(index) if unit.at != ORBIT}
    war = replace(with_side(war, index, replace(side, defeat=Defeat.REMOVED)), units=war.units | leaving)
    then = "the war is over" if len(war.teams()) == 1 else "they disband"
    return war, f"{side.name} is now out of the war. Its units leave their points, and when the turn ends {then}."


def _put_back(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    if not side.defeat:
        return war, ""
    back = replace(side, defeat=None, turns_without_point=0, turns_with_objectives=0)
    return with_side(war, index, back), f"{side.name} was out of the war, and is now back in."


def _title(war: War, _: None, value: str) -> Changed:
    title = clean_name(value)
    return replace(war, title=title), f"{war.title} is now called {title}."


def _turn_limit(war: War, _: None, value: str) -> Changed:
    new = 0 if fold(value) in NONE else number(value, 0, MOST_TURNS)
    if 0 < new < war.turn:
        raise Refusal(f"It is already turn {war.turn}. Give that or more, or none for no limit.")
    return replace(war, turn_limit=new), f"The turn limit was {war.turn_limit or 'none'}, and is now {new or 'none'}."


def _score_to_win(war: War, _: None, value: str) -> Changed:
    new = 0 if fold(value) in NONE else number(value, 0, MOST_SCORE)
    if new and not war.has_values():
        raise Refusal("No point has a value, so nobody could score. Give one a value first.")
    old, now = (f"{each:,}" if each else "none" for each in (war.score_to_win, new))
    return replace(war, score_to_win=new), f"The score to win was {old}, and is now {now}."


def _weeks(war: War, _: None, value: str) -> Changed:
    new = number(re.sub(r"(?i) ?weeks?$", "", value), 1, WEEKS_A_YEAR)
    return replace(war, turn_weeks=new), f"A turn was {counted(war.turn_weeks, 'week')}, and is now {new}."


def _battles(war: War, _: None, value: str) -> Changed:
    new = Battles(option(value, tuple(Battles), "way to settle battles"))
    how = "at the table, and the turn waits for their results" if new is Battles.TABLE else "by the dice"
    return replace(war, battles=new), f"From this turn on, battles are settled {how}."


def _table_points(war: War, _: None, value: str) -> Changed:
    new = number(value, 1, MOST_TABLE_POINTS)
    sentence = changed("At the table", "the stronger force", f"{war.table_points:,}", f"{new:,} points")
    return replace(war, table_points=new), sentence


def _itself(side: int) -> int:
    return side


FIELDS = {
    "name": Field(_name, mid_turn=True),
    "reinforce": Field(reinforce, keeper=_itself),
    "add point": Field(add_point),
    **{name: Field(partial(_skill, name), mid_turn=True) for name in ("leadership", "tactics")},
    "strikes": Field(_strikes),
    "lift": Field(_lift),
    "personnel pool": Field(_pool, mid_turn=True, keeper=_itself),
    "team": Field(_team),
    "score": Field(partial(_figure, "score", MOST_SCORE), mid_turn=True),
    "treasury": Field(partial(_figure, "treasury", MOST_TREASURY), has_economy, keeper=_itself),
    "most units": Field(_most_units, has_economy),
    "out of the war": Field(_take_out, takes_value=False),
    "back in the war": Field(_put_back, takes_value=False),
}
WAR_FIELDS = {
    "title": Field(_title, mid_turn=True),
    "turn limit": Field(_turn_limit, mid_turn=True),
    "score to win": Field(_score_to_win, mid_turn=True),
    # Not "turn weeks", because "turn" alone must go on meaning the limit.
    "weeks": Field(_weeks, has_economy),
    "battles": Field(_battles),
    "table points": Field(_table_points, mid_turn=True),
}
