"""Adding to a campaign's record. docs/proof.md lists the types of entry."""

from typing import Any

from bot.rules import proof
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.notices import Said
from bot.storage.models import RecordEntry


def append_entry(game: Game, entry_type: str, **fields: Any) -> RecordEntry:
    """Add a link to the chain, and return its row for whatever is kept beside it."""
    work, campaign = game.work, game.campaign
    entry = {"type": entry_type, "at": work.now.isoformat(timespec="seconds"), **fields}
    campaign.entries += 1
    campaign.chain = proof.chain(campaign.chain, entry)
    row = RecordEntry(
        campaign_id=campaign.id,
        number=campaign.entries,
        type=entry_type,
        entry=entry,
        chain=campaign.chain,
        at=work.now,
        window_id=campaign.window_id,
    )
    work.session.add(row)
    work.changed.add(campaign)
    return row


def note_act(game: Game, act: str) -> RecordEntry:
    """Record that something was done, in a sentence."""
    return append_entry(game, "act", act=act, turn=game.latest.turn if game.latest else 0)


async def record_act(game: Game, actor: Actor, act: str, *, post: bool = True) -> None:
    """Record someone's act, and tell the channel."""
    note_act(game, act).user_id = actor.user_id
    if post:
        await game.work.announce(game.campaign, Said(text=act, about=actor.user_id))


async def author_of(game: Game, number: int) -> int | None:
    return (await game.work.session.get_one(RecordEntry, (game.campaign.id, number))).user_id
