"""The current maps: one that everyone sees, and one for each side that has its own."""

from collections.abc import Sequence

from bot.rules.kind import UMPIRE
from bot.services.core.game import Game
from bot.services.core.notices import FileRef
from bot.storage.desk_models import StoredFile

_ALL = "all"


def set_map(game: Game, sides: Sequence[int], file: StoredFile | None) -> None:
    """Set or remove the map of some sides or, with none, everyone's."""
    keys = [str(game.side_ids[side]) for side in sides if side < len(game.sides)] if sides else [_ALL]
    kept = {key: each for key, each in game.campaign.maps.items() if key not in keys}
    game.campaign.maps = kept | {key: {"id": file.id, "size": file.size} for key in keys if file}


def forget_lost_sides(game: Game) -> None:
    """Drop the maps of sides that are gone, so that a later side cannot inherit one."""
    known = {_ALL, *map(str, game.side_ids)}
    game.campaign.maps = {key: each for key, each in game.campaign.maps.items() if key in known}


def maps_for(game: Game, viewer: int | None) -> tuple[FileRef, ...]:
    """List the maps that a side, an umpire or the public sees, with the private ones first."""
    maps, sides = game.campaign.maps, enumerate(zip(game.side_ids, game.sides, strict=True))
    keys = [(str(side_id), name) for side, (side_id, name) in sides if viewer in (side, UMPIRE)]
    return tuple(FileRef(**maps[key], label=label) for key, label in (*keys, (_ALL, "")) if key in maps)


async def maps_shown_to(game: Game, user_id: int) -> tuple[FileRef, ...]:
    """List the maps that a person sees. Before the start none is private, since anyone can try a side."""
    side = await game.side_of(user_id) if game.latest else None
    return maps_for(game, UMPIRE if user_id in await game.umpires() else side)
