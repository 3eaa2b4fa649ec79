"""Messages in the life of a turn."""
