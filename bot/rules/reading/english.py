"""The words and marks that mean the same in the orders of every game."""

from bot.rules.reading.terms import ALL, REST, Role, phrases
from bot.rules.reading.words import Word

CONDITION = "An order cannot depend on anything, so it cannot have {} in it. Say only what is to be done."
DOUBT = "With {} in it, this looks like a question or a doubt. If it is an order, send it plainly."
ANOTHER_TURN = "Orders are for this turn only, so I cannot tell what {} means here. Send later orders in their turn."
UNCLEAR = "I cannot tell what {} applies to. Send the orders as they should be, or cancel one by naming its unit."
NOT_WHOLE = "Give a whole number, from 0 up."
FIGURE = "figure"
"""The value of a courtesy that takes the number after it too, as in a row copied from a briefing."""
WHICH, MILD, GREETING, LAST, RETARGET = "which", "mild", "greeting", "last", "retarget"

SMALL_WORDS = frozenset({"the", "a", "an", "my", "our", "of", "for", "is", "are", "i", "will", "be"})
"""Courtesies that are never taken for part of a name."""
ASKING = frozenset({"should", "shall", "can", "could", "would", "is", "are", "did", "does"})
"""Words that make a question or a condition of a sentence that they begin."""

ENGLISH = phrases(
    (Role.GROUP, ALL, "all (of them|), every (unit|one), everyone, everybody, everything, (whole|entire) (army|force)"),
    (Role.GROUP, REST, "(all|) (the|) (rest|others|other|remaining|remainder), (everyone|everybody|everything) else"),
    (Role.AND, "and", "and, followed by, then, plus, after that, meanwhile, while, whilst, as well as"),
    (Role.TO, "to", "(back|) to, towards, toward, against"),
    (Role.TO, "into", "into, onto"),
    (Role.AT, "at", "at, on, in"),
    (Role.FROM, "from", "from, out of"),
    (Role.WITH, "with", "(along|together|) with, using, alongside, (supported|backed|backed up|joined) by"),
    (Role.THERE, "", "it, there, (the|) same (place|target)"),
    (Role.THEY, "", "they, them, theyll"),
    (Role.THEY, WHICH, "who, which"),
    (
        Role.TOO,
        "",
        "too, also, as well, likewise, ditto, (do|does) the same, same (goes|) for, so (do|does),"
        "(go*|) (in|) with them",
    ),
    (Role.REASON, "", "because, cos, since, so that, in order to, even (if|though), whatever, no matter, regardless"),
    (Role.CANCEL, RETARGET, "change, switch, redirect"),
    (Role.OR, "", "or, nor"),
    (Role.NOT, "", "no, not, never, dont, doesnt, wont, shouldnt, mustnt, no need (to|for), (do|does) not, no longer"),
    (
        Role.CANCEL,
        "",
        "cancel, scrap, scratch, undo, abort, belay, call off, forget (about|), reset, clear, stop, remove, delete,"
        "skip",
    ),
    (
        Role.EXCEPT,
        "",
        "except (for|), but (not|), (apart|aside) from, other than, excluding, besides, bar, minus,"
        "(but|) (leave|leaving) out, not including, with the exception of",
    ),
    (Role.INSTEAD_OF, "", "instead of, rather than, in place of"),
    (Role.CORRECTION, MILD, "instead, actually, sorry, after all"),
    (
        Role.CORRECTION,
        "",
        "(oops|sorry|) (that|it) should (be|say|read), oops, whoops, (no|oh|actually) wait, wait (no|actually),"
        "actually no, (no|) i (meant|mean), meant, typo, make (that|it), change (that|it) to, change of (plan|plans),"
        "new (plan|orders), on second (thought|thoughts), correction, changed my mind, my bad, edit, update, no sorry,"
        "or rather, wrong one, better idea, no not that, wait wait, hang on",
    ),
    (
        Role.TAKE_BACK,
        "",
        "(cancel|scrap|scratch|undo|belay|forget|ignore|disregard|strike) (that|it|this), never mind, nevermind, nvm,"
        "jk, (just|only) (kidding|joking), take that back, (delete|ignore) that (one|order), not really",
    ),
    (
        Role.TAKE_BACK,
        LAST,
        "(cancel|scrap|scratch|undo|forget|ignore|disregard|delete) (that|the) last (one|line|order|bit)",
    ),
    (
        Role.QUALIFIER,
        CONDITION,
        "if, unless, until, till, when, whenever, once, provided, providing, assuming, otherwise, else, depending,"
        "in case, (as|so) long as, whether, after, before, whichever, wherever, depend*, subject to, pending,"
        "permitting, conditional, in the event, failing, assume, till then, signal, approval, contingent, given",
    ),
    (
        Role.QUALIFIER,
        DOUBT,
        "maybe, perhaps, probably, possibly, might, may, could, would, think*, thought, consider*, either, wonder*,"
        "tentative, tentatively, draft, idea, option, plan, suppose, pretend*, unsure, what, why, how, tbd, tbc,"
        "suggest*, suggested, suggestion, propose*, proposal, example, test*, hypothetical, hypothetically,"
        "provisional, confirm*, confirmed, check*, decide*, undecided, mind, guess*, wish, dream*, imagine, tempted,"
        "sure, alternative, alternatively, backup, fallback, resort, old, save*",
    ),
    (
        Role.QUALIFIER,
        ANOTHER_TURN,
        "(next|last|previous|following|) (turn|month|round|week), next, later, tomorrow, afterwards, eventually,"
        "yesterday, was, were, had, last, previous, future, turns, months, weeks, phase, wave, step, soon",
    ),
    (
        Role.QUALIFIER,
        UNCLEAR,
        "only, just, without, nobody, none, neither, cant, cannot, nope, nah, ignore, disregard, above, below, wrong,"
        "mistake, swap*, switching, replace*, changing, rather, removing, deleting, said, says, fake, bluff*, joke,"
        "kidding, joking, psych, sike, fooled, gotcha, lie, lied, lying, scrub, nix, void, retract*, revert*, back,"
        "nothing, isnt, arent, didnt, wasnt, wouldnt, couldnt, aint, however, although, opposite, reverse*, mean",
    ),
    (
        Role.READY,
        Word.READY,
        "(all|were|mark me|mark us|) (ready|done|finished), ready to (go|roll), ready when you are, rdy, all set,"
        "good to go, end (my|) turn, (thats|that is) (all|it|everything), lock (it|them|me|that) in, locked in,"
        "thats me (done|), (run|resolve|process) the turn, (turn|orders) (submitted|complete)",
    ),
    (Role.READY, Word.UNREADY, "unready, not (ready|done|finished) (yet|)"),
    (Role.UNKNOWN, "Say ready alone, when your orders are done.", "(be|keep|stay|stand|get|at the|you) ready"),
    *((Role.UNKNOWN, f"Put {word} alone on its own line.", word) for word in (Word.SAME, Word.STATUS, Word.HELP)),
    (Role.UNKNOWN, "To give up the war, say surrender alone.", "surrender*"),
    (
        Role.COURTESY,
        GREETING,
        "(hi|hey|hello|good luck|gl|thanks|morning|evening) (all|everyone|there|), hiya, yo, howdy, greetings, dear,"
        "good (morning|afternoon|evening|night|hunting), afternoon, (best|kind|) regards, bye, night, cheers, thx, ty,"
        "(thanks|thank you) (a lot|so much|very much|), many thanks, ta, yours, see you",
    ),
    (
        Role.COURTESY,
        "",
        "ha, argh, on reflection, for the (moment|time being), until further notice, if youd be so kind, (id|wed) love,"
        "nothing more from me, from me, any more, anymore, as needed, if needed, fresh, worn, today,"
        "sorry this is late, err, all good, (can|could) (i|we), i guess, in support, oh, my moves,"
        "(thats|) no more orders (from me|), sorry (for|about) the late orders, yet, anything, no retreat,"
        "what (ive|weve|i|we) (got|have|want), (a|) quick one, the, a, an, my, our, its, their, your, of, for, is, are,"
        "am, be, that, this, these, thats, both, now, again, i, we, im, id, ill, well, me, us, you, will, shall,"
        "should, must, can, do, want, need, have, let, lets, use, (would|id|wed) like, (could|would) you,"
        "(am|is|are|im|were) going to, gonna, tell, get, keep, continue, orders, order, unit, units, target, action,"
        "here, heres, as follows, so, still, right (now|away), immediately, asap,"
        "(this|the) (turn|month|round|time|week), (thats|that is) (all|it) for now, as (planned|usual|ordered), please,"
        "pls, plz, kindly, if (you|thats|that is) (please|ok|okay|alright), why not, cant wait, glhf, hf, gg, though,"
        "tho, btw, anyway, each, final (answer|), standing (order|orders), offence, offense, yolo, hm, er, uh, where,"
        "name, item, qty, quantity, amount, destination, at (dawn|once), at all costs, to the last man, hard,"
        "(never|no|dont|do not|cancel|cancel the|cancel my|cancel our) (surrender|withdrawal), no (change|changes),"
        "defaults are fine, happy with (that|those|these), go ahead (and|), sent from my (iphone|phone|ipad|android),"
        "by (itself|themselves), on (its|their) own, together, lads, boys, have fun, fingers crossed, wish me luck,"
        "here goes (nothing|), here we go, lets (go|do this), over and out, sorry (for|about) (the|) (delay|wait),"
        "sorry (im|these are|this is|for being|) late, well done, ok, okay, k, right, alright, all right, yes, yeah,"
        "yep, cool, lol, haha, hmm, um, bot, warturn, ref, gm, mate, boss, sir",
    ),
)
