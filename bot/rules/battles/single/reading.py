"""A typed force, as groups that each have a count and a skill."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.rules.battles.single import limits
from bot.rules.battles.single.names import NAMES, PLAIN_FLEET, Unit
from bot.rules.battles.single.words import WHOSE, Role, Word, words_of
from bot.rules.errors import Refusal
from bot.rules.text import quoted

_USUAL_SKILL = 1
# Between two breaks, as roles: one group, or several whose counts all come first or all come last.
_ALONE = "s?c?s?ns?"
_IN_A_RUN = ("cs?ns?", "ns?cs?")


@dataclass(frozen=True)
class Group:
    unit: Unit
    count: int
    skill: int


@dataclass(frozen=True)
class TypedForce:
    groups: tuple[Group, ...]
    government: bool
    rebel: bool
    """It says so. A force can be neither."""
    states_skill: bool
    has_plain_fleet: bool

    def count(self, *units: Unit) -> int:
        return sum(group.count for group in self.groups if group.unit in units)


@dataclass(frozen=True)
class _Phrase:
    name: str
    count: int
    skill: int | None
    text: str
    """The name as it was typed."""
    describes: bool
    """It follows "with", a colon or a dash, so it may say what the group before it is made of."""

    @property
    def own_skill(self) -> int | None:
        return NAMES[self.name].skill if self.skill is None else self.skill


def read_force(text: str) -> TypedForce:
    if len(text) > limits.TEXT:
        raise Refusal(f"A force can have at most {limits.TEXT} characters.")
    words = list(words_of(text))
    government, rebel = (any(word.role is role for word in words) for role in WHOSE)
    if government and rebel:
        raise Refusal("One force cannot be both the Government's and the rebels'.")
    phrases = _phrases([word for word in words if word.role not in WHOSE])
    _require_no_description(phrases)
    stated = [phrase.own_skill for phrase in phrases if phrase.own_skill is not None]
    usual = stated[0] if stated else _USUAL_SKILL
    for word in words:
        if word.role is Role.SKILL and "all" in word.after and set(stated) != {word.number}:
            raise Refusal('I cannot tell which groups "all" covers. Put each skill after its own group.')
    present = [phrase for phrase in phrases if phrase.count]
    if not present:
        raise Refusal('There is nothing in it. A force reads like "10 infantry skill 1, 1 artillery" or "20 ships".')
    return TypedForce(
        tuple(
            Group(unit, count * phrase.count, usual if phrase.own_skill is None else phrase.own_skill)
            for phrase in present
            for unit, count in NAMES[phrase.name].units
        ),
        government=government or (not rebel and any(NAMES[phrase.name].government for phrase in present)),
        rebel=rebel,
        states_skill=bool(stated),
        has_plain_fleet=any(NAMES[phrase.name] == PLAIN_FLEET for phrase in present),
    )


def _require_no_description(phrases: Sequence[_Phrase]) -> None:
    """An outpost "with 2 guns" may have two guns or four."""
    for index, whole in enumerate(phrases[:-1]):
        if not phrases[index + 1].describes:
            continue
        for part in phrases[index + 1 :]:
            if NAMES[whole.name].already_has(NAMES[part.name]):
                raise Refusal(
                    f"I cannot tell whether {quoted(whole.text)} already has {quoted(part.text)}. "
                    'To add more, join the groups with "and". If not, give only one or the other.'
                )


def _phrases(words: Sequence[Word]) -> list[_Phrase]:
    runs = [list(run) for is_break, run in groupby(words, lambda word: word.role is Role.BREAK) if not is_break]
    if len(runs) > 1 and _shape(runs[0]) == Role.SKILL:
        runs[:2] = [runs[0] + runs[1]]
    phrases: list[_Phrase] = []
    for run in runs:
        if _shape(run) != Role.SKILL or not phrases:
            phrases += map(_phrase, _split(run))
        elif phrases[-1].skill is None:
            phrases[-1] = replace(phrases[-1], skill=run[0].number)
        else:
            raise Refusal(f"{quoted(phrases[-1].name)} has two skills. Give each group one.")
    return phrases


def _shape(run: Sequence[Word]) -> str:
    return "".join(word.role for word in run)


def _split(run: Sequence[Word]) -> Iterator[Sequence[Word]]:
    shape = _shape(run)
    if re.fullmatch(_ALONE, shape):
        return iter([run])
    for pattern in _IN_A_RUN:
        if re.fullmatch(f"s?(?:{pattern})+", shape):
            return (run[found.start() : found.end()] for found in re.finditer(f"(?:^s)?{pattern}", shape))
    typed = quoted(" ".join(word.text for word in run))
    if Role.NAME not in shape:
        raise Refusal(f"{typed} of what? Name what it counts. A bonus goes in the side's modifier option.")
    if shape.count(Role.NAME) == 1:
        raise Refusal(f"{typed} has two {'counts' if shape.count(Role.COUNT) > 1 else 'skills'}. Give each group one.")
    raise Refusal(f"I cannot tell how {typed} divides into groups. Put a comma between them, or leave out a word.")


def _phrase(words: Sequence[Word]) -> _Phrase:
    numbers = {word.role: word.number for word in words}
    named = next(word for word in words if word.role is Role.NAME)
    if _shape(words).count(Role.SKILL) > 1:
        raise Refusal(f"{quoted(named.name)} has two skills. Give each group one.")
    for word in words[words.index(named) :]:
        if word.role is Role.COUNT and NAMES[named.name].is_preset and word.after[-1:] in (("(",), ("[",)):
            raise Refusal(
                f"The {word.text} after {quoted(named.text)} could be its size, or how many there are. "
                "Leave out a size, and put a count first."
            )
    describes = "with" in words[0].after or ":" in words[0].after
    return _Phrase(named.name, numbers.get(Role.COUNT, 1), numbers.get(Role.SKILL), named.text, describes)
