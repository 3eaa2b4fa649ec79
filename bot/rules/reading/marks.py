"""What the punctuation and emoji between words mean."""

import re
from collections.abc import Iterator

from bot.rules.reading.english import DOUBT, NOT_WHOLE, UNCLEAR
from bot.rules.reading.terms import Role, Term
from bot.rules.reading.vocabulary import Line
from bot.rules.reading.words import DENYING_MARKS, DOUBTING_MARKS

_JOINING = (
    (re.compile(r"[.;!?]"), Term(Role.STOP, text=".")),
    (re.compile(r"[,+/\t•·]|(?<!\|)\|(?!\|)"), Term(Role.COMMA, ",", ",")),
    (re.compile(r"[>→➡⇒➜⟶]"), Term(Role.TO, "to", "→")),
    (re.compile(r"[:=]"), Term(Role.COLON, ":", ":")),
)
_MARKED_OUT = re.compile(r"\s[-/\\!~^¬]$")


def doubts_in(gap: str) -> Iterator[Term]:
    if gap.strip():
        yield from (Term(Role.QUALIFIER, DOUBT, mark) for mark in DOUBTING_MARKS if mark in gap)
        yield from (Term(Role.NOT, "", mark) for mark in DENYING_MARKS if mark in gap)


def marks_before(line: Line, at: int, last: Term, name: str) -> Iterator[Term]:
    """Yield the terms for the marks before a word. `name` is how the last term is spelled, if it is a name."""
    token = line.tokens[at]
    if not token.gap.strip(" "):
        return
    # A question mark that ends a name casts no doubt.
    gap = token.gap.removeprefix(re.split(r"\w", name)[-1])
    yield from doubts_in(gap)
    if "%" in gap:
        yield Term(Role.UNKNOWN, "Give a number, or half, and not a percentage.")
    if token.word.isdigit() and re.search(r"\s-$", gap if at else f" {gap}"):
        yield Term(Role.UNKNOWN, NOT_WHOLE)
    elif token.word.isdigit() and gap.endswith("+"):
        yield Term(Role.UNKNOWN, "Give the whole amount that you want, without a plus sign.")
    elif last.role is Role.UNIT and _MARKED_OUT.search(gap) and not line.role(at):
        yield Term(Role.QUALIFIER, UNCLEAR, f"{gap.strip()}{token.word}")
    if last.role in (Role.UNIT, Role.GROUP) and line.role(at) is not Role.VERB:
        yield from (Term(Role.VERB, verb, sign) for sign, verb in line.vocabulary.signs.items() if sign in gap)
    yield from [term for mark, term in _JOINING if at and token.word and mark.search(gap)][:1]
