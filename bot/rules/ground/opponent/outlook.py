"""What a turn would bring one team, if it followed one plan and the others followed theirs."""

from collections.abc import Mapping, Sequence
from functools import cache

from bot.rules.ground.opponent import model
from bot.rules.ground.opponent.model import Force
from bot.rules.ground.opponent.plans import Plan
from bot.rules.ground.opponent.race import LAST_TURNS, Race
from bot.rules.ground.parts import Defeat, Point, Role
from bot.rules.ground.victory import TURNS_IN_A_ROW
from bot.rules.ground.war import ORBIT, War

# Values are in armies: 1 is the worth of an average team's units.
_ANY_POINT = 0.03
_ALL_OWN_POINTS = 0.4
_SIDESHOW = 0.2
"""How much a planet's own points count while its only enemies are invaders, who have a shorter way to win."""
_ALL_OBJECTIVES = 0.2
_BEACHHEAD = 0.3
_A_TURN_OF_CONQUEST = 0.2
_THE_WAR = 1.0
_IMPATIENCE = 0.35
"""How much an invader's points gain on its units each turn. A planet that hurried so would only waste its army."""
_OUTMATCHED = 3.0
"""How much more a weaker invader guards its units, while it waits for the enemy's mistakes."""
_HOPELESS = 0.4
"""How far behind an invader must be, as a share of all the armies, to stop waiting and gamble."""
_PATIENCE = 4.0
"""How much more a planet guards its units when it faces only invaders, as time is on its side."""
_BOLDNESS = 3000
"""How fast a side grows willing to spend its units.

A planet that faces only invaders does so once it is the stronger, to finish the war.
"""
_DECIDED = 0.18
"""How far ahead or behind any other side must be before it grows bold."""
_ALL_VALUES = 1.6
"""What all the points' values are worth together. Each point has its share."""
_TURNS_OF_INCOME = 6
_UNCLAIMED = 0.7
"""How much of a point's worth is gained by taking it from nobody, as no enemy loses it."""
_URGENCY = 0.5
"""How much less a team guards its units for each usual point by which it is heading for defeat on score."""


class Outlook:
    def __init__(self, war: War, team: int) -> None:
        self.war, self.team = war, team
        self.points = {code: point for code, point in war.points.items() if point.holder is not None}
        self.holders = {code: war.team_of(point.holder or 0) for code, point in self.points.items()}
        self.neutral = {code for code, holder in self.holders.items() if war.sides[holder].defeat is Defeat.NEUTRAL}
        forces = {each: model.garrison_force(war, each) for each in {point.garrison for point in self.points.values()}}
        self.garrisons = {code: forces[point.garrison] for code, point in self.points.items()}
        self.skill = [each.leadership + each.tactics for each in war.sides]
        self.ways_in = [point for point in self.points.values() if point.is_way_in]
        self.leaders = {war.team_of(side): war.sides[side] for side in reversed(war.fighting())}
        """Each team's first side that is still fighting, whose way of winning is taken for the team's."""
        self.fighting = war.teams()
        self.needed: dict[int, list[Point]] = {index: [] for index in range(len(war.sides))}
        """A planetary team's own points that it still holds, or an invader's objectives."""
        for code, point in self.points.items():
            owner = war.team_of(point.owner)
            if point.role is not Role.LANDING_ZONE and (point.role or self.holders[code] == owner):
                self.needed[owner].append(point)
        self.only_invaded = sum(not leader.invader for leader in self.leaders.values()) == 1
        self.waiting = {index: _share_in_orbit(war, index) for index in self.fighting if self.leaders[index].invader}
        self._battle = cache(model.battle)
        self.race = Race(war, team)
        self.all_values = sum(point.value for point in self.points.values())
        prices = (war.element_types[each.type].price for unit in war.units.values() for each in unit.elements)
        self.an_army = max(1, sum(prices) // len(self.fighting)) if war.has_economy else 1
        self.values = {code: self._value(point) + self._yield(point) for code, point in self.points.items()}
        self.priorities = {
            code: self.values[code] + _BEACHHEAD * (point.is_way_in and war.allied(point.holder, point.owner))
            for code, point in self.points.items()
        }

    def _value(self, point: Point) -> float:
        """Return what a point is worth as a step towards beating its owner, or towards a conquest."""
        if point.role is Role.LANDING_ZONE or self.war.sides[point.owner].defeat is Defeat.NEUTRAL:
            return _ANY_POINT
        owner = self.war.team_of(point.owner)
        if point.role:
            return _ANY_POINT + _ALL_OBJECTIVES / len(self.needed[owner])
        value = _ANY_POINT + _ALL_OWN_POINTS / (len(self.needed[owner]) + (self.holders[point.code] != owner))
        return value * _SIDESHOW if self.only_invaded else value

    def _yield(self, point: Point) -> float:
        """Return what a point is worth for the score and the income that it brings."""
        scoring = _ALL_VALUES * point.value / max(1, self.all_values)
        earning = point.income * min(_TURNS_OF_INCOME, max(0, self.race.to_come - 1)) / self.an_army
        return scoring * (_SIDESHOW if self.only_invaded else 1) + min(earning, _THE_WAR)

    def appeal(self, team: int) -> dict[str, float]:
        """Make a first guess at how good a target each point is for the team."""
        return {
            code: (self.values[code] + self._is_key(point, team) * _BEACHHEAD) / (3 + point.cover)
            for code, point in self.points.items()
            if self.holders[code] != team
        }

    def _is_key(self, point: Point, team: int) -> bool:
        return point.is_way_in and (self.war.allied(point.holder, point.owner) or self.war.is_cut_off(team))

    def price_of_worth(self, own: float, others: float) -> float:
        """Return what one unit of worth counts for against points, given the worth of the armies."""
        war, race = self.war, self.race
        if war.seen_by is not None:
            # An enemy that seems weak under fog is more likely out of sight.
            others = max(others, own * (1 - _DECIDED))
        left = min(LAST_TURNS, race.to_come + 0.2)
        price = left / LAST_TURNS * len(self.fighting) / max(1.0, own + others)
        lead = (own - others) / max(1.0, own + others)
        beyond = max(0.0, abs(lead) - _DECIDED)
        if self.leaders[self.team].invader:
            price /= 1 + _IMPATIENCE * (war.turn - 1)
            # Where the score runs, waiting only loses it.
            if -_HOPELESS < lead < 0 and not war.is_cut_off(self.team) and not self.all_values:
                return price * _OUTMATCHED
        elif self.only_invaded:
            price, beyond = price * _PATIENCE, max(0.0, lead)
        elif self.all_values:
            price /= 1 + _URGENCY * max(0, -race.lead) / race.usual
            if lead < 0 and len(self.fighting) == 2:
                # The weaker of two can rebuild while the score runs, so only the score may hurry it.
                beyond = 0.0
        return price / (1 + _BOLDNESS * beyond * beyond)

    def judge(self, own: Plan, others: Sequence[Plan], price: float) -> float:
        """Return the value to this team of a turn with these plans. Battles between two other teams are left out."""
        worth = own.rest
        value = 0.0
        changes: dict[str, tuple[int, float]] = {}
        unanswered, holders = dict(own.attacks), self.holders
        for other in others:
            worth -= other.rest
            for sign, attacker, holder in ((1, own, other), (-1, other, own)):
                fronts = [code for code in attacker.attacks if holders[code] == holder.team]
                gained, chances = self._fight(attacker, holder, fronts)
                worth += sign * gained
                for code, taken in chances.items():
                    value += sign * taken * self.values[code]
                    changes[code] = (attacker.team, taken)
                    unanswered.pop(code, None)
        for code, force in unanswered.items():
            # The point is neutral or a beaten side's, so it has only its garrison, and whoever else comes for it.
            there, lead, prize = self.garrisons[code], self.skill[own.team], _ANY_POINT
            if code in self.neutral or self.points[code].value:
                lead, prize = lead - self.points[code].cover // 2, self.values[code] * _UNCLAIMED
                if rivals := [other.attacks[code] for other in others if code in other.attacks]:
                    there, prize = max(there, *rivals), self.values[code]
            taken, kept = model.battle(force, there, lead)
            worth += kept - force.worth + there.worth
            value += taken * prize
            changes[code] = (own.team, taken)
        for other in others if self.neutral else ():
            for code in other.attacks:
                value -= (code in self.neutral) * self.values[code] * _UNCLAIMED
        standings = {team: self._standing(team, changes) for team in self.fighting}
        # Armies that race past each other can both lose their last point, and that is no win.
        survives = 1 + standings[self.team] / _THE_WAR if self.all_values and not self.waiting else 1
        for team, standing in standings.items():
            value += standing * (1 if team == self.team else -survives)
        if self.race.to_come < LAST_TURNS:
            value += _THE_WAR * self.race.standing(changes) / (1 + self.race.to_come)
        return value + worth * price

    def _fight(self, attacker: Plan, holder: Plan, fronts: Sequence[str]) -> tuple[float, dict[str, float]]:
        """Return the worth that the attacker gains on the holder, and its chance at each point."""
        gained, strikes = 0.0, attacker.strikes
        if attacker.bombards in holder.standing and attacker.bombards not in fronts:
            there = holder.standing[attacker.bombards].plus(self.garrisons[attacker.bombards])
            gained += there.worth - model.bombarded(there, strikes).worth
        if not fronts:
            return gained, {}
        attacking, holding, leads = {}, {}, {}
        by_region: dict[str, list[str]] = {}
        for code in fronts:
            force, there, point = attacker.attacks[code], self.garrisons[code], self.points[code]
            if defended := holder.standing.get(code):
                there = there.plus(defended)
            gained += there.worth - force.worth
            if code == attacker.bombards:
                there = model.bombarded(there, strikes)
            if code in attacker.landings:
                force, there = model.exchange(force, there)
            attacking[code], holding[code] = force, there
            ground = point.cover + 1 if defended else point.cover // 2
            leads[code] = self.skill[attacker.team] - self.skill[point.holder or 0] - ground
            by_region.setdefault(point.region, []).append(code)

        def gain(code: str, reserve: Force) -> float:
            against, held, lead = attacking[code].strength, holding[code].strength, leads[code]
            return model.chance(against, held, lead) - model.chance(against, held + reserve.strength, lead)

        for region, near in by_region.items():
            first = near[0] if len(near) == 1 else max(near, key=self.priorities.__getitem__) if holder.massed else None
            for reserve in holder.reserves.get(region, ()):
                code = first or max(near, key=lambda code: gain(code, reserve))
                holding[code] = holding[code].plus(reserve)
                gained += reserve.worth
        chances = {}
        for code in fronts:
            chances[code], kept = self._battle(attacking[code], holding[code], leads[code])
            gained += kept
        return gained, chances

    def _standing(self, team: int, changes: Mapping[str, tuple[int, float]]) -> float:
        """Return what the team's points are worth as a whole, beyond their values one by one."""
        state, holders = self.leaders[team], self.holders
        if not state.invader and len(changes) < len(self.needed[team]):
            # It cannot lose them all this turn.
            return 0.0

        def holds(point: Point) -> float:
            taker, taken = changes.get(point.code, (None, 0.0))
            return 1 - taken if holders[point.code] == team else taken if taker == team else 0.0

        def none_of(points: Sequence[Point]) -> float:
            product = 1.0
            for point in points:
                if not (product := product * (1 - holds(point))):
                    break
            return product

        if not state.invader:
            return -_THE_WAR * none_of(self.needed[team])
        conquest = beachhead = 1 - none_of(self.ways_in)
        for point in self.needed[team]:
            if not (conquest := conquest * holds(point)):
                break
        last_chance = state.turns_without_point == TURNS_IN_A_ROW - 1
        winning = state.turns_with_objectives == TURNS_IN_A_ROW - 1
        to_conquer = _THE_WAR if winning else _A_TURN_OF_CONQUEST * (1 + state.turns_with_objectives)
        to_land = _THE_WAR if last_chance else _BEACHHEAD * (1 + state.turns_without_point)
        waiting = self.waiting[team]
        kept = waiting and 1 - none_of([point for point in self.ways_in if holders[point.code] == team])
        return to_land * beachhead + to_conquer * conquest + waiting * kept


def _share_in_orbit(war: War, team: int) -> float:
    """Return the share of its army that a team can bring down by keeping a beachhead for the whole turn."""
    units = [unit for side in war.members(team) for unit in war.units_of(side)]
    above = sum(len(unit.elements if unit.at == ORBIT else unit.aloft) for unit in units)
    return above / max(1, sum(len(unit.elements) + len(unit.aloft) for unit in units))
