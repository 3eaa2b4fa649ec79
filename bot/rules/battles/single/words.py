"""Reading the words of a typed force as counts, skills and names."""

import re

from bot.rules.battles.ships import FIGHTERS_A_CRUISER
from bot.rules.battles.single import limits
from bot.rules.battles.single.names import NAMES, singular
from bot.rules.battles.single.puzzles import QUALITIES, puzzle
from bot.rules.errors import Refusal
from bot.rules.reading.counted import COUNT, NAME, ListWord, words_of
from bot.rules.reading.numbers import NUMBER_WORDS, ORDINALS
from bot.rules.text import plain, quoted

SKILL, QUALITY = "s", "q"
WHOSE = r"(?<![a-z])(?:government|govt|gov|rebel)s?(?![a-z])"

_NUMBER = rf"(?:[0-9]+|(?:{'|'.join(sorted(NUMBER_WORDS))})\b)"
_ORDINAL = rf"(?:[0-9]+ ?(?:st|nd|rd|th)|{'|'.join(ORDINALS)})"
_BODY = "(?:fleet|squadron|flotilla|(?:task )?force|army|garrison|(?:boarding |raiding )?party)"
_SIZE = "(?:heavy|heavies|medium|light)"
# In order, these rewrite each way of saying a thing as the one way that the grammar knows.
_REWRITES = {
    WHOSE: " ",
    r"(?<=[0-9])(?=[a-z])(?!(?:st|nd|rd|th)\b)|(?<=[a-z])(?=[0-9])": " ",
    r"(?<=[0-9] x)(?=[a-z])|(?<=[a-z]{2})(?<!\bsi)(?=x [0-9])": " ",
    r"\bw/o\b|\bwithout an?\b(?! (?:dozen|hundred|thousand|pair|couple))": " without ",
    r"\bw/|\b(?:(?:support|back|escort|accompani|reinforc|guard|defend)ed(?: up)? by|along with)": " with ",
    r"^\s*(?:i|we) (?:have|bring|send|attack with)\b|\b(?:the|my|our|please)\b|^all (?=(?:my |our )?[0-9])": " ",
    rf"(?:\b(?:about|around|roughly|approx(?:imately|\.)?|exactly)|(?<![\w~])~)\s*(?={_NUMBER}|a\b)": " ",
    r"\bs(?= [0-9])": "skill",
    r"(?:\b(?:of|at|with) )?\bskills?(?:[ -]*(?:level|lvl))?(?: of\b)?(?: ?\+|-(?=[0-9]))?": " skill ",
    r"\beach\s+(?=skill )|(skill\W+\w+)\s+each\b": r"\1",
    r"\b(?:all|both)\s+(?=skill )": r", \g<0>",
    r"((?:skill\W*|\bx\s*)[0-9]+),": r"\1, ",
    r"((?:^|;)\s*skill\W+\w+)\s*[,:]\s*": r"\1 ",
    r"(?<=[0-9] )h\b": "heavy",
    r"(?<=[0-9] )m\b": "medium",
    r"(?<=[0-9] )l\b": "light",
    r"\b(?:but )?(?:minus|less(?! than)|without|except(?: for)?|excluding)\b(?: (?:its|their|any)\b)?": " minus ",
    r"\b(?:but\s+)?no\b": ", no",
    r"(?:\b(?:with|and|plus)|\+)\s+(\w+) (?:extra|more|additional)\b": r"+ \1",
    r"\b(?:incl\b\.?|of which\b)(?:\s+(\w+) (?:are|is)\b)?|(\w+) of (?:them|which)(?: are| is)?\b": r" including \1\2 ",
    rf"\b(?:ship|cruiser)s?[\s,]*(?:all ({_SIZE})|\(all ({_SIZE})\))": r"\1\2",
    # A name for the whole, as in "a fleet of 30 ships" or "3rd Fleet (55 ships)", counts nothing itself.
    rf"^\s*(?:an? )?(?:{_ORDINAL} )?{_BODY}\s+(?:(?:consisting |made up )?of)\b|^\s*{_ORDINAL} {_BODY}\s*:": "",
    rf"^\s*{_ORDINAL} {_BODY}\s*\(((?:{_NUMBER})[^()]*)\)": r"\1",
    rf"^an? ([0-9]+)[ -]ship {_BODY}\b": r"\1 ships",
    r"(?<=[a-z)])\.|\.(?=\s|$)|/": ";",
}
_BY_SIZE = re.compile(rf"(?:(?<=ship)|(?<=cruiser))s?\s*\(\s*(?:including\s+)?([0-9]+\s*{_SIZE}[^()]*)\)")
_FIGHTERS = re.compile(r"\bfighters\s+worth\s+([0-9]+)\s*cruisers?\b")
_FAULTS = {
    r"(?<![\w)\]-])-[0-9]+": 'A count or a skill cannot be {}. To take some away, write "minus". '
    "A penalty goes in the side's modifier option.",
    r"[0-9]*\.[0-9]+": '"{}" is not a whole number.',
    r"[0-9]+-[0-9]+": '"{}" has two counts. Give one number.',
    r"[^\w\s\"“”„«»*×•·!?|,;+:=()\[\]-]": 'I do not know what "{}" means in a force. Leave it out, or use words.',
    r"^[^(\[]*[)\]]": "That closes a bracket that was never opened. Put commas between groups.",
}


def reworded(text: str) -> str:
    """Put a force into the few words and marks that the grammar knows, or refuse a mark that it cannot read."""
    # A long dash only sets things apart, but a real minus sign is always a minus.
    text = plain(re.sub(r"−\s*", " -", re.sub("[—―]", " - ", text))).replace("\n", ";")
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, " ".join(text.split()))
    for pattern, fault in _FAULTS.items():
        if found := re.search(pattern, text):
            raise Refusal(fault.format(found[0]))
    # These two are how a battle's reply and its log list what is left.
    text = _FIGHTERS.sub(lambda found: f"{int(found[1]) * FIGHTERS_A_CRUISER} fighters", text)
    return _BY_SIZE.sub(lambda found: f"s including {found[1].replace('+', ',')} +", text)


def force_words(stretch: str) -> list[ListWord]:
    """Read a stretch between two joiners. A name is one word, and so is a skill with its number."""
    words, read = [word for word in words_of(stretch) if word.text != "x"], []
    while words:
        word, length = words[0], 1
        if word.text in ("skill", "all", "both"):
            length = 2 if word.text == "skill" else 3
            if [each.text for each in words[length - 2 : length - 1]] != ["skill"]:
                raise Refusal(f"I cannot tell what {quoted(word.text)} covers. Give each group its own count.")
            if len(words) < length or (level := words[length - 1]).role != COUNT or level.text in ("a", "an", "no"):
                raise Refusal('A skill needs its number after it, as in "10 infantry skill 2".')
            if level.number > limits.SKILL:
                raise Refusal(f"A skill is from 0 to {limits.SKILL}, so it cannot be {level.number:,}.")
            word = word._replace(role=SKILL, number=level.number)
        elif word.number > limits.COUNT or (word.role == NAME and word.text.isdigit()):
            raise Refusal(f"No number in a force can be over {limits.COUNT:,}.")
        elif word.text in QUALITIES:
            word = word._replace(role=QUALITY)
        elif word.role == NAME:
            texts = [each.text for each in words]
            length = max((size for size in (1, 2, 3) if singular(" ".join(texts[:size])) in NAMES), default=0)
            if not length:
                raise Refusal(puzzle(texts))
        read.append(word._replace(text=" ".join(each.text for each in words[:length])))
        del words[:length]
    return read
