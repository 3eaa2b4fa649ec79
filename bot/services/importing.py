"""From a record to rows. The file is checked whole, off the event loop, before anything is stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.rules import limits
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import EVERYONE, MODERATORS, side_audience
from bot.rules.kinds import KINDS
from bot.rules.record import bounds, entries, file
from bot.rules.record.packing import Named, unpack
from bot.rules.record.states import public_part
from bot.rules.record.story import chapters
from bot.rules.record.verify import Position, Verdict, verify
from bot.rules.text import clean_name
from bot.services.actor import Actor
from bot.services.campaigns import require_free_channel
from bot.services.deadlines import LONGEST, Cadence, in_words, read_time_zone
from bot.services.drafts import Draft, Entry
from bot.services.game import Game
from bot.services.ledger import Work
from bot.services.notices import Lobby, Said
from bot.services.record_notices import ImportPosted
from bot.storage.models import (
    Campaign,
    Closing,
    Event,
    Moderator,
    Phase,
    RecordEntry,
    Sheet,
    Snapshot,
    Stage,
    Submission,
    Window,
)

_NO_SEAT = 0
"""For a player's submission whose seat stayed behind. None would mean orders by proxy."""


@dataclass(frozen=True)
class Checked:
    record: file.Record
    verdict: Verdict
    next: Position
    state: Any
    snapshots: dict[str, str]
    """Each state as it is stored, by its hash."""


async def require_room(work: Work, actor: Actor) -> None:
    if actor.guild_id is None:
        raise Refusal("A campaign lives in a server's channel. Import it there.")
    await require_free_channel(work, actor)


def check(files: Sequence[Named], dice: Dice) -> Checked:
    record = unpack(files)
    verdict = verify(record)
    if verdict.difference:
        raise Refusal(f"That record does not verify, so I imported nothing. {verdict.difference}")
    stateful = [link for link in record.links if "state" in link.entry]
    hidden = any(link.state is None or (link.reveal and link.reveal.seed is None) for link in stateful)
    if hidden or record.scenario is None or verdict.next is None:
        raise Refusal(
            "That record withholds part of the game's state, so play cannot go on from it. A campaign with secrets "
            "gives them up only when it is over. To move one, /mod end it, which publishes them, and export it again."
        )
    check_size("Its scenario", len(json.dumps(record.scenario)), 4 * limits.FILE_BYTES)
    settings, kind = record.settings, KINDS[record.kind]
    if settings.grace_seconds > LONGEST.total_seconds():
        raise Refusal(f"That record's grace period is past the limit of {in_words(LONGEST)}.")
    tidy = {"deadline": str(Cadence.read(settings.deadline)), "time_zone": read_time_zone(settings.time_zone)}
    record = record.model_copy(update={"name": clean_name(record.name), "settings": settings.model_copy(update=tidy)})
    try:
        for link in stateful:
            state = bounds.load_state(kind, link.state)
        _rehearse(record, state, verdict, dice)
    except Refusal:
        raise
    except Exception:
        raise Refusal("That record's hashes match, but this version of Warturn cannot play on from it.") from None
    snapshots = {link.entry["state"]: json.dumps(link.state) for link in stateful}
    return Checked(record, verdict, verdict.next, state, snapshots)


def _rehearse(record: file.Record, state: Any, verdict: Verdict, dice: Dice) -> None:
    """Do once all that the campaign will need, so that a made-up state fails here and not in its first turn."""
    kind = KINDS[record.kind]
    chapters(record)
    kind.facts(record.scenario or {})
    for link in record.links:
        _moment(link.entry["at"])
        for sheet in link.reveal.sheets if link.reveal else ():
            times = [_moment(message.sent_at) for message in sheet.submissions]
            if times != sorted(times):
                raise Refusal("That record's submissions are out of order.")
    if not verdict.over:
        for side in kind.awaited(state):
            kind.briefing(state, side)
            kind.guide(state, side)
        kind.resolve(state, {side: {} for side in kind.awaited(state)}, dice)


def _moment(written: str) -> datetime:
    moment = datetime.fromisoformat(written)
    # A time is hashed as text, so it must come back from the database as the same text.
    if moment.tzinfo is None or moment.astimezone(UTC).isoformat() != written:
        raise Refusal("That record has a time that is not in UTC.")
    return moment


async def store(work: Work, actor: Actor, checked: Checked) -> Said:
    await require_room(work, actor)
    record, verdict, settings = checked.record, checked.verdict, checked.record.settings
    campaign = Campaign(
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        arrival=actor.request_id,
        name=record.name,
        kind=record.kind,
        scenario=record.scenario,
        cadence=settings.deadline,
        time_zone=settings.time_zone,
        grace_seconds=settings.grace_seconds,
        moderator_resolves=settings.moderator_resolves,
        created_at=work.now,
        entries=len(record.links),
        chain=record.chain,
    )
    work.session.add(campaign)
    await work.session.flush()
    work.session.add(Moderator(campaign_id=campaign.id, user_id=actor.user_id))
    game = Game(work, campaign, checked.state, None)
    last = await _store_history(game, checked)
    if verdict.over and last:
        campaign.stage, campaign.window_id = Stage.ENDED, last.id
        campaign.secrets_published = game.kind.secrets(game.state).until_the_end
    digest = next(link.entry["state"] for link in reversed(record.links) if "state" in link.entry)
    entry = game.append(
        "import", turn=checked.next.turn, step=checked.next.step, state=digest, **public_part(game.kind, game.state)
    )
    entry.user_id, entry.snapshot_id = actor.user_id, campaign.snapshot_id
    posted = ImportPosted(
        by=actor.user_id,
        turn=checked.next.turn,
        over=verdict.over,
        chain=record.chain,
        not_replayed=len(verdict.not_replayed),
    )
    await work.announce(campaign, posted)
    if verdict.over:
        return Said(text=f"{campaign.name} is here. Its war is over, and /campaign history tells the story.")
    lobby = Lobby(
        campaign=game.ref,
        title=game.kind.title(game.state),
        moderators=(actor.user_id,),
        sides=await game.side_statuses(),
        board=game.kind.view(game.state, None),
    )
    await work.announce(campaign, lobby)
    return Said(text=f"You are the moderator of {campaign.name}. When the sides are taken, use /campaign start.")


async def _store_history(game: Game, checked: Checked) -> Window | None:
    """Returns the last window."""
    session, campaign = game.work.session, game.campaign
    snapshots = {digest: Snapshot(campaign_id=campaign.id, state=state) for digest, state in checked.snapshots.items()}
    session.add_all(snapshots.values())
    await session.flush()
    last, checkpoints = None, iter(checked.verdict.turns)
    by_seed: dict[str, int] = {}
    for number, link in enumerate(checked.record.links, 1):
        entry = entries.read_entry(link.entry)
        after_id = None if isinstance(entry, entries.Act | entries.Ruled) else snapshots[entry.state].id
        if isinstance(entry, entries.Resolved) and link.reveal:
            at = _moment(entry.at)
            last = Window(
                campaign_id=campaign.id,
                previous_id=last.id if last else None,
                replays_id=by_seed.get(entry.commitment),
                turn=entry.turn,
                step=entry.step,
                phase=Phase.UNDONE if next(checkpoints).undone else Phase.RESOLVED,
                seed=bytes.fromhex(str(link.reveal.seed)),
                seed_audience=EVERYONE,
                seed_released_at=at,
                opened_at=at,
                deadline=at,
                clock_set_at=at,
                called_by=_user(link.by),
                closing=Closing(entry.closing),
                closed_at=at,
                rules_version=entry.rules_version,
                before_id=campaign.snapshot_id,
                after_id=after_id,
                chain=link.chain,
            )
            session.add(last)
            await session.flush()
            by_seed[entry.commitment] = last.id
            _store_reveal(game.work, last, entry, link.reveal)
        side = entry.side if isinstance(entry, entries.Ruled) else None
        session.add(
            RecordEntry(
                campaign_id=campaign.id,
                number=number,
                type=entry.type,
                entry=link.entry,
                chain=link.chain,
                at=_moment(entry.at),
                window_id=last.id if last else None,
                snapshot_id=after_id,
                user_id=_user(link.by),
                words=link.words,
                audience=EVERYONE if side is None else side_audience(side),
            )
        )
        campaign.snapshot_id = after_id or campaign.snapshot_id
    return last


def _store_reveal(work: Work, window: Window, entry: entries.Resolved, reveal: file.Reveal) -> None:
    add, at, shown = work.session.add, window.closed_at, {sheet.side: sheet for sheet in reveal.sheets}
    for data, event in zip(reveal.events, reveal.report(), strict=True):
        add(Event(window_id=window.id, kind=event.kind, data=data, audience=event.audience, released_at=at))
    for sealed in entry.orders:
        row = Sheet(window_id=window.id, side=sealed.side, hash=sealed.hash, audience=MODERATORS)
        add(row)
        if (sheet := shown.get(sealed.side)) is None:
            continue
        draft = Draft(entries={unit: Entry(order=order, readers=()) for unit, order in sheet.by_unit().items()})
        row.draft, row.salt, row.audience, row.released_at = draft.model_dump(mode="json"), sheet.salt, EVERYONE, at
        for message, digest in zip(sheet.submissions, sheet.bundled or sealed.submissions, strict=True):
            add(
                Submission(
                    window_id=window.id,
                    side=sheet.side,
                    seat_id=None if message.proxy else _NO_SEAT,
                    user_id=_user(message.by),
                    source_id=0,
                    text=message.text,
                    unreadable=[],
                    reading=message.reading.model_dump() if message.reading else {},
                    readers=[],
                    sent_at=_moment(message.sent_at),
                    received_at=_moment(message.sent_at),
                    digest=digest,
                )
            )


def _user(written: str | None) -> int | None:
    """Ids are kept, so that a person can still have their words erased here."""
    return int(written) if written else None
