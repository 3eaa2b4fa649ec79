"""Who sees every side's sheet.

Umpires do. So does the moderator who wrote the first private line, for as long as they have never held a side. The
record says who that is, and after the start they need the sides' consent to take one.
"""

from bot.rules.kind import UMPIRE
from bot.rules.side_sheets import HasSheets
from bot.services.core.game import KEEPS, Game
from bot.services.core.recording import note_act


def has_private_sheets(game: Game) -> bool:
    return isinstance(game.kind, HasSheets) and game.secrets.until_the_end


async def has_seen_sheets(game: Game, user_id: int) -> bool:
    return has_private_sheets(game) and await game.was_made_keeper(user_id)


async def make_keeper(game: Game, user_id: int) -> bool:
    """Record that someone sees the private sheets, if there are any. Returns whether that is news."""
    if not has_private_sheets(game) or user_id in await game.umpires() or await has_seen_sheets(game, user_id):
        return False
    note_act(game, KEEPS).user_id = user_id
    return True


async def is_lobby_umpire(game: Game, user_id: int) -> bool:
    """Say whether someone will be an umpire. They can still step down and play, so their looking is recorded."""
    return game.latest is None and game.has_umpires and user_id in await game.moderators()


async def viewer_of_sheets(game: Game, user_id: int) -> int | None:
    """Say in whose view a person works on the sheets. In a lobby, a seat shows nothing."""
    could_be_keeper = not has_private_sheets(game) and user_id in await game.moderators_who_never_played()
    viewer = UMPIRE if could_be_keeper or game.campaign.secrets_published else await game.viewer_of(user_id)
    return viewer if game.latest or viewer == UMPIRE else None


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
