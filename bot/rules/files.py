"""Files that people upload: bytes to text, and TOML to checked values with errors that name the entry."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate
from typing import Annotated, Any, TypeVar, cast

import tomlkit
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import choose, clean_name, fold, nearest, quoted

_Model = TypeVar("_Model", bound=BaseModel)
_FENCE = re.compile(r"\s*```\w*\s*")
_PHONE_TYPING = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " ", "−": "-", "–": "-"})
# An unclosed string matches too, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{limits.FILE_DEPTH}}}")
_LONG_WORD = re.compile(r"(?<![\w-])[\w-]{200}")


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        stated = f"{limit // limits.MIB} MiB" if limit >= limits.MIB else f"{limit // limits.KIB} KiB"
        raise Refusal(f"{name} is too large: the limit is {stated}.")


def decode(name: str, data: bytes, limit: int) -> str:
    check_size(name, len(data), limit)
    not_text = Refusal(f"{name} is not UTF-8 text. Save it as plain text in UTF-8 and try again.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text


def read_toml(text: str) -> dict[str, Any]:
    lines = re.split(r"\r\n|\r|\n", text)
    # Text copied from a chat keeps its code fence. Blanking it leaves the line numbers true.
    written = [number for number, line in enumerate(lines) if line.strip()]
    for number in written[:1] + written[-1:]:
        lines[number] = "" if _FENCE.fullmatch(lines[number]) else lines[number]
    # Phones curl the quotes. Straightening waits for a failure, because a valid file may have them inside a name.
    for attempt in ("\n".join(lines), "\n".join(lines).translate(_PHONE_TYPING)):
        try:
            _check_shape(attempt)
            return tomllib.loads(attempt)
        except tomllib.TOMLDecodeError as error:
            cause = str(error)
        except (RecursionError, ValueError):
            cause = "A key or a value is nested too deep or is too long"
    line = re.search(r"\(at line (\d+), column \d+\)$", cause)
    shown = f": {quoted(lines[int(line[1]) - 1])}" if line else "."
    raise Refusal(f"The file is not valid TOML. {cause}{shown}")


def _check_shape(text: str) -> None:
    """Bound what the text would parse into. A table costs the parser 1 KB, and a dotted key the square of its parts."""
    bare = _STRING_OR_COMMENT.sub(" ", text)
    nesting = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", bare))
    if _LONG_KEY.search(bare) or _LONG_WORD.search(bare) or any(depth > limits.FILE_DEPTH for depth in nesting):
        raise ValueError
    for marks, limit, what in ((".[{", limits.FILE_TABLES, "tables and lists"), ("=,", limits.FILE_VALUES, "values")):
        if sum(map(bare.count, marks)) > limit:
            raise Refusal(f"The file has too many {what}: the limit is {limit:,}.")


def one_row_a_line(rows: Iterable[Mapping[str, Any]]) -> tomlkit.items.Array:
    """A list of tables, written as people write them in these files."""
    lines = tomlkit.array()
    for row in rows:
        line = tomlkit.inline_table()
        line.update(row)
        lines.append(line)
    return lines.multiline(multiline=True)


@contextmanager
def entry(where: str) -> Iterator[None]:
    """Put the name of an entry in front of any refusal about it."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def _as_cause(check: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        try:
            return check(value)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return checked


def one_of(what: str, *names: str) -> BeforeValidator:
    return BeforeValidator(_as_cause(lambda typed: choose(str(typed), names, what)))


def _not_true_or_false(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("This needs a number.")
    return value


Name = Annotated[str, AfterValidator(_as_cause(clean_name))]
Number = Annotated[int, BeforeValidator(_not_true_or_false)]


def stop_at_first_fault(schema: Any) -> Any:
    """Make the lists in a pydantic schema stop at one error. Each costs memory, and only the first is ever told."""
    if isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "dict"):
            schema["fail_fast"] = True
        for inner in schema.values():
            stop_at_first_fault(inner)
    elif isinstance(schema, list):
        for inner in schema:
            stop_at_first_fault(inner)
    return schema


class Untrusted(BaseModel):
    """A model of something in a file."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler) -> CoreSchema:
        return cast(CoreSchema, stop_at_first_fault(handler(source)))


class TomlTable(Untrusted):
    """A table in a TOML file. Keys read the same in any case, and an unknown one is never ignored."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        values = {}
        for typed, value in given.items():
            key = fold(typed).replace(" ", "_").replace("armour", "armor")
            if key not in cls.model_fields:
                meant = nearest(key, cls.model_fields)
                hint = f"Did you mean {meant}?" if meant else f"The keys here are {', '.join(cls.model_fields)}."
                raise ValueError(f"{quoted(typed)} is not a key. {hint}")
            if key in values:
                raise ValueError(f"{key} is given twice.")
            values[key] = value
        return values


def validate(model: type[_Model], data: Mapping[str, Any]) -> _Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    match first["type"]:
        case "missing":
            cause = "This is missing."
        case "model_type" | "dict_type":
            cause = "This should be a table, like { key = value }."
        case "tuple_type" | "list_type":
            cause = "This should be a list, in [ ]."
        case "too_long":
            cause = f"The limit is {first['ctx']['max_length']:,}."
        case "too_short":
            cause = f"This needs at least {first['ctx']['min_length']}."
        case "value_error":
            cause = str(first["ctx"]["error"])
        case _:
            cause = f"{first['msg'].replace('Input', 'This')}."
    where = _locate(data, first["loc"])
    raise Refusal(f"{where}: {cause}" if where else cause)


def _locate(value: Any, path: tuple[int | str, ...]) -> str:
    """Turn ("sides", 0, "units", 2) into the names that the author gave those entries."""
    steps: list[str] = []
    for step in path:
        if isinstance(step, str):
            steps.append(step)
            value = value_of(value, step)
            continue
        value = value[step] if isinstance(value, list) and step < len(value) else None
        name = value_of(value, "name")
        steps[-1] = f"{steps[-1].removesuffix('s')} {quoted(name) if isinstance(name, str) else step + 1}"
    return ", ".join(steps)


def value_of(table: Any, key: str) -> Any:
    """A value from a table that has not been checked yet."""
    if not isinstance(table, Mapping):
        return None
    return next((value for typed, value in table.items() if fold(typed) == fold(key)), None)
