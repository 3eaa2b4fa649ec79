"""The words and turns of phrase of a ground order."""

import re
from collections.abc import Container, Sequence

from bot.rules.ground.economy import BUILD
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.parts import Mission
from bot.rules.reading.english import FIGURE
from bot.rules.reading.terms import REST, Role, Term, part, phrases, shape, values
from bot.rules.reading.vocabulary import Vocabulary

LAND, HOLD_FIRE, _SUPPORT, _IF_ATTACKED, _IN_ORBIT = "land", "hold fire", "support", "if attacked", "in orbit"
_STAY = "(stay*|remain*|wait*|hold*|sit|sits)"
ADVICE = "Name a unit, then attack, destroy, defend, reserve or recover."
VOCABULARY = Vocabulary(
    phrases(
        (
            Role.VERB,
            Verb.ATTACK,
            "attack*, atk, att, atck, assault*, capture*, take*, seize*, retake*, recapture*, hit, hits, hitting,"
            "strike, storm*, charge*, rush*, smash*, grab, grabs, (push*|advance*|march*) (on|into|against), vs,"
            "versus, (go*|come*) (for|after), move* against, take* back",
        ),
        (
            Role.VERB,
            LAND,
            "land*, invade*, deploy*, parachute*, make planetfall, (hit|hits|storm*) the beach, drop, drops, dropping,"
            "(come*|touch*|go*) down",
        ),
        (
            Role.VERB,
            Verb.DESTROY,
            "destroy*, dest, des, raze*, blow* up, burn* (down|), demolish*, wreck*, level, flatten*",
        ),
        (
            Role.VERB,
            Verb.DEFEND,
            f"defend*, def, defense, defence, guard, guarding, protect*, garrison*, (dig|digs) in, entrench*,"
            f"(hold*|stay*|remain*), {_STAY} (put|tight|firm|fast|steady|there|position|positions|the line),"
            "(hold*|stand*) (their|your|its|) ground, stand* (firm|fast), (stay*|remain*|hold*) where (they|you) are",
        ),
        (
            Role.VERB,
            Verb.RESERVE,
            "reserve*, res, rsv, reinforce*, cover*, respond*, stand* by, standby",
        ),
        (Role.VERB, Verb.RESERVE, "(retreat*|relocate*|redeploy*) to, (fall*|pull*) back to"),
        (Role.VERB, Verb.RESERVE, f"{_STAY} (in|as) (reserve|rear|the rear)"),
        (
            Role.VERB,
            Verb.RECOVER,
            "recover*, recovery, rec, recov, rests, resting, rest up, heal*, take* a (rest|break), refit,"
            "refits, regroup*, recuperate*",
        ),
        (Role.VERB, Verb.MISSION, f"mission*, infiltrate*, recon, scout, raid*, {', '.join(Mission)}"),
        (Role.VERB, Verb.WAIT, f"wait*, {_STAY} (in orbit|up|up in orbit|aboard|on board|on the ships)"),
        (
            Role.VERB,
            Verb.BOMBARD,
            "bombard*, bombardment, bomb*, shell*, orbital (strike|bombardment), fire on, nuke, soften up",
        ),
        (Role.VERB, Verb.BUILD, "build*, raise*, recruit*, muster*, buy*, train*"),
        (Role.VERB, HOLD_FIRE, "(hold*|cease) fire"),
        (Role.UNIT, STRIKES, "(orbital|) strikes, orbit, orbital, fleet"),
        (Role.NOUN, _IN_ORBIT, "(up|) in orbit"),
        (Role.NOUN, _SUPPORT, "assist*, support*, join* (in|), back* up, help* (with|)"),
        (
            Role.NOUN,
            _IF_ATTACKED,
            "(if|when|in case|whichever) (it|its|it is|it gets|is|gets|either is|) (attacked|hit)",
        ),
        (Role.AT, "at", "in case (they|the enemy) (attack|attacks|hit|hits)"),
        (Role.AND, "and", "else, failing that"),
        (Role.COURTESY, FIGURE, "str, strength"),
        (
            Role.COURTESY,
            "",
            "send*, put, order*, go*, as, from orbit, (in|from|) (the|) rear, in place, position, positions, brigade,"
            "brigades, regiment, regiments, forces, troops, in that order, pull, move*, come up, set (up|), lay, lead*,"
            "march*, to the ground",
        ),
    ),
    ADVICE,
    units={"u": "U", "unit": "U", "units": "U"},
    places={"p": "P", "point": "P", "points": "P", "r": "R", "region": "R"},
    signs={"⚔": Verb.ATTACK, "🗡": Verb.ATTACK, "🛡": Verb.DEFEND},
    subjects={Verb.BOMBARD: STRIKES, HOLD_FIRE: STRIKES, Verb.BUILD: BUILD},
)

_ALSO_VERBS = {REST: Verb.RECOVER, "orbit": Verb.WAIT, "strikes": Verb.ATTACK}
_ATTACKING, _GUARDING = (Verb.ATTACK, LAND), (Verb.DEFEND, Verb.RESERVE, _SUPPORT)
_IF_IT_IS_ATTACKED = re.compile("qp[vz],?a?(?P<who>u[,&u]*|g)(?:t?[vk][ta]?p?)?")
_IF_THEY_ATTACK = re.compile("q(?P<enemy>[zyu])(?P<attacks>v)[ta]?(?P<point>p)[,&]*(?P<who>u[,&u]*|g)(?:[vk][ta]?p?)?")


def plainly(typed: Sequence[Term], enemies: Container[str], havens: Container[str]) -> list[Term]:
    """Put common turns of phrase into plain terms. `enemies` holds the other sides' folded names and unit codes.

    `havens` are the places that a unit can move to, so that "U2 to Karst" needs no verb.
    """
    terms = [_as_a_verb(typed, at) for at in range(len(typed))]
    for move in reversed(list(re.finditer("(?:^|(?<=[,&]))(?:u[,&u]*|g):?(t?)p(?=[,&]|$)", shape(terms)))):
        place = terms[move.end() - 1].value
        if place in havens and (move[1] or place.startswith("R")):
            terms[move.start(1) : move.end(1)] = [Term(Role.VERB, Verb.RESERVE)]
    # "Keep U2 in orbit" has no other verb.
    staying_up = [] if Role.VERB in shape(terms) else [Term(Role.VERB, Verb.WAIT)]
    terms = [each for term in terms for each in (staying_up if term.value == _IN_ORBIT else [term])] or terms
    # A reserve already waits for an attack, so these conditions add nothing.
    if match := _IF_THEY_ATTACK.fullmatch(shape(terms)):
        enemy, attacks, point = (part(terms, match, name)[0] for name in ("enemy", "attacks", "point"))
        verb = terms[match.end("who")].value if match.end("who") < len(terms) else Verb.RESERVE
        is_enemy = enemy.text in ("they", "enemy") or enemy.text in enemies or enemy.value in enemies
        is_guard = attacks.value in _ATTACKING and verb in _GUARDING and len(values(terms, Role.PLACE)) == 1
        if terms[0].text == "if" and is_enemy and is_guard:
            return [*part(terms, match, "who"), Term(Role.VERB, Verb.RESERVE), point]
    match = _IF_IT_IS_ATTACKED.fullmatch(shape(terms))
    if match and terms[0].text in ("if", "when", "in case") and terms[2].text in ("hit", "attacked"):
        verbs = {term.value for term in terms[match.end("who") :] if term.role in (Role.VERB, Role.NOUN)}
        if verbs <= set(_GUARDING) and len(values(terms, Role.PLACE)) == 1:
            return [*part(terms, match, "who"), Term(Role.VERB, Verb.RESERVE), terms[1]]
    match = re.fullmatch("[^vk]*([vk])[^vk]*?,?k", shape(terms))
    if match and terms[-1].value == _IF_ATTACKED and terms[match.start(1)].value in _GUARDING:
        terms = [Term(Role.VERB, Verb.RESERVE) if term.value == _SUPPORT else term for term in terms[:-1]]
        terms = terms[:-1] if terms[-1].role is Role.COMMA else terms
    needless: set[int] = set()
    # In "attack the Queen's Own at São Telmo" and "take Saltmarsh and hold it", the point says it all.
    for match in re.finditer("v(ua)p", shape(terms)):
        if terms[match.start(1)].value in enemies:
            needless.update(range(*match.span(1)))
    for match in re.finditer("v[ta]?p(&vp)", shape(terms)):
        first, *_, point, joiner, second, same = part(terms, match)
        holds_it = joiner.text == "and" and second.text.startswith("hold") and same.value == point.value
        if first.value in _ATTACKING and holds_it:
            needless.update(range(*match.span(1)))
    return [term for at, term in enumerate(terms) if at not in needless]


def _as_a_verb(terms: Sequence[Term], at: int) -> Term:
    """Tell the verb in "U2 rest" from the group in "rest reserve"."""
    is_verb = bool(re.search("[ug][:t]?$|v&$", shape(terms[max(0, at - 2) : at])))
    is_verb = is_verb or (terms[at].text == REST and shape(terms[at + 1 : at + 2]) == "u")
    return Term(Role.VERB, _ALSO_VERBS[terms[at].text]) if terms[at].text in _ALSO_VERBS and is_verb else terms[at]
