"""Freeform campaigns: sealed, simultaneous turns for any game whose rules the bot does not know."""
