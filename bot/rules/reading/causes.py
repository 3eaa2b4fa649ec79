"""Saying why a statement cannot be read, and whether it puts the rest of its message in doubt."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import fuzz, process

from bot.rules.errors import Refusal
from bot.rules.reading.english import DOUBT, UNCLEAR
from bot.rules.reading.lexer import Lexer
from bot.rules.reading.terms import QUALIFYING, Role, Term, shape
from bot.rules.text import quoted, some_of

_MOST_SUGGESTED, _MOST_STRAY_WORDS = 4, 2
_STRAYS = frozenset(f"{QUALIFYING}rymz")
_CAUSES = {
    Role.OR: DOUBT,
    Role.NOT: "I cannot tell what {} rules out. Say what is to be done instead, or cancel a unit by name.",
    Role.CANCEL: 'I cannot tell what {} applies to. Send the new order, or "cancel" and a unit, or "clear" for all.',
    Role.TAKE_BACK: 'I cannot tell which order {} takes back. Say "cancel" and a unit, or "clear" to drop them all.',
    Role.READY: "Say ready at the end of your orders, or alone.",
    Role.TOO: "I cannot tell which order {} repeats. Give the unit its order in full.",
    Role.THEY: "I cannot tell who {} are. Name the units.",
    **dict.fromkeys((Role.EXCEPT, Role.INSTEAD_OF, Role.REASON, Role.CORRECTION), UNCLEAR),
}


def require_known(lexer: Lexer, terms: Sequence[Term], allowed: str = "") -> None:
    """Refuse a statement with a word that no grammar can place, apart from the `allowed` roles."""
    strays = [term for term in terms if term.role in _STRAYS and term.role not in allowed]
    # A condition is the real cause, even when there are unknown words before it.
    if stray := min(strays, key=lambda term: (not term.value, term.role is Role.UNKNOWN), default=None):
        if stray.role is Role.UNKNOWN:
            raise Refusal(stray.value or _unknown(lexer, stray, shape(terms)))
        raise Refusal(_CAUSES.get(stray.role, stray.value).format(quoted(stray.text)))
    for term in terms:
        if term.role in lexer.names and not term.value:
            several = some_of([lexer.names[term.role].label(code) for code in term.codes], _MOST_SUGGESTED)
            raise Refusal(f"{quoted(term.text)} could be {several}. Say which.")
    for first, second in pairwise(terms):
        are_codes = first.text in ("", first.value) and second.text in ("", second.value)
        if first.role is second.role and first.role in lexer.names and not are_codes:
            raise Refusal(f"{quoted(f'{first.text} {second.text}')} is not one name. Put a comma between two names.")


def _unknown(lexer: Lexer, term: Term, roles: str) -> str:
    lexer.effort.spend(100)
    unknown = f"I did not understand {quoted(term.text)}."
    for names in lexer.names.values():
        if near := names.near(term.text):
            return f"{unknown} Did you mean {names.label(near)}?"
    if re.search("[ug]z|z[np]", roles):
        known = [said for said, each in lexer.vocabulary.own.items() if each.role in (Role.VERB, Role.UNIT)]
        if close := process.extractOne(term.text, known, scorer=fuzz.ratio, score_cutoff=80):
            return f"{unknown} Did you mean {close[0]}?"
    return f"{unknown} {'Send the order without it, or use codes.' if Role.VERB in roles else lexer.vocabulary.advice}"


def could_qualify(terms: Sequence[Term]) -> bool:
    """Say whether a statement that was not read could bear on others, and is not just a failed order for a unit."""
    roles = shape(terms)
    if set(roles) & set(QUALIFYING):
        return True
    strays = sum(len(term.text.split()) for term in terms if term.role is Role.UNKNOWN)
    if re.search("[ug]", roles):
        return not re.match("[ug].*v", roles) and strays > _MOST_STRAY_WORDS
    return not (re.fullmatch("z[:t]?v.*", roles) and strays <= _MOST_STRAY_WORDS) and (strays > 0 or roles != "z")


def units_meant(lexer: Lexer, terms: Sequence[Term]) -> set[str]:
    """Return the units that a statement which failed may have been for."""
    near = (lexer.names[Role.UNIT].near(term.text) for term in terms[:1] if term.role is Role.UNKNOWN and term.text)
    implied = (lexer.vocabulary.subjects.get(term.value) for term in terms)
    return {
        *filter(None, (*near, *implied)),
        *(code for term in terms if term.role is Role.UNIT for code in term.codes),
    }
