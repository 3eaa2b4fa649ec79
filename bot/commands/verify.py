"""warturn verify."""


def verify() -> None:
    raise NotImplementedError
