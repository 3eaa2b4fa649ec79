"""Text as people type it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.rules import limits
from bot.rules.errors import Refusal

WORD = re.compile(r"[^\W_]+")

_APOSTROPHES = "'’‘‛ʼ`´′"
_DASHES = "‐‑‒–—―−"
# Unicode does not count the strokes of these letters as accents; people leave them off all the same.
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
_PUNCTUATION = str.maketrans({**dict.fromkeys(_APOSTROPHES), **dict.fromkeys(_DASHES, "-"), "&": " and "})
_LETTERS = str.maketrans(_STROKED)
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def storable(text: str) -> str:
    """Replace any half of a surrogate pair, such as a cut emoji leaves, since the database cannot store one."""
    return text.encode(errors="replace").decode()


def plain(text: str) -> str:
    """Drop case, accents, apostrophes and invisible characters, and make every dash a hyphen."""
    text = text.translate(_PUNCTUATION)
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))


def fold(text: str) -> str:
    """The words of a text, in the form in which names are compared."""
    return _fold(text) if len(text) > limits.NAME_LENGTH else _fold_name(text)


def _fold(text: str) -> str:
    return " ".join(WORD.findall(plain(text)))


_fold_name = lru_cache(maxsize=4096)(_fold)


def clean_name(name: str) -> str:
    """A name on one line, within the limit, that cannot turn the text around it backwards."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    name = "".join(
        c for c in name if unicodedata.category(c) != "Cc" and unicodedata.bidirectional(c) not in _DIRECTION_OVERRIDES
    )
    if not fold(name):
        raise Refusal("A name needs a letter or a digit.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can have at most {limits.NAME_LENGTH} characters.")
    return name


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that a near miss probably meant. It is for suggesting, never for guessing."""
    match = process.extractOne(typed[:200], list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=70)
    return match[0] if match else None


def choose(typed: str, names: Iterable[str], what: str) -> str:
    """The one of `names` that was typed, whole or as words that fit only one."""
    known = {fold(name): name for name in names}
    wanted = fold(typed)
    if wanted in known:
        return known[wanted]
    fitting = [name for folded, name in known.items() if f" {wanted} " in f" {folded} "]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Refusal(f"{quoted(typed)} could be {listed(fitting, 'or')}.")
    if suggestion := nearest(typed, known.values()):
        raise Refusal(f"There is no {what} {quoted(typed)}. Did you mean {suggestion}?")
    raise Refusal(f"There is no {what} {quoted(typed)}. Choose {listed(known.values(), 'or')}.")


def quoted(typed: str) -> str:
    """Someone's words, short enough to repeat in a refusal."""
    typed = " ".join(typed.split())
    return f'"{typed}"' if len(typed) <= 100 else f'"{typed[:99]}…"'


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def some_of(items: Sequence[str], most: int, joiner: str = "or") -> str:
    """The first few items, as in "A, B or 3 more"."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return listed(items, joiner)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def chance_in_words(percent: float, *, rough: bool) -> str:
    """Put a sampled chance in words. It is never 0% or 100%, as a sample cannot show that something is certain."""
    step = 10 if rough else 5
    rounded = step * round(percent / step)
    if rounded in (0, 100):
        return f"over {100 - step}%" if rounded else f"under {step}%"
    return f"{'very roughly' if rough else 'about'} {rounded}%"


def names_of(sides: Iterable[int], names: Sequence[str]) -> tuple[str, ...]:
    """Name some sides. One that has no name was taken back by an undo, or is in a state that is withheld."""
    return tuple(names[side] if side < len(names) else f"side {side + 1}" for side in sides)


def headline(words: str) -> str:
    """Return the first line or sentence of a ruling, without markup, to name its turn."""
    line = next(filter(None, (each.strip("#*_>|~` \t") for each in words[:1000].splitlines())), "")
    line = re.split(r"(?<=\w{3}[.!?])\s", line.replace("**", ""), maxsplit=1)[0]
    return line if len(line) <= limits.NAME_LENGTH else f"{line[: limits.NAME_LENGTH].rsplit(' ', 1)[0]}…"
