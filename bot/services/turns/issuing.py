"""Making a ruling real: rolling its dice, recording it, and sending it. Drafts wait for this until a turn opens."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select

from bot.rules import proof, ruling_dice
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, side_audience
from bot.rules.text import listed
from bot.services.core import files
from bot.services.core.game import Game
from bot.services.core.recording import append_entry
from bot.services.turns.maps import set_map
from bot.services.turns.notices import Ruling
from bot.storage.desk_models import RulingDraft, StoredFile, Use
from bot.storage.models import Phase, RecordEntry

_MOST_CHANGES = 12


@dataclass(frozen=True)
class Release:
    """What the post that opens a turn tells of the one before."""

    rulings: tuple[Ruling, ...] = ()
    changes: tuple[str, ...] = ()


def promise_next_seed(game: Game) -> bytes:
    game.campaign.next_seed = game.campaign.next_seed or game.work.transactions.seeds()
    return game.campaign.next_seed


async def issue(game: Game, draft: RulingDraft, link: str = "") -> Ruling:
    """Record a ruling, and send it to its sides if it is private. The caller makes any post in the channel."""
    sides, audience = draft.sides, side_audience(*draft.sides) or EVERYONE
    enclosed = await files.came_with(game, draft.source_id, Use.RULING, Use.MAP)
    is_map = not draft.text and all(each.use is Use.MAP for each in enclosed)
    beside: dict[str, Any] = {"link": link} if link else {}
    text, fields = draft.text, {"side": sides[0] if sides else None}
    if dice := ruling_dice.dice_in(text):
        rolled, name = await _roll(game, dice, sides, audience)
        text, beside["dice"] = ruling_dice.with_results(text, rolled["rolls"]), rolled | {"name": name}
        fields |= {} if sides else {"dice": rolled}
    if sides and game.has_umpires:
        beside["to"] = {"salt": secrets.token_hex(32), "sides": sides, "map": is_map}
        fields = {"side": None, "sealed": proof.digest(beside["to"])}
    else:
        fields |= {key: value for key, value in (("others", sides[1:]), ("map", is_map)) if value}
    salt, readers = secrets.token_hex(16) if sides else "", [seat for seat in await game.seats() if seat.side in sides]
    entry = append_entry(game, "ruling", turn=draft.turn, words=proof.digest([salt, text]), **fields)
    entry.user_id, entry.words, entry.salt, entry.ruling = draft.user_id, text, salt, beside or None
    entry.audience, entry.readers = audience, [seat.id for seat in readers]
    for each in enclosed:
        each.entry, each.is_public = entry.number, not sides
        if each.use is Use.MAP:
            set_map(game, sides, each)
    ruling = ruling_of(game, entry, enclosed)
    for seat in readers:
        await game.work.tell(seat.user_id, ruling, game.campaign)
    return ruling


async def _roll(game: Game, dice: list[str], sides: Sequence[int], audience: str) -> tuple[dict[str, Any], str]:
    window = game.window
    if window.phase is not Phase.RESOLVED and window.replays_id:
        raise Refusal("This turn is being replayed, so its seed is known. Roll in a ruling once the replay is over.")
    seed = promise_next_seed(game) if window.phase is Phase.RESOLVED else window.seed
    await game.work.session.flush()
    alike = select(func.count()).where(*_entries(game, "ruling"), RecordEntry.audience == audience)
    name = ruling_dice.key_name(sides, (await game.work.session.scalar(alike) or 0) + 1)
    key = ruling_dice.key_of(seed, name)
    return {"commitment": commitment(seed), "key": key, "dice": dice, "rolls": ruling_dice.roll(dice, key)}, name


def ruling_of(game: Game, row: RecordEntry, enclosed: Sequence[StoredFile]) -> Ruling:
    beside = row.ruling or {}
    dice = beside.get("dice") or row.entry.get("dice") or {}
    sides = [int(each.removeprefix("side:")) for each in row.audience.split(",") if each.startswith("side:")]
    return Ruling(
        campaign=game.ref,
        turn=row.entry["turn"],
        side=listed(game.names_of(sides)) or None,
        text=row.words or "",
        files=files.refs(enclosed),
        is_map=not row.words and all(each.use is Use.MAP for each in enclosed),
        rolls=tuple(dice.get("rolls", ())),
        key=dice.get("key", ""),
        key_name=dice.get("name", ""),
        link=beside.get("link", ""),
    )


def _entries(game: Game, entry_type: str) -> tuple[Any, ...]:
    return RecordEntry.campaign_id == game.campaign.id, RecordEntry.type == entry_type


async def last_entry(game: Game, entry_type: str) -> int:
    return await game.work.session.scalar(select(func.max(RecordEntry.number)).where(*_entries(game, entry_type))) or 0


async def drafts_of(game: Game) -> Sequence[RulingDraft]:
    await game.work.session.flush()
    ours = select(RulingDraft).where(RulingDraft.campaign_id == game.campaign.id).order_by(RulingDraft.id)
    return (await game.work.session.scalars(ours)).all()


async def release(game: Game, *, with_edits: bool) -> Release:
    """Issue the drafts, as a new turn opens. Any that an undo has overtaken, or whose writer has gone, stay drafts."""
    rulings, changes = [], await _public_edits(game) if with_edits else []
    for draft in await drafts_of(game):
        if draft.after_entry < await last_entry(game, "undo") or draft.user_id not in await game.moderators():
            continue
        ruling = await issue(game, draft)
        await game.work.session.delete(draft)
        if not draft.sides:
            rulings.append(ruling)
        elif not game.has_umpires:
            changes.append(f"A private result went to {ruling.side}, and is in /campaign history for them.")
        if draft.sides and ruling.rolls:
            await game.work.tell(draft.user_id, ruling, game.campaign)
    return Release(tuple(rulings), tuple(changes))


async def _public_edits(game: Game) -> list[str]:
    since = (RecordEntry.number > await last_entry(game, "window")) & (RecordEntry.audience == EVERYONE)
    edits = select(RecordEntry.entry["act"].as_string()).where(*_entries(game, "edit"), since)
    acts = list(await game.work.session.scalars(edits.order_by(RecordEntry.number).limit(_MOST_CHANGES + 1)))
    return [*acts[:_MOST_CHANGES], *["/campaign record lists the other changes."] * (len(acts) > _MOST_CHANGES)]
