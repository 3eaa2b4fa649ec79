"""Handing a campaign's rows to the worker. Only released rows are read, so no open order or unrevealed seed gets in."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, Text, case, cast, false, func, literal, select, true

from bot.archive.departure import Departure, Row
from bot.pieces import LongJob, job
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.record import file
from bot.services.core.actor import Actor
from bot.services.core.loading import find_game
from bot.services.core.transactions import Transactions, Work
from bot.services.record.notices import Export
from bot.storage.desk_models import FileBytes, StoredFile, Tale, Use
from bot.storage.models import Campaign, Event, RecordEntry, Sheet, Snapshot, Stage, Submission, Window
from bot.storage.tool_models import CampaignRoll
from bot.worker import HEAVY

_PAGE_IDS, _PAGE_BYTES = 100, 512 * limits.KIB
_MOST_PICTURES = 300


@dataclass(frozen=True)
class _Source:
    """The rows of one table. They are read in pages, each in a short transaction, by the values of `id`."""

    table: str
    rows: Select[*tuple[Any, ...]]
    id: Any
    size: Any


async def newest_entries(transactions: Transactions, campaign: Campaign) -> AsyncIterator[list[Row]]:
    """Yield the record's rows a page at a time, newest first."""
    source = _sources(campaign)[0]
    async with transactions.reading() as work:
        pages = await _pages(work, source)
    for ids in reversed(pages):
        yield (await _read(transactions, campaign, source, ids))[::-1]


@asynccontextmanager
async def exported(
    transactions: Transactions, actor: Actor, limit: int
) -> AsyncIterator[tuple[Export, LongJob[Departure]]]:
    """Write the record of the actor's campaign, in files of at most `limit` bytes that wait in the worker."""
    async with transactions.reading() as work:
        game = await find_game(work, actor)
        campaign, scenario = game.campaign, await game.scenario()
        start = select(RecordEntry.number).where(RecordEntry.campaign_id == campaign.id, RecordEntry.type == "start")
        if not await work.session.scalar(start.limit(1)):
            raise Refusal("The campaign has not started, so it has no record to export.")
        pages = [(source, ids) for source in _sources(campaign) for ids in await _pages(work, source)]
    shown = (campaign.secrets_published, campaign.stage is Stage.ENDED)
    async with job(HEAVY, Departure, _head(campaign), json.dumps(scenario), *shown) as out:
        for source, ids in pages:
            await out.call(Departure.receive, source.table, await _read(transactions, campaign, source, ids))
        written = await out.work_through(Departure.write, limit)
        yield Export(campaign=game.ref, chain=campaign.chain, **vars(written)), out


async def _read(transactions: Transactions, campaign: Campaign, source: _Source, ids: list[int]) -> list[Row]:
    async with transactions.reading() as work:
        if not await work.session.scalar(select(Campaign.id).where(Campaign.id == campaign.id)):
            raise Refusal("That campaign no longer exists.")
        found = await work.session.execute(source.rows.where(source.id.in_(ids)))
        return [dict(row) for row in found.mappings()]


def _head(campaign: Campaign) -> file.Head:
    settings = file.Settings(
        deadline=campaign.cadence,
        time_zone=campaign.time_zone,
        grace_seconds=campaign.grace_seconds,
        moderator_resolves=campaign.moderator_resolves,
        umpire=campaign.umpired,
        letters=campaign.letters,
    )
    return file.Head(name=campaign.name, kind=campaign.kind, chain=campaign.chain, settings=settings)


def _sources(campaign: Campaign) -> list[_Source]:
    """List what an export reads. JSON is read as text, so that only the worker parses it."""
    entry, secret_edit, draft, reading, data = (
        cast(column, Text).label(column.key)
        for column in (RecordEntry.entry, RecordEntry.secret_edit, Sheet.draft, Submission.reading, Event.data)
    )
    link, sent, size = RecordEntry, Submission, func.length
    recorded = (link.campaign_id == campaign.id) & (link.number <= campaign.entries)
    ours = Window.campaign_id == campaign.id
    released = ours & Sheet.released_at.is_not(None)
    links = select(link.number.label("key"), entry, link.type, link.chain, link.user_id, link.words, link.audience)
    links = links.add_columns(link.at, link.window_id, link.snapshot_id, secret_edit, link.readers)
    links = links.add_columns(cast(link.ruling, Text).label("ruling"))
    links = links.where(recorded).order_by(link.number)
    states = select(Snapshot.id.label("key"), Snapshot.state)
    states = states.where(Snapshot.id.in_(select(link.snapshot_id).where(recorded)))
    seeds = select(Window.id.label("key"), Window.seed).where(ours, Window.seed_released_at.is_not(None))
    sheets = select(Sheet.window_id.label("key"), Sheet.side, Sheet.salt, draft).join(
        Window, Window.id == Sheet.window_id
    )
    messages = (
        select(sent.window_id.label("key"), sent.side, sent.user_id, sent.seat_id, sent.sent_at, sent.text, sent.digest)
        .add_columns(reading)
        .join(Sheet, (Sheet.window_id == sent.window_id) & (Sheet.side == sent.side))
        .join(Window, Window.id == Sheet.window_id)
    )
    events = select(Event.window_id.label("key"), data).join(Window, Window.id == Event.window_id)
    roll = CampaignRoll
    result = case((~roll.private, cast(roll.result, Text))).label("result")
    rolls = select(roll.number.label("key"), roll.user_id, roll.private, roll.rolled_at, roll.digest, result)
    rolls = rolls.where(roll.campaign_id == campaign.id).order_by(roll.number)
    return [
        _Source("record", links, link.number, size(entry) + size(func.coalesce(link.words, secret_edit, ""))),
        _Source("rolls", rolls, roll.number, func.coalesce(size(result), 0)),
        _Source("snapshots", states, Snapshot.id, size(Snapshot.state)),
        _Source("windows", seeds, Window.id, literal(0)),
        _Source("sheets", sheets.where(released).order_by(Sheet.window_id, Sheet.side), Sheet.window_id, size(draft)),
        _Source(
            "submissions",
            messages.where(released).order_by(sent.sent_at, sent.id),
            sent.id,
            size(sent.text) + size(reading),
        ),
        _Source("events", events.where(ours, Event.released_at.is_not(None)).order_by(Event.id), Event.id, size(data)),
        *_illustrations(campaign),
    ]


def _illustrations(campaign: Campaign) -> list[_Source]:
    """List what only the chronicle has. Under fog, what came from the table is public once the secrets are."""
    tale_is_out, photo_is_out = (
        (true(), StoredFile.use == Use.RESULT) if campaign.secrets_published else (false(), false())
    )
    tales = select(Tale.entry.label("key"), Tale.source_id, Tale.title, Tale.text).order_by(Tale.id)
    tales = tales.where(Tale.campaign_id == campaign.id, Tale.entry.is_not(None), Tale.is_public | tale_is_out)
    public = select(StoredFile.id).where(
        StoredFile.campaign_id == campaign.id,
        StoredFile.is_picture,
        StoredFile.entry.is_not(None),
        StoredFile.is_public | photo_is_out,
    )
    newest = public.order_by(StoredFile.id.desc()).limit(_MOST_PICTURES).correlate(None)
    pictures = select(StoredFile.entry.label("key"), StoredFile.source_id, StoredFile.side, FileBytes.small)
    pictures = pictures.join_from(StoredFile, FileBytes).where(StoredFile.id.in_(newest)).order_by(StoredFile.id)
    return [
        _Source("tales", tales, Tale.id, func.length(Tale.text)),
        _Source("pictures", pictures, StoredFile.id, func.length(FileBytes.small)),
    ]


async def _pages(work: Work, source: _Source) -> list[list[int]]:
    pages: list[list[int]] = []
    room = 0
    sizes = await work.session.stream(source.rows.with_only_columns(source.id, source.size))
    async for some in sizes.partitions(_PAGE_IDS):
        for row_id, size in some:
            if not pages or (row_id != pages[-1][-1] and (size > room or len(pages[-1]) >= _PAGE_IDS)):
                pages.append([])
                room = _PAGE_BYTES
            pages[-1].append(row_id)
            room -= size
    return pages
