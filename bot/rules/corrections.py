"""Working out a moderator's edit of a running campaign, and who may hear of it."""

from dataclasses import dataclass
from typing import Any

from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, MODERATORS, UMPIRE, Change, Edit, Kind, side_audience
from bot.rules.optional import Editable
from bot.rules.record.bounds import edit_within_limits
from bot.rules.states import NewState, sealed
from bot.rules.text import quoted


@dataclass(frozen=True)
class Correction:
    """An edit that has been worked out, ready to store."""

    edit: Edit
    """The words that the record keeps, and replays."""
    state: NewState
    change: str
    audience: str
    salt: str
    is_blind: bool
    is_shared: bool
    """These two say what its maker may be told, as in `Addressed`."""
    shows_more: bool
    """Whether it could let its maker see more that is hidden."""
    noticed_by: tuple[int, ...] | None = None
    """If an umpire made it in secret, the sides whose view it changed."""


def correction(
    kind: Kind[Any], state: Any, typed: Edit, earlier: list[Edit], side: int | None, salt: str
) -> Correction:
    """Work out an edit by a moderator who plays `side`. A blind edit that fails is stored like one that works."""
    if not isinstance(kind, Editable):
        raise Refusal(f"A {kind.name} campaign has nothing to edit.")
    known = kind.known_to(state, side)
    edit, is_blind, is_shared = kind.address(known, typed)
    change = edit_within_limits(kind, state, edit, earlier)
    if change.failed and not is_blind:
        raise Refusal(change.sentence)
    words = quoted(f"{edit.target} {edit.field} {edit.value}")
    sentence = f"The edit {words} had no effect. {change.sentence}" if change.failed else change.sentence
    if side == UMPIRE and (audience := _umpires_audience(kind, state, edit, change)) != EVERYONE:
        sides = range(len(kind.situation(state).sides))
        noticed_by = tuple(each for each in sides if kind.known(state, each) != kind.known(change.state, each))
        after = sealed(kind, kind.veiled(change.state, salt))
        return Correction(edit, after, sentence, audience, salt, False, True, False, noticed_by)
    after = change.state if change.audience == EVERYONE else kind.veiled(change.state, salt)
    shows_more = side != UMPIRE and (
        is_blind or bool(kind.sight(kind.known(after, side), side) - kind.sight(known, side))
    )
    return Correction(edit, sealed(kind, after), sentence, change.audience, salt, is_blind, is_shared, shows_more)


def _umpires_audience(kind: Editable[Any], state: Any, edit: Edit, change: Change[Any]) -> str:
    """Say who hears of an umpire's edit. It is secret if it touches a secret, or changes nothing that all can see."""
    if change.audience != EVERYONE:
        return change.audience
    keeper = kind.keeper_of(state, edit)
    if keeper is not None and kind.situation(state).secrets.are_kept_by(keeper):
        return side_audience(keeper)
    is_unseen = state != change.state and kind.known(state, None) == kind.known(change.state, None)
    return MODERATORS if is_unseen else EVERYONE
