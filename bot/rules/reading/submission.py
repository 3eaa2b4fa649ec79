"""One message from a player: the words that every kind shares, and the orders between them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.kind import Kind, Order, Orders, Reading, Refused, State
from bot.rules.proof import words_digest
from bot.rules.reading.hedges import DOUBTING_MARKS, lines_of, struck
from bot.rules.text import counted, fold, plain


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
MOST_REFUSALS = 100
"""How many of a message's refused lines are listed, and kept in the record."""
_BARE_WORD = re.compile(r"[\s*_`|/\"“”]*[a-z ]+[\s*_`|\"“”.!?✅👍]*")


def is_blank(text: str) -> bool:
    return all(each.isspace() or unicodedata.category(each) == "Cf" for each in text)


def says_nothing(text: str, *, free_text: bool) -> bool:
    return is_blank(text) if free_text else not fold(text)


def numbered(order: Order, place: int) -> Order:
    """A message, named for its place among its side's."""
    return replace(order, unit=f"{place:03}-{words_digest(order.words)}")


def word_of(line: str, *, free_text: bool = False) -> Word | None:
    if line.strip() == "?":
        return Word.HELP
    # In free text, "3 ready", "- clear" and "clear 🌲" are about the game.
    if struck(line) or (free_text and not _BARE_WORD.fullmatch(plain(line))):
        return None
    word = _WORDS.get(fold(line).lstrip("0123456789 "))
    # "ready?" asks the other players something; it does not commit the side.
    return None if word not in QUESTIONS and any(mark in line for mark in DOUBTING_MARKS) else word


def only_asks(text: str, *, free_text: bool = False) -> set[Word]:
    """The questions in a message that holds nothing else."""
    asked = set()
    for line in text.splitlines():
        word = word_of(line, free_text=free_text)
        if word and word in QUESTIONS:
            asked.add(word)
        elif word or not says_nothing(line, free_text=free_text):
            return set()
    return asked


@dataclass(frozen=True)
class Glance:
    """What can be told of a message without reading its orders."""

    asks: set[Word]
    """Its questions, if it holds nothing else."""
    is_empty: bool
    wants_help: bool


def glance(text: str, free_text: bool) -> Glance:
    may_want_help = Word.HELP in plain(text) or "?" in text
    wants_help = may_want_help and any(word_of(line, free_text=free_text) is Word.HELP for line in text.splitlines())
    return Glance(only_asks(text, free_text=free_text), says_nothing(text, free_text=free_text), wants_help)


def changed_lines(before: str, after: str) -> str:
    """What an edit added or rewrote."""
    kept = {line.strip() for line in lines_of(before)}
    return "\n".join(line for line in lines_of(after) if line.strip() not in kept)


def rewritten(before: str, after: str) -> str:
    """An edited message of free text, without the words that it had already said, or what it had cleared."""
    said = {word_of(line, free_text=True) for line in before.splitlines()} - {None}
    kept: list[str] = []
    for line in after.splitlines():
        if (word := word_of(line, free_text=True)) not in said:
            kept.append(line)
        elif word is Word.CLEAR:
            kept.clear()
    return "\n".join(kept)


@dataclass(frozen=True)
class Understood:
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
) -> Understood:
    whole = Reading(refused=list(unreadable))
    words: set[Word] = set()
    stance, free_text = None, kind.free_text
    for word, lines in _steps(text, free_text):
        if word is None:
            _add(whole, kind.read(state, side, "\n".join(lines), {**standing, **whole.orders}))
            continue
        if word is Word.CLEAR:
            standing, whole.orders = {}, {}
        elif word is Word.SAME and last_turn and free_text:
            # Read anew, so that they add up within the limits, and only once.
            has = {order.words for order in (*standing.values(), *whole.orders.values())}
            for _, order in sorted(kind.repeat(state, side, last_turn).orders.items()):
                if order.words not in has:
                    _add(whole, kind.read(state, side, order.words, {**standing, **whole.orders}))
        elif word is Word.SAME and last_turn:
            again = kind.repeat(state, side, last_turn)
            if not again.orders and not again.refused:
                again.remarks.append("None of last turn's orders can be given again.")
            _add(whole, again)
        elif word is Word.SAME:
            whole.refused.append(Refused("same", "Your side has no orders from last turn to repeat."))
        elif word in (Word.READY, Word.UNREADY):
            stance = word
        words.add(word)
    if len(whole.refused) > MOST_REFUSALS:
        whole.remarks.append(f"I did not take {counted(len(whole.refused) - MOST_REFUSALS, 'more line')} either.")
        del whole.refused[MOST_REFUSALS:]
    if stance is Word.READY and (whole.refused or whole.question):
        # Otherwise a typo could end the turn before its author has read the receipt.
        whole.remarks.append("I did not take your ready, as part of this message still needs you. Say it again.")
        stance = None
    return Understood(whole, frozenset(words), stance)


def _steps(text: str, free_text: bool) -> Iterator[tuple[Word | None, list[str]]]:
    """The message's words, and the runs of orders that `clear` and `same` divide it into."""
    lines = [
        (word_of(marked, free_text=free_text), line if free_text else marked)
        for marked, line in zip(lines_of(text), text.splitlines(), strict=False)
    ]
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
