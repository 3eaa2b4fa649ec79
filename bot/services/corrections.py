"""A moderator's edits and previews. Neither depends on anyone's open orders in any way that others can see."""

import asyncio
from dataclasses import asdict
from typing import Any

from bot.rules import limits
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import EVERYONE, MODERATORS, Edit, Event, Kind, Next, Orders, Refused, side_audience
from bot.rules.record.states import state_fields
from bot.rules.submission import read_submission
from bot.rules.text import fold
from bot.services import consent, sheets
from bot.services.actor import Actor
from bot.services.closing import require_dms_read
from bot.services.drafts import Draft
from bot.services.erasing import NOBODY
from bot.services.game import Game, game_in, moderated_game
from bot.services.ledger import Ledger
from bot.services.notices import Edited, Preview, Receipt, Said
from bot.services.opening import brief
from bot.services.order_words import order_in_words
from bot.storage.models import Phase


class Corrections:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def edit_choices(self, actor: Actor, target: str | None) -> tuple[str, ...]:
        """What can be edited, or what about one target."""
        async with self._ledger.reading() as work:
            game = await game_in(work, actor.channel_id)
            if game is None or not (actor.manages_server or actor.user_id in await game.moderators()):
                return ()
            return game.kind.edit_choices(await game.known_to(actor.user_id), target)

    async def edit(self, actor: Actor, edit: Edit) -> Said:
        async with self._ledger.writing() as work:
            game = await moderated_game(work, actor)
            state, change = await _edited(game, edit)
            seat = await game.seat_of(actor.user_id)
            side = seat.side if seat else None
            shows_more = game.kind.sight(state, side) - game.kind.sight(game.state, side)
            if shows_more and (keepers := await consent.keepers_of_secrets(game, actor.user_id)):
                wants = f"make a change that would show more of the hidden forces. {change}"
                await consent.ask(game, actor.user_id, consent.ToEdit(edit=edit, change=change), wants, *keepers)
                return Said(text="That would show you more of the hidden forces, so I have asked the sides to agree.")
            await _make(game, actor.user_id, edit, state, change)
        return Said(text=f"Done. {change}")

    async def preview(self, actor: Actor, text: str) -> Preview:
        check_size("That text", len(text.encode()), limits.ORDERS_BYTES)
        async with self._ledger.reading() as work:
            game = await moderated_game(work, actor)
            game.require_live()
            known, seat = await game.known_to(actor.user_id), await game.seat_of(actor.user_id)
        kind, dice = game.kind, self._ledger.throwaway_dice()
        orders, refused = await asyncio.to_thread(_read_for_any_side, kind, known, text)
        after, happened = await asyncio.to_thread(_play_turn, kind, known, orders, dice)
        audiences = (EVERYONE, side_audience(seat.side)) if seat else (EVERYONE, MODERATORS)
        events = tuple(event for event in happened if event.audience in audiences)
        return Preview(events=events, refused=tuple(refused), board=kind.view(after, seat.side if seat else None))


async def edit_as_agreed(game: Game, by: int | None, wish: consent.ToEdit) -> None:
    state, change = await _edited(game, wish.edit)
    if change != wish.change:
        raise Refusal("The board has changed since that was asked, so I changed nothing.")
    await _make(game, by, wish.edit, state, change)


async def _edited(game: Game, edit: Edit) -> tuple[Any, str]:
    game.require_current(None)
    if game.window.phase is Phase.LOCKED:
        raise Refusal("A turn is being resolved. Try again when its report is posted.")
    await require_dms_read(game)
    return await asyncio.to_thread(game.kind.edit, game.state, edit)


async def _make(game: Game, by: int | None, edit: Edit, state: Any, change: str) -> None:
    before = game.state
    await game.store(state)
    sealed = state_fields(game.kind, state)
    entry = game.append("edit", edit=asdict(edit), act=change, rules_version=game.kind.rules_version, **sealed)
    entry.user_id, entry.snapshot_id = by, game.campaign.snapshot_id
    await game.work.announce(game.campaign, Edited(by=by or NOBODY, change=change, mid_turn=game.is_open))
    if game.is_open:
        await _hand_back_orders(game, before, change)


def _play_turn(kind: Kind[Any], state: Any, orders: dict[int, Orders], dice: Dice) -> tuple[Any, list[Event]]:
    """To the end of the turn, with defaults in any brief later window. The last window's outcome comes first."""
    resolution, earlier = kind.resolve(state, orders, dice), list[Event]()
    while resolution.next is Next.WINDOW and kind.later_windows_are_brief:
        earlier += resolution.events[1:]
        resolution = kind.resolve(resolution.state, {}, dice)
    outcome, *rest = resolution.events
    ordered = {event.title for event in earlier if event.kind == "orders"}
    return resolution.state, [outcome, *earlier, *(e for e in rest if e.kind != "orders" or e.title not in ordered)]


def _read_for_any_side(kind: Kind[Any], state: Any, text: str) -> tuple[dict[int, Orders], list[Refused]]:
    """A line is for the side named before its colon, or else for the only side that it can be for."""
    names, awaited = {fold(name): side for side, name in enumerate(kind.sides(state))}, kind.awaited(state)
    orders: dict[int, Orders] = {side: {} for side in awaited}
    refused = []
    lines = [line for line in text.replace(";", "\n").splitlines() if fold(line)]
    if len(lines) > limits.UNITS:
        raise Refusal(f"A preview can have at most {limits.UNITS} lines.")
    for line in lines:
        name, _, rest = line.partition(":")
        named = names.get(fold(name))
        tried = {
            side: read_submission(kind, state, side, line if named is None else rest, orders[side], {}).reading
            for side in awaited
            if named in (None, side)
        }
        fitting = [side for side, reading in tried.items() if reading.orders and not reading.refused]
        if len(fitting) == 1:
            orders[fitting[0]] = {**orders[fitting[0]], **tried[fitting[0]].orders}
            continue
        words = fold(line).split()
        owners = [side for side in tried if any(fold(unit.code) in words for unit in kind.roster(state, side))]
        reasons = dict.fromkeys(each.reason for side in owners or tried for each in tried[side].refused[:1])
        whose = "Several sides could give this. Start the line with the side's name and a colon."
        refused.append(Refused(line, whose if fitting else " ".join(list(reasons)[:2]) or "I found no order in this."))
    return orders, refused


async def _hand_back_orders(game: Game, before: Any, change: str) -> None:
    """Every side loses its Ready, and every player gets a message, whatever they had ordered."""
    kind, returned = game.kind, {}
    for sheet in await game.sheets():
        draft = Draft.model_validate(sheet.draft)
        reasons = {unit: kind.objection(game.state, sheet.side, order) for unit, order in draft.orders().items()}
        returned[sheet.side] = [(entry, str(reasons[unit])) for unit, entry in draft.entries.items() if reasons[unit]]
    await sheets.take_back_ready(game)

    for seat in await game.seats():
        was_awaited = seat.side in kind.awaited(before)
        if game.awaits(seat) and not was_awaited:
            await brief(game, seat)
        elif was_awaited and not game.awaits(seat):
            text = f"The moderator made a change in {game.campaign.name}. {change} You have nothing to order now."
            await game.work.tell(seat.user_id, Said(text=text), game.campaign)
        elif was_awaited:
            own = [
                Refused(order_in_words(kind, before, seat.side, entry.order), why)
                for entry, why in returned.get(seat.side, ())
                if seat.id in entry.readers
            ]
            remark = f"The moderator made a change. {change} Check your orders, and say ready again."
            receipt = Receipt(standing=await sheets.standing(game, seat), refused=tuple(own), remarks=(remark,))
            await game.work.tell(seat.user_id, receipt, game.campaign)
