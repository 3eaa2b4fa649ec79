"""What each type of chained entry holds. The hash is of the entry as written, so these only read it."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, TypeAdapter, model_validator

from bot.rules import limits
from bot.rules.files import Untrusted
from bot.rules.text import listed, names_of

Side = Annotated[int, Field(ge=0, lt=limits.SIDES)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Moment = Annotated[str, Field(pattern=r"^2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{6})?\+00:00$")]
Sentence = Annotated[str, Field(max_length=limits.ORDERS_BYTES)]


class Strict(Untrusted):
    model_config = ConfigDict(frozen=True, strict=True, hide_input_in_errors=True)


class Dated(Strict):
    at: Moment


class Stated(Dated):
    """An entry that names the state after it."""

    state: Hash
    rules_version: Count = 1
    """The version of the rules that made the entry. Releases up to 0.2.0 wrote it only for windows and edits."""
    known: Any = None
    """What the public knows of a state that is withheld."""


class Act(Dated):
    type: Literal["act"]
    act: Sentence
    turn: Count
    rules_version: Count | None = None
    """The new version, if the act is that the rules changed."""
    seed: Hash | None = None
    """A seed whose turn was never played, if the act is to publish it."""


class Start(Stated):
    type: Literal["start"]
    kind: str
    scenario: Hash


class Sealed(Strict):
    side: Side
    hash: Hash
    submissions: list[Hash]
    bundle: Hash | None = None
    """Stands for the submissions of a side that keeps secrets until the end."""
    computer: Count | None = None
    """The version of the computer player, if it gave these orders."""


class Resolved(Stated):
    type: Literal["window"]
    turn: Count
    step: Count
    closing: Literal["all in", "deadline", "moderator"]
    replay: bool
    commitment: Hash
    orders: list[Sealed]
    events: Hash
    told: Hash | None = None
    """The hash of the public events alone, where the state or another event is withheld."""
    rolls: Hash | None = None
    """The hash of the campaign's numbered rolls so far."""


class Typed(Strict):
    target: Sentence
    field: Sentence
    value: Sentence


class Edited(Stated):
    """An edit as it was typed and told, or only the hash of those if it is not for everyone."""

    type: Literal["edit"]
    edit: Typed | None = None
    act: Sentence | None = None
    secret: Hash | None = None

    @model_validator(mode="after")
    def _public_or_secret(self) -> Self:
        if not (self.edit is None) == (self.act is None) == (self.secret is not None):
            raise ValueError("an edit is either public or secret")
        return self


class Undone(Stated):
    type: Literal["undo"]
    turn: Count
    replay: bool
    discarded: Hash | None
    new_results: bool = False
    """Whether the replay stops at the table, so that its battles are settled again."""


class RulingDice(Strict):
    commitment: Hash
    """The hash of the seed that the key is from."""
    key: Hash
    dice: Annotated[list[Sentence], Field(max_length=limits.ROLLS)]
    rolls: Annotated[list[Sentence], Field(max_length=limits.ROLLS)]


class SealedTo(Strict):
    """Whom an umpire's private result was for."""

    salt: Hash
    sides: Annotated[list[Side], Field(min_length=1, max_length=limits.SIDES)]
    map: bool


class Ruled(Dated):
    type: Literal["ruling"]
    turn: Count
    side: Side | None
    words: Hash
    others: Annotated[list[Side], Field(max_length=limits.SIDES)] | None = None
    """The further sides that a private result went to."""
    sealed: Hash | None = None
    """The hash of a `SealedTo`, in place of the sides."""
    map: bool = False
    """Whether it is only a new map."""
    dice: RulingDice | None = None

    @property
    def is_public(self) -> bool:
        return self.side is None and self.sealed is None

    @property
    def sides(self) -> list[int]:
        return [] if self.side is None else [self.side, *(self.others or ())]


class Imported(Stated):
    type: Literal["import"]
    turn: Count
    step: Count


Entry = Act | Start | Resolved | Edited | Undone | Ruled | Imported
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])


def read_entry(written: dict[str, Any]) -> Entry:
    return _ENTRY.validate_python(written)


def deeds_in(stored: list[tuple[str, str | None]], sides: tuple[str, ...]) -> list[str | None]:
    """Give the `deed` of each entry, from its JSON and that of what it seals, if the reader may know of that."""
    deeds = []
    for entry, sealed in stored:
        secret = json.loads(sealed or "{}")
        to = SealedTo(**secret["to"]) if secret.get("to") else None
        deeds.append(deed(read_entry(json.loads(entry)), sides, secret.get("act"), to))
    return deeds


def _ruled(entry: Ruled, names: tuple[str, ...], to: SealedTo | None) -> str | None:
    if entry.is_public:
        rolled = f", and rolled {', '.join(entry.dice.rolls)}" if entry.dice else ""
        return "set the map." if entry.map else f"posted a ruling{rolled}."
    told = to or entry
    if not told.sides:
        return None
    return f"sent {listed(names_of(told.sides, names))} a private {'map' if told.map else 'result'}."


def deed(entry: Entry, sides: tuple[str, ...], secret_act: str | None = None, to: SealedTo | None = None) -> str | None:
    """Say what was done, in words that can follow its doer's name. Return None if there is nothing to tell."""
    match entry:
        case Act():
            return entry.act
        case Start():
            return "started the campaign."
        case Edited():
            if entry.secret:
                return f"made a secret change: {secret_act}" if secret_act else "made a secret change."
            return f"made a change: {entry.act}"
        case Undone():
            how = "replay it with the same orders and dice" if entry.replay else "play it again with new dice"
            how = "settle its battles again" if entry.new_results else how
            return f"undid turn {entry.turn}, to {how}."
        case Ruled():
            return _ruled(entry, sides, to)
        case Imported():
            return f"imported the campaign, at turn {entry.turn}."
        case Resolved():
            return f"resolved turn {entry.turn}." if entry.closing == "moderator" and not entry.replay else None
