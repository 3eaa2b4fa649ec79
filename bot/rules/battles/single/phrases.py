"""Dividing a typed force into phrases, each of which names one thing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.battles.single.names import NAMES, SIZES, Meaning, Unit, singular
from bot.rules.battles.single.puzzles import QUALITY_HINT
from bot.rules.battles.single.words import QUALITY, SKILL, force_words
from bot.rules.errors import Refusal
from bot.rules.reading.counted import COUNT, NAME, ListWord, stretches
from bot.rules.text import quoted

# Between two joiners, as roles: one group, or several whose counts all come first or all come last.
_SHAPES = ("^s?c?s?q?ns?$", "(?:^s)?cs?q?ns?", "(?:^s)?q?ns?cs?")


@dataclass(eq=False)
class Phrase:
    text: str
    meaning: Meaning
    count: int | None
    skill: int | None
    joiners: set[str]
    """The joining words before it, with "-" or ":" if one of those leads up to it."""
    has_quality: bool

    @property
    def own_skill(self) -> int | None:
        return self.meaning.skill if self.skill is None else self.skill

    @property
    def units(self) -> list[tuple[Unit, int]]:
        return [(unit, count * (1 if self.count is None else self.count)) for unit, count in self.meaning.units]

    @property
    def size(self) -> int:
        return sum(count for _, count in self.units)

    @property
    def runs_on(self) -> bool:
        """Say whether a "minus" or an "including" on the phrase before could reach this one too."""
        return not self.joiners & {"+", "with", ";", "minus"}

    @property
    def describes(self) -> bool:
        return bool(self.joiners & {"with", ":", "-"})


def phrases_of(text: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    joiners, depth = set[str](), 0
    for joiner, stretch in stretches(text, r"\b(?:with|minus|including)\b"):
        if joiner in joiners & {"minus", "including"}:
            raise Refusal(f"{quoted(joiner)} is said twice over. Say it once.")
        joiners.add("+" if joiner == "plus" else joiner)
        words = force_words(stretch)
        for word in words:
            if word.role == NAME and depth + _opened(stretch[: word.start]) > 0:
                raise Refusal(f"Is {quoted(word.text)} in brackets extra? If so, use a comma. If not, drop it.")
        depth += _opened(stretch)
        if phrases and _shape(words) == SKILL and not joiners & {"minus", "including"}:
            _share(words[0], phrases, across=";" in joiners)
            joiners = set()
        elif words:
            for group in _divided(words):
                phrases.append(_phrase(group, joiners | set(group[0].gap.replace("=", ":")) & {"-", ":"}))
                joiners = set()
    if loose := joiners & {"minus", "including", "with"}:
        raise Refusal(f"Nothing follows {quoted(min(loose))}. Say what it applies to, or leave it out.")
    return phrases


def _opened(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def _shape(words: Sequence[ListWord]) -> str:
    return "".join(word.role for word in words)


def _share(skill: ListWord, phrases: list[Phrase], *, across: bool) -> None:
    """Give a skill that stands alone to the groups before it, back to the last skill or semicolon."""
    start, whole = len(phrases) - 1, not skill.text.startswith("skill")
    if phrases[start].skill is not None:
        raise Refusal(f"{quoted(phrases[start].text)} has two skills. Give each group one.")
    while start and phrases[start - 1].skill is None and (across or whole or ";" not in phrases[start].joiners):
        start -= 1
    covered = [phrase for phrase in phrases[start:] if "minus" not in phrase.joiners and phrase.count != 0]
    clash = len(covered) > 1 and any(phrase.meaning.skill not in (None, skill.number) for phrase in covered)
    if clash or not covered or (whole and start) or (skill.text.startswith("both") and len(covered) > 2):
        what = skill.text.split()[0] if whole else skill.text
        raise Refusal(f"I cannot tell which groups {quoted(what)} covers. Put each skill after its own group.")
    for phrase in covered:
        phrase.skill = skill.number


def _divided(words: Sequence[ListWord]) -> Iterator[Sequence[ListWord]]:
    shape, typed = _shape(words), quoted(" ".join(word.text for word in words))
    for pattern in _SHAPES:
        if re.fullmatch(f"(?:{pattern})+", shape):
            yield from (words[found.start() : found.end()] for found in re.finditer(pattern, shape))
            return
    if QUALITY in shape:
        raise Refusal(QUALITY_HINT.format(quoted(words[shape.index(QUALITY)].text)))
    if NAME not in shape:
        raise Refusal(f"{typed} of what? Name what it counts. A bonus goes in the side's modifier option.")
    if shape.count(NAME) == 1:
        raise Refusal(f"{typed} has two {'counts' if shape.count(COUNT) > 1 else 'skills'}. Give each group one.")
    if cut := next((at for at, word in enumerate(words) if at and re.search(r":|\s-\s", word.gap)), 0):
        yield from (*_divided(words[:cut]), *_divided(words[cut:]))
    elif (at := shape.find(NAME * 2)) >= 0 and words[at].text in SIZES:
        raise Refusal(f"Only cruisers come in sizes. Leave out {quoted(words[at].text)}. Put a comma between groups.")
    else:
        raise Refusal(f"I cannot tell how {typed} divides into groups. Put a comma between them, or leave out a word.")


def _phrase(words: Sequence[ListWord], joiners: set[str]) -> Phrase:
    by_role = {word.role: word for word in words}
    name, count, skill = by_role[NAME], by_role.get(COUNT), by_role.get(SKILL)
    meaning, typed = NAMES[singular(name.text)], quoted(name.text)
    if _shape(words).count(SKILL) > 1:
        raise Refusal(f"{typed} has two skills. Give each group one.")
    if QUALITY in by_role and not (skill and meaning.has_skill):
        raise Refusal(QUALITY_HINT.format(quoted(by_role[QUALITY].text)))
    if count and meaning.is_preset and not (count.times and count.number < 10):
        if meaning.if_counted:
            raise Refusal(
                f"{typed} is a whole force, so I cannot tell what {count.number:,} counts. {meaning.if_counted}"
            )
        if count.start > name.start and not count.times and (name.text in NAMES or "(" in count.gap):
            raise Refusal(
                f"The {count.number:,} after {typed} could be its size, or how many there are. "
                "Leave out a size, and put a count first."
            )
    if "minus" in joiners and ("including" in joiners or (count and not count.number)):
        raise Refusal(f"I cannot tell whether {typed} is in the force. Say it one way.")
    return Phrase(
        name.text,
        meaning,
        count.number if count else None,
        skill.number if skill else None,
        joiners,
        QUALITY in by_role,
    )
