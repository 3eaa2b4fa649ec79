"""A file's states were made by nobody knows whom, so they meet the limits before any rule runs on them."""

import json
from typing import Any

from bot.rules import limits
from bot.rules.bounds import at_most, require, require_clean_names
from bot.rules.files import check_size
from bot.rules.kind import Kind

_STATE_BYTES = 4 * limits.MIB


def load_state(kind: Kind[Any], stored: Any) -> Any:
    check_size("It", len(json.dumps(stored)), _STATE_BYTES)
    state = kind.load(stored)
    sides = kind.sides(state)
    at_most(len(sides), limits.SIDES, "sides")
    require(len(set(sides)) == len(sides) > 1, "It needs two sides or more, with different names.")
    require_clean_names((kind.title(state), *sides))
    kind.check_state(state)
    return state
