"""What to read when a DM that was taken as orders has been edited."""

from typing import Any, NamedTuple

from bot.rules.kind import Kind
from bot.rules.reading.enclosures import whole_text
from bot.rules.reading.lines import lines_of
from bot.rules.reading.styles import Style, style_of
from bot.rules.reading.submission import read_submission
from bot.rules.reading.words import Word


class Edited(NamedTuple):
    text: str
    remarks: tuple[str, str]
    """What to tell the writer if all of it is taken, and if some is refused."""


def edited(kind: Kind[Any], known: Any, side: int, before: str, after: str, attached: str) -> Edited:
    """Choose the text to submit. It is only the changed lines, unless a line's meaning depends on the others."""
    style = style_of(kind)
    if style.own_words:
        whole = _whole(style, whole_text(before, attached), whole_text(after, attached))
        return Edited(whole, ("Your edit replaces that message.", "Your edit changed nothing."))
    readings = (read_submission(kind, known, side, text, {}, {}).reading for text in (before, after))
    if any(reading.hangs_together or reading.held for reading in readings):
        remark = "Its lines bear on each other, so I read the whole message again."
        return Edited(_whole(style, before, after), (remark, remark))
    kept, remark = {line.strip() for line in lines_of(before)}, "I read only the lines that your edit changed."
    return Edited("\n".join(line for line in lines_of(after) if line.strip() not in kept), (remark, remark))


def _whole(style: Style, before: str, after: str) -> str:
    """Return a whole message, without the shared words that it had already said, or what it had cleared."""
    said = set(map(style.word_of, before.splitlines())) - {None}
    kept: list[str] = []
    for line in after.splitlines():
        if (word := style.word_of(line)) not in said:
            kept.append(line)
        elif word is Word.CLEAR:
            kept.clear()
    return "\n".join(kept).strip()
