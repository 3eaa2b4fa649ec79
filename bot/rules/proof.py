"""The hashes that bind a campaign's record: each side's locked orders, and the chain over all turns."""

import hashlib
import hmac
import json
from collections.abc import Iterable
from typing import Any

from bot.rules.kind import EVERYONE, Orders


def orders_salt(seed: bytes, side: int) -> str:
    """Draw a side's salt from the committed seed, so that the host has no free choice with which to steer the dice."""
    return hmac.digest(seed, f"salt|{side}".encode(), "sha256").hex()


def orders_text(orders: Orders) -> str:
    return "; ".join(sorted(str(order) for order in orders.values()))


def orders_hash(salt: str, text: str) -> str:
    return hashlib.sha256(f"{salt}|{text}".encode()).hexdigest()


def digest(value: Any) -> str:
    """Hash any JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def words_digest(words: str) -> str:
    return digest(words)[:32]


def report_digest(salts: Iterable[str], events: Any) -> str:
    """Hash a report with the sheets' salts, without which a short secret order could be guessed from the hash."""
    return digest([list(salts), events])


def told_digest(events: Iterable[dict[str, Any]]) -> str:
    """Hash the part of a report that is for everyone."""
    return digest([event for event in events if event.get("audience") == EVERYONE])


def submission_digest(salt: str, text: str, reading: Any, sent_at: str) -> str:
    return digest([salt, text, reading, sent_at])


def bundle_digest(salt: str, submissions: list[str]) -> str:
    """Make one hash of all of a side's submissions, since their number hints at how much it had to order."""
    return digest([salt, submissions])


def roll_digest(results: Iterable[dict[str, Any]]) -> str:
    """Hash the dice of a numbered roll. Its labels and notes are left out, so that they can be erased."""
    return digest([[result["reading"], result["throws"]] for result in results])


def rolls_chain(previous: str, number: int, at: str, private: bool, dice: str) -> str:
    """Return the hash of a campaign's numbered rolls once this one, whose digest is `dice`, is added."""
    return chain(previous, [number, at, private, dice])


def chain(previous: str, entry: Any) -> str:
    """Return the record's hash once `entry` is added to it."""
    return digest([previous, entry])
