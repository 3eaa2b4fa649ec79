"""Settling /battle skirmish, a fight on the ground."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.battles.common import ATTACKER, DEFENDER, Ending
from bot.rules.battles.log import members_in_words, skirmish_log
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
    Who,
    about,
    applies,
    how_it_ended,
    troop_modifiers,
    verdict,
    withdrawal,
)
from bot.rules.battles.single.muster import ground_members
from bot.rules.battles.single.reading import read_force
from bot.rules.battles.single.wording import PROMOTION, troops_text
from bot.rules.battles.skirmish import Skirmish, Troops, skirmish
from bot.rules.battles.troops import CREWED, Arm, Member
from bot.rules.dice.stream import Roll

_HOUSE_RULES = "what a roll does, what skill and surprise do to fire, and the outpost's skill"


@dataclass(frozen=True)
class SkirmishOptions:
    """These are the options of a skirmish. Each pair is the attacker's, then the defender's."""

    forces: tuple[str, str]
    surprised: Who | None = None
    government_morale: Who | None = None
    rescued: Who | None = None
    ask_surrender: bool = False
    skills: tuple[int | None, int | None] = (None, None)
    modifiers: tuple[int, int] = (0, 0)
    withdraws: tuple[int | None, int | None] = (None, None)


class SingleSkirmish:
    verdicts = WINS

    def __init__(self, options: SkirmishOptions) -> None:
        self.sides = _troops(options, ATTACKER), _troops(options, DEFENDER)
        self.briefing = Briefing("Skirmish", tuple(map(_side, self.sides)), _HOUSE_RULES)

    def settle(self, roll: Roll) -> Account:
        fight = skirmish(*self.sides, roll)
        story = how_it_ended(fight.winner, fight.ending, len(fight.rounds), "wiped out")
        if fight.winner is not None:
            story += f" {PROMOTION}"
        facts = tuple(tuple(_facts(fight, side)) for side in SIDES)
        return Account(verdict(fight.winner), story, facts, tuple(skirmish_log(fight, TITLES)))

    def trial(self, roll: Roll) -> Trial:
        fight = skirmish(*self.sides, roll)
        left = fight.rounds[-1].left
        costs = tuple(
            Cost(side, "Typical losses", f"of {len(own.members)} members", len(own.members) - len(left[side]))
            for side, own in enumerate(self.sides)
        )
        return Trial(verdict(fight.winner), costs, steps_of(fight))


def steps_of(fight: Skirmish) -> int:
    shots = sum(len(shots) for each in fight.rounds for _, shots in each.volleys)
    standing = sum(len(own) for each in fight.rounds for own in each.left)
    return 30 * len(fight.rounds) + 4 * shots + standing + sum(len(side.members) for side in fight.sides)


def _troops(options: SkirmishOptions, side: int) -> Troops:
    with about(side):
        members = ground_members(read_force(options.forces[side]), options.skills[side])
    return Troops(
        members,
        troop_modifiers(side, options.government_morale, options.rescued, options.modifiers[side]),
        asleep=applies(options.surprised, side),
        asked_to_surrender=options.ask_surrender and side == DEFENDER,
        withdraws_at=options.withdraws[side],
    )


def _side(troops: Troops) -> Side:
    conditions = []
    if troops.asleep:
        conditions.append("caught asleep: -3 initiative")
    if troops.asked_to_surrender:
        conditions.append("asked to surrender")
    return Side(troops_text(troops.members), troops.modifiers, (*conditions, *withdrawal(troops.withdraws_at)))


def _facts(fight: Skirmish, side: int) -> Iterator[Fact]:
    left = fight.left[side]
    lost = Counter(member.arm for member in fight.sides[side].members)
    lost.subtract(member.arm for member in left)
    crews = sum(lost[arm] for arm in CREWED)
    lost[Arm.INFANTRY] += crews
    yield Fact("Lost", members_in_words(Member(arm, 0) for arm in lost.elements()))
    gave_up = fight.ending is Ending.SURRENDERED and side != fight.winner
    yield Fact("Surrendered" if gave_up else "Left", troops_text(left))
    if any(member.wounded for member in left):
        yield Fact("Wounded", "1 of those")
    if crews:
        yield Fact("Crews that fought on as infantry", str(crews))
