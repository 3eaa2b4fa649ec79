"""The words and shapes of a ground order: who, a verb, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.errors import Refusal
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.war import Mission
from bot.rules.reading.lexer import FIGURE, Vocabulary
from bot.rules.reading.terms import REST, Role, Term, part, phrases, shape, values

_LAND, _HOLD_FIRE, _SUPPORT = "land", "hold fire", "support"
_STAY = "(stay*|remain*|wait*|hold*|sit|sits)"
_ADVICE = "Name a unit, then attack, destroy, defend, reserve or recover."
VOCABULARY = Vocabulary(
    phrases(
        (
            Role.VERB,
            Verb.ATTACK,
            "attack*, atk, att, atck, assault*, capture*, take*, seize*, retake*, recapture*, hit, hits, hitting,"
            "strike, storm*, charge*, rush*, smash*, grab, grabs, (push*|advance*|march*) (on|into|against), vs,"
            "versus, go* (for|after), move* against, take* back",
        ),
        (Role.VERB, _LAND, "land*, invade*, drop, drops, dropping, (come*|touch*|go*) down"),
        (Role.VERB, Verb.DESTROY, "destroy*, dest, des, raze*, blow* up, burn* (down|), demolish*, wreck*, level"),
        (
            Role.VERB,
            Verb.DEFEND,
            f"defend*, def, defense, defence, guard, guarding, protect*, garrison*, (dig|digs) in, entrench*, fortify,"
            f"(hold*|stay*|remain*), {_STAY} (put|tight|firm|fast|steady|there|position|positions|the line),"
            "(hold*|stand*) (their|your|its|) ground, stand* (firm|fast), (stay*|remain*|hold*) where (they|you) are",
        ),
        (
            Role.VERB,
            Verb.RESERVE,
            f"reserve*, res, rsv, reinforce*, cover*, stand* by, standby, {_STAY} (in|as) (reserve|rear|the rear)",
        ),
        (
            Role.VERB,
            Verb.RECOVER,
            "recover*, recovery, rec, recov, rests, resting, rest up, refit, regroup*, recuperate*",
        ),
        (Role.VERB, Verb.MISSION, f"mission*, infiltrate*, recon, scout, raid*, {', '.join(Mission)}"),
        (Role.VERB, Verb.WAIT, f"wait*, {_STAY} (in orbit|up|aboard|on board)"),
        (Role.VERB, Verb.BOMBARD, "bombard*, bombardment, bomb*, shell*, orbital (strike|bombardment)"),
        (Role.VERB, _HOLD_FIRE, "(hold*|cease) fire"),
        (Role.UNIT, STRIKES, "(orbital|) strikes, orbit, orbital, fleet"),
        (Role.NOUN, _SUPPORT, "support*, join* (in|), back* up, help* (with|)"),
        (Role.AND, "and", "else"),
        (Role.COURTESY, FIGURE, "str, strength"),
        (
            Role.COURTESY,
            "",
            "send*, put, order*, go*, as, (in|from) (the|) (orbit|rear), in place, position, positions, brigade,"
            "brigades, regiment, regiments, forces, troops, whichever (gets|is) (hit|attacked), in that order",
        ),
    ),
    _ADVICE,
    units={"u": "U", "unit": "U", "units": "U"},
    places={"p": "P", "point": "P", "points": "P"},
    signs={"⚔": Verb.ATTACK, "🛡": Verb.DEFEND},
    subjects={Verb.BOMBARD: STRIKES, _HOLD_FIRE: STRIKES},
)

_VERBS: dict[str, str] = {_LAND: Verb.ATTACK, _HOLD_FIRE: Verb.WAIT}
_ALSO_VERBS = {REST: Verb.RECOVER, "orbit": Verb.WAIT, "strikes": Verb.ATTACK}
_PAIRS = {(Verb.ATTACK, Verb.DEFEND): Verb.ATTACK, (Verb.ATTACK, Verb.DESTROY): Verb.DESTROY}
"""Two verbs that are one order, as in "take and hold"."""
_WHO = "(?:u(?:[,&w]*u)*|g)"
_WHERE = "(?:[,:]*[ta]?p(?:[,&ot]*a?p)*)?"
_NEXT = f"(?=$|[,&:]*{_WHO}(?:,*[af]p)?[,:ta]*[kv]|[,&]+v)[,&:]*"
_SUBJECT_FIRST, _VERB_FIRST, _LANDING = (
    re.compile(shape + _NEXT)
    for shape in (
        f"(?P<who>{_WHO})(?P<at>,*[af]p)?[,:]*[ta]{{0,2}}(?P<helps>ku?)?(?P<what>v(?:&v)?{_WHERE})(?P<from>fp)?(?P<with>w{_WHO})?",
        f"(?P<what>v(?:&v)?{_WHERE})[w:](?P<who>{_WHO})",
        f"(?P<what>v)(?P<who>{_WHO})(?P<where>[ta]?p)?",
    )
)


@dataclass(frozen=True)
class Clause:
    who: tuple[Term, ...]
    verb: Verb
    targets: tuple[str, ...]
    origin: tuple[str, ...] = ()
    """Where the units are said to stand."""


def clauses(typed: Sequence[Term]) -> Iterator[Clause]:
    """Parse one order, or several in a row."""
    terms = [_as_a_verb(typed, at) for at in range(len(typed))]
    roles, at = shape(terms), 0
    while at < len(terms):
        match = _SUBJECT_FIRST.match(roles, at) or _VERB_FIRST.match(roles, at) or _LANDING.match(roles, at)
        if match is None:
            raise Refusal(_cause(roles[at:], is_first=not at))
        yield _clause(terms, match)
        at = match.end()


def _as_a_verb(terms: Sequence[Term], at: int) -> Term:
    """Tell the verb in "U2 rest" from the group in "rest reserve"."""
    is_verb = bool(re.search("[ug][:t]?$|v&$", shape(terms[max(0, at - 2) : at])))
    is_verb = is_verb or (terms[at].text == REST and shape(terms[at + 1 : at + 2]) == "u")
    return Term(Role.VERB, _ALSO_VERBS[terms[at].text]) if terms[at].text in _ALSO_VERBS and is_verb else terms[at]


def _clause(terms: Sequence[Term], match: re.Match[str]) -> Clause:
    parts = {name: part(terms, match, name) for name in match.groupdict()}
    said, what = values(parts["what"], Role.VERB), [*parts["what"], *parts.get("where", ())]
    verbs = tuple(dict.fromkeys(Verb(_VERBS.get(verb, verb)) for verb in said))
    verb = verbs[0] if len(verbs) == 1 else _PAIRS.get((verbs[0], verbs[1]))
    if verb is None:
        raise Refusal("A unit can have only one order a turn.")
    if match.re is _LANDING and not (said == (_LAND,) or (verb in (Verb.RECOVER, Verb.RESERVE) and not match["where"])):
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
    if Role.VERB not in roles:
        return f"Say what it should do. {_ADVICE}" if re.search("[ug]", roles) else f"I see no order here. {_ADVICE}"
    if Role.NUMBER in roles:
        return "An order takes no number. To give a unit or a point by number, use its code, as in: U1 attack P5."
    if not re.search("[ug]", roles):
        return "Say which unit this order is for." if is_first else "A unit can have only one order a turn."
    if re.fullmatch("[^v]*v[ta]?u", roles):
        return "An order goes to a point, and not after a unit. Name the point."
    if roles.count(Role.VERB) > len(re.findall(_WHO, roles)):
        return "A unit can have only one order a turn."
    return "I cannot tell how these words fit together. Put each order on its own line, as in: U1 attack P5."
