"""Fighting one battle from a seed, with a log that the script in docs/dice.md can check."""

from dataclasses import replace

from bot.rules.battles.single.matchup import Account, Matchup
from bot.rules.dice.stream import Dice, Recorded, commitment

STREAM = "battle"


def settle(matchup: Matchup, seed: bytes) -> Account:
    roll = Recorded(Dice(seed), STREAM)
    account = matchup.settle(roll)
    log = (
        f"== {matchup.briefing.title} ==",
        *account.log,
        f"{account.verdict}. {account.story}",
        f"Unofficial house rules include {matchup.briefing.house_rules}.",
        "",
        *roll.listed("== The same dice, in the order drawn =="),
        "",
        "== Checking the dice ==",
        f"seed: {seed.hex()}",
        f"seed hash: {commitment(seed)}",
        f"stream: {STREAM}",
        f'There are no orders, so the recipe in docs/dice.md starts from "|{STREAM}|0".',
    )
    return replace(account, log=log)
