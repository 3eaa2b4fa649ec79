"""The shapes of an order: who, a verb, and where. Any word may also be part of a name, so every split is tried."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from rapidfuzz import fuzz, process

from bot.rules.errors import Refusal
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.phrases import JOINERS, Finder, Phrase, said
from bot.rules.ground.war import Mission, War
from bot.rules.reading.effort import Effort
from bot.rules.reading.names import Names, as_code
from bot.rules.text import quoted

_FORMS = {
    Verb.ATTACK: "attack attacks attacking atk att atck assault assaults assaulting capture captures capturing "
    "take takes taking seize seizes retake retakes recapture recaptures land lands invade invades",
    Verb.DESTROY: "destroy destroys destroying dest des raze razes razing",
    Verb.DEFEND: "defend defends defending def defense defence hold holds holding",
    Verb.RESERVE: "reserve reserves reserving res rsv",
    Verb.RECOVER: "recover recovers recovering recovery rec recov rest rests resting",
    Verb.MISSION: "mission missions infiltrate infiltrates",
    Verb.WAIT: "wait waits waiting",
    Verb.BOMBARD: "bombard bombards bombarding bombardment bomb bombs",
}
_VERBS = {form: verb for verb, forms in _FORMS.items() for form in forms.split()}
_BEFORE_VERB = {
    "will",
    "shall",
    "should",
    "to",
    "go",
    "goes",
    "in",
    "into",
    "is",
    "are",
    "stay",
    "stays",
    "both",
    "on",
    "a",
}
_THE_STRIKES = {STRIKES, "orbital strikes", "the strikes", "orbit", "orbital", "fleet", "the fleet"}
_BEFORE_TARGET = {"at", "on", "for", "to"}
_NO_TARGET = {"position", "positions", "in place", "here", "in the rear", "in rear", "in orbit", "fire"}
_STAYING_UP = {f"{verb} in orbit" for verb in ("stay", "stays", "remain", "remains")}
_MISSIONS = {*map(str, Mission), "recon", "scout"}
_MOST_WORDS_BEFORE_VERB = 5
_MOST_VERBS_IN_A_CLAUSE = 8
_MOST_BREAKS_IN_A_CLAUSE = 40


class Group(Enum):
    ALL = auto()
    REST = auto()


_GROUPS = {
    **dict.fromkeys(("all", "all units", "all my units", "everyone", "everybody", "everything"), Group.ALL),
    **dict.fromkeys(("rest", "the rest", "all the rest", "others", "the others", "all others"), Group.REST),
    **dict.fromkeys(("everyone else", "everybody else", "everything else", "all other units"), Group.REST),
}


@dataclass(frozen=True)
class Clause:
    who: Group | tuple[str, ...]
    verb: Verb
    targets: tuple[str, ...]


class Grammar:
    def __init__(self, war: War, side: int, effort: Effort) -> None:
        self._effort = effort
        own = {unit.code: unit.name for unit in war.units_of(side)}
        others = {code: unit.name for code, unit in war.units.items() if code not in own}
        standing = {code: point.name for code, point in war.points.items() if point.holder is not None}
        razed = {code: point.name for code, point in war.points.items() if point.holder is None}
        self._units = Finder("unit", Names(own, effort), Names(others, effort))
        self._points = Finder("point", Names(standing, effort), Names(razed, effort))
        names = [names for finder in (self._units, self._points) for names in (finder.names, finder.out_of_reach)]
        self._only_verbs = {form for form in _VERBS if not any(each.mention(form) for each in names)} - {"rest"}

    def clauses(self, phrase: Phrase) -> list[Clause]:
        """One order, or several joined by commas, full stops or "and". All of them read, or none does."""
        found = []
        while phrase:
            clause, phrase = self._first_clause(phrase)
            found.append(clause)
        return found

    def _first_clause(self, phrase: Phrase) -> tuple[Clause, Phrase]:
        verbs = _verb_positions(phrase, _MOST_VERBS_IN_A_CLAUSE)
        # An order has one verb, so it ends before the second word that can be nothing else.
        certain = [index for index in verbs if phrase[index].word in self._only_verbs]
        if len(certain) > 1:
            verbs = verbs[: verbs.index(certain[1]) + 1]
        whole = [(len(phrase), len(phrase))] if len(certain) < 2 else []
        refusal = None
        for end, start in whole + list(_breaks(phrase, verbs))[::-1]:
            try:
                return self._clause(phrase[:end]), phrase[start:]
            except Refusal as failed:
                # Of a long run of orders, only the first is at fault; the shortest try holds just that one.
                refusal = refusal if whole and refusal else failed
        if refusal:
            raise refusal
        return self._clause(phrase), ()

    def _clause(self, phrase: Phrase) -> Clause:
        self._effort.spend(15 + len(phrase))
        words = said(phrase)
        if len(phrase) > 1 and not as_code(phrase[0].word) and len(named := self._units.names.containing(words)) == 1:
            raise Refusal(f"Say what {self._units.names.names[named[0]]} should do.")
        readings: dict[Clause, bool] = {}
        refusals: list[tuple[bool, Refusal]] = []
        for subject, verb, rest in _shapes(phrase):
            # In "rest reserve", rest is the subject, even if some unit has Reserve in its name.
            if any(clause.who is Group.REST for clause in readings) and phrase[0].word == "rest" and not rest:
                break
            self._effort.spend(15)
            who = None
            try:
                for_the_strikes = not subject and (verb == Verb.BOMBARD or words == "hold fire")
                who = (STRIKES,) if for_the_strikes else self._who(subject)
                clause = Clause(who, verb, self._where(rest))
            except Refusal as refusal:
                refusals.append((who is not None, refusal))
            else:
                readings[clause] = readings.get(clause, False) or bool(self._units.names.exactly(said(subject)))
        if len(readings) > 1:
            readings = {clause: True for clause, by_full_name in readings.items() if by_full_name} or readings
        if len(readings) == 1:
            return next(iter(readings))
        if readings:
            raise Refusal("This can be read in more than one way. Use codes, as in: U1 attack P5.")
        raise max(refusals, key=lambda failed: failed[0])[1] if refusals else _without_verb(phrase)

    def _who(self, subject: Phrase) -> Group | tuple[str, ...]:
        if not subject:
            raise Refusal("Say which unit this order is for.")
        for _ in range(_MOST_WORDS_BEFORE_VERB):
            if subject[-1].word in _BEFORE_VERB and len(subject) > 1 and not self._ends_a_name(subject):
                subject = subject[:-1]
        if said(subject) in _GROUPS and not self._units.names.exactly(said(subject)):
            return _GROUPS[said(subject)]
        in_a_name = self._units.names.exactly if said(subject) == STRIKES else self._units.names.containing
        if said(subject) in _THE_STRIKES and not in_a_name(said(subject)):
            return (STRIKES,)
        return tuple(self._units.find_all(subject))

    def _ends_a_name(self, subject: Phrase) -> bool:
        return bool(self._units.names.containing(said(subject[-2:])))

    def _where(self, rest: Phrase) -> tuple[str, ...]:
        if said(rest[-2:]) == "from orbit" and not self._points.names.containing("from orbit"):
            rest = rest[:-2]
        # A receipt words a list as "A, else B", and players copy it.
        if any(token.word == "else" for token in rest) and not self._points.names.mention("else"):
            rest = [token._replace(word="then") if token.word == "else" else token for token in rest]
        if not rest or (said(rest) in _NO_TARGET and not self._points.names.exactly(said(rest))):
            return ()
        if len(rest) > 1 and rest[0].word in _BEFORE_TARGET and not self._points.names.containing(said(rest[:2])):
            rest = rest[1:]
        return tuple(self._points.find_all(rest))


def _verb_positions(phrase: Phrase, most: int) -> list[int]:
    return list(islice((index for index, token in enumerate(phrase) if token.word in _VERBS), most))


def _shapes(phrase: Phrase) -> Iterator[tuple[Phrase, Verb, Phrase]]:
    """Each way to split the words into a subject, a verb and its targets, likeliest first."""
    positions = _verb_positions(phrase, _MOST_VERBS_IN_A_CLAUSE)
    for index in positions:
        if index:
            yield phrase[:index], _VERBS[phrase[index].word], phrase[index + 1 :]
    if said(phrase[-3:]) in _STAYING_UP:
        yield phrase[:-3], Verb.WAIT, ()
    if positions and positions[0] == 0:
        verb = _VERBS[phrase[0].word]
        turns = [index for index, token in enumerate(phrase) if token.word in ("with", "using") or token.follows(":")]
        for index in filter(None, turns[:_MOST_VERBS_IN_A_CLAUSE]):
            subject = phrase[index:] if phrase[index].follows(":") else phrase[index + 1 :]
            yield subject, verb, phrase[1:index]
        if phrase[0].word == "land":
            places = (index for index, token in enumerate(phrase) if index > 1 and token.word in ("at", "on"))
            for index in islice(places, _MOST_VERBS_IN_A_CLAUSE):
                yield phrase[1:index], verb, phrase[index:]
        yield (), verb, phrase[1:]
        if verb in (Verb.RECOVER, Verb.RESERVE):
            yield phrase[1:], verb, ()


def _breaks(phrase: Phrase, verbs: list[int]) -> Iterator[tuple[int, int]]:
    """Where one order could end and the next begin."""
    if len(verbs) < 2:
        return
    last = verbs[-1]
    for index in range(verbs[0] + 1, min(last + 1, verbs[0] + _MOST_BREAKS_IN_A_CLAUSE)):
        if phrase[index].word in JOINERS - {"with"}:
            yield index, index + 1
        elif phrase[index].follows(",.!/|") or _unit_after_target(phrase[index - 1].word, phrase[index].word):
            yield index, index


def _unit_after_target(before: str, word: str) -> bool:
    """As in "U1 attack P5 U2 defend", typed with no punctuation."""
    return word[0] == "u" and bool(as_code(word)) and (before in _VERBS or (before[0] == "p" and bool(as_code(before))))


def _without_verb(phrase: Phrase) -> Refusal:
    for token in phrase[:_MOST_BREAKS_IN_A_CLAUSE]:
        if token.word in _MISSIONS:
            return Refusal("The dice choose the kind of mission. Give just the point, as in: U1 mission P2.")
        if near := process.extractOne(token.word, _VERBS.keys(), scorer=fuzz.ratio, score_cutoff=80):
            return Refusal(f"I did not understand {quoted(token.word)}. Did you mean {_VERBS[near[0]]}?")
    return Refusal("I see no order here. Name a unit, then attack, destroy, defend, reserve or recover.")
