"""Every roll and modifier of a turn, for the attached log."""

from collections.abc import Iterator

from bot.rules.ground.battle import Battle, DecisionRoll, Party
from bot.rules.ground.decision import DIE
from bot.rules.ground.fire import Fighter, Shot
from bot.rules.ground.turn import RECOVERS_ON, Recovery
from bot.rules.ground.war import REAR, Unit, War, in_rp
from bot.rules.text import counted


def battle_log(war: War, battle: Battle) -> Iterator[str]:
    point = battle.point
    yield f"{point.code} {point.name}: {point.terrain}, cover {point.cover}"
    yield from _party(war, battle.attacker, "attacks")
    yield from _party(war, battle.holder, "holds")
    for phase in battle.phases:
        yield f'{phase.name.capitalize()} [dice "{phase.purpose}"]'
        yield from (f"  {_shot(shot)}" for shot in phase.shots)
    if decision := battle.decision:
        yield f'Decision; the holder wins a tie [dice "{decision.purpose}"]'
        yield f"  {war.sides[battle.attacker.side].name}: {_decision_roll(decision.attacker)}"
        yield f"  {war.sides[battle.holder.side].name}: {_decision_roll(decision.holder)}"
    else:
        yield "No decision roll: a side has nothing left."
    yield "Afterwards"
    for unit in battle.units.values():
        place = "in the rear" if unit.at == REAR else "at the point"
        yield f"  {_unit(war, unit)}, {place}" if unit.elements else f"  {unit.code} {unit.name}: destroyed"


def recovery_log(recovery: Recovery) -> str:
    unit = recovery.unit
    mended = f"{unit.code} {unit.name} mends its elements"
    if recovery.die is None:
        return mended
    return f'{mended}; d6={recovery.die}, needing {RECOVERS_ON}: {unit.readiness} [dice "{recovery.purpose}"]'


def _party(war: War, party: Party, does: str) -> Iterator[str]:
    yield f"{war.sides[party.side].name} {does} with"
    yield from (f"  {_unit(war, unit)}" for unit in party.units)
    if party.garrison:
        yield f"  garrison: {counted(len(party.garrison), 'element')}, strength {in_rp(war.strength(party.garrison))}"


def _unit(war: War, unit: Unit) -> str:
    size = f"{counted(len(unit.elements), 'element')}, strength {in_rp(war.strength_of([unit]))}"
    return f"{unit.code} {unit.name}: {size}, {unit.readiness}"


def _fighter(fighter: Fighter) -> str:
    return f"{fighter.unit} #{fighter.number} {fighter.type.name}"


def _shot(shot: Shot) -> str:
    shooter, target = shot.shooter, shot.target
    working = f"{'AA' if target.air else 'GA'} {shot.attack}"
    if shooter.type.df:
        working += f" + d{shooter.type.df}={shot.roll}"
    if shooter.modifier:
        working += f" {shooter.modifier:+} readiness"
    left = f"ATR {shot.atr_left} left" if shot.atr_left else "destroyed"
    result = f"{shot.damage} damage, {left}" if shot.damage else "no damage"
    aim = f"d{shot.targets}={shot.target_roll}"
    return f"{_fighter(shooter)} picks {aim} {_fighter(target)}: {working} - DV {target.type.dv}: {result}"


def _decision_roll(roll: DecisionRoll) -> str:
    modifiers = "".join(f" {value:+} {name}" for name, value in roll.modifiers.items() if value)
    return f"strength {in_rp(roll.strength)}; d{DIE}={roll.die}{modifiers} = {roll.total}"
