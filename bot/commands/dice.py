"""warturn roll and warturn odds."""


def roll() -> None:
    raise NotImplementedError


def odds() -> None:
    raise NotImplementedError
