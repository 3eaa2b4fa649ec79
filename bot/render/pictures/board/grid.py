"""A cell of a grid for each region, chosen from the borders alone so that neighbours sit side by side."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

Cell = tuple[int, int]
"""A column and a row."""
_TRIES, _SWAPS_A_CELL = 4, 110


def columns_for(count: int) -> int:
    return min(count, 2) if count <= 4 else 3


def _strain(one: Cell, other: Cell) -> float:
    """Say how badly two cells show a border: side by side is best, and then corner to corner."""
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return (across + down - 1) if max(across, down) <= 1 else 4 + across + down


@lru_cache(maxsize=256)
def cells_for(neighbours: tuple[tuple[int, ...], ...]) -> tuple[Cell, ...]:
    """Return each region's cell, given the positions of the regions that each borders. It is found by annealing."""
    count, columns = len(neighbours), columns_for(len(neighbours))
    cells = [(column, row) for row in range(math.ceil(count / columns)) for column in range(columns)]
    strains = [[_strain(one, other) for other in cells] for one in cells]
    # Empty cells take part as regions with no borders.
    borders = [*neighbours, *[()] * (len(cells) - count)]

    def rank(seats: Sequence[int]) -> tuple[float, Sequence[int]]:
        return sum(strains[seats[one]][seats[other]] for one in range(count) for other in borders[one]), seats

    mirrors = [[cells.index((x, y)) for x, y in flipped] for flipped in _mirrored(cells)]
    found = [_annealed(borders, strains, Random(seed)) for seed in range(_TRIES)]  # noqa: S311
    # Of equally good maps, the one with the first regions nearest the top left wins.
    options = [list(range(len(cells))), *([mirror[seat] for seat in seats] for seats in found for mirror in mirrors)]
    return tuple(cells[seat] for seat in min(options, key=rank)[:count])


def _mirrored(cells: Sequence[Cell]) -> list[list[Cell]]:
    right, bottom = cells[-1]
    return [[(abs(across - x), abs(down - y)) for x, y in cells] for across in (0, right) for down in (0, bottom)]


def _annealed(borders: Sequence[Sequence[int]], strains: Sequence[Sequence[float]], luck: Random) -> list[int]:
    seats, steps = list(range(len(borders))), _SWAPS_A_CELL * len(borders)
    for step in range(steps):
        one, other = int(luck.random() * len(seats)), int(luck.random() * len(seats))
        here, there, change = strains[seats[one]], strains[seats[other]], 0.0
        for mover, sign in ((one, 1), (other, -1)):
            for each in borders[mover]:
                if each not in (one, other):
                    change += sign * (there[seats[each]] - here[seats[each]])
        if change <= -4 * (1 - step / steps) ** 2 * math.log(1 - luck.random()):
            seats[one], seats[other] = seats[other], seats[one]
    return seats
