"""The words of a rebellion's orders: for fleets, for the standing directives, and for the budget."""

from collections.abc import Iterable

from bot.rules.reading.terms import ALL, REST, Phrases, Role, phrases
from bot.rules.reading.vocabulary import Vocabulary
from bot.rules.rebellion.budget import ITEMS, SHIPS
from bot.rules.rebellion.decrees import DECREES, Decree
from bot.rules.rebellion.legal import DIRECTIVES, Verb
from bot.rules.rebellion.space import CAPITAL, EDGE, RIM
from bot.rules.rebellion.war import GOVERNMENT, LETTERS, REBELS
from bot.rules.text import listed

HALF, MOST, GIVE_UP = "half", "most", "give up"
JOIN, LEAVE, RETREAT, GARRISON, NO_LANDING = "join", "leave", "retreat", "garrison", "no landing"
"""Verbs that mean nearly, but not quite, the same as merge, split, move, land and besiege."""
NO_PLACE, COMMAND = "no place", "side "
WHO_PASSES = "Troops and ships pass between fleets only when they merge or split."
PICKET_WORDS = ("picket", "pickets")
DIRECTIVE_VERBS = {
    "asking": "ask",
    "holding out": "hold",
    "crewing": "crew",
    "straight": "straight",
    "sweep": "straight",
}
"""Each verb that sets a directive, with the directive. To sweep is not to go straight."""
_DIRECTIVES = (
    (Role.UNIT, DIRECTIVES, "(set|) (standing|) (directive|directives)"),
    (Role.VERB, "asking", "ask*, ask* (for|to|them to|for their|) (surrender|surrenders)"),
    (Role.VERB, "holding out", "(hold*|fight*) (out|to the end|to the last|to the last ship|to the death)"),
    (Role.VERB, "crewing", "(send*|) (a|) command (crew|crews)"),
    (Role.VERB, "straight", "(go*|) straight, (go*|) straight (for|to) (the|) control (center|centre)"),
    (Role.VERB, "straight", "control (center|centre)"),
    (Role.VERB, "sweep", "sweep, sweep (the|) (whole|) (base|bases|starbase|starbases)"),
    (Role.NOT, "", "off, stop, without"),
    (Role.COURTESY, "", "set, always"),
)
_SUBJECTS = dict.fromkeys(DIRECTIVE_VERBS, DIRECTIVES)
_FLEET_PHRASES = phrases(
    *_DIRECTIVES,
    (Role.VERB, Verb.HOLD, "hold*, defend*, guard*, stay*, wait*, remain*, stand* by, sit tight"),
    (Role.VERB, Verb.HOLD, "(hold*|stay*|wait*|remain*) (there|position|put|where they are|where it is)"),
    (Role.VERB, Verb.HOLD, "keep* up (the|their|its|any) (siege|sieges)"),
    (Role.VERB, Verb.LAND, "(send*|put) (the|their|its|) troops down"),
    (Role.UNKNOWN, WHO_PASSES, "give*, transfer*"),
    (Role.VERB, Verb.MOVE, "move*, go*, sail*, send*, reinforce*, head*, fly (out|), bring, jump*"),
    (Role.VERB, RETREAT, "return*, retreat*, fall* back, pull* (back|), withdraw*"),
    (Role.VERB, Verb.ATTACK, "attack*, atk, att, assault*, take*, capture*, retake*, recapture*, strike*, relieve*"),
    (Role.VERB, Verb.ATTACK, "vs, hit, hits, seize*, storm*, smash*, go* (for|after)"),
    (Role.VERB, Verb.BESIEGE, "besiege*, siege*, lay* siege, blockade*"),
    (Role.VERB, NO_LANDING, "(but|and) (dont|do not) land, (without|but no|no) landing"),
    (Role.VERB, NO_LANDING, "(but|and) (stay|keep the troops) (in orbit|aboard|on board)"),
    (Role.VERB, Verb.LAND, "land*, invade*"),
    (Role.VERB, GARRISON, "garrison, garrisons, leave a garrison"),
    (Role.VERB, LEAVE, "leave*, drop (off|), drops"),
    (Role.VERB, Verb.THREATEN, "threaten*, threaten (to bombard|bombardment), bombard"),
    (Role.VERB, Verb.MERGE, "merge*, combine*, fold*"),
    (Role.VERB, JOIN, "join* (up|)"),
    (Role.VERB, Verb.SPLIT, "(split|splits|peel) (off|), detach*"),
    (Role.VERB, "picket", "picket, post, posts, put out, set up"),
    (Role.VERB, "pickets", "pickets"),
    (Role.VERB, Verb.RECALL, "recall*"),
    (Role.GROUP, ALL, "all (my|the|) (strike|) fleets, every fleet, whole navy"),
    (Role.GROUP, REST, "(all|) (the|) (other|remaining) fleets"),
    (Role.PLACE, RIM, "rim"),
    (Role.PLACE, EDGE, "(outer|) edge"),
    (Role.PLACE, CAPITAL, "capital"),
    (Role.NUMBER, HALF, "half"),
    (Role.NUMBER, "0", "nothing, none"),
    (Role.NOUN, "through", "(cut|cutting|) through, thru, via"),
    (Role.NOUN, "ships", "ship, ships (off|), cruiser, cruisers"),
    (Role.NOUN, "fleets", "fleet, fleets"),
    (Role.NOUN, "troops", "troops, army, armies, members, infantry"),
    (Role.COURTESY, "", "position, put, behind, region, colony, x, quadrant (a|b|c|d)"),
)
_DECREE_PHRASES = phrases(
    (Role.VERB, Decree.MUSTER.value, "(muster*|assemble*) (near|)"),
    (Role.VERB, Decree.BUILD.value, "build*, raise*, construct*"),
    (Role.VERB, Decree.STAND.value, "stand, stands, (make|makes) (a|our|my|the|) stand, dig in, stand (fast|firm)"),
    (Role.NOUN, NO_PLACE, "nowhere, front, front line, frontline"),
    (Role.NOUN, "ships", "(a|the) guard, guarding fleet, guard ships"),
    (Role.NOUN, "fleets", "(a|) new (strike|) (fleet|fleets), a (strike|) fleet"),
    (Role.NOUN, "troops", "outpost"),
)
_GIVING = phrases(
    (Role.VERB, Verb.GIVE, "give*, transfer*, (hand|hands|pass|passes) (over|), handover"),
    (Role.TO, "to", "over to"),
)


def _for_fleets(letter: str, more: Phrases, advice: str = "", subjects: Iterable[str] = ()) -> Vocabulary:
    return Vocabulary(
        {**_FLEET_PHRASES, **more},
        f"Name a fleet, then hold, move, attack, besiege, land, split, merge or picket.{advice}",
        units={**{each.lower(): each for each in LETTERS}, "fleet": letter, "fleets": letter},
        places={quadrant.lower(): quadrant for quadrant in "ABCD"},
        unlisted="ABCD",
        signs={"⚔": Verb.ATTACK, "🛡": Verb.HOLD},
        subjects=_SUBJECTS | {each: each for each in subjects},
        joining=frozenset(said for said, term in _FLEET_PHRASES.items() if term.value in (Verb.MERGE, JOIN)),
    )


ALONE, ALLIED = _for_fleets(LETTERS[REBELS], {}), _for_fleets(LETTERS[REBELS], _GIVING)
"""The words of a single rebel command, and of one that has others to hand a fleet over to."""
GOVERNING = _for_fleets(LETTERS[GOVERNMENT], _DECREE_PHRASES, " Or say where to muster, build or stand.", DECREES)
BUDGET = Vocabulary(
    phrases(
        *_DIRECTIVES,
        (Role.UNIT, SHIPS, "ship, ships, (light|) (cruiser|cruisers)"),
        (Role.UNIT, "training", "training, train, (hunt|hunts) (before the war|), hunting (fleet|fleets)"),
        (Role.UNIT, "comms", "(comm|comms|communication|communications) (net|), net"),
        (Role.UNIT, "spies", "spies (in the starbases|), spy (network|)"),
        (Role.UNIT, "troops", "troop, troops, army, armies, infantry"),
        (Role.UNIT, "crews", "(spare|) (crew|crews)"),
        (Role.UNIT, "tech", "tech, technology, tl"),
        (Role.UNIT, "stealth", "stealth"),
        (
            Role.GROUP,
            REST,
            "(put|spend|) (the rest|rest|the remainder|whats left|remaining points|leftover points) (in|on|into)",
        ),
        (Role.NOT, "", "none, false, neither, n, not taking, dont bother with, leave out"),
        (Role.NOT, GIVE_UP, "drop, skip, lose, ditch, (forget|scrap|remove)"),
        (Role.NUMBER, MOST, "max (out|), maximum, full"),
        (Role.NOUN, "", "bump (up|), raise, increase, up, cut, lower, reduce, change"),
        (Role.AND, "and", "but, with"),
        (Role.COURTESY, "", "buy*, purchase, take, give, budget, true, y, level, levels, x"),
    ),
    f"You can buy {listed(ITEMS)}. The fleets get orders once the budget is spent.",
    subjects=_SUBJECTS,
)
