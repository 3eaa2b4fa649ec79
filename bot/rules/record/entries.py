"""What each type of chained entry holds. The hash is of the entry as written, so these only read it."""

import json
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from bot.rules import limits
from bot.rules.files import Untrusted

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
    state: Hash
    known: Any = None
    """What the public knows of a state that is withheld."""


class Act(Dated):
    type: Literal["act"]
    act: Sentence
    turn: Count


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


class Resolved(Stated):
    type: Literal["window"]
    turn: Count
    step: Count
    closing: Literal["all in", "deadline", "moderator"]
    replay: bool
    rules_version: Count
    commitment: Hash
    orders: list[Sealed]
    events: Hash
    told: Hash | None = None
    """Of the public events alone, where the state is withheld."""


class Typed(Strict):
    target: Sentence
    field: Sentence
    value: Sentence


class Edited(Stated):
    type: Literal["edit"]
    edit: Typed
    act: Sentence
    rules_version: Count


class Undone(Stated):
    type: Literal["undo"]
    turn: Count
    replay: bool
    discarded: Hash | None


class Ruled(Dated):
    type: Literal["ruling"]
    turn: Count
    side: Side | None
    words: Hash


class Imported(Stated):
    type: Literal["import"]
    turn: Count
    step: Count


Entry = Act | Start | Resolved | Edited | Undone | Ruled | Imported
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])


def read_entry(written: dict[str, Any]) -> Entry:
    return _ENTRY.validate_python(written)


def deeds_in(stored: list[str], sides: tuple[str, ...]) -> list[str | None]:
    """Give the `deed` of each entry, from its JSON."""
    return [deed(read_entry(json.loads(entry)), sides) for entry in stored]


def deed(entry: Entry, sides: tuple[str, ...]) -> str | None:
    """What was done, in words that can follow the name of whoever did it. None for a turn that closed by itself."""
    match entry:
        case Act():
            return entry.act
        case Start():
            return "started the campaign."
        case Edited():
            return f"made a change: {entry.act}"
        case Undone():
            how = "replay it with the same orders and dice" if entry.replay else "play it again with new dice"
            return f"undid turn {entry.turn}, to {how}."
        case Ruled():
            return "posted a ruling." if entry.side is None else f"sent {sides[entry.side]} a private result."
        case Imported():
            return f"imported the campaign, at turn {entry.turn}."
        case Resolved():
            return f"resolved turn {entry.turn}." if entry.closing == "moderator" and not entry.replay else None
