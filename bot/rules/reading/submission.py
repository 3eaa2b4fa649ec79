"""Reading one message from a player: the words that every kind shares, and the orders between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.rules.kind import EVERY_UNIT, Kind, Orders, Reading, Refused, State
from bot.rules.reading.styles import Style, style_of
from bot.rules.reading.words import QUESTIONS, Word
from bot.rules.text import counted, plain

MOST_REFUSALS = 100
"""How many of a message's refused lines are listed, and kept in the record."""


@dataclass(frozen=True)
class Glance:
    """What can be told of a message without reading its orders."""

    asks: set[Word]
    """Its questions, if it holds nothing else."""
    is_empty: bool
    wants_help: bool


def glance(text: str, style: Style) -> Glance:
    may_want_help = Word.HELP in plain(text) or "?" in text
    wants_help = may_want_help and any(style.word_of(line) is Word.HELP for line in text.splitlines())
    return Glance(_only_asks(text, style), style.says_nothing(text), wants_help)


def _only_asks(text: str, style: Style) -> set[Word]:
    asked = set()
    for line in text.splitlines():
        word = style.word_of(line)
        if word and word in QUESTIONS:
            asked.add(word)
        elif word or not style.says_nothing(line):
            return set()
    return asked


@dataclass(frozen=True)
class Understood:
    reading: Reading
    words: frozenset[Word]
    stance: Word | None
    """READY or UNREADY, whichever the message said last."""


def read_submission(
    kind: Kind[State],
    known: State,
    side: int,
    text: str,
    standing: Orders,
    last_turn: Orders,
    unreadable: Iterable[Refused] = (),
) -> Understood:
    """Read a message against the side's `standing` orders. `last_turn` has those that `same` repeats."""
    whole = Reading(refused=list(unreadable))
    words: set[Word] = set()
    stance, style, before = None, style_of(kind), standing
    for word, lines in _steps(text, style):
        if word is None:
            whole.add(part := kind.read(known, side, "\n".join(lines), whole.applied_to(standing)))
            if part.stance and stance is not Word.UNREADY:
                stance = Word(part.stance)
                words.add(stance)
            continue
        if word is Word.CLEAR:
            standing, whole.orders, whole.cancelled, whole.held = {}, {}, set(), {}
        elif word is Word.SAME and (last_turn or kind.situation(known).is_brief):
            whole.add(style.again(kind, known, side, last_turn, whole.applied_to(standing)))
        elif word is Word.SAME:
            whole.refused.append(Refused("same", "Your side has no orders from last turn to repeat."))
        elif word in (Word.READY, Word.UNREADY):
            stance = word
        words.add(word)
    if EVERY_UNIT in whole.doubted:
        # A doubt covers the message's `clear` and `save these` too.
        if Word.CLEAR in words:
            whole.cancelled |= before.keys() - whole.orders.keys()
        words -= {Word.CLEAR, Word.SAVE}
    whole.hold_doubted()
    if len(whole.refused) > MOST_REFUSALS:
        whole.remarks.append(f"I did not take {counted(len(whole.refused) - MOST_REFUSALS, 'more line')} either.")
        del whole.refused[MOST_REFUSALS:]
    if stance is Word.READY and whole.needs_writer:
        # Otherwise a typo could end the turn before its author has read the receipt.
        whole.remarks.append("I did not take your ready, as part of this message still needs you. Say it again.")
        stance = None
    return Understood(whole, frozenset(words), stance)


def _steps(text: str, style: Style) -> Iterator[tuple[Word | None, list[str]]]:
    """Yield the message's words, and the runs of orders that `clear` and `same` divide it into."""
    lines = list(style.lines(text))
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
