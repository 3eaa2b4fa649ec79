"""The form in which a kind's states are stored, and the upgrades that bring older ones up to it."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator, to_json

from bot.rules.errors import Refusal
from bot.rules.files import stop_at_first_fault
from bot.rules.text import quoted

State = TypeVar("State")
Upgrade = Callable[[dict[str, Any]], None]
"""Changes a state's JSON, in place, from one format to the next. It also gets states as a viewer knows them."""


class NewerFormat(Refusal):
    """The state was stored by a later release."""


def format_of(stored: Any) -> int:
    """Return the number of a stored state's format. Releases up to 0.2.0 wrote none, and theirs is 1."""
    number = stored.get("format", 1) if isinstance(stored, dict) else None
    if type(number) is not int or number < 1:
        raise Refusal("It has no format that I know.")
    return number


class StoredForm(Generic[State]):
    """Turns a state into JSON values and back.

    `tidy` restores what JSON does not keep, such as the order of keys. `check` refuses a state from a file that is
    past the limits, or that play could never reach. Any change to the keys of a state, or to what they mean, adds a
    function to the end of `upgrades`, and that raises the format. Nothing else may know an old format.
    """

    def __init__(
        self,
        shape: type[State],
        check: Callable[[State], None] = lambda state: None,
        tidy: Callable[[State], State] = lambda state: state,
        upgrades: Sequence[Upgrade] = (),
    ) -> None:
        self._adapter, self.check, self.tidy, self.upgrades = TypeAdapter(shape), check, tidy, tuple(upgrades)

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def _validator(self) -> SchemaValidator:
        """Make a validator that stops early. The usual one would keep an error for each of a million faults."""
        return SchemaValidator(stop_at_first_fault(self._adapter.core_schema))

    def dump(self, state: State) -> dict[str, Any]:
        return {"format": self.format, **self._adapter.dump_python(state, mode="json")}

    def upgraded(self, stored: Any) -> dict[str, Any]:
        """Return stored JSON in today's format. What was given is left as it is, since a hash may be of it."""
        number = format_of(stored)
        if number > self.format:
            raise NewerFormat(
                f"That campaign is from a newer Warturn: its state has format {number}, and I read up to {self.format}."
            )
        if number < self.format:
            stored = json.loads(json.dumps(stored))
            try:
                for upgrade in self.upgrades[number - 1 :]:
                    upgrade(stored)
            except (AttributeError, KeyError, TypeError):
                raise Refusal(f"The state does not have the shape of its format, which is {number}.") from None
        return {**stored, "format": self.format}

    def write(self, dumped: dict[str, Any]) -> str:
        """Turn what `dump` gave into the text that the database keeps."""
        return to_json(dumped, ensure_ascii=True).decode()

    def read(self, text: str) -> State:
        """Read a state from the database. One that `write` wrote in today's format needs no upgrade and no checks."""
        if text.startswith(f'{{"format":{self.format},'):
            return self.tidy(self._validator.validate_json(text))
        return self.load(json.loads(text))

    def load(self, stored: Any) -> State:
        """Read stored JSON of this format or an older one. A key that the state has no place for is refused."""
        given = self.upgraded(stored)
        state: State = self._validator.validate_python({key: given[key] for key in given if key != "format"})
        # Pydantic can forbid unknown keys, but then keeps an error for each of them, however many a file has.
        if path := _unknown_key(given, self.dump(state)):
            raise Refusal(f"The state has a key that I do not know, {quoted('.'.join(map(str, path)))}.")
        return self.tidy(state)


def _unknown_key(given: Any, kept: Any) -> tuple[str | int, ...]:
    """Return the path to the first key that was lost in loading, or an empty path if none was."""
    if given == kept or not isinstance(given, dict | list):
        return ()
    places = set(kept) if isinstance(kept, dict) else range(len(kept) if isinstance(kept, list) else 0)
    for key, value in given.items() if isinstance(given, dict) else enumerate(given):
        if key not in places:
            return (key,)
        if path := _unknown_key(value, kept[key]):
            return (key, *path)
    return ()
