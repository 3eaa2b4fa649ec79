"""What an entry says of a state: its hash and, if it is withheld, as much of it as the public knows."""

from typing import Any

from bot.rules import proof
from bot.rules.kind import Kind


def is_withheld(kind: Kind[Any], state: Any) -> bool:
    """Say whether a state must stay out of exports until the campaign's secrets are published."""
    return kind.situation(state).secrets.until_the_end or kind.known(state, None) != state


def public_part(kind: Kind[Any], state: Any) -> dict[str, Any]:
    """Give what the public knows of a withheld state. It goes in the entry itself, so that the chain seals it."""
    return {"known": kind.form.dump(kind.known(state, None))} if is_withheld(kind, state) else {}


def state_fields(kind: Kind[Any], state: Any, written: Any) -> dict[str, Any]:
    """Give an entry's fields for a state. The hash is of `written`, the stored JSON, whose format may be an old one."""
    return {"state": proof.digest(written), "rules_version": kind.rules_version, **public_part(kind, state)}
