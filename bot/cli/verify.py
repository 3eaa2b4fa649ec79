"""The `warturn verify` command, which checks an exported campaign."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import AsJson, trying_to
from bot.rules.errors import Refusal
from bot.rules.record import verify as checking
from bot.rules.record.earlier import earlier_part
from bot.rules.record.file import MOST_BYTES
from bot.rules.record.packing import Named, unpack
from bot.rules.record.reading import Record
from bot.rules.record.verdict import Gap, Position, Verdict
from bot.rules.text import counted

_STATUSES = {"verified": 0, "different": 1, "incomplete": 3}
_MOST_LISTED = 3


def verify(
    file: Annotated[list[Path], typer.Argument(help="record.json from /campaign export, its zip, or all its parts.")],
    as_json: AsJson = False,
    earlier: Annotated[
        Path | None, typer.Option(help="Write the part played under earlier rules to this new file, for their release.")
    ] = None,
) -> None:
    """Check an exported campaign's hashes, and replay it. Exits 1 on a difference, and 3 if some cannot be replayed."""
    with ExitStack() as opened:
        record = unpack([_open(path, opened) for path in file])
        verdict = checking.verify(record)
        if earlier and not verdict.difference:
            _write_earlier(record, verdict, earlier)
    result = "different" if verdict.difference else "incomplete" if verdict.not_replayed else "verified"
    summary = {
        "result": result,
        "difference": verdict.difference,
        "not_replayed": verdict.not_replayed,
        "erased": verdict.erased,
        "computer": {"checked": verdict.computer_checked, "unchecked": verdict.computer_unchecked},
        "rolls": {"count": verdict.rolls, "sealed": verdict.sealed_rolls},
        "turns": [asdict(turn) for turn in verdict.turns],
        "chain": None if verdict.difference else verdict.chain,
    }
    typer.echo(json.dumps(summary) if as_json else "\n".join(map(_printable, _lines(verdict))))
    raise typer.Exit(_STATUSES[result])


def _write_earlier(record: Record, verdict: Verdict, path: Path) -> None:
    if not verdict.earlier_links:
        raise Refusal("No part of that record was played under earlier rules, so I wrote nothing.")
    with trying_to("write", path), path.open("xb") as file:
        file.writelines(earlier_part(record, verdict.earlier_links))


def _open(path: Path, opened: ExitStack) -> Named:
    with trying_to("read", path):
        file = opened.enter_context(path.open("rb"))
        return path.name, file if file.seekable() else file.read(MOST_BYTES + 1)


def _printable(line: str) -> str:
    """Replace control characters, with which a file's text could redraw the terminal and the verdict."""
    return "".join(character if character.isprintable() else "?" for character in line)


def _briefly(gaps: list[Gap]) -> Iterator[str]:
    """Tell each gap in a line, or many with one cause in one line."""
    for why in dict.fromkeys(gap.why for gap in gaps):
        alike = [gap for gap in gaps if gap.why == why]
        if len(alike) > _MOST_LISTED:
            alike = [Gap(f"{len(alike)} parts ({alike[0].what} to {alike[-1].what})", why)]
        yield from map(str, alike)


def _lines(verdict: Verdict) -> Iterator[str]:
    for turn in verdict.turns:
        yield str(Position(turn.turn, turn.step)).capitalize() + (" (undone)" if turn.undone else "")
        yield from (f"  Dice seed hash {turn.seed_hash}", f"  Record         {turn.chain}")
    if verdict.difference:
        yield f"Different. {verdict.difference}"
        return
    yield from ("At the end", f"  Record         {verdict.chain}")
    if verdict.not_replayed:
        yield "Incomplete. I found no difference, but could not replay:"
        yield from (f"  {line}" for line in _briefly(verdict.gaps))
        if verdict.earlier_links:
            yield "To get a file of that part which the earlier release reads, add --earlier FILE."
    else:
        yield f"Verified: {counted(len(verdict.turns), 'report')} replayed, and every hash matches."
    if verdict.computer_checked:
        yield f"I made {counted(verdict.computer_checked, 'set')} of the computer's orders again, and they match."
    if verdict.computer_unchecked:
        sets = counted(verdict.computer_unchecked, "set")
        yield f"Another version of the computer gave {sets} of orders. I replayed them, but cannot make them again."
    if verdict.rolls:
        sealed = f"The reports' hashes cover {verdict.sealed_rolls:,} of them."
        yield f"It has {counted(verdict.rolls, 'numbered roll')}, with no number missing. {sealed}"
    if verdict.erased:
        yield f"The words of {counted(verdict.erased, 'message')} are erased. No roll or result depends on them."
    yield "Compare these hashes with the ones that were posted in the channel."
