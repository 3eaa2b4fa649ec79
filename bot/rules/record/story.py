"""A record as a story. It is told from the export alone, so it can hold no secret that the export does not."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.rules.kind import Event, View
from bot.rules.kinds import KINDS
from bot.rules.reading.enclosures import without_seals
from bot.rules.reading.styles import style_of
from bot.rules.record.entries import Resolved, Ruled, Start, Undone, deed, read_entry
from bot.rules.record.file import Link, SideOrders
from bot.rules.record.steps import Shelf
from bot.rules.text import headline, names_of

# An export names nobody, and an act is stored without its doer's role, so the role is told from its first words.
_DOERS = {
    "A moderator": ("took back an invitation",),
    "A player": ("plays ", "now plays ", "no longer plays ", "left ", "took ", "agreed to ", "refused "),
    "Someone": ("gave ", "confirmed ", "fielded ", "asked to ", "accepted ", "declined ", "manages "),
}


def with_subject(done: str) -> str:
    """Make a deed a whole sentence. One that starts with a capital is one already."""
    if not done[:1].islower():
        return done
    doer = next((doer for doer, verbs in _DOERS.items() if done.startswith(verbs)), "A moderator")
    return f"{doer} {done}"


@dataclass(frozen=True)
class Aside:
    """Something that a person did between two reports."""

    at: str
    deed: str
    words: str | None
    picture: bytes | None = None


@dataclass
class Chapter:
    turn: int
    """The turn that it tells of, or 0 for the start."""
    at: str
    board: View | None
    events: tuple[Event, ...] = ()
    words: dict[int, tuple[str, ...]] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)
    undone: bool = False


class Story:
    """Takes a record's links in order, and then gives its chapters, each followed by its asides."""

    def __init__(self, kind: str) -> None:
        self.chapters = 0
        self._kind, self._shelf = KINDS[kind], Shelf[Chapter | Aside]()
        self._places: list[int] = []
        self._sides: tuple[str, ...] = ()
        self._undone_before: dict[int, int] = {}
        """For each turn, how much had been told when it was last undone."""
        self._latest: dict[int, int] = {}
        """For each turn, the place on the shelf of its latest chapter."""
        self._headlines: dict[int, str] = {}

    def __iter__(self) -> Iterator[Chapter | Aside]:
        for number, place in enumerate(self._places):
            told = self._shelf.get(place)
            if isinstance(told, Chapter):
                told.undone = number < self._undone_before.get(told.turn, 0)
                if title := self._headlines.get(place):
                    told.events = (replace(told.events[0], title=title), *told.events[1:])
            yield told

    def follow(self, link: Link) -> None:
        kind, entry = self._kind, read_entry(link.entry)
        shown = link.entry.get("known") if link.state is None else link.state
        state = None if shown is None else kind.form.load(shown)
        board = kind.view(state) if state is not None and isinstance(entry, Start | Resolved) else None
        if state is not None:
            self._sides = kind.situation(state).sides
        if isinstance(entry, Start):
            # What was done in the lobby is told in this chapter.
            self._places.insert(0, self._shelf.put(Chapter(0, entry.at, board)))
            self.chapters += 1
        if isinstance(entry, Undone):
            self._undone_before[entry.turn] = len(self._places)
        if isinstance(entry, Resolved) and link.reveal:
            events = link.reveal.report()
            words = {sheet.side: self._words_of(sheet, events) for sheet in link.reveal.sheets}
            hashes = {"Seed hash": entry.commitment, "Seed": link.reveal.seed or "withheld", "Record": link.chain}
            self._tell(Chapter(entry.turn, entry.at, board, events, words, hashes))
            self._latest[entry.turn] = self._places[-1]
            self.chapters += 1
        elif isinstance(entry, Ruled) and entry.side is not None and not self._sides:
            self._tell(Aside(entry.at, "A moderator sent a private result.", None))
        elif done := deed(entry, self._sides, link.secret_edit.act if link.secret_edit else None, link.to):
            self._tell(Aside(entry.at, with_subject(done), link.words))
        if isinstance(entry, Ruled) and link.words and style_of(kind).own_words and entry.turn in self._latest:
            self._headlines.setdefault(self._latest[entry.turn], headline(link.words))

    def show(self, picture: bytes, side: int | None) -> None:
        """Add a picture that goes with the last link, or with one side's orders in it."""
        whose = "" if side is None else f"From the orders of {names_of([side], self._sides)[0]}"
        self._tell(Aside("", whose, None, picture))

    def add_tale(self, title: str, words: str) -> None:
        self._tell(Aside("", f"From the table: {title}", words))

    def _words_of(self, sheet: SideOrders, events: tuple[Event, ...]) -> tuple[str, ...]:
        own = [event for event in events if event.side == sheet.side]
        return tuple(map(without_seals, style_of(self._kind).quoted(sheet.by_unit(), own)))

    def _tell(self, told: Chapter | Aside) -> None:
        self._places.append(self._shelf.put(told))
