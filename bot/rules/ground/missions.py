"""Special forces: the mission that is open at each point, and how each team's attempt goes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.rules.dice.stream import Dice
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.fire import muster, survivors
from bot.rules.ground.landings import settled
from bot.rules.ground.war import REAR, Mission, OpenMission, Point, Unit, War

DIE = 10
FORTIFIED_COVER = 2
_NEEDS, _NEEDS_IF_OPPOSED = 5, 7
_BLUNDER_COST = 2
# Each row covers two faces of the d6, and has the mission at another side's point and the one at a friendly point.
_MISSIONS = (
    (Mission.SABOTAGE, Mission.FORTIFY),
    (Mission.RAID, Mission.AMBUSH),
    (Mission.RECONNAISSANCE, Mission.RECONNAISSANCE),
)


@dataclass(frozen=True)
class Attempt:
    open: OpenMission
    purpose: str
    die: int
    needs: int
    team: Unit
    victim: Unit | None = None
    """The unit that the team wore down, as the attempt left it. `team` is also as the attempt left it."""

    @property
    def succeeded(self) -> bool:
        return self.die >= self.needs


def mission_purpose(point: str, side: int) -> str:
    return f"{point}/{side}/mission"


def open_missions(deployment: Deployment, dice: Dice) -> Iterator[OpenMission]:
    for side in sorted({team.side for team in deployment.teams}):
        for code, point in deployment.war.points.items():
            if deployment.has_work_for(side, code):
                die = dice.stream(mission_purpose(code, side))(6)
                yield OpenMission(code, side, die, _MISSIONS[(die - 1) // 2][deployment.war.allied(point.holder, side)])


def attempt_missions(
    war: War, teams: Sequence[tuple[Unit, OpenMission]], there: Mapping[str, Sequence[Unit]], dice: Dice
) -> Iterator[Attempt]:
    """Roll each team's attempt. `there` has everyone at each point: attackers, defenders and reserves."""
    worn: dict[str, Unit] = {}
    for team, mission in teams:
        opposed = any(other.point == mission.point and not war.allied(other.side, mission.side) for _, other in teams)
        purpose = f"{team.code}/attempt"
        attempt = Attempt(mission, purpose, dice.stream(purpose)(DIE), _NEEDS_IF_OPPOSED if opposed else _NEEDS, team)
        if attempt.die == 1:
            fighters = muster(war, team)
            fighters[0].atr = max(0, fighters[0].atr - _BLUNDER_COST)
            team = replace(team, elements=survivors(fighters))
        victim = None
        enemies = [worn.get(unit.code, unit) for unit in there[mission.point] if not war.allied(unit.side, team.side)]
        if attempt.succeeded and mission.mission.hits_a_unit and enemies:
            victim = max(enemies, key=lambda unit: war.strength_of([unit]))
            victim = worn[victim.code] = replace(victim, readiness=victim.readiness.lowered())
        yield replace(attempt, team=settled(team, REAR), victim=victim)


def succeeded(war: War, attempts: Sequence[Attempt], mission: Mission, point: str) -> set[int]:
    """Return the sides that succeeded in this mission at the point, and their allies."""
    return {
        side
        for each in attempts
        if each.succeeded and (each.open.mission, each.open.point) == (mission, point)
        for side in war.members(each.open.side)
    }


def cover_after(war: War, attempts: Sequence[Attempt], point: Point) -> int:
    if not all(war.allied(side, point.holder) for side in succeeded(war, attempts, Mission.SABOTAGE, point.code)):
        return 0
    if point.holder in succeeded(war, attempts, Mission.FORTIFY, point.code):
        return point.cover + FORTIFIED_COVER
    return point.cover
