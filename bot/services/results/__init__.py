"""Battles and missions that people settle at their own table."""
