"""The start of a record, as a file for the release whose rules it was played under."""

from collections.abc import Iterator
from itertools import islice

from bot.rules.record.file import Link, NumberedRoll, written
from bot.rules.record.reading import Record


def earlier_part(record: Record, links: int) -> Iterator[bytes]:
    """Yield a record of the first links. It is of version 1 if it can be, since releases up to 0.2.0 read no other."""
    chain, is_old = "", True
    for link in islice(record.links(), links):
        chain, is_old = link.chain, is_old and _is_of_version_1(link)
    head = record.head.model_copy(update={"chain": chain})
    if is_old:
        settings = head.settings.model_copy(update={"umpire": None, "letters": None})
        head = head.model_copy(update={"version": 1, "settings": settings})
    rolls: Iterator[NumberedRoll] | None = None if is_old else record.rolls()
    return written(head, islice(record.links(), links), rolls)


def _is_of_version_1(link: Link) -> bool:
    return not any("format" in state for state in (link.state, link.entry.get("known")) if state)
