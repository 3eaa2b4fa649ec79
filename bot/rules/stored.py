"""The form in which a kind's states are stored."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

State = TypeVar("State")


class StoredForm(Generic[State]):
    """Turns a state into JSON values and back.

    `tidy` restores what JSON does not keep, such as the order of keys. `check` refuses a state from a file that is
    past the limits, or that play could never reach.
    """

    def __init__(
        self,
        shape: type[State],
        check: Callable[[State], None] = lambda state: None,
        tidy: Callable[[State], State] = lambda state: state,
    ) -> None:
        self.adapter, self.check, self._tidy = TypeAdapter(shape), check, tidy

    def dump(self, state: State) -> Any:
        return self.adapter.dump_python(state, mode="json")

    def load(self, stored: Any) -> State:
        return self._tidy(self.adapter.validate_python(stored))
