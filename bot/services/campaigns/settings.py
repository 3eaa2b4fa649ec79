"""Changing a campaign's settings, and ending it. Every act is posted and recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import delete, exists, select

from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.services.campaigns.notices import ConfirmEnd, SettingsShown
from bot.services.campaigns.setting_up import set_scenario
from bot.services.campaigns.terms import LETTERS, clock_in_words, facts_of, terms_in_play
from bot.services.clock.deadlines import Cadence, read_length
from bot.services.clock.due_times import reschedule
from bot.services.clock.zones import keep_the_same_time, read_time_zone, zones_meant
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.live_posts import Topic, retire
from bot.services.core.moderators import appoint, moderated_game, require_no_umpire_plays
from bot.services.core.notices import Said
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions
from bot.services.letters.sending import deliver_waiting
from bot.services.letters.writers import DIRECT, HELD, impartial
from bot.services.turns import phases
from bot.services.turns.edits import make_edit
from bot.services.turns.revealing import end_campaign
from bot.storage.desk_models import Fate
from bot.storage.models import Campaign, Moderator, Phase, Window


@dataclass(frozen=True)
class Changes:
    moderator_resolves: bool | None = None
    umpire: bool | None = None
    letters: str | None = None
    deadline: str | None = None
    time_zone: str | None = None
    grace: str | None = None
    scenario: Mapping[str, str] = field(default_factory=dict)
    add_moderator: int | None = None
    remove_moderator: int | None = None


class CampaignSettings:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def settings(self, actor: Actor, changes: Changes, lobby_id: int | None = None) -> SettingsShown:
        """Change the settings. A change from a lobby's Set up menu shows in the lobby, and gets no post."""
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, lobby_id)
            if lobby_id:
                game.require_lobby("Set up works")
            game.require_live()
            campaign, before = game.campaign, clock_in_words(game.campaign)
            _change_clock(campaign, changes)
            if changed := [line for line in clock_in_words(campaign) if line not in before]:
                if game.is_open and (changes.deadline or changes.time_zone):
                    changed.append("This turn keeps its deadline.")
                await record_act(game, actor, f"changed the settings. {' '.join(changed)}", post=not lobby_id)
                await reschedule(game)
            await _change_moderators(game, actor, changes.add_moderator, changes.remove_moderator)
            for key, value in changes.scenario.items():
                await _change_scenario(game, actor, key, value)
            if changes.umpire is not None and changes.umpire != game.has_umpires:
                await _change_umpires(game, actor, wanted=changes.umpire)
            if changes.letters not in (None, campaign.letters):
                await _change_letters(game, actor, str(changes.letters))
            lines = (*clock_in_words(campaign), *await facts_of(game), *terms_in_play(game))
            return SettingsShown(lines=lines, moderators=await game.moderators())

    async def ask_to_end(self, actor: Actor) -> ConfirmEnd:
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            game.require_live()
            resolved = exists().where(Window.campaign_id == game.campaign.id, Window.phase == Phase.RESOLVED)
            can_undo = bool(await work.session.scalar(select(resolved)))
            return ConfirmEnd(campaign=game.ref, publishes=_keeps_secrets(game), can_undo=can_undo)

    async def end(self, actor: Actor, campaign_id: int) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_live()
            phases.discard(game)
            await end_campaign(game, has_secrets=_keeps_secrets(game))
            await retire(game, Topic.LOBBY, Said(text=f"{game.campaign.name} was ended before it started."))
            act = "ended the campaign. Any open orders were discarded unread."
            if _keeps_secrets(game):
                act += " The secrets and seeds of past turns are now in /campaign history and /campaign export."
            await record_act(game, actor, act)
            return Said(text=f"{game.campaign.name} is over, and this channel is free for a new campaign.")


def _keeps_secrets(game: Game) -> bool:
    return game.latest is not None and game.secrets.until_the_end


def _change_clock(campaign: Campaign, changes: Changes) -> None:
    if changes.moderator_resolves is not None:
        campaign.moderator_resolves = changes.moderator_resolves
    if changes.time_zone:
        campaign.time_zone = read_time_zone(changes.time_zone)
    if changes.deadline:
        cadence = Cadence.read(changes.deadline)
        campaign.cadence = str(cadence)
        if cadence.zone:
            _follow_zone(campaign, cadence.zone, is_chosen=bool(changes.time_zone) or campaign.time_zone != "UTC")
    if changes.grace:
        campaign.grace_seconds = int(read_length(changes.grace).total_seconds())


def _follow_zone(campaign: Campaign, typed: str, *, is_chosen: bool) -> None:
    """Make the zone that was typed after a fixed time the campaign's, unless the campaign has chosen another."""
    if any(keep_the_same_time(campaign.time_zone, name) for name in zones_meant(typed)):
        return
    zone = read_time_zone(typed)
    if is_chosen:
        raise Refusal(
            f"Fixed times are in the campaign's zone, {campaign.time_zone}. "
            f"Give the time in that zone, or also set time_zone to {zone}."
        )
    campaign.time_zone = zone


async def _change_scenario(game: Game, actor: Actor, key: str, value: str) -> None:
    setting = next((setting for setting in game.kind.settings if setting.key == key), None)
    if setting is None:
        raise Refusal(f"A {game.kind.name} campaign has no {key} to set.")
    if game.latest and setting.edited_as:
        if game.window.is_brief:
            raise Refusal(f"This turn's orders are revealed. The {key} setting can change once the next turn opens.")
        await make_edit(game, actor, Edit(setting.edited_as, key, value))
        return
    game.require_lobby(f"The {key} can be changed")
    await set_scenario(game, await game.scenario() | {key: value})
    await record_act(game, actor, f"set the {key} to {value}.")


async def _change_umpires(game: Game, actor: Actor, *, wanted: bool) -> None:
    game.require_lobby("Umpire mode can be changed")
    if game.secrets.for_moderators:
        raise Refusal("This game's orders go to the moderators alone, so it needs umpires. Change reveal first.")
    game.campaign.umpired = wanted
    await require_no_umpire_plays(game)
    act = (
        "made the moderators umpires, who see all but open orders and do not play." if wanted else "ended umpire mode."
    )
    await record_act(game, actor, act)


async def _change_letters(game: Game, actor: Actor, how: str) -> None:
    if how == HELD and not await impartial(game):
        raise Refusal("Held letters need a moderator who has never played here. Name one with add_moderator.")
    game.campaign.letters = how
    await record_act(game, actor, f"changed the settings. {LETTERS[how]}")
    if how == DIRECT and game.latest:
        await deliver_waiting(game, Fate.HELD)


async def _change_moderators(game: Game, actor: Actor, add: int | None, remove: int | None) -> None:
    work, campaign = game.work, game.campaign
    if add and add not in await game.moderators():
        await appoint(game, add)
        await record_act(game, actor, "named a moderator.", post=False)
        await work.announce(campaign, Said(text="is now a moderator.", about=add))
    if remove and remove in (moderators := await game.moderators()):
        if len(moderators) == 1:
            raise Refusal("A campaign needs a moderator. Name another one first.")
        await work.session.execute(
            delete(Moderator).where(Moderator.campaign_id == campaign.id, Moderator.user_id == remove)
        )
        await record_act(game, actor, "removed a moderator.", post=False)
        await work.announce(campaign, Said(text="is no longer a moderator.", about=remove))
