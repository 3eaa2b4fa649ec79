"""Reading the values that a moderator types, and saying what changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from bot.rules.effort import Effort
from bot.rules.errors import Refusal
from bot.rules.forces.army import check_names
from bot.rules.ground.war import War
from bot.rules.names import Names, as_code
from bot.rules.tables import Tables, standard_tables
from bot.rules.text import choose, clean_name, fold, listed, plain, quoted

Changed = tuple[War, str]
"""The war after an edit, and the edit in a sentence."""

NONE = ("none", "no", "nobody", "no limit", "unlimited")
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15}|[0-9]{1,3}(?:[, ][0-9]{3}){1,4})")
_MOST_LISTED = 5


def changed(whose: str, what: str, old: object, new: object) -> str:
    return f"{whose}: {what} was {old}, and is now {new}."


def number(typed: str, lowest: int, highest: int) -> int:
    match = _NUMBER.fullmatch(" ".join(plain(typed).split()))
    if match and match[1] == "+" and lowest >= 0:
        raise Refusal("Give the new figure itself, without a plus sign.")
    if not match or not lowest <= (value := int(re.sub("[, ]", "", match[0]))) <= highest:
        raise Refusal(f"The value must be a whole number from {lowest:,} to {highest:,}.")
    return value


def option(typed: str, names: Iterable[str], what: str) -> str:
    if not fold(typed):
        raise Refusal(f"Give the {what} as the value: {listed(names, 'or')}.")
    return choose(typed, names, what)


def side_named(war: War, typed: str) -> int:
    names = [side.name for side in war.sides]
    return names.index(option(re.sub(r"(?i)^side:", "", typed), names, "side"))


def new_name(typed: str, what: str, others: Iterable[str]) -> str:
    name = clean_name(typed)
    check_names(what, (*others, name))
    return name


def find(typed: str, names: Mapping[str, str], what: str, label: Callable[[str], str]) -> str:
    """The code of the one thing that a code, a name or a part of a name means."""
    phrase, index = fold(typed), Names(names, Effort(typed))
    if not phrase:
        raise Refusal(f"Name a {what}.")
    if (code := as_code(phrase)) and code in names:
        return code
    fitting = [code for code, name in names.items() if fold(name) == phrase] or index.fitting(phrase.split())
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        more = [f"{len(fitting) - _MOST_LISTED} more"] * (len(fitting) > _MOST_LISTED)
        raise Refusal(f"{quoted(typed)} could be {listed([*map(label, fitting[:_MOST_LISTED]), *more], 'or')}.")
    near = index.near(phrase)
    raise Refusal(f"There is no {what} {quoted(typed)}." + (f" Did you mean {label(near)}?" if near else ""))


def parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", typed) if fold(part)]


def tables_of(war: War) -> Tables:
    """For looking up elements and abilities, which are the war's own."""
    own = {"elements": tuple(war.element_types[name] for name in sorted(war.element_types)), "abilities": war.abilities}
    return standard_tables().model_copy(update=own)


def in_words(elements: Iterable[str]) -> str:
    return listed(f"{count:,} {name}" for name, count in Counter(elements).items()) or "none"
