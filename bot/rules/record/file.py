"""The parts of record.json, and writing it. A value that is None is withheld or erased, and is left out of the file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, GetCoreSchemaHandler, TypeAdapter, ValidationError, model_validator
from pydantic_core import CoreSchema, SchemaValidator, core_schema, to_json

from bot.rules import limits
from bot.rules.files import stop_at_first_fault
from bot.rules.kind import Event, Order
from bot.rules.record.entries import Hash, Moment, SealedTo, Sentence, Strict, Typed
from bot.rules.text import quoted

FORMAT = "warturn-record"
VERSION = 2
"""Version 2 added numbered rolls, secret edits and the formats of states. A record of version 1 reads the same way."""
MOST_BYTES = 100 * limits.MIB

UserId = Annotated[str, Field(pattern=r"^[1-8]?[0-9]{1,18}$")]
"""A Discord id. It is text, because many readers of JSON round a number this long."""
_EVENTS = SchemaValidator(stop_at_first_fault(TypeAdapter(tuple[Event, ...]).core_schema))
MOST_KEYS = 100


class FilePart(Strict):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _few_keys(cls, given: Any) -> Any:
        """Refuse an object with very many keys at once, since each unknown one would cost an error of its own."""
        if isinstance(given, dict) and len(given) > MOST_KEYS:
            raise ValueError("it has too many keys")
        return given


class Given(FilePart):
    unit: str
    verb: str
    targets: list[str]
    words: Sentence

    @property
    def order(self) -> Order:
        return Order(self.unit, self.verb, tuple(self.targets), self.words)


# Not a model, which for the thousands of lines that one message can have would take several times the memory.
NotTaken = Annotated[dict[Literal["line", "reason"], str], Field(min_length=2)]


class Understood(FilePart):
    orders: list[str]
    refused: list[NotTaken]
    words: list[str]


class Message(FilePart):
    """A submission. Once erased, it has no text and no reading."""

    by: UserId | None = None
    proxy: bool
    sent_at: str
    text: Sentence
    reading: Understood | None = None


class Messages(ABC):
    """A side's submissions that stay on disk, and are read one by one."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[Message]: ...

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(
            lambda given, validate: given if isinstance(given, cls) else validate(given),
            handler.generate_schema(list[Message]),
        )


class SideOrders(FilePart):
    side: int
    salt: str
    orders: Annotated[list[Given], Field(max_length=limits.ELEMENTS)]
    submissions: Messages
    bundled: list[Hash] | None = None
    """The hashes of its submissions, if the entry has only their bundle."""

    def by_unit(self) -> dict[str, Order]:
        return {given.unit: given.order for given in self.orders}


class Reveal(FilePart):
    """What was published when a window closed. A side whose orders are withheld has no sheet."""

    seed: str | None = None
    sheets: list[SideOrders]
    events: list[dict[str, Any]]

    def report(self) -> tuple[Event, ...]:
        return tuple(_EVENTS.validate_python(self.events))


class SecretEdit(FilePart):
    """An edit that was not for everyone, once it has been published."""

    salt: Hash
    edit: Typed
    act: Sentence


class Link(FilePart):
    entry: dict[str, Any]
    chain: str
    by: UserId | None = None
    words: Sentence | None = None
    secret_edit: SecretEdit | None = None
    to: SealedTo | None = None
    reveal: Reveal | None = None
    state: Any = None


class NumberedRoll(FilePart):
    """A roll in the campaign's channel. A private one has no results, and one from up to 0.2.0 has no digest."""

    number: int
    at: Moment
    by: UserId | None = None
    private: bool
    results: list[dict[str, Any]] | None = None
    digest: Hash | None = None


class Settings(FilePart):
    deadline: Annotated[str, Field(max_length=200)]
    time_zone: Annotated[str, Field(max_length=200)]
    grace_seconds: Annotated[int, Field(ge=0, lt=2**31)]
    moderator_resolves: bool
    umpire: bool | None = None
    letters: Annotated[str, Field(pattern="^(direct|held|off)$")] | None = None
    """A record of version 1 has neither of these two."""


class Head(FilePart):
    """All of a record but its links and its numbered rolls."""

    format: str = FORMAT
    version: int = VERSION
    name: Sentence
    kind: str
    chain: str
    settings: Settings
    scenario: dict[str, Any] | None = None


def written(head: Head, links: Iterable[Link], rolls: Iterable[NumberedRoll] | None = None) -> Iterator[bytes]:
    """Yield the file, a little at a time."""
    yield head.model_dump_json(exclude_none=True).encode().removesuffix(b"}") + b',"links":'
    yield from _list(links)
    if rolls is not None:
        yield b',"rolls":'
        yield from _list(rolls)
    yield b"}\n"


def _list(parts: Iterable[FilePart]) -> Iterator[bytes]:
    yield b"["
    for number, part in enumerate(parts):
        yield b"," * bool(number)
        yield from _object(part)
    yield b"]"


def _object(part: FilePart) -> Iterator[bytes]:
    for number, (key, value) in enumerate((key, value) for key, value in part if value is not None):
        yield f'{"," if number else "{"}"{key}":'.encode()
        if key in ("sheets", "submissions"):
            yield from _list(value)
        elif key == "reveal":
            yield from _object(value)
        else:
            yield to_json(value, exclude_none=True)
    yield b"}"


def first_fault(error: ValidationError, *within: str | int) -> str:
    first = error.errors(include_url=False)[0]
    return f"At {quoted('.'.join(map(str, (*within, *first['loc']))))}: {' '.join(first['msg'].split())[:200]}."
