"""The game's tables, kept as TOML and checked on load."""

from functools import cache
from importlib import resources
from typing import Annotated, Any

from pydantic import Field

from bot.rules.files import Entry, Name, Number, one_of, read_toml, validate

Value = Annotated[Number, Field(ge=0, le=100)]


class ElementType(Entry):
    name: Name
    people: Annotated[Number, Field(ge=1, le=1_000_000)]
    price: Annotated[Number, Field(ge=1, le=1_000_000)]
    ga: Value
    aa: Value
    dv: Value
    df: Value
    atr: Annotated[Value, Field(ge=1)]
    traits: tuple[Annotated[str, one_of("trait", "marine", "air", "special")], ...] = ()


class Terrain(Entry):
    name: Name
    cover: Value


class Tables(Entry):
    elements: tuple[ElementType, ...]
    terrain: tuple[Terrain, ...]


@cache
def standard_tables() -> Tables:
    data: dict[str, Any] = {}
    for file in resources.files(__name__).iterdir():
        if file.name.endswith(".toml"):
            data |= read_toml(file.read_text(encoding="utf-8"))
    return validate(Tables, data)
