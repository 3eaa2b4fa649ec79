"""A moderator's edits. None depends on anyone's open orders in any way that others can see."""

from dataclasses import asdict, replace

from sqlalchemy import select

from bot.rules import states
from bot.rules.errors import Refusal
from bot.rules.kind import Edit, Refused
from bot.rules.optional import Editable
from bot.services.campaigns import consent
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import game_in
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import NOBODY, Said
from bot.services.core.recording import append_entry
from bot.services.core.transactions import Transactions
from bot.services.orders import receipts, sheets
from bot.services.orders.drafts import Draft
from bot.services.orders.notices import Receipt
from bot.services.turns.locking import require_dms_read
from bot.services.turns.notices import Edited
from bot.services.turns.opening import brief
from bot.storage.models import Phase, RecordEntry


class Edits:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def edit_choices(self, actor: Actor, target: str | None) -> tuple[str, ...]:
        """What can be edited, or what about one target."""
        async with self._transactions.reading() as work:
            game = await game_in(work, actor.channel_id)
            if game is None or not (actor.manages_server or actor.user_id in await game.moderators()):
                return ()
            known = game.seen_by(await game.side_of(actor.user_id)).known
            return game.kind.edit_choices(known, target) if isinstance(game.kind, Editable) else ()

    @gives_way
    async def edit(self, actor: Actor, edit: Edit) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor)
            made = await _edited(game, edit, await game.side_of(actor.user_id))
            change = made.change
            if made.shows_more and (keepers := await consent.keepers_of_secrets(game, actor.user_id)):
                wants = f"make a change that would show more of the hidden forces. {change}"
                await consent.ask(game, actor.user_id, consent.ToEdit(edit=edit, change=change), wants, *keepers)
                return Said(text="That would show you more of the hidden forces, so I have asked the sides to agree.")
            await _make(game, actor.user_id, edit, made)
        return Said(text=f"Done. {change}")


async def edit_as_agreed(game: Game, by: int | None, wish: consent.ToEdit) -> None:
    made = await _edited(game, wish.edit, None)
    if made.change != wish.change:
        raise Refusal("The board has changed since that was asked, so I changed nothing.")
    await _make(game, by, wish.edit, made)


async def _edited(game: Game, edit: Edit, side: int | None) -> states.Correction:
    game.require_current(None)
    if game.window.phase is Phase.LOCKED:
        raise Refusal("A turn is being resolved. Try again when its report is posted.")
    await require_dms_read(game)
    return await game.ask_whole(states.correction, edit, await past_edits(game), side)


async def past_edits(game: Game) -> list[Edit]:
    """List the campaign's edits as they were typed, undone or not. The limit for the next one depends on them."""
    ours = (RecordEntry.campaign_id == game.campaign.id) & (RecordEntry.type == "edit")
    typed = select(RecordEntry.entry["edit"]).where(ours).order_by(RecordEntry.number)
    return [Edit(each["target"], each["field"], each["value"]) for each in await game.work.session.scalars(typed)]


async def _make(game: Game, by: int | None, edit: Edit, made: states.Correction) -> None:
    before, version = replace(game), game.kind.rules_version
    await game.store(made.state.stored)
    entry = append_entry(game, "edit", edit=asdict(edit), act=made.change, rules_version=version, **made.state.fields)
    entry.user_id, entry.snapshot_id = by, game.campaign.snapshot_id
    await game.work.announce(game.campaign, Edited(by=by or NOBODY, change=made.change, mid_turn=game.is_open))
    if game.is_open:
        await _hand_back_orders(game, before, made.change)


async def _hand_back_orders(game: Game, before: Game, change: str) -> None:
    """Every side loses its Ready, and every player gets a message, whatever they had ordered."""
    returned = {}
    for sheet in await game.sheets():
        draft = Draft.model_validate(sheet.draft)
        viewer = game.seen_by(sheet.side)
        reasons = {unit: viewer.objection(order) for unit, order in draft.orders().items()}
        returned[sheet.side] = [(entry, str(reasons[unit])) for unit, entry in draft.entries.items() if reasons[unit]]
    await sheets.take_back_ready(game)

    for seat in await game.seats():
        was_awaited = seat.side in before.situation.awaited
        if game.awaits(seat) and not was_awaited:
            await brief(game, seat)
        elif was_awaited and not game.awaits(seat):
            text = f"The moderator made a change in {game.campaign.name}. {change} You have nothing to order now."
            await game.work.tell(seat.user_id, Said(text=text), game.campaign)
        elif was_awaited:
            own = [
                Refused(before.seen_by(seat.side).in_words(entry.order), why)
                for entry, why in returned.get(seat.side, ())
                if seat.id in entry.readers
            ]
            remark = f"The moderator made a change. {change} Check your orders, and say ready again."
            receipt = Receipt(standing=await receipts.standing(game, seat), refused=tuple(own), remarks=(remark,))
            await game.work.tell(seat.user_id, receipt, game.campaign)
