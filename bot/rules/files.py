"""Reading the files that people give: bytes as text, and TOML as checked values, with errors that name the entry."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate
from typing import Annotated, Any, TypeVar, cast

import tomli
import tomlkit
import webencodings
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
from bot.rules.toml_errors import STRING_OR_COMMENT, explain

_Model = TypeVar("_Model", bound=BaseModel)
_FENCE = re.compile(r"\s*```\w*\s*")
_PHONE_TYPING = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " ", "−": "-", "–": "-"})
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{limits.FILE_DEPTH}}}")
_LONG_WORD = re.compile(r"(?<![\w-])[\w-]{200}")


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        stated = f"{limit // limits.MIB} MiB" if limit >= limits.MIB else f"{limit // limits.KIB} KiB"
        raise Refusal(f"{name} is too large: the limit is {stated}.")


def not_text(name: str) -> Refusal:
    return Refusal(f"{name} is not UTF-8 text. Save it as plain text in UTF-8 and try again.")


def decode(name: str, data: bytes, limit: int) -> str:
    """Return the text of a file in UTF-8, or in UTF-16 with a byte-order mark."""
    check_size(name, len(data), limit)
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise not_text(name) from None
    if "\0" in text:
        raise not_text(name)
    return text


def read_toml(text: str) -> dict[str, Any]:
    """Parse a TOML file, or refuse it with the line that is wrong and the fix."""
    lines = re.split(r"\r\n|\r|\n", text)
    # Text copied from a chat keeps its code fence. Blanking it leaves the line numbers true.
    written = [number for number, line in enumerate(lines) if line.strip()]
    for number in written[:1] + written[-1:]:
        lines[number] = "" if _FENCE.fullmatch(lines[number]) else lines[number]
    # Phones curl the quotes. Straightening waits for a failure, because a valid file may have them inside a name.
    errors: list[tomli.TOMLDecodeError | None] = []
    for attempt in dict.fromkeys(("\n".join(lines), "\n".join(lines).translate(_PHONE_TYPING))):
        try:
            _check_shape(attempt)
            return tomli.loads(attempt)
        except tomli.TOMLDecodeError as error:
            errors.append(error.with_traceback(None))
        except (RecursionError, ValueError):
            errors.append(None)
    if errors[-1] is None:
        raise Refusal("The file is not valid TOML. A key or a value is nested too deep or is too long.")
    # The attempt that got further stopped at the real fault.
    raise Refusal(explain(max(filter(None, reversed(errors)), key=lambda error: error.pos)))


def _check_shape(text: str) -> None:
    """Bound what the text would parse into. A table costs the parser 1 KB, and a dotted key the square of its parts."""
    bare = STRING_OR_COMMENT.sub(" ", text)
    nesting = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", bare))
    if _LONG_KEY.search(bare) or _LONG_WORD.search(bare) or any(depth > limits.FILE_DEPTH for depth in nesting):
        raise ValueError
    for marks, limit, what in ((".[{", limits.FILE_TABLES, "tables and lists"), ("=,", limits.FILE_VALUES, "values")):
        if sum(map(bare.count, marks)) > limit:
            raise Refusal(f"The file has too many {what}: the limit is {limit:,}.")


def one_row_a_line(rows: Iterable[Mapping[str, Any]]) -> tomlkit.items.Array:
    """Write a list of tables as people do in these files, with one on each line."""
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
    """A model of something in a file, whose lists are checked only as far as their first fault."""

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
        steps[-1] = (
            f"{steps[-1].removesuffix('s')} {quoted(name) if isinstance(name, str) and name.strip() else step + 1}"
        )
    return ", ".join(steps)


def value_of(table: Any, key: str) -> Any:
    """Look up a key, however it is spelt, in a table that has not been checked yet."""
    if not isinstance(table, Mapping):
        return None
    return next((value for typed, value in table.items() if fold(typed) == fold(key)), None)
