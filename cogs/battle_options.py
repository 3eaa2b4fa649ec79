"""The ranges and descriptions of /battle's options, and the suggestions for its forces.

Discord allows the whole group 8,000 characters, and counts a description again for each command that uses it.
"""

import re
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress

from discord import Interaction
from discord.app_commands import Choice, Range

from bot.render.core.markup import length
from bot.rules.battles.single import limits
from bot.rules.battles.single.reading import read_force
from bot.rules.battles.starbase import POINTS, TORPEDOES
from bot.rules.errors import Refusal
from bot.rules.text import fold

Bonus = Range[int, -limits.MODIFIER, limits.MODIFIER]
Skill = Range[int, 0, limits.SKILL]
Tech = Range[int, 0, limits.TECH]
Hunts = Range[int, 0, limits.HUNTING_FLEETS]
ShipCount = Range[int, 1, limits.HULL]
Percent = Range[int, 1, 99]
Damage = Range[int, 0, POINTS - 1]
Torpedoes = Range[int, 0, TORPEDOES]

EVERY_BATTLE = {
    "odds": "Give the chances instead of fighting",
    "attacker_modifier": "Add this to the attacker's rolls",
    "defender_modifier": "Add this to the defender's rolls",
}
MORALE = {
    "government_morale": "Government troops who know of rebel defeats: +1",
    "rescued": "Who is a rescued army: -1",
}
ATTACKER_WITHDRAWS = {"attacker_withdraws": "The attacker withdraws at this percent of losses"}
EITHER_WITHDRAWS = {**ATTACKER_WITHDRAWS, "defender_withdraws": "The defender withdraws at this percent of losses"}
SHIPS = {
    "attacker": "Such as: 100 ships, or 1 heavy, 4 medium, 30 fighters",
    "government": "Who is the Government: +4, and it retakes bases unharmed",
    "veteran": "Who has a veteran allied commander: +4",
    "attacker_tech": "A rebel attacker's tech level: 9 is +1, 10 is +2",
    "defender_tech": "A rebel defender's tech level: 9 is +1, 10 is +2",
    "stealth": "Which rebels have stealth: +2",
    "sensors_upgraded": "Government sensors cut stealth to +1",
    "attacker_hunts": "Hunting fleets it destroyed by tactics before the war: +1 each",
    "defender_hunts": "Hunting fleets it destroyed by tactics before the war: +1 each",
    "hunt_ships": "Ships that beat the hunting fleets. It takes 25 (default: as now)",
    "attacked_early": "The rebels attacked inside the border early, so hunts add nothing",
    "orbital_craft": "Who is orbital defence craft away from a planet: -4",
    "no_surrender": "Who fights on when outnumbered 4:1",
}
BASE = {
    "damage": "A base's earlier damage, in points of 100,000",
    "recaptured": "The base was recaptured, so it has no spies",
}

_LONGEST_CHOICE = 100
_LAST_PART = re.compile(r"(.*(?:[,;+&\d]|\band\b)\s*)?(.*)", re.I | re.S)


def offering(*presets: str) -> Callable[[Interaction, str], Coroutine[None, None, list[Choice[str]]]]:
    async def suggest_forces(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=force, value=force) for force in _completions(presets, typed.strip())]

    return suggest_forces


def _completions(presets: Sequence[str], typed: str) -> list[str]:
    if length(typed) > _LONGEST_CHOICE:
        return []
    start, last = next(_LAST_PART.finditer(typed)).groups("")
    # What was typed comes first, because a phone sends the top suggestion at a tap.
    forces = [typed, *(f"{start.strip()} {preset}".strip() for preset in presets if fold(last) in fold(preset))]
    return [force for force in dict.fromkeys(forces) if length(force) <= _LONGEST_CHOICE and _reads(force)]


def _reads(force: str) -> bool:
    with suppress(Refusal):
        return bool(read_force(force))
    return False
