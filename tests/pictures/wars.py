"""Wars with regions, for drawing."""

from itertools import combinations
from random import Random

from tests.rules.builder import GROUND, point, side, unit, war_of

NAMES = ["Amber Coast", "Highmoor", "Delta", "Iron Hills", "Northmarch", "The Steppe", "Lakeland", "Old Forest"]
SIDES = ["Aster", "Brand", "Corvin", "Dunmore", "Eyre", "Falk"]
TERRAINS = ["rural", "mountainous", "coastal", "light urban", "forest or jungle", "sandy desert", "grassland"]


def borders(count, extra, seed):
    """Return pairs of regions: a random tree, which joins them all, and some more."""
    luck = Random(seed)
    pairs = {(luck.randrange(max(0, region - 3), region), region) for region in range(1, count)}
    others = sorted(set(combinations(range(count), 2)) - pairs)
    return pairs | set(luck.sample(others, min(extra, len(others))))


def team_war(regions=10, points=16, sides=6, units=18, *, pairs=None, **keys):
    """Two teams face each other across the map, and the last two points are neutral."""
    pairs = borders(regions, regions // 2, 1) if pairs is None else pairs
    names = [f"{NAMES[n % 8]} {n // 8 or ''}".strip() if n >= 8 else f"{NAMES[n]}" for n in range(regions)]
    places = [
        point(f"{['Fort', 'Port', 'Saint Agnes'][n % 3]} {n}", region=names[n * regions // points], value=n % 3)
        | {"terrain": TERRAINS[n % 7], "income": n % 4 * 20}
        for n in range(points)
    ]
    armies = []
    for index in range(sides):
        own = places[(points - 2) * index // sides : (points - 2) * (index + 1) // sides]
        homes = [own[0]["name"], own[-1]["region"], own[-1]["name"]]
        army = [unit(f"Rifles {index}-{n}", "4 medium infantry", at=homes[n % 3]) for n in range(units // sides)]
        name = SIDES[index] if sides <= 6 else f"House {index}"
        armies.append(side(name, army, own, team=["North", "South"][2 * index // sides], treasury=300))
    listed = [{"name": name, "borders": [names[b] for a, b in sorted(pairs) if a == n]} for n, name in enumerate(names)]
    return war_of(*armies, **{"regions": listed, "points": places[-2:], "garrison": 2, "score_to_win": 80} | keys)


def picture(war, viewer=None):
    return GROUND.view(GROUND.known(war, viewer)).map
