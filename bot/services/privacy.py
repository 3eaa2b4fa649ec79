"""What is stored about a person, and erasing it."""

from bot.services.ledger import Ledger


class Privacy:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
