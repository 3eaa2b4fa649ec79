"""Changing a campaign before its start. Each change is recorded, and shows in the lobby's post with none of its own."""

from contextlib import suppress

from sqlalchemy import select

from bot.rules import proof, set_up
from bot.rules.drafting import WAR, Task
from bot.rules.errors import Refusal
from bot.rules.kind import UMPIRE, Edit
from bot.rules.optional import Rollable
from bot.rules.set_up import Redrafted, drafter_of
from bot.rules.text import fold
from bot.services.campaigns.notices import ConfirmReroll, ScenarioFile, SetUpMenu, WhichTarget
from bot.services.campaigns.seating import unseat
from bot.services.campaigns.setting_up import scenario_text, set_up_of, store_set_up
from bot.services.campaigns.terms import clock_in_words
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way, worked_out
from bot.services.core.loading import find_game
from bot.services.core.moderators import moderated_game
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions, Work
from bot.services.sheets.keepers import viewer_of_sheets
from bot.storage.models import Campaign, Seating


def mark_of(label: str) -> str:
    """Stand for a target in a menu. Codes move as a lobby is edited, so the mark is of its code and name together."""
    return proof.digest(label)[:12]


class Lobbies:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def menu(self, actor: Actor, campaign_id: int, news: str = "") -> SetUpMenu:
        async with self._transactions.reading() as work:
            game = await lobby_for(work, actor, campaign_id)
            now, drafter = await set_up_of(game), drafter_of(game.kind)
            size = now.recipe.size if now.recipe else None
            return SetUpMenu(
                campaign=game.ref,
                news=news,
                sides=game.sides,
                clock=tuple(clock_in_words(game.campaign)[1:3]),
                sizes=game.kind.sizes if size and isinstance(game.kind, Rollable) else (),
                size=size,
                switches=drafter.switches(now.scenario, now.state),
                tasks=tuple(task.label for task in drafter.tasks),
                can_reroll=bool(now.recipe),
            )

    async def task(self, actor: Actor, campaign_id: int, key: str, page: int = 0) -> tuple[Task, WhichTarget]:
        """Find a task of the Set up menu, and what it can be done to."""
        async with self._transactions.reading() as work:
            game = await lobby_for(work, actor, campaign_id)
            task, targets = await _task(game, key)
            which = WhichTarget(campaign=game.ref, task=task.label, targets=targets, page=page, at_once=not task.asks)
            return task, which

    async def do(self, actor: Actor, campaign_id: int, key: str, mark: str, value: str) -> SetUpMenu:
        news = await self._edit(actor, campaign_id, (key, mark), value, self._seed())
        return await self.menu(actor, campaign_id, news)

    async def switch(self, actor: Actor, campaign_id: int, field: str, value: str) -> SetUpMenu:
        return await self.menu(actor, campaign_id, await self._edit(actor, campaign_id, field, value, self._seed()))

    @gives_way
    async def _edit(self, actor: Actor, campaign_id: int, what: str | tuple[str, str], value: str, seed: bytes) -> str:
        """Edit a field of the war, or do a task to the target that has a mark."""
        async with self._transactions.writing() as work:
            game = await lobby_for(work, actor, campaign_id)
            if isinstance(what, str):
                return await edit_lobby(game, actor, Edit(WAR, what, value), seed)
            task, targets = await _task(game, what[0])
            return await edit_lobby(game, actor, Edit(marked(targets, what[1]), task.field, value), seed)

    async def reroll(
        self, actor: Actor, campaign_id: int, size: str | None = None, sure_of: int | None = None
    ) -> SetUpMenu | ConfirmReroll:
        """Roll the war again. If that would lose changes, ask first. `sure_of` is the revision that was asked about."""
        done = await self._reroll(actor, campaign_id, size, sure_of, self._seed())
        return await self.menu(actor, campaign_id, done) if isinstance(done, str) else done

    @gives_way
    async def _reroll(
        self, actor: Actor, campaign_id: int, size: str | None, sure_of: int | None, seed: bytes
    ) -> str | ConfirmReroll:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_lobby("A war can be rerolled")
            old, revision = await set_up_of(game), game.campaign.snapshot_id
            if old.recipe and old.recipe.by_hand and sure_of != revision:
                return ConfirmReroll(campaign=game.ref, size=size, lost=old.recipe.by_hand, revision=revision)
            await store_set_up(game, await worked_out(work, set_up.rerolled, old, size, seed, slow=True))
            await record_act(game, actor, "rerolled the war. Everyone keeps their side.", post=False)
        return (
            f"I have rolled a new {f'{size} ' if size else ''}war, with the same sides, options and any fielded armies."
        )

    @gives_way
    async def scenario(self, actor: Actor, campaign_id: int | None = None) -> ScenarioFile:
        """Give the scenario. It says only how the campaign begins, without any sheet that is private to others."""
        async with self._transactions.reading() as work:
            game = await find_game(work, actor, campaign_id)
            rows = await work.session.scalar(select(Campaign.house_rows).where(Campaign.id == game.campaign.id))
            return ScenarioFile(
                campaign=game.ref,
                text=await scenario_text(game, with_secrets=await viewer_of_sheets(game, actor.user_id) == UMPIRE),
                started=game.latest is not None,
                has_house_tables=bool(rows),
            )

    def _seed(self) -> bytes:
        return self._transactions.seeds()


async def lobby_for(work: Work, actor: Actor, campaign_id: int | None) -> Game:
    game = await moderated_game(work, actor, campaign_id)
    game.require_lobby("That can be done")
    return game


def marked(targets: tuple[str, ...], mark: str) -> str:
    if target := next((label for label in targets if mark_of(label) == mark), None):
        return target
    raise Refusal("That has been changed or removed since you picked it, so I did nothing. Pick it again.")


async def _task(game: Game, key: str) -> tuple[Task, tuple[str, ...]]:
    drafter = drafter_of(game.kind)
    task = next((task for task in drafter.tasks if fold(task.label) == key), None)
    targets = drafter.targets_of((await set_up_of(game)).state, task) if task else ()
    if not task or not targets:
        raise Refusal("This campaign has nothing that I could do that to yet.")
    return task, targets


async def lobby_choices(game: Game, target: str | None) -> tuple[str, ...]:
    with suppress(Refusal):
        return drafter_of(game.kind).choices((await set_up_of(game)).state, target)
    return ()


async def edit_lobby(game: Game, actor: Actor, edit: Edit, seed: bytes) -> str:
    done = await worked_out(game.work, set_up.edited, await set_up_of(game), edit, seed, slow=game.is_large)
    return await store_redraft(game, actor, done)


async def store_redraft(game: Game, actor: Actor, done: Redrafted) -> str:
    await record_act(game, actor, f"changed the set-up. {done.sentence}", post=False)
    if done.removed is not None:
        await _close_ranks(game, done.removed)
    await store_set_up(game, done.set_up)
    return done.sentence


async def _close_ranks(game: Game, gone: int) -> None:
    """Unseat a removed side's players. The other seats, invitations and computer sides follow their own sides."""
    campaign, seats = game.campaign, await game.seats(*Seating)
    await unseat(game, [seat for seat in seats if seat.side == gone])
    for seat in seats:
        if seat.side == gone:
            await game.work.session.delete(seat)
        elif seat.side > gone:
            seat.side -= 1
    campaign.computer_sides = [side - (side > gone) for side in campaign.computer_sides if side != gone]
    campaign.removed_sides = [*campaign.removed_sides, game.side_ids[gone]]
