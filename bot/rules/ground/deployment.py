"""Where the orders put everyone, before a die is rolled: who attacks what, who stands, and who is free to be sent."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.ground.landings import Lift
from bot.rules.ground.legal import ATTACKS, Verb
from bot.rules.ground.war import ORBIT, Unit, War
from bot.rules.kind import Order, Orders


class Deployment:
    def __init__(self, war: War, orders: Orders) -> None:
        self.war = war
        self._orders = orders
        self.lift = Lift(war)
        self.defenders: dict[str, list[Unit]] = defaultdict(list)
        self.reserves: list[Unit] = []
        self.teams: list[Unit] = []
        self.left_in_orbit: list[Unit] = []
        """The units that were ordered to attack, but had no lift left for them."""
        attacking: dict[str, dict[int, list[Unit]]] = defaultdict(lambda: defaultdict(list))
        for code, unit in war.units.items():
            order = orders.get(code)
            if order is None:
                continue
            if order.verb in ATTACKS:
                if going := self.lift.lead(unit) if unit.at == ORBIT else unit:
                    attacking[order.targets[0]][unit.side].append(going)
                else:
                    self.left_in_orbit.append(unit)
            elif order.verb == Verb.DEFEND:
                self.defenders[unit.at].append(unit)
            elif order.verb == Verb.RESERVE:
                self.reserves.append(unit)
            elif order.verb == Verb.MISSION:
                self.teams.append(unit)
        self.waves = {
            code: sorted(attacking[code].values(), key=lambda wave: (-war.strength_of(wave), wave[0].side))
            for code in war.points
            if code in attacking
        }
        """The attackers of each point in code order, grouped by side with the strongest side first."""

    def has_work_for(self, side: int, code: str) -> bool:
        """Say whether special forces would find a coming battle or an enemy unit at the point."""
        return code in self.waves or any(unit.side != side for unit in self.defenders.get(code, ()))

    def options(self) -> Iterator[tuple[str, tuple[Order, ...]]]:
        """Yield each unit that could be sent somewhere other than where its list takes it, with all its places."""
        for unit in (*self.reserves, *self.teams):
            attacked = [code for code in self.waves if self.war.points[code].holder == unit.side]
            found = [Order(unit.code, Verb.RESERVE, (code,)) for code in attacked]
            order = self._orders[unit.code]
            if order.verb == Verb.MISSION:
                open_points = [code for code in self.war.points if self.has_work_for(unit.side, code)]
                found = [Order(unit.code, Verb.MISSION, (code,)) for code in open_points] + found
            off_its_list = any(each.verb == Verb.MISSION and each.targets[0] not in order.targets for each in found)
            if len(found) > 1 or off_its_list:
                yield unit.code, tuple(found)
