"""Special forces: the mission that is open at each point, and how each team's attempt goes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.rules import modifiers
from bot.rules.dice.stream import Dice
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.fire import muster, survivors
from bot.rules.ground.landings import settled
from bot.rules.ground.parts import Mission, Point, Unit
from bot.rules.ground.pauses import OpenMission
from bot.rules.ground.war import REAR, War

DIE = 10
FORTIFIED_COVER = 2
_NEEDS, _NEEDS_IF_OPPOSED = 5, 7
BLUNDER_COST = 2
# Each row covers two faces of the d6, and has the mission at another side's point and the one at a friendly point.
_MISSIONS = (
    (Mission.SABOTAGE, Mission.FORTIFY),
    (Mission.RAID, Mission.AMBUSH),
    (Mission.RECONNAISSANCE, Mission.RECONNAISSANCE),
)


@dataclass(frozen=True)
class Attempt:
    open: OpenMission
    team: Unit
    succeeded: bool
    die: int | None = None
    """The roll, or None if it was settled at the table."""
    needs: int = _NEEDS
    victim: Unit | None = None
    """The unit that the team wore down, as the attempt left it. `team` is also as the attempt left it."""

    @property
    def is_blunder(self) -> bool:
        return self.die == 1


def attempt_purpose(team: Unit) -> str:
    return f"{team.code}/attempt"


def mission_purpose(point: str, side: int) -> str:
    return f"{point}/{side}/mission"


def open_missions(deployment: Deployment, dice: Dice) -> Iterator[OpenMission]:
    for side in sorted({team.side for team in deployment.teams}):
        for code, point in deployment.war.points.items():
            if deployment.has_work_for(side, code):
                die = dice.stream(mission_purpose(code, side))(6)
                yield OpenMission(code, side, die, _MISSIONS[(die - 1) // 2][deployment.war.allied(point.holder, side)])


def roll_attempt(war: War, team: Unit, mission: OpenMission, others: Iterable[OpenMission], dice: Dice) -> Attempt:
    """Roll a team's attempt. `others` are the missions that any team is on."""
    opposed = any(other.point == mission.point and not war.allied(other.side, mission.side) for other in others)
    needs = (_NEEDS_IF_OPPOSED if opposed else _NEEDS) - modifiers.total(war.modifiers, mission.point, [team.side])
    needs, die = min(max(2, needs), DIE), dice.stream(attempt_purpose(team))(DIE)
    return Attempt(mission, team, die >= needs, die, needs)


def with_effects(war: War, attempt: Attempt, enemies: Sequence[Unit]) -> Attempt:
    """Add what an attempt does to its team, and to the strongest of the enemies at the point."""
    team, victim = attempt.team, None
    if attempt.is_blunder:
        fighters = muster(war, team)
        fighters[0].atr = max(0, fighters[0].atr - BLUNDER_COST)
        team = replace(team, elements=survivors(fighters))
    if attempt.succeeded and attempt.open.mission.hits_a_unit and enemies:
        victim = max(enemies, key=lambda unit: war.strength_of([unit]))
        victim = replace(victim, readiness=victim.readiness.lowered())
    return replace(attempt, team=settled(team, REAR), victim=victim)


def succeeded(war: War, successes: Sequence[OpenMission], mission: Mission, point: str) -> set[int]:
    """Return the sides that succeeded in this mission at the point, and their allies."""
    return {
        side for each in successes if (each.mission, each.point) == (mission, point) for side in war.members(each.side)
    }


def cover_after(war: War, successes: Sequence[OpenMission], point: Point) -> int:
    if not all(war.allied(side, point.holder) for side in succeeded(war, successes, Mission.SABOTAGE, point.code)):
        return 0
    if point.holder in succeeded(war, successes, Mission.FORTIFY, point.code):
        return point.cover + FORTIFIED_COVER
    return point.cover
