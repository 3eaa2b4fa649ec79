"""warturn generate markers."""


def markers() -> None:
    raise NotImplementedError
