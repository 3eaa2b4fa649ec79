"""`warturn check`: validating a scenario, and showing how orders would be read."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.common import AsJson, read_scenario, read_text
from bot.rules import kinds, limits
from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.errors import Refusal
from bot.rules.kind import CANCEL, Kind, Orders, Reading, Row
from bot.rules.reading.styles import style_of
from bot.rules.reading.submission import read_submission
from bot.rules.tables import standard_tables
from bot.rules.text import choose


def check(
    scenario: Annotated[str, typer.Argument(help="A scenario file, or a built-in scenario's name.")],
    side: Annotated[str | None, typer.Option(help="The side that gives the orders.")] = None,
    orders: Annotated[Path | None, typer.Option(help="A text file of orders.")] = None,
    as_json: AsJson = False,
) -> None:
    """Validate a scenario, and show how orders would be read on turn 1."""
    if (side is None) != (orders is None):
        raise Refusal("Give --side and --orders together.")
    kind, data = kinds.read(read_scenario(scenario))
    state = kind.set_up(data, standard_tables())
    sides = kind.situation(state).sides
    if side is None or orders is None:
        summary = {
            "title": kind.situation(state).title,
            "kind": kind.name,
            "sides": sides,
            "orders": [],
            "held": [],
            "refused": [],
        }
        typer.echo(json.dumps(summary) if as_json else "\n".join(_board(kind, state, data)))
        return
    index = sides.index(choose(side, sides, "side"))
    known = kind.known(state, index)
    reading = read_submission(kind, known, index, read_text(orders, limits.ORDERS_BYTES), {}, {}).reading
    typer.echo(json.dumps(_as_json(reading)) if as_json else "\n".join(_receipt(kind, known, index, reading)))


def _board(kind: Kind[Any], state: Any, data: dict[str, Any]) -> Iterator[str]:
    def line(row: Row) -> str:
        return f"{row.code} {row.name}".strip() + (f" ({row.detail})" if row.detail else "")

    yield f"{kind.situation(state).title}: a valid {kind.name} scenario."
    yield from kind.facts(kind.settle(data, standard_tables(), Dice(bytes(SEED_BYTES))))
    # The file's author may see all of it, whatever the players would not.
    for section in kind.view(state).sections:
        yield f"\n{section.title}: {section.note}"
        for row in section.rows:
            yield f"  {line(row)}"
            yield from (f"    {line(inner)}" for inner in row.rows)


def _as_json(reading: Reading) -> dict[str, Any]:
    def listing(orders: Orders) -> list[dict[str, Any]]:
        by_code = sorted(orders.values(), key=lambda order: (len(order.unit), order.unit))
        return [{"unit": order.unit, "order": order.verb, "targets": order.targets} for order in by_code]

    return {
        "orders": listing(reading.orders),
        "held": listing(reading.held),
        "refused": [asdict(refused) for refused in reading.refused],
        "remarks": _remarks(reading),
    }


def _remarks(reading: Reading) -> list[str]:
    return [*reading.remarks, reading.question.text] if reading.question else reading.remarks


def _receipt(kind: Kind[Any], known: Any, side: int, reading: Reading) -> Iterator[str]:
    roster, defaults = style_of(kind).blank_sheet(kind, known, side)
    names = {unit.code: f"{unit.code} {unit.name}" for unit in roster}
    for code, order in {**defaults, **reading.orders}.items():
        default = "" if code in reading.orders else " (default)"
        yield f"{names.get(code, 'The whole side')}: {style_of(kind).describe(kind, known, order)}{default}"
    for code, order in reading.held.items():
        words = CANCEL if order.verb == CANCEL else style_of(kind).describe(kind, known, order)
        yield f"Held until it is saved: {names.get(code, code)}: {words}"
    yield from (f'Refused "{refused.line}": {refused.reason}' for refused in reading.refused)
    yield from (f"Note: {remark}" for remark in _remarks(reading))
