"""The map in words, for a screen reader. What matters most comes first, since Discord cuts it short."""

from collections.abc import Iterator

from bot.render.core.markup import clip
from bot.render.pictures.starmap.regions import besieged
from bot.rules.starmap import StarMap
from bot.rules.text import counted

_NAME = 40


def gist(stars: StarMap) -> str:
    return ". ".join(dict.fromkeys(_facts(stars))) + "."


def _facts(stars: StarMap) -> Iterator[str]:
    sides = {True: clip(stars.rebels, _NAME), False: clip(stars.government, _NAME)}
    yield f"{stars.title}, month {stars.month}"
    if stars.ending:
        yield stars.ending.rstrip(".")
    for rebel, side in sides.items():
        codes = sorted(square.code for square in stars.squares if square.rebel == rebel)
        yield f"{side}: {counted(len(codes), 'region')}" + (f" ({', '.join(codes)})" if codes else "")
    yield f"The net is {'up' if stars.net else 'down'}"
    lists = {
        "Capital": [square for square in stars.squares if square.capital],
        "Besieged": [square for square in stars.squares if besieged(square)],
        "Open end of the border": [square for square in stars.squares if square.open_end],
        "Shipyards": [square for square in stars.squares if square.worth == "shipyard"],
        "Populous": [square for square in stars.squares if square.worth == "populous"],
        "Splinters": [square for square in stars.squares if square.fate == "splinters"],
        "Starves": [square for square in stars.squares if square.fate == "starves"],
    }
    for words, squares in lists.items():
        if squares:
            yield f"{words}: {', '.join(square.code for square in squares)}"
    for thrust in stars.thrusts:
        yield f"{sides[thrust.rebel]} {'won' if thrust.won else 'beaten off'} at {thrust.target}"
    places = {square.code: square.fleets for square in stars.squares}
    places |= {clip(stars.edge_name, _NAME): stars.edge, clip(stars.rim_name, _NAME): stars.rim}
    for place, fleets in places.items():
        if fleets:
            yield f"At {place}: " + ", ".join(f"{fleet.code} ({counted(fleet.ships, 'ship')})" for fleet in fleets)
