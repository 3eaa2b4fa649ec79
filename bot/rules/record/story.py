"""A record as a story. It is told from the export alone, so it can hold no secret that the export does not."""

from dataclasses import dataclass, field

from bot.rules.kind import Event, View
from bot.rules.kinds import KINDS
from bot.rules.record.entries import Resolved, Ruled, Start, Undone, deed, read_entry
from bot.rules.record.file import Record


@dataclass(frozen=True)
class Aside:
    """Something that a person did between two reports."""

    at: str
    deed: str
    words: str | None


@dataclass
class Chapter:
    turn: int
    """0 for the start."""
    at: str
    board: View | None
    events: tuple[Event, ...] = ()
    words: dict[int, tuple[str, ...]] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)
    undone: bool = False
    afterwards: list[Aside] = field(default_factory=list)


def chapters(record: Record) -> list[Chapter]:
    kind, told = KINDS[record.kind], [Chapter(0, "", None)]
    sides: tuple[str, ...] = ()
    for link in record.links:
        entry = read_entry(link.entry)
        shown = link.entry.get("known") if link.state is None else link.state
        state = None if shown is None else kind.load(shown)
        board = None
        if state is not None and isinstance(entry, Start | Resolved):
            board = kind.view(state, None if link.state is None else kind.secrets(state).keeper)
        if state is not None:
            sides = kind.sides(state)
        if isinstance(entry, Start):
            told[0].at = entry.at
            told[0].board = board
        if isinstance(entry, Undone):
            for chapter in told:
                chapter.undone |= chapter.turn == entry.turn
        if isinstance(entry, Resolved) and link.reveal:
            events = link.reveal.report()
            words = {
                sheet.side: kind.words(sheet.by_unit(), [event for event in events if event.side == sheet.side])
                for sheet in link.reveal.sheets
            }
            hashes = {"Seed hash": entry.commitment, "Seed": link.reveal.seed or "withheld", "Record": link.chain}
            told.append(Chapter(entry.turn, entry.at, board, events, words, hashes))
        elif isinstance(entry, Ruled) and entry.side is not None and not sides:
            told[-1].afterwards.append(Aside(entry.at, "sent a private result.", None))
        elif done := deed(entry, sides):
            told[-1].afterwards.append(Aside(entry.at, done, link.words))
    return told
