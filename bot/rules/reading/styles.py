"""The two styles in which sides give orders: a line for each unit, or whole messages that add up.

Everything that differs between them is here, so that no service has to ask which one a campaign has.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, cast

from bot.rules import limits
from bot.rules.bounds import at_most
from bot.rules.kind import Event, Kind, Order, Orders, Reading, Row
from bot.rules.optional import ByUnit
from bot.rules.reading import messages
from bot.rules.reading.lines import lines_of
from bot.rules.reading.words import Word, word_of
from bot.rules.text import fold, listed, plain

_BARE_WORD = re.compile(r"[\s*_`|/\"“”]*[a-z ]+[\s*_`|\"“”.!?✅👍]*")


@dataclass(frozen=True)
class SavedOrder:
    order: Order
    readers: tuple[int, ...]
    """The seats that the side had when this was written. No later seat may see it."""
    source: int | None = None
    """The message that it came in, so that an edit of that message can change it."""


SavedOrders = Mapping[str, SavedOrder]


@dataclass(frozen=True)
class Style(ABC):
    own_words: ClassVar[bool]
    """Whether orders are the players' own words, which a receipt quotes and an erasure removes."""

    @abstractmethod
    def word_of(self, line: str) -> Word | None:
        """Say which of the shared words a line is, if it is one."""

    @abstractmethod
    def says_nothing(self, text: str) -> bool: ...

    @abstractmethod
    def lines(self, text: str) -> Iterator[tuple[Word | None, str]]:
        """Yield each line as the kind is to read it, with the shared word that it is."""

    @abstractmethod
    def again(self, kind: Kind[Any], known: Any, side: int, earlier: Orders, standing: Orders) -> Reading:
        """Read `same`."""

    @abstractmethod
    def add(
        self, saved: SavedOrders, new: Sequence[SavedOrder], replaced: Sequence[str], seen: Orders
    ) -> tuple[SavedOrders, Orders, bool]:
        """Put new orders with the saved ones. Returns them all, the new ones as saved, and whether `seen` changed."""

    @abstractmethod
    def blank_sheet(self, kind: Kind[Any], known: Any, side: int) -> tuple[tuple[Row, ...], Orders]:
        """Return the side's units and their default orders."""

    @abstractmethod
    def describe(self, kind: Kind[Any], known: Any, order: Order) -> str: ...

    @abstractmethod
    def objection(self, kind: Kind[Any], known: Any, side: int, order: Order) -> str | None: ...

    @abstractmethod
    def named(self, units: Sequence[str]) -> str:
        """Name some of a side's orders, in a remark."""

    @abstractmethod
    def quoted(self, orders: Orders, events: Sequence[Event]) -> tuple[str, ...]:
        """Return a side's own text for a report, given the events about that side."""

    @abstractmethod
    def check(self, orders: Orders) -> None:
        """Refuse a side's orders from a file that are too large to replay."""


class Lines(Style):
    own_words = False

    def word_of(self, line: str) -> Word | None:
        return word_of(line)

    def says_nothing(self, text: str) -> bool:
        return not fold(text)

    def lines(self, text: str) -> Iterator[tuple[Word | None, str]]:
        return ((word_of(line), line) for line in lines_of(text))

    def again(self, kind: Kind[Any], known: Any, side: int, earlier: Orders, standing: Orders) -> Reading:
        reading = cast(ByUnit[Any], kind).repeat(known, side, earlier)
        if not reading.orders and not reading.refused:
            reading.remarks.append("None of last turn's orders can be given again.")
        return reading

    def add(
        self, saved: SavedOrders, new: Sequence[SavedOrder], replaced: Sequence[str], seen: Orders
    ) -> tuple[SavedOrders, Orders, bool]:
        orders = {each.order.unit: each.order for each in new}
        merged = {**saved, **{each.order.unit: each for each in new}}
        return merged, orders, any(seen.get(unit) != order for unit, order in orders.items())

    def blank_sheet(self, kind: Kind[Any], known: Any, side: int) -> tuple[tuple[Row, ...], Orders]:
        by_unit = cast(ByUnit[Any], kind)
        return by_unit.roster(known, side), by_unit.defaults(known, side)

    def describe(self, kind: Kind[Any], known: Any, order: Order) -> str:
        return cast(ByUnit[Any], kind).describe(known, order)

    def objection(self, kind: Kind[Any], known: Any, side: int, order: Order) -> str | None:
        return cast(ByUnit[Any], kind).objection(known, side, order)

    def named(self, units: Sequence[str]) -> str:
        return listed(units)

    def quoted(self, orders: Orders, events: Sequence[Event]) -> tuple[str, ...]:
        return ()

    def check(self, orders: Orders) -> None:
        at_most(max((len(order.targets) for order in orders.values()), default=0), limits.ELEMENTS, "targets")


class Messages(Style):
    own_words = True

    def word_of(self, line: str) -> Word | None:
        # Here "3 ready", "- clear" and "clear 🌲" are about the game.
        return word_of(line, strictly=True) if line.strip() == "?" or _BARE_WORD.fullmatch(plain(line)) else None

    def says_nothing(self, text: str) -> bool:
        return messages.is_blank(text)

    def lines(self, text: str) -> Iterator[tuple[Word | None, str]]:
        return ((self.word_of(marked), line) for marked, line in zip(lines_of(text), text.splitlines(), strict=False))

    def again(self, kind: Kind[Any], known: Any, side: int, earlier: Orders, standing: Orders) -> Reading:
        """Read the messages anew, so that they add up within the limits, and only once."""
        whole, has = Reading(), {order.words for order in standing.values()}
        for _, order in sorted(earlier.items()):
            if order.words and order.words not in has:
                whole.add(kind.read(known, side, order.words, {**standing, **whole.orders}))
        return whole

    def add(
        self, saved: SavedOrders, new: Sequence[SavedOrder], replaced: Sequence[str], seen: Orders
    ) -> tuple[SavedOrders, Orders, bool]:
        """Put new messages last, and an edited one in its old place with its old readers."""
        units = sorted(saved)
        place = units.index(min(replaced)) if replaced else len(units)
        kept = [saved[unit] for unit in units if unit not in replaced]
        new = [replace(each, readers=saved[replaced[0]].readers) for each in new] if replaced else new
        whole = [
            replace(each, order=messages.numbered(each.order, number)) if each.order.words else each
            for number, each in enumerate((*kept[:place], *new, *kept[place:]), 1)
        ]
        added = {each.order.unit: each.order for each in whole[place : place + len(new)]}
        return {each.order.unit: each for each in whole}, added, bool(replaced or new)

    def blank_sheet(self, kind: Kind[Any], known: Any, side: int) -> tuple[tuple[Row, ...], Orders]:
        return (), {}

    def describe(self, kind: Kind[Any], known: Any, order: Order) -> str:
        if messages.is_message(order):
            return order.words or messages.ERASED
        return " ".join((order.verb, *order.targets))

    def objection(self, kind: Kind[Any], known: Any, side: int, order: Order) -> str | None:
        return None

    def named(self, units: Sequence[str]) -> str:
        return "this"

    def quoted(self, orders: Orders, events: Sequence[Event]) -> tuple[str, ...]:
        own = {unit: order for unit, order in orders.items() if messages.is_message(order)}
        return tuple(messages.with_rolls(own, [roll for event in events for roll in event.rolls]))

    def check(self, orders: Orders) -> None:
        messages.check_size(orders)


LINES, MESSAGES = Lines(), Messages()


def style_of(kind: Kind[Any]) -> Style:
    return LINES if isinstance(kind, ByUnit) else MESSAGES
