"""What the secrecy tests share: all that some people were shown, in a form that two worlds can be compared by."""

import re
from difflib import unified_diff
from pprint import pformat

from tests.table import components, files, messages_in


def unhashed(data):
    return re.sub(rb"[0-9a-f]{64}", b"#", data)


async def everything_shown(table, people, mask=unhashed):
    """Every message that these people can see, with its controls, its files and its time."""
    found = []
    for person in people:
        for message in (*messages_in(table.channel, viewer=person.member), *person.dms):
            attached = {name: mask(data) for name, data in (await files(message)).items()}
            found.append((mask(message.content.encode()), components(message), attached, message.created_at))
    return found


async def all_text(table, people):
    shown = await everything_shown(table, people, mask=bytes)
    return b"\n".join(part for text, _, attached, _ in shown for part in (text, *attached.values())).decode(
        errors="replace"
    )


def _difference(one, other):
    return "\n".join(unified_diff(pformat(one).splitlines(), pformat(other).splitlines(), lineterm=""))[:2_000]


def assert_alike(first, second):
    for one, other in zip(first, second, strict=True):
        assert one == other, _difference(one, other)
