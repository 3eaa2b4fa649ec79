"""A settled scenario as a TOML file, laid out as people write them."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from bot.rules.files import one_row_a_line

_HEADING = "# A Warturn scenario. To play it, attach it to /campaign create as file.\n"


def as_toml(kind_name: str, settled: Mapping[str, Any]) -> str:
    keys = {"kind": kind_name, **settled}
    sides = keys.pop("sides") if _is_rows(keys.get("sides")) else []
    return "\n[[sides]]\n".join([_HEADING + _table(keys), *map(_table, sides)])


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(row, dict) for row in value)


def _table(keys: Mapping[str, Any]) -> str:
    plain_first = sorted(keys, key=lambda key: _is_rows(keys[key]))
    return tomlkit.dumps({key: one_row_a_line(keys[key]) if _is_rows(keys[key]) else keys[key] for key in plain_first})
