"""The names, figures and notes on a sheet, as people type them in a command or a file."""

import re
import unicodedata
from collections.abc import Collection

from bot.rules import modifiers
from bot.rules.bounds import require
from bot.rules.editing import number
from bot.rules.errors import Refusal
from bot.rules.freeform.table import LONGEST_NAME, LONGEST_NOTE, MOST_FIGURE
from bot.rules.text import clean_name, fold, nearest, plain, quoted

OUT, BACK, ADD_SIDE = "out of the war", "back in the war", "add side"
NEW_COUNTER, NEW_NOTE = "new counter", "new note"
ROSTER_FIELDS = {
    **dict.fromkeys((OUT, "out", "eliminate", "eliminated", "remove", "delete", "destroy"), OUT),
    **dict.fromkeys((BACK, "back", "return", "returns", "revive"), BACK),
    **dict.fromkeys((ADD_SIDE, "new side", "add", "side", "arrive", "arrives"), ADD_SIDE),
}
LOBBY_FIELDS = ("name", "rename", "title", "reveal")
REMOVING = ("remove", "delete")
PER_TURN = re.compile(r"(?is)(.*?)[\s_(]*(?:(?<![a-z])(?:per|a|each|every)[\s_-]+|/\s*)turn\)?")

_RESERVED = {*ROSTER_FIELDS, *LOBBY_FIELDS, NEW_COUNTER, NEW_NOTE, modifiers.FIELD}
_RESERVED |= {"playing", "public", "private", "version"}


def line_name(typed: str) -> str:
    """Check the name of a counter or a note. It must be told from every other field, and every other column."""
    name = clean_name(typed)
    require(len(name) <= LONGEST_NAME, f"The name of a counter or a note can have at most {LONGEST_NAME} characters.")
    require(not re.search("[,;:()]", name), f"{quoted(name)} cannot be a name, which has no , ; : or brackets.")
    is_taken = fold(name) in _RESERVED or PER_TURN.fullmatch(name)
    require(not is_taken, f"{quoted(name)} has a meaning of its own, so it cannot name a counter or a note.")
    return name


def note_text(typed: str) -> str:
    """Put a note on one line, without the characters that could turn the text around it backwards."""
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text).strip()
    require(bool(text), "A note needs some text.")
    require(len(text) <= LONGEST_NOTE, f"A note can have at most {LONGEST_NOTE:,} characters.")
    return text


def figure(typed: str, *, has_decimal_comma: bool = False) -> int:
    """Read a whole number. "1.000" is a thousand only where decimals have a comma, and is refused elsewhere."""
    written = re.sub(r"^\((.*)\)$", r"-\1", plain(typed).strip())
    if has_decimal_comma:
        written = written.translate(str.maketrans(",.", ".,"))
    try:
        return number(re.sub(r"(?<=\d)\.00?$", "", written), -MOST_FIGURE, MOST_FIGURE)
    except Refusal:
        raise Refusal(
            f"{quoted(typed)} is not a whole number that I can be sure of. Write up to 15 plain digits, such as 1200."
        ) from None


def require_no_slip(name: str, names: Collection[str], remedy: str) -> None:
    """Refuse a new name that is close to an old one."""
    if meant := nearest(name, names):
        raise Refusal(f"There is no {quoted(name)} yet, so I changed nothing. Did you mean {meant}? {remedy}")
