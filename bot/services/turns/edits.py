"""A moderator's edits. None depends on anyone's open orders in any way that others can see."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from bot.rules.corrections import Correction, correction
from bot.rules.dice.stream import SEED_BYTES
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, MODERATORS, Edit, Refused, side_audience
from bot.rules.optional import Editable
from bot.rules.side_sheets import HasSheets
from bot.services.campaigns import consent
from bot.services.campaigns.lobbies import edit_lobby, lobby_choices
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import game_in
from bot.services.core.moderators import may_moderate, moderated_game
from bot.services.core.notices import NOBODY, Said
from bot.services.core.transactions import Transactions, Work
from bot.services.orders import receipts, sheets
from bot.services.orders.drafts import Draft
from bot.services.orders.notices import Receipt
from bot.services.sheets.amending import amend
from bot.services.sheets.keepers import viewer_of_sheets
from bot.services.sheets.notices import SheetsChanged
from bot.services.turns.edit_entries import next_salt, record_edit
from bot.services.turns.locking import require_dms_read
from bot.services.turns.notices import Edited
from bot.services.turns.opening import brief
from bot.storage.models import RecordEntry, Seat, Stage

_UNTOLD = "What changed is secret."
_BLIND = "That is hidden from you, so only the side that it belongs to is told whether it worked, and what changed."


class Edits:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def edit_choices(self, actor: Actor, target: str | None) -> tuple[str, ...]:
        """List what can be edited, or the fields of one target."""
        async with self._transactions.reading() as work:
            game = await _moderated_here(work, actor)
            if game and game.campaign.stage is Stage.LOBBY:
                more = await _suggest(game, actor, lambda kind, known: _sheet_choices(kind, known, target))
                return (*await lobby_choices(game, target), *more)
            return await _suggest(game, actor, lambda kind, known: kind.edit_choices(known, target))

    async def targets_with(self, actor: Actor, field: str) -> tuple[str, ...]:
        async with self._transactions.reading() as work:
            game = await _moderated_here(work, actor)
            return await _suggest(game, actor, lambda kind, known: kind.targets_with(known, field))

    async def edit(self, actor: Actor, edit: Edit) -> Said | SheetsChanged:
        return await self._edit(actor, edit, secrets.token_bytes(SEED_BYTES))

    @gives_way
    async def _edit(self, actor: Actor, edit: Edit, seed: bytes) -> Said | SheetsChanged:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor)
            if isinstance(game.kind, HasSheets) and game.kind.is_for_sheets(edit, started=game.latest is not None):
                return await amend(game, actor, edit)
            if game.campaign.stage is Stage.LOBBY:
                return Said(text=f"Done. {await edit_lobby(game, actor, edit, seed)}")
            return await make_edit(game, actor, edit)


async def _moderated_here(work: Work, actor: Actor) -> Game | None:
    game = await game_in(work, actor.channel_id)
    return game if game and await may_moderate(game, actor) else None


async def _suggest(
    game: Game | None, actor: Actor, ask: Callable[[Editable[Any], Any], tuple[str, ...]]
) -> tuple[str, ...]:
    if game is None or not isinstance(game.kind, Editable):
        return ()
    viewer = (
        viewer_of_sheets(game, actor.user_id) if isinstance(game.kind, HasSheets) else game.viewer_of(actor.user_id)
    )
    return ask(game.kind, game.seen_by(await viewer).known)


def _sheet_choices(kind: Editable[Any], known: Any, target: str | None) -> tuple[str, ...]:
    return kind.sheet_choices(known, target) if isinstance(kind, HasSheets) else ()


async def make_edit(game: Game, actor: Actor, edit: Edit) -> Said:
    """Make a moderator's edit, or ask the sides first if it could show that moderator more."""
    side = await game.viewer_of(actor.user_id)
    made = await _edited(game, edit, side)
    if made.shows_more and (keepers := await consent.keepers_of_secrets(game, actor.user_id)):
        wants = f"make a change that could show more of the hidden forces. {_told(made, None)}"
        await consent.ask(game, actor.user_id, consent.ToEdit(edit=made.edit, change=made.change), wants, *keepers)
        for seat in await _readers(game, made):
            text = f"If the sides agree, the moderator's change in {game.campaign.name} is this. {made.change}"
            await game.work.tell(seat.user_id, Said(text=text), game.campaign)
        return Said(text="That could show you more of the hidden forces, so I have asked the sides to agree.")
    await _make(game, actor.user_id, made)
    if made.noticed_by is not None:
        return Said(text=f"Done, in secret. {made.change}")
    if made.is_blind:
        return Said(text=f"Sent. {_BLIND}")
    return Said(text=f"Done. {made.change if made.is_shared or made.audience == MODERATORS else _told(made, side)}")


async def _readers(game: Game, made: Correction) -> list[Seat]:
    """List the players who are told of a secret edit."""
    return [seat for seat in await game.seats() if side_audience(seat.side) == made.audience]


def _told(made: Correction, side: int | None) -> str:
    """Say what a side, or the public, may be told of an edit."""
    may_know = made.audience == EVERYONE or (side is not None and made.audience == side_audience(side))
    return made.change if may_know else _UNTOLD


async def edit_as_agreed(game: Game, by: int | None, wish: consent.ToEdit) -> None:
    made = await _edited(game, wish.edit, None)
    if made.change != wish.change:
        raise Refusal("The board has changed since that was asked, so I changed nothing.")
    await _make(game, by, made)


async def _edited(game: Game, edit: Edit, side: int | None) -> Correction:
    game.require_current(None)
    game.require_not_resolving()
    await require_dms_read(game)
    return await game.ask_whole(correction, edit, await past_edits(game), side, next_salt(game))


async def past_edits(game: Game) -> list[Edit]:
    """List the campaign's edits as they were typed, undone or not. The limit for the next one depends on them."""
    ours = (RecordEntry.campaign_id == game.campaign.id) & (RecordEntry.type == "edit")
    typed = select(RecordEntry.entry["edit"], RecordEntry.secret_edit).where(ours).order_by(RecordEntry.number)
    edits = [public or (secret and secret["edit"]) for public, secret in await game.work.session.execute(typed)]
    return [Edit(each["target"], each["field"], each["value"]) for each in edits if each]


async def _make(game: Game, by: int | None, made: Correction) -> None:
    before = replace(game)
    readers = await _readers(game, made)
    (await record_edit(game, made.edit, made.change, made.state, made.audience, made.salt, readers)).user_id = by
    if made.noticed_by is None:
        told_all = Edited(by=by or NOBODY, change=_told(made, None), mid_turn=game.takes_orders)
        await game.work.announce(game.campaign, told_all)
    for seat in readers:
        # Whoever had orders to give is told with those orders, below.
        if not (game.takes_orders and seat.side in before.situation.awaited):
            text = f"The moderator made a change in {game.campaign.name}. {made.change}"
            await game.work.tell(seat.user_id, Said(text=text), game.campaign)
    if game.takes_orders:
        await _hand_back_orders(game, before, made)


async def _hand_back_orders(game: Game, before: Game, made: Correction) -> None:
    """Take back the Ready of each side that could notice, and tell its players, whatever they had ordered."""
    returned = {}
    for sheet in await game.sheets():
        draft = Draft.model_validate(sheet.draft)
        viewer = game.seen_by(sheet.side)
        reasons = {unit: viewer.objection(order) for unit, order in draft.orders().items()}
        returned[sheet.side] = [(entry, str(reasons[unit])) for unit, entry in draft.entries.items() if reasons[unit]]
    await sheets.take_back_ready(game, made.noticed_by)
    readers = await _readers(game, made)
    for seat in await game.seats():
        if made.noticed_by is not None and seat.side not in made.noticed_by and seat not in readers:
            continue
        was_awaited, change = seat.side in before.situation.awaited, _told(made, seat.side)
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
