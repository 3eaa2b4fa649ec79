"""The dice in a ruling. They follow from a key, and the key from a seed that is promised but still secret.

So the key can be shown at once, a moderator cannot foresee it, and no wording of the ruling changes it.
"""

import hmac
import re
from collections.abc import Sequence

from bot.rules import limits
from bot.rules.dice.evaluate import evaluate
from bot.rules.dice.notation import stored
from bot.rules.dice.parse import parse
from bot.rules.dice.stream import Dice
from bot.rules.dice.tree import Expression, require_few
from bot.rules.dice.wording import outcome
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.text import quoted

_BRACKETS = re.compile(r"\[\[([^\[\]]*)\]\]")
_A_DIE = re.compile(r"(?<![a-z])d\s?(?:\d|%|f\b)", re.I)


def key_name(sides: Sequence[int], number: int) -> str:
    """Name the key of the nth ruling for these sides, or for everyone."""
    return f"ruling|{','.join(map(str, sides)) or 'all'}|{number}"


def key_of(seed: bytes, name: str) -> str:
    return hmac.digest(seed, name.encode(), "sha256").hex()


def dice_in(text: str) -> list[str]:
    """List a ruling's dice in notation, or refuse if any cannot be read. Brackets with no die in them are text."""
    dice: list[str] = []
    every: list[Expression] = []
    for typed in filter(_A_DIE.search, _BRACKETS.findall(text)):
        try:
            expressions = parse(typed)
            require_few(every := [*every, *expressions])
            stored(written := "; ".join(each.text for each in expressions))
        except Refusal as refusal:
            raise Refusal(f"I cannot roll {quoted(typed)}, so I sent nothing. {refusal}") from None
        dice.append(written)
    if dice:
        check_size("A ruling with dice", len(text.encode()), limits.ORDERS_BYTES // 2)
    return dice


def roll(dice: Sequence[str], key: str) -> list[str]:
    require_few([each for written in dice for each in stored(written)])
    stream = Dice(bytes.fromhex(key)).stream("ruling")
    thrown = [[throw for each in evaluate(stored(written), stream) for throw in each.throws] for written in dice]
    return [f"{written} → {'; '.join(map(outcome, throws))}" for written, throws in zip(dice, thrown, strict=True)]


def with_results(text: str, rolls: Sequence[str]) -> str:
    remaining = iter(rolls)

    def result(found: re.Match[str]) -> str:
        if not _A_DIE.search(found[1]):
            return found[0]
        return f"(🎲 {', '.join((next(remaining), *(each.label for each in parse(found[1]) if each.label)))})"

    return _BRACKETS.sub(result, text)
