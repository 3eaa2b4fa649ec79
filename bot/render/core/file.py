"""A file to attach to a message."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    description: str | None = None
