"""Keeping a campaign going as its server changes."""

from bot.services.ledger import Ledger


class Care:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
