"""Which of Discord's shards a process has."""

import re
from dataclasses import dataclass

from bot.rules.errors import Refusal
from bot.rules.text import plain, quoted

MOST_SHARDS = 4096
_NUMBER = "[0-9]{1,9}"


@dataclass(frozen=True)
class Shards:
    ids: tuple[int, ...] = (0,)
    count: int = 1

    @property
    def hear_dms(self) -> bool:
        return 0 in self.ids

    @property
    def are_all(self) -> bool:
        return len(self.ids) == self.count


def read_shards(ids: str | None, count: str | None) -> Shards:
    """Read a process's shards from SHARD_IDS and SHARD_COUNT. A count alone means all of them."""
    ids, count = (plain(text or "").strip() for text in (ids, count))
    if not count:
        if ids:
            raise Refusal("SHARD_IDS needs SHARD_COUNT too: how many shards all the processes have between them.")
        return Shards()
    if not re.fullmatch(_NUMBER, count) or not 1 <= (total := int(count)) <= MOST_SHARDS:
        raise Refusal(f"SHARD_COUNT must be a whole number from 1 to {MOST_SHARDS}, not {quoted(count)}.")
    if not ids:
        return Shards(tuple(range(total)), total)
    own: set[int] = set()
    for part in re.split(r"[\s,]+", re.sub(r" *- *", "-", ids).strip("[], ")):
        found = re.fullmatch(f"({_NUMBER})(?:-({_NUMBER}))?", part)
        if not found or (first := int(found[1])) > (last := int(found[2] or first)):
            raise Refusal(f"SHARD_IDS must be numbers or ranges, like 0,1 or 4-7, not {quoted(ids)}.")
        if last >= total:
            raise Refusal(f"SHARD_IDS has {last}, but with SHARD_COUNT={total} shards go from 0 to {total - 1}.")
        own.update(range(first, last + 1))
    return Shards(tuple(sorted(own)), total)
