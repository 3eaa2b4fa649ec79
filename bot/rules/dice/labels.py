"""The words after a roll. Anything that may have been meant to change the roll is refused, never kept as a label."""

import re
import unicodedata

from bot.rules.errors import Refusal
from bot.rules.text import quoted

_MARKED = re.compile(r"#(?![0-9]|d[0-9%])\s*(.*)|\"([^\"]*)\"$|[:,]\s+([^\W\d].*)", re.I)
_DICE_LIKE = re.compile(
    r"""
    (?<![^\W\d])d\s*(\d|%|f\b) | \d\s*d\b | [+*/^<>=%]\s*[\d(] | (?<!\w)-\s*\d | \d\s*[-+*/^%!] | [+*/^<>=-]$
    | \bx\s*\d | \b(adv|dis|disadv|(dis)?advantage|vs|versus|explod\w+|reroll\w*|k[hl]\d*|d[hl]\d*)\b
    | \b(plus|minus|times|over|by|keep|drop|best|worst|target|dc|ac|tn)\s*(\d|high|low)
    | ^(?!(?-i:[UP])\d)[a-z]{1,3}\d | ^(d|r|ro|rr|t|e|f|plus|minus|times)(\s*$|\s+\d) | ^[(\[]\s*\d
    """,
    re.I | re.X,
)


def label_of(token: str) -> str:
    marked = _MARKED.match(token)
    if marked and marked[3] is None:
        return marked[1] or marked[2] or ""
    label = marked[3] if marked else str(token)
    is_words = label[0].isalpha() or label[0] in "([" or unicodedata.category(label[0]) == "So"
    if not is_words or _DICE_LIKE.search(label):
        raise not_understood(token)
    return label


def not_understood(text: str) -> Refusal:
    return Refusal(f"I did not understand {quoted(text)}. Put ; between rolls, and # before a label: 2d6+1 # morale.")
