"""The shapes of a fleet's order. One line can hold several, in either word order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bot.rules.errors import Refusal
from bot.rules.reading.terms import ALL, REST, Role, Term
from bot.rules.rebellion.legal import HOSTILE, SAILING, Verb
from bot.rules.rebellion.vocabulary import COMMAND, GARRISON, HALF, JOIN, LEAVE, NO_LANDING, PICKET_WORDS, RETREAT

_NAMING = (Role.UNIT, Role.GROUP)
_LINKS = (Role.COMMA, Role.AND, Role.TO, Role.AT, Role.FROM, Role.WITH, Role.NOUN)
_JOINERS = ("and", ",")
_LOOK_AHEAD = 100


@dataclass
class Clause:
    fleets: list[str] = field(default_factory=list)
    group: Term | None = None
    origin: str | None = None
    """Where those fleets are said to be."""
    verb: str | None = None
    then: str | None = None
    """In a split, what the detachment does."""
    into: str | None = None
    place: str | None = None
    number: str | None = None
    counts: str | None = None
    """The word after the number: ships, fleets or troops."""
    pickets: str | None = None
    """The word picket or pickets, where it is what the verb acts on."""
    through: bool = False
    via: list[str] = field(default_factory=list)
    is_verb_first: bool = False

    @property
    def is_merge(self) -> bool:
        return self.verb in (Verb.MERGE, JOIN)

    @property
    def is_split(self) -> bool:
        return self.verb in (Verb.SPLIT, LEAVE)

    @property
    def is_whole(self) -> bool:
        named = len(self.fleets) + bool(self.into) + 2 * bool(self.group)
        return bool(self.verb) and named >= (2 if self.is_merge else 1)


def clauses(terms: Sequence[Term]) -> list[Clause]:
    found = [Clause()]
    for at, term in enumerate(terms):
        clause, after = found[-1], terms[at + 1 : at + _LOOK_AHEAD]
        link = terms[at - 1].value if at and terms[at - 1].role in _LINKS else None
        if term.role in _NAMING and clause.is_whole and _opens_an_order(clause, [term, *after], link):
            found.append(clause := Clause())
        if term.role is Role.UNIT:
            _add_fleet(clause, term.value, link)
        elif term.role is Role.GROUP:
            _add_group(clause, term, link)
        elif term.role is Role.VERB and not _add_verb(clause, term.value, link, after):
            found.append(clause := Clause())
            _add_verb(clause, term.value, link, after)
        elif term.role is Role.PLACE:
            _add_place(clause, term.value, link)
        elif term.role is Role.NUMBER:
            _add_number(clause, term.value, link, after)
        elif term.value == "through":
            clause.through = True
    for clause in found:
        clause.verb = Verb.MOVE if clause.verb == RETREAT else clause.verb
    return found


def _opens_an_order(clause: Clause, terms: Sequence[Term], link: str | None) -> bool:
    """Say whether these fleets are followed at once by a verb of their own."""
    if clause.is_merge and link in ("into", "to", "with") and not clause.into:
        return False
    run = list(takewhile(lambda term: term.role in _NAMING or term.value in (*_JOINERS, "fleets"), terms))
    following = terms[len(run) : len(run) + 2]
    if not following or run[-1].value in _JOINERS or (clause.verb == Verb.RECALL and link not in _JOINERS):
        return False
    is_going = following[0].value == "to" and following[-1].role is Role.PLACE
    ends_in_fleets = clause.is_verb_first or clause.is_merge
    if following[0].role is not Role.VERB and not (is_going and (clause.place or not ends_in_fleets)):
        return False
    if ends_in_fleets and len({term.value for term in run if term.role in _NAMING}) > 1:
        raise Refusal("This can be read in more than one way. Put each order on a line of its own.")
    return True


def _add_fleet(clause: Clause, code: str, link: str | None) -> None:
    has_subject = bool(clause.fleets or clause.group)
    if clause.is_merge and has_subject and not clause.into and (link in ("into", "to") or clause.verb == JOIN):
        clause.into = code
        return
    if code in (*clause.fleets, clause.into):
        return
    is_stray = has_subject and clause.verb and not (clause.is_verb_first or clause.is_merge or link == "with")
    if clause.into or is_stray:
        raise Refusal(f"I cannot tell what {code} has to do with this. An order goes to a place, not after a fleet.")
    if clause.group and link not in _JOINERS:
        _as_part_of_a_fleet(clause.group, is_before=True)
        clause.group = None
    clause.fleets.append(code)


def _add_group(clause: Clause, group: Term, link: str | None) -> None:
    if clause.verb == Verb.RECALL and group.value == ALL and clause.fleets:
        clause.number = ALL
    elif clause.fleets and (link not in _JOINERS or (clause.verb and not clause.is_verb_first)):
        _as_part_of_a_fleet(group)
    else:
        clause.group = group


def _as_part_of_a_fleet(group: Term, *, is_before: bool = False) -> None:
    """Take "all of F1" and "the rest of F1" as just that fleet, and refuse anything else."""
    if group.codes or (group.value == REST and not is_before):
        raise Refusal("What a fleet keeps after its splits follows its own order. Name just the fleet.")


def _add_verb(clause: Clause, verb: str, link: str | None, after: Sequence[Term]) -> bool:
    """Add a verb to the clause, or return False if it begins another."""
    is_joined = link in _JOINERS
    if verb == NO_LANDING and (clause.then or clause.verb) not in (Verb.ATTACK, Verb.BESIEGE):
        raise Refusal("To fight for the orbit and not land, say besiege.")
    verb = Verb.BESIEGE if verb == NO_LANDING else verb
    if clause.verb is None:
        clause.verb = Verb.PICKET if verb in PICKET_WORDS else verb
        clause.is_verb_first = not (clause.fleets or clause.group)
        return True
    if verb in PICKET_WORDS and not is_joined and not clause.then and clause.verb not in HOSTILE:
        # "Detach 2 pickets" and "withdraw a picket".
        if clause.is_split and not clause.counts and clause.number in ("5", "10", "15", "20", "25"):
            raise Refusal('Is that a number of ships or of pickets? Write it as in "F1 picket 2".')
        is_back = clause.verb in (Verb.RECALL, RETREAT)
        clause.verb, clause.pickets = Verb.RECALL if is_back else Verb.PICKET, verb
        return not clause.into
    verb = Verb.MOVE if verb == RETREAT and clause.is_split else verb
    if clause.is_split and verb in SAILING and clause.then is None and not (is_joined and clause.verb == LEAVE):
        if is_joined:
            raise Refusal('Which part does that? For the part that splits off, write it as in "F1 split 25 attack C4".')
        clause.then = verb
        return True
    return (verb != Verb.HOLD or link == "and") and _add_second_verb(clause, verb, after)


def _add_second_verb(clause: Clause, verb: str, after: Sequence[Term]) -> bool:
    """Take "go and attack C4", "attack C4 and land" and "take C4 and hold it" each as one order."""
    first, rest = clause.then or clause.verb, list(takewhile(lambda term: term.role is not Role.VERB, after))
    goes_elsewhere = clause.place and any(term.role is Role.PLACE and term.value != clause.place for term in rest)
    is_for_others = clause.is_whole and clause.is_verb_first and any(term.role in _NAMING for term in rest)
    if first not in (Verb.MOVE, RETREAT, Verb.ATTACK, Verb.BESIEGE) or goes_elsewhere or is_for_others:
        return False
    if verb in HOSTILE or (verb == GARRISON and first not in HOSTILE):
        if clause.then:
            clause.then = verb
        else:
            clause.verb = verb
    return verb in (*SAILING, GARRISON)


def _add_place(clause: Clause, place: str, link: str | None) -> None:
    if place.startswith(COMMAND) and (clause.verb != Verb.GIVE or link in ("from", "through")):
        raise Refusal('A command is no place to go. To hand a fleet over, write "F1 give to" and then its name.')
    if link == "from" or (link == "at" and clause.verb is None):
        clause.origin = place
    elif link == "through" and clause.place:
        clause.via.append(place)
    elif clause.place not in (None, place):
        raise Refusal("A fleet goes to one place in a month. To send part of it elsewhere, split it.")
    else:
        clause.place = place
        if clause.verb is None and link in ("to", "into"):
            clause.verb = Verb.MOVE


def _add_number(clause: Clause, number: str, link: str | None, after: Sequence[Term]) -> None:
    counts = after[0].value if after and after[0].value in ("ships", "fleets", "troops") else None
    if link in _JOINERS and clause.verb in SAILING:
        raise Refusal('Give those ships an order of their own, as in "F1 split 10" or "F1 picket 2".')
    if clause.is_split and link in ("at", "into") and number in ("2", HALF) and counts != "ships":
        number, counts = HALF, None
    elif link in ("at", "into"):
        raise Refusal("Give one number: how many ships split off, or how many pickets.")
    if clause.number:
        raise Refusal("Give one number: how many ships split off, or how many pickets.")
    clause.number, clause.counts = number, counts
