"""Campaigns played out by the computer, to see how balanced a scenario is."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median_low
from typing import Any

from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.kind import Kind, Orders, Result
from bot.rules.optional import HasComputer
from bot.rules.set_up import random_scenario
from bot.rules.tables import Tables

MOST_TURNS = 100
"""The most turns to simulate. A war that is still going after them is a draw at the limit."""
STALL = 3
"""A war has stalled if this many turns running are quiet."""

Player = Callable[[Any, int, Dice], Orders]


@dataclass(frozen=True)
class Summary:
    wars: int
    wins: dict[str, int]
    draws: int
    median_turns: int
    at_limit: int
    turns: int
    quiet_turns: int
    stalled: int


@dataclass(frozen=True)
class Played:
    result: Result
    quiet: tuple[bool, ...]
    """For each turn, whether nobody attacked."""

    @property
    def has_stalled(self) -> bool:
        return any(is_quiet and len(list(run)) >= STALL for is_quiet, run in groupby(self.quiet))


def first_states(
    kind: Kind[Any],
    scenario: Mapping[str, Any] | None,
    tables: Tables,
    dice: Dice,
    wars: int,
    sides: Sequence[str] = (),
    size: str | None = None,
) -> Iterator[tuple[Any, Dice]]:
    """Yield each war's first state and its own dice. With no scenario, each is rolled, for any named sides."""
    roll = dice.stream("wars")
    for _ in range(wars):
        own = Dice(bytes(roll(256) - 1 for _ in range(SEED_BYTES)))
        data = random_scenario(kind, tables, own, sides, size) if scenario is None else scenario
        yield kind.set_up(data, tables, own), own


def play_out(
    kind: HasComputer[Any],
    state: Any,
    dice: Dice,
    players: Mapping[int, Player],
    watch: Callable[[Any], None] = lambda state: None,
) -> Played:
    """Play a war to its end, and show `watch` each new state. The computer takes each side that has no player."""
    quiet: list[bool] = []
    while (result := (now := kind.situation(state)).result) is None:
        if now.stage is None:
            if len(quiet) == MOST_TURNS:
                return Played(Result(None, len(quiet), at_limit=True), tuple(quiet))
            quiet.append(True)
        orders = kind.computers(state, [side for side in now.awaited if side not in players], dice)
        orders |= {side: players[side](kind.known(state, side), side, dice) for side in now.awaited if side in players}
        if any(order.verb in kind.attack_verbs for own in orders.values() for order in own.values()):
            quiet[-1] = False
        watch(state := kind.advance(state, orders, dice))
    return Played(result, tuple(quiet))


def summarise(sides: Iterable[str], wars: Iterable[Played]) -> Summary:
    """Count how some wars went. A team's win counts for each of its sides."""
    played = list(wars)
    results = [each.result for each in played]
    winners = [side for result in results for side in (result.winner, *result.allies)]
    return Summary(
        wars=len(played),
        wins={name: winners.count(side) for side, name in enumerate(sides)},
        draws=winners.count(None),
        median_turns=median_low(result.turns for result in results),
        at_limit=sum(result.at_limit for result in results),
        turns=sum(len(each.quiet) for each in played),
        quiet_turns=sum(sum(each.quiet) for each in played),
        stalled=sum(each.has_stalled for each in played),
    )
