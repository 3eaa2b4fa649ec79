"""A message as statements that each stand alone.

People spread one order over several lines: a heading over a list, an exception, a second thought. Those are put back
together here, before any game's grammar sees them. What fits no pattern is left in, so that it is refused.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.rules.reading.asides import is_a_cry, without_asides
from bot.rules.reading.english import LAST, MILD
from bot.rules.reading.exceptions import simplified
from bot.rules.reading.lexer import Lexer
from bot.rules.reading.lines import COMMENT, SET_ASIDE, struck, without_numbering
from bot.rules.reading.terms import SUBJECT, UNITS, Role, Statement, Term, part, shape, values
from bot.rules.reading.words import Word
from bot.rules.text import fold

# A full stop or a semicolon inside one order, as in "U1 atk. P5" or a spreadsheet's "U1;attack;P5".
_INNER_STOP = re.compile("(?<=[vp])s(?=p)|(?<=[ugn])s(?=v)|(?<=v)s(?=n)")
# One sentence of a line, up to a stop, a correction or a taking back, with any "ready" at its end.
_PIECE = re.compile("(?P<lead>[,&:]*)(?P<body>[^seb]*?)[,&:]*(?P<ready>r[,&r]*)?(?P<mark>[seb]|$)")
# "Except U3, everyone defends" and "Instead of U1, U2 attacks P5".
_EXCEPTION_FIRST = re.compile("(?P<exception>xu(?:&u)?(?=,g)|iu),(?P<who>[gu])(?P<order>t?v.*)")
_TAKING_BACK = ("disregard", "dont", "cancel", "ignore")
# "U1 attack P5, and P7 next turn".
_PLAN = re.compile("(?P<now>[^q]*?v[ta]?[pn]?(?=[,&])|)[,&]*(?P<plan>[^qc!xi]*q[^qc!xi]*)")
_LONGEST_QUOTE = 1_000
_NAMING = "meant|mean|should|make|instead"
"""Words that make a lone unit a correction. "Sorry, Lancers" may be only an apology."""
_COMMA = Term(Role.COMMA, ",")


class Statements:
    """Takes a message's lines one by one, and then gives its statements."""

    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self._found: list[Statement] = []
        self._struck_out: list[Statement] = []
        self._heading: Statement | None = None
        self._correction: Statement | None = None
        """A sign of a change of mind, which has yet to be followed by the change."""
        self.stance: str | None = None
        self.passed_over: list[str] = []
        self.hang_together = False
        """Whether the meaning of any line depends on another."""

    def add_line(self, line: str, readable: str, doubt: Term | None) -> None:
        if not line.strip():
            self._end_list()
            return
        if not (doubt or self._heading or self._correction) and (terms := self._lexer.plain_order(line)):
            self._found.append(Statement(line.strip(), terms))
            return
        unnumbered = readable if self._lexer.begins_a_name(readable) else without_numbering(readable)
        terms = self._lexer.terms(unnumbered)
        self._lexer.effort.weigh(len(terms))
        is_commented = COMMENT.match(line) and re.search("[ug].*v|v.*[ug]", shape(terms))
        if re.match(r"\*[^\s*]+[^*]*$", line) and shape(terms) == Role.PLACE:
            # An asterisk is how a word is put right in chat.
            self._correction = Statement(line, [Term(Role.CORRECTION, text="*")])
        if is_commented or struck(readable):
            self._found.append(Statement(line.strip(), [SET_ASIDE, *terms]))
        elif struck(line) and not terms:
            self._struck_out.append(Statement(line.strip(), [SET_ASIDE]))
        elif doubt and (terms or (not fold(line).strip() and not line.isascii())):
            self._found.append(Statement(line.strip(), [doubt, *terms]))
        elif terms:
            self._add_sentences(line, without_asides(terms), is_an_item=unnumbered != readable)
        else:
            self._end_list()

    def _end_list(self) -> None:
        """Let an empty line end a heading's list, once the list has begun."""
        if not (self._found and self._found[-1] is self._heading):
            self._heading = None

    def finish(self) -> list[Statement]:
        """Return the statements. Lines that are struck out are refused only if the message has nothing else."""
        if self._found and not self._correction:
            self._leave_out_plans(self._found[-1])
        self.passed_over += [each.text for each in self._struck_out if self._found]
        # In "wait, I'm not ready", that is the whole change of mind.
        dangling = None if self.stance == Word.UNREADY and not self._found else self._correction
        return [*(self._found or self._struck_out), *filter(None, [dangling])]

    def _leave_out_plans(self, last: Statement) -> None:
        """Pass over a plan for a later turn that ends the message. Anywhere else, it could cover what follows it."""
        if (match := _PLAN.fullmatch(shape(last.terms))) is None or last.corrects:
            return
        now, plan = part(last.terms, match, "now"), part(last.terms, match, "plan")
        when = next(term for term in plan if term.role is Role.QUALIFIER)
        said = {term.value for term in now}
        new = shape(term for term in plan if term.value not in said)
        # "U1 attack P5 and U2 attack P7 next turn" may all be for next turn.
        is_apart = when is plan[0] or (now and not re.search("[ug]", new))
        has_order = now or len(self._found) > 1
        if re.match("next |later$", when.text) and is_apart and has_order and re.search("[vp]", new):
            self._found[-1:] = [replace(last, terms=list(now))] if now else []
            self.passed_over.append(" ".join(term.text for term in plan if term.role is not Role.COMMA))

    def _add_sentences(self, line: str, terms: list[Term], *, is_an_item: bool) -> None:
        for inner in _INNER_STOP.finditer(shape(terms)):
            terms[inner.start()] = _COMMA
        roles, start, has_order = shape(terms), 0, is_an_item
        for match in filter(lambda match: match[0], _PIECE.finditer(roles)):
            mark, is_last = next(iter(part(terms, match, "mark")), None), match.end() == len(roles)
            end = mark.start if mark and not is_last else len(line)
            text, body = line[start:end].strip(" \t;,"), self._with_places(part(terms, match, "body"))
            self.stance = next(iter(values(part(terms, match, "ready"), Role.READY)), self.stance)
            # "Actually" and "instead" can come after the change as well as before it.
            ends_it = bool(mark and mark.value == MILD and body and re.fullmatch("[,&rs]*|s.*", roles[match.end() :]))
            if len(body) == 1 and (body[0].text in _TAKING_BACK) and self._found:
                self._take_back(Statement(line.strip(), body))
            elif not self._correction and is_a_cry(text, body):
                self.passed_over.append(text)
            elif not re.fullmatch("[,&:tawfmk]*", shape(body)):
                then = any(term.role is Role.AND and term.text != "and" for term in part(terms, match, "lead"))
                self._add(Statement(text, body, corrects=ends_it or bool(self._correction), goes_on=has_order or then))
                self._correction, has_order = None, True
            start = end if body else start
            if mark and mark.role is Role.TAKE_BACK:
                self._take_back(Statement(line.strip(), [mark]))
            elif mark and mark.role is Role.CORRECTION and not ends_it:
                self._correction = Statement(line.strip(), [mark])

    def _with_places(self, terms: Sequence[Term]) -> list[Term]:
        """Put a place in for "it" or "there": the order's own, or else the only one that has just been named.

        A "them" is dropped where the order goes on with the same units anyway.
        """
        earlier = [term for last in self._found[-1:] for term in last.terms if term.role is Role.PLACE]
        found: list[Term] = []
        for term in terms:
            roles = shape(found) if term.role is Role.THERE else ""
            places = [each for each in found if each.role is Role.PLACE] if "p" in roles else earlier
            is_clear = re.search("p[^u]*$", roles) or len(values(places, Role.PLACE)) == 1
            if term.text == "them" and (shape(found[-2:]) == "&v" or (self._correction and not found)):
                continue
            if term.role is not Role.THERE:
                found.append(term)
            elif term.text == "it" and not re.search("[vta]$", roles):
                continue
            elif is_clear and Role.VERB in roles:
                self.hang_together = self.hang_together or places is earlier
                found.append(places[-1])
            else:
                found.append(term._replace(role=Role.UNKNOWN, value="I cannot tell where that is. Name the place."))
        return found

    def _add(self, new: Statement) -> None:
        """Add a statement, with whatever it takes from its heading or from the one before."""
        if match := _EXCEPTION_FIRST.fullmatch(shape(new.terms)):
            new.terms = [term for name in ("who", "exception", "order") for term in part(new.terms, match, name)]
        if self._goes_under_heading(new):
            self.hang_together = True
        elif self._found and (terms := _together(self._found[-1], new)):
            last = self._found.pop()
            text = last.text if new.text in last.text else f"{last.text} {new.text}"[:_LONGEST_QUOTE]
            new = Statement(text, terms, last.corrects, last.goes_on, last.is_taken_back, last.spared, is_joined=True)
            self.hang_together, self._heading = True, new if last is self._heading else self._heading
        else:
            self._heading = new if re.fullmatch("v[ta]?p*", shape(new.terms)) else None
        for statement in simplified(new):
            self._lexer.effort.weigh(len(statement.terms) + len(new.terms) * new.is_joined)
            self._found.append(statement)

    def _goes_under_heading(self, new: Statement) -> bool:
        """Give a list's item the order that heads the list. A title such as "Attacks" is just passed over."""
        if (heading := self._heading) is None or new.corrects:
            return False
        is_first, has_place = self._found[-1] is heading, Role.PLACE in shape(heading.terms)
        if item := re.fullmatch(f"({UNITS})" + ("" if has_place else "[:,ta]*p*"), shape(new.terms)):
            new.terms[item.end(1) : item.end(1)] = heading.terms
        elif has_place or not is_first or values(new.terms, Role.VERB) != values(heading.terms, Role.VERB):
            return False
        if is_first:
            self._found.pop()
        return True

    def _take_back(self, words: Statement) -> None:
        is_clear = len(self._found) == 1 or (self._found and words.terms[0].value == LAST)
        if is_clear and shape(self._found[-1].terms).count(Role.VERB) == 1:
            self._found[-1].is_taken_back = self.hang_together = True
            self._correction = None
        else:
            self._found.append(words)


def _together(last: Statement, new: Statement) -> list[Term]:
    """Return the one statement that two make, if the second only finishes or corrects the first."""
    before, roles = shape(last.terms), shape(new.terms)
    # "Except U3", "not U3" and "U3 too".
    if re.match(f"[xi]u|!{UNITS}$|{UNITS}m$|m{UNITS}$", roles):
        return [*last.terms, _COMMA, *new.terms]
    # A place for a verb that had none.
    if not new.corrects and before.endswith(Role.VERB) and re.fullmatch("[ta]?p", roles):
        return [*last.terms, *new.terms]
    subject, is_one_order = re.match(SUBJECT, before), before.count(Role.VERB) <= 1
    # An order for units that had none, or a new one for the same units.
    if subject and re.fullmatch("t?v[^ugz]*", roles) and (subject[0] == before or (new.corrects and is_one_order)):
        return [*last.terms[: subject.end()], *new.terms]
    # Another unit for the same order, as in "I meant the Lancers".
    if roles == Role.UNIT and new.corrects and before.count(Role.UNIT) == 1 and re.search(_NAMING, fold(new.text)):
        last.spared.update(values(last.terms, Role.UNIT))
        return [new.terms[0] if term.role is Role.UNIT else term for term in last.terms]
    # A lone place or number, as in "I meant the ridge", stands in for the order's only one.
    lone = re.fullmatch("(?P<who>u?):?[ta]?(?P<what>p|n)k?(?:,?[i!][pn])?", roles)
    if not (lone and new.corrects and is_one_order and before.count(lone["what"]) == 1):
        return []
    if lone["who"] and values(new.terms, Role.UNIT) != values(last.terms, Role.UNIT):
        return []
    return [part(new.terms, lone, "what")[0] if term.role == lone["what"] else term for term in last.terms]
