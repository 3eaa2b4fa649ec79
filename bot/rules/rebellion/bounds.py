"""Checks that a state from a file is one that a rebellion can have."""

import re
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

from bot.rules import modifiers
from bot.rules.bounds import Unplayable, at_most, require, require_clean_names
from bot.rules.rebellion.space import EDGE, PLACES, REGIONS
from bot.rules.rebellion.war import GOVERNMENT, MOST_COMMANDS, MOST_FLEETS, REBELS, SMALLEST_OUTPOST, Rebellion

LARGEST = 5_000
"""The most ships that an edit can give one fleet, and the most crews or pirates that it can set."""
_MOST_DICE = 100_000
_MOST_THRUSTS = 2_000
MOST_BASES = 3
MOST_AT_PEACE = 200
"""The largest guard or outpost that a scenario can give a colony."""


def check_state(war: Rebellion) -> None:
    require(tuple(war.regions) == REGIONS, "It does not have the 16 regions.")
    require_clean_names([*(region.name for region in war.regions.values()), war.rim, war.edge])
    require_clean_names(fleet.title for fleet in war.fleets.values() if fleet.title)
    at_most(len(war.sides) - 1, MOST_COMMANDS, "rebel commands")
    at_most(len(war.given_up), MOST_COMMANDS, "rebel commands")
    require(bool(war.commands) and GOVERNMENT not in war.given_up, "A whole camp is out of the war.")
    require(war.stand in ("", *REGIONS), "The Government stands nowhere on the map.")
    for side in (REBELS, GOVERNMENT):
        at_most(len(war.fleets_of(side)), MOST_FLEETS, "fleets a side")
    for code, fleet in war.fleets.items():
        require(code == fleet.code and bool(re.fullmatch("[FG][0-9]{1,6}", code)), "A fleet has a bad code.")
        require(fleet.at in (PLACES if fleet.side == REBELS else REGIONS), f"{code} is nowhere.")
        require(fleet.side == GOVERNMENT or fleet.command in war.commands, f"{code} has no command.")
    for code, region in war.regions.items():
        require(code == region.code and {region.holder, region.orbit} <= {REBELS, GOVERNMENT}, f"{code} has no holder.")
        at_most(len(region.bases), MOST_BASES, "starbases a colony")
        is_usual = 0 < region.peace_guard <= MOST_AT_PEACE and SMALLEST_OUTPOST <= region.peace_outpost <= MOST_AT_PEACE
        require(is_usual, "A force is out of all range.")
    at_most(len(war.thrusts), _MOST_THRUSTS, "arrows")
    modifiers.check(war.modifiers, len(war.sides), (*REGIONS, EDGE))
    counts = forces_in(war)
    require(min(counts) >= 0 and sum(counts) <= 100 * _MOST_DICE, "A force is out of all range.")
    if sum(counts) > _MOST_DICE:
        raise Unplayable(f"The limit is {_MOST_DICE:,} ships and troops in all.")


def forces_in(war: Rebellion) -> list[int]:
    forces: list[Any] = [part for fleet in war.fleets.values() for part in (fleet.ships, fleet.army)]
    forces += [part for region in war.regions.values() for part in (region.guard, region.outpost, region.garrison)]
    counts = [*_numbers(forces + [prize.ships for prize in war.prizes]), war.picket_ships, war.yards]
    return counts + [count for region in war.regions.values() for count in (region.cannon, region.platforms)]


def _numbers(forces: list[Any]) -> Iterator[int]:
    return (count for force in forces for count in astuple(force))
