"""How long to wait before trying again."""

from datetime import timedelta

_FIRST = timedelta(seconds=5)
_LONGEST = timedelta(minutes=15)


def back_off(failures: int, first: timedelta = _FIRST, longest: timedelta = _LONGEST) -> timedelta:
    return min(first * (1 << min(failures - 1, 16)), longest)
