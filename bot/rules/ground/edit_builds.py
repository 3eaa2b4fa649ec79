"""A moderator's changes to a unit that is still forming."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.rules.editing import Field, Target, number
from bot.rules.errors import Refusal
from bot.rules.forces.worlds import MOST_PEOPLE
from bot.rules.ground.economy import MOST_TREASURY, builds_of, cost
from bot.rules.ground.edit_values import Changed, point_typed, with_side
from bot.rules.ground.parts import Build
from bot.rules.ground.scenario_file import MOST_TURNS
from bot.rules.ground.war import War
from bot.rules.ground.wording import tallied
from bot.rules.text import counted

_LONGEST_LABEL = 100


class Slot(NamedTuple):
    """A build's place among its side's, counted from 1, so that it shows nothing of another side's."""

    side: int
    number: int


def target(war: War, slot: Slot) -> Target:
    """Return the target for a slot, whether or not this state has a build in it."""
    name = label = f"{war.sides[slot.side].name} build {slot.number}"
    for build in builds_of(war, slot.side)[slot.number - 1 : slot.number]:
        label = f"{name}: {tallied(build.make_up)} at {war.name_of(build.point)}"[:_LONGEST_LABEL].strip()
    return Target(f"build {slot.side} {slot.number}", name, label, _FIELDS, slot)


def targets(war: War) -> Iterator[Target]:
    for side in war.playable():
        yield from (target(war, Slot(side, number)) for number, _ in enumerate(builds_of(war, side), 1))


def _found(war: War, slot: Slot) -> tuple[int, Build]:
    own = [(index, build) for index, build in enumerate(war.builds) if build.side == slot.side]
    if slot.number > len(own):
        raise Refusal(f"{war.sides[slot.side].name} has {counted(len(own), 'build')}.")
    return own[slot.number - 1]


def _with(war: War, index: int, *builds: Build) -> War:
    return replace(war, builds=(*war.builds[:index], *builds, *war.builds[index + 1 :]))


def _called(war: War, build: Build) -> str:
    return f"{war.sides[build.side].name}: the build of {tallied(build.make_up)}"


def _point(war: War, slot: Slot, value: str) -> Changed:
    (index, build), point = _found(war, slot), point_typed(war, value)
    if point.holder != build.side:
        raise Refusal(f"{war.sides[build.side].name} does not hold {point.name}. Change the point's holder first.")
    sentence = f"{_called(war, build)} was at {war.name_of(build.point)}, and is now at {point.name}."
    return _with(war, index, replace(build, point=point.code)), sentence


def _time_left(war: War, slot: Slot, value: str) -> Changed:
    (index, build), new = _found(war, slot), number(re.sub(r"(?i) ?turns?$", "", value), 1, MOST_TURNS)
    sentence = f"{_called(war, build)} had {counted(build.turns_left, 'turn')} left, and now has {new:,}."
    return _with(war, index, replace(build, turns_left=new)), sentence


def _cancel(war: War, slot: Slot, value: str) -> Changed:
    index, build = _found(war, slot)
    side, paid = war.sides[build.side], cost(war, build.make_up)
    people = paid.people * side.pool_binds
    repaid = replace(
        side, treasury=min(MOST_TREASURY, side.treasury + paid.price), pool=min(MOST_PEOPLE, side.pool + people)
    )
    refund = f"{paid.price:,} RP" + (f" and {people:,} personnel" if people else "")
    after = with_side(_with(war, index), build.side, repaid)
    return after, f"{_called(war, build)} is cancelled, for a refund of {refund}."


def _side_of(slot: Slot) -> int:
    return slot.side


_FIELDS = {
    "point": Field(_point, keeper=_side_of),
    "time left": Field(_time_left, mid_turn=True, keeper=_side_of),
    "cancel": Field(_cancel, takes_value=False, keeper=_side_of),
}
