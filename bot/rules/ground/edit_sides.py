"""A moderator's changes to one side, and to the war as a whole."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules import limits
from bot.rules.editing import Field, changed, number
from bot.rules.errors import Refusal
from bot.rules.forces.worlds import MOST_PEOPLE
from bot.rules.ground.edit_points import add_point
from bot.rules.ground.edit_units import reinforce
from bot.rules.ground.edit_values import NONE, Changed, new_name
from bot.rules.ground.scenario_file import MOST_TURNS
from bot.rules.ground.war import ORBIT, REAR, Defeat, Side, War
from bot.rules.text import clean_name, fold


def _with(war: War, index: int, side: Side) -> War:
    return replace(war, sides=(*war.sides[:index], side, *war.sides[index + 1 :]))


def _name(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    name = new_name(value, "side", (each.name for each in war.sides if each is not side))
    return _with(war, index, replace(side, name=name)), f"{side.name} is now called {name}."


def _modifier(name: str, war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    new: dict[str, Any] = {name: number(value, -2, 2)}
    return _with(war, index, replace(side, **new)), changed(side.name, name, getattr(side, name), new[name])


def _strikes(war: War, index: int, value: str) -> Changed:
    side, new = war.sides[index], 0 if fold(value) in ("none", "no") else number(value, 0, limits.ELEMENTS)
    return _with(war, index, replace(side, strikes=new)), changed(side.name, "the number of strikes", side.strikes, new)


def _lift(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    if not side.invader:
        raise Refusal("Only an invader comes from orbit.")
    new = None if fold(value) in NONE else number(value, 1, limits.ELEMENTS)
    sentence = changed(side.name, "lift", side.lift or "unlimited", new or "unlimited")
    return _with(war, index, replace(side, lift=new)), sentence


def _pool(war: War, index: int, value: str) -> Changed:
    side, new = war.sides[index], number(value, 0, MOST_PEOPLE)
    sentence = changed(side.name, "the personnel pool", f"{side.pool:,}", f"{new:,}")
    return _with(war, index, replace(side, pool=new)), sentence


def _take_out(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    if side.defeat:
        return war, ""
    if len(war.fighting()) == 1:
        raise Refusal(f"{side.name} is the last side in the war. To stop the campaign, use /mod end.")
    # Its army disbands only when the turn ends, so that until then a slip can be put right.
    leaving = {unit.code: replace(unit, at=REAR) for unit in war.units_of(index) if unit.at != ORBIT}
    war = replace(_with(war, index, replace(side, defeat=Defeat.REMOVED)), units=war.units | leaving)
    then = "the war is over" if len(war.fighting()) == 1 else "they disband"
    return war, f"{side.name} is now out of the war. Its units leave their points, and when the turn ends {then}."


def _put_back(war: War, index: int, value: str) -> Changed:
    side = war.sides[index]
    if not side.defeat:
        return war, ""
    back = replace(side, defeat=None, turns_without_point=0, turns_with_objectives=0)
    return _with(war, index, back), f"{side.name} was out of the war, and is now back in."


def _title(war: War, _: None, value: str) -> Changed:
    title = clean_name(value)
    return replace(war, title=title), f"{war.title} is now called {title}."


def _turn_limit(war: War, _: None, value: str) -> Changed:
    new = 0 if fold(value) in NONE else number(value, 0, MOST_TURNS)
    if 0 < new < war.turn:
        raise Refusal(f"It is already turn {war.turn}. Give that or more, or none for no limit.")
    return replace(war, turn_limit=new), f"The turn limit was {war.turn_limit or 'none'}, and is now {new or 'none'}."


FIELDS = {
    "name": Field(_name, mid_turn=True),
    "reinforce": Field(reinforce),
    "add point": Field(add_point),
    **{name: Field(partial(_modifier, name), mid_turn=True) for name in ("leadership", "tactics")},
    "strikes": Field(_strikes),
    "lift": Field(_lift),
    "personnel pool": Field(_pool, mid_turn=True),
    "out of the war": Field(_take_out, takes_value=False),
    "back in the war": Field(_put_back, takes_value=False),
}
WAR_FIELDS = {"title": Field(_title, mid_turn=True), "turn limit": Field(_turn_limit, mid_turn=True)}
