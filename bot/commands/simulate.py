"""warturn simulate."""


def simulate() -> None:
    raise NotImplementedError
