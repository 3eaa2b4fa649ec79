"""Saved armies."""

from bot.services.ledger import Ledger


class Armies:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
