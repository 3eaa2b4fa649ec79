"""What sort of Government the rebels face: how fast it builds, and the temperament of its script."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.rebellion.war import GOVERNMENT, Difficulty, Rebellion, Temperament

SHIPS_A_MONTH: Mapping[Difficulty, int] = {"easy": 4, "normal": 9, "hard": 12}
"""What the Government's yards build, before its shipyards are counted."""
SHIPS_A_SHIPYARD = 2
NEW_FLEET = FULL_FLEET
"""The yards launch their ships as a strike fleet once they have this many."""


@dataclass(frozen=True)
class Nature:
    about: str
    odds: float
    """How strong its fleets must be, against what they would meet, before they attack."""
    goes_for: Literal["nearest", "richest", "weakest"]
    builds: tuple[str, ...]
    """What it builds, in turn."""


NATURES: Mapping[Temperament, Nature] = {
    "steady": Nature("It builds fleets, and strikes the nearest place that it can beat.", 1.0, "nearest", ("fleet",)),
    "vengeful": Nature("It builds fleets, and strikes at its best colonies, at poor odds.", 0.8, "richest", ("fleet",)),
    "cunning": Nature(
        "It strikes where the rebels are weakest, and adds troops where they may land.",
        1.1,
        "weakest",
        ("fleet", "fleet", "fleet", "troops"),
    ),
    "wary": Nature(
        "It strengthens its guards, and strikes only at good odds.", 1.3, "nearest", ("fleet", "fleet", "guard")
    ),
}


def nature(war: Rebellion) -> Nature:
    """Return how the script plays. Those who do not know its temperament take it to be steady."""
    return NATURES.get(war.temperament, NATURES["steady"])


def shipyards(war: Rebellion) -> list[str]:
    """List the shipyards that work for the Government. One that is cut off does not."""
    working = (each for each in war.regions.values() if each.holder == each.orbit == GOVERNMENT)
    return [region.code for region in working if region.worth == "shipyard"]


def output(war: Rebellion) -> int:
    return SHIPS_A_MONTH[war.difficulty] + SHIPS_A_SHIPYARD * len(shipyards(war))


def temperament_in_words(war: Rebellion) -> str:
    if war.temperament == "hidden":
        return "The Government's temperament is hidden during the war. /campaign history tells it afterwards."
    return f"The Government's temperament is {war.temperament}. {nature(war).about}"
