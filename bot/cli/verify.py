"""warturn verify."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import AsJson
from bot.rules.errors import Refusal
from bot.rules.record import verify as checking
from bot.rules.record.file import MOST_BYTES
from bot.rules.record.packing import Named, unpack
from bot.rules.text import counted

_STATUSES = {"verified": 0, "different": 1, "incomplete": 3}
_MOST_LISTED = 3


def verify(
    file: Annotated[list[Path], typer.Argument(help="record.json from /campaign export, its zip, or all its parts.")],
    as_json: AsJson = False,
) -> None:
    """Check an exported campaign's hashes, and replay it. Exits 1 on a difference, and 3 if some cannot be replayed."""
    with ExitStack() as opened:
        verdict = checking.verify(unpack([_open(path, opened) for path in file]))
    result = "different" if verdict.difference else "incomplete" if verdict.not_replayed else "verified"
    summary = {
        "result": result,
        "difference": verdict.difference,
        "not_replayed": verdict.not_replayed,
        "erased": verdict.erased,
        "turns": [asdict(turn) for turn in verdict.turns],
        "chain": None if verdict.difference else verdict.chain,
    }
    typer.echo(json.dumps(summary) if as_json else "\n".join(map(_printable, _lines(verdict))))
    raise typer.Exit(_STATUSES[result])


def _open(path: Path, opened: ExitStack) -> Named:
    try:
        file = opened.enter_context(path.open("rb"))
        return path.name, file if file.seekable() else file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def _printable(line: str) -> str:
    """A file's text must not be able to redraw the terminal, and with it the verdict."""
    return "".join(character if character.isprintable() else "?" for character in line)


def _briefly(gaps: list[checking.Gap]) -> Iterator[str]:
    """Many parts with one cause share a line."""
    for why in dict.fromkeys(gap.why for gap in gaps):
        alike = [gap for gap in gaps if gap.why == why]
        if len(alike) > _MOST_LISTED:
            alike = [checking.Gap(f"{len(alike)} parts ({alike[0].what} to {alike[-1].what})", why)]
        yield from map(str, alike)


def _lines(verdict: checking.Verdict) -> Iterator[str]:
    for turn in verdict.turns:
        yield str(checking.Position(turn.turn, turn.step)).capitalize() + (" (undone)" if turn.undone else "")
        yield from (f"  Dice seed hash {turn.seed_hash}", f"  Record         {turn.chain}")
    if verdict.difference:
        yield f"Different. {verdict.difference}"
        return
    yield from ("At the end", f"  Record         {verdict.chain}")
    if verdict.not_replayed:
        yield "Incomplete. I found no difference, but could not replay:"
        yield from (f"  {line}" for line in _briefly(verdict.gaps))
    else:
        yield f"Verified: {counted(len(verdict.turns), 'report')} replayed, and every hash matches."
    if verdict.erased:
        yield f"The words of {counted(verdict.erased, 'message')} are erased. No roll or result depends on them."
    yield "Compare these hashes with the ones that were posted in the channel."
