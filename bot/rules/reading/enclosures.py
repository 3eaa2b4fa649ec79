"""Files in a free-text order. Each is a line of the order's words, with its digest, and so is sealed with them."""

import re

_LINE = re.compile(r"^(📎 [\w.-]{1,80}) \(([0-9a-f]{32})\)$", re.MULTILINE)


def enclosure(name: str, digest: str) -> str:
    return f"📎 {name} ({digest})"


def enclosed(words: str) -> list[str]:
    """List the digests of the files in an order's words."""
    return [digest for _, digest in _LINE.findall(words)]


def without_seals(words: str) -> str:
    return _LINE.sub(r"\1", words)


def whole_text(typed: str, attached: str) -> str:
    """Join a DM to its files. Text files come first, and enclosures last, where a typed `clear` cannot drop them."""
    if not (lines := [found[0] for found in _LINE.finditer(attached)]):
        return "\n".join(filter(None, (attached, typed)))
    return "\n".join(filter(None, (_LINE.sub("", attached).rstrip(), typed, *lines)))
