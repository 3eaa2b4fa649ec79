"""Playing a window again, and comparing its rolls with the recorded ones. No sentence of a report is compared."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from bot.rules.dice.stream import Dice, Roll
from bot.rules.kind import Kind, Resolution
from bot.rules.reading.styles import style_of
from bot.rules.record.entries import Resolved
from bot.rules.record.file import Reveal
from bot.rules.record.seals import Difference, expect

# Logs list their dice in the form that docs/dice.md gives.
_STREAM = re.compile(r'\[dice "([^"]+)"\]$')
_DIE = re.compile(r"\bd(\d{1,9})=(\d{1,9})")
_LIKE_A_LISTING = re.compile(r"d\d{1,9}=|\[dice", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(?:,\d{3})*")


class _Watched(Dice):
    """Dice that keep the sides and the face of every die, in turn, for each purpose."""

    def __init__(self, seed: bytes, order_hashes: Sequence[str]) -> None:
        super().__init__(seed, order_hashes)
        self.drawn: dict[str, array[int]] = {}

    def stream(self, purpose: str) -> Roll:
        roll, drawn = super().stream(purpose), self.drawn.setdefault(purpose, array("Q"))

        def watched(sides: int) -> int:
            drawn.extend((sides, face := roll(sides)))
            return face

        return watched


def replay(kind: Kind[Any], state: Any, entry: Resolved, reveal: Reveal, *, is_whole: bool) -> Resolution[Any]:
    """Resolve a window again, and raise `Difference` if its report shows a roll that the replay does not."""
    orders = {sheet.side: sheet.by_unit() for sheet in reveal.sheets}
    for own in orders.values():
        style_of(kind).check(own)
    dice = _Watched(bytes.fromhex(str(reveal.seed)), [each.hash for each in entry.orders])
    resolution = kind.resolve(state, orders, dice)
    try:
        _check_listed_dice(reveal.events, dice)
    except Difference:
        # A unit that is named "d6=7" is no die.
        if not _LIKE_A_LISTING.search(json.dumps(kind.form.dump(state))):
            raise
    if is_whole:
        shown = _numbers((event.get("side"), event.get("rolls", ())) for event in reveal.events)
        true = _numbers((event.side, event.rolls) for event in resolution.events)
        expect(shown == true, "The dice in a side's orders are not shown as the replay rolls them.")
    return resolution


def _check_listed_dice(events: list[dict[str, Any]], dice: _Watched) -> None:
    for lines in _lists(events):
        drawn: Iterator[int] | None = None
        for line in lines:
            if named := _STREAM.search(line):
                drawn = iter(dice.drawn.get(named[1], ()))
            if drawn is None:
                continue
            for shown in _DIE.finditer(line):
                if (true := tuple(islice(drawn, 2))) != (int(shown[1]), int(shown[2])):
                    gives = "d{}={}".format(*true) if true else "no such die"
                    raise Difference(f"The report says {shown[0]} in {line[:300]!r}, but the replay gives {gives}.")


def _lists(value: Any) -> Iterator[list[str]]:
    """Yield each list of lines in a report, wherever a release put it."""
    if isinstance(value, list):
        yield [each for each in value if isinstance(each, str)]
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if not isinstance(inner, str):
                yield from _lists(inner)


def _numbers(rolls_by_side: Iterable[tuple[int | None, Iterable[str]]]) -> dict[int | None, list[str]]:
    found: dict[int | None, list[str]] = {}
    for side, rolls in rolls_by_side:
        for roll in rolls:
            found.setdefault(side, []).extend(number.replace(",", "") for number in _NUMBER.findall(roll))
    return found
