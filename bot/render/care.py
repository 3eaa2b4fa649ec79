"""Keeping a campaign going as its server changes, as messages."""
