"""Finding the letters in a DM. A reading is clear only if nothing in it could be an order, so doubt costs one press."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

from bot.rules.reading.addressees import NOBODY, SHORT_UMPIRE_WORDS, UMPIRE_WORDS, Addressees, Fit, Match, To
from bot.rules.reading.words import QUESTIONS, word_of
from bot.rules.text import fold, plain

_MARKS = r"[ \t*_>\"“\u200b\ufeff]{0,8}"
_OPENING = re.compile(
    rf"{_MARKS}(?:(?P<dear>(?:my )?dear(?:est)?|(?:a )?(?:letter|message|note|question) (?:to|for))"
    r"|hi|hey|hello|greetings(?: to)?|(?P<to>to))\b[ :,]{0,3}",
    re.I,
)
_NEW_SENTENCE = r"(?<=[.!?;]) {1,3}(?=(?:to [^:.\n]{1,80}|umpire|gm|(?:my )?orders):)"
_MAY_BE_MAIL = re.compile(
    rf"^{_OPENING.pattern}|^{_MARKS}(?:@|(?:the )?(?:{UMPIRE_WORDS}|{SHORT_UMPIRE_WORDS})\b)"
    rf"|{_NEW_SENTENCE}|\A[^\n:,]{{1,80}}[:,][^\n]*\?",
    re.I | re.M,
)
_STOP = re.compile(r"[:：,!;—]|\s[-–]+\s|\.(?=\s|$)|$")
_AFTER_THE_NAME = re.compile(r"^[*_]*[\s:：,!;—–-]*(?:[*_]+\s)?")
_VERBS = (
    "march|mov|attack|assault|invad|advanc|retreat|withdraw|send|sent|sail|land|build|rais|recruit|defend|hold|fortif"
    "|besieg|raid|bombard|blockad|scout|deploy|dispatch|reinforc|occup|seiz|captur|destroy|reserv|recover|strik"
    "|ambush|sabotag|assassinat|brib|spend|declar|transfer|garrison|patrol|burn|charg"
)
_VERB = rf"(?:{_VERBS})(?:[a-z]?(?:ed|ing)|e?s?|y|ies)"
_UNIT = r"[ufg]\d{1,3}"
_COMMAND = re.compile(
    rf"\W*(?:(?:{_VERB}|{_UNIT}|\d+(?:st|nd|rd|th|x)?|two|three|four|five|six|ten)\b|(?:my )?orders\b[^:]{{0,20}}:)"
)
_MILITARY = re.compile(
    rf"\b(?:{_VERB}|{_UNIT}|arm(?:y|ies)|fleets?|navy|troops|forces?|ships?|cavalry|infantry|artillery|guards"
    r"|(?:regiment|brigade|division|legion|squadron|soldier|unit|tank|agent|assassin|gun)s?|corps|men|spy|spies|gold)\b"
)
_PERSONAL = re.compile(r"[?？]|\b(?:you|yours?|shall we|lets|let us|(?:with|join|help|meet|tell) (?:me|us)|thanks)\b")
_FRIENDLY = re.compile(
    r"\b(?:hello|hi|greetings|peace|truce|ally|alliance|agreed?|accept|deal|offer|propose|friends?|yes|no|sorry)\b"
)
_ONLY_IN_A_LETTER = re.compile(r"^\W*(?:hello|hi|greetings|good day)\b|\b(?:i|we) (?:propose|offer|accept|agree)\b")
_LONGEST_ADDRESS, _MOST_STOPS, _MOST_WORDS, _MOST_ADDRESSES = 400, 21, 8, 40


@dataclass(frozen=True)
class Written:
    to: To
    """It is empty if no side has the name that was written."""
    text: str


@dataclass(frozen=True)
class Mail:
    letters: tuple[Written, ...]
    orders: str
    """What seems to be no part of any letter."""
    whole: str
    """All of the message but its addresses."""
    is_clear: bool
    may_name_a_place: bool
    """Whether someone who has never heard of letters could mean its "To Denmark" as where an order sends something."""


@dataclass(frozen=True)
class _Address:
    match: Match
    text: str
    is_plain: bool
    """Whether it is written as only an address is."""
    is_dear: bool = False
    is_unclear: bool = False


@dataclass
class _Parts:
    letters: list[tuple[_Address, list[str]]] = field(default_factory=list)
    orders: list[str] = field(default_factory=list)
    whole: list[str] = field(default_factory=list)


def may_be_mail(text: str) -> bool:
    """Say quickly whether a text is worth reading for letters."""
    return bool(_MAY_BE_MAIL.search(text))


def read_mail(text: str, sides: tuple[str, ...], own: int | None, own_words: bool) -> Mail | None:
    """Find the letters in what a player of side `own`, or else a moderator, wrote. Return None if it has none."""
    lines = re.sub(_NEW_SENTENCE, "\n", text.strip(), flags=re.I).splitlines()
    names, parts, tried = Addressees(sides), _Parts(), 0
    current: tuple[_Address, list[str]] | None = None
    for number, line in enumerate(lines):
        address = None
        if may_be_mail(line) and (tried := tried + 1) <= _MOST_ADDRESSES:
            address = _without_writer(_address(line, names, is_first=not number), own)
        if address and _starts_a_letter(address, lines, number, current and current[0], own_words):
            parts.letters.append(current := (address, [address.text] * bool(address.text)))
            parts.whole.append(address.text)
            continue
        is_astray = bool(address and not address.match.to and address.is_plain and not address.is_dear)
        if current and any(current[1]) and own is not None and (is_astray or _is_order(line, current[0])):
            current = None
        (current[1] if current else parts.orders).append(line)
        parts.whole.append(line)
    if not parts.letters:
        return None
    letters = tuple(Written(address.match.to, "\n".join(body).strip()) for address, body in parts.letters)
    orders, address = "\n".join(parts.orders).strip(), parts.letters[0][0]
    is_alone = not (orders or letters[1:]) and tried <= _MOST_ADDRESSES
    is_clear = is_alone and _is_clear(address, letters[0].text, own)
    is_place = own_words and own is not None and _may_name_a_place(lines[0], letters[0])
    return Mail(letters, orders, "\n".join(parts.whole).strip(), is_clear, is_place)


def _may_name_a_place(first_line: str, letter: Written) -> bool:
    opening, said = _OPENING.match(first_line), plain(letter.text)
    return bool(opening and opening["to"] and letter.to.sides) and not (
        _PERSONAL.search(said) or _ONLY_IN_A_LETTER.search(said)
    )


def _starts_a_letter(
    address: _Address, lines: list[str], number: int, current: _Address | None, own_words: bool
) -> bool:
    following = "\n".join((address.text, *lines[number + 1 : number + 4]))
    if not number:
        if address.match.fit:
            return True
        return address.is_dear or (address.is_plain and (own_words or _is_personal(following)))
    if not address.match.to or not following.strip():
        return False
    if current:
        return address.match.to != current.match.to
    return address.is_plain or _is_personal(following)


def _is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(plain(text)))


def _is_order(line: str, address: _Address) -> bool:
    """Say whether a line under an address could be meant as an order."""
    said = plain(line)
    if word_of(line, strictly=True) not in (None, *QUESTIONS) or "[[" in line or _COMMAND.match(said):
        return True
    return not address.is_dear and bool(_MILITARY.search(said)) and not _PERSONAL.search(said)


def _is_clear(address: _Address, text: str, own: int | None) -> bool:
    if address.match.fit < Fit.CLOSE or address.is_unclear:
        return False
    if own is not None and _is_order(text.partition("\n")[0], address):
        return False
    is_named = address.match.fit is Fit.EXACT and address.is_plain
    return is_named or address.is_dear or _is_personal(text) or bool(_FRIENDLY.search(plain(text)))


def _without_writer(address: _Address | None, own: int | None) -> _Address | None:
    """Take the writer out of an address. What is only to their own side is an order about it."""
    if address is None or not (to := address.match.to):
        return address
    to = To(tuple(side for side in to.sides if side != own), to.umpire and own is not None, to.everyone)
    return replace(address, match=address.match._replace(to=to)) if to else None


def _address(line: str, names: Addressees, *, is_first: bool) -> _Address | None:
    bare = re.sub(f"^{_MARKS}", "", line)
    if bare.startswith("@"):
        return _mentions(bare, names)
    if opening := _OPENING.match(line):
        return _after_opening(opening, line[opening.end() :], names)
    stop = next(_STOP.finditer(bare))
    match, text = names.one(bare[: min(stop.start(), _LONGEST_ADDRESS)]), _rest(bare, stop.end())
    if match.to.umpire and match.fit >= Fit.CLOSE:
        return _Address(match, text, is_plain=True)
    if not is_first or "?" not in bare:
        return None
    if match.fit is Fit.EXACT and match.to.sides:
        return _Address(match, text, is_plain=False, is_unclear=True)
    match, text = _leading(bare, names)
    return _Address(match, text, is_plain=False) if match.to.umpire and match.fit is Fit.EXACT else None


def _after_opening(opening: re.Match[str], rest: str, names: Addressees) -> _Address | None:
    is_dear, stops = bool(opening["dear"]), []
    for stop in islice(_STOP.finditer(rest), _MOST_STOPS):
        if stop.start() <= _LONGEST_ADDRESS:
            stops.append(stop)
        if stop[0] != ",":
            break
    if not stops:
        stops = [next(re.finditer("", rest))]
    matches = [(names.several(rest[: stop.start()]), stop) for stop in stops]
    match, stop = max(matches, key=lambda each: (each[0].fit >= Fit.CLOSE, bool(each[0].fit), each[1].start()))
    has_colon = bool(opening["to"]) and stop[0] in (":", "：")
    if match.fit:
        # In "Dear Denmark, Sweden, our enemy, is weak", the second name is not a reader's.
        is_unclear = "," in rest[: stop.start()] and bool(stop[0]) and not has_colon
        # In "To Denmark, Narnia and Sweden:", the address goes on past the names that fit.
        is_unclear |= stops[-1][0] == ":" and stop is not stops[-1]
        return _Address(match, _rest(rest, stop.end()), has_colon or is_dear, is_dear, is_unclear)
    match, text = _leading(rest, names)
    if match.fit >= Fit.CLOSE and not has_colon and (is_dear or _is_personal(text)):
        return _Address(match, text, is_plain=False, is_dear=is_dear, is_unclear=True)
    if not (has_colon or is_dear):
        return None
    # The name stays in the text, since nobody can tell where it ends.
    return _Address(NOBODY, opening.string.strip(), is_plain=True, is_dear=is_dear)


def _mentions(line: str, names: Addressees) -> _Address | None:
    to, fit = To(), Fit.EXACT
    for _ in range(_MOST_STOPS):
        match, rest = _leading(line[1:], names) if line.startswith("@") else (NOBODY, "")
        if not match.to:
            break
        to, fit, line = to | match.to, min(fit, match.fit), re.sub(r"^(?:and|&) (?=@)", "", rest)
    is_unclear = bool(re.match(r"@|and\b|&", line))
    return _Address(Match(to, fit), line, is_plain=True, is_unclear=is_unclear) if to else None


def _leading(text: str, names: Addressees) -> tuple[Match, str]:
    """Match the words that a text starts with, and return the rest of it."""
    ends = [word.end() for word in islice(re.finditer(r"[^\s,:]{1,80}", text), _MOST_WORDS) if fold(word[0])]
    found = [(names.one(text[:end]), end) for end in ends if end <= _LONGEST_ADDRESS] or [(NOBODY, 0)]
    match, end = max(found, key=lambda each: (each[0].fit, each[1] if each[0].fit > Fit.GUESS else 0))
    return match, _rest(text, end)


def _rest(text: str, start: int) -> str:
    return _AFTER_THE_NAME.sub("", text[start:]).strip()
