"""Stargrunt marker draws."""

from bot.services.ledger import Ledger


class Markers:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
