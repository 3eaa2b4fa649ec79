"""One fight from a seed, with a log that the script in docs/dice.md can check."""

from dataclasses import replace

from bot.rules.dice.stream import Dice, commitment
from bot.rules.rebellion.battles.single.matchup import Account, Matchup

STREAM = "battle"
_DICE_A_LINE = 10


def settle(matchup: Matchup, seed: bytes) -> Account:
    stream, drawn = Dice(seed).stream(STREAM), list[str]()

    def roll(sides: int) -> int:
        face = stream(sides)
        drawn.append(f"d{sides}={face}")
        return face

    account = matchup.settle(roll)
    log = (
        f"== {matchup.briefing.title} ==",
        *account.log,
        f"{account.verdict}. {account.story}",
        f"Unofficial house rules include {matchup.briefing.house_rules}.",
        "",
        f'== The same dice, in the order drawn == [dice "{STREAM}"]',
        *(" ".join(drawn[start : start + _DICE_A_LINE]) for start in range(0, len(drawn), _DICE_A_LINE)),
        "",
        "== Checking the dice ==",
        f"seed: {seed.hex()}",
        f"seed hash: {commitment(seed)}",
        f"stream: {STREAM}",
        f'There are no orders, so the recipe in docs/dice.md starts from "|{STREAM}|0".',
    )
    return replace(account, log=log)
