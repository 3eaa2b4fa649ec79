"""Dice rolls, as messages."""
