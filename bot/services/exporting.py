"""From rows to a record. Only released rows are ever loaded, so no open order or unrevealed seed can get in."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from bot.rules.errors import Refusal
from bot.rules.kind import EVERYONE
from bot.rules.kinds import KINDS
from bot.rules.record import file
from bot.rules.record.states import is_withheld
from bot.services.drafts import Draft
from bot.services.game import Game
from bot.storage.models import Campaign, Event, RecordEntry, Sheet, Snapshot, Submission, Window


@dataclass(frozen=True)
class Rows:
    campaign: Campaign
    entries: Sequence[RecordEntry]
    states: dict[int | None, str]
    seeds: dict[int | None, bytes]
    sheets: dict[int | None, list[Sheet]]
    submissions: dict[tuple[int, int], list[Submission]]
    events: dict[int | None, list[dict[str, Any]]]


async def entries_of(game: Game) -> Sequence[RecordEntry]:
    campaign = game.campaign
    query = select(RecordEntry).where(RecordEntry.campaign_id == campaign.id, RecordEntry.number <= campaign.entries)
    return (await game.work.session.scalars(query.order_by(RecordEntry.number))).all()


async def public_rows(game: Game) -> Rows:
    session, campaign, entries = game.work.session, game.campaign, await entries_of(game)
    if not any(row.type == "start" for row in entries):
        raise Refusal("The campaign has not started, so it has no record to export.")
    rows = Rows(campaign, entries, {}, {}, defaultdict(list), defaultdict(list), defaultdict(list))
    recorded = select(RecordEntry.snapshot_id).where(RecordEntry.campaign_id == campaign.id)
    for snapshot in await session.scalars(select(Snapshot).where(Snapshot.id.in_(recorded))):
        rows.states[snapshot.id] = snapshot.state
    ours = Window.campaign_id == campaign.id
    for window in await session.scalars(select(Window).where(ours, Window.seed_released_at.is_not(None))):
        rows.seeds[window.id] = window.seed
    released = ours & Sheet.released_at.is_not(None)
    for sheet in await session.scalars(select(Sheet).join(Window).where(released).order_by(Sheet.side)):
        rows.sheets[sheet.window_id].append(sheet)
    its_sheet = (Sheet.window_id == Submission.window_id) & (Sheet.side == Submission.side)
    sent = select(Submission).join(Sheet, its_sheet).join(Window, Window.id == Sheet.window_id).where(released)
    for row in await session.scalars(sent.order_by(Submission.sent_at, Submission.id)):
        rows.submissions[row.window_id, row.side].append(row)
    events = select(Event).join(Window).where(ours, Event.released_at.is_not(None))
    for event in await session.scalars(events.order_by(Event.id)):
        rows.events[event.window_id].append(event.data)
    return rows


def record_of(rows: Rows) -> file.Record:
    campaign = rows.campaign
    # An import's states came from a file, and so are no secret.
    imported = max((row.number for row in rows.entries if row.type == "import"), default=0)
    published = campaign.entries if campaign.secrets_published else imported
    links = [
        file.Link(
            entry=row.entry,
            chain=row.chain,
            by=_id(row.user_id),
            words=row.words if row.audience == EVERYONE else None,
            reveal=_reveal(rows, row) if row.type == "window" else None,
            state=_public(campaign, rows.states[row.snapshot_id], published=row.number <= published)
            if "state" in row.entry
            else None,
        )
        for row in rows.entries
    ]
    start = next(link for link in links if link.entry["type"] == "start")
    return file.Record(
        name=campaign.name,
        kind=campaign.kind,
        chain=campaign.chain,
        settings=file.Settings(
            deadline=campaign.cadence,
            time_zone=campaign.time_zone,
            grace_seconds=campaign.grace_seconds,
            moderator_resolves=campaign.moderator_resolves,
        ),
        scenario=None if start.state is None else campaign.scenario,
        links=links,
    )


def _id(user_id: int | None) -> str | None:
    return str(user_id) if user_id else None


def _public(campaign: Campaign, stored: str, *, published: bool) -> Any:
    kind, written = KINDS[campaign.kind], json.loads(stored)
    return written if published or not is_withheld(kind, kind.load(written)) else None


def _reveal(rows: Rows, link: RecordEntry) -> file.Reveal:
    window_id, bundled = link.window_id, {each["side"] for each in link.entry["orders"] if "bundle" in each}
    sheets = [
        file.Sheet(
            side=sheet.side,
            salt=str(sheet.salt),
            orders=[
                file.Given(unit=order.unit, verb=order.verb, targets=list(order.targets), words=order.words)
                for order in Draft.model_validate(sheet.draft).orders().values()
            ],
            submissions=[_message(row) for row in rows.submissions[sheet.window_id, sheet.side]],
            bundled=[str(row.digest) for row in rows.submissions[sheet.window_id, sheet.side]]
            if sheet.side in bundled
            else None,
        )
        for sheet in rows.sheets[window_id]
    ]
    seed = rows.seeds.get(window_id)
    return file.Reveal(seed=seed.hex() if seed else None, sheets=sheets, events=rows.events[window_id])


def _message(row: Submission) -> file.Message:
    return file.Message(
        by=_id(row.user_id),
        proxy=row.seat_id is None,
        sent_at=row.sent_at.isoformat(),
        text=row.text,
        reading=file.Understood.model_validate(row.reading) if row.reading else None,
    )
