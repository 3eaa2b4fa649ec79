"""A turn's life: opening, locking and resolving it, and a moderator's corrections."""
