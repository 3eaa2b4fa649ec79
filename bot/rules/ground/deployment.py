"""Where the orders put everyone, before a die is rolled: who attacks what, who stands, and who is free to be sent."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.ground.landings import Lift
from bot.rules.ground.legal import ATTACKS, Verb
from bot.rules.ground.parts import Unit
from bot.rules.ground.regions import can_reach, covered_by
from bot.rules.ground.war import ORBIT, War
from bot.rules.kind import Order, Orders


class Deployment:
    def __init__(self, war: War, orders: Orders, first: Orders | None = None) -> None:
        """Deploy by these orders. In a staged turn's second window, `first` are those that chose the regions."""
        self.war = war
        self.orders = orders
        self.lift = Lift(war)
        self.defenders: dict[str, list[Unit]] = defaultdict(list)
        self.reserves: list[Unit] = []
        self.teams: list[Unit] = []
        self.left_in_orbit: list[Unit] = []
        """The units that were ordered to attack, but had no lift left for them."""
        self.covering: dict[str, str] = {}
        """The region that each reserve covers. Special forces that find no mission cover their own."""
        attacking: dict[str, dict[int, list[Unit]]] = defaultdict(lambda: defaultdict(list))
        for code, unit in war.units.items():
            order = orders.get(code)
            if order is None:
                continue
            if order.verb in ATTACKS:
                if going := self.lift.lead(unit) if unit.at == ORBIT else unit:
                    attacking[order.targets[0]][war.team_of(unit.side)].append(going)
                else:
                    self.left_in_orbit.append(unit)
            elif order.verb == Verb.DEFEND:
                self.defenders[unit.at].append(unit)
            elif order.verb == Verb.RESERVE:
                self.reserves.append(unit)
            elif order.verb == Verb.MISSION:
                self.teams.append(unit)
            if order.verb in (Verb.RESERVE, Verb.MISSION):
                chosen = (first or orders)[code]
                self.covering[code] = covered_by(war, unit, chosen) if chosen.verb == Verb.RESERVE else unit.region
        self.waves = {
            code: sorted(
                (strongest_first(war, wave) for wave in attacking[code].values()),
                key=lambda wave: (-war.strength_of(wave), wave[0].side),
            )
            for code in war.points
            if code in attacking
        }
        """The attackers of each point in code order, grouped by team with the strongest team first."""

    def can_cover(self, unit: Unit, code: str) -> bool:
        point = self.war.points[code]
        return self.war.allied(point.holder, unit.side) and point.region == self.covering[unit.code]

    def has_work_for(self, side: int, code: str) -> bool:
        """Say whether special forces would find a coming battle or an enemy unit at the point."""
        return code in self.waves or any(not self.war.allied(unit.side, side) for unit in self.defenders.get(code, ()))

    def options(self) -> Iterator[tuple[str, tuple[Order, ...]]]:
        """Yield each unit that could be sent somewhere other than where its list takes it, with all its places."""
        for unit in (*self.reserves, *self.teams):
            attacked = [code for code in self.waves if self.can_cover(unit, code)]
            found = [Order(unit.code, Verb.RESERVE, (code,)) for code in attacked]
            order = self.orders[unit.code]
            if order.verb == Verb.MISSION:
                open_points = [
                    code
                    for code in self.war.points
                    if self.has_work_for(unit.side, code) and can_reach(self.war, unit, code)
                ]
                found = [Order(unit.code, Verb.MISSION, (code,)) for code in open_points] + found
            off_its_list = any(each.verb == Verb.MISSION and each.targets[0] not in order.targets for each in found)
            if len(found) > 1 or off_its_list:
                yield unit.code, tuple(found)


def strongest_first(war: War, wave: list[Unit]) -> list[Unit]:
    """Put the units of a team's strongest side first. That side leads the attack, and takes the point."""
    sides = {unit.side for unit in wave}
    if len(sides) == 1:
        return wave
    strength = {side: war.strength_of(unit for unit in wave if unit.side == side) for side in sides}
    return sorted(wave, key=lambda unit: (-strength[unit.side], unit.side))
