"""Numbers and ordinals, in digits or in words."""

from collections.abc import Sequence
from typing import NamedTuple

_SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_SMALL = {word: number for number, word in enumerate(_SMALL_WORDS.split())}
_TENS = {word: 10 * number for number, word in enumerate(_TENS_WORDS.split(), 2)}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_MOST_DIGITS = 15

NUMBER_WORDS = frozenset({*_SMALL, *_TENS, *_TIMES})
ORDINALS = {
    word: f"{number}{('st', 'nd', 'rd')[number - 1] if number < 4 else 'th'}"
    for number, word in enumerate(_ORDINAL_WORDS.split(), 1)
}
"""Each ordinal's word, with its spelling in digits."""


class Number(NamedTuple):
    value: int
    length: int
    """How many words it takes."""


_COUNTS = {"a": Number(1, 1), "an": Number(1, 1), "no": Number(0, 1)}


def number_at(words: Sequence[str], at: int = 0) -> Number | None:
    """Read the whole number that starts at a word, as in "25", "twenty five", "a dozen" or "two hundred and ten".

    A bare "a" is no number here, since only some grammars count it as one.
    """
    first, second, third = [*words[at : at + 3], "", "", ""][:3]
    if (first, second, third) == ("half", "a", "dozen"):
        return Number(6, 3)
    if (first, second) == ("half", "dozen"):
        return Number(6, 2)
    if first in _TIMES or (first == "a" and second in _TIMES):
        number = Number(1, int(first == "a"))
    elif first in _TENS and 0 < _SMALL.get(second, 0) < 10:
        number = Number(_TENS[first] + _SMALL[second], 2)
    elif first in NUMBER_WORDS:
        number = Number(_SMALL.get(first, _TENS.get(first, 0)), 1)
    elif first.isascii() and first.isdigit() and len(first) <= _MOST_DIGITS:
        number = Number(int(first), 1)
    else:
        return None
    return _multiplied(number, words, at)


def _multiplied(number: Number, words: Sequence[str], at: int) -> Number:
    word, joiner = [*words[at + number.length : at + number.length + 2], "", ""][:2]
    if word not in _TIMES:
        return number
    number = Number(number.value * _TIMES[word], number.length + 1)
    start = at + number.length + (joiner == "and")
    # Only words go on: in "two hundred and 5 tanks" the 5 counts something else.
    following = words[start : start + 6]
    if word != "dozen" and following and (following[0] in _SMALL or following[0] in _TENS):
        rest = number_at(following)
        if rest and rest.value < _TIMES[word]:
            return Number(number.value + rest.value, start - at + rest.length)
    return number


def count_at(words: Sequence[str], at: int = 0) -> Number | None:
    """Read how many of a thing there are, which may also be "a", "no" or "a pair of"."""
    number = number_at(words, at) or _COUNTS.get("".join(words[at : at + 1]))
    value, length = number or (1, 0)
    if " ".join(words[at + length : at + length + 2]) in ("pair of", "pairs of", "couple of"):
        return Number(2 * value, length + 2)
    return number
