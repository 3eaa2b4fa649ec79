"""record.json. A value that is None, and so left out of the file, is withheld or erased."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from bot.rules import files, limits
from bot.rules.errors import Refusal
from bot.rules.kind import Event, Order
from bot.rules.kinds import KINDS
from bot.rules.record.entries import Hash, Sentence, Strict
from bot.rules.text import quoted

FORMAT = "warturn-record"
VERSION = 1
MOST_BYTES = 100 * limits.MIB

UserId = Annotated[str, Field(pattern=r"^[1-8]?[0-9]{1,18}$")]
"""As text, because many readers of JSON round a number this long."""
_EVENTS = TypeAdapter(tuple[Event, ...])


class Part(Strict):
    model_config = ConfigDict(extra="forbid")


class Given(Part):
    unit: str
    verb: str
    targets: list[str]
    words: Sentence

    @property
    def order(self) -> Order:
        return Order(self.unit, self.verb, tuple(self.targets), self.words)


class NotTaken(Part):
    line: str
    reason: str


class Understood(Part):
    orders: list[str]
    refused: list[NotTaken]
    words: list[str]


class Message(Part):
    """A submission. Once erased, it has no text and no reading."""

    by: UserId | None = None
    proxy: bool
    sent_at: str
    text: Sentence
    reading: Understood | None = None


class Sheet(Part):
    side: int
    salt: str
    orders: Annotated[list[Given], Field(max_length=2 * limits.UNITS)]
    submissions: list[Message]
    bundled: list[Hash] | None = None
    """The hashes of its submissions, if the entry has only their bundle."""

    def by_unit(self) -> dict[str, Order]:
        return {given.unit: given.order for given in self.orders}


class Reveal(Part):
    """What was published when a window closed. A side whose orders are withheld has no sheet."""

    seed: str | None = None
    sheets: list[Sheet]
    events: list[dict[str, Any]]

    def report(self) -> tuple[Event, ...]:
        return _EVENTS.validate_python(self.events)


class Link(Part):
    entry: dict[str, Any]
    chain: str
    by: UserId | None = None
    words: Sentence | None = None
    reveal: Reveal | None = None
    state: Any = None


class Settings(Part):
    deadline: Annotated[str, Field(max_length=200)]
    time_zone: Annotated[str, Field(max_length=200)]
    grace_seconds: Annotated[int, Field(ge=0, lt=2**31)]
    moderator_resolves: bool


class Record(Part):
    format: str = FORMAT
    version: int = VERSION
    name: str
    kind: str
    chain: str
    settings: Settings
    scenario: dict[str, Any] | None = None
    links: list[Link]

    def erasures(self) -> int:
        """How many submissions and public rulings are without their words."""
        sheets = [sheet for link in self.links if link.reveal for sheet in link.reveal.sheets]
        rulings = [link for link in self.links if link.entry.get("type") == "ruling" and link.entry.get("side") is None]
        sent = [message for sheet in sheets for message in sheet.submissions]
        return sum(message.reading is None for message in sent) + sum(link.words is None for link in rulings)


def write_record(record: Record) -> bytes:
    return record.model_dump_json(exclude_none=True).encode() + b"\n"


def read_record(name: str, data: bytes) -> Record:
    text = files.decode(name, data, MOST_BYTES)
    not_one = f"{name} is not a campaign's record"
    try:
        written = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"{not_one}: it is not JSON ({error}). Use the record.json from /campaign export.") from None
    if not isinstance(written, dict) or written.get("format") != FORMAT:
        raise Refusal(f"{not_one}. Use the record.json from /campaign export.")
    version = written.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(f"{name} is from a newer Warturn: its format is version {version}, and I read {VERSION}.")
    if version != VERSION:
        raise Refusal(f"{not_one}: it has no version that I know.")
    try:
        record = Record.model_validate(written)
    except ValidationError as error:
        raise Refusal(f"{name} is damaged. {first_fault(error)}") from None
    if record.kind not in KINDS:
        raise Refusal(f"{name} is of a {quoted(record.kind)} campaign, which this version of Warturn does not have.")
    return record


def first_fault(error: ValidationError) -> str:
    first = error.errors(include_url=False)[0]
    return f"At {quoted('.'.join(map(str, first['loc'])))}: {' '.join(first['msg'].split())[:200]}."
