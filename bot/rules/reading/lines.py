"""Typed orders, line by line: what every kind with units sets aside, refuses or asks about in the same way."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from bot.rules.errors import Refusal
from bot.rules.kind import WHOLE_SIDE, Order, Question, Reading, Refused
from bot.rules.reading.effort import Effort, Exhausted
from bot.rules.reading.hedges import DOUBTING_MARKS, HEDGES, lines_of, struck
from bot.rules.reading.words import word_of
from bot.rules.text import fold

_FENCE = re.compile(r"^\s*```(?!surrender|withdraw)[a-z]*\s*$")
_LIST_NUMBER = re.compile(
    r"^[\W_]*(?:[0-9]{1,3}(?:[.):]|\ufe0f?\u20e3|\s+-\s)|(?<=#)[0-9]{1,3}\s|[a-zA-Z]\)|\[[ xX]\])\s*"
)
_GIVING_UP = re.compile(r"(?:(?:i|we) )?(surrender|withdraw)s?( confirm(?:ed)?)?")
_SEMICOLON = re.compile("[;；]")
_COMMENT = re.compile(r"\s*(?:#+\s|//)")
_TOO_MUCH = "This message is too much to read at once, so I stopped at this line. Send the rest separately."


def without_list_number(statement: str) -> str:
    return _LIST_NUMBER.sub("", statement)


class LineReader(ABC):
    """Reads one message. A statement that is refused costs the others nothing."""

    def __init__(self, names: Sequence[str], effort: Effort) -> None:
        self.effort = effort
        self.reading = Reading()
        self._semicolon_names = [name.casefold() for name in names if _SEMICOLON.search(name)]
        self._marked_names = [name.casefold() for name in names if struck(name) or _doubted(name)]
        self._hedges = HEDGES - {"else"} - {word for name in names for word in fold(name).split()}

    @abstractmethod
    def read_order(self, statement: str) -> None:
        """Add it to the reading, or raise a refusal."""

    @abstractmethod
    def loser(self, order: Order) -> str:
        """The side that this order would give the war up for. Raises a refusal if it may not."""

    @abstractmethod
    def remarks(self) -> Iterator[str]:
        """On the message as a whole."""

    def read(self, text: str) -> Reading:
        for line in lines_of(text):
            try:
                if not _FENCE.match(line):
                    self._read_line(line)
            except Exhausted:
                self.reading.refused.append(Refused(line.strip(), _TOO_MUCH))
                break
        self.reading.remarks.extend(self.remarks())
        return self.reading

    def require_no_doubt(self, statement: str) -> None:
        if _doubted(self._without_marked_names(statement)):
            raise Refusal("This looks like a question, or crossed out. If it is an order, send it plainly.")

    def _read_line(self, line: str) -> None:
        for statement in self._statements(line):
            self.effort.spend(30)
            try:
                self._read_statement(statement)
            except Refusal as refusal:
                self.reading.refused.append(Refused(statement.strip(), str(refusal)))

    def _statements(self, line: str) -> list[str]:
        parts = [part for part in _SEMICOLON.split(line) if fold(part)]
        if not parts:
            return []
        if len(parts) == 1 or _set_aside(line):
            return [line]
        # "U1 attack P5; unless they reinforce" is one thought, so it stands or falls whole.
        if any(fold(part).split()[0] in self._hedges for part in parts):
            return [line]
        return [line] if any(name in line.casefold() for name in self._semicolon_names) else parts

    def _read_statement(self, statement: str) -> None:
        if _set_aside(self._without_marked_names(statement)):
            raise Refusal("This looks struck out or commented out. If it is an order, send it plainly.")
        if word := word_of(statement):
            raise Refusal(f"Put {word} alone on its own line.")
        if giving_up := _GIVING_UP.fullmatch(fold(without_list_number(statement))):
            self._give_up(giving_up[1], confirmed=bool(giving_up[2]) and not _doubted(statement))
        else:
            self.read_order(statement)

    def _without_marked_names(self, statement: str) -> str:
        """A question mark or tilde that belongs to a name casts no doubt."""
        for name in self._marked_names:
            self.effort.spend(1)
            statement = statement.casefold().replace(name, "name")
        return statement

    def _give_up(self, verb: str, *, confirmed: bool) -> None:
        order = Order(WHOLE_SIDE, verb)
        name = self.loser(order)
        if confirmed:
            self.reading.orders[WHOLE_SIDE] = order
            self.reading.remarks.append(f"You {verb} when this turn resolves. To take that back, say clear.")
        else:
            self.reading.question = Question(f"{verb.title()}? {name} would lose the war this turn.", f"{verb} confirm")


def _set_aside(line: str) -> bool:
    return struck(line) or bool(_COMMENT.match(line))


def _doubted(text: str) -> bool:
    return any(mark in text for mark in DOUBTING_MARKS)
