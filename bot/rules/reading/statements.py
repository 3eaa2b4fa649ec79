"""A message as statements that each stand alone.

People spread one order over several lines: a heading over a list, an exception, a second thought. Those are put back
together here, before any game's grammar sees them. What fits no pattern is left in, so that it is refused.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.rules.reading.english import MILD, WHICH
from bot.rules.reading.lexer import Lexer
from bot.rules.reading.lines import COMMENT, LIST_NUMBER, SET_ASIDE, struck
from bot.rules.reading.terms import UNITS, Role, Term, part, shape, values

_BREAKS = (Role.STOP, Role.CORRECTION, Role.TAKE_BACK)
# A full stop or a semicolon inside one order, as in "U1 atk. P5" or a spreadsheet's "U1;attack;P5".
_INNER_STOP = re.compile("(?<=[vp])s(?=p)|(?<=[ugn])s(?=v)|(?<=v)s(?=n)")
_BODY = re.compile("[,&:]*(?P<body>.*?)[,&:s]*(?P<ready>r[,&r]*)?")
_EXCEPTION = re.compile(f"[,&]*(?P<word>[xi]|(?<=[,p])!(?={UNITS}$))(?P<units>{UNITS})")
_RATHER_THAN = re.compile("(?<=p),?[i!][ta]?p$|,?iv[ta]?p?$")
_ITS_OWN_ORDER = re.compile("(?:,?y|:)?[ta]?(?=v)")
_TOO = re.compile(f"(?P<order>{UNITS}[:t]?v[^uv]*?)[,&]*(?P<units>{UNITS})m")


@dataclass
class Statement:
    text: str
    terms: list[Term]
    corrects: bool = False
    """It is marked as a change of mind, as by "actually" or "instead"."""
    goes_on: bool = False
    """It shares a line with the one before, or follows it with "then"."""
    is_taken_back: bool = False
    spared: set[str] = field(default_factory=set)
    """The units that are said not to have this order."""

    @property
    def is_one_order(self) -> bool:
        return shape(self.terms).count(Role.VERB) <= 1


class Statements:
    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self.found: list[Statement] = []
        self.stance: str | None = None
        self.hang_together = False
        """Whether the meaning of any line depends on another."""
        self._heading: Statement | None = None
        self._correction: Statement | None = None
        """A sign of a change of mind, which has yet to be followed by the change."""

    def add_line(self, line: str, readable: str, doubt: Term | None) -> None:
        if (number := LIST_NUMBER.match(readable)) and not self._lexer.begins_a_name(readable):
            readable = " " * number.end() + readable[number.end() :]
        terms = self._lexer.terms(readable)
        is_commented = COMMENT.match(line) and re.search("[ug].*v|v.*[ug]", shape(terms))
        if is_commented or struck(readable) or (struck(line) and not terms):
            self.found.append(Statement(line.strip(), [SET_ASIDE, *terms]))
        elif doubt and terms:
            self.found.append(Statement(line.strip(), [doubt, *terms]))
        elif not terms and not (self.found and self.found[-1] is self._heading):
            self._heading = None
        else:
            self._add_pieces(line, terms)

    def finish(self) -> list[Statement]:
        return [*self.found, *filter(None, [self._correction])]

    def _add_pieces(self, line: str, terms: list[Term]) -> None:
        for inner in _INNER_STOP.finditer(shape(terms)):
            terms[inner.start()] = terms[inner.start()]._replace(role=Role.COMMA, value=",")
        start, has_order = 0, False
        pieces = list(_pieces(terms))
        for piece, mark in pieces:
            end = mark.start if (mark and mark is not pieces[-2][1]) or (mark and pieces[-1][0]) else len(line)
            statement = Statement(line[start:end].strip(" \t;；"), piece, goes_on=has_order)
            is_added = self._add(statement)
            has_order, start = has_order or is_added, end if is_added else start
            if mark and mark.role is Role.TAKE_BACK:
                self._take_back(Statement(line.strip(), [mark]))
            elif mark and mark.value == MILD and is_added and not pieces[-1][0] and mark is pieces[-2][1]:
                self._correct_last()
            elif mark and mark.role is Role.CORRECTION:
                self._correction = Statement(line.strip(), [mark])

    def _add(self, new: Statement) -> bool:
        """Add a statement, or join it to those before. Returns whether there was anything in it."""
        match = _BODY.fullmatch(shape(new.terms))
        assert match  # noqa: S101
        self.stance = next(iter(values(part(new.terms, match, "ready"), Role.READY)), self.stance)
        lead = new.terms[: match.start("body")]
        new.goes_on = new.goes_on or any(term.text != "and" and term.role is Role.AND for term in lead)
        new.terms = self._with_places(part(new.terms, match, "body"))
        if re.fullmatch("[,&:tawfm]*", shape(new.terms)):
            return False
        new.corrects, self._correction = bool(self._correction), None
        if joined := self._joined(new):
            self.hang_together = True
            new = joined
        self.found += _simplified(new)
        if re.fullmatch("v[ta]?p*", shape(new.terms)):
            self._heading = new
        elif Role.VERB in shape(new.terms) and not joined:
            self._heading = None
        return True

    def _with_places(self, terms: Sequence[Term]) -> list[Term]:
        """Put the last place that was named in place of "it" or "there"."""
        earlier = [term for last in self.found[-1:] for term in last.terms if term.role is Role.PLACE]
        place, found = earlier[0] if len(earlier) == 1 else None, list[Term]()
        for term in terms:
            if term.role is not Role.THERE:
                found.append(term)
                place = term if term.role is Role.PLACE else place
            elif place and re.search("v[ta]?$" if term.text == "it" else "v", shape(found)):
                self.hang_together = self.hang_together or place not in terms
                found.append(place)
            elif term.text != "it":
                found.append(term._replace(role=Role.UNKNOWN, value="I cannot tell where that is. Name the place."))
        return found

    def _joined(self, new: Statement) -> Statement | None:
        """Return what a statement makes together with the one before, or with the heading that it is under."""
        last, roles = self.found[-1] if self.found else None, shape(new.terms)
        if last is None:
            return None
        if heading := self._heading:
            under = re.fullmatch(f"({UNITS})" + ("" if "p" in shape(heading.terms) else "[:,ta]*p*"), roles)
            is_a_title = (
                last is heading
                and shape(last.terms) == "v"
                and values(new.terms, Role.VERB) == values(last.terms, Role.VERB)
            )
            if (under and not new.corrects) or is_a_title:
                self.found = self.found[:-1] if last is heading else self.found
                new.terms[under.end(1) if under else 0 : under.end(1) if under else 0] = heading.terms if under else []
                return new
        subject = re.match(f"{UNITS}|g", shape(last.terms))
        if re.match(f"[xi]u|!{UNITS}$|{UNITS}m$", roles):
            terms = [*last.terms, Term(Role.COMMA, ","), *new.terms]
        elif (
            subject
            and roles[0] == Role.VERB
            and "u" not in roles
            and (subject.end() == len(last.terms) or (new.corrects and last.is_one_order))
        ):
            terms = [*last.terms[: subject.end()], *new.terms]
        elif new.corrects and (terms := _corrected(last, new.terms)):
            pass
        else:
            return None
        self.found.pop()
        text = last.text if new.text in last.text else f"{last.text} {new.text}"
        return Statement(text, terms, last.corrects, last.goes_on, last.is_taken_back, last.spared)

    def _correct_last(self) -> None:
        """Read the last statement again as a change of mind, as it ended in a word such as "instead"."""
        self._correction = self.found[-1]
        self._add(self.found.pop())

    def _take_back(self, words: Statement) -> None:
        if len(self.found) == 1 and shape(self.found[0].terms).count(Role.VERB) == 1:
            self.found[0].is_taken_back = self.hang_together = True
            self._correction = None
        else:
            self.found.append(words)


def _pieces(terms: Sequence[Term]) -> Iterator[tuple[list[Term], Term | None]]:
    """Yield each run of terms with the break that ends it. The last has none."""
    start = 0
    for at, term in enumerate(terms):
        if term.role in _BREAKS:
            yield list(terms[start:at]), term
            start = at + 1
    yield list(terms[start:]), None


def _corrected(last: Statement, fragment: Sequence[Term]) -> list[Term]:
    """Put a lone place or number, as in "I meant the ridge", in place of a statement's only one."""
    match = re.fullmatch("[ta]?(p)|(n)k?", shape(fragment))
    if not match or not last.is_one_order:
        return []
    new = fragment[match.start(match.lastindex or 0)]
    if shape(last.terms).count(new.role) != 1:
        return []
    return [new if term.role is new.role else term for term in last.terms]


def _simplified(statement: Statement) -> Iterator[Statement]:
    """Work a statement's exceptions and its "too" into its subject. An exception can have an order of its own."""
    terms, rest = statement.terms, list[Term]()
    if (rather := _RATHER_THAN.search(shape(terms))) and Role.VERB in shape(terms[: rather.start()]):
        terms = terms[: rather.start()]
    if too := _TOO.fullmatch(shape(terms)):
        terms = [*part(terms, too, "units"), Term(Role.COMMA, ","), *part(terms, too, "order")]
    if match := _EXCEPTION.search(shape(terms)):
        terms, rest = _without(statement, terms, match)
    statement.terms = [term for term in terms if term.role is not Role.TOO and term.value != WHICH]
    yield statement
    if rest:
        yield from _simplified(Statement(statement.text, rest))


def _without(statement: Statement, terms: list[Term], match: re.Match[str]) -> tuple[list[Term], list[Term]]:
    """Take excepted units out of the subject. Returns the order, and whatever follows as a statement of its own."""
    before, after, units = terms[: match.start()], terms[match.end() :], part(terms, match, "units")
    word, codes, rest = terms[match.start("word")], values(units, Role.UNIT), list[Term]()
    has_ended = Role.VERB in shape(before) and word.role is not Role.INSTEAD_OF
    own_order = _ITS_OWN_ORDER.match(shape(after)) if has_ended else None
    # In "except U3, U4 defend", U3 may or may not defend.
    if not all(codes) or (own_order and len(codes) > 1 and match["units"].endswith(",u") and "y" not in own_order[0]):
        return terms, []
    if has_ended:
        rest = [*units, *after[own_order.end() :]] if own_order else after[len(re.findall("^[,&]*", shape(after))[0]) :]
        after = []
    group = shape(before).rfind(Role.GROUP)
    if group >= 0:
        before[group] = before[group]._replace(codes=before[group].codes + codes)
    elif set(codes) < set(values(before, Role.UNIT)):
        before = [term for term in before if term.value not in codes]
    elif word.text == "but" and own_order:
        return before, rest
    elif word.role is not Role.INSTEAD_OF or Role.UNIT not in shape(before):
        return terms, []
    statement.spared.update(codes)
    return before + after, rest
