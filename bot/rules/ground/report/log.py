"""Every roll and modifier of a turn, for the attached log."""

from collections.abc import Iterator

from bot.rules.ground import missions
from bot.rules.ground.battle import Battle, DecisionRoll, Party
from bot.rules.ground.bombardment import Bombardment
from bot.rules.ground.decision import DIE
from bot.rules.ground.fire import Fighter, Shot
from bot.rules.ground.parts import Unit
from bot.rules.ground.pauses import OpenMission
from bot.rules.ground.turn import RECOVERS_ON, Recovery
from bot.rules.ground.war import ORBIT, REAR, War, in_rp
from bot.rules.text import counted


def battle_log(war: War, battle: Battle) -> Iterator[str]:
    point = battle.point
    usually = "" if battle.cover == point.cover else f" (usually {point.cover})"
    yield f"{point.code} {point.name}: {point.terrain}, cover {battle.cover}{usually}"
    yield from (f"Modifier {each}" for each in war.modifiers_at(point.code))
    yield from _party(war, battle.attacker, "attacks")
    yield from _party(war, battle.holder, "holds")
    for phase in battle.phases:
        yield f'{phase.name.capitalize()} [dice "{phase.purpose}"]'
        yield from (f"  {_shot(shot)}" for shot in phase.shots)
    if decision := battle.decision:
        yield f'Decision; the holder wins a tie [dice "{decision.purpose}"]'
        yield f"  {war.sides[battle.attacker.side].name}: {_decision_roll(decision.attacker)}"
        yield f"  {war.sides[battle.holder.side].name}: {_decision_roll(decision.holder)}"
    elif battle.hit_at_table is not None:
        yield "Settled at the table"
        yield from (
            f"  {_fighter(each)}: {f'ATR {each.atr} left' if each.atr else 'destroyed'}" for each in battle.hit_at_table
        )
    else:
        yield "No decision roll: a side has nothing left."
    yield "Afterwards"
    if battle.taken and point.holder is not None:
        doubled = ", x2 peacekeeper" if point.double_garrison else ""
        yield f"  garrison: {counted(len(point.garrison), 'element')}{doubled}"
    for unit in battle.units.values():
        place = {REAR: "in the rear", ORBIT: "in orbit"}.get(unit.at, "at the point")
        yield f"  {_unit(war, unit)}, {place}" if unit.elements else f"  {unit.code} {unit.name}: destroyed"


def bombardment_log(bombardment: Bombardment) -> Iterator[str]:
    yield f'{bombardment.point.code} {bombardment.point.name} [dice "{bombardment.purpose}"]'
    yield from (f"  {_shot(shot)}" for shot in bombardment.shots)


def open_mission_log(war: War, mission: OpenMission) -> str:
    whose = f"{war.sides[mission.side].name} at {war.points[mission.point].name}"
    return (
        f'{whose}: d6={mission.die}, {mission.mission} [dice "{missions.mission_purpose(mission.point, mission.side)}"]'
    )


def attempt_log(attempt: missions.Attempt) -> str:
    result = "succeeds" if attempt.succeeded else "fails"
    if attempt.is_blunder:
        result += f", and loses {missions.BLUNDER_COST} ATR"
    if victim := attempt.victim:
        result += f", and {victim.code} is {victim.readiness}"
    tried = f"{attempt.team.code} {attempt.team.name}: {attempt.open.mission} at {attempt.open.point}"
    if attempt.die is None:
        return f"{tried}, settled at the table: {result}"
    rolled = f"d{missions.DIE}={attempt.die}, needing {attempt.needs}"
    return f'{tried}, {rolled}: {result} [dice "{missions.attempt_purpose(attempt.team)}"]'


def recovery_log(recovery: Recovery) -> str:
    unit = recovery.unit
    mended = f"{unit.code} {unit.name} mends its elements"
    if recovery.die is None:
        return mended
    return f'{mended}; d6={recovery.die}, needing {RECOVERS_ON}: {unit.readiness} [dice "{recovery.purpose}"]'


def _party(war: War, party: Party, does: str) -> Iterator[str]:
    yield f"{war.sides[party.side].name} {does} with"
    yield from (f"  {_unit(war, unit)}{_arrival(war, party, unit)}" for unit in party.units)
    if party.garrison:
        yield f"  garrison: {counted(len(party.garrison), 'element')}, strength {in_rp(war.strength(party.garrison))}"


def _arrival(war: War, party: Party, unit: Unit) -> str:
    facts = {
        f"of {war.sides[unit.side].name}": unit.side != party.side,
        "from reserve": unit.code in party.reserves,
        "landing": unit.at == ORBIT,
        "seasoned marine: no -2 for landing": unit.at == ORBIT and war.bonus(unit).marine,
        f"{len(unit.aloft)} more in orbit": unit.aloft,
        "without its officer": unit.without_officer and unit.abilities,
    }
    return "".join(f", {fact}" for fact, is_so in facts.items() if is_so)


def _unit(war: War, unit: Unit) -> str:
    size = f"{counted(len(unit.elements), 'element')}, strength {war.strength_in_rp([unit])}"
    extra_atr = war.bonus(unit).attrition
    return f"{unit.code} {unit.name}: {size}, {unit.readiness}" + (f", ATR +{extra_atr} officer" if extra_atr else "")


def _fighter(fighter: Fighter) -> str:
    return f"{fighter.unit} #{fighter.number} {fighter.type.name}"


def _shot(shot: Shot) -> str:
    shooter, target = shot.shooter, shot.target
    working = f"{'AA' if target.air else 'GA'} {shot.attack}"
    if shooter.type.df:
        working += f" + d{shooter.type.df}={shot.roll}"
    working += "".join(f" {value:+} {name}" for name, value in shot.modifier.parts)
    defense = f"DV {target.type.dv}" + (f" - {target.edge.defense} officer" if target.edge.defense else "")
    left = f"ATR {shot.atr_left} left" if shot.atr_left else "destroyed"
    result = f"{shot.damage} damage, {left}" if shot.damage else "no damage"
    aim = f"d{shot.targets}={shot.target_roll}"
    return f"{_fighter(shooter)} picks {aim} {_fighter(target)}: {working} - {defense}: {result}"


def _decision_roll(roll: DecisionRoll) -> str:
    modifiers = "".join(f" {value:+} {name}" for name, value in roll.modifiers.items() if value)
    return f"strength {in_rp(roll.strength)}; d{DIE}={roll.die}{modifiers} = {roll.total}"
