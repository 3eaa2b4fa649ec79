"""One message from a player: the words that every kind shares, and the orders between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from bot.rules.kind import Kind, Orders, Reading, Refused, State
from bot.rules.text import fold


class Word(StrEnum):
    READY = "ready"
    UNREADY = "unready"
    STATUS = "status"
    CLEAR = "clear"
    SAME = "same"
    HELP = "help"


_WORDS = {word.value: word for word in Word} | {"not ready": Word.UNREADY, "un ready": Word.UNREADY}
QUESTIONS = frozenset({Word.STATUS, Word.HELP})
"""The words that ask, and change nothing."""


def word_of(line: str) -> Word | None:
    if line.strip() == "?":
        return Word.HELP
    if "~~" in line:
        return None
    word = _WORDS.get(fold(line).lstrip("0123456789 "))
    # "ready?" asks the other players something; it does not commit the side.
    return None if word not in QUESTIONS and "?" in line else word


def only_asks(text: str) -> set[Word]:
    """The questions in a message that holds nothing else."""
    words = {word_of(line) for line in text.splitlines() if fold(line) or word_of(line)}
    return {word for word in words if word} if words <= QUESTIONS else set()


def changed_lines(before: str, after: str) -> str:
    """What an edit added or rewrote."""
    kept = {line.strip() for line in before.splitlines()}
    return "\n".join(line for line in after.splitlines() if line.strip() not in kept)


@dataclass(frozen=True)
class Submission:
    reading: Reading
    words: frozenset[Word]
    stance: Word | None
    """READY or UNREADY, whichever the message said last."""


def read_submission(
    kind: Kind[State],
    state: State,
    side: int,
    text: str,
    standing: Orders,
    last_turn: Orders,
    unreadable: Iterable[Refused] = (),
) -> Submission:
    whole = Reading(refused=list(unreadable))
    words: set[Word] = set()
    stance = None
    for word, lines in groupby(text.splitlines(), word_of):
        if word is None:
            _add(whole, kind.read(state, side, "\n".join(lines), {**standing, **whole.orders}))
            continue
        if word is Word.CLEAR:
            standing, whole.orders = {}, {}
        elif word is Word.SAME and last_turn:
            _add(whole, kind.repeat(state, side, last_turn))
        elif word is Word.SAME:
            whole.refused.append(Refused("same", "Your side has no orders from last turn to repeat."))
        elif word in (Word.READY, Word.UNREADY):
            stance = word
        words.add(word)
    if stance is Word.READY and (whole.refused or whole.question):
        # Otherwise a typo could end the turn before its author has read the receipt.
        whole.remarks.append("I did not take your ready, as part of this message still needs you. Say it again.")
        stance = None
    return Submission(whole, frozenset(words), stance)


def _add(whole: Reading, part: Reading) -> None:
    whole.orders.update(part.orders)
    whole.refused.extend(part.refused)
    whole.remarks = list(dict.fromkeys(whole.remarks + part.remarks))
    whole.question = part.question or whole.question
