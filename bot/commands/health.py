"""warturn health."""


def health() -> None:
    raise NotImplementedError
