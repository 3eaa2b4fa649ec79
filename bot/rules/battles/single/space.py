"""Settling /battle fleet and /battle starbase, which are one procedure."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.battles.common import ATTACKER, DEFENDER, ruling
from bot.rules.battles.fleet import FleetBattle, Force, fleet_battle
from bot.rules.battles.log import fleet_log
from bot.rules.battles.single.matchup import (
    SIDES,
    TITLES,
    WINS,
    Account,
    Briefing,
    Cost,
    Fact,
    Side,
    Trial,
    how_it_ended,
    verdict,
    withdrawal,
)
from bot.rules.battles.single.space_options import SpaceOptions, is_mobile, line_up
from bot.rules.battles.single.wording import base_facts, damage_text, space_text
from bot.rules.battles.starbase import POINTS, Starbase
from bot.rules.dice.stream import Roll
from bot.rules.text import counted

_HOUSE_RULES = "hull, hits and surrender at 4:1"
_BASE_HOUSE_RULES = "hull, hits and their damage, surrender at 4:1, and explosion checks in a first attack"


class SingleSpaceBattle:
    verdicts = WINS

    def __init__(self, options: SpaceOptions) -> None:
        self.sides, notes = line_up(options)
        self._deep_space = options.deep_space
        if options.at_a_starbase:
            title = "Starbase attack"
        else:
            title = "Fleet battle in deep space" if options.deep_space else "Fleet battle"
        house_rules = _BASE_HOUSE_RULES if self.sides[DEFENDER].bases else _HOUSE_RULES
        self.briefing = Briefing(title, tuple(map(self._side, SIDES)), house_rules, notes)

    def _side(self, side: int) -> Side:
        force, enemy = self.sides[side], self.sides[1 - side]
        has_guns = bool(force.bases or force.platforms)
        conditions = (
            (is_mobile(force) and has_guns and force.modifiers, f"fixed defences fire at {force.fixed_modifier:+}"),
            (force.tactics and self._deep_space, "uses tactics"),
            (not force.surrenders, "never surrenders"),
            (force.retakes_bases and enemy.bases, "retakes a base without harming it"),
            (force.spares_bases, "spares the base for boarding"),
            (force.bases_silenced, "spies have silenced the base"),
        )
        earlier = [f"earlier damage {damage_text(base)}" for base in force.bases[:1] if base.damage]
        return Side(
            space_text(force),
            force.modifiers if is_mobile(force) else ruling(force.fixed_modifier),
            (*(text for holds, text in conditions if holds), *earlier, *withdrawal(force.withdraws_at)),
        )

    def settle(self, roll: Roll) -> Account:
        battle = fleet_battle(*self.sides, roll, deep_space=self._deep_space)
        facts = tuple(tuple(_facts(battle, side)) for side in SIDES)
        return Account(verdict(battle.winner), _story(battle), facts, tuple(fleet_log(battle, TITLES)))

    def trial(self, roll: Roll) -> Trial:
        battle = fleet_battle(*self.sides, roll, deep_space=self._deep_space)
        volleys = [volley for each in battle.rounds for volley in each.volleys]
        dice = sum(len(volley.rolls) + len(volley.fixed_rolls) + 4 * len(volley.base_hits) for volley in volleys)
        steps = dice + len(battle.rounds) * (50 + 12 * len(self.sides[DEFENDER].bases))
        return Trial(verdict(battle.winner), tuple(cost for side in SIDES for cost in _costs(battle, side)), steps)


def _story(battle: FleetBattle) -> str:
    attacker, bases, rounds = battle.sides[ATTACKER], len(battle.sides[DEFENDER].bases), len(battle.rounds)
    if battle.winner != ATTACKER or not bases:
        return how_it_ended(battle.winner, battle.ending, rounds, "put out of action")
    if attacker.retakes_bases:
        fate = "retaken without harm"
    else:
        fate = "left for the boarders" if attacker.spares_bases else "destroyed"
    return f"The {'starbase is' if bases == 1 else 'starbases are'} {fate} after {counted(rounds, 'round')}."


def _facts(battle: FleetBattle, side: int) -> Iterator[Fact]:
    yield from _losses(battle, side)
    yield from _explosions(battle, side)
    retaken = battle.winner == 1 - side and battle.sides[1 - side].retakes_bases and battle.left[side].bases
    yield Fact("Retaken" if retaken else "Left", space_text(battle.left[side]))
    for base, count in Counter(battle.left[side].bases).items():
        yield from base_facts(base, "Starbase" if count == 1 else f"{count} starbases, each")


def _losses(battle: FleetBattle, side: int) -> Iterator[Fact]:
    before, left = battle.sides[side], battle.left[side]
    if not (is_mobile(before) or before.cannon or before.platforms):
        return
    destroyed = Force(battle.destroyed[side], fighters=battle.fighters_destroyed[side])
    surrendered = Force(battle.surrendered[side], fighters=battle.fighters_surrendered[side])
    disabled = Force(
        battle.lost(side) - destroyed.ships - surrendered.ships,
        fighters=before.fighters - left.fighters - destroyed.fighters - surrendered.fighters,
        cannon=before.cannon - left.cannon,
        platforms=before.platforms - left.platforms,
    )
    fates = {"Disabled": disabled, "Destroyed by cannon": destroyed, "Surrendered": surrendered}
    if is_mobile(destroyed) or is_mobile(surrendered):
        yield from (Fact(fate, space_text(force)) for fate, force in fates.items() if force != Force())
    else:
        yield Fact("Lost", space_text(disabled))


def _explosions(battle: FleetBattle, side: int) -> Iterator[Fact]:
    if not battle.sides[side].bases:
        return
    checks = (check for each in battle.rounds for check in each.checks if check.explodes)
    for base, count in Counter(Starbase(check.base.damage) for check in checks).items():
        risk = f", when the chance was {base.explosion_chance}%" if base.damage < POINTS else ""
        yield Fact(
            "Starbase exploded" if count == 1 else f"{count} starbases exploded", f"at {damage_text(base)}{risk}"
        )


def _costs(battle: FleetBattle, side: int) -> Iterator[Cost]:
    before, left = battle.sides[side], battle.left[side]
    if ships := before.ships.count:
        yield Cost(side, "Typical losses", f"of {counted(ships, 'ship')}", battle.lost(side).count)
    if fighters := before.fighters:
        yield Cost(side, "Fighters lost", f"of {fighters:,} cruisers' worth", fighters - left.fighters)
    if before.cannon:
        yield Cost(side, "Ion cannon lost", f"of {before.cannon}", before.cannon - left.cannon)
    if before.platforms:
        yield Cost(side, "Platforms lost", f"of {before.platforms}", before.platforms - left.platforms)
    if bases := len(before.bases):
        percent = (sum(base.percent for base in left.bases) + 100 * (bases - len(left.bases))) // bases
        yield Cost(side, "Starbase damage", "%", percent)
