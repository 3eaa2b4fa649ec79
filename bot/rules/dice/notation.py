"""The notation in which the bot writes a roll.

Orders store their dice in it and are replayed from it, so a form never changes its meaning here. New words and
questions belong to `parse`, which reads text when it is first typed.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import cast

from lark import UnexpectedInput, UnexpectedToken

from bot.rules import limits
from bot.rules.dice.grammar import parser
from bot.rules.dice.labels import not_understood, unmarked
from bot.rules.dice.tree import Expression, require_few
from bot.rules.errors import Refusal
from bot.rules.text import quoted

# Not NFKC, which would turn 2² into 22.
_TYPED = str.maketrans(
    {
        **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},
        **dict.fromkeys("‐‑‒–—―−➖", "-"),
        **dict.fromkeys("×✕✖⋅·∗", "*"),
        **dict.fromkeys("÷∕⁄➗", "/"),
        **dict.fromkeys("“”„", '"'),
        **{"➕": "+", "≥": ">=", "≤": "<=", "\ufe0f": ""},
    }
)
_WRAPPING = re.compile(r"```[a-z]+\n|`|\|\||\\(?=\*)")
_COMMAND = re.compile(r"^(?:🎲\s*|(?:[/!.]?roll|[/!.]r)(?![^\W\d])[\s:]*(?:dice:\s*)?)", re.I)
_BETWEEN_ROLLS = re.compile(r"[;\n]")


@lru_cache(maxsize=256)
def stored(text: str) -> tuple[Expression, ...]:
    """Read rolls in notation. Whatever follows a roll's notation is its label."""
    expressions = tuple([each._replace(label=unmarked(each.label)) for each in map(notation, rolls_in(text))])
    require_few(expressions)
    return expressions


def rolls_in(text: str) -> list[str]:
    """Split a text into its rolls, without the command, the markup or any look-alike signs."""
    if len(text) > limits.DICE_TEXT:
        raise Refusal(f"That is too long. Dice can have at most {limits.DICE_TEXT} characters.")
    if not (text.isascii() and text.isprintable()):
        text = "".join(map(_visible, text.translate(_TYPED)))
    parts = _BETWEEN_ROLLS.split(_WRAPPING.sub("", text))
    rolls = [_unbracketed(bare) for part in parts if (bare := _COMMAND.sub("", part.strip()))]
    if not rolls:
        raise Refusal("Say which dice, such as 2d6+1, 4d6kh3 or d8 vs d6.")
    return rolls


def _visible(character: str) -> str:
    if character.isspace():
        return character if character == "\n" else " "
    return "" if unicodedata.category(character) in ("Cc", "Cf", "Cs") else character


def _unbracketed(text: str) -> str:
    if "[[" not in text:
        return text
    wrapped = text.startswith("[[") and text.find("]]") == len(text) - 2
    return text[2:-2].strip() if wrapped else text.replace("[[", "(").replace("]]", ")")


def notation(text: str) -> Expression:
    """Read the notation that starts a text, and leave all the rest in the label."""
    if (
        text.count("(") > limits.DICE_DEPTH
        and max(accumulate((c == "(") - (c == ")") for c in text)) > limits.DICE_DEPTH
    ):
        raise Refusal(f"Parentheses can go at most {limits.DICE_DEPTH} levels deep.")
    try:
        expression = cast(Expression, parser().parse(text))
    except UnexpectedInput as mistake:
        raise _explained(text, mistake) from None
    if "!!" in text and any(pool.explode and pool.hit for pool in expression.pools):
        raise Refusal("I count each exploded die by itself, so write ! and not !! with t.")
    return expression


def _explained(text: str, mistake: UnexpectedInput) -> Refusal:
    if text.count("(") != text.count(")"):
        return Refusal(f"The parentheses in {quoted(text)} do not match.")
    if isinstance(mistake, UnexpectedToken) and mistake.token.type == "$END":
        return Refusal(f"{quoted(text)} ends in an operator. What comes after it?")
    return not_understood(text[mistake.pos_in_stream or 0 :])
