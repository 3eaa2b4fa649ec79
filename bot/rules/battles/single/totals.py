"""The two ways in which a battle's reply and log sum up a force, spelt out so that they can be typed back in."""

import re
from collections import Counter

from bot.rules.battles.ships import FIGHTERS_A_CRUISER
from bot.rules.errors import Refusal
from bot.rules.text import quoted

_FIGHTERS = re.compile(r"\bfighters\s+worth\s+([0-9]+)\s*cruisers?\b")
_SIZE = re.compile(r"([0-9]+)\s*(heavy|medium|light)s?")
_SHIPS = re.compile(rf"([0-9]+)\s*(?:ship|cruiser)s?\s*\(\s*((?:{_SIZE.pattern}(?:[\s,+]|and)*)+)\)")


def spelt_out(text: str) -> str:
    """Rewrites "fighters worth 3 cruisers" and "25 ships (1 heavy, 4 medium)" as plain groups."""
    text = _FIGHTERS.sub(lambda found: f"{int(found[1]) * FIGHTERS_A_CRUISER} fighters", text)
    return _SHIPS.sub(_by_size, text)


def _by_size(found: re.Match[str]) -> str:
    sizes: Counter[str] = Counter()
    for count, size in _SIZE.findall(found[2]):
        sizes[size] += int(count)
    others = int(found[1]) - sizes.total()
    if others < 0 or (others and "light" in sizes):
        raise Refusal(f"In {quoted(found[0])}, the ships in brackets add up to {sizes.total():,}.")
    sizes["light"] += others
    return ", ".join(f"{count} {size}" for size, count in sizes.items())
