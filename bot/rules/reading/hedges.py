"""Signs that a line is not meant as it stands: struck out, denied, asked, or made to depend on something."""

import re

HEDGES = frozenset(
    {"no", "not", "dont", "doesnt", "never", "wont", "cant", "cannot", "nor", "cancel", "stop", "except", "but"}
    | {"if", "unless", "until", "when", "otherwise", "else", "or", "maybe", "perhaps", "instead", "without"}
)
_STRUCK = re.compile("~[^~]*~|[\u0335-\u0338]")
_STRUCK_SPAN = re.compile("~~.*?~~", re.DOTALL)
DOUBTING_MARKS = ("?", "？", "!=", "≠", "❌", "❎", "✖", "✗", "✘", "🚫", "⛔")


def struck(line: str) -> bool:
    return bool(_STRUCK.search(line))


def lines_of(text: str) -> list[str]:
    """The text's lines. Where one strike-through covers several, each gets marks of its own."""

    def mark_each(span: re.Match[str]) -> str:
        return "\n".join(line if "~~" in line or not line.strip() else f"~~{line}~~" for line in span[0].splitlines())

    return _STRUCK_SPAN.sub(mark_each, text).splitlines()
