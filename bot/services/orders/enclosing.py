"""Pictures and other files in free-text orders. One is shown only where the order that names it is shown."""

from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.kind import Refused
from bot.rules.reading.enclosures import enclosed, enclosure
from bot.services.core import files
from bot.services.core.game import Game
from bot.services.orders.drafts import Draft
from bot.storage.desk_models import StoredFile, Use
from bot.storage.models import Seat, Sheet


async def enclose(game: Game, seat: Seat, source_id: int, attached: str) -> tuple[str, list[Refused]]:
    """Give a message's held files to a side's orders. Return its attached text with their lines, and any refusals."""
    held = await files.held(game.work, source_id)
    try:
        if held and not game.style.own_words:
            raise Refusal("Orders in this game are plain text, so I cannot take a picture or a file of another kind.")
        await files.claim(game, held, Use.ORDER, seat.side)
    except Refusal as refusal:
        refused = [Refused(each.name, str(refusal)) for each in held]
        await files.drop_held(game.work, source_id)
        return attached, refused
    return "\n".join(filter(None, (attached, *(enclosure(each.name, each.digest) for each in held)))), []


async def files_in(game: Game, sheet: Sheet) -> list[StoredFile]:
    """List the files in a sheet's orders. Typing the line of a file that the side never sent finds nothing."""
    orders = Draft.model_validate(sheet.draft).orders()
    if not (digests := {digest for order in orders.values() for digest in enclosed(order.words)}):
        return []
    ours = (StoredFile.campaign_id == game.campaign.id) & (StoredFile.use == Use.ORDER)
    rows = await files.found(game.work, ours, StoredFile.side == sheet.side, StoredFile.digest.in_(digests))
    return list({each.digest: each for each in rows}.values())


async def settle_files(game: Game, sheets: Sequence[Sheet], entry: int) -> None:
    """Tie the files in a resolved window's orders to its entry, and delete those that were cleared or replaced."""
    for sheet in sheets:
        for each in await files_in(game, sheet):
            if each.entry is None or game.window.replays_id:
                each.entry, each.is_public = entry, sheet.released_at is not None
    ours = (StoredFile.campaign_id == game.campaign.id) & (StoredFile.use == Use.ORDER)
    await files.drop(game.work, ours, StoredFile.entry.is_(None))
