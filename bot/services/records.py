"""A campaign's record: reading, exporting and importing it."""

from bot.services.ledger import Ledger


class Records:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
