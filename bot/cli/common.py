"""The options and the file reading that several subcommands share."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.rules import files, kinds, limits
from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.errors import Refusal

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[str | None, typer.Option(help="Any text. The same seed gives the same rolls.")]


def dice_from(seed: str | None) -> Dice:
    return Dice(secrets.token_bytes(SEED_BYTES) if seed is None else hashlib.sha256(os.fsencode(seed)).digest())


@contextmanager
def trying_to(verb: str, path: Path) -> Iterator[None]:
    """Turn the system's error about a file into a refusal, such as "Cannot read war.toml"."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {verb} {path}: {error.strerror}.") from None


def read_text(path: Path, limit: int) -> str:
    with trying_to("read", path), path.open("rb") as file:
        return files.decode(path.name, file.read(limit + 1), limit)


def read_scenario(given: str) -> str:
    """Return a scenario file's text, or that of the built-in scenario with this name."""
    path = Path(given)
    # Unlike Path.is_file, this does not raise on a name that is too long.
    if os.path.isfile(path) or path.suffix or len(path.parts) > 1:  # noqa: PTH113
        return read_text(path, limits.FILE_BYTES)
    return kinds.built_in_scenario(given)
