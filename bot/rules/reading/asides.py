"""What people say around their orders that cannot change them: reasons, names after a greeting, and battle cries."""

import re
from collections.abc import Sequence

from bot.rules.reading.terms import Role, Term, part, shape
from bot.rules.text import fold

# A reason ends at the next mark. It is kept if it names a unit or takes something back, as it may then be an order.
_REASON = re.compile("(?<=[vpkh]),?j[^,ugsebicx]*(?=[,s]|$)")
_POINTING = re.compile(r"\b(?:that|thats|this|these|those|it|its|them|one|ones|lines?|list|lot|orders?|moves?)\b")
_FEWEST_WORDS = 4


def without_asides(terms: Sequence[Term]) -> list[Term]:
    """Leave out the reason given for an order, as in "U1 attack P5, because it is weak"."""
    reasons = {id(term) for match in _REASON.finditer(shape(terms)) for term in part(terms, match)}
    return [term for term in terms if id(term) not in reasons]


def is_chatter(text: str, terms: Sequence[Term]) -> bool:
    """Say whether a sentence has nothing to do with the orders.

    It must name nothing in the game, hold no qualifying word, point at nothing, and not be a heading. A word or two
    could be a qualifier that is not listed, so it must also be a whole sentence or a cry.
    """
    if not re.fullmatch("[,&tawfm]*(?:z[,&tawfm]*)+", shape(terms)) or any(
        t.value for t in terms if t.role is Role.UNKNOWN
    ):
        return False
    said, is_a_cry = fold(text), "!" in text[-4:]
    is_a_heading = ":" in text or re.match(r"[#*_(\[=]", text)
    return len(said.split()) >= (2 if is_a_cry else _FEWEST_WORDS) and not (is_a_heading or _POINTING.search(said))
