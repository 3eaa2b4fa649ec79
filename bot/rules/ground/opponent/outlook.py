"""What a turn would bring one side, if it followed one plan and the others followed theirs."""

from collections.abc import Mapping, Sequence
from math import sqrt

from bot.rules.ground.opponent import model
from bot.rules.ground.opponent.model import Force
from bot.rules.ground.opponent.plans import Plan
from bot.rules.ground.victory import TURNS_IN_A_ROW, score
from bot.rules.ground.war import ORBIT, Aim, Point, Role, War

# Values are in armies: 1 is the worth of an average side's units.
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
_LAST_TURNS = 4
"""The number of last turns over which units lose their worth, as only points count at the limit."""
_DRAW = 0.75
"""How far behind a level score counts as being, so that the opponent plays to win."""
_SCORE_DOUBT = 16
"""The variance that each turn still to come adds to a lead in score."""


class Outlook:
    def __init__(self, war: War, side: int) -> None:
        self.war, self.side = war, side
        self.points = {code: point for code, point in war.points.items() if point.holder is not None}
        self.garrisons = {code: model.garrison_force(war, point.garrison) for code, point in self.points.items()}
        self.skill = [each.leadership + each.tactics for each in war.sides]
        self.ways_in = [point for point in self.points.values() if point.is_way_in]
        self.needed: dict[int, list[Point]] = {index: [] for index in range(len(war.sides))}
        """A planetary side's own points that it still holds, or an invader's objectives."""
        for point in self.points.values():
            if point.role is not Role.LANDING_ZONE and (point.role or point.holder == point.owner):
                self.needed[point.owner].append(point)
        self.fighting = war.fighting()
        self.only_invaded = sum(not war.sides[index].invader for index in self.fighting) == 1
        self.waiting = {index: _share_in_orbit(war, index) for index in self.fighting}
        self.values = {code: self._value(point) for code, point in self.points.items()}
        self.to_come = war.turn_limit - war.turn if war.turn_limit else _LAST_TURNS
        self.scores = {index: score(war, index) for index in self.fighting}
        self.rival = max((index for index in self.fighting if index != side), key=self.scores.__getitem__)

    def _value(self, point: Point) -> float:
        if point.role is Role.LANDING_ZONE:
            return _ANY_POINT
        if point.role:
            return _ANY_POINT + _ALL_OBJECTIVES / len(self.needed[point.owner])
        value = _ANY_POINT + _ALL_OWN_POINTS / (len(self.needed[point.owner]) + (point.holder != point.owner))
        return value * _SIDESHOW if self.only_invaded else value

    def appeal(self, side: int) -> dict[str, float]:
        """Make a first guess at how good a target each point is for the side."""
        return {
            code: (self.values[code] + self._is_key(point, side) * _BEACHHEAD) / (3 + point.cover)
            for code, point in self.points.items()
            if point.holder != side
        }

    def _is_key(self, point: Point, side: int) -> bool:
        return point.is_way_in and (point.holder == point.owner or self.war.is_cut_off(side))

    def price_of_worth(self, own: float, others: float) -> float:
        """Return what one unit of worth counts for against points, given the worth of the armies."""
        war = self.war
        left = min(_LAST_TURNS, self.to_come + 0.2)
        price = left / _LAST_TURNS * len(self.fighting) / max(1.0, own + others)
        lead = (own - others) / max(1.0, own + others)
        beyond = max(0.0, abs(lead) - _DECIDED)
        if war.sides[self.side].invader:
            price /= 1 + _IMPATIENCE * (war.turn - 1)
            if -_HOPELESS < lead < 0 and not war.is_cut_off(self.side):
                return price * _OUTMATCHED
        elif self.only_invaded:
            price, beyond = price * _PATIENCE, max(0.0, lead)
        return price / (1 + _BOLDNESS * beyond * beyond)

    def judge(self, own: Plan, others: Sequence[Plan], price: float) -> float:
        """Return the value to this side of a turn with these plans. Battles between two other sides are left out."""
        worth = own.rest
        value = 0.0
        changes: dict[str, tuple[int, float]] = {}
        unanswered = dict(own.attacks)
        for other in others:
            worth -= other.rest
            for sign, attacker, holder in ((1, own, other), (-1, other, own)):
                fronts = [code for code in attacker.attacks if self.points[code].holder == holder.side]
                gained, chances = self._fight(attacker, holder, fronts)
                worth += sign * gained
                for code, taken in chances.items():
                    value += sign * taken * self.values[code]
                    changes[code] = (attacker.side, taken)
                    unanswered.pop(code, None)
        for code, force in unanswered.items():
            # No plan answers this attack, as the point has only a beaten side's garrison.
            taken, kept = model.battle(force, self.garrisons[code], self.skill[own.side])
            worth += kept - force.worth
            value += taken * _ANY_POINT
            changes[code] = (own.side, taken)
        for side in self.fighting:
            value += self._standing(side, changes) * (1 if side == self.side else -1)
        if self.to_come < _LAST_TURNS:
            value += self._at_the_limit(changes)
        return value + worth * price

    def _at_the_limit(self, changes: Mapping[str, tuple[int, float]]) -> float:
        """Value the lead in score as the turn limit nears.

        Any lead in score wins, so the side ahead plays safe and the side behind gambles.
        """
        signs: dict[int | None, int] = {self.side: 1, self.rival: -1}
        lead: float = self.scores[self.side] - self.scores[self.rival] - _DRAW
        doubt: float = 1 + _SCORE_DOUBT * self.to_come
        for code, (taker, taken) in changes.items():
            point = self.points[code]
            if point.role is not Role.LANDING_ZONE:
                swing = signs.get(taker, 0) * (1 if point.aim is Aim.DESTROY else 2) - signs.get(point.holder, 0) * 2
                lead += swing * taken
                doubt += swing * swing * taken * (1 - taken)
        return _THE_WAR * lead / sqrt(lead * lead + doubt) / (1 + self.to_come)

    def _fight(self, attacker: Plan, holder: Plan, fronts: Sequence[str]) -> tuple[float, dict[str, float]]:
        """Return the worth that the attacker gains on the holder, and its chance at each point."""
        gained, strikes = 0.0, self.war.sides[attacker.side].strikes
        if attacker.bombards in holder.standing and attacker.bombards not in fronts:
            there = holder.standing[attacker.bombards].plus(self.garrisons[attacker.bombards])
            gained += there.worth - model.bombarded(there, strikes).worth
        if not fronts:
            return gained, {}
        attacking, holding, leads = {}, {}, {}
        for code in fronts:
            force, there, cover = attacker.attacks[code], self.garrisons[code], self.points[code].cover
            if defended := holder.standing.get(code):
                there = there.plus(defended)
            gained += there.worth - force.worth
            if code == attacker.bombards:
                there = model.bombarded(there, strikes)
            if code in attacker.landings:
                force, there = model.exchange(force, there)
            attacking[code], holding[code] = force, there
            leads[code] = self.skill[attacker.side] - self.skill[holder.side] - (cover + 1 if defended else cover // 2)

        def gain(code: str, reserve: Force) -> float:
            against, held, lead = attacking[code].strength, holding[code].strength, leads[code]
            return model.chance(against, held, lead) - model.chance(against, held + reserve.strength, lead)

        first = max(fronts, key=self.priority) if holder.massed else fronts[0] if len(fronts) == 1 else None
        for reserve in holder.reserves:
            code = first or max(fronts, key=lambda code: gain(code, reserve))
            holding[code] = holding[code].plus(reserve)
            gained += reserve.worth
        chances = {}
        for code in fronts:
            chances[code], kept = model.battle(attacking[code], holding[code], leads[code])
            gained += kept
        return gained, chances

    def priority(self, code: str) -> float:
        point = self.points[code]
        return self.values[code] + _BEACHHEAD * (point.is_way_in and point.holder == point.owner)

    def _standing(self, side: int, changes: Mapping[str, tuple[int, float]]) -> float:
        """Return what the side's points are worth as a whole, beyond their values one by one."""

        def holds(point: Point) -> float:
            taker, taken = changes.get(point.code, (None, 0.0))
            return 1 - taken if point.holder == side else taken if taker == side else 0.0

        def none_of(points: Sequence[Point]) -> float:
            product = 1.0
            for point in points:
                if not (product := product * (1 - holds(point))):
                    break
            return product

        state = self.war.sides[side]
        if not state.invader:
            return -_THE_WAR * none_of(self.needed[side])
        conquest = beachhead = 1 - none_of(self.ways_in)
        for point in self.needed[side]:
            if not (conquest := conquest * holds(point)):
                break
        last_chance = state.turns_without_point == TURNS_IN_A_ROW - 1
        winning = state.turns_with_objectives == TURNS_IN_A_ROW - 1
        to_conquer = _THE_WAR if winning else _A_TURN_OF_CONQUEST * (1 + state.turns_with_objectives)
        to_land = _THE_WAR if last_chance else _BEACHHEAD * (1 + state.turns_without_point)
        kept = 1 - none_of([point for point in self.ways_in if point.holder == side])
        return to_land * beachhead + to_conquer * conquest + self.waiting[side] * kept


def _share_in_orbit(war: War, side: int) -> float:
    """Return the share of its army that a side can bring down by keeping a beachhead for the whole turn."""
    units = war.units_of(side)
    above = sum(len(unit.elements if unit.at == ORBIT else unit.aloft) for unit in units)
    return above / max(1, sum(len(unit.elements) + len(unit.aloft) for unit in units))
