"""A random sector: its names, its colonies' strengths, and a Government whose temperament is hidden."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from bot.rules.dice.stream import Dice, Roll
from bot.rules.rebellion.scenario import check_sides, in_their_roles
from bot.rules.rebellion.space import CAPITAL, HOME_QUADRANT, REGIONS, quadrant

COLONIES = """
    Acheron Albion Altair Amaranth Antares Arcadia Argent Avalon Belisar Borealis Briar Caldera Calypso Canopus Carmine
    Castor Cinder Corvus Cygnus Damask Deneb Dorado Elysium Erebus Fathom Fennel Gossamer Granite Harrow Helix Hesper
    Indigo Ithaca Jasper Kestrel Lodestar Lyra Marrow Mistral Nimbus Obsidian Onyx Palisade Perdita Quarry Rigel Saffron
    Solace Sorrel Talos Tamarind Thule Umber Verdigris Vigil Wyvern Xanthe Yarrow Zenith Zephyr
""".split()  # noqa: SIM905
RIMS = ("Marches", "Outlands", "Fringe", "Wilds", "Barrens", "Verge", "Shoals", "Hinterland")
EDGES = ("Drift", "Narrows", "Gulf", "Shroud", "Rift", "Straits", "Gloom", "Maw")
_TITLES = ("The Rising of {rim}", "The Revolt of {rim}", "The War for {capital}", "The Road to {capital}")
# Strengths are dealt, and not rolled one by one, so that every sector has about as much in it.
_OUTER_GUARDS = (15, 15, 20, 20, 25, 25, 25, 25, 25, 30, 30, 35)
_OUTER_OUTPOSTS = (8, 8, 10, 10, 13, 13, 13, 13, 16, 16, 18, 18)
_HOME_GUARDS, _HOME_OUTPOSTS = (20, 25, 30), (10, 13, 16)
_SHIPYARDS = _POPULOUS = 3
_TWIN_BASES = 2
_KEPT_BY_A_REROLL = ("sides", "allies", "budget", "turn_limit", "difficulty", "temperament")
_Card = TypeVar("_Card")


def _shuffled(cards: Sequence[_Card], roll: Roll) -> list[_Card]:
    deck = list(cards)
    return [deck.pop(roll(len(deck)) - 1) for _ in cards]


def random_sector(dice: Dice, sides: Sequence[str] = ()) -> dict[str, Any]:
    names, roll = dice.stream("names"), dice.stream("sector")
    colonies = dict(zip(REGIONS, _shuffled(COLONIES, names), strict=False))
    rim, edge, title = (cards[names(len(cards)) - 1] for cards in (RIMS, EDGES, _TITLES))
    home = [code for code in REGIONS if quadrant(code) == HOME_QUADRANT and code != CAPITAL]
    outer = [code for code in REGIONS if quadrant(code) != HOME_QUADRANT]

    def dealt(at_home: Sequence[int], elsewhere: Sequence[int]) -> dict[str, int]:
        return dict(zip((*home, *outer), (*_shuffled(at_home, roll), *_shuffled(elsewhere, roll)), strict=True))

    special, roles = _shuffled(outer, roll), in_their_roles(sides) if sides else ()
    check_sides(roles)
    return {
        "title": title.format(rim=f"the {rim}", capital=colonies[CAPITAL]),
        "kind": "rebellion",
        **({"sides": roles[:2], "allies": roles[2:]} if roles else {}),
        "temperament": "hidden",
        "rim": f"the {rim}",
        "edge": f"the {edge}",
        "shipyards": special[:_SHIPYARDS],
        "populous": special[_SHIPYARDS : _SHIPYARDS + _POPULOUS],
        "colonies": colonies,
        "guards": dealt(_HOME_GUARDS, _OUTER_GUARDS),
        "outposts": dealt(_HOME_OUTPOSTS, _OUTER_OUTPOSTS),
        "starbases": dict.fromkeys(_shuffled([*home, *outer], roll)[:_TWIN_BASES], 2),
    }


def rolled_again(settled: Mapping[str, Any], dice: Dice) -> dict[str, Any]:
    return random_sector(dice) | {key: settled[key] for key in _KEPT_BY_A_REROLL if key in settled}
