"""A turn's missions, bombardments and battles. At the table it can stop for results, and go on in a later window."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.rules.dice.stream import Dice
from bot.rules.ground import legal, missions, sheets
from bot.rules.ground.battle import Battle, Party, fight, settle, total_atr
from bot.rules.ground.bombardment import Bombardment, bombard
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.losses import SUCCESS
from bot.rules.ground.missions import Attempt
from bot.rules.ground.parts import Mission, Unit
from bot.rules.ground.pauses import Fought, Offer, OpenMission, Table
from bot.rules.ground.reserves import assign_reserves
from bot.rules.ground.war import ORBIT, REAR, War, number_in
from bot.rules.kind import Orders
from bot.rules.optional import ROLL


class Fighting:
    """Fights a turn's missions, bombardments and battles, from wherever an earlier window left off.

    `units` and `points` are as they stand at each moment, and `war` is as the turn began.
    With `can_wait`, whatever has no result is offered to the table. Otherwise it is rolled.
    """

    def __init__(
        self,
        war: War,
        by_side: Mapping[int, Orders],
        deployment: Deployment,
        open_missions: Sequence[OpenMission],
        dice: Dice,
        results: Orders,
        *,
        can_wait: bool,
    ) -> None:
        self.war, self.deployment, self.orders = war, deployment, deployment.orders
        self.dice, self.results, self.can_wait = dice, results, can_wait
        self.striking: dict[str, list[int]] = {}
        for side, own in by_side.items():
            for code in own[STRIKES].targets if STRIKES in own else ():
                self.striking.setdefault(code, []).append(side)
        self.points, self.units = dict(war.points), dict(war.units)
        for code, order in self.orders.items():
            if order.verb != Verb.DEFEND and self.units[code].at not in (REAR, ORBIT):
                self.units[code] = replace(self.units[code], at=REAR)
        for waves in deployment.waves.values():
            self.units |= {unit.code: unit for wave in waves for unit in wave if unit.at == ORBIT}
        self.teams, idle = self._teams(open_missions)
        self.attempts: list[Attempt] = []
        self.bombardments: list[Bombardment] = []
        self.battles: list[Battle] = []
        self._offers: list[Offer] = []
        so_far = war.table or Table((), self._reserves(idle))
        self.reserves, self._tried = so_far.reserves, dict(so_far.attempts)
        self._bombarded, self._fought = list(so_far.bombarded), list(so_far.fought)
        # A moderator may have changed names and terrain since.
        self.units |= {code: replace(unit, name=war.units[code].name) for code, unit in so_far.units.items()}
        for code, point in so_far.points.items():
            self.points[code] = replace(
                war.points[code],
                holder=point.holder,
                garrison=point.garrison,
                razed_by=point.razed_by,
                double_garrison=point.double_garrison,
            )

    def fight(self) -> Table | None:
        """Settle all that can be. Returns how far it got, if anything still waits for its result."""
        for team, mission in self.teams:
            if team.code not in self._tried:
                self._attempt(team, mission)
        held_up = {offer.point for offer in self._offers}
        for code in self.deployment.waves:
            if code not in held_up:
                self._fight_over(code)
        if self._offers:
            return self._so_far()
        for code, point in self.points.items():
            if code in self.striking:
                self._bombard(code)
            elif code not in self.deployment.waves and point.holder is not None:
                full = self.war.fresh_garrison(point)
                self.points[code] = point if point.garrison == full else replace(point, garrison=full)
        return None

    @property
    def successes(self) -> list[OpenMission]:
        return [mission for team, mission in self.teams if self._tried.get(team.code)]

    def all_battles(self) -> list[Battle]:
        """List the turn's battles so far, in the order of their points."""
        earlier = list(map(self._recalled, self.war.table.fought if self.war.table else ()))
        return sorted((*earlier, *self.battles), key=lambda battle: number_in(battle.point.code))

    def _recalled(self, fought: Fought) -> Battle:
        attackers, holders = ([self.units[code] for code in codes] for codes in fought.units)
        parties = Party(fought.sides[0], attackers, razing=fought.razing), Party(fought.sides[1], holders)
        units = {unit.code: unit for unit in (*attackers, *holders)}
        return Battle(*parties, 0, (), None, fought.taken, (0, 0), self.points[fought.point], units)

    def _so_far(self) -> Table:
        war = self.war
        return Table(
            offers=tuple(self._offers),
            reserves=self.reserves,
            covering=self.deployment.covering,
            units={code: unit for code, unit in self.units.items() if unit != war.units[code]},
            points={code: point for code, point in self.points.items() if point != war.points[code]},
            attempts=self._tried,
            bombarded=tuple(self._bombarded),
            fought=tuple(self._fought),
        )

    def _teams(self, open_missions: Sequence[OpenMission]) -> tuple[list[tuple[Unit, OpenMission]], list[Unit]]:
        """Return the special forces that have a mission, each with it, and those that found none."""
        is_open = {(mission.side, mission.point): mission for mission in open_missions}
        teams, idle = [], []
        for team in self.deployment.teams:
            wanted = (is_open.get((team.side, code)) for code in self.orders[team.code].targets)
            if mission := next(filter(None, wanted), None):
                teams.append((team, mission))
            else:
                idle.append(team)
        return teams, idle

    def _reserves(self, idle: list[Unit]) -> dict[str, str]:
        placed = self.deployment
        first_waves = {code: waves[0] for code, waves in placed.waves.items()}
        return assign_reserves(
            self.war, placed.reserves + idle, self.orders, first_waves, placed.defenders, placed.covering
        )

    def _attempt(self, team: Unit, mission: OpenMission) -> None:
        war, code, key = self.war, mission.point, f"{team.code}/mission"
        attackers = [self.units[unit.code] for wave in self.deployment.waves.get(code, ()) for unit in wave]
        everyone = (*self._standing_at(code), *self._sent_to(code), *attackers)
        enemies = [unit for unit in everyone if not war.allied(unit.side, team.side)]
        result = self.results.get(key)
        # Under fog, asking the enemy to confirm a result would show them the team.
        if result is None and self.can_wait and not war.fog:
            self._offers.append(sheets.of_mission(war, key, team, mission, enemies, holds_up=bool(attackers)))
            return
        if result is None or result.verb == ROLL:
            attempt = missions.roll_attempt(war, team, mission, (each for _, each in self.teams), self.dice)
        else:
            attempt = Attempt(mission, team, result.verb == SUCCESS)
        self.attempts.append(attempt := missions.with_effects(war, attempt, enemies))
        self._tried[team.code] = attempt.succeeded
        self.units |= {unit.code: unit for unit in (attempt.team, attempt.victim) if unit}

    def _standing_at(self, code: str) -> list[Unit]:
        current = (self.units[unit.code] for unit in self.deployment.defenders.get(code, ()))
        return [unit for unit in current if unit.at == code]

    def _sent_to(self, code: str) -> list[Unit]:
        return [self.units[unit] for unit in self.war.units if self.reserves.get(unit) == code]

    def _bombard(self, code: str) -> None:
        if code not in self.striking or code in self._bombarded:
            return
        self._bombarded.append(code)
        for side in self.striking[code]:
            result = bombard(self.war, side, self.points[code], self._standing_at(code), self.dice)
            self.bombardments.append(result)
            self.points[code] = result.point
            self.units |= {unit.code: unit for unit in result.units}

    def _fight_over(self, code: str) -> None:
        war, waves = self.war, self.deployment.waves[code]
        self._bombard(code)
        for number in range(sum(each.point == code for each in self._fought) + 1, len(waves) + 1):
            point, key = self.points[code], f"{code}/{number}"
            if point.holder is None:
                return
            attacker, holder = self._parties(code, point.holder, waves[number - 1])
            cover, result = missions.cover_after(war, self.successes, point), self.results.get(key)
            if result is None and self.can_wait and (holder.units or holder.garrison):
                self._offers.append(
                    sheets.of_battle(war, key, point, attacker, holder, cover, holds_up=number < len(waves))
                )
                return
            if result is None or result.verb == ROLL:
                battle = fight(war, point, attacker, holder, self.dice, number, cover)
            else:
                battle = settle(war, point, attacker, holder, result, cover)
            self.battles.append(battle)
            self.points[code] = battle.point
            self.units |= battle.units
            codes = tuple(unit.code for unit in attacker.units), tuple(unit.code for unit in holder.units)
            self._fought.append(Fought(code, (attacker.side, holder.side), codes, battle.taken, attacker.razing))

    def _parties(self, code: str, holder: int, wave: Sequence[Unit]) -> tuple[Party, Party]:
        """Draw up a point's next attacker, and whoever is left to meet it."""
        war, orders, side = self.war, self.orders, wave[0].side
        bombarding = {ally for striker in self.striking.get(code, ()) for ally in war.members(striker)}
        scouted = missions.succeeded(war, self.successes, Mission.RECONNAISSANCE, code)
        arriving, struck = list[Unit](), dict[str, int]()
        if last := next((each for each in reversed(self._fought) if each.point == code), None):
            winners = last.units[0] if last.taken else last.units[1]
            holders = [self.units[unit] for unit in winners if self.units[unit].at == code]
        else:
            arriving = self._sent_to(code)
            holders = self._standing_at(code) + arriving
            for unit in self.deployment.defenders.get(code, ()) if bombarding else ():
                struck[unit.code] = total_atr(war, unit) - total_atr(war, self.units[unit.code])
        attacking = Party(
            side,
            [self.units[unit.code] for unit in wave],
            razing=any(legal.razes(war, orders[unit.code]) for unit in wave),
            bombarded=side in bombarding,
            softened=bool(bombarding - set(war.members(side))),
            reconnoitred=side in scouted,
        )
        holding = Party(
            holder,
            holders,
            self.points[code].garrison,
            defending=any(orders[unit.code].verb == Verb.DEFEND for unit in holders),
            reserves={unit.code for unit in arriving},
            bombarded=holder in bombarding,
            reconnoitred=holder in scouted,
            struck=struck,
        )
        return attacking, holding
