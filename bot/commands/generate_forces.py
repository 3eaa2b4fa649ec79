"""warturn generate army, and officer."""


def army() -> None:
    raise NotImplementedError


def officer() -> None:
    raise NotImplementedError
