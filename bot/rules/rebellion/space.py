"""The map: 16 regions in four quadrants, and the two places outside them."""

from collections.abc import Mapping

RIM = "Rim"
"""The rebels' home, beyond the outer edges of B, C and D."""
EDGE = "Edge"
"""The way round the outer edge of A."""
USUAL_NAMES = {RIM: "the Rim", EDGE: "the Edge"}
CAPITAL = "A1"
HOME_QUADRANT, OUTER_QUADRANTS = "A", "BCD"
SECTORS_ACROSS = 3

_ROWS = ("A1 A2 B1 B2", "A3 A4 B3 B4", "D1 D2 C1 C2", "D3 D4 C3 C4")
_SQUARES = {code: (row, column) for row, codes in enumerate(_ROWS) for column, code in enumerate(codes.split())}
SQUARES: Mapping[str, tuple[int, int]] = dict(sorted(_SQUARES.items()))
REGIONS = tuple(SQUARES)
PLACES = (*REGIONS, RIM, EDGE)
OUTERMOST = tuple(code for code, square in SQUARES.items() if {0, len(_ROWS) - 1} & set(square))


def quadrant(region: str) -> str:
    return region[0]


def distance(one: str, other: str) -> int:
    (row, column), (other_row, other_column) = SQUARES[one], SQUARES[other]
    return abs(row - other_row) + abs(column - other_column)


def _outside(region: str) -> str:
    return EDGE if quadrant(region) == HOME_QUADRANT else RIM


NEIGHBOURS = {code: tuple(other for other in REGIONS if distance(code, other) == 1) for code in REGIONS}
AROUND_HOME = tuple(
    code
    for code in REGIONS
    if quadrant(code) != HOME_QUADRANT and any(quadrant(other) == HOME_QUADRANT for other in NEIGHBOURS[code])
)
WAYS: Mapping[str, tuple[str, ...]] = {
    **{code: NEIGHBOURS[code] + (_outside(code),) * (code in OUTERMOST) for code in REGIONS},
    RIM: (*(code for code in OUTERMOST if _outside(code) == RIM), EDGE),
    EDGE: (*(code for code in OUTERMOST if _outside(code) == EDGE), RIM),
}
