"""An order in the players' words, for wherever it is told outside a side's own sheet."""

from typing import Any

from bot.rules.kind import Kind, Order


def order_in_words(kind: Kind[Any], state: Any, side: int, order: Order) -> str:
    """An order's key is shown only if it is a unit's code. A split or a picket names its own fleet."""
    names = [
        row.name if row.optional else f"{row.code} {row.name}"
        for row in kind.roster(state, side)
        if row.code == order.unit
    ]
    return ": ".join([*names, kind.describe(state, order)])
