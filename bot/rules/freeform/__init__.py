"""Any game at all: sealed, simultaneous turns for rules that the bot does not know."""
