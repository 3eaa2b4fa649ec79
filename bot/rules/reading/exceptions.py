"""Working "except", "instead of" and "too" into a statement, so that a grammar sees only who is to do what."""

import re
from collections.abc import Iterator

from bot.rules.reading.english import WHICH
from bot.rules.reading.terms import ALL, UNITS, Role, Statement, Term, part, shape, values

_SPARED = "u(?:[,&o]*u)*"
# "All except U3", "U2 instead of U1" and "all defend P5, not U3".
_EXCEPTION = re.compile(f"[,&]*(?P<word>[xi]|(?<=[,p])!(?={_SPARED}$)|(?:(?<=u)|(?<=u,))!(?=u,?v))(?P<units>{_SPARED})")
# The end of "attack P5, not P7" and of "attack rather than defend".
_RATHER_THAN = re.compile("(?<=p),?[i!][ta]?p$|(?<=n),?[i!]n$|(?<=[vp]),?iv[ta]?p?$")
# What leads to the verb in "except U3, who defends".
_ITS_OWN_ORDER = re.compile("(?:,?y|:)?[ta]?(?=v)")
# "U1 attack P5, and U2 too".
_TOO = re.compile(f"(?P<order>{UNITS}[:t]?v[^uv]*?)[,&]+(?P<units>{UNITS}m|m{UNITS}$)(?:[,&]+|$)")
# In "U1 and U2 all attack" and "U2 also defends", a word adds nothing.
_NEEDLESS = re.compile("u[,&]*u(g)t?v|(m)(?=[ug]*t?v)|(?<=[vpnk]),?(m)|(y)")
# "Cancel U1, U2 attack P5".
_CANCEL_THEN_ORDER = re.compile("(?P<cancel>[ug]?[c!][^,]+),+(?P<order>[ug][^,]*v.*)")


def simplified(statement: Statement) -> Iterator[Statement]:
    """Yield the statement in its simple form, and then any other that was in it, such as an exception's own order."""
    while statement.terms:
        rest = _simplify(statement)
        yield statement
        statement = Statement(statement.text, rest)


def _simplify(statement: Statement) -> list[Term]:
    """Put a statement in its simple form. Returns the terms that make a statement of their own."""
    terms, rest = statement.terms, list[Term]()
    rather = _RATHER_THAN.search(_roles(terms))
    if rather and terms[-1].value not in (term.value for term in terms[: rather.start()] if term.role is not Role.VERB):
        terms = terms[: rather.start()]
    if too := _TOO.match(shape(terms)):
        also = (term for term in part(terms, too, "units") if term.role is not Role.TOO)
        terms, rest = [*also, Term(Role.COMMA, ","), *part(terms, too, "order")], terms[too.end() :]
    elif both := _CANCEL_THEN_ORDER.fullmatch(shape(terms)):
        terms, rest = terms[: both.end("cancel")], terms[both.start("order") :]
    elif (match := _EXCEPTION.search(_roles(terms))) and Role.VERB in shape(terms):
        terms, rest = _without(statement, terms, match)
    found = (match.start(match.lastindex or 0) for match in _NEEDLESS.finditer(shape(terms)))
    needless = {at for at in found if terms[at].role is Role.TOO or terms[at].value in (ALL, WHICH)}
    statement.terms = [term for at, term in enumerate(terms) if at not in needless] or terms
    return rest


def _roles(terms: list[Term]) -> str:
    """Return the terms' shape, with only "not" as a denial. "P5, not P7" means P5, but "P5, no P7" may mean P7."""
    return "".join(Role.UNKNOWN if term.role is Role.NOT and term.text != "not" else term.role for term in terms)


def _without(statement: Statement, terms: list[Term], match: re.Match[str]) -> tuple[list[Term], list[Term]]:
    """Take excepted units out of the subject. Returns the order, and whatever follows as a statement of its own."""
    before, after, units = terms[: match.start()], terms[match.end() :], part(terms, match, "units")
    word, codes, rest = terms[match.start("word")], values(units, Role.UNIT), list[Term]()
    has_ended = Role.VERB in shape(before) and word.role is not Role.INSTEAD_OF
    own_order = _ITS_OWN_ORDER.match(shape(after)) if has_ended else None
    # In "except U3, U4 defend", U3 may or may not defend.
    if not all(codes) or (own_order and len(codes) > 1 and match["units"].endswith(",u") and "y" not in own_order[0]):
        return terms, []
    if own_order:
        rest, after = [*units, *after[own_order.end() :]], []
    elif has_ended:
        rest, after = after[len(after) - len(shape(after).lstrip(",&")) :], []
    group = shape(before).rfind(Role.GROUP)
    stands_in = word.role is Role.INSTEAD_OF or (word.role is Role.NOT and not has_ended)
    if group >= 0:
        before[group] = before[group]._replace(codes=before[group].codes + codes)
    elif set(codes) < set(values(before, Role.UNIT)):
        before = [term for term in before if term.value not in codes]
    elif word.text == "but" and own_order:
        return before, rest
    elif not stands_in or set(codes) & set(values(before, Role.UNIT)):
        return terms, []
    statement.spared.update(codes)
    return before + after, rest
