"""Saying why a word in a force cannot be read, and what to write instead."""

from collections.abc import Sequence

from bot.rules.battles.single.names import NAMES, WORDS, singular
from bot.rules.reading.numbers import NUMBER_WORDS, ORDINALS
from bot.rules.text import listed, nearest, quoted

QUALITIES = ("veteran", "elite", "crack", "seasoned", "regular", "green", "raw", "untrained")
QUALITY_HINT = (
    '{} is no skill by itself. Give troops a number, as in "10 veteran infantry skill 4". '
    "For ships, look among the command's options."
)
_HINTS = {
    "of": 'I cannot tell what "of" joins. Give each group once, with its own count, and commas between.',
    "each per apiece": "I do not multiply by {}. Give the total for the whole force.",
    "are is one their its them": "I cannot tell what {} refers to. Give each group once, with its own count.",
    "level lvl": "I do not know {}. Did you mean skill?",
    "vs versus against": "Give one side only. The other has an option of its own.",
    "tech stealth surprised asleep rescued damage damaged spies tactics": (
        "{} is no part of a force. Look for it among the command's options."
    ),
    "some few several many lots half between to up over under at least most more less fewer rest others k": (
        "I cannot make a count from {}. Give an exact number for each group."
    ),
    "or nor either maybe if unless not": (
        '{} leaves the force in doubt. List what fights, or write "minus" before each thing left out.'
    ),
    "wounded dead lost destroyed killed": "I cannot count anything as {}. List only what is fit to fight.",
    "squad platoon company companies battalion regiment brigade division squadron": (
        '{} has no set size. Give the total, as in "10 infantry" or "20 ships".'
    ),
}


def puzzle(words: Sequence[str]) -> str:
    """Explain the first of some words, which starts no name."""
    word, typed = words[0], quoted(words[0])
    fitting = {NAMES[name]: name for name in reversed(NAMES) if singular(word) in name.split()}
    if len(words) > 1 and words[1].isalpha() and (near := nearest(" ".join(words[:2]), fitting.values())):
        return f"I do not know {quoted(' '.join(words[:2]))}. Did you mean {near}?"
    for causes, hint in _HINTS.items():
        if {word, word.removesuffix("s")} & {*causes.split()}:
            return hint.format(typed)
    if fitting:
        return f"{typed} is only part of a name. Did you mean {listed(sorted(fitting.values()), 'or')}?"
    if word in ORDINALS or word[0].isdigit():
        return f'{typed} does not say how many. Give the force itself, as in "3rd Fleet (55 ships)".'
    # A short word is close to too many others.
    if len(word) > 3 and (
        near := nearest(word, [*NAMES, *sorted(WORDS | NUMBER_WORDS), "skill", "government", "rebel"])
    ):
        return f"I do not know {typed}. Did you mean {near}?"
    return (
        f"I do not know {typed}. On the ground there are infantry, vehicles, air units, tanks, missiles, artillery and "
        "guns. Ships are heavy, medium or light cruisers, fighters, carriers and scouts. Boarders are marines. "
        "Leave out anything else, such as a name."
    )
