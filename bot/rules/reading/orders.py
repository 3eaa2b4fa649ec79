"""Reading a message of orders for units: what every such game takes, refuses, holds or asks about in the same way."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import Generic, TypeVar

from bot.rules.errors import Refusal
from bot.rules.kind import EVERY_UNIT, WHOLE_SIDE, Order, Orders, Question, Reading, Refused, unit_of
from bot.rules.reading.causes import could_qualify, require_known, units_meant
from bot.rules.reading.effort import Exhausted
from bot.rules.reading.english import RETARGET
from bot.rules.reading.lexer import Lexer
from bot.rules.reading.lines import laid_out, without_numbering
from bot.rules.reading.statements import Statements
from bot.rules.reading.terms import REST, SUBJECT, UNITS, Role, Statement, Term, shape, values
from bot.rules.reading.words import DOUBTING_MARKS
from bot.rules.text import fold, listed, quoted

_Clause = TypeVar("_Clause")
_GIVING_UP = re.compile(r"(?:(?:i|we) )?(surrender|withdraw)s?( confirm(?:ed)?)?")
_FIGHTING_ON = re.compile(r"\b(?:no|not|never|dont|cancel(?: the| my| our)?) (?:surrender|withdraw)")
_DEED = "v[ta]?p?"
_CANCELLING = re.compile(
    f"c{SUBJECT}"  # cancel U4
    f"|[c!]u{_DEED}"  # cancel U4's attack on P5
    f"|{SUBJECT}[:t]?(?:c|[c!]t?{_DEED})"  # U4 does not attack
    f"|[c!]{_DEED}(?:[wf]{SUBJECT})?"  # don't attack P5 with U4
)
_MOST_READINGS, _LONGEST_GIVING_UP = 12, 80
_ASKS = re.compile(r"(?i)\W*(?:what|how|why|when|where|which|who)\b.*\?")
_NO_ANSWER = (
    "I cannot answer questions. Say status for your orders, or help for examples. /orders has your odds, and "
    "/campaign rules has the rules."
)
_TOO_MUCH = "This message is too much to read at once, so I stopped at this line. Send the rest separately."


class OrderReader(ABC, Generic[_Clause]):
    """Reads one message. A failed order costs other units nothing, but a line that could qualify them holds them."""

    allowed = ""
    """The roles of qualifying words that the game's own grammar can place."""
    adds_up = ""
    """The key of an order that later statements add to, and do not replace."""

    def __init__(self, lexer: Lexer, standing: Orders) -> None:
        self.lexer, self.effort = lexer, lexer.effort
        self.reading = Reading()
        self.orders = dict(standing)
        """The side's orders, with what has been read so far."""
        self._by_group: set[str] = set()
        """The units that were last addressed only as "all" or "the rest"."""
        self._named: set[str] = set()
        """The units that were last addressed by name or code."""
        self._doubts_groups = False
        """Whether an order failed for a unit that is not known, so that "all" or "the rest" may have too many."""

    @abstractmethod
    def clauses(self, terms: Sequence[Term]) -> Sequence[_Clause]:
        """Parse a statement, or raise a refusal."""

    @abstractmethod
    def orders_in(self, clauses: Sequence[_Clause]) -> tuple[Orders, str]:
        """Return a statement's orders, and why any units of a group cannot obey. A refusal keeps none of them."""

    @abstractmethod
    def loser(self, order: Order) -> str:
        """Name the side that this order would give the war up for, or refuse it."""

    @abstractmethod
    def remarks(self) -> Iterator[str]:
        """Remark on the message as a whole."""

    def reworded(self, terms: Sequence[Term]) -> Sequence[Term]:
        """Put a turn of phrase that depends on the board into the plain terms that the grammar takes."""
        return terms

    def denies(self, terms: Sequence[Term]) -> bool:
        """Say whether a "no" in this statement is an order itself, as in "no spies", and not a cancellation."""
        return False

    def members(self, group: Term, codes: Iterable[str]) -> list[str]:
        """Pick the units that a group stands for. "The rest" leaves out any unit whose own order failed."""
        found = [code for code in codes if code not in group.codes]
        self.effort.spend(len(found))
        if group.value == REST:
            found = [code for code in found if code not in self.orders and code not in self.reading.doubted]
        self._by_group.update(found)
        return found

    def read(self, text: str) -> Reading:
        statements, at = Statements(self.lexer), ""
        try:
            for at, readable, doubt in laid_out(text):
                statements.add_line(at, readable, doubt)
            found = statements.finish()
            for number, statement in enumerate(found):
                at = statement.text
                self._read(statement, found[number + 1 : number + 2])
        except Exhausted:
            self.reading.refused.append(Refused(at.strip(), _TOO_MUCH))
            self.reading.doubted.add(EVERY_UNIT)
        if WHOLE_SIDE in self.orders and _FIGHTING_ON.search(fold(text)):
            self._drop(WHOLE_SIDE)
        reading = self.reading
        reading.stance, reading.hangs_together = statements.stance, statements.hang_together
        reading.remarks += [*(f"I passed over {quoted(text)}." for text in statements.passed_over[:3]), *self.remarks()]
        if self._doubts_groups:
            reading.doubted |= self._by_group
        reading.hold_doubted()
        return reading

    def keep(self, order: Order) -> None:
        self.orders[order.unit] = self.reading.orders[order.unit] = order
        self.reading.cancelled.discard(order.unit)

    def _drop(self, key: str) -> None:
        self.orders.pop(key, None)
        self.reading.orders.pop(key, None)
        self.reading.cancelled.add(key)

    def _read(self, statement: Statement, following: Sequence[Statement]) -> None:
        self.effort.spend(30)
        is_plain = shape(statement.terms) == "uvp"
        terms = statement.terms if is_plain else self.reworded(self._retargeted(statement.terms))
        is_parsed = False
        try:
            if is_plain or not (self._gives_up(statement) or self._cancels(terms, following)):
                clauses = self._parsed(terms)
                is_parsed = True
                self._take(statement, values(terms, Role.UNIT), *self.orders_in(clauses))
        except Refusal as refusal:
            self._refuse(statement, terms, str(refusal), is_parsed=is_parsed)

    def _refuse(self, statement: Statement, terms: Sequence[Term], reason: str, *, is_parsed: bool) -> None:
        """Say why a statement was not taken, and doubt the orders that it could bear on."""
        self.reading.refused.append(Refused(statement.text, _NO_ANSWER if _ASKS.match(statement.text) else reason))
        meant = units_meant(self.lexer, terms) | statement.spared
        is_marked = statement.corrects or statement.is_taken_back or statement.is_joined
        self.reading.doubted |= {EVERY_UNIT} if is_marked or (could_qualify(terms) and not is_parsed) else meant
        if meant.isdisjoint(self.lexer.names[Role.UNIT].names) and re.match("[zu].*v", shape(terms)):
            self._doubts_groups = True

    def _retargeted(self, terms: Sequence[Term]) -> Sequence[Term]:
        """Read "switch U2 to P8" as the unit's own order, at the new place."""
        order = self.orders.get(terms[1].value) if shape(terms) == "cutp" and terms[0].value == RETARGET else None
        if order and len(order.targets) == 1 and order.targets[0] in self.lexer.names[Role.PLACE].names:
            return [terms[1], Term(Role.VERB, order.verb), terms[3]]
        return terms

    def _parsed(self, terms: Sequence[Term]) -> Sequence[_Clause]:
        """Parse the likeliest reading that makes sense. A word can be both a verb and part of a name."""
        two_ways = [at for at, term in enumerate(terms) if term.otherwise][:_MOST_READINGS]
        first = None
        for flipped in islice(chain(*(combinations(two_ways, count) for count in range(3))), _MOST_READINGS):
            self.effort.spend(2 * len(terms))
            tried = [each for at, term in enumerate(terms) for each in (term.otherwise if at in flipped else [term])]
            try:
                require_known(self.lexer, tried, self.allowed + "!" * self.denies(tried))
                return self.clauses(tried)
            except Refusal as refusal:
                first = first or refusal
        raise first or Refusal(self.lexer.vocabulary.advice)

    def _take(self, statement: Statement, named: Sequence[str], orders: Orders, left_out: str) -> None:
        """Keep a statement's orders, and doubt those that it may not have meant to replace."""
        earlier, doubted = self.reading.orders, self.reading.doubted
        changed = [key for key, order in orders.items() if earlier.get(key, order) != order and key != self.adds_up]
        own = [key for key in changed if unit_of(key) in named and unit_of(key) not in self._by_group]
        if own and statement.goes_on and not statement.corrects:
            raise Refusal(f"{listed(own)} can have only one order a turn. Send the one that you mean.")
        if statement.corrects and self._may_replace_others(orders):
            doubted.add(EVERY_UNIT)
            self.reading.remarks.append(f"I cannot tell which order {quoted(statement.text)} is meant to replace.")
        if not statement.corrects and (overruled := [key for key in changed if key in self._named - set(named)]):
            doubted.update(overruled)
            self.reading.remarks.append(
                f"You gave {listed(overruled)} one order by name, and then another with the rest."
            )
        self._by_group -= set(named)
        self._named = (self._named - orders.keys()) | set(named)
        doubted -= set(named) - {self.adds_up}
        for order in orders.values():
            if not statement.is_taken_back:
                self.keep(order)
            elif self.orders.get(order.unit) == order:
                self._drop(order.unit)
        if statement.is_taken_back:
            self.reading.remarks.append("You took an order back, so I left it out.")
        meanings = {(order.verb, order.targets) for order in orders.values()}
        for code in (statement.spared & self.orders.keys()) - orders.keys():
            if (self.orders[code].verb, self.orders[code].targets) in meanings:
                self._drop(code)
        if left_out:
            self.reading.refused.append(Refused(statement.text, left_out))

    def _may_replace_others(self, orders: Orders) -> bool:
        """Say whether a change of mind could be about other units, as in "U1 attack P5. Sorry, U2 attack P5"."""
        if all(self.orders.get(key, order) != order for key, order in orders.items()):
            return False
        aims = {(order.verb, order.targets) for order in orders.values() if order.targets}
        return any(
            key not in orders and (key in self.reading.orders or (order.verb, order.targets) in aims)
            for key, order in self.orders.items()
        )

    def _cancels(self, terms: Sequence[Term], following: Sequence[Statement]) -> bool:
        """Carry out a statement such as "cancel U4" or "U2 does not attack". Returns whether it was one."""
        if not any(term.role in (Role.CANCEL, Role.NOT) for term in terms):
            return False
        said = [term for term in terms if term.text or term.role is not Role.UNIT]
        # "No U1 attack P5" may be "no, U1 attack P5".
        is_unclear = RETARGET in values(terms, Role.CANCEL) or (shape(said[:2]) == "!u" and said[0].text != "dont")
        is_a_heading = any(re.fullmatch(UNITS, shape(each.terms)) for each in following)
        if not _CANCELLING.fullmatch(shape(said)) or is_unclear or is_a_heading or self.denies(terms):
            return False
        require_known(self.lexer, terms, "c!")
        self.effort.spend(len(self.orders))
        units, verbs, places = (values(terms, role) for role in (Role.UNIT, Role.VERB, Role.PLACE))
        if strangers := [code for code in values(said, Role.UNIT) if not self.is_own(code)]:
            raise Refusal(f"{strangers[0]} is not yours to order.")
        spared = {code for term in terms if term.role is Role.GROUP for code in term.codes}
        keys = [
            key
            for key, order in self.orders.items()
            if (not units or unit_of(key) in units) and unit_of(key) not in spared
            if (not verbs or order.verb in verbs) and set(places) <= set(order.targets)
        ]
        # "U2 does not attack. U2 defends" rules out nothing that the next statement leaves open.
        is_settled = units and any(values(each.terms, Role.UNIT) == units for each in following)
        if REST in values(terms, Role.GROUP) or (verbs and not keys and not is_settled):
            raise Refusal("You have given no such order, so there is none to cancel. Say what is to be done instead.")
        # "Cancel the attack" means one of them, and "cancel the attacks" means all.
        is_plural = any(term.role is Role.VERB and term.text.endswith("s") for term in terms)
        means_one = said[0].role is Role.CANCEL and not (units or places or is_plural)
        if means_one and len({self.orders[key].targets for key in keys}) > 1:
            raise Refusal(f"Which one? {listed(keys)} have such orders. Name the unit or the place.")
        # A unit's order may be hidden from a player who joined late, and the answer must not depend on it.
        for key in (*keys, *(() if verbs else units)):
            self._drop(key)
        return True

    def is_own(self, code: str) -> bool:
        return code in self.lexer.names[Role.UNIT].names or code in self.lexer.vocabulary.subjects.values()

    def _gives_up(self, statement: Statement) -> bool:
        """Carry out a "surrender" or a "withdraw", or ask for it to be confirmed. Returns whether it was one."""
        text = statement.text
        match = len(text) < _LONGEST_GIVING_UP and _GIVING_UP.fullmatch(fold(without_numbering(text)))
        if not match or not statement.terms[0].text or statement.is_taken_back or Role.NOT in shape(statement.terms):
            return False
        verb = match[1]
        name = self.loser(order := Order(WHOLE_SIDE, verb))
        if match[2] and not any(mark in text for mark in DOUBTING_MARKS):
            self.keep(order)
            self.reading.remarks.append(f"You {verb} when this turn resolves. To take that back, say clear.")
        else:
            self.reading.question = Question(f"{verb.title()}? {name} would lose the war this turn.", f"{verb} confirm")
        return True
