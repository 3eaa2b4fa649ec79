"""One message from a player: the words that every kind shares, and the orders between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.hedges import DOUBTING_MARKS, lines_of, struck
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
    if struck(line):
        return None
    word = _WORDS.get(fold(line).lstrip("0123456789 "))
    # "ready?" asks the other players something; it does not commit the side.
    return None if word not in QUESTIONS and any(mark in line for mark in DOUBTING_MARKS) else word


def only_asks(text: str) -> set[Word]:
    """The questions in a message that holds nothing else."""
    words = {word_of(line) for line in text.splitlines() if fold(line) or word_of(line)}
    return {word for word in words if word} if words <= QUESTIONS else set()


def changed_lines(before: str, after: str) -> str:
    """What an edit added or rewrote."""
    kept = {line.strip() for line in lines_of(before)}
    return "\n".join(line for line in lines_of(after) if line.strip() not in kept)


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
    for word, lines in _steps(text):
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


def _steps(text: str) -> Iterator[tuple[Word | None, list[str]]]:
    """The message's words, and the runs of orders that `clear` and `same` divide it into."""
    lines = [(word_of(line), line) for line in lines_of(text)]
    # Only the last of each has any effect, so a message is read in three runs at most.
    last = {word: index for index, (word, _) in enumerate(lines)}
    run: list[str] = []
    for index, (word, line) in enumerate(lines):
        if word is None:
            run.append(line)
        elif index == last[word]:
            if run and word in (Word.CLEAR, Word.SAME):
                yield None, run
                run = []
            yield word, []
    if run:
        yield None, run


def _add(whole: Reading, part: Reading) -> None:
    whole.orders.update(part.orders)
    whole.refused.extend(part.refused)
    whole.remarks = list(dict.fromkeys(whole.remarks + part.remarks))
    whole.question = part.question or whole.question
