"""The chance that an attack succeeds, found by fighting it over and over on throwaway dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple

from bot.rules.dice.stream import Dice
from bot.rules.ground.battle import Party, fight
from bot.rules.ground.bombardment import bombard
from bot.rules.ground.decision import holder_chance
from bot.rules.ground.deployment import Deployment, strongest_first
from bot.rules.ground.legal import STRIKES, Verb, defaults, objection, with_defaults
from bot.rules.ground.parts import Battles, Point, Unit
from bot.rules.ground.regions import can_reach
from bot.rules.ground.reserves import assign_reserves
from bot.rules.ground.unseen import Unseen, stand_in, unseen_near
from bot.rules.ground.war import ORBIT, War
from bot.rules.ground.wording import named
from bot.rules.kind import Order, Orders, Row, Section, View
from bot.rules.text import chance_in_words, listed

# Work is counted, not timed, so that the same dice give the same answer. One element in one battle costs 1.
_WORK = 20_000
"""The most work for the likely cases, and as much again for the others."""
_A_BATTLE, _A_UNIT = 20, 6
_MOST_TRIALS = 100
_FEW_TRIALS = 10
_LANDING = "A landing takes an extra round of fire, in which all but marines fire weakly."
_NOTE = "Likely means that the enemy keeps to its default orders, but it may send more. Missions are not counted."
_GUESS = "The guess spreads them evenly over their points there. Missions are not counted."


class _Outcome(NamedTuple):
    chance: str
    loss: int | None


@dataclass(frozen=True)
class _Case:
    war: War
    point: Point
    holder: int
    attackers: Sequence[Unit]
    bombarded: bool
    defenders: Sequence[Unit] = ()
    reserves: Sequence[Unit] = ()
    allies: Sequence[Unit] = ()
    unseen: Unseen = field(default_factory=Unseen)

    @property
    def key(self) -> tuple[str, ...]:
        """Name who fights where, which is the same for two cases only if they are one battle."""
        return (self.point.code, *(unit.code for unit in (*self.defenders, *self.reserves, *self.allies)))

    @property
    def opposition(self) -> str:
        parts = [f"{self._named(self.defenders)} defending"] if self.defenders else []
        parts += [f"{self._named(self.reserves)} reinforcing"] if self.reserves else []
        return ", and ".join(parts) or "the garrison alone"

    def _named(self, units: Sequence[Unit]) -> str:
        seen = [unit for unit in units if unit.code in self.war.units]
        stand_ins = [unit.name for unit in units if unit.code not in self.war.units]
        return listed([named(seen), *stand_ins] if seen else stand_ins, "with")

    @property
    def cost(self) -> int:
        strikes = self.war.sides[self.attackers[0].side].strikes * self.bombarded
        units = sum(
            _A_UNIT + len(unit.elements) for unit in (*self.attackers, *self.allies, *self.defenders, *self.reserves)
        )
        return _A_BATTLE + strikes + units + len(self.point.garrison)

    def trial(self, dice: Dice) -> tuple[int, int]:
        """Fight the attack once. Returns its chance of winning, and the strength that it lost to fire, as percentages.

        The firing is rolled, but the decision's chance is exact, so few trials go a long way.
        """
        war, point, there, side = self.war, self.point, self.defenders, self.attackers[0].side
        if self.bombarded:
            struck = bombard(war, side, point, there, dice)
            point, there = struck.point, [unit for unit in struck.units if unit.at == point.code]
        wave = strongest_first(war, [*self.attackers, *self.allies])
        attacker = Party(wave[0].side, wave, bombarded=self.bombarded)
        arriving = {unit.code for unit in self.reserves}
        holder = Party(self.holder, [*there, *self.reserves], point.garrison, defending=bool(there), reserves=arriving)
        battle = fight(war, point, attacker, holder, dice, 1, point.cover)
        left = (replace(unit, elements=battle.units[unit.code].elements[: len(unit.elements)]) for unit in wave)
        lost = max(0, 100 - 100 * war.strength_of(left) // war.strength_of(wave))
        if decision := battle.decision:
            return 100 - holder_chance(decision.holder.modifiers, decision.attacker.modifiers), lost
        return 100 * battle.taken, lost


def attack_odds(war: War, side: int, orders: Orders, dice: Dice) -> View:
    likely = list(_likely_cases(war, side, with_defaults(war, side, orders)))
    others = [dict(_other_cases(case)) for case in likely]
    chances = _chances(likely, dice)
    chances |= _chances([case for each in others for case in each.values() if case.key not in chances], dice)
    sections = []
    for first, rest in zip(likely, others, strict=True):
        lead = "At a guess" if first.unseen.here else "Likely"
        rows = [Row("", f"{lead}: {chances[first.key].chance}", f"against {first.opposition}")]
        rows += [
            Row("", f"{when}: {chances[case.key].chance}", _unless_told(case, first)) for when, case in rest.items()
        ]
        notes = (
            "With your bombardment." * first.bombarded,
            *(f"With {each}." for each in war.modifiers_at(first.point.code, [*war.members(side), first.holder])),
            _LANDING * any(unit.at == ORBIT for unit in first.attackers),
            _cost_in_words([chances[case.key].loss for case in (first, *rest.values())]),
            first.unseen.note,
            _GUESS if first.unseen.here else _NOTE,
            "These are the odds if the battle is rolled, and not fought at the table." * (war.battles is Battles.TABLE),
        )
        note = " ".join(filter(None, notes))
        sections.append(Section(f"{first.point.name}: {named(first.attackers)}", note, tuple(rows)))
    return View(tuple(sections))


def _cost_in_words(losses: Sequence[int | None]) -> str:
    if not (known := sorted({loss for loss in losses if loss is not None})):
        return ""
    share = f"{known[0]}% to {known[-1]}%" if known[1:] else f"about {known[0]}%"
    return f"Win or lose, fire costs you {share} of your strength."


def _unless_told(case: _Case, likely: _Case) -> str:
    if case.allies:
        return f"with {named(case.allies)}"
    return "" if case.key == likely.key else f"against {case.opposition}"


def _likely_cases(war: War, side: int, orders: Orders) -> Iterator[_Case]:
    """Yield each attack as it is fought if every enemy follows its defaults, reserves included."""
    bombarded = orders[STRIKES].targets if STRIKES in orders else ()
    theirs = {code: order for other in war.fighting() if other != side for code, order in defaults(war, other).items()}
    everyones = {**theirs, **orders}
    deployment = Deployment(war, everyones)
    waves = {code: attackers for code, (attackers,) in deployment.waves.items()}
    sent = assign_reserves(war, deployment.reserves, everyones, waves, deployment.defenders, deployment.covering)
    for code, attackers in waves.items():
        point = war.points[code]
        if (holder := point.holder) is not None:
            arriving = [unit for unit in deployment.reserves if sent.get(unit.code) == code]
            unseen = unseen_near(war, side, point)
            share = unseen.here // sum(each.region == point.region for each in war.friendly(holder))
            there = [*war.units_at(code), *stand_in(war, attackers, point, share, defending=True)]
            yield _Case(war, point, holder, attackers, code in bombarded, there, arriving, unseen=unseen)


def _other_cases(likely: _Case) -> Iterator[tuple[str, _Case]]:
    """Yield the range of what the holder could do, from the attacker's best case to its worst. Allies come last."""
    war, point, unseen, side = likely.war, likely.point, likely.unseen, likely.attackers[0].side
    if likely.defenders:
        yield (
            "If nobody is there" if unseen.here else "If the defenders leave",
            replace(likely, defenders=(), reserves=()),
        )
    away = (unit for unit in war.units.values() if unit.elements and unit.at not in (ORBIT, point.code))
    free = [unit for unit in away if war.allied(unit.side, likely.holder) and can_reach(war, unit, point.code)]
    if free or unseen.most:
        if not unseen.here:
            yield "If nobody comes", replace(likely, reserves=())
        there = stand_in(war, likely.attackers, point, unseen.here, defending=True) or likely.defenders
        free += stand_in(war, likely.attackers, point, unseen.most - unseen.here, defending=False)
        yield "If all come that can", replace(likely, defenders=there, reserves=free)
    allies = [ally for ally in war.members(side) if ally != side and ally in war.fighting()]
    joining = {
        unit.code: order
        for ally in allies
        for unit in war.units_of(ally)
        if not objection(war, ally, order := Order(unit.code, Verb.ATTACK, (point.code,)))
    }
    for wave in Deployment(war, joining).waves.get(point.code, ()) if joining else ():
        yield "If your allies join in", replace(likely, allies=wave)


def _chances(cases: Sequence[_Case], dice: Dice) -> dict[tuple[str, ...], _Outcome]:
    costs = [case.cost for case in cases]
    trials = max(1, min(_MOST_TRIALS, _WORK // max(1, sum(costs))))
    chances, left = {}, _WORK
    for case, cost in zip(cases, costs, strict=True):
        chances[case.key] = _Outcome("too much to work out at once", None)
        if cost * trials <= left:
            left -= cost * trials
            percent, loss = map(fmean, zip(*(case.trial(dice) for _ in range(trials)), strict=True))
            chances[case.key] = _Outcome(chance_in_words(percent, rough=trials < _FEW_TRIALS), 5 * round(loss / 5))
    return chances
