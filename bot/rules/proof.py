"""The hashes that bind a campaign's record: each side's locked orders, and the chain over all turns."""

import hashlib
import hmac
import json
from typing import Any

from bot.rules.kind import Orders


def orders_salt(seed: bytes, side: int) -> str:
    """Drawn from the committed seed, so that the host has no free choice with which to steer the dice."""
    return hmac.digest(seed, f"salt|{side}".encode(), "sha256").hex()


def orders_text(orders: Orders) -> str:
    return "; ".join(sorted(str(order) for order in orders.values()))


def orders_hash(salt: str, text: str) -> str:
    return hashlib.sha256(f"{salt}|{text}".encode()).hexdigest()


def chain(previous: str, entry: Any) -> str:
    """The record's hash once `entry`, any JSON value, is added to it."""
    canonical = json.dumps(entry, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(f"{previous}|{canonical}".encode()).hexdigest()
