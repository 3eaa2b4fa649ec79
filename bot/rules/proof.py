"""The hashes that bind a campaign's record: each side's locked orders, and the chain over all turns."""

import hashlib
import hmac
import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from bot.rules.kind import EVERYONE, Event, Orders


def orders_salt(seed: bytes, side: int) -> str:
    """Drawn from the committed seed, so that the host has no free choice with which to steer the dice."""
    return hmac.digest(seed, f"salt|{side}".encode(), "sha256").hex()


def orders_text(orders: Orders) -> str:
    return "; ".join(sorted(str(order) for order in orders.values()))


def orders_hash(salt: str, text: str) -> str:
    return hashlib.sha256(f"{salt}|{text}".encode()).hexdigest()


def digest(value: Any) -> str:
    """Of any JSON value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def words_digest(words: str) -> str:
    return digest(words)[:32]


def report_digest(salts: Iterable[str], events: Any) -> str:
    """Salted with the sheets' salts, or a short secret order could be guessed from the events that tell of it."""
    return digest([list(salts), events])


def told_digest(events: Iterable[dict[str, Any]]) -> str:
    """Of the part of a report that is for everyone."""
    return digest([event for event in events if event.get("audience") == EVERYONE])


def as_json(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [asdict(event) for event in events]


def submission_digest(salt: str, text: str, reading: Any, sent_at: str) -> str:
    return digest([salt, text, reading, sent_at])


def bundle_digest(salt: str, submissions: list[str]) -> str:
    """One hash for all of a side's submissions, since their number hints at how much it had to order."""
    return digest([salt, submissions])


def chain(previous: str, entry: Any) -> str:
    """The record's hash once `entry` is added to it."""
    return digest([previous, entry])
