"""The one error that a user is meant to read."""


class Refusal(Exception):
    """A request that is turned down. The message is plain text, and says why."""
