"""The rules that services run on the sides' sheets, in any process."""

from typing import Any, cast

from bot.rules.errors import Refusal
from bot.rules.kind import Edit, Kind, View
from bot.rules.side_sheets import Amendment, Giving, Meant, Upload, amendment, sheets_of
from bot.rules.states import NewState, parsed, sealed

Request = Edit | Giving | tuple[Upload, str | None]
"""An upload comes with the stored state that it was downloaded from, if that is known."""


def amended(kind: Kind[Any], state: Any, viewer: int | None, request: Request, salt: str) -> tuple[Amendment, NewState]:
    """Read a change in its maker's view, and make it in the whole state."""
    kind = sheets_of(kind)
    known = kind.known_to(state, viewer)
    if isinstance(request, Edit):
        meant = kind.read_edit(known, viewer, request)
    elif isinstance(request, Giving):
        meant = kind.read_gift(known, cast(int, viewer), request)
    else:
        upload, stored = request
        meant = kind.read_upload(known, viewer, upload, stored and kind.known_to(parsed(kind.name, stored), viewer))
    made = amendment(kind, state, viewer, meant, salt)
    if not (made.for_maker or meant.is_blind):
        raise Refusal(" ".join(("That is how it already stands, so I changed nothing.", *meant.remarks)))
    return made, sealed(kind, made.state)


def outlasting_undo(kind: Kind[Any], restored: Any, latest: str) -> tuple[Amendment, NewState] | None:
    kind = sheets_of(kind)
    if edit := kind.outlasting_undo(restored, parsed(kind.name, latest)):
        made = amendment(kind, restored, None, Meant(edit), "")
        return made, sealed(kind, made.state)
    return None


def taken_back(kind: Kind[Any], restored: Any, latest: str, viewer: int | None) -> tuple[str, ...]:
    """Say what an undo would change, as far as one viewer may know."""
    kind, kept = sheets_of(kind), outlasting_undo(kind, restored, latest)
    states = parsed(kind.name, latest), kept[0].state if kept else restored
    return tuple(each.sentence for each in kind.differences(*(kind.known_to(state, viewer) for state in states)))


def dealt(kind: Kind[Any], state: Any, salt: str) -> str:
    kind = sheets_of(kind)
    return sealed(kind, kind.veiled(kind.dealt(state), salt)).stored


def shown(kind: Kind[Any], known: Any, viewer: int | None) -> View:
    return sheets_of(kind).sheets_shown(known, viewer)


def as_csv(kind: Kind[Any], known: Any, version: int) -> str:
    return sheets_of(kind).as_csv(known, version)
