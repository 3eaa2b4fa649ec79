"""Making a ruling real: rolling its dice, recording it, and sending it. Drafts wait for this until a turn opens."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import exists, func, select

from bot.rules import proof, ruling_dice
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE, side_audience
from bot.rules.text import listed
from bot.services.core import files
from bot.services.core.game import Game
from bot.services.core.recording import append_entry
from bot.services.sheets.notices import out_of_the_war
from bot.services.turns.maps import set_map
from bot.services.turns.notices import Ruling
from bot.storage.desk_models import RulingDraft, StoredFile, Use
from bot.storage.models import Phase, RecordEntry, Stage, Window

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
    """Issue the drafts that are not held back, as a new turn opens."""
    await publish_unused_seeds(game)
    rulings, changes = [], await _public_edits(game) if with_edits else []
    for draft in await drafts_of(game):
        if await why_held_back(game, draft):
            continue
        ruling = await issue(game, draft)
        await game.work.session.delete(draft)
        if not draft.sides:
            rulings.append(ruling)
        elif not game.has_umpires:
            changes.append(f"A private result went to {ruling.side}, and is in /campaign history for them.")
        if draft.sides and ruling.rolls:
            await game.work.tell(draft.user_id, ruling, game.campaign)
    if with_edits:
        await _tell_who_went_out(game)
    return Release(tuple(rulings), tuple(changes))


async def why_held_back(game: Game, draft: RulingDraft) -> str:
    if draft.after_entry < await last_entry(game, "undo"):
        return "A turn has been undone since it was written."
    if draft.user_id not in await game.moderators():
        return "Its writer no longer moderates."
    if draft.sides and not any(seat.side in draft.sides for seat in await game.seats()):
        return f"Nobody plays {listed(game.names_of(draft.sides))}, so nobody could read it."
    return ""


async def _tell_who_went_out(game: Game) -> None:
    """Tell the players whose sides were put out between the turns."""
    closed = await game.work.session.get_one(Window, game.window.previous_id)
    played = (await game.at(closed.after_id or closed.before_id)).situation.playing
    for seat in await game.seats():
        if seat.side in played and seat.side not in game.situation.playing:
            told = out_of_the_war(game.sides[seat.side], game.campaign.name, mid_turn=False)
            await game.work.tell(seat.user_id, told, game.campaign)


async def publish_unused_seeds(game: Game) -> None:
    """Put in the record the seeds that rulings have rolled from, and that no turn's report will now publish."""
    campaign, session = game.campaign, game.work.session
    discarded = select(Window).where(Window.campaign_id == campaign.id, Window.phase == Phase.DISCARDED)
    for window in (await session.scalars(discarded.filter_by(seed_released_at=None, replays_id=None))).all():
        if await _publish_if_rolled_from(game, window.seed):
            window.seed_released_at = game.work.now
    if campaign.stage is Stage.ENDED and campaign.next_seed and await _publish_if_rolled_from(game, campaign.next_seed):
        # An undo can bring the campaign back.
        campaign.next_seed = None


async def _publish_if_rolled_from(game: Game, seed: bytes) -> bool:
    rolled = RecordEntry.ruling["dice"]["commitment"].as_string() == commitment(seed)
    # Whether an umpire has rolled in private is a secret too.
    if not (
        game.has_umpires or await game.work.session.scalar(select(exists().where(*_entries(game, "ruling"), rolled)))
    ):
        return False
    act = f"The seed of a turn that was not played, for checking any ruling's dice, is {seed.hex()}."
    append_entry(game, "act", act=act, turn=game.window.turn, seed=seed.hex())
    return True


async def _public_edits(game: Game) -> list[str]:
    since = (RecordEntry.number > await last_entry(game, "window")) & (RecordEntry.audience == EVERYONE)
    edits = select(RecordEntry.entry["act"].as_string()).where(*_entries(game, "edit"), since)
    acts = list(await game.work.session.scalars(edits.order_by(RecordEntry.number).limit(_MOST_CHANGES + 1)))
    return [*acts[:_MOST_CHANGES], *["/campaign record lists the other changes."] * (len(acts) > _MOST_CHANGES)]
