"""A war turn: everyone moves at once, reserves and special forces answer, and each point is fought over in turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.rules.dice.stream import Dice
from bot.rules.ground import economy, fog, legal, missions, victory
from bot.rules.ground.battle import Battle
from bot.rules.ground.bombardment import Bombardment
from bot.rules.ground.deployment import Deployment
from bot.rules.ground.economy import BUILD, Accounts
from bot.rules.ground.fighting import Fighting
from bot.rules.ground.landings import Landing, land
from bot.rules.ground.legal import Verb
from bot.rules.ground.missions import Attempt
from bot.rules.ground.parts import Battles, Defeat, Mission, Pace, Readiness, Unit
from bot.rules.ground.pauses import OpenMission, Pause
from bot.rules.ground.regions import fallen_back
from bot.rules.ground.sheets import contests, with_markers
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.kind import WHOLE_SIDE, Order, Orders
from bot.rules.optional import clears_the_way
from bot.rules.picture import Arrow

RECOVERS_ON = 3
_GIVING_UP = {Verb.SURRENDER: Defeat.SURRENDER, Verb.WITHDRAW: Defeat.WITHDRAWAL}


@dataclass(frozen=True)
class Recovery:
    unit: Unit
    purpose: str
    die: int | None
    """The roll to regain readiness, or None for a Fresh unit, which has only damage to mend."""


@dataclass
class Turn:
    """What happened in one window. If `after` is paused, the turn goes on in another."""

    before: War
    after: War
    given: Mapping[int, Orders]
    """What each side ordered in this window."""
    by_side: Mapping[int, Orders]
    """All that each side does this turn, defaults included."""
    deployment: Deployment
    missions: tuple[OpenMission, ...]
    reserves: dict[str, str] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)
    bombardments: list[Bombardment] = field(default_factory=list)
    battles: list[Battle] = field(default_factory=list)
    """These three have only what this window settled."""
    all_battles: list[Battle] = field(default_factory=list)
    """The whole turn's. Those of an earlier window say only who fought and who won."""
    marker_logs: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The dice of the markers for each battle that this window offered."""
    recoveries: list[Recovery] = field(default_factory=list)
    landings: list[Landing] = field(default_factory=list)
    accounts: dict[int, Accounts] = field(default_factory=dict)
    """Each side's accounts, in a war with an economy."""


def play_turn(war: War, given: Mapping[int, Orders], dice: Dice) -> Turn:
    by_side, deployment = _deployed(war, {} if war.table else given)
    open_missions = war.pause.missions if war.pause else tuple(missions.open_missions(deployment, dice))
    turn = Turn(war, war, given, by_side, deployment, open_missions)

    def paused(options: dict[str, tuple[Order, ...]]) -> War:
        kept = {side: tuple(sorted(own.values(), key=str)) for side, own in by_side.items()}
        return replace(war, pause=Pause(kept, open_missions, options))

    if war.pace is Pace.STAGED and not war.pause and (options := dict(deployment.options())):
        turn.after = paused(options)
        return turn
    results = {key: order for own in given.values() for key, order in own.items()} if war.table else {}
    can_wait = clears_the_way(contests(war), results) if war.table else war.battles is Battles.TABLE
    fighting = Fighting(war, by_side, deployment, open_missions, dice, results, can_wait=can_wait)
    table = fighting.fight()
    turn.reserves, turn.attempts, turn.bombardments = fighting.reserves, fighting.attempts, fighting.bombardments
    turn.battles, turn.all_battles = fighting.battles, fighting.all_battles()
    if table:
        table, turn.marker_logs = with_markers(war, table, dice)
        turn.after = fog.veiled(replace(paused({}), table=table), dice)
    else:
        _End(turn, fighting, dice).play()
    return turn


def with_sheets_redrawn(war: War) -> War:
    """Bring the battles' sheets up to date after an edit. Nothing is rolled, since all that could be has been."""
    if not (war.table and war.pause):
        return war
    dice = Dice(b"")
    table = Fighting(war, *_deployed(war, {}), war.pause.missions, dice, {}, can_wait=True).fight()
    return replace(war, table=table and with_markers(war, table, dice)[0])


def _deployed(war: War, given: Mapping[int, Orders]) -> tuple[Mapping[int, Orders], Deployment]:
    by_side = {side: legal.with_defaults(war, side, given.get(side, {})) for side in war.fighting()}
    first = None
    if pause := war.pause:
        first = pause.orders
        by_side = {side: {**{order.unit: order for order in pause.given[side]}, **own} for side, own in by_side.items()}
    orders = {code: order for own in by_side.values() for code, order in own.items() if code in war.units}
    deployment = Deployment(war, orders, first)
    if war.table:
        deployment.covering = war.table.covering
    return by_side, deployment


class _End:
    """All of a turn that follows the fighting. `units` and `points` are as they stand at each moment."""

    def __init__(self, turn: Turn, fighting: Fighting, dice: Dice) -> None:
        self.turn, self.fighting, self.dice = turn, fighting, dice
        self.war, self.orders, self.deployment = turn.before, turn.deployment.orders, turn.deployment
        self.sides, self.builds = list(self.war.sides), list(self.war.builds)
        self.units, self.points = fighting.units, fighting.points

    def play(self) -> None:
        turn, war = self.turn, self.war
        if war.has_economy:
            self._start_builds()
        for code, unit in war.units.items():
            if code in self.orders and self.orders[code].verb == Verb.RECOVER:
                self._rest(unit)
        turn.landings += land(war, self.units, self.points, self.deployment.lift)
        self.units |= {landing.unit.code: landing.unit for landing in turn.landings}
        tallies = (*war.tallies, war.tally())
        fought = replace(war, units=self.units, points=self.points, arrows=self._arrows(), tallies=tallies)
        fought = replace(fought, sides=tuple(self.sides), builds=tuple(self.builds), scouted=self._scouted())
        fought = replace(fought, pause=None, table=None, modifiers=())
        if war.regions:
            fought = replace(fought, units=fallen_back(fought, war, self._ends()))
        if war.has_economy:
            fought = economy.end_of_turn(fought, turn.accounts)
        giving_up = {
            side: _GIVING_UP[Verb(own[WHOLE_SIDE].verb)] for side, own in turn.by_side.items() if WHOLE_SIDE in own
        }
        turn.after = fog.veiled(fog.remembering(victory.end_turn(fought, giving_up)), self.dice)

    def _start_builds(self) -> None:
        """Pay for each side's build. It is paid before any refit."""
        for side, own in self.turn.by_side.items():
            build = economy.build_of(self.war, side, own[BUILD]) if BUILD in own else None
            self.turn.accounts[side] = Accounts(started=build)
            if build:
                self.builds.append(build)
                self.sides[side] = economy.paying(self.war, self.sides[side], build.make_up)

    def _rest(self, unit: Unit) -> None:
        war, code, side = self.war, unit.code, unit.side
        if war.is_hurt(unit):
            self.turn.recoveries.append(recovery := _recover(war, self.units[code], self.dice))
            self.units[code] = recovery.unit
        if bought := economy.refit_for(war, unit, self.sides[side]):
            bought = bought[: max(0, economy.room_for(self.units.values())[1])]
            self.turn.accounts[side].refits[code] = tuple(bought)
            self.sides[side] = economy.paying(war, self.sides[side], bought)
            self.units[code] = replace(self.units[code], elements=self.units[code].elements + war.fresh(bought))

    def _ends(self) -> dict[str, str]:
        """Return the region that each unit went to, unless it was beaten there."""
        ends = dict(self.deployment.covering)
        for battle in self.turn.all_battles:
            ends |= {unit.code: battle.point.region for unit in battle.winner.units}
            for unit in battle.loser.units:
                ends.pop(unit.code, None)
        return ends

    def _scouted(self) -> tuple[tuple[int, str], ...]:
        war = self.war
        done = (each for each in self.fighting.successes if each.mission is Mission.RECONNAISSANCE)
        return tuple(sorted({(war.team_of(each.side), war.points[each.point].region) for each in done if war.fog}))

    def _arrows(self) -> tuple[Arrow, ...]:
        strikes = (
            Arrow(side, ORBIT, code, False, bombardment=True)
            for code in self.war.points
            for side in self.fighting.striking.get(code, ())
        )
        attacks = (
            Arrow(unit.side, _origin(self.war.units[unit.code]), battle.point.code, battle.taken)
            for battle in self.turn.all_battles
            for unit in battle.attacker.units
        )
        return tuple(dict.fromkeys((*strikes, *attacks)))


def _origin(unit: Unit) -> str:
    return unit.region if unit.at == REAR and unit.region else unit.at


def _recover(war: War, unit: Unit, dice: Dice) -> Recovery:
    purpose = f"{unit.code}/recover"
    die = dice.stream(purpose)(6) if unit.readiness < Readiness.FRESH else None
    readiness = Readiness(unit.readiness + 1) if die and die >= RECOVERS_ON else unit.readiness
    mended = war.fresh(element.type for element in unit.elements)
    return Recovery(replace(unit, readiness=readiness, elements=mended), purpose, die)
