"""Where the score is heading: how long the war has left, and who would win it if no point changed hands."""

from collections.abc import Mapping
from math import sqrt

from bot.rules.ground.parts import Aim, Role
from bot.rules.ground.victory import banked, score
from bot.rules.ground.war import War

LAST_TURNS = 4
"""The number of last turns over which units lose their worth, as only the score counts at the end."""
_DRAW = 0.75
"""How far behind a level score counts as being, so that the computer plays to win."""
_SCORE_DOUBT = 16
"""The variance that each turn still to come adds to a lead in score, where a point counts for 2."""
_NO_END_IN_SIGHT = 12


class Race:
    def __init__(self, war: War, team: int) -> None:
        self.war, self.team = war, team
        rates = {each: sum(point.value for point in war.friendly(each)) for each in war.teams()}
        self.to_come = war.turn_limit - war.turn if war.turn_limit else _NO_END_IN_SIGHT
        """The turns that will follow this one."""
        needs = [(war.score_to_win - banked(war, each) - 1) // rate for each, rate in rates.items() if rate]
        self.at_the_limit = not (war.score_to_win and needs and min(needs) <= self.to_come)
        if not self.at_the_limit:
            self.to_come = max(0, min(needs))
        turns, so_far = self.to_come + 1, score if self.at_the_limit else banked
        ends = {each: so_far(war, each) + rate * turns for each, rate in rates.items()}
        self.rival = max((each for each in ends if each != team), key=ends.__getitem__)
        self.lead = ends[team] - ends[self.rival]
        self.counts = {
            code: point.value * turns + 2 * (self.at_the_limit and point.role is not Role.LANDING_ZONE)
            for code, point in war.points.items()
            if point.holder is not None
        }
        """What holding each point from now on would add to a score."""
        counted = [count for count in self.counts.values() if count] or [2]
        self.usual = sum(counted) / len(counted)

    def standing(self, changes: Mapping[str, tuple[int, float]]) -> float:
        """Value the lead in score, from -1 to 1, after some points may have changed hands.

        Any lead wins, so the team ahead plays safe and the team behind gambles.
        """
        war, signs = self.war, {self.team: 1, self.rival: -1}
        lead: float = self.lead - _DRAW
        doubt: float = 1 + _SCORE_DOUBT * self.to_come * self.usual * self.usual / 4
        for code, (taker, taken) in changes.items():
            point, count = war.points[code], self.counts[code]
            if count and point.holder is not None:
                gain = int(self.at_the_limit) if point.aim is Aim.DESTROY else count
                swing = signs.get(taker, 0) * gain - signs.get(war.team_of(point.holder), 0) * count
                lead += swing * taken
                doubt += swing * swing * taken * (1 - taken)
        return lead / sqrt(lead * lead + doubt)
