"""A moderator's answer to a turn: rulings for the channel, private results for the sides, maps, and drafts of them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from bot.rules import limits, ruling_dice
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.reading.addressees import Addressees
from bot.rules.text import listed
from bot.services.core import files
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import Said
from bot.services.core.recording import note_act, record_act
from bot.services.core.transactions import Transactions
from bot.services.turns.issuing import drafts_of, issue, why_held_back
from bot.services.turns.maps import set_map
from bot.services.turns.notices import Drafted, Drafts, Ruling, RulingSent
from bot.services.turns.opening import open_window
from bot.storage.desk_models import RulingDraft, StoredFile, Use
from bot.storage.models import Phase, RecordEntry
from bot.uploads import Upload

When = Literal["now", "draft", "open"]


@dataclass(frozen=True)
class Terms:
    """All about a ruling but what it says."""

    campaign_id: int
    sides: tuple[int, ...] = ()
    turn: int | None = None
    when: When = "now"


@dataclass(frozen=True)
class Contents:
    text: str = ""
    files: Sequence[Upload] = ()
    map: Upload | None = None
    link: str = ""
    """The address of the moderator's own message, if the ruling is that."""


class Rulings:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def prepare(
        self, actor: Actor, sides: str | None, turn: int | None = None, when: When = "now", *, is_map: bool = False
    ) -> Terms:
        """Check that a ruling can be made, before its text is typed or its files are downloaded."""
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            game.require_live()
            terms = Terms(game.campaign.id, _sides_named(game, sides) if sides else (), turn, when)
            if game.latest or not is_map:
                await _check(game, terms)
            return terms

    async def rule(self, actor: Actor, terms: Terms, contents: Contents) -> RulingSent | Said:
        check_size("That ruling", len(contents.text.encode()), limits.ORDERS_BYTES)
        if not (contents.text.strip() or contents.files or contents.map):
            raise Refusal("That ruling is empty.")
        if contents.map and contents.map.small is None:
            raise Refusal(f"A map must be a picture, and {contents.map.name} is not one.")
        await asyncio.to_thread(ruling_dice.dice_in, contents.text)
        return await self._rule(actor, terms, contents)

    @gives_way
    async def _rule(self, actor: Actor, terms: Terms, contents: Contents) -> RulingSent | Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, terms.campaign_id)
            game.require_live()
            await files.keep(game, actor, contents.files, Use.RULING)
            await files.keep(game, actor, [contents.map] if contents.map else [], Use.MAP)
            if game.latest is None and not (contents.text or contents.files):
                return await _first_map(game, actor, terms.sides)
            await _check(game, terms)
            draft = RulingDraft(
                campaign_id=game.campaign.id,
                user_id=actor.user_id,
                source_id=actor.request_id,
                sides=list(terms.sides),
                turn=terms.turn or game.window.turn,
                after_entry=game.campaign.entries,
                text=contents.text.strip(),
            )
            if terms.when == "open":
                work.session.add(draft)
                return await _open_next(game, actor)
            return await (_keep(game, draft) if terms.when == "draft" else _send(game, draft, contents.link))

    async def remove_map(self, actor: Actor, terms: Terms) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, terms.campaign_id)
            game.require_live()
            set_map(game, terms.sides, None)
            whose = f"the private map of {listed(game.names_of(terms.sides))}" if terms.sides else "the map"
            if not (terms.sides and game.has_umpires):
                await record_act(game, actor, f"removed {whose}.", post=False)
        return Said(text=f"I no longer show {whose}.")

    async def drafts(self, actor: Actor) -> Drafts:
        async with self._transactions.reading() as work:
            return await _listed(await moderated_game(work, actor), actor)

    async def delete_drafts(self, actor: Actor, campaign_id: int, ids: Sequence[int]) -> Drafts:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            for draft in await _readable_drafts(game, actor):
                if draft.id in ids:
                    await _delete(game, draft)
            return await _listed(game, actor)

    @gives_way
    async def open_next(self, actor: Actor, campaign_id: int | None = None, window_id: int | None = None) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_current(window_id)
            return await _open_next(game, actor)


def _sides_named(game: Game, typed: str) -> tuple[int, ...]:
    to = Addressees(game.sides).named(typed)
    if to.umpire or to.everyone:
        raise Refusal("Name one side, or several with commas between them. For everyone, leave side out.")
    return to.sides


async def _check(game: Game, terms: Terms) -> None:
    game.require_current(None)
    if (terms.turn or 0) > game.window.turn:
        raise Refusal(f"It is turn {game.window.turn}, so nothing can be filed under turn {terms.turn} yet.")
    manned = {seat.side for seat in await game.seats()}
    if terms.when == "now" and (empty := [side for side in terms.sides if side not in manned]):
        raise Refusal(f"Nobody plays {listed(game.names_of(empty))}, so nobody could read that.")
    if terms.when == "open":
        _require_resolved(game)


def _awaits_ruling(game: Game) -> bool:
    return game.window.phase is Phase.RESOLVED


def _require_resolved(game: Game) -> None:
    game.require_compared()
    if not _awaits_ruling(game):
        raise Refusal(f"Turn {game.window.turn} has not been resolved. The next one opens after it.")


async def _open_next(game: Game, actor: Actor) -> Said:
    _require_resolved(game)
    turn = game.window.turn + 1
    await record_act(game, actor, f"opened turn {turn}.", post=False)
    await open_window(game, turn)
    left = " Some drafts were held back, and /mod drafts says why." * bool(await _readable_drafts(game, actor))
    return Said(text=f"Turn {turn} is open.{left}")


async def _first_map(game: Game, actor: Actor, sides: tuple[int, ...]) -> Said:
    """Set a map in the lobby. The record has only acts until the start, so a secret one gets no entry."""
    [file] = await files.came_with(game, actor.request_id, Use.MAP)
    set_map(game, sides, file)
    if not (sides and game.has_umpires):
        entry = note_act(game, f"gave {listed(game.names_of(sides))} a private map." if sides else "set the map.")
        entry.user_id, file.entry, file.is_public = actor.user_id, entry.number, not sides
    return Said(text="The map is set. It comes with the first briefings.")


async def _send(game: Game, draft: RulingDraft, link: str) -> RulingSent:
    work, campaign = game.work, game.campaign
    same = (RecordEntry.campaign_id == campaign.id) & (RecordEntry.ruling["link"].as_string() == link)
    if link and await work.session.scalar(select(RecordEntry.number).where(same).limit(1)):
        raise Refusal("That message is already a ruling. To add to it or correct it, write another.")
    ruling = await issue(game, draft, link)
    closed = [seat for seat in await game.seats() if seat.side in draft.sides and seat.dms_closed]
    sent = RulingSent(
        turn=game.turn_ref,
        side=ruling.side,
        can_open=_awaits_ruling(game),
        how="noted" if link else "sent",
        rolls=ruling.rolls,
        closed=game.names_of(sorted({seat.side for seat in closed})),
    )
    if not draft.sides and ruling.is_map and _awaits_ruling(game):
        return sent.model_copy(update={"how": "with the turn"})
    if not draft.sides and (ruling.rolls or not link):
        await work.announce(campaign, _only_rolls(ruling) if link else ruling)
    elif draft.sides and not game.has_umpires:
        what = "map" if ruling.is_map else "result"
        text = f"sent {ruling.side} a private {what}. Its players can read it in /campaign history, turn {ruling.turn}."
        await work.announce(campaign, Said(text=text, about=draft.user_id, ping=tuple(seat.user_id for seat in closed)))
    return sent


def _only_rolls(ruling: Ruling) -> Ruling:
    return ruling.model_copy(update={"text": "", "files": ()})


async def _keep(game: Game, draft: RulingDraft) -> RulingSent:
    """Keep a draft, in place of its writer's last one for the same readers and turn."""
    own = [each for each in await drafts_of(game) if each.user_id == draft.user_id]
    old = next((each for each in own if (each.sides, each.turn) == (draft.sides, draft.turn)), None)
    if old:
        await _delete(game, old)
    elif len(own) >= limits.DRAFTS:
        raise Refusal(f"I keep at most {limits.DRAFTS} of your drafts. Delete some with /mod drafts.")
    game.work.session.add(draft)
    side, replaced = listed(game.names_of(draft.sides)) or None, old.text if old else None
    return RulingSent(turn=game.turn_ref, side=side, can_open=_awaits_ruling(game), how="drafted", replaced=replaced)


async def _delete(game: Game, draft: RulingDraft) -> None:
    await game.work.session.delete(draft)
    await files.drop(game.work, StoredFile.campaign_id == game.campaign.id, StoredFile.source_id == draft.source_id)


async def _readable_drafts(game: Game, actor: Actor) -> list[RulingDraft]:
    """List a moderator's own drafts or, for an umpire, everyone's. Other moderators may be playing."""
    is_umpire = actor.user_id in await game.umpires()
    return [each for each in await drafts_of(game) if is_umpire or each.user_id == actor.user_id]


async def _listed(game: Game, actor: Actor) -> Drafts:
    game.require_current(None)
    drafts = [
        Drafted(
            id=each.id,
            side=listed(game.names_of(each.sides)) or None,
            turn=each.turn,
            text=each.text,
            files=tuple(file.name for file in await files.came_with(game, each.source_id, Use.RULING, Use.MAP)),
            held_back=await why_held_back(game, each),
        )
        for each in await _readable_drafts(game, actor)
    ]
    return Drafts(turn=game.turn_ref, drafts=tuple(drafts), can_open=_awaits_ruling(game))
