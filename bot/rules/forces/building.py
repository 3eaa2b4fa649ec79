"""The changes that a player can make to an army."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.rules import limits
from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.files import validate
from bot.rules.forces.army import DIVISIONS_A_FORCE, Army, Force, commission, rank_of
from bot.rules.forces.formations import (
    INFANTRY_A_BRIGADE,
    ROLL,
    Corps,
    Echelon,
    Formation,
    difference,
    element_named,
    elements_of,
    standard_elements,
)
from bot.rules.forces.officers import Officer, officer_name
from bot.rules.forces.worlds import INPUTS, World, field_army, next_name
from bot.rules.limits import check_count
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables
from bot.rules.text import choose, clean_name, counted, fold, listed, quoted

Part = str | int
"""A unit or force as typed, or by its place among the units and then the forces."""


@dataclass(frozen=True)
class Loss:
    """What a change would destroy, which its owner is asked about first."""

    by: Literal["removing", "rolling"]
    part: int | None
    """The place of the unit or force, or None for the whole army."""
    question: str
    has_vacancies: bool = False


@dataclass(frozen=True)
class Change:
    army: Army
    news: str
    unit: str | None = None
    """The unit to show next, or None for the whole army."""
    rolled: Sequence[tuple[str, Officer]] = ()
    grows: bool = False
    """Whether to hold it to the limits. Other changes work even on an army that the tables no longer fit."""
    loss: Loss | None = None


def army_of_world(name: str, world: World, tables: Tables) -> Army:
    return Army(name=clean_name(name), units=field_army(world, tables), **{key: getattr(world, key) for key in INPUTS})


def with_officers_to_roll(army: Army) -> Army:
    """Mark every commander to be rolled afresh, whether or not the army has one yet."""
    return _changing(army, _has_commander, officer=ROLL)


def _has_commander(part: Formation | Force) -> bool:
    return isinstance(part, Force) or rank_of(part) is not None


def _changing(army: Army, chosen: Callable[[Formation | Force], bool], **changes: object) -> Army:
    """Return the army with the same changes made to each chosen unit and force."""
    units = tuple(unit.model_copy(update=changes) if chosen(unit) else unit for unit in army.units)
    forces = tuple(force.model_copy(update=changes) if chosen(force) else force for force in army.forces)
    return army.but(units=units, forces=forces)


@dataclass(frozen=True)
class Workshop:
    """An army and what is needed to change it. Each public method is one change, and returns the new army."""

    army: Army
    tables: Tables
    roll: Roll

    def add(
        self,
        echelon: Echelon,
        corps: Corps,
        name: str | None = None,
        infantry: str | None = None,
        armor: str | None = None,
    ) -> Change:
        check_count("units", len(self.army.units) + 1, limits.UNITS)
        name = self._free_name(name, echelon)
        unit = Formation(name=name, echelon=echelon, corps=corps, infantry=infantry, armor=armor)
        # Full names go on meaning the same when a server adds a similar element.
        standard = standard_elements(unit, self.tables)
        if infantry:
            unit = unit.model_copy(update={"infantry": standard[0]})
        if armor:
            unit = unit.model_copy(
                update={"armor": standard[0 if echelon is Echelon.BATTALION else INFANTRY_A_BRIGADE]}
            )
        return Change(self.army.but(units=(*self.army.units, unit)), f"Added {name}.", grows=True)

    def attach(self, which: Part, element: str, count: int = 1) -> Change:
        unit, element = self._unit(which), element_named(element, self.tables)
        check_count("elements", count, limits.ELEMENTS)
        wanted = Counter(elements_of(unit, self.tables)) + Counter({element: count})
        return Change(self._remade(unit, wanted), f"Attached {count:,} {element}.", unit.name, grows=True)

    def detach(self, which: Part, element: str, count: int = 1) -> Change:
        unit, element = self._unit(which), element_named(element, self.tables)
        has = Counter(elements_of(unit, self.tables))
        if count > has[element]:
            raise Refusal(f"{unit.name} has {has[element]:,} {element}, so {count:,} cannot be detached.")
        if count == has.total():
            raise Refusal(f"That would leave {unit.name} with no elements. Remove the unit instead.")
        wanted = has - Counter({element: count})
        return Change(self._remade(unit, wanted), f"Detached {count:,} {element}.", unit.name)

    def rename_army(self, name: str) -> Change:
        name = clean_name(name)
        return Change(self.army.but(name=name), f"{self.army.name} is now {name}.")

    def rename(self, which: Part, name: str) -> Change:
        old = self._part(which)
        name = clean_name(name)
        _check_free(name, [part.name for part in self.army.parts if part is not old])
        army = self._replacing(old, name=name)
        if isinstance(old, Formation):
            army = army.but(forces=_following(army.forces, old.name, name))
        return Change(army, f"{old.name} is now {name}.", name if isinstance(old, Formation) else None)

    def name_officer(self, which: Part, name: str) -> Change:
        part, new = self._part(which), officer_name(name)
        news = f"{part.name} is led by {new}." if new else f"The officer of {part.name} has no name now."
        shown = part.name if isinstance(part, Formation) else None
        return Change(self._replacing(part, officer_name=new or None), news, shown)

    def remove(self, which: Part) -> Change:
        gone = self._part(which)
        place = self.army.parts.index(gone)
        if isinstance(gone, Force):
            forces = tuple(force for force in self.army.forces if force is not gone)
            question = f"Disband {gone.name}? Its divisions stay, but its Lieutenant General is lost."
            loss = Loss("removing", place, question) if gone.officer else None
            news = f"Disbanded {gone.name}. Its divisions stay in the army."
            return Change(self.army.but(forces=forces), news, loss=loss)
        units = tuple(unit for unit in self.army.units if unit is not gone)
        forces = _following(self.army.forces, gone.name, None)
        news = f"Removed {gone.name}."
        lost = "Its elements and its officer" if gone.officer else "Its elements"
        question = f"Remove {gone.name} from {self.army.name}? {lost} go too."
        if sum(bool(force.officer) for force in forces) < sum(bool(force.officer) for force in self.army.forces):
            news += " The Lieutenant General who rode with it went too."
            question += " So does the Lieutenant General who rides with it."
        return Change(self.army.but(units=units, forces=forces), news, loss=Loss("removing", place, question))

    def group(self, divisions: Sequence[Part], name: str | None = None) -> Change:
        """Group divisions into a force. The general rides with the first division."""
        names = tuple(dict.fromkeys(self._unit(division).name for division in divisions))
        if len(names) > DIVISIONS_A_FORCE:
            raise Refusal(f"A force has at most {DIVISIONS_A_FORCE} divisions.")
        force = Force(name=self._free_name(name, "force"), divisions=names)
        news = f"{force.name} is {listed(names)}."
        return Change(self.army.but(forces=(*self.army.forces, force)), news, grows=True)

    def roll_officers(self, which: Part | None = None, *, only_missing: bool = False) -> Change:
        """Roll the commander of one unit or force, or every commander if none is named."""
        chosen = self.army.parts if which is None else (self._part(which),)
        posts = {id(part) for part in chosen if _has_commander(part) and not (only_missing and part.officer)}
        if not posts:
            raise Refusal("There is no commander to roll. Only a regiment, brigade, division or force has one.")
        asking = _changing(self.army, lambda part: id(part) in posts, officer=ROLL)
        army, rolled = commission(asking, self.tables, self.roll)
        unit = chosen[0].name if which is not None and isinstance(chosen[0], Formation) else None
        loss = None
        if led := [part for part in chosen if id(part) in posts and part.officer]:
            whose = f"The officer of {led[0].name}" if len(led) == 1 else counted(len(led), "officer")
            question = f"Roll again? {whose} would be replaced, and you cannot get the old abilities back."
            place = None if which is None else self.army.parts.index(chosen[0])
            loss = Loss("rolling", place, question, has_vacancies=len(led) < len(posts))
        return Change(army, f"Rolled {counted(len(rolled), 'officer')}.", unit, rolled, loss=loss)

    def set_budget(self, budget: int | None) -> Change:
        army = validate(Army, {**dict(self.army), "budget": budget})
        return Change(army, f"The budget is {budget:,} RP." if budget else "There is no budget now.", grows=True)

    def _part(self, which: Part) -> Formation | Force:
        if isinstance(which, int):
            return self.army.parts[which]
        by_name = {part.name: part for part in reversed(self.army.parts)}
        if not by_name:
            raise Refusal(f"{self.army.name} has no units yet. Add one with /army add.")
        return by_name[choose(which, reversed(by_name), "unit")]

    def _unit(self, which: Part) -> Formation:
        if isinstance(part := self._part(which), Force):
            raise Refusal(f"{part.name} is a force. Choose one of its divisions.")
        return part

    def _free_name(self, name: str | None, noun: str) -> str:
        taken = [part.name for part in self.army.parts]
        name = next_name(noun, taken) if name is None else clean_name(name)
        _check_free(name, taken)
        return name

    def _replacing(self, old: Formation | Force, **changes: object) -> Army:
        return _changing(self.army, lambda part: part is old, **changes)

    def _remade(self, unit: Formation, wanted: Counter[str]) -> Army:
        """Write the unit as its difference from the echelon, so that attaching and detaching cancel."""
        standard = Counter(standard_elements(unit, self.tables))
        if unit.echelon is Echelon.BATTALION and not (unit.infantry or unit.armor) and standard:
            # A battalion's usual infantry would give way to whatever is listed.
            return self._replacing(unit, infantry=next(iter(standard)), **difference(wanted, standard))
        return self._replacing(unit, **difference(wanted, standard))


def _check_free(name: str, taken: Sequence[str]) -> None:
    check_names("unit", [name])
    if fold(name) in map(fold, taken):
        raise Refusal(f"The army already has {quoted(name)}. Orders could not tell the two apart.")


def _following(forces: Sequence[Force], old: str, new: str | None) -> tuple[Force, ...]:
    """Return the forces after a division is renamed, or removed if `new` is None. An emptied force is disbanded."""
    kept = []
    for force in forces:
        divisions = tuple(filter(None, (new if name == old else name for name in force.divisions)))
        host = new if force.rides_with == old else force.rides_with
        # What the general could take depended on the corps of the division that he rode with.
        officer = None if new is None and old == (force.rides_with or force.divisions[0]) else force.officer
        if divisions:
            kept.append(force.model_copy(update={"divisions": divisions, "rides_with": host, "officer": officer}))
    return tuple(kept)
