"""The rulings that a campaign's history shows."""

from sqlalchemy import func, select

from bot.rules.kind import EVERYONE
from bot.rules.text import headline
from bot.services.core import files
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.turns.issuing import ruling_of
from bot.services.turns.notices import Ruling
from bot.storage.desk_models import StoredFile
from bot.storage.models import RecordEntry


async def rulings_in(game: Game, turn: int, actor: Actor) -> tuple[Ruling, ...]:
    """List the rulings of a turn that this person may read."""
    seat, is_umpire = await game.seat_of(actor.user_id), actor.user_id in await game.umpires()
    ours = (RecordEntry.campaign_id == game.campaign.id) & RecordEntry.type.in_(("ruling", "undo"))
    rows = (await game.work.session.scalars(select(RecordEntry).where(ours).order_by(RecordEntry.number))).all()
    # Undoing an earlier turn takes this one back too, even if it was still open.
    last_undo = max((row.number for row in rows if row.type == "undo" and row.entry["turn"] <= turn), default=0)
    rulings = []
    for row in rows:
        is_own = row.user_id == actor.user_id or (seat is not None and seat.id in row.readers)
        if row.entry["turn"] == turn and row.words is not None and (row.audience == EVERYONE or is_own or is_umpire):
            enclosed = await files.found(
                game.work, StoredFile.campaign_id == game.campaign.id, StoredFile.entry == row.number
            )
            if row.words or enclosed:
                rulings.append(ruling_of(game, row, enclosed).model_copy(update={"undone": row.number < last_undo}))
    return tuple(rulings)


async def ruled_names(game: Game) -> dict[int, str]:
    """Name each turn by its first public ruling since it closed, in a game that only its moderators can judge."""
    if not game.style.own_words:
        return {}
    told = select(RecordEntry.type, RecordEntry.entry["turn"].as_integer(), func.substr(RecordEntry.words, 1, 300))
    told = told.where(RecordEntry.campaign_id == game.campaign.id, RecordEntry.audience == EVERYONE)
    told = told.where(RecordEntry.type.in_(("window", "ruling"))).order_by(RecordEntry.number)
    names: dict[int, str] = {}
    for entry_type, turn, words in await game.work.session.execute(told):
        if entry_type == "window":
            names.pop(turn, None)
        elif name := headline(words or ""):
            names.setdefault(turn, name)
    return names
