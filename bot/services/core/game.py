"""A campaign as loaded for one transaction, and the questions that every service asks of it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple, cast

from sqlalchemy import bindparam, select
from sqlalchemy.orm import undefer

from bot.rules import proof, states
from bot.rules.errors import Refusal
from bot.rules.kind import Kind, Orders, Row
from bot.rules.kinds import KINDS
from bot.rules.text import choose
from bot.services.core.actor import Actor
from bot.services.core.giving_way import worked_out
from bot.services.core.notices import CampaignRef, Said, SideStatus, TurnRef
from bot.services.core.transactions import Work
from bot.storage.models import Campaign, Moderator, Phase, RecordEntry, Seat, Seating, Sheet, Snapshot, Stage, Window

# Every order runs these, and building a statement costs as much as running it.
_GAMES = (
    select(Campaign, Window, Snapshot.state)
    .join(Snapshot, Snapshot.id == Campaign.snapshot_id)
    .outerjoin(Window, Window.id == Campaign.window_id)
)
_GAME = _GAMES.where(Campaign.id == bindparam("campaign")).options(undefer(Campaign.scenario))
_LOCK = select(Campaign.id).where(Campaign.id == bindparam("campaign")).with_for_update(key_share=True)
_SEATS = select(Seat).where(Seat.campaign_id == bindparam("campaign")).order_by(Seat.id)
_SHEETS = select(Sheet).where(Sheet.window_id == bindparam("window")).order_by(Sheet.side)
_PLAYS = (Seat.user_id == bindparam("user")) & (Seat.seating == Seating.SEATED) & (Campaign.stage == Stage.RUNNING)
_PLAYED = _GAMES.add_columns(Seat).join(Seat, Seat.campaign_id == Campaign.id).where(_PLAYS).order_by(Campaign.id)
_LOCK_PLAYED = (
    select(Campaign.id).join(Seat).where(_PLAYS).order_by(Campaign.id).with_for_update(key_share=True, of=Campaign)
)


_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


@lru_cache(maxsize=8)
def _blank_sheet(kind: str, stored: str, side: int) -> tuple[tuple[Row, ...], Orders]:
    state = states.parsed(kind, stored)
    return KINDS[kind].roster(state, side), KINDS[kind].defaults(state, side)


def campaign_ref(campaign: Campaign) -> CampaignRef:
    return CampaignRef(id=campaign.id, name=campaign.name, channel_id=campaign.channel_id)


@dataclass
class Game:
    work: Work
    campaign: Campaign
    stored: str
    """The state, as the text of its snapshot."""
    latest: Window | None

    @property
    def state(self) -> Any:
        return states.parsed(self.campaign.kind, self.stored)

    @property
    def is_large(self) -> bool:
        return len(self.stored) > states.LARGE

    async def ask(
        self, rule: Callable[[Kind[Any], Any, *_Arguments], _Result], *arguments: *_Arguments, slow: bool = False
    ) -> _Result:
        """Run a rule on the state, so that it holds nobody up. The request must be one that `gives_way`."""
        job: tuple[Any, ...] = (rule, self.campaign.kind, self.stored, *arguments)
        return cast(_Result, await worked_out(self.work, states.applied, *job, slow=slow or self.is_large))

    async def outlook(self, side: int | None) -> states.Outlook:
        return await self.ask(states.outlook, side)

    @property
    def kind(self) -> Kind[Any]:
        return KINDS[self.campaign.kind]

    @property
    def free_text(self) -> bool:
        return self.kind.free_text

    @property
    def sides(self) -> tuple[str, ...]:
        return self.kind.sides(self.state)

    @property
    def window(self) -> Window:
        if self.latest is None:
            raise Refusal("The campaign has not started. Its moderator starts it with /campaign start.")
        return self.latest

    @property
    def is_open(self) -> bool:
        """Whether a window is taking orders."""
        return self.latest is not None and self.latest.phase is Phase.OPEN

    @property
    def ref(self) -> CampaignRef:
        return campaign_ref(self.campaign)

    @property
    def turn_ref(self) -> TurnRef:
        return TurnRef(
            campaign=self.ref,
            window_id=self.window.id,
            turn=self.window.turn,
            stage=self.kind.stage(self.state),
            deadline=self.window.deadline,
            moderator_resolves=self.campaign.moderator_resolves,
            paused=self.campaign.paused_at is not None,
            free_text=self.free_text,
        )

    def side_named(self, typed: str) -> int:
        return self.sides.index(choose(typed, self.sides, "side"))

    def blank_sheet(self, side: int) -> tuple[tuple[Row, ...], Orders]:
        """The side's units and their default orders, which every message and every press of a panel needs."""
        return _blank_sheet(self.campaign.kind, self.stored, side)

    def awaits(self, seat: Seat) -> bool:
        """Whether the seat can give orders now."""
        return self.window.phase is Phase.OPEN and seat.side in self.kind.awaited(self.state)

    def require_lobby(self, what: str) -> None:
        self.require_live()
        if self.campaign.stage is not Stage.LOBBY:
            raise Refusal(f"The campaign has started. {what} only before the start.")

    def require_live(self) -> None:
        if self.campaign.stage is Stage.ENDED:
            raise Refusal(f"{self.campaign.name} is over. /campaign history tells its story.")

    def require_compared(self) -> None:
        """Refuse to open a window until it is known that the database is not a restored one."""
        if self.campaign.compare_at:
            raise Refusal("I have only just started, and am checking this campaign. Try again in a minute.")

    def require_current(self, window_id: int | None) -> None:
        """Refuse a button that was made for an earlier window."""
        self.require_live()
        if window_id not in (None, self.window.id):
            raise Refusal(f"That was for a turn that has closed, so I changed nothing. It is turn {self.window.turn}.")

    def require_open(self, window_id: int | None) -> None:
        self.require_current(window_id)
        if self.window.phase is not Phase.OPEN:
            raise Refusal(f"Turn {self.window.turn} has closed, so I changed nothing.")

    async def require_moderator(self, actor: Actor) -> None:
        if actor.user_id in await self.moderators():
            return
        if not (actor.manages_server and actor.guild_id == self.campaign.guild_id):
            raise Refusal("Only this campaign's moderators can do that.")
        if self.work.writes:
            await self.add_moderator(actor.user_id)
            await self.record(actor, "manages this server, and now moderates the campaign too.")

    @property
    def moderators_see_secrets(self) -> bool:
        return self.kind.secrets(self.state).for_moderators

    async def add_moderator(self, user_id: int) -> None:
        if self.moderators_see_secrets and any(seat.user_id == user_id for seat in await self.seats(*Seating.live())):
            raise Refusal("This campaign's moderators read secret orders, so a player cannot be one.")
        self.work.session.add(Moderator(campaign_id=self.campaign.id, user_id=user_id))

    async def require_channel_free(self) -> None:
        """Before bringing an ended campaign back to life."""
        others = select(Campaign.id).where(
            Campaign.channel_id == self.campaign.channel_id, Campaign.stage != Stage.ENDED
        )
        if await self.work.session.scalar(others.where(Campaign.id != self.campaign.id)):
            raise Refusal("Another campaign has this channel now.")

    def append(self, entry_type: str, **fields: Any) -> RecordEntry:
        """Add a link to the record. docs/proof.md lists the types."""
        campaign = self.campaign
        entry = {"type": entry_type, "at": self.work.now.isoformat(timespec="seconds"), **fields}
        campaign.entries += 1
        campaign.chain = proof.chain(campaign.chain, entry)
        row = RecordEntry(
            campaign_id=campaign.id,
            number=campaign.entries,
            type=entry_type,
            entry=entry,
            chain=campaign.chain,
            at=self.work.now,
            window_id=campaign.window_id,
        )
        self.work.session.add(row)
        return row

    def note(self, act: str) -> RecordEntry:
        return self.append("act", act=act, turn=self.latest.turn if self.latest else 0)

    async def record(self, actor: Actor, act: str, *, post: bool = True) -> RecordEntry:
        """Put someone's act in the record, and in the channel."""
        entry = self.note(act)
        entry.user_id = actor.user_id
        if post:
            await self.work.announce(self.campaign, Said(text=act, about=actor.user_id))
        return entry

    async def entry(self, number: int) -> RecordEntry:
        return await self.work.session.get_one(RecordEntry, (self.campaign.id, number))

    async def store(self, stored: str) -> None:
        snapshot = Snapshot(campaign_id=self.campaign.id, state=stored)
        self.work.session.add(snapshot)
        await self.work.session.flush()
        self.campaign.snapshot_id, self.stored = snapshot.id, stored

    async def original_of(self, window: Window) -> Window:
        """The window in which the orders were given, however often it has been replayed since."""
        while window.replays_id:
            window = await self.work.session.get_one(Window, window.replays_id)
        return window

    async def moderators(self, of: Window | None = None) -> tuple[int, ...]:
        """With `of`, only those who also moderated when that window opened. A replay has its original's secrets."""
        now = await moderators_of(self.work, self.campaign)
        if of is None:
            return now
        then = (await self.original_of(of)).moderators
        return tuple(user for user in now if user in then)

    async def seats(self, *seatings: Seating) -> Sequence[Seat]:
        seats = await self.work.session.scalars(_SEATS, {"campaign": self.campaign.id})
        return [seat for seat in seats if seat.seating in (seatings or [Seating.SEATED])]

    async def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in await self.seats() if seat.user_id == user_id), None)

    async def side_of(self, user_id: int) -> int | None:
        seat = await self.seat_of(user_id)
        return seat.side if seat else None

    async def known_to(self, user_id: int) -> "Game":
        """Leave out of the state what is hidden from this person's side, or from the public if they hold none."""
        known = self.kind.known(self.state, await self.side_of(user_id))
        return self if known is self.state else replace(self, stored=json.dumps(self.kind.dump(known)))

    async def at(self, snapshot_id: int) -> "Game":
        """Load the campaign with one of its earlier states."""
        if snapshot_id == self.campaign.snapshot_id:
            return self
        return replace(self, stored=(await self.work.session.get_one(Snapshot, snapshot_id)).state)

    async def sheets(self) -> Sequence[Sheet]:
        return (await self.work.session.scalars(_SHEETS, {"window": self.window.id})).all()

    async def side_statuses(self) -> tuple[SideStatus, ...]:
        return statuses(self, await self.seats(), await self.sheets() if self.is_open else ())


def statuses(game: Game, seats: Sequence[Seat], sheets: Sequence[Sheet]) -> tuple[SideStatus, ...]:
    """All that anyone may learn of another side before the reveal: in or waiting, and never why."""
    is_in = {sheet.side: sheet.in_at is not None and sheet.in_at <= game.work.now for sheet in sheets}
    return tuple(
        SideStatus(
            name=name,
            players=tuple(seat.user_id for seat in seats if seat.side == side),
            computer=side in game.campaign.computer_sides,
            state=None if side not in is_in else "in" if is_in[side] else "waiting",
        )
        for side, name in enumerate(game.sides)
    )


async def moderators_of(work: Work, campaign: Campaign) -> tuple[int, ...]:
    query = select(Moderator.user_id).where(Moderator.campaign_id == campaign.id).order_by(Moderator.user_id)
    return tuple(await work.session.scalars(query))


async def _load(work: Work, campaign_id: int) -> Game | None:
    # Every change to a campaign locks its row first, so changes to one campaign never interleave. The lock has a
    # statement of its own, because one that waited for it would see the joined rows as they were before the wait.
    if work.writes and work.transactions.database.is_shared:
        await work.session.execute(_LOCK, {"campaign": campaign_id})
    # What this transaction read before it had the lock may be out of date.
    found = await work.session.execute(
        _GAME, {"campaign": campaign_id}, execution_options={"populate_existing": work.writes}
    )
    if (row := found.first()) is None:
        return None
    campaign, window, stored = row
    return Game(work, campaign, stored, window)


async def game_in(work: Work, channel_id: int) -> Game | None:
    """The channel's campaign, or its last one if that is over."""
    here = select(Campaign.id).where(Campaign.channel_id == channel_id)
    first = here.order_by(Campaign.stage == Stage.ENDED, Campaign.arrival.desc()).limit(1)
    campaign_id = await work.session.scalar(first.with_for_update(key_share=True) if work.writes else first)
    return await _load(work, campaign_id) if campaign_id else None


async def find_game(work: Work, actor: Actor, campaign_id: int | None = None) -> Game:
    """The campaign that a button names, or else the one in the actor's channel."""
    if campaign_id is not None:
        game = await game_by_id(work, campaign_id)
        # After a restore, an old button can carry an id that has been given out again.
        if actor.guild_id not in (None, game.campaign.guild_id) and not await game.seat_of(actor.user_id):
            raise Refusal("That campaign is not in this server.")
        return game
    if here := await game_in(work, actor.channel_id):
        return here
    raise Refusal("There is no campaign in this channel. Make one with /campaign create, or see /campaign list.")


async def moderated_game(work: Work, actor: Actor, campaign_id: int | None = None) -> Game:
    """As `find_game`, for something that only a moderator can do."""
    game = await find_game(work, actor, campaign_id)
    await game.require_moderator(actor)
    return game


async def game_by_id(work: Work, campaign_id: int) -> Game:
    if game := await _load(work, campaign_id):
        return game
    raise Refusal("That campaign no longer exists.")


async def playing(work: Work, user_id: int) -> list[tuple[Game, Seat]]:
    """Each running campaign in which the user's side is not out. Their scenarios are not loaded."""
    whose, locked = {"user": user_id}, None
    if work.writes and work.transactions.database.is_shared:
        locked = set(await work.session.scalars(_LOCK_PLAYED, whose))
    found = await work.session.execute(_PLAYED, whose, execution_options={"populate_existing": work.writes})
    games = [
        (Game(work, campaign, stored, window), seat)
        for campaign, window, stored, seat in found
        # One that started between the two statements is not locked, and so must not be changed.
        if locked is None or campaign.id in locked
    ]
    return [(game, seat) for game, seat in games if seat.side in game.kind.playing(game.state)]
