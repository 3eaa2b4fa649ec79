"""Reading the values that a moderator types in an edit, and saying what changed."""

import re
from collections.abc import Callable, Iterable, Mapping

from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.reading.effort import Effort
from bot.rules.reading.names import Names, as_code
from bot.rules.text import choose, fold, listed, plain, quoted, some_of

_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15}|[0-9]{1,3}(?:[, ][0-9]{3}){1,4})")
_MOST_LISTED = 5
_LONGEST = 1_000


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
        raise Refusal(f"{quoted(typed)} could be {some_of([label(code) for code in fitting], _MOST_LISTED)}.")
    near = index.near(phrase)
    raise Refusal(f"There is no {what} {quoted(typed)}." + (f" Did you mean {label(near)}?" if near else ""))


def check_length(edit: Edit) -> None:
    if max(map(len, (edit.target, edit.field, edit.value))) > _LONGEST:
        raise Refusal(f"Each part of an edit can have at most {_LONGEST:,} characters.")


def suggested_fields(typed: str, fields_of: Callable[[str], Iterable[str]]) -> tuple[str, ...]:
    """A target that is still being typed has none, and is no cause for a refusal."""
    try:
        return tuple(fields_of(typed[:_LONGEST]))
    except Refusal:
        return ()
