"""Editing a campaign before its start. An edit changes the scenario, and the first state is made from that again."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from bot.rules.dice.stream import Dice
from bot.rules.editing import Field, Target, changed, option, target_named
from bot.rules.errors import Refusal
from bot.rules.kind import Edit, Kind, State
from bot.rules.tables import Tables
from bot.rules.text import choose, clean_name, fold

WAR = "The war"
SIDE = "side "
"""How the code of a side's target begins."""
REMOVE = "remove"
LONGEST_EDIT = 2_000

Rewritten = tuple[dict[str, Any], str]
"""The scenario after an edit, and the edit in a sentence."""

_CODE_IN_BRACKETS = re.compile(r" \([A-Z][0-9]+\)")
_SYNONYMS = {"rename": "name", "title": "name", "delete": REMOVE, "destroy": REMOVE, "out of the war": REMOVE}
_YES_AND_NO = {"yes": "on", "true": "on", "no": "off", "false": "off", "none": "off"}


@dataclass(frozen=True)
class Draft(Generic[State]):
    """A settled scenario, with the first state that the tables make of it."""

    scenario: dict[str, Any]
    state: State
    tables: Tables
    dice: Dice


class ScenarioField(Field):
    """A field whose `change` takes a `Draft` and gives it `Rewritten`. A plain field changes the state, as in play."""


class Redraft(NamedTuple):
    scenario: dict[str, Any]
    sentence: str
    removed: int | None = None
    """The side that is gone. Those after it have moved up."""
    outlasts_reroll: bool = False


class Switch(NamedTuple):
    """A field of the war that the Set up menu offers with its values."""

    field: str
    values: tuple[str, ...]
    now: str
    about: str


class Task(NamedTuple):
    """An edit that the Set up menu offers: a target to pick, and then a value to type."""

    label: str
    among: tuple[str, ...]
    """How the codes of its targets begin."""
    field: str
    asks: str = ""
    """What to type, if the field takes a value."""
    example: str = ""


class Drafter(ABC, Generic[State]):
    """A kind's edits before the start. No record replays them, so their words can change between releases."""

    sorts: str
    tasks: tuple[Task, ...] = ()
    synonyms: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def targets(self, state: State, /) -> Iterable[Target]:
        """List what can be edited. A side's field `remove` must take it out of the scenario, and move no other."""

    @abstractmethod
    def write_back(self, draft: Draft[State], after: State, /) -> dict[str, Any]:
        """Return the scenario that makes the state which a plain field has left."""

    def switches(self, scenario: Mapping[str, Any], state: State, /) -> tuple[Switch, ...]:
        return ()

    def outlasts_reroll(self, target: Target, field: str, /) -> bool:
        return False

    def choices(self, state: State, target: str | None) -> tuple[str, ...]:
        """List what can be edited, or the fields of one target."""
        if target is None:
            return tuple(each.label for each in self.targets(state))
        with suppress(Refusal):
            return tuple(self._target(state, target[:LONGEST_EDIT]).fields)
        return ()

    def targets_of(self, state: State, task: Task) -> tuple[str, ...]:
        having = (each for each in self.targets(state) if each.code.startswith(task.among))
        return tuple(each.label for each in having if task.field in _open_fields(state, each))

    def redraft(self, draft: Draft[State], edit: Edit) -> Redraft:
        if max(map(len, (edit.target, edit.field, edit.value))) > LONGEST_EDIT:
            raise Refusal(f"Each part of an edit can have at most {LONGEST_EDIT:,} characters.")
        target, value = self._target(draft.state, edit.target), edit.value.strip()
        field = target.fields[name := self._field(edit.field, target)]
        if not field.takes_value and fold(value) not in ("", "yes", "true"):
            raise Refusal(f'"{name}" takes no value. Leave it empty.')
        if isinstance(field, ScenarioField):
            scenario, sentence = field.change(draft, target.subject, value)
        else:
            after, sentence = field.change(draft.state, target.subject, value)
            scenario = draft.scenario if after == draft.state else self.write_back(draft, after)
        if scenario == draft.scenario:
            raise Refusal("That is how it already stands, so I changed nothing.")
        removed = target.subject if name == REMOVE and target.code.startswith(SIDE) else None
        # Codes are given out afresh, in the scenario's order.
        return Redraft(scenario, _CODE_IN_BRACKETS.sub("", sentence), removed, self.outlasts_reroll(target, name))

    def _target(self, state: State, typed: str) -> Target:
        targets = {target.code: target for target in self.targets(state)}
        found = targets[target_named(typed, targets, self.sorts)]
        return found._replace(fields=_open_fields(state, found))

    def _field(self, typed: str, target: Target) -> str:
        meant = {**_SYNONYMS, **self.synonyms}.get(fold(typed), fold(typed))
        meant = "title" if meant == "name" and "title" in target.fields else meant
        try:
            return choose(meant if meant in target.fields else typed, target.fields, "field")
        except Refusal as refusal:
            raise Refusal(f"{refusal} Some fields can be edited only after the start.") from None


class HasDrafts(Kind[State]):
    """A moderator can edit its lobby."""

    drafter: Drafter[State]


class TakesPoints(Kind[State]):
    """Points that `/points` rolled can be put into its lobby."""

    @abstractmethod
    def with_points(self, draft: Draft[State], side: int | None, points: Sequence[Any], /) -> Rewritten:
        """Put the points in the place of a side's own, or add them as neutral ones."""


def _open_fields(state: Any, target: Target) -> dict[str, Field]:
    return {name: field for name, field in target.fields.items() if field.when(state, target.subject)}


def war_target(title: str, fields: Mapping[str, Field]) -> Target:
    return Target("war", WAR, WAR, fields, nicknames=("war", "game", "the game", title))


def choice_of(key: str, values: Sequence[str]) -> ScenarioField:
    """Make the field for a key of the scenario that has one of a few words. The first is its default."""

    def change(draft: Draft[Any], _: None, typed: str) -> Rewritten:
        old, new = draft.scenario.get(key, values[0]), option(typed, values, f"setting for {key}")
        return draft.scenario if new == old else draft.scenario | {key: new}, changed(WAR, key, old, new)

    return ScenarioField(change)


def is_on(typed: str) -> bool:
    return option(_YES_AND_NO.get(fold(typed), typed), ("on", "off"), "setting") == "on"


def names_listed(typed: str) -> list[str]:
    """Read names with commas between them. An "and" in the last one parts it in two, unless a comma ends the list."""
    *names, last = re.split(r"(?i)[,;\n，、]|\s(?:vs\.?|versus)\s", typed)
    names += re.split(r"(?i)(?:^|\s)(?:and|&)\s", last) if names else [last]
    return [clean_name(name.strip().strip('"“”')) for name in names if fold(name)]
