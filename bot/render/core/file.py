"""A file to attach to a message."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    description: str | None = None
    stored: tuple[int, int] | None = None
    """The id and size of a stored file, which is read only as it is sent. Until then, `name` is just a label."""

    @property
    def size(self) -> int:
        return self.stored[1] if self.stored else len(self.data)
