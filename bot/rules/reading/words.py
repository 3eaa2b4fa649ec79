"""The words that every kind shares, such as `ready`. Each counts only alone on a line."""

from enum import StrEnum

from bot.rules.reading.hedges import DOUBTING_MARKS, struck
from bot.rules.text import fold


class Word(StrEnum):
    READY = "ready"
    UNREADY = "unready"
    STATUS = "status"
    CLEAR = "clear"
    SAME = "same"
    HELP = "help"


QUESTIONS = frozenset({Word.STATUS, Word.HELP})
"""The words that ask, and change nothing."""
_WORDS = {word.value: word for word in Word} | {"not ready": Word.UNREADY, "un ready": Word.UNREADY}


def word_of(line: str) -> Word | None:
    if line.strip() == "?":
        return Word.HELP
    if struck(line):
        return None
    word = _WORDS.get(fold(line).lstrip("0123456789 "))
    # "ready?" asks the other players something; it does not commit the side.
    return None if word not in QUESTIONS and any(mark in line for mark in DOUBTING_MARKS) else word
