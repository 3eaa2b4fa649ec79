"""One game's own words, and a line of text as it is looked up in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.rules.reading.english import ENGLISH
from bot.rules.reading.terms import Phrases, Role, Term
from bot.rules.reading.tokens import tokens

_LONGEST_PHRASE = 7


@dataclass(frozen=True)
class Vocabulary:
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
    unlisted: str = ""
    """The letters of codes that make no ranges or lists, as their numbers are no sequence."""
    joining: frozenset[str] = frozenset()
    """Words beside which "F1 to F3" names two units, and is no range."""

    @cached_property
    def phrases(self) -> Phrases:
        return {**ENGLISH, **self.own}

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that is in any phrase."""
        return frozenset(word for phrase in self.phrases for word in phrase.split())

    def letter_of(self, prefix: str) -> str | None:
        return self.units.get(prefix) or self.places.get(prefix)

    def role_of(self, code: str) -> Role:
        return Role.UNIT if code[0] in self.units.values() else Role.PLACE


class Line:
    """A line's tokens. `headings` are more phrases that say nothing new, such as this turn's number."""

    def __init__(self, text: str, vocabulary: Vocabulary, headings: Phrases) -> None:
        self.tokens = tokens(text)
        self.words = [token.word for token in self.tokens]
        self.vocabulary, self._headings = vocabulary, headings

    def phrase(self, at: int, among: Phrases | None = None) -> tuple[int, Term | None]:
        """Find the longest known phrase that begins at a word. Returns how many words it takes, and its term."""
        longest: tuple[int, Term | None] = (0, None)
        for length in range(1, min(_LONGEST_PHRASE, len(self.words) - 1 - at) + 1):
            if length > 1 and self.tokens[at + length - 1].follows(",.;!?:"):
                break
            said = " ".join(self.words[at : at + length])
            if term := among.get(said) if among else self.vocabulary.phrases.get(said) or self._headings.get(said):
                longest = length, term
        return longest

    def role(self, at: int) -> Role | None:
        """Return the role of the phrase that begins at a word, if one does."""
        term = self.phrase(at)[1]
        return term.role if term else None

    def placed(self, term: Term, at: int, length: int) -> Term:
        text = term.text or " ".join(self.words[at : at + length])
        return term._replace(text=text, start=self.tokens[at].start, end=self.tokens[at + length - 1].end)
