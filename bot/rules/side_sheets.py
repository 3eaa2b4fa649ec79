"""The sides' sheets of counters and notes, and a roster that changes: what a kind gives, and how a change is made.

However a change is asked for, it is read in its maker's view into one exact edit, which the record keeps and replays.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.rules.errors import Refusal
from bot.rules.grids import Grid
from bot.rules.kind import EVERYONE, Edit, Kind, State, View
from bot.rules.optional import Editable


class Giving(NamedTuple):
    """A gift, as its giver typed it."""

    to: str
    counter: str
    amount: int


class Upload(NamedTuple):
    grid: Grid
    overwrite: bool
    """Whether its cells count even where the sheets have changed since it was downloaded."""


class Meant(NamedTuple):
    """A change, as an exact edit."""

    edit: Edit
    is_blind: bool = False
    """Whether it touches what its maker may not see, so that they must not learn what came of it."""
    remarks: tuple[str, ...] = ()


class Difference(NamedTuple):
    side: int
    sentence: str


class HasSheets(Editable[State]):
    """Each side has counters and notes, and sides can arrive, go out and come back."""

    @abstractmethod
    def is_for_sheets(self, edit: Edit, /, *, started: bool) -> bool:
        """Say whether an edit is for the sheets or the roster, and is not an ordinary one."""

    @abstractmethod
    def read_edit(self, known: State, viewer: int | None, edit: Edit, /) -> Meant:
        """Read what a moderator typed."""

    @abstractmethod
    def read_gift(self, known: State, giver: int, giving: Giving, /) -> Meant:
        """Read a gift. Nothing that is hidden from its giver may stop it."""

    @abstractmethod
    def read_upload(self, known: State, viewer: int | None, upload: Upload, downloaded: State | None, /) -> Meant:
        """Read the cells that were changed in a table, given the state that it was downloaded from."""

    @abstractmethod
    def as_csv(self, known: State, version: int, /) -> str:
        """Write the table that `read_upload` reads."""

    @abstractmethod
    def sheets_shown(self, known: State, viewer: int | None, /) -> View:
        """Show the sheets, with the recent gifts that the viewer may know of."""

    @abstractmethod
    def sheet_choices(self, known: State, target: str | None, /) -> tuple[str, ...]:
        """List the targets, or the fields of one, that the sheets add to a lobby's own."""

    @abstractmethod
    def counters(self, known: State, side: int, /) -> tuple[str, ...]:
        """Name a side's counters."""

    @abstractmethod
    def differences(self, before: State, after: State, /) -> tuple[Difference, ...]:
        """Say what changed between two states, as one viewer knows them."""

    @abstractmethod
    def arrival(self, known: State, name: str, /) -> Edit | None:
        """Give the edit that brings a side in, unless the name could mean one that has arrived."""

    @abstractmethod
    def outlasting_undo(self, restored: State, latest: State, /) -> Edit | None:
        """Give the public edit that puts back what no undo may take away, such as a side's place in the list."""

    @abstractmethod
    def dealt(self, state: State, /) -> State:
        """Let each side see its own sheet. In a lobby none does, since a player could try every seat."""

    @abstractmethod
    def scenario_shown(self, settled: Mapping[str, Any], /, *, whole: bool) -> dict[str, Any]:
        """Give the scenario with all of its sheets, or with only what is public."""


def sheets_of(kind: Kind[Any]) -> HasSheets[Any]:
    if not isinstance(kind, HasSheets):
        raise Refusal(f"A {kind.name} campaign has no sheets. /campaign board shows how it stands.")
    return kind


@dataclass(frozen=True)
class Amendment:
    """A change that has been worked out."""

    meant: Meant
    state: Any
    act: str
    """What was asked for. It does not say what came of it, so its maker may always read it."""
    audience: str
    for_maker: tuple[str, ...]
    for_sides: dict[int, tuple[str, ...]]
    """What changed for each side whose own sheet did."""


def amendment(kind: HasSheets[Any], state: Any, viewer: int | None, meant: Meant, salt: str) -> Amendment:
    change = kind.edit(state, meant.edit)
    after = change.state if change.audience == EVERYONE else kind.veiled(change.state, salt)
    seen = kind.differences(kind.known_to(state, viewer), kind.known_to(after, viewer))
    for_sides: dict[int, tuple[str, ...]] = {}
    for side, sentence in kind.differences(state, after):
        for_sides[side] = (*for_sides.get(side, ()), sentence)
    return Amendment(meant, after, change.sentence, change.audience, tuple(each.sentence for each in seen), for_sides)
