"""What the check of a record found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.kind import Next


class Position(NamedTuple):
    turn: int
    step: int

    def __str__(self) -> str:
        return f"turn {self.turn}" + (f", window {self.step + 1}" if self.step else "")

    def followed_by(self, following: Next) -> "Position":
        """Return the next window's position. A war that ends stays at its last."""
        if following is Next.END:
            return self
        return Position(self.turn, self.step + 1) if following is Next.WINDOW else Position(self.turn + 1, 0)


@dataclass
class Checkpoint:
    """The two hashes that the channel was shown for a window."""

    turn: int
    step: int
    seed_hash: str
    chain: str
    undone: bool = False


class Gap(NamedTuple):
    """A part that could not be replayed."""

    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what}: {self.why}."


@dataclass
class Verdict:
    turns: list[Checkpoint] = field(default_factory=list)
    chain: str = ""
    difference: str | None = None
    gaps: list[Gap] = field(default_factory=list)
    next: Position | None = None
    """The window that would open now. None if withheld state hides that."""
    over: bool = False
    erased: int = 0
    """How many submissions and public rulings are without their words."""
    too_large: bool = False
    """Whether a turn was played from a state that is too large to replay."""
    rules_version: int = 1
    """The version of the rules that the campaign's players last knew of."""
    earlier_links: int = 0
    """How many links there are up to the last one that needs earlier rules to be replayed."""
    computer_checked: int = 0
    computer_unchecked: int = 0
    """How many times a side was given its orders by another version of the computer player than this release's."""
    rolls: int = 0
    sealed_rolls: int = 0
    """How many of the numbered rolls a report's hash covers."""
    rolls_chain: str = ""

    @property
    def not_replayed(self) -> list[str]:
        return list(map(str, self.gaps))
