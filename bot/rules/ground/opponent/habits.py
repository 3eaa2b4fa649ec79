"""What the computer makes of an enemy that is not on the attack: it expects it to stay, and goes round it."""

from collections.abc import Sequence

from bot.rules.ground.legal import Verb
from bot.rules.ground.opponent.model import NOBODY, together
from bot.rules.ground.opponent.plans import Plan, Planner
from bot.rules.ground.parts import Readiness
from bot.rules.ground.war import REAR

_WAYS_ROUND = 2


def expected_of(enemies: Sequence[Planner]) -> list[Plan]:
    """Return plans in which the enemies stay where they are, or none if any of them attacked last turn.

    Without regions, a reserve covers every point. In an invasion, the objectives say where the fighting must be.
    """
    war = enemies[0].war
    if not war.regions or any(side.invader for side in war.sides):
        return []
    attackers = {war.team_of(arrow.side) for arrow in war.arrows if not arrow.bombardment}
    return [] if any(enemy.team in attackers for enemy in enemies) else list(map(_staying, enemies))


def _staying(enemy: Planner) -> Plan:
    units = (piece.unit for piece in enemy.pieces)
    return enemy.plan_of({unit.code: (Verb.RESERVE if unit.at == REAR else Verb.DEFEND, ()) for unit in units})


def ways_round(own: Planner, quiet: Plan, expected: Sequence[Plan]) -> list[Plan]:
    """Return plans that send all who can go to one of the points that would be least guarded for their worth.

    The other units keep their orders from the `quiet` plan.
    """

    def guard(code: str) -> float:
        region = own.war.points[code].region
        there = (
            force for plan in expected for force in (plan.standing.get(code, NOBODY), *plan.reserves.get(region, ()))
        )
        return 1 + own.garrisons[code].strength + together(there).strength

    def all_against(code: str) -> Plan:
        going = {piece.unit.code: (Verb.ATTACK, (code,)) for piece in able if code in piece.reach}
        return own.plan_of(quiet.orders | going, massed=quiet.massed)

    able = [piece for piece in own.pieces if piece.unit.readiness is not Readiness.SPENT]
    targets = [code for code in own.appeal if any(code in piece.reach for piece in able)]
    return list(map(all_against, sorted(targets, key=lambda code: -own.appeal[code] / guard(code))[:_WAYS_ROUND]))
