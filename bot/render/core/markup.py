"""Discord's markdown. Every string from below this layer is plain text, and goes through `escape`."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

# discord.py's own escaper misses mentions, links and lists, so this one goes character by character.
_SPECIAL = re.compile(r"[\\*_~|`#\[\]<>]|:(?=\S)|\.(?=[^\W\d_])|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s)")
_OWN_MARKUP = re.compile(r"\\(.)|<t:(\d+):F>|\(?<t:\d+:R>\)?|^(?:-#|#+) |\*+|`|\u200b")


def escape(text: str) -> str:
    """Escape text, so that it pings nobody and makes no markup or link."""
    text = _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", text).replace("@", "@\u200b")


def unmarked(line: str) -> str:
    """Take the markup out of a rendered line, for a text file."""

    def replace(match: re.Match[str]) -> str:
        return f"{datetime.fromtimestamp(int(match[2]), UTC):%Y-%m-%d %H:%M} UTC" if match[2] else match[1] or ""

    return _OWN_MARKUP.sub(replace, line)


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def tagged(code: str, text: str) -> str:
    return f"`{code}` {text}" if code else text


def mentions(user_ids: Iterable[int]) -> str:
    """Mention each user. An erased person, whose id is 0, is written as "someone"."""
    return ", ".join(f"<@{user_id}>" if user_id else "someone" for user_id in user_ids)


def when(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:F> ({how_soon(moment)})"


def how_soon(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:R>"


def length(text: str) -> int:
    """Return a text's length in UTF-16 units.

    Discord does not say how it counts emoji, and this is the larger count.
    """
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, most: int) -> str:
    """Shorten text to at most `most` units, with an ellipsis. Use it for a label whose full text is shown elsewhere."""
    if length(text) <= most:
        return text
    text = text[:most]
    while length(text) >= most:
        text = text[:-1]
    return f"{text}…"
