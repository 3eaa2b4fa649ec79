"""Dice as people type them, read into expressions that are safe to roll. What is unclear is asked about."""

import re
from functools import lru_cache

from bot.rules.dice.grammar import plain_sum
from bot.rules.dice.labels import label_of, not_understood, rule_in
from bot.rules.dice.notation import notation, rolls_in
from bot.rules.dice.phrases import NUMBER, apply_phrase, number
from bot.rules.dice.pool import Pool
from bot.rules.dice.questions import check_end, check_start, check_test
from bot.rules.dice.tree import Expression, require_few
from bot.rules.errors import Refusal
from bot.rules.text import quoted

_DIE = r"d(?:[0-9]|%|f(?=(?:k[hl]?|d[hl]|r[ro]?|t)?(?![a-z])))"
_BARE = re.compile(r"\(?[0-9]{0,4}d(?:[-+*/()!0-9d]|k[hl]|ro){1,40}")
_PLAIN_START = re.compile(rf"\(?[0-9]*{_DIE}", re.I)
_LEADING_LABEL = re.compile(
    rf"""(?:(?P<quoted>"[^"]*")|[(\[](?P<bracketed>[^()\[\]]*[^\W\dd][^()\[\]]*)[)\]]|(?P<named>[^:#]+):)[\s:]*
    (?=[^-+*/<>=\s])(?=.*{_DIE})
    |(?P<bare>(?!(?:an?|{NUMBER})\s|d\s?[0-9%]|df\b)[^\W\d].*?),?\s(?=\(?(?:[0-9]+(?:\#|x?\s))?[0-9]*{_DIE})""",
    re.I | re.X,
)
_LEADING_RULE = re.compile(r"(.+?)\s(?:out\s)?of|((?:with\s)?(?:dis)?adv(?:antage)?)", re.I)
_REPEAT = re.compile(rf"({NUMBER})(?:x\s+(?=\(?[0-9]*{_DIE})|\s+(?:rolls|sets)\sof\s|\s+(?=[1-9][0-9]*{_DIE}))", re.I)
_COUNT = re.compile(rf"(?:((?![0-9]){NUMBER})|an?)\s+(?={_DIE})", re.I)
_TENS_AND_UNITS = re.compile(r"(?<![a-z])d(?=\s*666?(?![0-9]|,[0-9]))")
# The notation has these words too, but would take only the first words of "keep the lowest".
_VERB = re.compile(r"(?<![a-z])(?:keep|drop|reroll)(?![^(]*\))", re.I)
_BRACKETED = re.compile(r"[\s,]*[(\[]([^()\[\]]*)[)\]]")
_LAST_EDGE = re.compile(r"([^#\"]+?),?\s((?:with|at)\s(?:dis)?adv(?:antage)?)", re.I)
_PLURAL = re.compile(r"^['’]?s\b")
_NO_WORDS = re.compile(r"^\s*[.,?]+$")
_COURTESY = re.compile(r"^(?:(?:please|can you|i|roll|rolling|me)(?: |$))+| ?\ban?$", re.I)
_EDGE = re.compile(r"adv|dis", re.I)
_DOUBT = re.compile(
    r"\b(?:if|unless|when|no|not|never|maybe|or|only|instead)\b|n['’]t\b|^(?:third|fourth|fifth|tenth)s?$", re.I
)
_MORE_DICE = re.compile(r"(?:dice|die)\b", re.I)


def read(text: str) -> tuple[Expression, ...]:
    """Read newly typed dice. Text that an order has stored is for `notation.stored`."""
    # Most rolls are bare notation, which needs no cleaning and raises no question.
    if _BARE.fullmatch(text) and "66" not in text and not (bare := plain_sum(text) or notation(text)).label:
        expressions: tuple[Expression, ...] = (bare,)
    else:
        expressions = tuple([_one(each) for each in rolls_in(text)])
    require_few(expressions)
    return expressions


parse = lru_cache(maxsize=256)(read)


def _one(text: str) -> Expression:
    heading = ""
    if not _PLAIN_START.match(text):
        heading, text = _without_heading(text)
        text = _in_digits(text)
        check_start(text)
    roll, words = _split(text)
    if words:
        roll, words = _with_phrases(roll, words, worded=bool(_EDGE.search(text[: -len(words)])))
    if not (heading or words):
        return roll
    return roll._replace(label=" ".join(filter(None, (label_of(heading, roll.text), label_of(words, roll.text)))))


def _without_heading(text: str) -> tuple[str, str]:
    """Take a label from before the dice. A rule in its place, as in "best 3 of 4d6", is moved behind them."""
    found = _LEADING_LABEL.match(text)
    if not found or re.search(rf"(?<![a-z]){_DIE}", found["bracketed"] or found["named"] or "", re.I):
        return "", text
    heading, rest = found[found.lastgroup or 0].strip(), text[found.end() :]
    if found["bare"] and re.match(r"[0-9]+\s", rest):
        raise Refusal(f"Is the number after {quoted(heading)} part of the label? Put a colon where the label ends.")
    rule = _LEADING_RULE.fullmatch(heading)
    if rule and rule_in(heading) and _PLAIN_START.match(rest):
        roll, words = _split(rest)
        if (applied := apply_phrase(roll, rule[1] or rule[2])) and not applied[1]:
            return "", f"{applied[0]} {words}".replace("×", "*").rstrip()
    return _COURTESY.sub("", heading) if found["bare"] else heading, rest


def _in_digits(text: str) -> str:
    """Write a repeat at the start, or a count of dice in words, as notation."""
    times = ""
    if found := _REPEAT.match(text):
        times, text = f"{number(found[1])}#", text[found.end() :]
    if found := _COUNT.match(text):
        text = f"{number(found[1]) if found[1] else 1}{text[found.end() :]}"
    return times + text


def _split(text: str) -> tuple[Expression, str]:
    """Read the notation that starts a text, and return the words after it as they were typed."""
    end = len(text)
    if (verb := _VERB.search(text)) and verb.start():
        end = verb.start()
    dice = text[:end].rstrip()
    roll = notation(_TENS_AND_UNITS.sub("D", dice) if "66" in dice else dice)
    if roll.label or end < len(text):
        dice = dice[: len(dice) - len(roll.label)]
        words, roll = text[len(dice) :], roll._replace(label="")
        words = _NO_WORDS.sub("", _PLURAL.sub("", words) if dice[-1].isdigit() else words)
        # Letters that touch the dice are a modifier that we lack, such as 3d6!p.
        if words[:1].isalpha() and dice[-1] != " " and not re.match(r"ie|keep|drop|reroll|min|max", words, re.I):
            raise not_understood(words)
        dice, words = dice.rstrip(), words.strip()
    else:
        words = ""
    if " " in dice:
        check_end(dice, words)
    if roll.target:
        check_test(roll)
    return roll, words


def _with_phrases(roll: Expression, words: str, *, worded: bool) -> tuple[Expression, str]:
    """Apply each rule in words, and return the words that are left for a label."""
    while words and words[0] not in '#"' and (applied := _next_phrase(roll, words)):
        dice, rest = applied
        roll, words = _split(f"{dice.replace('×', '*')} {rest.strip() if rest.strip('! ') else ''}".strip())
        worded = True
    # A rule in words may go on, as in "plus 1 if flanking", and "+1 die" is no sum.
    doubt = _DOUBT.search(re.split(r"[#\"]", words)[0]) if worded else None
    if doubt := doubt or (not isinstance(roll.main.part, Pool) and _MORE_DICE.match(words)) or None:
        raise Refusal(f"I cannot tell what {quoted(doubt[0])} does to the roll. Leave it out, or put # before a label.")
    return roll, words


def _next_phrase(roll: Expression, words: str) -> tuple[str, str] | None:
    words = re.sub(r"\s+", " ", words)
    # The reply's own account of a roll says nothing new about it.
    for note in roll.notes:
        if found := re.match(rf"[\s,]*(?:{re.escape(note)}|\({re.escape(note)}\))(?=$|,| #)", words, re.I):
            return roll.text, words[found.end() :]
    if applied := apply_phrase(roll, words):
        return applied
    if (found := _BRACKETED.match(words)) and (applied := apply_phrase(roll, found[1])):
        return applied[0], applied[1] + words[found.end() :]
    if (found := _LAST_EDGE.fullmatch(words)) and (applied := apply_phrase(roll, found[2])) and not rule_in(found[1]):
        return applied[0], found[1]
    return None
