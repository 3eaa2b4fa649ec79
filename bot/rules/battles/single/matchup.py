"""Every single battle gives its sides as they start, an account of one fight, and trials for the odds."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from bot.rules.battles.common import ATTACKER, DEFENDER, Ending, Modifier, ruling
from bot.rules.battles.troops import morale
from bot.rules.dice.stream import Roll
from bot.rules.files import entry
from bot.rules.text import counted

SIDES = (ATTACKER, DEFENDER)
ROLES = ("attacker", "defender")
TITLES = ("Attacker", "Defender")
WINS = ("The attacker wins", "The defender wins")
NO_WINNER = "Neither side wins"

Who = Literal["attacker", "defender", "both"]
"""The side that an option applies to."""


@dataclass(frozen=True)
class Side:
    force: str
    modifiers: tuple[Modifier, ...]
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Briefing:
    title: str
    sides: tuple[Side, ...]
    house_rules: str
    notes: tuple[str, ...] = ()


class Fact(NamedTuple):
    label: str
    text: str


@dataclass(frozen=True)
class Account:
    verdict: str
    story: str
    facts: tuple[tuple[Fact, ...], ...]
    """Each side has its own facts."""
    log: tuple[str, ...]


class Cost(NamedTuple):
    """One figure of what a fight cost a side."""

    side: int
    label: str
    unit: str
    amount: int


class Trial(NamedTuple):
    verdict: str
    costs: tuple[Cost, ...]
    steps: int
    """This is the work that the trial took. A step is roughly a microsecond."""


class Matchup(Protocol):
    @property
    def briefing(self) -> Briefing: ...

    def settle(self, roll: Roll) -> Account: ...


class Sampled(Matchup, Protocol):
    @property
    def verdicts(self) -> Sequence[str]:
        """List the verdicts that the odds show even if no trial ends so."""

    def trial(self, roll: Roll) -> Trial: ...


def applies(who: Who | None, side: int) -> bool:
    return who in (ROLES[side], "both")


def about(side: int) -> AbstractContextManager[None]:
    """Make a refusal say which of the two forces it means."""
    return entry(TITLES[side])


def troop_modifiers(side: int, heartened: Who | None, rescued: Who | None, modifier: int) -> tuple[Modifier, ...]:
    return morale(rebel_defeats_known=applies(heartened, side), rescued=applies(rescued, side)) + ruling(modifier)


def withdrawal(percent: int | None) -> tuple[str, ...]:
    return (f"withdraws at {percent}% losses",) if percent else ()


def verdict(winner: int | None) -> str:
    return NO_WINNER if winner is None else WINS[winner]


def how_it_ended(winner: int | None, ending: Ending, rounds: int, beaten: str) -> str:
    after = f"after {counted(rounds, 'round')}"
    if winner is None:
        return f"Both sides fight on {after}." if ending is Ending.UNDECIDED else f"Both sides are {beaten} {after}."
    fate = {Ending.SURRENDERED: "surrenders", Ending.WITHDREW: "withdraws"}.get(ending, f"is {beaten}")
    return f"The {ROLES[1 - winner]} {fate} {after}."
