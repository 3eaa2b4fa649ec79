"""Rolls and odds in words, for Discord and the command line alike."""

from collections.abc import Callable, Iterable, Iterator

from bot.rules.dice.evaluate import Face, Result, Throw
from bot.rules.dice.odds import Odds

_BAR = 12


def face_text(face: Face) -> str:
    marks = (
        (face.rerolled, "r"),
        (face.exploded, "!"),
        (face.hit, "✓"),
        (face.failure, "✗"),
        (face.counts_as is not None, f"↦{face.counts_as}"),
        (face.dropped and not face.rerolled, "d"),
    )
    return f"{face.value}{''.join(mark for applies, mark in marks if applies)}"


def working(throw: Throw, shown: Callable[[Face], str] = face_text) -> str:
    return "".join(part if isinstance(part, str) else f"[{', '.join(map(shown, part))}]" for part in throw.working)


def key(throws: list[Throw], marks: str = "r!d✓✗↦") -> list[str]:
    """What the marks on these dice mean."""
    faces = [face for throw in throws for part in throw.working if not isinstance(part, str) for face in part]
    used = {mark for face in faces for mark in face_text(face)}
    meanings = {
        "r": "rerolled",
        "!": "exploded",
        "d": "dropped",
        "✓": "counts",
        "✗": "takes one away",
        "↦": "counts as",
    }
    return [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in used and mark in marks]


def outcome(throw: Throw) -> str:
    if throw.against is not None:
        verdict = f"{'first' if throw.value > 0 else 'second'} wins by {abs(throw.value):,}" if throw.value else "a tie"
        return f"{throw.total:,} vs {throw.against:,}, {verdict}"
    return f"{throw.total:,}" + {None: "", True: ", success", False: ", failure"}[throw.success]


def plain_lines(results: Iterable[Result]) -> Iterator[str]:
    for result in results:
        yield f"{result.reading} # {result.label}" if result.label else result.reading
        yield from (f"  {working(throw)} = {outcome(throw)}" for throw in result.throws)
        if notes := [*result.notes, *key(result.throws)]:
            yield f"  ({'; '.join(notes)})"


def percent(chance: float, places: int = 2) -> str:
    """Never rounds what can happen to never, or what can fail to always."""
    least = 10.0 ** -(places + 2)
    if 0 < chance < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if 1 - least < chance < 1 else f"{chance:.{places}%}"


def headlines(odds: Odds) -> list[tuple[str, str]]:
    """Each figure after its name."""
    lines = [(f"Chance of {odds.target}", percent(odds.chance))] if odds.chance is not None else []
    if odds.contest:
        lines += zip(("First wins", "Tie", "Second wins"), map(percent, odds.contest), strict=True)
    mean = f"{odds.mean:z,.4f}".rstrip("0").rstrip(".")
    if odds.low is None:
        span = "unbounded both ways" if odds.high is None else f"{odds.high:,} or less, unbounded"
    else:
        span = f"{odds.low:,} or more, unbounded" if odds.high is None else f"{odds.low:,} to {odds.high:,}"
    return [*lines, ("Mean margin" if odds.contest else "Mean total" if odds.test else "Mean", mean), ("Range", span)]


def chart(odds: Odds) -> list[str]:
    """Rows of at most 32 characters, which is what a phone shows, unless the totals alone are wider."""
    names = [_bar_name(bar.low, bar.high) for bar in odds.bars]
    width, tallest = max(map(len, names)), max(bar.chance for bar in odds.bars)
    room = max(4, min(_BAR, 24 - width))
    return [
        f"{name:>{width}} {percent(bar.chance, 1):>6} {'█' * round(room * bar.chance / tallest)}".rstrip()
        for name, bar in zip(names, odds.bars, strict=True)
    ]


def _bar_name(low: int | None, high: int | None) -> str:
    if low is None or high is None:
        return f"≤{high:,}" if low is None else f"≥{low:,}"
    return f"{low:,}" if low == high else f"{low:,}…{high:,}"
