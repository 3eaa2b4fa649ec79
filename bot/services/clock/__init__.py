"""Deadlines, pauses and reminders."""
