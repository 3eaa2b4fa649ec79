"""Reading the ground war's own values in a moderator's edit."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.rules.editing import option
from bot.rules.ground.war import War
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables, standard_tables
from bot.rules.text import clean_name, fold, listed

Changed = tuple[War, str]
"""The war after an edit, and the edit in a sentence."""

NONE = ("none", "no", "nobody", "no limit", "unlimited")


def side_named(war: War, typed: str) -> int:
    names = [side.name for side in war.sides]
    return names.index(option(re.sub(r"(?i)^side:", "", typed), names, "side"))


def new_name(typed: str, what: str, others: Iterable[str]) -> str:
    name = clean_name(typed)
    check_names(what, (*others, name))
    return name


def parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", typed) if fold(part)]


def tables_of(war: War) -> Tables:
    """Return tables that have the war's own elements and abilities, for looking those up."""
    own = {"elements": tuple(war.element_types[name] for name in sorted(war.element_types)), "abilities": war.abilities}
    return standard_tables().model_copy(update=own)


def in_words(elements: Iterable[str]) -> str:
    return listed(f"{count:,} {name}" for name, count in Counter(elements).items()) or "none"
