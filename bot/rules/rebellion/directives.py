"""Standing directives as they are typed."""

import re
from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.reading.terms import Role, Term, part, shape, values
from bot.rules.rebellion.legal import DIRECTIVES, Verb
from bot.rules.rebellion.vocabulary import DIRECTIVE_VERBS

_DIRECTIVE = re.compile("(?P<before>!)?(?P<verb>v)(?:a|(?P<after>!))?(?:(?P<joiner>[,&]+)|$)")
_HOW = (
    "The directives are: ask for surrender, hold to the end, send a command crew, and go straight for the control "
    'center. They bind every fleet, so give them a line of their own, with "do not" before one to drop it.'
)


def is_about_directives(terms: Sequence[Term]) -> bool:
    return DIRECTIVES in values(terms, Role.UNIT) or not DIRECTIVE_VERBS.keys().isdisjoint(values(terms, Role.VERB))


def typed_directives(typed: Sequence[Term]) -> dict[str, bool]:
    """Return each directive that a statement turns on or off."""
    terms = [term for term in typed if term.value != DIRECTIVES and term.role is not Role.COLON]
    # After the word "directives", a bare "hold" is no order to a fleet.
    names = DIRECTIVE_VERBS | ({Verb.HOLD: "hold"} if typed[0].text and typed[0].value == DIRECTIVES else {})
    roles, changes, at = shape(terms), dict[str, bool](), 0
    while at < len(terms) or not changes:
        match = _DIRECTIVE.match(roles, at)
        if match is None or (verb := part(terms, match, "verb")[0].value) not in names:
            raise Refusal(_HOW)
        if match["before"] and match["joiner"] == Role.AND and roles[match.end() :][:1] != Role.NOT:
            raise Refusal('Does that "not" cover both? Put each directive on a line of its own.')
        changes[names[verb]], at = bool(match["before"] or match["after"]) == (verb == "sweep"), match.end()
    return changes
