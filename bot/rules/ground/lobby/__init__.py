"""A moderator's changes to a ground war before its start."""
