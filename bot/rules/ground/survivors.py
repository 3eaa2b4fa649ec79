"""A side's units as an army's entries: for a scenario, or to be kept for another war."""

from collections.abc import Iterable, Sequence

from bot.rules.errors import Refusal
from bot.rules.forces.army import Army, Force
from bot.rules.forces.formations import Formation, formation_of
from bot.rules.forces.sheet import sheet_of
from bot.rules.forces.worlds import HIGHEST_TECH, most_units
from bot.rules.ground.edit_values import tables_of
from bot.rules.ground.parts import Unit
from bot.rules.ground.war import War

_USUAL_TECH = 3


def survivors(war: War, began_as: Army, side: int) -> Army:
    """Give the elements that a side has left, mended, with their officers."""
    leader, units = war.sides[side], war.units_of(side)
    if war.hides(side):
        raise Refusal(f"The army of {leader.name} is hidden from you until the war ends.")
    if not units:
        raise Refusal(f"{leader.name} has no units left.")
    army = Army(
        name=leader.name,
        population=began_as.population,
        service_percent=began_as.service_percent,
        tech_level=began_as.tech_level,
        leadership=leader.leadership,
        tactics=leader.tactics,
        units=tuple(entry_of(war, unit, (each.type for each in unit.all_elements)) for unit in units),
        forces=forces_of(units),
    )
    if army.tech_level is not None:
        return army
    # A side that came from no world needs a tech level, and gets the lowest at which its leader can command it.
    grade = sheet_of(army, tables_of(war)).professionalism
    levels = range(_USUAL_TECH, HIGHEST_TECH)
    enough = (tech for tech in levels if most_units(tech, leader.leadership, leader.tactics, grade) >= len(units))
    return army.but(tech_level=next(enough, HIGHEST_TECH))


def entry_of(war: War, unit: Unit, elements: Iterable[str]) -> Formation:
    abilities = tuple(ability.name for ability in unit.officers_abilities)
    formation = formation_of(unit.name, unit.echelon, unit.corps, elements, tables_of(war))
    return formation.model_copy(update={"officer": abilities or None, "officer_name": unit.officer_name or None})


def forces_of(units: Sequence[Unit]) -> tuple[Force, ...]:
    """Group one side's divisions as they stand. A general whose division is gone is gone with it."""
    forces = []
    for name in dict.fromkeys(unit.force for unit in units if unit.force):
        divisions = [unit for unit in units if unit.force == name]
        host = next((unit for unit in divisions if unit.has_general), divisions[0])
        forces.append(
            Force(
                name=name,
                divisions=tuple(unit.name for unit in divisions),
                rides_with=None if host is divisions[0] else host.name,
                officer=tuple(ability.name for ability in host.generals_abilities),
                officer_name=host.general_name or None,
            )
        )
    return tuple(forces)
