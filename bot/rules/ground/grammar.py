"""The shapes of a ground order: who, a verb, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.errors import Refusal
from bot.rules.ground.economy import BUILD
from bot.rules.ground.legal import Verb
from bot.rules.ground.vocabulary import ADVICE, HOLD_FIRE, LAND
from bot.rules.reading.terms import Role, Term, part, shape, values

_VERBS: dict[str, str] = {LAND: Verb.ATTACK, HOLD_FIRE: Verb.WAIT}
_PAIRS = {(Verb.ATTACK, Verb.DEFEND): Verb.ATTACK, (Verb.ATTACK, Verb.DESTROY): Verb.DESTROY}
"""Two verbs that are one order, as in "take and hold"."""
_WHO = "(?:u(?:[,&w]*u)*|g)"
_WHERE = "(?:[,:]*[ta]?p(?:[,&ot]*a?p)*)?"
_NEXT = f"(?=$|[,&:]*{_WHO}(?:,*[af]p)?[,:ta]*[kv]|[,&]+v)[,&:]*"
_SUBJECT_FIRST, _VERB_FIRST, _VERB_THEN_WHO = (
    re.compile(shape + _NEXT)
    for shape in (
        f"(?P<who>{_WHO})(?P<at>,*[af]p)?[,:]*[ta]{{0,2}}(?P<helps>ku?)?(?P<what>v(?:&v)?{_WHERE})(?P<from>fp)?(?P<with>w{_WHO})?",
        f"(?P<what>v(?:&v)?{_WHERE})[w:](?P<who>{_WHO})",
        f"(?P<what>v)(?P<who>{_WHO})(?P<where>[ta]?p)?",
    )
)
_BUILDING = re.compile(f"uv(?P<things>[nk,&:wap]*?){_NEXT}")


@dataclass(frozen=True)
class Clause:
    who: tuple[Term, ...]
    verb: Verb
    targets: tuple[str, ...]
    origin: tuple[str, ...] = ()
    """Where the units are said to stand."""
    things: Sequence[Term] = ()
    """What follows "build"."""


def clauses(terms: Sequence[Term]) -> Iterator[Clause]:
    """Parse one order, or several in a row."""
    roles, at = shape(terms), 0
    while at < len(terms):
        if (match := _BUILDING.match(roles, at)) and terms[at + 1].value == Verb.BUILD:
            if terms[at].value != BUILD:
                raise Refusal("Building is an order for the whole side. Leave the unit out, as in: build 2 militia.")
            yield Clause((terms[at],), Verb.BUILD, (), things=part(terms, match, "things"))
            at = match.end()
            continue
        match = _SUBJECT_FIRST.match(roles, at) or _VERB_FIRST.match(roles, at) or _VERB_THEN_WHO.match(roles, at)
        if match is None:
            raise Refusal(_cause(roles[at:], is_first=not at))
        yield _clause(terms, match)
        at = match.end()


def _clause(terms: Sequence[Term], match: re.Match[str]) -> Clause:
    parts = {name: part(terms, match, name) for name in match.groupdict()}
    said, what = values(parts["what"], Role.VERB), [*parts["what"], *parts.get("where", ())]
    verbs = tuple(dict.fromkeys(Verb(_VERBS.get(verb, verb)) for verb in said))
    verb = verbs[0] if len(verbs) == 1 else _PAIRS.get((verbs[0], verbs[1]))
    if verb is Verb.BUILD:
        raise Refusal('Put "build" first, as in: build 2 light infantry at P1.')
    if verb is None:
        raise Refusal("A unit can have only one order a turn.")
    if match.re is _VERB_THEN_WHO and not (
        said == (LAND,) or (verb in (Verb.RECOVER, Verb.RESERVE) and not match["where"])
    ):
        raise Refusal("An order goes to a point, and not after a unit. Name the unit first, as in: U1 attack P5.")
    if parts.get("helps") and verb is not Verb.ATTACK:
        raise Refusal("Say what the unit itself should do.")
    subject = match["who"] if match.re is not _SUBJECT_FIRST else match["with"] or ""
    if match.end() < len(terms) and subject.count("u") > 1 and "&" not in subject and terms[match.end()].role == "u":
        raise Refusal("This can be read in more than one way. Put each order on a line of its own.")
    who = tuple(term for term in (*parts["who"], *parts.get("with", ())) if term.role in (Role.UNIT, Role.GROUP))
    origin = values([*parts.get("at", ()), *parts.get("from", ())], Role.PLACE)
    return Clause(who, verb, values(what, Role.PLACE), origin)


def _cause(roles: str, *, is_first: bool) -> str:
    if Role.VERB not in roles and re.search("[ug].*p", roles):
        return (
            'Say what to do there. Write "attack" for an enemy\'s point, or "reserve" to help yours if it is attacked.'
        )
    if Role.VERB not in roles:
        return f"Say what it should do. {ADVICE}" if re.search("[ug]", roles) else f"I see no order here. {ADVICE}"
    if Role.NUMBER in roles:
        return "An order takes no number. To give a unit or a point by number, use its code, as in: U1 attack P5."
    if not re.search("[ug]", roles):
        return "Say which unit this order is for." if is_first else "A unit can have only one order a turn."
    if re.fullmatch("[^v]*v[ta]?u", roles):
        return "An order goes to a point, and not after a unit. Name the point."
    if roles.count(Role.VERB) > len(re.findall(_WHO, roles)):
        return "A unit can have only one order a turn."
    return "I cannot tell how these words fit together. Put each order on its own line, as in: U1 attack P5."
