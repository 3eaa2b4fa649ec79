"""The words that every kind shares, such as `ready`. Each is a line of its own."""

import re
from enum import StrEnum

from bot.rules.reading.lines import struck
from bot.rules.text import fold


class Word(StrEnum):
    READY = "ready"
    UNREADY = "unready"
    STATUS = "status"
    CLEAR = "clear"
    SAME = "same"
    HELP = "help"
    SAVE = "save these"
    DROP = "drop these"


QUESTIONS = frozenset({Word.STATUS, Word.HELP})
"""The words that ask, and change nothing."""
_UNHAPPY_FACES = (face for face in map(chr, range(ord("😏"), ord("😷"))) if face not in "😘😠😡😤")
DOUBTING_MARKS = ("?", "？", "!=", "≠", *"❓❔🤔🤷🤦🤨🧐🤥🥴🤢🤮🫤👎🙅🛑🗑💩😉🤡🙃🙄🙁☹↩⏪🔙⏸⚠", *_UNHAPPY_FACES)
DENYING_MARKS = "❌❎✖✗✘☒🚫⛔"
_BARE = {word.value: word for word in Word if " " not in word} | {"not ready": Word.UNREADY, "un ready": Word.UNREADY}
_IN_OTHER_WORDS = {
    Word.SAME: "same (?:again|(?:orders )?as (?:last (?:turn|month|time)|before)|orders)|repeat (?:last turn|orders)",
    Word.CLEAR: "(?:clear|cancel|scrap) (?:all|everything|(?:all )?(?:my )?orders)|start(?:ing)? (?:over|again)",
    Word.SAVE: "save (?:these|them)(?: [0-9]+)?",
    Word.DROP: "drop (?:these|them)(?: [0-9]+)?",
}
_ANY_WORD = re.compile("ready|status|clear|same|help|repeat|cancel|scrap|start|save|drop")
_COURTESIES = re.compile("^(?:(?:ok|okay|please|pls) )+|(?: (?:please|pls|thanks|thank you))+$")


def word_of(line: str, *, strictly: bool = False) -> Word | None:
    """Say which word a line is. Unless `strictly`, it can be put politely, or in other words."""
    if line.strip() == "?":
        return Word.HELP
    if len(line) > 200 or not _ANY_WORD.search(said := fold(line).lstrip("0123456789 ")) or struck(line):
        return None
    word = _BARE.get(said)
    if word is None and not strictly:
        said = _COURTESIES.sub("", said)
        word = _BARE.get(said) or next((each for each, way in _IN_OTHER_WORDS.items() if re.fullmatch(way, said)), None)
    # "ready?" asks the other players something; it does not commit the side.
    is_doubted = any(mark in line for mark in (*DOUBTING_MARKS, *DENYING_MARKS)) or re.search(r"\[\s*\]", line)
    return None if is_doubted and word not in QUESTIONS else word
