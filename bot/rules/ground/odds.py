"""The chance that an attack succeeds, found by fighting it over and over on throwaway dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.rules.dice.stream import Dice
from bot.rules.ground.battle import Party, fight
from bot.rules.ground.bombardment import bombard
from bot.rules.ground.decision import holder_chance
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.legal import STRIKES, with_defaults
from bot.rules.ground.war import Point, Unit, War
from bot.rules.ground.wording import named
from bot.rules.kind import Orders, Row, Section, View

# Work is counted, not timed, so that the same dice give the same answer. One element in one battle costs 1.
_WORK = 40_000
_A_BATTLE, _A_UNIT = 20, 6
_MOST_TRIALS = 100
_FEW_TRIALS = 10
_STEP = 5
_NOTE = "Reserves and missions are not counted."


@dataclass(frozen=True)
class _Case:
    war: War
    point: Point
    holder: int
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    bombarded: bool

    @property
    def cost(self) -> int:
        strikes = self.war.sides[self.attackers[0].side].strikes * self.bombarded
        units = sum(_A_UNIT + len(unit.elements) for unit in (*self.attackers, *self.defenders))
        return _A_BATTLE + strikes + units + len(self.point.garrison)

    def trial(self, dice: Dice) -> int:
        """Fight the attack once, and return its chance of winning as a percentage.

        The firing is rolled, but the decision's chance is exact, so few trials go a long way.
        """
        war, point, there, side = self.war, self.point, self.defenders, self.attackers[0].side
        if self.bombarded:
            struck = bombard(war, side, point, there, dice)
            point, there = struck.point, [unit for unit in struck.units if unit.at == point.code]
        attacker = Party(side, self.attackers, bombarded=self.bombarded)
        holder = Party(self.holder, there, point.garrison, defending=bool(there))
        battle = fight(war, point, attacker, holder, dice, 1, point.cover)
        if decision := battle.decision:
            return 100 - holder_chance(decision.holder.modifiers, decision.attacker.modifiers)
        return 100 * battle.taken


def attack_odds(war: War, side: int, orders: Orders, dice: Dice) -> View:
    orders = with_defaults(war, side, orders)
    bombarded = orders[STRIKES].targets if STRIKES in orders else ()
    cases: dict[str, list[_Case]] = {}
    for code, (attackers,) in Deployment(war, orders).waves.items():
        point, there = war.points[code], war.units_at(code)
        if point.holder is not None:
            defenses = ([], there) if there else ([],)
            cases[code] = [_Case(war, point, point.holder, attackers, each, code in bombarded) for each in defenses]
    one_of_each = sum(case.cost for pair in cases.values() for case in pair)
    trials = max(1, min(_MOST_TRIALS, _WORK // max(1, one_of_each)))

    sections, left = [], _WORK
    for pair in cases.values():
        rows = []
        for case in pair:
            chance = "too much to work out at once"
            if (cost := case.cost * trials) <= left:
                left -= cost
                chance = _in_words(fmean(case.trial(dice) for _ in range(trials)), rough=trials < _FEW_TRIALS)
            against = f"{named(case.defenders)}, defending" if case.defenders else "the garrison alone"
            rows.append(Row("", f"Against {against}", chance))
        note = f"With your bombardment. {_NOTE}" if pair[0].bombarded else _NOTE
        sections.append(Section(f"{pair[0].point.name}: {named(pair[0].attackers)}", note, tuple(rows)))
    return View(tuple(sections))


def _in_words(percent: float, *, rough: bool) -> str:
    """Put a chance in words. It is never 0% or 100%, as a sample cannot show that something is certain."""
    step = 2 * _STEP if rough else _STEP
    rounded = step * round(percent / step)
    if rounded in (0, 100):
        return f"over {100 - step}%" if rounded else f"under {step}%"
    return f"{'very roughly' if rough else 'about'} {rounded}%"
