"""Stargrunt marker draws, as messages."""
