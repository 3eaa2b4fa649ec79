"""Making or changing a saved army and working out its sheet, each as one job for the worker."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, ParamSpec

from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.forces.army import Army
from bot.rules.forces.building import Change, Workshop, army_of_world
from bot.rules.forces.file import read_army
from bot.rules.forces.sheet import Allowance, Costing, check_growth, sheet_of
from bot.rules.forces.worlds import World
from bot.rules.tables import Tables
from bot.rules.text import clean_name

_Arguments = ParamSpec("_Arguments")


class Edit:
    """A method of the workshop and its arguments. Unlike a lambda, it can be sent to another process."""

    def __init__(
        self,
        method: Callable[Concatenate[Workshop, _Arguments], Change],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> None:
        self._method: Callable[..., Change] = method
        self._arguments: tuple[Any, ...] = arguments
        self._named: dict[str, Any] = named

    def __call__(self, workshop: Workshop) -> Change:
        return self._method(workshop, *self._arguments, **self._named)


@dataclass(frozen=True)
class Priced:
    change: Change
    sheet: Costing | None
    """The army's figures, or None if the tables no longer fit it. `trouble` then says why."""
    trouble: str = ""


def priced(change: Change, tables: Tables) -> Priced:
    try:
        return Priced(change, _fitting_sheet(change.army, tables))
    except Refusal as refusal:
        return Priced(change, None, str(refusal))


def edited(army: Army, edit: Edit, allowance: Allowance, tables: Tables, roll: Roll) -> Priced:
    change = edit(Workshop(army, tables, roll))
    if not change.grows:
        return priced(change, tables)
    before, after = _fitting_sheet(army, tables), sheet_of(change.army, tables)
    check_growth(before, after, allowance)
    return Priced(change, after)


def imported(text: str, name: str | None, side: str | None, tables: Tables, roll: Roll) -> Priced:
    read = read_army(text, side, tables, roll)
    return priced(replace(read, army=read.army.but(name=clean_name(name))) if name else read, tables)


def sheet_of_world(world: World, tables: Tables) -> Costing:
    return sheet_of(army_of_world("A world", world, tables), tables)


def saved_world(name: str, world: World, tables: Tables) -> Priced:
    army = army_of_world(name, world, tables)
    return priced(Change(army, f"Saved {army.name}."), tables)


def _fitting_sheet(army: Army, tables: Tables) -> Costing:
    """Work out a saved army's figures, and blame any fault on a change of tables, as it was sound when stored."""
    try:
        return sheet_of(army, tables)
    except Refusal as refusal:
        raise Refusal(
            f"{army.name} no longer fits this server's tables. {refusal} Nothing is lost: it works again when the "
            "tables are put back. You can also remove that unit, or export the army, edit it and import it."
        ) from None
