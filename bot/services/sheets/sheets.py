"""Showing the sheets, and changing them."""

from bot.services.core.transactions import Transactions


class Sheets:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
