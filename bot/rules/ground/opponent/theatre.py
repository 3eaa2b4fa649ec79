"""The map as one team sees it: what each unit can attack or cover, and the way to the front."""

from collections.abc import Mapping
from functools import cached_property

from bot.rules.ground.parts import Unit
from bot.rules.ground.regions import distances, friendly_regions
from bot.rules.ground.war import ORBIT, War


class Theatre:
    def __init__(self, war: War, team: int, priorities: Mapping[str, float]) -> None:
        """Survey the map for a team. `priorities` says how much each point that still stands is worth keeping."""
        self.war, self.team, self.priorities = war, team, priorities
        self.friendly = friendly_regions(war, team)
        self._within: dict[tuple[str, bool], frozenset[str]] = {}

    def within_reach(self, unit: Unit) -> frozenset[str]:
        """Return the points that a unit could get to and attack, whoever holds them."""
        war = self.war
        key = (ORBIT if unit.at == ORBIT else unit.region, unit.at == ORBIT or war.is_cut_off(unit.side))
        if key not in self._within:
            near = {*war.regions, ""} if unit.at == ORBIT else war.around(unit.region)
            points = (point for point in war.points.values() if point.region in near)
            self._within[key] = frozenset(point.code for point in points if point.is_way_in or not key[1])
        return self._within[key]

    @cached_property
    def threatened(self) -> dict[str, list[str]]:
        """The team's points that an enemy could attack this turn, by region."""
        war = self.war
        enemies = (unit for unit in war.units.values() if unit.elements and not war.allied(unit.side, self.team))
        exposed = frozenset[str]().union(*set(map(self.within_reach, enemies)))
        found: dict[str, list[str]] = {}
        for point in war.friendly(self.team):
            if point.code in exposed:
                found.setdefault(point.region, []).append(point.code)
        return found

    @cached_property
    def stakes(self) -> dict[str, float]:
        """How much the team could lose in each region where it is threatened."""
        stakes = dict.fromkeys(self.threatened, 0.0)
        for region, codes in self.threatened.items():
            for code in codes:
                stakes[region] += self.priorities[code]
        return stakes

    def could_cover(self, unit: Unit) -> tuple[str, ...]:
        """List the threatened regions that a unit could cover as a reserve."""
        return tuple(region for region in self.war.around(unit.region) if region in self.threatened)

    def forward(self, unit: Unit) -> str:
        """Return the region to march to for a unit with nothing to do. It stays put once it is beside the enemy."""
        steps = (region for region in self.war.around(unit.region) if region == unit.region or region in self.friendly)
        return min(steps, key=lambda region: max(1, self._from_the_front.get(region, 0)))

    @cached_property
    def _from_the_front(self) -> dict[str, int]:
        war = self.war
        enemies = [team for team in war.teams() if team != self.team]
        wanted = [point for team in enemies for point in war.friendly(team)]
        # An invader, and whoever fights one, has little use for the planet's other points.
        return distances(war, [point.region for point in [point for point in wanted if point.role] or wanted])
