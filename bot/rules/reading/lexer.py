"""Turning a line into terms: the units, places, verbs and numbers that it names, and the words that join them."""

import re
from collections.abc import Mapping, Sequence

from bot.rules.reading.codes import code_at, coded, codes_at
from bot.rules.reading.english import ASKING, DOUBT, FIGURE, GREETING, NOT_WHOLE, SMALL_WORDS, UNCLEAR
from bot.rules.reading.finding import Finder, Found
from bot.rules.reading.marks import doubts_in, marks_before
from bot.rules.reading.numbers import number_at
from bot.rules.reading.terms import ALL, SUBJECT, Phrases, Role, Term, shape
from bot.rules.reading.vocabulary import Line, Vocabulary
from bot.rules.text import fold

_TIMES = re.compile(r"x([0-9]+)|([0-9]+)x")
_REQUEST = re.compile("(?:please )?(?:(?:can|could|would|will) you|(?:can|could) (?:i|we) (?:get|have))")
_WORDS_A_TERM = 3
_UNMARKED = re.compile(r"(?:[^\W_]|[ '’]){1,200}")
_NOTHING = Term(Role.STOP)


class Lexer:
    """Reads lines against one game's words and the names in play.

    `headings` are passed over like greetings. `things` has phrases that are known only after one verb, and come before
    any name there: in "build 2 militia", the militia is no unit.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        finder: Finder,
        headings: Sequence[str],
        things: Mapping[str, Phrases] | None = None,
    ) -> None:
        self.vocabulary, self._finder = vocabulary, finder
        self._things = things or {}
        self.names, self.effort = finder.names, finder.effort
        self._headings = dict.fromkeys(map(fold, headings), Term(Role.COURTESY))

    def terms(self, text: str) -> list[Term]:
        """Read a line as terms. Courtesies are left out, and a word that is not known is kept as unknown."""
        line, found, at = Line(text, self.vocabulary, self._headings), list[Term](), 0
        self.effort.spend(20 * len(line.tokens))
        self.effort.weigh(len(line.tokens) // _WORDS_A_TERM)
        things: Phrases | None = None
        while line.words[at]:
            marks = self._marks(line, at, found)
            things = None if Role.STOP in shape(marks) else things
            length, thing = line.phrase(at, things) if things else (0, None)
            if thing and self._finder.name_at(line, at).length <= length:
                terms: Sequence[Term] = [thing]
            else:
                length, terms = self._next(line, at, [*found[-2:], *marks])
            things = self._things.get(terms[0].value) if shape(terms) == Role.VERB else things
            for term in (*marks, *self._doubts(line, at, length, found[-1:], terms), *terms):
                self._add(found, line.placed(term, at, length))
            at += length
        found += self._marks(line, at, found)
        # "🛡️ Free Brigade" has its verb in front.
        signs = [Term(Role.VERB, verb, sign) for sign, verb in self.vocabulary.signs.items() if sign in text]
        if len(signs) == 1 and (subject := re.match(f"{SUBJECT}(?=[^v]*$)", shape(found))):
            found.insert(subject.end(), signs[0])
        is_a_request = _REQUEST.match(" ".join(line.words[:3]))
        return [term for term in found if not (is_a_request and term.text == "?")]

    def plain_order(self, text: str) -> list[Term]:
        """Read the commonest line quickly: a name or code, a verb, and at most one place. Others give none."""
        words = fold(text).split() if _UNMARKED.fullmatch(text) else []
        for at, word in enumerate(words):
            verb = self.vocabulary.own.get(word)
            if verb and verb.role is Role.VERB and verb.value not in self.vocabulary.subjects:
                unit, place = self._name(Role.UNIT, words[:at]), self._name(Role.PLACE, words[at + 1 :])
                if unit and (place or at == len(words) - 1):
                    return [*unit, Term(Role.VERB, verb.value, word), *place]
        return []

    def _name(self, role: Role, words: Sequence[str]) -> list[Term]:
        said, names = " ".join(words), self.names[role]
        code = names.named(said) or self._only_name_with(role, said) or said.upper()
        return [Term(role, code, said, codes=(code,))] if code in names.names else []

    def _only_name_with(self, role: Role, word: str) -> str | None:
        """Find the one name that has a word in it, unless the word could mean anything else."""
        if not word.isalpha() or word in self.vocabulary.words or word in self._headings or number_at([word, ""]):
            return None
        found = self.names[role].containing(word)
        is_elsewhere = any(names.mention(word) for each, names in self.names.items() if each is not role)
        return found[0] if len(found) == 1 and not is_elsewhere else None

    def begins_a_name(self, text: str) -> bool:
        """Say whether a line's first two words are in a name, as the "2." of "2. Panzer" is."""
        return any(names.containing(" ".join(fold(text).split()[:2])) for names in self.names.values())

    def _marks(self, line: Line, at: int, found: Sequence[Term]) -> list[Term]:
        last = found[-1] if found else _NOTHING
        name = self._finder.spelling([last]) if last.end == line.tokens[at - 1].end else ""
        return list(marks_before(line, at, last, name))

    def _doubts(self, line: Line, at: int, length: int, last: Sequence[Term], terms: Sequence[Term]) -> list[Term]:
        """Find marks that would otherwise be lost: inside a phrase or a name, or between "all" and a unit."""
        inside = "".join(token.gap for token in line.tokens[at + 1 : at + length])
        found = [
            Term(Role.QUALIFIER, DOUBT, mark.text)
            for mark in doubts_in(inside)
            if mark.text not in self._finder.spelling(terms)
        ]
        # "All -F2" and "all (F2)" could mean opposite things.
        gap = line.tokens[at].gap.strip()
        if shape([*last, *terms[:1]]) == "gu" and last[0].value == ALL and gap and not set(gap) & set(".;!"):
            found.append(Term(Role.QUALIFIER, UNCLEAR, f"{gap}{line.words[at]}"))
        return found

    def _add(self, found: list[Term], term: Term) -> None:
        """Add a term, unless it only goes on with the last one, as a name does after its own code."""
        last = found[-1] if found else _NOTHING
        if term.role is last.role is Role.UNKNOWN and not (term.value or last.value):
            found[-1] = last._replace(text=f"{last.text} {term.text}"[:200], end=term.end)
        elif term.role is last.role and term.role in self.names and len(both := {*term.codes} & {*last.codes}) == 1:
            found[-1] = last._replace(value=min(both), codes=tuple(both), end=term.end)
        elif term.role is not Role.COURTESY:
            subject = self.vocabulary.subjects.get(term.value) if term.role is Role.VERB else None
            if subject and not re.search("[ug][:t]?$", shape(found[-2:])):
                found.append(term._replace(role=Role.UNIT, value=subject, text="", codes=(subject,), otherwise=()))
            found.append(term)

    def _next(self, line: Line, at: int, before: Sequence[Term]) -> tuple[int, Sequence[Term]]:
        """Return the terms that begin at a word, and how many words they take. The longest reading wins."""
        if (by_place := self._by_its_place(line, at, shape(before))) is not None:
            return 1, by_place
        (known, phrase), (taken, codes) = line.phrase(at), codes_at(line, at, self._finder)
        wants_a_place = shape(before[-1:]) in ("v", "t", "a", "f")
        name = self._finder.name_at(line, at, wants_a_place=wants_a_place)
        if codes and (taken > name.length or (taken == name.length and not name.is_whole)):
            return taken, codes
        if phrase is None and (
            number := number_at([_TIMES.sub(r"\1\2", line.words[at]), *line.words[at + 1 : at + 9]])
        ):
            known, phrase = number.length, Term(Role.NUMBER, str(number.value))
        if name.term and (phrase is None or _name_wins(name, known, phrase, line.words[at])):
            return name.length, _units_named(line, at, self._with_verbs(line, at, name.length, name.term))
        if phrase is None:
            return 1, [Term(Role.UNKNOWN, NOT_WHOLE if "." in line.words[at] else "")]
        is_also_a_name = name.term and name.length == known and phrase.role in (Role.VERB, Role.NOUN, Role.NUMBER)
        term = phrase._replace(
            codes=(phrase.value,) if phrase.role in self.names else (),
            otherwise=(name.term,) if name.term and is_also_a_name else (),
        )
        return known + self._taken_along(line, at + known, phrase), [term]

    def _with_verbs(self, line: Line, at: int, length: int, name: Term) -> Term:
        """Let a name that begins or ends with a verb, such as "Red Hold", also be read as a verb and a shorter name."""
        if length == 1 or name.otherwise:
            return name
        for verb, rest in ((at + length - 1, at), (at, at + 1)):
            term = self.vocabulary.own.get(line.words[verb])
            if term and term.role is Role.VERB:
                shorter = self._finder.name_at(line, rest, wants_a_place=rest > verb, most=length - 1)
                both = [line.placed(term, verb, 1), *filter(None, [shorter.term])]
                if shorter.length == length - 1:
                    return name._replace(otherwise=tuple(sorted(both, key=lambda each: each.start)))
        return name

    def _by_its_place(self, line: Line, at: int, before: str) -> list[Term] | None:
        """Read a word whose meaning depends on where it stands, or return None if it is not one."""
        word, after = line.words[at], line.tokens[at + 1]
        if word in ASKING and (at == 0 or line.tokens[at].follows(".;!")):
            return None if _REQUEST.match(" ".join(line.words[at : at + 3])) else [Term(Role.QUALIFIER, DOUBT)]
        if word in ("no", "nope", "nah", "wait") and (after.follows(",.!") or not after.word):
            return [Term(Role.CORRECTION)] if re.search("(?:^|[se]|(?<![ug]),)$", before) else None
        if word == "a" and (not after.word or after.follows(",.!:")):
            return [Term(Role.UNKNOWN)]
        if (
            word == "n"
            and before.endswith(Role.UNIT)
            and (code_at(line, at + 1) or self._finder.name_at(line, at + 1).term)
        ):
            return [Term(Role.AND, "and", "and")]
        # These are idle in "P1 first, then P2", "just defend" and "only 30 ships". Anywhere else they qualify.
        is_idle = (
            (word == "first" and before.endswith(Role.PLACE) and "then" in line.words[at + 1 : at + 3])
            or (word == "just" and line.role(at + 1) is Role.VERB)
            or (word in ("just", "only") and (after.word.isdigit() or before.endswith("nk")))
        )
        return [] if is_idle else None

    def _taken_along(self, line: Line, at: int, phrase: Term) -> int:
        """Count the words after a phrase that belong to it, as in "str 1,275", "Cheers, Sam" and "all four"."""
        word = line.words[at]
        if (
            phrase.value == GREETING
            and word.isalpha()
            and not line.role(at)
            and not self._finder.name_at(line, at).term
        ):
            return int(not line.words[at + 1] or line.tokens[at + 1].follows(",.!:"))
        if phrase.value == ALL and (count := number_at(line.words, at)):
            return count.length if count.value == len(self.names[Role.UNIT].names) else 0
        return int(phrase.value == FIGURE and word.isdigit())


def _name_wins(name: Found, known: int, phrase: Term, word: str) -> bool:
    """Say whether words that begin both a name and a phrase are first taken as the name."""
    if name.length != known:
        return name.length > known
    if phrase.role is Role.COURTESY:
        return name.is_whole or word not in SMALL_WORDS
    return name.is_whole and phrase.role is not Role.VERB


def _units_named(line: Line, at: int, name: Term) -> Sequence[Term]:
    """Return a name's terms. "Both Guards" is two units."""
    lead = [word for word in line.words[max(0, at - 3) : at] if word not in SMALL_WORDS][-1:]
    if name.role is Role.UNIT and lead == ["both"] and len(name.codes) == 2:
        return [coded(Role.UNIT, code) for code in name.codes]
    return [name]
