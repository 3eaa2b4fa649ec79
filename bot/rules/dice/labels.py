"""The words beside a roll. Any that may have been meant to change it are asked about, never kept as a label."""

import re
import unicodedata
from difflib import get_close_matches

from bot.rules.errors import Refusal
from bot.rules.reading.numbers import NUMBER_WORDS
from bot.rules.text import quoted

_MARKED = re.compile(r"#(?![0-9]|d[0-9%])\s*(.*)|\"([^\"]*)\"$", re.I)
_SET_OFF = re.compile(r"^[:,]\s+(?=[^\W\d])")
_NUMBER = rf"(?:{'|'.join(sorted(NUMBER_WORDS))})"
_NUMBERED = (
    "squad|unit|platoon|company|battalion|regiment|brigade|division|corps|army|fleet|wing|ship|tank|gun|battery|team|"
    "group|section|player|side|turn|round|phase|day|week|month|year|wave|hex|hill|point|sector|zone|room|area|table|"
    "objective|mission|level|lvl"
)
# Mentions, emoji, ordinals and such as "squad 4" have digits that count nothing.
_NAMES = re.compile(
    rf"<(?:@[!&]?|#|a?:\w+:)\d+>|\b\d+(?:st|nd|rd|th)\b|\b(?:{_NUMBERED})\s+#?(?:\d+|{_NUMBER})\b(?![.,]\d|\s*[-+%!])",
    re.I,
)
_RULE_WORDS = r"""
    keep(s|ing)? | kept | drop(s|ped|ping)? | discard\w* | ignor\w+ | remov(e|ing) | exclud\w+ | except | omit\w*
    | (high|low)(er|est)? | hi | lo | best | better | worst | worse | top | bottom | middle
    | median | (bigg|larg|small|great)(er|est)
    | plus | minus | add(s|ed|ing)? | subtract\w* | deduct\w* | take\s+(away|off) | less(er)?
    | more | fewer | extra | another
    | bonus(?!\s+action) | penalty | malus | modifiers? | mods? | (in|de)creased? | reduced?
    | negative | boons? | banes?
    | times | multipl\w+ | divid\w+ | half | halv\w+ | quarter(ed)? | (a|two)[\s-]thirds?
    | (doub|trip|treb|quadrup)l\w+ | squared
    | round(ed|ing|s)?\s+(up|down|off) | rounded | average | avg | mean | crits?
    | critical(?!\s+(injur|table|hit\s+table))\w*
    | once | twice | thrice | again | repeat\w* | separate(ly)? | individual(ly)? | each | every
    | per | apiece | both | pairs? | (to|on)\s+all
    | re-?\s?roll\w* | explod\w+ | implod\w+ | ac(es|ing) | open[\s-]ended | compound(ed|ing) | penetrating | wild\s+die
    | elven\s+accuracy | ^ex(pl?)? | (dis)?adv | (dis)?advantage\w* | dis | disad | unique
    | twin[\s-]linked | sustained | rote | cancel\w*
    | min(imum|imi[sz]\w+)? | max(ed|imum|imi[sz]\w+)? | cap(ped)? | least | most | up\s+to | treat\w*
    | under | over | above | below | beats? | exceed\w* | equals? | exactly | vs | versus
    | opposed | dc | ac | tn | difficulty | threshold
    | count(s|ed|ing)? | how\s+many | successes | failures | botch(es)? | percent\w* | per\s*cent | odds? | evens?
    | k[hlm]? (?!\s+company) | d[hl] | r[ro] | ie | mi | ma | c[sf] | gwf
"""
_CHANGES = re.compile(
    rf"""
    (?<![^\W\d])d\s*(\d+|%|f\b) | [+*/^<>=%]\s*[\d(]+ | (?<!\w)-\s*\d+ | [+*/^<>=%-]$ | [+%±½⅓¼¾²³] | !\s*\d | \s!
    | (?<![\w-])\d\w* | \b({_NUMBER}(e?s)?|{_RULE_WORDS})\b
    | \b(k[hl]?|d[hlc]|r[ro]?|t|i?e|x|min?|max?|ac|tn|(?-i:f)|keep|drop|plus|minus|times|top|best|worst)-?\d+
    | ^(?!(?-i:[UP])\d)[a-z]{{1,3}}\d+ | ^[a-z]$ | ^(?-i:[b-hj-z])\s | \b(?-i:[a-z]{{4,}})-\d+
    """,
    re.I | re.X,
)
_OFTEN_MISSPELT = ("advantage", "disadvantage", "highest", "lowest", "reroll", "minimum", "maximum")


def unmarked(words: str) -> str:
    """Return a label without the marks that set it off from the dice."""
    marked = _MARKED.match(words)
    return (marked[1] or marked[2] or "") if marked else _SET_OFF.sub("", words)


def rule_in(label: str) -> str | None:
    """Find the first word or sign in a label that could change a roll."""
    label = _NAMES.sub("name", label)
    if found := _CHANGES.search(label):
        return found[0].strip()
    for word in re.findall(r"\b[adhlrm][a-z]{4,13}\b", label.lower()):
        if get_close_matches(word, [each for each in _OFTEN_MISSPELT if each[0] == word[0]], 1, 0.83):
            return str(word)
    return None


def label_of(words: str, dice: str) -> str:
    """Return the label that these words give the dice, or ask about them. All that follows a # is a label."""
    if not words or _MARKED.match(words):
        return unmarked(words)
    free, *marked = re.split(r"\s#\s", unmarked(words), maxsplit=1)
    if rule := rule_in(free):
        raise Refusal(
            f"Should {quoted(rule)} change the roll? I rolled nothing. If so, put it in the dice, as in 4d6kh3, 2d6+1, "
            f"10d6t4 or 3#2d6. If it is only a label, put # before it: {quoted(f'{dice} # {unmarked(words)}')}."
        )
    if not (free[0].isalpha() or free[0] in "([@" or _NAMES.match(free) or unicodedata.category(free[0]) == "So"):
        raise not_understood(words)
    return " ".join([free, *marked])


def not_understood(text: str) -> Refusal:
    return Refusal(f"I did not understand {quoted(text)}. Put ; between rolls, and # before a label: 2d6+1 # morale.")
