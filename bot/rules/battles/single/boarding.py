"""Settling /battle boarding, in which marines try to take a starbase."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.rules.battles.boarding import (
    MARINES_A_MEMBER,
    MARINES_SKILL,
    TECHNICIANS_SKILL,
    Boarding,
    Fate,
    Plan,
    board,
    defenders,
)
from bot.rules.battles.common import ATTACKER, DEFENDER, Ending
from bot.rules.battles.log import boarding_log
from bot.rules.battles.single.matchup import (
    SIDES,
    TITLES,
    Account,
    Briefing,
    Cost,
    Fact,
    Side,
    Trial,
    Who,
    about,
    troop_modifiers,
    withdrawal,
)
from bot.rules.battles.single.muster import BASES, HEADS, allow_only, marines
from bot.rules.battles.single.names import Piece
from bot.rules.battles.single.reading import read_force
from bot.rules.battles.single.skirmish import steps_of
from bot.rules.battles.single.space_options import NO_SPIES, Spies
from bot.rules.battles.single.wording import PROMOTION, base_facts, damage_text, marines_text
from bot.rules.battles.skirmish import Troops
from bot.rules.battles.starbase import Starbase
from bot.rules.battles.troops import Member
from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.text import counted

Route = Literal["straight for the control center", "sweep the whole base"]
_VERDICTS = {
    Fate.TAKEN: "The base is taken",
    Fate.REPELLED: "The boarders are repelled",
    Fate.BLOWN_UP: "The base blows up",
}
_HOUSE_RULES = "the crossing, who is met, what a roll does, the timing and the technicians' roll"


@dataclass(frozen=True)
class BoardingOptions:
    """These are the options of a boarding. Each pair is the attacker's, then the defender's."""

    forces: tuple[str, str]
    route: Route = "straight for the control center"
    command_crew: bool = True
    technicians_skill: int = TECHNICIANS_SKILL
    spies: Spies | None = None
    recaptured: bool = False
    wartime: bool | None = None
    damage: int = 0
    government_morale: Who | None = None
    rescued: Who | None = None
    skill: int | None = None
    modifiers: tuple[int, int] = (0, 0)
    withdraws: int | None = None


class SingleBoarding:
    verdicts = tuple(_VERDICTS.values())

    def __init__(self, options: BoardingOptions) -> None:
        own, self._enemys = (
            troop_modifiers(side, options.government_morale, options.rescued, options.modifiers[side]) for side in SIDES
        )
        self.party = Troops(_boarders(options), own, withdraws_at=options.withdraws)
        self.base, meets = _base(options)
        self.plan = Plan(
            straight=options.route == "straight for the control center",
            command_crew=options.command_crew,
            spies=bool(options.spies) and not options.recaptured,
            wartime=_is_wartime(options),
            technicians_skill=options.technicians_skill,
            meets=meets,
        )
        self._members = self.party.members, defenders(self.plan)
        notes = (NO_SPIES,) if options.spies and options.recaptured else ()
        self.briefing = Briefing("Boarding", (self._attacker(options.route), self._defender()), _HOUSE_RULES, notes)

    def _attacker(self, route: Route) -> Side:
        plan, party = self.plan, self.party
        crew = f"technicians of skill {plan.technicians_skill}" if plan.command_crew else "no command crew"
        conditions = [route, crew]
        if plan.spies:
            conditions.append("let in by spies")
        return Side(marines_text(party.members), party.modifiers, (*conditions, *withdrawal(party.withdraws_at)))

    def _defender(self) -> Side:
        conditions = []
        if not self.plan.meets:
            conditions.append("wartime patrols" if self.plan.wartime else "no patrols")
        if self.base.damage:
            conditions.append(f"earlier damage {damage_text(self.base)}")
        base = "a capital starbase" if self.base.capital else "a starbase"
        return Side(f"{base}, where they meet {marines_text(self._members[DEFENDER])}", self._enemys, tuple(conditions))

    def settle(self, roll: Roll) -> Account:
        boarding = board(self.party, self.base, self.plan, roll, self._enemys)
        facts = tuple(tuple(self._facts(boarding, side)) for side in SIDES)
        return Account(_VERDICTS[boarding.fate], _story(boarding), facts, tuple(boarding_log(boarding, TITLES)))

    def trial(self, roll: Roll) -> Trial:
        boarding = board(self.party, self.base, self.plan, roll, self._enemys)
        costs = tuple(
            Cost(side, "Typical losses", f"of {len(own) * MARINES_A_MEMBER:,} marines", self._lost(boarding, side))
            for side, own in enumerate(self._members)
        )
        steps = 50 + 3 * sum(map(len, self._members)) + (steps_of(boarding.fight) if boarding.fight else 0)
        return Trial(_VERDICTS[boarding.fate], costs, steps)

    def _left(self, boarding: Boarding, side: int) -> tuple[Member, ...]:
        if boarding.fate is Fate.BLOWN_UP:
            return ()
        if boarding.fight:
            return boarding.fight.left[side]
        return self._members[side] if side == DEFENDER else ()

    def _lost(self, boarding: Boarding, side: int) -> int:
        return (len(self._members[side]) - len(self._left(boarding, side))) * MARINES_A_MEMBER

    def _facts(self, boarding: Boarding, side: int) -> Iterator[Fact]:
        lost, crossing = self._lost(boarding, side), boarding.shot_down * MARINES_A_MEMBER
        to_guns = f", {crossing} of them to the guns" if crossing and side == ATTACKER else ""
        yield Fact("Lost", f"{lost:,} marines{to_guns}" if lost else "nobody")
        yield Fact("Left", marines_text(self._left(boarding, side)))
        if side == DEFENDER and boarding.fate is not Fate.BLOWN_UP and self.base.damage:
            yield from base_facts(self.base, "Starbase")


def _boarders(options: BoardingOptions) -> tuple[Member, ...]:
    with about(ATTACKER):
        typed = read_force(options.forces[ATTACKER])
        allow_only(typed, HEADS, 'Boarders are counted man by man, as in "80 marines skill 3".')
        return marines(typed, options.skill)


def _base(options: BoardingOptions) -> tuple[Starbase, tuple[Member, ...]]:
    with about(DEFENDER):
        typed = read_force(options.forces[DEFENDER], MARINES_SKILL)
        allow_only(typed, (*BASES, *HEADS), "Give one starbase, and any marines who stand in for its own.")
        if typed.count(*BASES) > 1:
            raise Refusal("Marines board one starbase at a time.")
        if typed.leaves_out and not typed.count(*BASES):
            raise Refusal("Marines board a starbase. For a fight without one, use /battle skirmish.")
        if (typed.states_skill or typed.leaves_out) and not typed.count(*HEADS):
            raise Refusal(
                'A base always has marines. To change them, say how many, as in "starbase, 50 marines skill 3".'
            )
        return Starbase(options.damage, capital=bool(typed.count(Piece.CAPITAL_BASE))), marines(typed, None)


def _is_wartime(options: BoardingOptions) -> bool:
    at_war = options.spies != "before the war"
    if options.spies and options.wartime not in (None, at_war):
        raise Refusal(f"The spies act {options.spies}, but wartime says otherwise. Leave wartime out.")
    return at_war if options.wartime is None else options.wartime


def _story(boarding: Boarding) -> str:
    fight, tries = boarding.fight, len(boarding.tries)
    if fight is None:
        return "The guns shoot down every boarder on the way across."
    if boarding.fate is Fate.TAKEN:
        return (
            f"The technicians stop the self-destruct on try {tries}, {boarding.minutes} minutes into the hour. "
            f"{PROMOTION}"
        )
    if boarding.fate is Fate.REPELLED:
        fate = "withdraw" if fight.ending is Ending.WITHDREW else "are wiped out"
        return f"They {fate} after {boarding.minutes} minutes. {PROMOTION}"
    if fight.winner != ATTACKER:
        why = "Nobody holds the control center when the hour ends"
    elif not boarding.plan.command_crew:
        why = "The control center is taken, but no command crew was sent"
    elif tries:
        why = f"The control center is taken, but the technicians fail {counted(tries, 'time')}"
    else:
        why = "The control center is taken too late"
    return f"{why}. The self-destruct takes everyone aboard, and any ships nearby."
