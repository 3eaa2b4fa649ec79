"""The limits that a state must meet before any rule runs on it, if it comes from a file or an edit."""

import json
from collections.abc import Iterable
from typing import Any

from bot.rules import limits
from bot.rules.bounds import Unplayable, at_most, require, require_clean_names
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import Change, Edit, Kind
from bot.rules.optional import Editable
from bot.rules.record.states import is_withheld

MOST_STATE_BYTES = 4 * limits.MIB


def load_state(kind: Kind[Any], stored: Any) -> Any:
    """Load a state from a file, and refuse one that is past the limits or that play could never reach."""
    check_size("It", len(json.dumps(stored)), MOST_STATE_BYTES)
    state = kind.form.load(stored)
    sides = kind.situation(state).sides
    at_most(len(sides), limits.SIDES, "sides")
    require(len(set(sides)) == len(sides) > 1, "It needs two sides or more, with different names.")
    require_clean_names((kind.situation(state).title, *sides))
    kind.form.check(state)
    return state


def load_past_state(kind: Kind[Any], stored: Any) -> tuple[Any, bool]:
    """Return the state, and whether a turn can be played from it. Edits in old records went past that, and back."""
    try:
        return load_state(kind, stored), True
    except Unplayable:
        return kind.form.load(stored), False


def edit_within_limits(kind: Editable[Any], state: Any, edit: Edit, earlier: Iterable[Edit]) -> Change[Any]:
    """Make a new edit, unless an import would refuse what it leaves. `earlier` is the campaign's edits so far.

    A replay calls `kind.edit` alone, since an edit that was once accepted must stay so.
    """
    change = kind.edit(state, edit)
    after = change.state
    kind.check_allowance(state, after, edit, earlier)
    # Checking a state with secrets would tell the moderator about them.
    if not is_withheld(kind, after):
        try:
            load_state(kind, kind.form.dump(after))
        except Refusal as refusal:
            raise Refusal(f"That would take the campaign past a limit, so I changed nothing. {refusal}") from None
    return change
