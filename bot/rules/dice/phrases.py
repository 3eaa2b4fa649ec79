"""Rules for a roll in words, such as "keep the highest 3". Each phrase turns itself into notation, or asks."""

import re
from collections.abc import Callable

from bot.rules.dice.pool import Condition, Pool
from bot.rules.dice.questions import either
from bot.rules.dice.tree import Expression, Operation
from bot.rules.errors import Refusal
from bot.rules.reading.numbers import NUMBER_WORDS, number_at
from bot.rules.reading.tokens import tokens
from bot.rules.text import quoted

_WORD = rf"(?:{'|'.join(sorted(NUMBER_WORDS, key=lambda word: (-len(word), word)))})"
NUMBER = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+|(?:a\s)?{_WORD}(?:[\s-]{_WORD}){{0,4}})"
_FACE = rf"-?{NUMBER}(?:['’]?e?s)?\b"
_MORE, _LESS = "more|higher|better|above|over|greater|up", "less|lower|under|below|fewer"
_PIECES = {
    "N": rf"{NUMBER}\b(?![.,][0-9])",
    "COUNT": rf"{NUMBER}\b(?![.,][0-9]|\+|\s*(?:times|or)\b)",
    "HIGH": "highest|higher|best|better|top|largest|biggest|high",
    "LOW": "lowest|lower|worst|worse|bottom|smallest|low",
    "DICE": r"(?:\s(?:dice|die|rolls?|results?)\b)?",
    # A phrase that is also everyday English, as in "take the high ground", must not run on into a label.
    "END": r"(?=\s*(?:[.!?]*$|[,:#(\"+*/<>=-]|(?:for|and|then|plus|minus|vs|dc)\b))",
    "FACES": rf"""(?:(?:an?|any|all)\s)?(?P<faces>
        (?:(?:equal\sto\sor\s)?(?:(?:{_MORE}|{_LESS})(?:\sthan)?)(?:\sor\sequal\sto)?\s|at\s(?:least|most)\s|exactly\s|[<>]=?\s?)
        {_FACE} | {_FACE}(?:\+|\s(?:or|and)\s(?:{_MORE}|{_LESS})\b|(?:(?:,\s?|\s(?:and|or|&)\s){_FACE}){{0,5}})
    )(?![.,][0-9])""",
}
_JOINER = r"[\s,:]*(?:(?:and|then|but|with|w/)\s)*"
_SUBTRACTS = ("minus", "subtract", "less", "take")

Found = re.Match[str]
Phrase = Callable[[Expression, Found], str | None]
_PHRASES: list[tuple[re.Pattern[str], Phrase]] = []


def apply_phrase(roll: Expression, words: str) -> tuple[str, str] | None:
    """Apply the phrase that starts the words. Return the roll's new notation, and the words that are left."""
    for pattern, phrase in _PHRASES:
        if (found := pattern.match(words)) and (dice := phrase(roll, found)):
            return dice, words[found.end() :]
    return None


def is_rule(words: str) -> bool:
    """Say whether the words are nothing but a rule for a roll. A number alone may be an answer to something else."""
    words = words.strip().rstrip(".")
    return bool(re.fullmatch(r"\+\s?[0-9]+", words)) or any(
        pattern.fullmatch(words) for pattern, phrase in _PHRASES if phrase is not _test
    )


def number(text: str) -> int:
    """Read a number in digits or words, or a face in the plural, such as "sixes"."""
    words = [token.word for token in tokens(re.sub(r"(?i)(?:(?<=x)e|['’])?s$", "", text))][:-1]
    found = number_at(words)
    if found is None or found.length < len(words):
        raise Refusal(f"I could not read {quoted(text)} as one number.")
    return -found.value if text.startswith("-") else found.value


def _phrase(pattern: str) -> Callable[[Phrase], Phrase]:
    def register(phrase: Phrase) -> Phrase:
        whole = re.sub(r"<([A-Z]+)>", lambda name: f"(?:{_PIECES[name[1]]})", pattern)
        _PHRASES.append((re.compile(f"{_JOINER}(?:{whole})", re.I | re.X), phrase))
        return phrase

    return register


def _written(roll: Expression) -> str:
    """Write a roll without the "total" that would answer a question for its writer."""
    return roll.text if roll.form == "total" else roll.text.replace(" total", "")


def _only_pool(roll: Expression, found: Found) -> Pool:
    if len(roll.pools) != 1:
        raise Refusal(f"Which dice is {quoted(found[0].strip(' ,:'))} for? Put it on them, as in 4d6kh3 + 1d8ro1.")
    return roll.pools[0]


def _with(roll: Expression, found: Found, modifier: str) -> str:
    pool = _only_pool(roll, found)
    return _written(roll).replace(pool.text, pool.text + modifier, 1)


def _is_open(roll: Expression) -> bool:
    """Say whether arithmetic or a test can still follow."""
    return roll.target is None and roll.against is None


def _condition(roll: Expression, found: Found, bare: str) -> Condition | None:
    """Read the faces that a phrase names. One face by itself takes the sign `bare`, unless that is empty."""
    text = found["faces"].lower()
    numbers = [number(each) for each in re.findall(rf"(?<!\w){_FACE}", found["faces"], re.I)]
    first = numbers[0]
    if len(numbers) > 1:
        faces, low, high = _only_pool(roll, found).faces, min(numbers), max(numbers)
        if sorted(numbers) != list(range(low, low + len(numbers))):
            return None
        return Condition("<=", high) if low == faces[0] else Condition(">=", low) if high == faces[-1] else None
    strict = not re.search(r"\b(?:or|and|at)\b|[=+]", text)
    if re.search(rf"\b(?:{_MORE}|least)\b|[>+]", text):
        return Condition(">=", first + strict)
    if re.search(rf"\b(?:{_LESS}|most)\b|<", text):
        return Condition("<=", first - strict)
    sign = "=" if "exactly" in text else bare
    return Condition(sign, first) if sign else None


def _signed(condition: Condition) -> str:
    return f"{condition.sign}{condition.number}"


@_phrase(r"""
    (?:(?P<keep>keep(?:ing)?|tak(?:e|ing)|us(?:e|ing)|pick|choose|count)|(?P<drop>drop(?:ping)?|discard(?:ing)?
        |remov(?:e|ing)|ignor(?:e|ing)|minus|less|without))?\s?(?:only\s)?(?:the\s)?(?:(?P<before><N>)\s)?
    (?P<end><HIGH>|(?P<low><LOW>))(?![a-z])(?:\s?(?P<after><COUNT>))?<DICE>(?:\sonly\b)?(?P<ends><END>)?
""")
def _keep_an_end(roll: Expression, found: Found) -> str | None:
    verb, count = (found["keep"] or found["drop"] or "").lower(), found["before"] or found["after"]
    clear = verb.startswith(("keep", "drop")) and found["end"].lower().endswith("est")
    if (found["before"] and found["after"]) or not (clear or found["ends"] is not None or (verb and count)):
        return None
    if not verb and found["end"].lower() in ("high", "low", "higher", "lower", "better", "worse"):
        return None
    pool, dice = _only_pool(roll, found), number(count) if count else 1
    # "2#2d6 keep the best" may choose between the two rolls.
    if pool.dice == 1 or (roll.times > dice and found["keep"] and pool.dice <= 2 and len(pool.faces) != 20):
        return None
    return _with(roll, found, f"{'d' if found['drop'] else 'k'}{'l' if found['low'] else 'h'}{dice}")


@_phrase(r"(?:(?P<keep>keep)|drop)\s?(?P<count><COUNT>)<DICE><END>")
def _keep(roll: Expression, found: Found) -> str:
    return _with(roll, found, f"{'kh' if found['keep'] else 'dl'}{number(found['count'])}")


@_phrase(r"d(?P<count>[12])\b")
def _drop(roll: Expression, found: Found) -> str | None:
    pool = roll.main.part
    return _with(roll, found, f"dl{found['count']}") if isinstance(pool, Pool) and pool.dice > 2 else None


@_phrase(r"(?:at\s)?(?P<edge>(?:dis)?adv(?:antage)?|dis)\b")
def _edge(roll: Expression, found: Found) -> str | None:
    return None if roll.against else _written(roll).replace(roll.main.text, f"{roll.main.text} {found['edge']}", 1)


@_phrase(r"""
    re-?roll(?:ing|s)?\s?(?:(?P<misses>misses|fails|failures)|<FACES>)
    (?:\s(?:only\s)?(?P<once>once)|\s(?P<always>every\stime|always|forever|indefinitely))?
""")
def _reroll(roll: Expression, found: Found) -> str | None:
    hit = _only_pool(roll, found).hit
    if found["misses"]:
        faces = Condition("<=", hit.number - 1) if hit and hit.sign == ">=" else None
    else:
        faces = _condition(roll, found, "=")
    if faces is None:
        return None
    once, always = (_with(roll, found, f"{letters}{faces.text}") for letters in ("ro", "rr"))
    # Games that count hits reroll a die only once. The others differ.
    if not (found["once"] or found["always"] or hit):
        raise either("reroll once", once, "every time", always)
    return always if found["always"] else once


@_phrase(r"""
    (?:explod(?:e|es|ing)(?:\s(?:on\s)?<FACES>|<DICE><END>)|ie(?P<least>[0-9]+)?\b)(?:\s\(adding\sto\sthat\sdie\))?
""")
def _explode(roll: Expression, found: Found) -> str | None:
    pool = _only_pool(roll, found)
    top = pool.faces[-1]
    if pool.explode:
        return None
    if pool.hit and top == 6 and "explod" in found[0].lower():
        raise Refusal(f"Does a die that explodes roll again? If so, write {pool.text}!. I cannot count it as two hits.")
    faces = _condition(roll, found, "=") if found["faces"] else Condition(">=", int(found["least"] or top))
    return faces and _with(roll, found, "!" if faces == (">=", top) else f"!{faces.text}")


@_phrase(r"(?:count(?:ing)?|how\smany)\s(?:(?:the\s)?dice\s(?:that\sshow|showing)\s|the\s)?<FACES>")
def _count(roll: Expression, found: Found) -> str | None:
    faces = _condition(roll, found, "=")
    return faces and _with(roll, found, f"t{_signed(faces)}")


@_phrase(r"(?:subtract\sdice\sthat\sshow|(?:fail(?:s|ing|ures?)?|botch(?:es|ing)?)\son)\s<FACES>")
def _failures(roll: Expression, found: Found) -> str | None:
    faces = _condition(roll, found, "=")
    return faces and _with(roll, found, f"f{_signed(faces)}")


@_phrase(r"""
    (?:(?:to\s)?(?:hit(?:s|ting)?|wound(?:s|ing)?|sav(?:e|es|ing)|succe(?:ss|sses|eds?|eding)|pass(?:es|ing)?)
        (?P<on>\son)?|(?P<need>need(?:s|ing)?)|on)\s<FACES>
""")
def _hits(roll: Expression, found: Found) -> str | None:
    pool, plural = roll.main.part, found["faces"].lower().endswith("s")
    small = isinstance(pool, Pool) and len(pool.faces) <= 12
    faces = _condition(roll, found, ">=" if small and (plural or found["on"]) else "")
    # A number that follows may be for each die, or a second step.
    if faces is None or not _is_open(roll) or re.match(r"\s*[-+0-9]", found.string[found.end() :]):
        return None
    a_face = isinstance(pool, Pool) and faces.splits(pool.faces)
    if a_face and roll.pools[0].kept > 1 and (plural or not found["need"]):
        return _with(roll, found, f"t{_signed(faces)}")
    # Some games roll under a total, so "passes on 10" must say which way.
    return f"{roll.text} {_signed(faces)}" if a_face or _condition(roll, found, "") else None


@_phrase(r"(?:the\s)?total\s(?:must\sbe\s|of\s)?<FACES>")
def _total(roll: Expression, found: Found) -> str | None:
    faces = _condition(roll, found, "=" if "must" in found[0].lower() else "")
    return f"{roll.text} total {_signed(faces)}" if faces and _is_open(roll) else None


@_phrase(r"(?:against\s|vs\.?\s)?(?:dc|ac|tn)\s?(?P<count><N>)")
def _difficulty(roll: Expression, found: Found) -> str | None:
    return f"{roll.text} dc {number(found['count'])}" if _is_open(roll) else None


@_phrase(r"(?:roll[\s-]?)?(?P<side>under|over)\s(?P<count><N>)(?!\sor\b)")
def _under(roll: Expression, found: Found) -> str | None:
    if not _is_open(roll):
        return None
    count, under = number(found["count"]), found["side"].lower() == "under"
    tests = [Condition("<=", count - step) if under else Condition(">=", count + step) for step in (0, 1)]
    passes, fails = (roll._replace(target=test).text for test in tests)
    raise Refusal(f"Does exactly {count:,} succeed? Games differ. If it does, write {passes}. If not, write {fails}.")


@_phrase(r"""
    (?P<each>each\sdie\shas\s)?(?P<total>the\stotal\shas\s)?
    (?:(?P<least>(?:a\s)?min(?:imum)?|mi)|(?:a\s)?max(?:imum)?|ma|cap(?:ped)?)
    \s?(?:(?:of|at)\s)?(?P<count>-?<N>)(?:(?P<apiece>\s(?:(?:on\s|for\s)?each(?:\sdie)?|per\sdie)<END>)|(?P<all>\s(?:in\s)?total\b))?
""")
def _bound(roll: Expression, found: Found) -> str | None:
    count, least = number(found["count"]), bool(found["least"])
    modifier = f"{'mi' if least else 'ma'}{count}"
    whole = _written(roll).replace(roll.main.text, f"({roll.main.text}){modifier}", 1)

    def changes(low: int, high: int) -> bool:
        return low < count <= high if least else low <= count < high

    for_dice = any(changes(pool.faces[0], pool.faces[-1]) for pool in roll.pools)
    if roll.against:
        return None
    if found["each"] or found["apiece"]:
        return _with(roll, found, modifier)
    if found["total"] or found["all"] or not for_dice:
        return whole
    apiece = _with(roll, found, modifier)
    if changes(*roll.main.span) and not (isinstance(roll.main.part, Pool) and roll.main.part.kept == 1):
        raise either("limit each die", apiece, "the total", whole)
    return apiece


@_phrase(r"treat(?:ing)?\s(?:1|one)['’]?s\sas\s(?:2|two)['’]?s\b")
def _ones_as_twos(roll: Expression, found: Found) -> str:
    return _with(roll, found, "mi2")


@_phrase(r"(?P<verb>plus|add|minus|subtract|less|take\saway)\s?(?:(?P<count><N>)|(?:an?\s)?(?=[0-9]*d[0-9%]))")
def _add(roll: Expression, found: Found) -> str | None:
    sign = "-" if found["verb"].lower().startswith(_SUBTRACTS) else "+"
    # After a count of hits, "plus 1" may be for each die.
    if not _is_open(roll) or any(pool.hit for pool in roll.pools):
        return None
    return f"{roll.text} {sign} {number(found['count']) if found['count'] else ''}"


@_phrase(r"""
    (?:times|multiplied\sby|(?P<divide>divided?\sby))\s(?P<count><N>)|(?P<word>doubled|tripled)<END>
    |(?P<half>hal(?:f|ved?))(?:[\s,(]+round(?:ed|ing)?\s(?P<way>up|down)\b\)?|<END>)
""")
def _multiply(roll: Expression, found: Found) -> str | None:
    if not _is_open(roll):
        return None
    is_sum = isinstance(roll.main.part, Operation) and roll.main.part.sign in "+-"
    text, main = roll.text, roll.main.text
    whole = text.replace(main, f"({main})", 1) if is_sum else text
    if found["half"]:
        down, up = f"{whole} / 2", text.replace(main, f"({main} + 1) / 2", 1)
        if not found["way"]:
            raise either("halve it and round down", down, "round up", up)
        return up if found["way"].lower() == "up" else down
    count = number(found["count"]) if found["count"] else 2 if found["word"].lower() == "doubled" else 3
    step = f"{'/' if found['divide'] else '×'} {count}"
    if is_sum:
        raise either("apply that to the total", f"{whole} {step}", "to its last part", f"{text} {step}")
    return f"{text} {step}"


@_phrase(r"(?:rolled\s|repeat(?:ed)?\s)?(?:(?P<word>twice|thrice)<END>|(?P<count><N>)\stimes\b)")
def _repeat(roll: Expression, found: Found) -> str | None:
    times = number(found["count"]) if found["count"] else 2 if found["word"].lower() == "twice" else 3
    # It may be the exploding or the dropping that is repeated, or a rule may follow that is for the rolls together.
    ruled = any(pool.explode or pool.reroll or (pool.keep and times < pool.dice) for pool in roll.pools)
    rest = found.string[found.end() :]
    if ruled or roll.times > 1 or re.match(r"\s*[-+*/<>=(]", rest) or apply_phrase(roll, rest):
        return None
    return f"{times}#{_written(roll)}"


@_phrase(r"(?!at\s)<FACES>")
def _test(roll: Expression, found: Found) -> str | None:
    faces = None if re.search(r",|&", found["faces"]) else _condition(roll, found, "")
    return f"{roll.text} {_signed(faces)}" if faces and _is_open(roll) else None
