"""How a fleet gets somewhere. In a month it can go anywhere in its own side's space, and one step beyond."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from bot.rules.rebellion.space import CAPITAL, EDGE, REGIONS, RIM, WAYS, distance
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion

Crossing = tuple[str, ...]
"""The Government's regions that a rebel fleet would have to cut through."""


def routes(war: Rebellion, fleet: Fleet) -> Mapping[str, Crossing]:
    return _routes(fleet.side, fleet.at, frozenset(war.held_by(fleet.side)))


def is_open(war: Rebellion, fleet: Fleet, place: str) -> bool:
    return routes(war, fleet).get(place) == ()


@lru_cache(maxsize=512)
def _routes(side: int, start: str, own: frozenset[str]) -> Mapping[str, Crossing]:
    found: dict[str, Crossing] = {}
    queue: list[tuple[int, Crossing, str]] = [(0, (), start)]
    while queue:
        _, crossing, place = heappop(queue)
        if place in found:
            continue
        found[place] = crossing
        is_free = place in (start, RIM) or place in own
        # Going round the Edge takes the month, and nobody slips past the capital.
        if not is_free and (side == GOVERNMENT or place in (EDGE, CAPITAL)):
            continue
        onward = crossing if is_free else (*crossing, place)
        for following in WAYS[place]:
            if side == REBELS or following in REGIONS:
                heappush(queue, (len(onward), onward, following))
    return found


def refuge(war: Rebellion, side: int, place: str, came_from: str) -> str:
    """Return where a fleet falls back to: the way it came, or else the nearest quiet region of its own."""
    quiet = [code for code in REGIONS if code != place and war.is_quiet(side, code)]
    if came_from != place and (came_from in quiet or came_from in (RIM, EDGE)):
        return came_from
    if place not in REGIONS or (side == REBELS and not any(distance(code, place) == 1 for code in quiet)):
        return EDGE if EDGE in WAYS[place] and place != RIM else RIM
    return min(quiet, key=lambda code: (distance(code, place), distance(code, CAPITAL)), default=CAPITAL)
