"""A war turn: everyone moves at once, reserves and special forces answer, and each point is fought over in turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.rules.dice.stream import Dice
from bot.rules.ground import economy, fog, legal, missions, victory
from bot.rules.ground.battle import Battle, Party, fight, total_atr
from bot.rules.ground.bombardment import Bombardment, bombard
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.economy import BUILD, Accounts
from bot.rules.ground.landings import Landing, land
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.missions import Attempt
from bot.rules.ground.regions import fallen_back
from bot.rules.ground.reserves import assign_reserves
from bot.rules.ground.war import ORBIT, REAR, Defeat, Mission, OpenMission, Pace, Pause, Readiness, Unit, War
from bot.rules.kind import WHOLE_SIDE, Orders
from bot.rules.picture import Arrow

RECOVERS_ON = 3
_GIVING_UP = {Verb.SURRENDER: Defeat.SURRENDER, Verb.WITHDRAW: Defeat.WITHDRAWAL}


@dataclass(frozen=True)
class Recovery:
    unit: Unit
    purpose: str
    die: int | None
    """The roll to regain readiness, or None for a Fresh unit, which has only damage to mend."""


@dataclass
class Turn:
    """What happened in one window. If `after` is paused, nothing has been fought yet."""

    before: War
    after: War
    given: Mapping[int, Orders]
    """What each side ordered in this window."""
    by_side: Mapping[int, Orders]
    """All that each side does this turn, defaults included."""
    deployment: Deployment
    missions: tuple[OpenMission, ...]
    reserves: dict[str, str] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)
    bombardments: list[Bombardment] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    recoveries: list[Recovery] = field(default_factory=list)
    landings: list[Landing] = field(default_factory=list)
    accounts: dict[int, Accounts] = field(default_factory=dict)
    """Each side's accounts, in a war with an economy."""

    @property
    def orders(self) -> Orders:
        return _unit_orders(self.before, self.by_side)


def _unit_orders(war: War, by_side: Mapping[int, Orders]) -> Orders:
    return {code: order for own in by_side.values() for code, order in own.items() if code in war.units}


def play_turn(war: War, given: Mapping[int, Orders], dice: Dice) -> Turn:
    by_side = {side: legal.with_defaults(war, side, given.get(side, {})) for side in war.fighting()}
    first = None
    if pause := war.pause:
        first = {order.unit: order for own in pause.given.values() for order in own}
        by_side = {side: {**{order.unit: order for order in pause.given[side]}, **own} for side, own in by_side.items()}
    deployment = Deployment(war, _unit_orders(war, by_side), first)
    open_missions = pause.missions if pause else tuple(missions.open_missions(deployment, dice))
    turn = Turn(war, war, given, by_side, deployment, open_missions)

    if war.pace is Pace.STAGED and not pause and (options := dict(deployment.options())):
        kept = {side: tuple(sorted(own.values(), key=str)) for side, own in by_side.items()}
        turn.after = replace(war, pause=Pause(kept, open_missions, options))
    else:
        _Fighting(turn, dice).play()
    return turn


class _Fighting:
    """All of a turn that follows the reveal. `units` and `points` are as they stand at each moment."""

    def __init__(self, turn: Turn, dice: Dice) -> None:
        self.turn, self.dice = turn, dice
        self.war, self.orders, self.deployment = turn.before, turn.orders, turn.deployment
        self.sides, self.builds = list(self.war.sides), list(self.war.builds)
        self.points = dict(self.war.points)
        self.units = dict(self.war.units)
        for code, order in self.orders.items():
            if order.verb != Verb.DEFEND and self.units[code].at not in (REAR, ORBIT):
                self.units[code] = replace(self.units[code], at=REAR)
        for waves in self.deployment.waves.values():
            self.units |= {unit.code: unit for wave in waves for unit in wave if unit.at == ORBIT}

    def play(self) -> None:
        turn, war = self.turn, self.war
        self._start_builds()
        self._send_reserves_and_teams()
        for code in war.points:
            self._fight_over(code)
        for code, unit in war.units.items():
            if code in self.orders and self.orders[code].verb == Verb.RECOVER:
                self._rest(unit)
        turn.landings += land(war, self.units, self.points, self.deployment.lift)
        self.units |= {landing.unit.code: landing.unit for landing in turn.landings}

        tallies = (*war.tallies, war.tally())
        fought = replace(war, units=self.units, points=self.points, pause=None, arrows=self._arrows(), tallies=tallies)
        fought = replace(fought, sides=tuple(self.sides), builds=tuple(self.builds), scouted=self._scouted())
        if war.regions:
            fought = replace(fought, units=fallen_back(fought, war, self._ends()))
        if war.has_economy:
            fought = economy.end_of_turn(fought, turn.accounts)
        giving_up = {
            side: _GIVING_UP[Verb(own[WHOLE_SIDE].verb)] for side, own in turn.by_side.items() if WHOLE_SIDE in own
        }
        turn.after = fog.remembering(victory.end_turn(fought, giving_up), self.dice)

    def _start_builds(self) -> None:
        """Pay for each side's build. It is paid before any refit."""
        for side, own in self.turn.by_side.items() if self.war.has_economy else ():
            build = economy.build_of(self.war, side, own[BUILD]) if BUILD in own else None
            self.turn.accounts[side] = Accounts(started=build)
            if build:
                self.builds.append(build)
                self.sides[side] = economy.paying(self.war, self.sides[side], build.make_up)

    def _rest(self, unit: Unit) -> None:
        war, code, side = self.war, unit.code, unit.side
        if war.is_hurt(unit):
            self.turn.recoveries.append(recovery := _recover(war, self.units[code], self.dice))
            self.units[code] = recovery.unit
        if bought := economy.refit_for(war, unit, self.sides[side]):
            bought = bought[: max(0, economy.room_for(self.units.values())[1])]
            self.turn.accounts[side].refits[code] = tuple(bought)
            self.sides[side] = economy.paying(war, self.sides[side], bought)
            self.units[code] = replace(self.units[code], elements=self.units[code].elements + war.fresh(bought))

    def _ends(self) -> dict[str, str]:
        """Return the region that each unit went to, unless it was beaten there."""
        ends = dict(self.deployment.covering)
        for battle in self.turn.battles:
            winner, loser = (battle.attacker, battle.holder) if battle.taken else (battle.holder, battle.attacker)
            ends |= {unit.code: battle.point.region for unit in winner.units}
            for unit in loser.units:
                ends.pop(unit.code, None)
        return ends

    def _scouted(self) -> tuple[tuple[int, str], ...]:
        war = self.war
        done = (
            each.open for each in self.turn.attempts if each.succeeded and each.open.mission is Mission.RECONNAISSANCE
        )
        return tuple(sorted({(war.team_of(each.side), war.points[each.point].region) for each in done if war.fog}))

    def _send_reserves_and_teams(self) -> None:
        turn, deployment = self.turn, self.deployment
        is_open = {(mission.side, mission.point): mission for mission in turn.missions}
        teams, idle = [], []
        for team in deployment.teams:
            wanted = (is_open.get((team.side, code)) for code in self.orders[team.code].targets)
            if mission := next(filter(None, wanted), None):
                teams.append((team, mission))
            else:
                idle.append(team)
        first_waves = {code: waves[0] for code, waves in deployment.waves.items()}
        turn.reserves = assign_reserves(
            self.war, deployment.reserves + idle, self.orders, first_waves, deployment.defenders, deployment.covering
        )

        there = {mission.point: self._everyone_at(mission.point) for _, mission in teams}
        turn.attempts += missions.attempt_missions(self.war, teams, there, self.dice)
        for attempt in turn.attempts:
            self.units |= {unit.code: unit for unit in (attempt.team, attempt.victim) if unit}

    def _standing_at(self, code: str) -> list[Unit]:
        current = (self.units[unit.code] for unit in self.deployment.defenders.get(code, ()))
        return [unit for unit in current if unit.at == code]

    def _sent_to(self, code: str) -> list[Unit]:
        return [self.units[unit] for unit in self.war.units if self.turn.reserves.get(unit) == code]

    def _everyone_at(self, code: str) -> list[Unit]:
        attackers = [self.units[unit.code] for wave in self.deployment.waves.get(code, ()) for unit in wave]
        return [*self._standing_at(code), *self._sent_to(code), *attackers]

    def _bombard(self, code: str) -> set[int]:
        """Carry out the strikes on a point, and return the sides that made them, and their allies."""
        sides = [side for side, own in self.turn.by_side.items() if STRIKES in own and own[STRIKES].targets == (code,)]
        for side in sides:
            result = bombard(self.war, side, self.points[code], self._standing_at(code), self.dice)
            self.turn.bombardments.append(result)
            self.points[code] = result.point
            self.units |= {unit.code: unit for unit in result.units}
        return {ally for side in sides for ally in self.war.members(side)}

    def _fight_over(self, code: str) -> None:
        war, orders, attempts = self.war, self.orders, self.turn.attempts
        standing = self._standing_at(code)
        bombarding = self._bombard(code)
        waves, point = self.deployment.waves.get(code, ()), self.points[code]
        if not waves:
            if not bombarding and point.holder is not None and point.garrison != (full := war.fresh_garrison(point)):
                self.points[code] = replace(point, garrison=full)
            return
        struck = {unit.code: total_atr(war, unit) - total_atr(war, self.units[unit.code]) for unit in standing}
        arriving = self._sent_to(code)
        holders, reserves = self._standing_at(code) + arriving, {unit.code for unit in arriving}
        scouted = missions.succeeded(war, attempts, Mission.RECONNAISSANCE, code)
        for number, wave in enumerate(waves, 1):
            if point.holder is None:
                return
            side = wave[0].side
            attacker = Party(
                side,
                [self.units[unit.code] for unit in wave],
                razing=any(legal.razes(war, orders[unit.code]) for unit in wave),
                bombarded=side in bombarding,
                softened=bool(bombarding - set(war.members(side))),
                reconnoitred=side in scouted,
            )
            holder = Party(
                point.holder,
                holders,
                point.garrison,
                defending=any(orders[unit.code].verb == Verb.DEFEND for unit in holders),
                reserves=reserves,
                bombarded=point.holder in bombarding,
                reconnoitred=point.holder in scouted,
                struck=struck,
            )
            battle = fight(war, point, attacker, holder, self.dice, number, missions.cover_after(war, attempts, point))
            self.turn.battles.append(battle)
            point = self.points[code] = battle.point
            self.units |= battle.units
            holders, reserves, struck = [unit for unit in battle.units.values() if unit.at == code], set(), {}

    def _arrows(self) -> tuple[Arrow, ...]:
        strikes = (Arrow(each.side, ORBIT, each.point.code, False, bombardment=True) for each in self.turn.bombardments)
        attacks = (
            Arrow(unit.side, _origin(self.war.units[unit.code]), battle.point.code, battle.taken)
            for battle in self.turn.battles
            for unit in battle.attacker.units
        )
        return tuple(dict.fromkeys((*strikes, *attacks)))


def _origin(unit: Unit) -> str:
    return unit.region if unit.at == REAR and unit.region else unit.at


def _recover(war: War, unit: Unit, dice: Dice) -> Recovery:
    purpose = f"{unit.code}/recover"
    die = dice.stream(purpose)(6) if unit.readiness < Readiness.FRESH else None
    readiness = Readiness(unit.readiness + 1) if die and die >= RECOVERS_ON else unit.readiness
    mended = war.fresh(element.type for element in unit.elements)
    return Recovery(replace(unit, readiness=readiness, elements=mended), purpose, die)
