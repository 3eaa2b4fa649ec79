"""Who sees every side's sheet.

Umpires do. So does the moderator who wrote the first private line, for as long as they have never held a side. The
record says who that is, and after the start they need the sides' consent to take one.
"""

from sqlalchemy import exists, select

from bot.rules.kind import UMPIRE
from bot.rules.side_sheets import HasSheets
from bot.services.core.game import Game
from bot.services.core.recording import note_act
from bot.storage.models import RecordEntry, Seating

# Records are searched for these words, so they must not change.
_KEEPS = "keeps the sheets, and sees every side's while they hold no side."


def has_private_sheets(game: Game) -> bool:
    return isinstance(game.kind, HasSheets) and game.secrets.until_the_end


async def has_seen_sheets(game: Game, user_id: int) -> bool:
    if not has_private_sheets(game):
        return False
    theirs = (RecordEntry.campaign_id == game.campaign.id) & (RecordEntry.user_id == user_id)
    return bool(
        await game.work.session.scalar(select(exists().where(theirs, RecordEntry.entry["act"].as_string() == _KEEPS)))
    )


async def make_keeper(game: Game, user_id: int) -> bool:
    """Record that someone sees the private sheets, if there are any. Returns whether that is news."""
    if not has_private_sheets(game) or user_id in await game.umpires() or await has_seen_sheets(game, user_id):
        return False
    note_act(game, _KEEPS).user_id = user_id
    return True


async def is_lobby_umpire(game: Game, user_id: int) -> bool:
    """Say whether someone will be an umpire. They can still step down and play, so their looking is recorded."""
    return game.latest is None and game.has_umpires and user_id in await game.moderators()


async def viewer_of_sheets(game: Game, user_id: int) -> int | None:
    """Say whose view of the sheets a person has. In a lobby, a seat shows nothing."""
    if game.campaign.secrets_published or user_id in await game.umpires():
        return UMPIRE
    own = [seat for seat in await game.seats(*Seating) if seat.user_id == user_id]
    has_played = any(seat.left_in_turn or seat.seating in (Seating.SEATED, Seating.NEXT_TURN) for seat in own)
    may_keep = not has_played and user_id in await game.moderators()
    if may_keep and (not has_private_sheets(game) or await has_seen_sheets(game, user_id)):
        return UMPIRE
    return await game.side_of(user_id) if game.latest else None


def keeping_explained(game: Game) -> str:
    """Tell a new keeper where they stand."""
    if game.has_umpires:
        return "Each side first sees its private lines in its first briefing."
    if game.latest:
        return "You alone see every sheet, while you hold no side. To take one, you would need the sides' consent."
    return (
        "You alone see every sheet, while you hold no side. If you will not play, use /mod settings umpire:True "
        "before the start, and every moderator sees them."
    )
