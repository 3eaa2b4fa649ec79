"""Saved armies, as messages."""
