"""Turning a line into terms: the units, places, verbs and numbers that it names, and the words that join them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.rules.reading.effort import Effort
from bot.rules.reading.english import ASKING, DOUBT, ENGLISH, GREETING, SMALL_WORDS, UNCLEAR
from bot.rules.reading.names import Names, spellings
from bot.rules.reading.numbers import ORDINALS, number_at
from bot.rules.reading.terms import ALL, UNITS, Phrases, Role, Term, shape
from bot.rules.reading.tokens import Token, tokens
from bot.rules.reading.words import DENYING_MARKS, DOUBTING_MARKS
from bot.rules.text import fold

FIGURE = "figure"
"""The value of a courtesy that takes the number after it too, as in a row copied from a briefing."""
_LONGEST_PHRASE, _LONGEST_NAME = 7, 12
_CODE = re.compile(r"([a-z]+)0*([0-9]{1,4})s?")
_TIMES = re.compile(r"x([0-9]+)|([0-9]+)x")
_RANGE = re.compile(r"(?:-+|\.\.+)\s*|\s+(?:-+|\.\.+)\s+")
_MARKS = (
    (re.compile(r"[.;!]"), Term(Role.STOP, text=".")),
    (re.compile(r"[,+/\t•·]|(?<!\|)\|(?!\|)"), Term(Role.COMMA, ",", ",")),
    (re.compile(r"[>→➡⇒➜⟶]"), Term(Role.TO, "to", "→")),
    (re.compile(r"[:=]"), Term(Role.COLON, ":", ":")),
)
_MARKED_OUT = re.compile(r"\s[-/\\!~^¬]$")
_REQUEST = re.compile("(?:please )?(?:(?:can|could|would|will) you|(?:can|could) (?:i|we) (?:get|have))")
_NOT_WHOLE = "Give a whole number, from 0 up."
_NAMED = (Role.UNIT, Role.PLACE)


@dataclass(frozen=True)
class Vocabulary:
    """One game's own words."""

    own: Phrases
    advice: str
    """What to say to someone whose line has no order in it."""
    units: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, str] = field(default_factory=dict)
    """For units and for places: each way to begin a code, such as "u" and "unit", with the code's letter."""
    signs: Mapping[str, str] = field(default_factory=dict)
    """The emoji that can stand for a verb."""
    subjects: Mapping[str, str] = field(default_factory=dict)
    """The verbs that need no unit named, each with the unit that it is for."""
    joining: frozenset[str] = frozenset()
    """Words beside which "F1 to F3" names two units, and is no range."""

    @cached_property
    def phrases(self) -> Phrases:
        return {**ENGLISH, **self.own}

    def letter_of(self, prefix: str) -> str | None:
        return self.units.get(prefix) or self.places.get(prefix)


class Lexer:
    """Reads lines against the names in play.

    `others` have names too, but cannot be used here. They are found only so that a refusal can say why. `headings`
    are phrases that say nothing new, such as the side's own name or this turn's number.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        effort: Effort,
        headings: Sequence[str],
        units: Mapping[str, str],
        places: Mapping[str, str],
        others: Mapping[str, str],
    ) -> None:
        self.vocabulary, self.effort = vocabulary, effort
        self.names = {Role.UNIT: Names(units, effort), Role.PLACE: Names(places, effort)}
        self._others = Names(others, effort)
        self._headings = dict.fromkeys(map(fold, headings), Term(Role.COURTESY))
        self._tokens: list[Token] = []
        self._words: list[str] = []

    def terms(self, line: str) -> list[Term]:
        self._tokens = tokens(line)
        self._words = [token.word for token in self._tokens]
        self.effort.spend(12 * len(self._tokens))
        terms = self._terms(0, len(self._tokens) - 1, with_names=True)
        signs = [Term(Role.VERB, verb, sign) for sign, verb in self.vocabulary.signs.items() if sign in line]
        if len(signs) == 1 and (subject := re.match(f"(?:{UNITS}|g)(?=[^v]*$)", shape(terms))):
            terms.insert(subject.end(), signs[0])
        is_a_request = _REQUEST.match(" ".join(self._words[:3]))
        return terms[:-1] if is_a_request and terms and terms[-1].text == "?" else terms

    def begins_a_name(self, line: str) -> bool:
        """Say whether a line's first two words are in a name, as the "2." of "2. Panzer" is."""
        return any(names.containing(" ".join(fold(line).split()[:2])) for names in self.names.values())

    def _terms(self, at: int, end: int, *, with_names: bool) -> list[Term]:
        found: list[Term] = []
        while at < end:
            marks = list(self._marks(at, found)) if with_names else []
            length, terms = self._next(at, found + marks if marks else found, with_names=with_names)
            if (
                found
                and found[-1].role is Role.GROUP
                and self._tokens[at].gap.strip()
                and shape(marks) in ("", ",", ":")
            ):
                # "All -F2" and "all (F2)" could mean opposite things.
                marks += [
                    Term(Role.QUALIFIER, UNCLEAR, "all")
                    for term in terms[:1]
                    if term.role is Role.UNIT and found[-1].value == ALL
                ]
            # No phrase or name hides a doubt that was put in the middle of it.
            inside = "".join(token.gap for token in self._tokens[at + 1 : at + length])
            marks += [
                mark._replace(role=Role.QUALIFIER, value=DOUBT)
                for mark in _doubts(inside)
                if mark.text not in self._spelling(terms)
            ]
            for term in (*marks, *terms):
                self._add(found, self._placed(term, at, length))
            at += length
        return [*found, *self._marks(end, found)] if with_names else found

    def _spelling(self, terms: Sequence[Term]) -> str:
        """Return the names that some terms stand for, with their own marks."""
        return "".join(self.names[term.role].names.get(term.value, "") for term in terms if term.role in _NAMED)

    def _placed(self, term: Term, at: int, length: int) -> Term:
        text = term.text or " ".join(self._words[at : at + length])
        return term._replace(text=text, start=self._tokens[at].start, end=self._tokens[at + length - 1].end)

    def _add(self, found: list[Term], term: Term) -> None:
        """Add a term, unless it only goes on with the last one, as a name does after its own code."""
        last = found[-1] if found else Term(Role.STOP)
        if term.role is last.role is Role.UNKNOWN and not (term.value or last.value):
            found[-1] = last._replace(text=f"{last.text} {term.text}"[:200], end=term.end)
        elif term.role is last.role and term.role in _NAMED and len(both := {*term.codes} & {*last.codes}) == 1:
            found[-1] = last._replace(value=min(both), codes=tuple(both), end=term.end)
        elif term.role is not Role.COURTESY:
            subject = self.vocabulary.subjects.get(term.value) if term.role is Role.VERB else None
            if subject and not re.search("[ug][:t]?$", "".join(each.role for each in found[-2:])):
                found.append(term._replace(role=Role.UNIT, value=subject, text="", codes=(subject,), otherwise=()))
            found.append(term)

    def _marks(self, at: int, found: Sequence[Term]) -> Iterator[Term]:
        """Yield what the marks before a word mean."""
        token, last = self._tokens[at], found[-1] if found else Term(Role.STOP)
        gap = token.gap
        if not gap.strip(" "):
            return
        if last.role in _NAMED and at and last.end == self._tokens[at - 1].end:
            # A question mark that ends a name casts no doubt.
            gap = gap.removeprefix(re.split(r"\w", self._spelling([last]))[-1])
        yield from _doubts(gap)
        if "%" in gap:
            yield Term(Role.UNKNOWN, "Give a number, or half, and not a percentage.")
        if token.word.isdigit() and re.search(r"(?:^|\s)-$" if at == 0 else r"\s-$", gap):
            yield Term(Role.UNKNOWN, _NOT_WHOLE)
        elif token.word.isdigit() and gap.endswith("+"):
            yield Term(Role.UNKNOWN, "Give the whole amount that you want, without a plus sign.")
        elif last.role is Role.UNIT and _MARKED_OUT.search(gap) and not self._phrase(at)[1]:
            yield Term(Role.QUALIFIER, UNCLEAR, f"{gap.strip()}{token.word}")
        following = self._phrase(at)[1]
        if last.role in (Role.UNIT, Role.GROUP) and not (following and following.role is Role.VERB):
            yield from (Term(Role.VERB, verb, sign) for sign, verb in self.vocabulary.signs.items() if sign in gap)
        joining = [term for mark, term in _MARKS if at and token.word and mark.search(gap)]
        yield from joining[:1]
        if not joining and "?" in gap and token.word:
            yield Term(Role.STOP, text=".")

    def _next(self, at: int, before: Sequence[Term], *, with_names: bool) -> tuple[int, Sequence[Term]]:
        """Return the terms that begin at a word, and how many words they take. The longest reading wins."""
        word = self._words[at]
        begins = at == 0 or self._tokens[at].follows(".;!")
        if word in ASKING and begins and not _REQUEST.match(" ".join(self._words[at : at + 3])):
            return 1, [Term(Role.QUALIFIER, DOUBT)]
        is_alone = (not before or before[-1].role in ",se") and (
            self._tokens[at + 1].follows(",.!") or not self._words[at + 1]
        )
        if word in ("no", "nope", "nah", "wait") and is_alone and not re.search("[ug],$", shape(before[-2:])):
            return 1, [Term(Role.CORRECTION)]
        if word in ("just", "only", "first") and self._adds_nothing(at, before):
            return 1, []
        (known, phrase), (coded, codes) = self._phrase(at), self._codes(at)
        named, name, is_whole = self._name(at, before) if with_names else (0, None, False)
        if codes and (coded > named or (coded == named and not is_whole)):
            return coded, codes
        if phrase is None and (number := number_at([_TIMES.sub(r"\1\2", word), *self._words[at + 1 : at + 9]])):
            known, phrase = number.length, Term(Role.NUMBER, str(number.value))
        if name and (phrase is None or named > known or (named == known and _name_wins(word, phrase, is_whole))):
            if named > 1 and any(each in self.vocabulary.own for each in self._words[at : at + named]):
                name = name._replace(otherwise=name.otherwise or tuple(self._terms(at, at + named, with_names=False)))
            return named, self._each_of(at, name, before)
        if phrase is None:
            return 1, [Term(Role.UNKNOWN, _NOT_WHOLE if "." in word else "")]
        if phrase.value in (FIGURE, GREETING):
            return known + (
                self._words[at + known].isdigit() if phrase.value == FIGURE else self._person(at + known)
            ), []
        if phrase.value == ALL and (count := number_at(self._words, at + known)):
            known += count.length * (count.value == len(self.names[Role.UNIT].names))
        could_be_a_name = name and named == known and phrase.role in (Role.VERB, Role.NOUN, Role.NUMBER)
        codes_named = (phrase.value,) if phrase.role in _NAMED else ()
        return known, [phrase._replace(codes=codes_named, otherwise=(name,) if name and could_be_a_name else ())]

    def _adds_nothing(self, at: int, before: Sequence[Term]) -> bool:
        """Tell the idle word in "just defend", "only 30 ships" and "P1 first, then P2" from one that qualifies."""
        word, following = self._words[at], self._phrase(at + 1)[1]
        if word == "first":
            return shape(before[-1:]) == Role.PLACE and "then" in self._words[at + 1 : at + 3]
        is_a_count = self._words[at + 1].isdigit() or shape(before[-2:]) == "nk"
        return is_a_count or (word == "just" and following is not None and following.role is Role.VERB)

    def _person(self, at: int) -> int:
        """Count the one word after a greeting that names whom it is for, or from."""
        is_unknown = self._words[at].isalpha() and not self._phrase(at)[1] and not self._name(at, ())[0]
        return int(is_unknown and (not self._words[at + 1] or self._tokens[at + 1].follows(",.!:")))

    def _phrase(self, at: int) -> tuple[int, Term | None]:
        longest: tuple[int, Term | None] = (0, None)
        for length in range(1, min(_LONGEST_PHRASE, len(self._words) - 1 - at) + 1):
            if length > 1 and self._tokens[at + length - 1].follows(",.;!?:"):
                break
            said = " ".join(self._words[at : at + length])
            if term := self.vocabulary.phrases.get(said) or self._headings.get(said):
                longest = length, term
        return longest

    def _code(self, at: int) -> tuple[int, str, int] | None:
        """Read "U3", "u 03" or "unit three". Returns how many words it takes, its letter and its number."""
        written = _CODE.fullmatch(self._words[at])
        if written and (letter := self.vocabulary.letter_of(written[1])):
            return 1, letter, int(written[2])
        letter = self.vocabulary.letter_of(self._words[at])
        if letter and not self._tokens[at + 1].gap.strip(" #") and (number := number_at(self._words, at + 1)):
            return 1 + number.length, letter, number.value
        return None

    def _codes(self, at: int) -> tuple[int, list[Term]]:
        """Read a code, and any range or list of bare numbers that goes on from it, as in "U1-3" or "u1,2 and 4"."""
        if (first := self._code(at)) is None:
            return 0, []
        end, letter, numbers = at + first[0], first[1], [first[2]]
        while letter not in "ABCD" and (more := self._more_numbers(end, letter, numbers[-1])):
            if set(more[1]) & set(numbers):
                # "F1-F6 - F4" is no range of a range.
                return more[0] - at, [Term(Role.QUALIFIER, UNCLEAR)]
            self.effort.spend(2 * len(more[1]) + len(numbers) // 8)
            end, numbers = more[0], [*numbers, *more[1]]
        role = Role.UNIT if letter in self.vocabulary.units.values() else Role.PLACE
        return end - at, [Term(role, code, code, codes=(code,)) for code in (f"{letter}{each}" for each in numbers)]

    def _more_numbers(self, at: int, letter: str, last: int) -> tuple[int, Sequence[int]] | None:
        word, gap = self._words[at], self._tokens[at].gap
        is_worded = word in ("to", "through", "thru") and self.vocabulary.joining.isdisjoint(self._words)
        is_range = is_worded or bool(_RANGE.fullmatch(gap))
        at += is_worded or word == "and"
        if not self._words[at] or not (is_range or word == "and" or gap.strip() in (",", "/", "+")):
            return None
        if is_range and (code := self._code(at)) and code[1] == letter:
            length, number = code[0], code[2]
        elif (bare := number_at(self._words, at)) and self._stands_alone(at, bare.length):
            length, number = bare.length, bare.value
        else:
            return None
        step = 1 if number >= last else -1
        return (
            (at + length, range(last + step, number + step, step) if is_range else [number]) if number < 1000 else None
        )

    def _stands_alone(self, at: int, length: int) -> bool:
        """Say whether a number counts nothing, begins no name, and numbers no item of a list."""
        after = self._tokens[at + length]
        if after.follows(")") or self._name(at, ())[0] > length:
            return False
        following = self._phrase(at + length)[1]
        counts = following is None or following.role is Role.NOUN or after.word.startswith("picket")
        return not after.word or after.follows(",;:/+-") or not counts

    def _name(self, at: int, before: Sequence[Term]) -> tuple[int, Term | None, bool]:
        """Find the longest name, or part of one, that begins at a word. Also says whether it is a whole name."""
        indexes, most = (*self.names.values(), self._others), 0
        for word in self._words[at : at + _LONGEST_NAME]:
            if not word or not any(
                names.mention(each.removesuffix("s")) for (each,) in spellings([word]) for names in indexes
            ):
                break
            most += 1
        wants_a_place = bool(before) and before[-1].role in (Role.VERB, Role.TO, Role.AT, Role.FROM)
        for length in range(most, 0, -1):
            fits = [(role, *self._fit(names, at, length)) for role, names in self.names.items()]
            fits = [fit for fit in (fits[::-1] if wants_a_place else fits) if fit[1]]
            if not fits and (length > 1 or not self._phrase(at)[1]):
                codes, is_whole = self._fit(self._others, at, length)
                role = Role.UNIT if codes and codes[0][0] in self.vocabulary.units.values() else Role.PLACE
                fits = [(role, codes, is_whole)] if len(codes) == 1 else []
            if fits:
                first, *other = (
                    self._placed(Term(role, codes[0] if len(codes) == 1 else "", codes=tuple(codes)), at, length)
                    for role, codes, _ in fits
                )
                return length, first._replace(otherwise=tuple(other)), fits[0][2]
        return 0, None, False

    def _fit(self, names: Names, at: int, length: int) -> tuple[list[str], bool]:
        words = self._words[at : at + length]
        marks = {mark for token in self._tokens[at + 1 : at + length] for mark in token.gap if mark in ",.;:!?/"}
        if length == 1 and words[0] in ORDINALS and not self._is_an_ordinal_name(at):
            return [], False
        for spelling in spellings(words):
            if (code := names.named(" ".join(spelling))) and marks <= set(names.names[code]):
                return [code], True
        if length > 1 and any(word in ENGLISH and word not in self.vocabulary.own for word in (words[0], words[-1])):
            return [], False
        if marks or any(word in self.vocabulary.phrases or word.isdigit() for word in words):
            codes = [code for spelling in spellings(words) for code in names.containing(" ".join(spelling))]
            return [code for code in codes if marks <= set(names.names[code])], False
        # An apostrophe has been dropped, so "the Column's attack" has an s too many.
        return names.fitting(words) or names.containing(" ".join(words).removesuffix("s")), False

    def _is_an_ordinal_name(self, at: int) -> bool:
        """Tell "the first" and "first and third", which are units, from the "first" of "First, U2 defends"."""
        following = self._phrase(at + 1)[1]
        is_joined = following and following.role in (Role.AND, Role.NOUN) and not self._tokens[at + 1].gap.strip()
        return bool(is_joined) or (at > 0 and self._words[at - 1] in ("the", "and"))

    def _each_of(self, at: int, name: Term, before: Sequence[Term]) -> Sequence[Term]:
        """Read "both Guards" as each unit that the name fits."""
        lead = [word for word in self._words[max(0, at - 3) : at] if word not in SMALL_WORDS][-1:]
        if name.role is Role.UNIT and not name.value and lead == ["both"] and len(name.codes) == 2:
            return [Term(Role.UNIT, code, code, codes=(code,)) for code in name.codes]
        return [name]


def _doubts(gap: str) -> Iterator[Term]:
    if gap.strip():
        yield from (Term(Role.QUALIFIER, DOUBT, mark) for mark in DOUBTING_MARKS if mark in gap)
        yield from (Term(Role.NOT, "", mark) for mark in DENYING_MARKS if mark in gap)


def _name_wins(word: str, phrase: Term, is_whole: bool) -> bool:
    """Say whether words that are both a name and a phrase are first taken as the name."""
    if phrase.role is Role.COURTESY:
        return is_whole or word not in SMALL_WORDS
    return is_whole and (phrase.role is not Role.VERB or word == "the")
