"""A moderator's edits: finding the target and the field that were typed, and reading the value.

A record replays an edit from its typed text, so words that were once accepted must go on meaning the same.
"""

import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bot.rules.errors import Refusal
from bot.rules.kind import Change, Edit, State
from bot.rules.optional import Editable
from bot.rules.reading.effort import Effort
from bot.rules.reading.names import Names, as_code
from bot.rules.reading.numbers import number_at
from bot.rules.text import choose, fold, listed, plain, quoted, some_of

_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15}|[0-9]{1,3}(?:[, ][0-9]{3}){1,4})")
_WORDED = re.compile(r"([+-]?) ?(.*[a-z])")
_MOST_LISTED = 5


class Field(NamedTuple):
    """One thing about a target that can be changed, or one action on it."""

    change: Callable[[Any, Any, str], tuple[Any, str]]
    """This takes the state, the target's subject and the typed value, and returns the new state and a sentence."""
    when: Callable[[Any, Any], bool] = lambda state, subject: True
    takes_value: bool = True
    mid_turn: bool = False
    """Whether the change leaves every revealed order legal, and everyone where those orders put them."""
    keeper: Callable[[Any], int | None] = lambda subject: None
    """This gives the side whose secret the field is, in a war that hides it, or None if it is always public."""


class Target(NamedTuple):
    """One thing that can be edited. Autocomplete shows its `label`."""

    code: str
    name: str
    label: str
    fields: Mapping[str, Field]
    subject: Any = None
    nicknames: tuple[str, ...] = ()


class Editor(Editable[State]):
    """A kind that is edited by target and field. It lists its `targets`, and `sorts` names them in a refusal."""

    sorts: str
    when_over = "The war is over."
    longest_edit = 1_000
    codes_come_first = False

    @abstractmethod
    def targets(self, state: State, /) -> Iterable[Target]:
        """List what can be edited, one sort of target after another."""

    def edit_choices(self, known: State, target: str | None, /) -> tuple[str, ...]:
        if target is None:
            return tuple(each.label for each in self.targets(known))
        with suppress(Refusal):  # A target that is still being typed has no fields.
            return self.open_fields(known, self._target(known, target[: self.longest_edit]))
        return ()

    def targets_with(self, known: State, field: str, /) -> tuple[str, ...]:
        return tuple(each.label for each in self.targets(known) if field in each.fields)

    def edit(self, state: State, edit: Edit, /) -> Change[State]:
        target, name = self.aim(state, edit)
        after, sentence = target.fields[name].change(state, target.subject, edit.value.strip())
        return Change(after, " ".join((sentence, *self.check_edit(state, after))))

    def aim(self, state: State, edit: Edit) -> tuple[Target, str]:
        """Find an edit's target and the name of its field, which must be one that can be changed now."""
        if max(map(len, (edit.target, edit.field, edit.value))) > self.longest_edit:
            raise Refusal(f"Each part of an edit can have at most {self.longest_edit:,} characters.")
        if self.situation(state).result:
            raise Refusal(self.when_over)
        target = self._target(state, edit.target)
        name = self.field_named(edit.field, target.fields)
        if name not in (allowed := self.open_fields(state, target)):
            raise Refusal(
                "This turn's orders are revealed and must stay possible. "
                f"Until it ends, you can change only the {listed(allowed, 'or')}."
            )
        if not target.fields[name].takes_value and fold(edit.value) not in ("", "yes", "true"):
            raise Refusal(f'"{name}" takes no value. Leave it empty.')
        return target, name

    def check_edit(self, before: State, after: State, /) -> Iterable[str]:
        """Refuse what an edit has left, or return warnings to add to its sentence."""
        return ()

    def field_named(self, typed: str, names: Collection[str]) -> str:
        return choose(typed, names, "field")

    def target_named(self, typed: str, targets: Mapping[str, Target]) -> str:
        return target_named(typed, targets, self.sorts, codes_come_first=self.codes_come_first)

    def target_typed(self, state: State, typed: str) -> Target:
        targets = {target.code: target for target in self.targets(state)}
        return targets[self.target_named(typed, targets)]

    def _target(self, state: State, typed: str) -> Target:
        found = self.target_typed(state, typed)
        return found._replace(fields={key: f for key, f in found.fields.items() if f.when(state, found.subject)})

    def open_fields(self, state: State, target: Target) -> tuple[str, ...]:
        """List the fields of a target that can be changed at this moment of the turn."""
        is_mid_turn = self.situation(state).is_brief
        return tuple(name for name, field in target.fields.items() if field.mid_turn or not is_mid_turn)


def target_named(typed: str, targets: Mapping[str, Target], sorts: str, *, codes_come_first: bool = False) -> str:
    """Return the code of the target that was typed. A nickname counts only if nothing has it as a name."""
    wanted, names = fold(typed), {code: target.name for code, target in targets.items()}
    for code, target in targets.items():
        if wanted == fold(target.label) or (codes_come_first and wanted == fold(code)):
            return code
    nicknamed = [code for code, target in targets.items() if wanted in map(fold, target.nicknames)]
    if nicknamed and wanted not in map(fold, names.values()):
        return nicknamed[0]
    return find(typed, names, sorts, lambda code: targets[code].label)


def side_targets(names: Iterable[str], fields: Mapping[str, Field]) -> Iterable[Target]:
    return (Target(f"side {side}", name, f"Side: {name}", fields, side) for side, name in enumerate(names))


def coded_targets(things: Iterable[Any], fields: Mapping[str, Field]) -> Iterable[Target]:
    return (Target(each.code, each.name, f"{each.code} {each.name}", fields, each) for each in things)


def changed(whose: str, what: str, old: object, new: object) -> str:
    return f"{whose}: {what} was {old}, and is now {new}."


def number(typed: str, lowest: int, highest: int) -> int:
    """Read a value that is one whole number, in digits or in words."""
    written = re.sub("^minus ", "-", " ".join(plain(typed).split()))
    if (worded := _WORDED.fullmatch(written)) and (found := number_at(words := re.split("[ -]", worded[2]))):
        written = f"{worded[1]}{found.value}" if found.length == len(words) else written
    match = _NUMBER.fullmatch(written)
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
    """Return the code of the one thing that a code, a name or a part of a name means."""
    phrase, index = fold(typed), Names(names, Effort(typed))
    if not phrase:
        raise Refusal(f"Name a {what}.")
    if (code := as_code(phrase)) and code in names:
        return code
    named = [code for code, name in names.items() if fold(name) == phrase]
    fitting = named or [code for code in names if code == phrase.upper()] or index.fitting(phrase.split())
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Refusal(f"{quoted(typed)} could be {some_of([label(code) for code in fitting], _MOST_LISTED)}.")
    near = index.near(phrase)
    raise Refusal(f"There is no {what} {quoted(typed)}." + (f" Did you mean {label(near)}?" if near else ""))
