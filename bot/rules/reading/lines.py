"""A message's lines, and how each was set out: as an item of a list, a quotation, a tick box, or struck out."""

import re
from collections.abc import Iterator

from bot.rules.reading.terms import Role, Term

_STRUCK = re.compile("~[^~]*~|[\u0335-\u0338]")
_STRUCK_SPAN = re.compile("~~.*?~~", re.DOTALL)
_FENCE = re.compile(r"\s*```(?!surrender|withdraw)[a-z]*\s*")
_QUOTE = re.compile(r"\s*>")
_UNTICKED = re.compile(r"\[\s*\]|\(\s*\)|[☐⬜🔲🔳]")
_UNEXPLAINED = re.compile(
    r"(?!.*[👍👌🙏🙂😊😀😁😄😎😈🫡💪🔥🚀💥🎲🤞⚔🛡✅❤🎉])\W*[\u2190-\u24ff\u2600-\u2bff\U0001f000-\U0001faff]\W*"
)
"""A line that is only an emoji, and not one that is plainly a cheer."""
_PASSED_OVER = re.compile(r"~~.*?~~|\[[xX]\]|<@[!&]?[0-9]+>")
_LIST_NUMBER = re.compile(
    r"[\W_]*(?:[0-9]{1,3}(?:[.):](?![0-9]+\b)|\ufe0f?\u20e3|\s+-\s)|(?<=#)[0-9]{1,3}\s|[a-zA-Z]\))"
)
_LATER_NUMBER = re.compile(r"(?<=\s)\(?(?:[0-9]{1,2}|[a-z])\)(?=\s)")
COMMENT = re.compile(r"\s*(?:#+\s|//)")
SET_ASIDE = Term(Role.UNKNOWN, "This looks struck out or commented out. If it is an order, send it plainly.")


def struck(line: str) -> bool:
    return bool(_STRUCK.search(line))


def without_numbering(line: str) -> str:
    """Blank the number that makes a line an item of a list. Later numbers on that line divide it."""
    if (number := _LIST_NUMBER.match(line)) is None:
        return line
    rest = line[number.end() :]
    return " " * number.end() + (
        rest if re.search(r"\((?![0-9]+\))", rest) else _LATER_NUMBER.sub(lambda found: ";" * len(found[0]), rest)
    )


def lines_of(text: str) -> list[str]:
    """Split a text into lines. Where one strike-through covers several, each gets marks of its own."""

    def mark_each(span: re.Match[str]) -> str:
        return "\n".join(line if "~~" in line or not line.strip() else f"~~{line}~~" for line in span[0].splitlines())

    return _STRUCK_SPAN.sub(mark_each, text).splitlines()


def laid_out(text: str) -> Iterator[tuple[str, str, Term | None]]:
    """Yield each line, the part of it to read, and any doubt that its layout casts on it.

    What is passed over becomes spaces, so that each word keeps its place. A message that is all quoted is an order.
    """
    lines = [line for line in lines_of(text) if not _FENCE.fullmatch(line)]
    has_own_words = any(line.strip() and not _QUOTE.match(line) for line in lines)
    for line in lines:
        doubt = None
        if has_own_words and _QUOTE.match(line):
            doubt = Term(Role.QUALIFIER, "This is quoted, so it may not be an order. If it is, send it without the >.")
        elif _UNTICKED.search(line):
            doubt = Term(Role.QUALIFIER, "This box is not ticked. Tick it, or leave the line out.")
        elif _UNEXPLAINED.fullmatch(line):
            doubt = Term(Role.QUALIFIER, "I cannot tell what this sign means for your orders. Say it in words.")
        yield line, _PASSED_OVER.sub(lambda found: " " * len(found[0]), line), doubt
