"""Reading a typed force as groups, each with a count and a skill."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from bot.rules.battles.single import limits
from bot.rules.battles.single.names import PLAIN_FLEET, SHIPS, SIZES, Piece, Unit, needs_count
from bot.rules.battles.single.phrases import Phrase, phrases_of
from bot.rules.battles.single.words import WHOSE, reworded
from bot.rules.errors import Refusal
from bot.rules.text import plain, quoted


@dataclass(frozen=True)
class Group:
    unit: Unit
    count: int
    skill: int | None
    """It is None if the text leaves the skill in doubt, which matters only in some battles."""

    def sure_skill(self) -> int:
        if self.skill is None:
            raise Refusal(
                f"I cannot tell the skill of the {self.unit}. Give each group its own, "
                'or end with ", all skill 3" to give them all the same.'
            )
        return self.skill


@dataclass(frozen=True)
class TypedForce:
    groups: tuple[Group, ...]
    government: bool
    rebel: bool
    """Whether the text says that it is the rebels'. A force can be neither side's."""
    states_skill: bool
    has_plain_fleet: bool
    leaves_out: bool
    """Whether anything was taken away, or said to be missing."""

    def count(self, *units: Unit) -> int:
        return sum(group.count for group in self.groups if group.unit in units)


def read_force(text: str, usual_skill: int = 1, *, needs_counts: bool = True) -> TypedForce:
    if len(text) > limits.TEXT:
        raise Refusal(f"A force can have at most {limits.TEXT} characters.")
    owners = {word.startswith("rebel") for word in re.findall(WHOSE, plain(text))}
    if len(owners) > 1:
        raise Refusal("One force cannot be both the Government's and the rebels'.")
    phrases = _broken_down(phrases_of(reworded(text)))
    groups: list[Group] = []
    added: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if _takes_away(phrases[: at + 1], added):
            groups = _less(groups, phrase, added)
        elif needs_counts and phrase.count is None and needs_count(phrase.text):
            raise Refusal(f'How many {quoted(phrase.text)}? Put a number first, as in "3 {phrase.text}".')
        else:
            added.append(phrase)
            groups += [Group(unit, count, _skill(phrase, phrases, usual_skill)) for unit, count in phrase.units]
    if not any(group.count for group in groups):
        raise Refusal('There is nothing in it. A force reads like "10 infantry skill 1, 1 artillery" or "20 ships".')
    return TypedForce(
        tuple(group for group in groups if group.count),
        government=False in owners or (not owners and any(phrase.meaning.government for phrase in added)),
        rebel=True in owners,
        states_skill=any(phrase.own_skill is not None for phrase in phrases),
        has_plain_fleet=any(phrase.meaning == PLAIN_FLEET for phrase in added),
        leaves_out=len(added) < len(phrases),
    )


def _broken_down(phrases: list[Phrase]) -> list[Phrase]:
    """Turn "50 ships including 2 heavy" into 48 ships and 2 heavy."""
    for at, first in enumerate(phrases):
        if "including" not in first.joiners:
            continue
        whole, parts = phrases[at - 1], [first, *takewhile(lambda part: part.runs_on, phrases[at + 1 :])]
        for part in parts:
            if not (at and whole.count and whole.meaning == SHIPS and part.count and part.text.split()[0] in SIZES):
                raise Refusal(f"I cannot tell what {quoted(part.text)} is a part of. Give each group its own count.")
            part.joiners, part.skill = {"+"}, whole.skill if part.skill is None else part.skill
        rest = whole.size - sum(part.size for part in parts)
        if rest < 0 or whole.joiners & {"minus"} or (rest and any(Piece.LIGHT in dict(part.units) for part in parts)):
            raise Refusal(f"There are {whole.size:,} ships, but the sizes given add up to {whole.size - rest:,}.")
        return _broken_down([*phrases[: at - 1], *[replace(whole, count=rest)] * bool(rest), *phrases[at:]])
    return phrases


def _takes_away(phrases: Sequence[Phrase], added: Sequence[Phrase]) -> bool:
    """Say whether the last phrase takes from the force. Refuse one that might not add to it either."""
    *earlier, phrase = phrases
    if "minus" in phrase.joiners or phrase.count == 0:
        return True
    if earlier and earlier[-1] not in added and phrase.runs_on and (earlier[-1].count != 0 or phrase.count is None):
        raise Refusal(f'I cannot tell whether to add {quoted(phrase.text)}. Put "plus" or "minus" before it.')
    for whole, after in pairwise(phrases):
        has, preset = whole.meaning.already_has(phrase.meaning), after is phrase and whole.meaning.is_preset
        dashed = preset and phrase.joiners == {"-"}
        # A dash may also lead up to what the whole is made of, but not if that is a small part of a set force.
        if dashed and has and whole.meaning != PLAIN_FLEET and phrase.count and 4 * phrase.size < whole.size:
            return True
        restates = after.joiners == {","} and (
            (preset and phrase.count in (whole.size, *dict(whole.units).values()) and phrase.size == phrase.count != 1)
            or (whole.meaning == SHIPS and phrase.text in SIZES)
        )
        if whole in added and "+" not in phrase.joiners and (dashed or (has and (restates or after.describes))):
            raise Refusal(
                f"I cannot tell whether {quoted(whole.text)} already has {quoted(phrase.text)}. "
                'To add more, write "plus". To take some away, write "minus". If neither, give only one of the two.'
            )
    return False


def _less(groups: list[Group], part: Phrase, added: Sequence[Phrase]) -> list[Group]:
    """Take a part out of the groups so far. With "no" or without a count, all of its kind go."""
    if part.count == 0 and not any(whole.meaning.is_preset or whole.meaning.overlaps(part.meaning) for whole in added):
        return groups
    typed, whole_kind = quoted(part.text), not (part.count or part.meaning.is_preset)
    for unit, count in replace(part, count=part.count or 1).units:
        kinds = (
            (unit,) if not whole_kind and any(each.unit == unit for each in groups) else (unit, *part.meaning.covers)
        )
        have, others = [each for each in groups if each.unit in kinds], [e for e in groups if e.unit not in kinds]
        total = sum(each.count for each in have)
        left = 0 if whole_kind else total - count
        if not have or left < 0:
            raise Refusal(
                f"The force has {'too few' if have else 'no'} {typed} to take away. List what is left instead."
            )
        is_listed = any(whole.meaning == part.meaning for whole in added)
        is_one = not needs_count(part.text) and not part.text.endswith(("artillery", "arty", "cannon"))
        is_mixed = len({(each.unit, each.skill) for each in have}) > 1
        if part.skill is not None or (whole_kind and (is_listed or (is_one and total > 1))) or (left and is_mixed):
            raise Refusal(f"I cannot tell which {typed} to take away. List what is left, each group with its count.")
        groups = [*others, replace(have[0], count=left)]
    return groups


def _skill(phrase: Phrase, phrases: Sequence[Phrase], usual: int) -> int | None:
    """Give a phrase its own skill, or else the one skill that was given for the main body at the head of the force."""
    stated, main = {each.own_skill for each in phrases} - {None}, phrases[0]
    if phrase.own_skill is not None:
        return phrase.own_skill
    if stated <= {usual}:
        return usual
    leads = main.size > phrase.size and main.meaning != phrase.meaning and not main.has_quality
    return main.own_skill if leads and len(stated) == 1 else None
