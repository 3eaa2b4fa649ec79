"""The shapes of a fleet's order. One line can hold several, in either word order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bot.rules.errors import Refusal
from bot.rules.rebellion.legal import HOSTILE, SAILING, Verb
from bot.rules.rebellion.phrases import Part, Thing

_NAMING = (Part.FLEET, Part.GROUP)
_JOINING = (Thing(Part.LINK, "and"), Thing(Part.LINK, ","))
_OWN_LINES = "This can be read in more than one way. Put each order on a line of its own."


@dataclass
class Clause:
    fleets: list[str] = field(default_factory=list)
    """Codes, or the name of a group. None, if it is for the fleets of the clause before."""
    verb: str | None = None
    then: str | None = None
    """In a split, what the detachment does."""
    into: str | None = None
    place: str | None = None
    number: str | None = None
    counts: str | None = None
    """The word after the number: ships, fleets or troops."""
    through: bool = False
    via: list[str] = field(default_factory=list)
    is_verb_first: bool = False

    @property
    def is_whole(self) -> bool:
        merging = self.verb in (Verb.MERGE, "join")
        return bool(self.verb or self.place) and len(self.fleets) + bool(self.into) > merging


def clauses(things: Sequence[Thing]) -> list[Clause]:
    found = [Clause()]
    for at, thing in enumerate(things):
        clause, before, after = found[-1], things[at - 1] if at else None, things[at + 1 : at + 100]
        link = before.value if before and before.part is Part.LINK else None
        if thing.part in _NAMING:
            if clause.is_whole and _opens_an_order(clause, things[at : at + 100]):
                found.append(clause := Clause())
            _add_fleet(clause, thing.value, link)
        elif thing.part is Part.VERB:
            if not _add_verb(clause, thing.value, link, after):
                found.append(Clause(verb=thing.value, is_verb_first=True))
        elif thing.part is Part.PLACE:
            _add_place(clause, thing.value, link)
        elif thing.part is Part.NUMBER:
            if clause.number or (link == "into" and thing.value != "half"):
                raise Refusal("Give one number: how many ships split off, or how many pickets.")
            clause.number = thing.value
            clause.counts = after[0].value if after and after[0].value in ("ships", "fleets", "troops") else None
        elif thing.value == "through":
            clause.through = True
    return found


def _opens_an_order(clause: Clause, things: Sequence[Thing]) -> bool:
    """Whether these fleets are followed at once by a verb of their own."""
    run = list(takewhile(lambda thing: thing.part in _NAMING or thing in _JOINING or thing.value == "fleets", things))
    following = things[len(run) : len(run) + 2]
    is_going = [thing.value for thing in following[:1]] == ["to"] and following[-1].part is Part.PLACE
    if not following or run[-1] in _JOINING or not (following[0].part is Part.VERB or is_going):
        return False
    ends_in_fleets = clause.is_verb_first or clause.verb in (Verb.MERGE, "join")
    if ends_in_fleets and is_going and not clause.place:
        return False
    if ends_in_fleets and len({thing for thing in run if thing.part in _NAMING}) > 1:
        raise Refusal(_OWN_LINES)
    return True


def _add_fleet(clause: Clause, code: str, link: str | None) -> None:
    is_merging = clause.verb in (Verb.MERGE, "join")
    if is_merging and clause.fleets and not clause.into and (link in ("into", "to") or clause.verb == "join"):
        clause.into = code
    elif code in (*clause.fleets, clause.into):
        return
    elif clause.into or (clause.fleets and clause.verb and not clause.is_verb_first and not is_merging):
        raise Refusal(f"I cannot tell what {code} has to do with this. An order goes to a place, not after a fleet.")
    else:
        clause.fleets.append(code)


def _add_verb(clause: Clause, verb: str, link: str | None, after: Sequence[Thing]) -> bool:
    """False if it begins another clause."""
    if clause.verb is None:
        clause.verb, clause.is_verb_first = verb, not clause.fleets
        return True
    if verb == Verb.PICKET and clause.verb in (Verb.PICKET, Verb.RECALL):
        return True
    if clause.verb == Verb.SPLIT and verb in SAILING and clause.then is None:
        if link in ("and", ","):
            raise Refusal('Which part does that? For the part that splits off, write it as in "F1 split 25 attack C4".')
        clause.then = verb
        return True
    # "Go and attack C4" and "attack C4 and land" are each one order.
    sailing, rest = clause.then or clause.verb, list(takewhile(lambda thing: thing.part is not Part.VERB, after))
    has_another = any(thing.part is Part.PLACE and thing.value != clause.place for thing in rest) and clause.place
    has_others = clause.fleets and link in ("and", ",") and any(thing.part in _NAMING for thing in rest[:1])
    if sailing not in (Verb.MOVE, Verb.ATTACK) or verb not in SAILING or has_another or has_others:
        return False
    if verb in HOSTILE and clause.then:
        clause.then = verb
    elif verb in HOSTILE:
        clause.verb = verb
    return True


def _add_place(clause: Clause, place: str, link: str | None) -> None:
    if link == "from":
        return
    if link == "through" and clause.place:
        clause.via.append(place)
    elif clause.place not in (None, place):
        raise Refusal("A fleet goes to one place in a month. To send part of it elsewhere, split it.")
    else:
        clause.place = place
    if clause.verb is None and link in ("to", "into"):
        clause.verb = Verb.MOVE
