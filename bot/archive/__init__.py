"""The worker's half of an export and an import. To the bot, a record is only bytes and rows of finished text."""
