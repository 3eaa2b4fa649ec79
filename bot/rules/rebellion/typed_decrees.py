"""The Government's muster, build and stand, as they are typed."""

import re
from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.kind import Order
from bot.rules.reading.terms import Role, Term, shape, values
from bot.rules.rebellion.decrees import DECREES, FLEET, GUARD, TROOPS, Decree, decree
from bot.rules.rebellion.legal import Verb
from bot.rules.rebellion.vocabulary import NO_PLACE

_BUILT = {"ships": GUARD, Verb.HOLD: GUARD, "troops": TROOPS, "fleets": FLEET}
"""What each word builds. The word "guard" is also a verb, and comes as hold."""
_HOW = {
    Decree.MUSTER: 'Name one colony, as in "muster at C1", or say "muster at the front".',
    Decree.BUILD: 'Say "build a fleet", "build guard at C1" or "build troops at C1". The yards decide how many.',
    Decree.STAND: 'Name one colony, as in "stand at C1", or say "stand nowhere".',
}


def parted(terms: Sequence[Term]) -> tuple[list[Order], list[Term]]:
    """Return a statement's decrees, and the terms that are left for its fleets."""
    pieces: list[list[Term]] = [[]]
    for at, term in enumerate(terms):
        is_in_decree = bool(pieces[-1]) and pieces[-1][0].value in DECREES
        is_fleet = term.role in (Role.UNIT, Role.GROUP) and terms[at - 1].role in (Role.COMMA, Role.AND)
        if (term.role is Role.UNIT and term.value in DECREES) or (is_in_decree and is_fleet):
            pieces.append([])
        pieces[-1].append(term)
    decrees = [_decree(piece) for piece in pieces if piece and piece[0].value in DECREES]
    rest = [term for piece in pieces if piece and piece[0].value not in DECREES for term in piece]
    if not set(values(rest, Role.VERB)).isdisjoint(DECREES):
        raise Refusal('Muster, build and stand are not for one fleet. Write them alone, as in "stand at C1".')
    if len({order.unit for order in decrees}) < len(set(decrees)):
        raise Refusal("Give one order each to muster, build and stand.")
    return decrees, rest


def _decree(piece: Sequence[Term]) -> Order:
    verb, terms = Decree(piece[0].value), [term for term in piece[2:] if term.role not in (Role.AT, Role.TO)]
    if not re.fullmatch("[kv]{0,2}p?[kv]?[,&]*", shape(terms)):
        raise Refusal(_HOW[verb])
    places, words = values(terms, Role.PLACE), {*values(terms, Role.NOUN), *values(terms, Role.VERB)}
    if verb is Decree.BUILD:
        what = {_BUILT.get(word) for word in words}
        if not places and words and words <= {"ships", "fleets"}:
            return decree(verb, FLEET)
        if places and what in ({GUARD}, {TROOPS}):
            return decree(verb, str(what.pop()), *places)
        if places and what == {FLEET}:
            raise Refusal('Say "build a fleet", and then where it gathers, as in "muster at C1".')
    elif words - {"fleets"} == (set() if places else {NO_PLACE}):
        return decree(verb, *places)
    raise Refusal(_HOW[verb])
