"""Dice rolls."""

from bot.services.ledger import Ledger


class Rolls:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
