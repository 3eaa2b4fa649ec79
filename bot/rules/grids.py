"""The umpire's table as a CSV file: a row for each side, under a row of headings."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import fold, quoted

SIDE, VERSION = "side", "version"
_MOST_TITLE_ROWS, _MOST_COLUMNS = 20, 3_000
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[str, dict[str, str]], ...]
    """Each side's name, with its other cells by heading."""
    version: int | None
    """The number of the state that it was downloaded from."""
    has_decimal_comma: bool


def write_grid(headings: Sequence[str], rows: Iterable[Sequence[str | int]], version: int) -> str:
    """Write a table whose rows begin with their side. An apostrophe keeps text from being taken for a formula."""
    out = io.StringIO()
    table: list[Sequence[str | int]] = [[SIDE, *headings, VERSION], *([*row, f"v{version}"] for row in rows)]
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in table
    )
    return out.getvalue()


def read_grid(text: str) -> Grid:
    fault = Refusal("That file has no column headed side. Get the table with /sheet download, and save it as CSV.")
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        try:
            top = islice(rows, _MOST_TITLE_ROWS)
            if headings := next((row for _, row in top if SIDE in map(fold, row[:_MOST_COLUMNS])), None):
                return _grid(headings, list(islice(rows, limits.SIDES + 1)), has_decimal_comma=delimiter == ";")
        except csv.Error:
            fault = Refusal("That file is not a table that I can read. Check its quotation marks, and save it as CSV.")
    raise fault


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    for row in reader:
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells):
            yield reader.line_num, [cell.removeprefix("'") if _FORMULA.match(cell) else cell for cell in cells]


def _grid(headings: list[str], rows: list[tuple[int, list[str]]], *, has_decimal_comma: bool) -> Grid:
    if not 0 < len(rows) <= limits.SIDES or len(headings) > _MOST_COLUMNS:
        raise Refusal(f"The table needs from 1 to {limits.SIDES} sides, and at most {_MOST_COLUMNS:,} columns.")
    seen = set()
    for heading in filter(None, headings):
        if fold(heading) in seen:
            raise Refusal(f"Two columns are headed {quoted(heading)}.")
        seen.add(fold(heading))
    headings = [fold(heading) if fold(heading) in (SIDE, VERSION) else heading for heading in headings]
    sides, versions = [], set()
    for number, row in rows:
        if stray := [cell for at, cell in enumerate(row) if cell and not any(headings[at : at + 1])]:
            raise Refusal(
                f"Line {number} has {quoted(stray[0])} under no heading. A cell with a comma needs quotation marks."
            )
        cells = {heading: cell for heading, cell in zip(headings, row, strict=False) if heading}
        if not (side := cells.pop(SIDE, "")):
            raise Refusal(f"Line {number} names no side.")
        versions.add(cells.pop(VERSION, "").lower())
        sides.append((side, cells))
    found = [re.fullmatch("v([0-9]{1,9})", version) for version in versions - {""}]
    if len(found) > 1 or not all(found):
        raise Refusal("The version column has been changed. Leave it as it was downloaded, and empty in a new row.")
    return Grid(tuple(sides), next((int(each[1]) for each in found if each), None), has_decimal_comma)
