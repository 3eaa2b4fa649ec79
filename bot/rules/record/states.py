"""What an entry says of a state: its hash and, if it is withheld, as much of it as the public knows."""

from typing import Any

from bot.rules import proof
from bot.rules.kind import Kind


def is_withheld(kind: Kind[Any], state: Any) -> bool:
    return kind.situation(state).secrets.until_the_end or kind.known(state, None) != state


def public_part(kind: Kind[Any], state: Any) -> dict[str, Any]:
    """It is in the entry itself, so that the chain seals it and no later version has to work it out again."""
    return {"known": kind.form.dump(kind.known(state, None))} if is_withheld(kind, state) else {}


def state_fields(kind: Kind[Any], state: Any) -> dict[str, Any]:
    return {"state": proof.digest(kind.form.dump(state)), **public_part(kind, state)}
