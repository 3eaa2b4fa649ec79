"""Storing a record that the worker has checked.

Its rows go in by short transactions, under a campaign that is in no server. The last one moves it to its channel.
"""

import asyncio
from collections.abc import AsyncIterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cache
from itertools import groupby
from time import monotonic
from typing import Any

from sqlalchemy import JSON, Dialect, Insert, TypeDecorator, bindparam, delete, insert, select, update

from bot.archive.arrival import Arrival, Checked, Row
from bot.pieces import Allowance, LongJob, TooCostly, job
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.services.campaigns.notices import Lobby
from bot.services.campaigns.setting_up import require_free_channel
from bot.services.clock.deadlines import Cadence
from bot.services.clock.lengths import LONGEST, in_words
from bot.services.clock.zones import read_time_zone
from bot.services.core.actor import Actor
from bot.services.core.live_posts import Topic, post_live
from bot.services.core.loading import game_by_id
from bot.services.core.notices import Said
from bot.services.core.recording import append_entry
from bot.services.core.transactions import Transactions, Work
from bot.services.letters.writers import DIRECT
from bot.services.record.notices import ImportPosted
from bot.storage.models import Base, Campaign, Closing, Moderator, Phase, RecordEntry, Snapshot, Stage, Window
from bot.worker import HEAVY, WorkerLost

ALLOWANCE = Allowance(seconds=300, seconds_a_piece=10, memory=110 * limits.MIB)
_NOWHERE = 0
_ABANDONED_AFTER = timedelta(hours=1)
_DELETED_AT_ONCE = 8
_LEFT = "A record has no uploaded pictures, so any public ones are only in the export's chronicle."


class _Dumped(TypeDecorator[str]):
    """A value for a JSON column that is text already."""

    impl = JSON
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> None:
        return None


@cache
def _insert(name: str, columns: tuple[str, ...]) -> Insert:
    table = Base.metadata.tables[name]
    dumped = [column for column in columns if isinstance(table.c[column].type, JSON)]
    return insert(table).values({column: bindparam(column, type_=_Dumped) for column in dumped})


async def _add(work: Work, table: str, values: dict[str, Any]) -> int:
    statement = _insert(table, tuple(values)).returning(Base.metadata.tables[table].c.id)
    return int((await work.session.execute(statement, values)).scalar_one())


async def require_room(work: Work, actor: Actor) -> None:
    if actor.guild_id is None:
        raise Refusal("A campaign lives in a server's channel. Import it there.")
    await require_free_channel(work, actor)


async def import_files(transactions: Transactions, actor: Actor, files: AsyncIterable[tuple[str, bytes]]) -> Said:
    async with job(HEAVY, Arrival) as arrival:
        await _receive(arrival, files)
        try:
            checked = await arrival.work_through(Arrival.check, transactions.seeds(), within=ALLOWANCE)
        except (TooCostly, WorkerLost):
            raise Refusal("Checking that record takes more time or memory than I can give it.") from None
        checked = _with_tidy_settings(checked)
        await discard_abandoned(transactions)
        async with transactions.writing() as work:
            history = await _History.begin(work, checked)
        try:
            while rows := await arrival.call(Arrival.rows):
                start = monotonic()
                async with transactions.writing() as work:
                    await history.store(work, rows)
                # Orders get the write lock for at least half of the time.
                await asyncio.sleep(monotonic() - start)
            async with transactions.reading() as work:
                # This parses the state, which is then remembered, before the write lock is taken.
                await game_by_id(work, history.campaign_id)
            async with transactions.writing() as work:
                return await _bring_in(work, actor, checked, history)
        except Exception:
            await _discard(transactions, history.campaign_id)
            raise


async def _receive(arrival: LongJob[Arrival], files: AsyncIterable[tuple[str, bytes]]) -> None:
    number = 0
    async for name, data in files:
        number += 1
        for start in range(0, len(data) or 1, limits.MIB):
            await arrival.call(Arrival.receive, number, name, data[start : start + limits.MIB])


def _with_tidy_settings(checked: Checked) -> Checked:
    settings = checked.settings
    if settings.grace_seconds > LONGEST.total_seconds():
        raise Refusal(f"That record's grace period is past the limit of {in_words(LONGEST)}.")
    tidy = {"deadline": str(Cadence.read(settings.deadline)), "time_zone": read_time_zone(settings.time_zone)}
    return replace(checked, settings=settings.model_copy(update=tidy))


@dataclass
class _History:
    """The ids of what has been stored so far."""

    campaign_id: int
    snapshots: dict[str, int]
    snapshot_id: int = 0
    window_id: int | None = None
    by_seed: dict[bytes, int] = field(default_factory=dict)

    @classmethod
    async def begin(cls, work: Work, checked: Checked) -> "_History":
        """Store the campaign, in no server. It has its last state already, so that an erasure can load it."""
        values = {
            "guild_id": _NOWHERE,
            "channel_id": _NOWHERE,
            "stage": Stage.ENDED,
            "name": checked.name,
            "kind": checked.kind,
            "scenario": checked.scenario,
            "cadence": checked.settings.deadline,
            "time_zone": checked.settings.time_zone,
            "grace_seconds": checked.settings.grace_seconds,
            "moderator_resolves": checked.settings.moderator_resolves,
            "umpired": bool(checked.settings.umpire),
            "letters": checked.settings.letters or DIRECT,
            "created_at": work.now,
            "entries": checked.entries,
            "chain": checked.chain,
            "rolls_chain": checked.rolls_chain,
            "rules_version": checked.rules_version,
        }
        campaign_id = await _add(work, "campaigns", values)
        snapshot_id = await _add(work, "snapshots", {"campaign_id": campaign_id, "state": checked.state})
        await work.session.execute(update(Campaign).where(Campaign.id == campaign_id).values(snapshot_id=snapshot_id))
        return cls(campaign_id, {checked.sealed["state"]: snapshot_id})

    async def store(self, work: Work, rows: Sequence[Row]) -> None:
        for table, alike in groupby(rows, key=lambda row: row[0]):
            batch = [values for _, values in alike]
            if table in ("snapshots", "windows"):
                for values in batch:
                    await (self._snapshot if table == "snapshots" else self._window)(work, **values)
                continue
            batch = [self._link(**values) if table == "record" else values for values in batch]
            owner = {"campaign_id": self.campaign_id} if table == "rolls" else {"window_id": self.window_id}
            batch = [values | owner for values in batch]
            await work.session.execute(_insert(table, tuple(batch[0])), batch)

    async def _snapshot(self, work: Work, digest: str, state: str) -> None:
        if digest not in self.snapshots:
            self.snapshots[digest] = await _add(work, "snapshots", {"campaign_id": self.campaign_id, "state": state})

    async def _window(self, work: Work, digest: str, undone: bool, closing: str, **values: Any) -> None:
        values |= {
            "campaign_id": self.campaign_id,
            "previous_id": self.window_id,
            "replays_id": self.by_seed.get(values["seed"]),
            "phase": Phase.UNDONE if undone else Phase.RESOLVED,
            "closing": Closing(closing),
            "before_id": self.snapshot_id,
            "after_id": self.snapshots[digest],
        }
        self.window_id = self.by_seed[values["seed"]] = await _add(work, "windows", values)

    def _link(self, digest: str | None, **values: Any) -> dict[str, Any]:
        after_id = self.snapshots[digest] if digest else None
        self.snapshot_id = after_id or self.snapshot_id
        return values | {"campaign_id": self.campaign_id, "snapshot_id": after_id}


async def _bring_in(work: Work, actor: Actor, checked: Checked, history: _History) -> Said:
    await require_room(work, actor)
    game = await game_by_id(work, history.campaign_id)
    campaign = game.campaign
    campaign.guild_id, campaign.channel_id = actor.guild_id or _NOWHERE, actor.channel_id
    campaign.arrival = actor.request_id
    work.session.add(Moderator(campaign_id=campaign.id, user_id=actor.user_id))
    if checked.over:
        campaign.window_id = history.window_id
        campaign.secrets_published = game.secrets.until_the_end
    else:
        campaign.stage = Stage.LOBBY
    entry = append_entry(game, "import", turn=checked.next.turn, step=checked.next.step, **checked.sealed)
    entry.user_id, entry.snapshot_id = actor.user_id, campaign.snapshot_id
    posted = ImportPosted(
        by=actor.user_id,
        turn=checked.next.turn,
        over=checked.over,
        chain=checked.chain,
        not_replayed=checked.not_replayed,
    )
    await work.announce(campaign, posted)
    if checked.over:
        return Said(text=f"{campaign.name} is here. Its war is over, and /campaign history tells the story. {_LEFT}")
    lobby = Lobby(
        campaign=game.ref,
        title=game.situation.title,
        moderators=(actor.user_id,),
        sides=await game.side_statuses(),
        board=checked.board,
    )
    await post_live(game, Topic.LOBBY, lobby)
    return Said(
        text=f"You are the moderator of {campaign.name}. When the sides are taken, use /campaign start. "
        f"{_LEFT} If it had a map of its own, set that again with /mod map."
    )


async def discard_abandoned(transactions: Transactions) -> None:
    """Delete what is left of imports that a crash cut short."""
    async with transactions.reading() as work:
        old = (Campaign.guild_id == _NOWHERE) & (Campaign.created_at < work.now - _ABANDONED_AFTER)
        abandoned = (await work.session.scalars(select(Campaign.id).where(old))).all()
    for campaign_id in abandoned:
        await _discard(transactions, campaign_id)


async def _discard(transactions: Transactions, campaign_id: int) -> None:
    """Delete a campaign that never reached a channel, a little at a time. Its own state goes last, with it."""
    hidden = (Campaign.id == campaign_id) & (Campaign.guild_id == _NOWHERE)
    its_id = select(Campaign.id).where(hidden).scalar_subquery()
    for table, key in ((Window, Window.id), (RecordEntry, RecordEntry.number), (Snapshot, Snapshot.id)):
        some = select(key).where(table.campaign_id == its_id).order_by(key.desc())
        async with transactions.reading() as work:
            keys = (await work.session.scalars(some)).all()[:-1]
        for start in range(0, len(keys), _DELETED_AT_ONCE):
            async with transactions.writing() as work:
                few = key.in_(keys[start : start + _DELETED_AT_ONCE])
                await work.session.execute(delete(table).where(table.campaign_id == its_id, few))
    async with transactions.writing() as work:
        await work.session.execute(delete(Campaign).where(hidden))
