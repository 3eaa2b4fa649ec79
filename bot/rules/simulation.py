"""Campaigns played out by the computer, to see how balanced a scenario is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from statistics import median_low
from typing import Any

from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.kind import Kind, Orders, Result
from bot.rules.optional import HasComputer
from bot.rules.set_up import random_scenario
from bot.rules.tables import Tables

MOST_TURNS = 100
"""The most turns to simulate. A war that is still going after them is a draw at the limit."""

Player = Callable[[Any, int, Dice], Orders]


@dataclass(frozen=True)
class Summary:
    wars: int
    wins: dict[str, int]
    draws: int
    median_turns: int
    at_limit: int


def first_states(
    kind: Kind[Any], scenario: Mapping[str, Any] | None, tables: Tables, dice: Dice, wars: int
) -> Iterator[tuple[Any, Dice]]:
    """Yield each war's first state and its own dice. With no scenario, each is a new random one."""
    roll = dice.stream("wars")
    for _ in range(wars):
        own = Dice(bytes(roll(256) - 1 for _ in range(SEED_BYTES)))
        yield kind.set_up(random_scenario(kind, tables, own) if scenario is None else scenario, tables, own), own


def play_out(kind: HasComputer[Any], state: Any, dice: Dice, players: Mapping[int, Player]) -> Result:
    """Play a war to its end. The computer takes each side that has no player."""
    turns = 0
    while (result := (now := kind.situation(state)).result) is None:
        if now.stage is None:
            if turns == MOST_TURNS:
                return Result(None, turns, at_limit=True)
            turns += 1
        orders = {side: players.get(side, kind.computer)(kind.known(state, side), side, dice) for side in now.awaited}
        state = kind.advance(state, orders, dice)
    return result


def summarise(sides: Iterable[str], results: Iterable[Result]) -> Summary:
    ended = list(results)
    winners = [result.winner for result in ended]
    return Summary(
        wars=len(ended),
        wins={name: winners.count(side) for side, name in enumerate(sides)},
        draws=winners.count(None),
        median_turns=median_low(result.turns for result in ended),
        at_limit=sum(result.at_limit for result in ended),
    )
