"""The game's tables, kept as TOML and checked on load. A server may replace any of them."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from bot.rules.errors import Refusal
from bot.rules.files import read_toml, validate
from bot.rules.tables.schema import ElementType, Tables
from bot.rules.text import fold

__all__ = ["ElementType", "Tables"]

Rows = Mapping[str, Any]
"""Some tables, by name, as plain values."""


def standard_text() -> str:
    return (resources.files(__name__) / "standard.toml").read_text(encoding="utf-8")


@cache
def standard_tables() -> Tables:
    return validate(Tables, read_toml(standard_text()))


def rows_of(tables: Tables) -> dict[str, Any]:
    return tables.model_dump(mode="json", exclude_defaults=True)


def with_rows(tables: Tables, rows: Rows) -> Tables:
    """Return the tables with each of the given ones in place of the one of its name."""
    return validate(Tables, {**rows_of(tables), **rows})


def with_house_rows(rows: Rows) -> Tables:
    return with_rows(standard_tables(), rows)


def house_rows(tables: Tables) -> dict[str, Any]:
    rows = rows_of(tables)
    return {name: rows[name] for name in replaced(tables)}


def differences(one: Tables, other: Tables) -> list[str]:
    return [name for name in Tables.model_fields if getattr(one, name) != getattr(other, name)]


def replaced(tables: Tables) -> list[str]:
    """List the names of the tables that are not the standard ones, and so are house rules whatever the source says."""
    return differences(tables, standard_tables())


def read_upload(text: str) -> Rows:
    written = read_toml(text)
    given = {fold(name).replace(" ", "_"): rows for name, rows in written.items()}
    if len(given) < len(written):
        raise Refusal("That file has one table twice, spelt in two ways.")
    if not given:
        raise Refusal("That file has no table in it.")
    if isinstance(given.get("elements"), list):
        given["elements"] = _with_standard_elements(given["elements"])
    return given


def _with_standard_elements(uploaded: list[Any]) -> list[Any]:
    """Add the standard elements that an upload leaves out.

    Formations and garrisons are made of the standard elements, so those can be changed but never removed.
    """
    standard = {fold(element.name): element for element in standard_tables().elements}
    rows = []
    for row in uploaded:
        key = next((key for key in row if fold(key) == "name"), None) if isinstance(row, dict) else None
        known = standard.pop(fold(str(row[key])), None) if key else None
        rows.append({**row, key: known.name} if known else row)
    return rows + [element.model_dump(mode="json") for element in standard.values()]
