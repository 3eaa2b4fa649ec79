"""Putting an edit into the record. One that is not for everyone goes in as a salted hash."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import asdict

from bot.rules import proof
from bot.rules.kind import EVERYONE, Edit
from bot.rules.states import NewState
from bot.services.core.game import Game
from bot.services.core.recording import append_entry
from bot.storage.models import RecordEntry, Seat

_KEY = secrets.token_bytes(32)


def next_salt(game: Game, purpose: str = "edit") -> str:
    """Make a salt for the campaign's next entry. It is the same each time that a request gives way and runs again."""
    campaign = game.campaign
    return hmac.digest(
        _KEY, f"{purpose}|{campaign.id}|{campaign.snapshot_id}|{campaign.chain}".encode(), "sha256"
    ).hex()


async def record_edit(
    game: Game, edit: Edit, act: str, state: NewState, audience: str, salt: str, readers: Sequence[Seat]
) -> RecordEntry:
    await game.store(state.stored, state.situation)
    told = {"edit": asdict(edit), "act": act}
    if audience == EVERYONE:
        entry = append_entry(game, "edit", **told, **state.fields)
    else:
        told["salt"] = salt
        entry = append_entry(game, "edit", secret=proof.digest(told), **state.fields)
        entry.secret_edit, entry.audience, entry.readers = told, audience, [seat.id for seat in readers]
    entry.snapshot_id = game.campaign.snapshot_id
    return entry
