"""What people say around their orders that cannot change them: reasons, names after a greeting, and battle cries."""

import re
from collections.abc import Sequence

from bot.rules.reading.terms import Role, Term, part, shape
from bot.rules.text import fold

# A reason ends at the next mark. It is kept if it names a unit or takes something back, as it may then be an order.
_REASON = re.compile("(?<=[vpkh]),?j[^,ugsebicx]*(?=[,s]|$)")
_POINTING = re.compile(r"\b(?:that|thats|this|these|those|it|its|them|one|ones|lines?|list|lot|orders?|moves?)\b")


def without_asides(terms: Sequence[Term]) -> list[Term]:
    """Leave out the reason given for an order, as in "U1 attack P5, because it is weak"."""
    reasons = {id(term) for match in _REASON.finditer(shape(terms)) for term in part(terms, match)}
    return [term for term in terms if id(term) not in reasons]


def is_a_cry(text: str, terms: Sequence[Term]) -> bool:
    """Say whether a sentence is only a battle cry.

    It must be exclaimed, hold no qualifying word and point at nothing. One word alone could be a qualifier that is not
    listed, and so could any sentence that is not exclaimed.
    """
    said = fold(text)
    if "!" not in text[-4:] or " " not in said or _POINTING.search(said):
        return False
    if re.fullmatch(r"for the \w+", said) and shape(terms) in (Role.UNIT, Role.PLACE):
        return True
    has_a_reason = any(term.value for term in terms if term.role is Role.UNKNOWN)
    return bool(re.fullmatch("[,&tawfm]*(?:z[,&tawfm]*)+", shape(terms))) and not has_a_reason
