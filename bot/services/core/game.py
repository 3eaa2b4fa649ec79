"""A campaign as loaded for one transaction, and the questions that every service asks of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, TypeVarTuple, cast

from sqlalchemy import bindparam, exists, insert, inspect, select

from bot.rules import outcomes, states
from bot.rules.errors import Refusal
from bot.rules.kind import UMPIRE, Kind, Secrets, Situation, View
from bot.rules.kinds import KINDS
from bot.rules.reading.styles import Style, style_of
from bot.rules.text import choose, listed, names_of
from bot.services.core.giving_way import worked_out
from bot.services.core.notices import CampaignRef, SideStatus, TurnRef
from bot.services.core.transactions import Work
from bot.storage.database import table_of
from bot.storage.models import Campaign, Moderator, Phase, RecordEntry, Seat, Seating, Sheet, Snapshot, Stage, Window

_NEW_SNAPSHOT = insert(table_of(Snapshot)).returning(table_of(Snapshot).c.id)
_SEATS = select(Seat).where(Seat.campaign_id == bindparam("campaign")).order_by(Seat.id)
_SHEETS = select(Sheet).where(Sheet.window_id == bindparam("window")).order_by(Sheet.side)
_MODERATORS = select(Moderator.user_id).filter_by(campaign_id=bindparam("campaign")).order_by(Moderator.user_id)


KEEPS = "keeps the sheets, and sees every side's while they hold no side."
"""The act that makes a moderator a keeper. Records are searched for these words, so they must not change."""

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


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
    def kind(self) -> Kind[Any]:
        return KINDS[self.campaign.kind]

    @property
    def style(self) -> Style:
        return style_of(self.kind)

    @property
    def situation(self) -> Situation:
        return states.situation(self.campaign.kind, self.stored)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.situation.sides

    @property
    def secrets(self) -> Secrets:
        return self.situation.secrets

    @property
    def is_large(self) -> bool:
        return len(self.stored) > states.LARGE

    def seen_by(self, side: int | None) -> states.Viewer:
        """Return what a side knows, or the public. It is all that services can get of a state."""
        return states.Viewer(self.campaign.kind, self.stored, side)

    async def ask(
        self,
        side: int | None,
        rule: Callable[[Kind[Any], Any, *_Arguments], _Result],
        *arguments: *_Arguments,
        slow: bool = False,
    ) -> _Result:
        """Run a rule on what a side knows, so that it holds nobody up. The request must be one that `gives_way`."""
        job: tuple[Any, ...] = (self.seen_by(side), rule, *arguments)
        return cast(_Result, await worked_out(self.work, states.Viewer.apply, *job, slow=slow or self.is_large))

    async def ask_whole(
        self, rule: Callable[[Kind[Any], Any, *_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """Run a rule on the whole state: to resolve it, edit it or seal it, or once its secrets are published."""
        job: tuple[Any, ...] = (rule, self.campaign.kind, self.stored, *arguments)
        return cast(_Result, await worked_out(self.work, states.applied_to_whole, *job, slow=self.is_large))

    async def look(
        self, side: int | None, rule: Callable[[Kind[Any], Any, *_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """Show something as a side knows it. Once the secrets are published, everyone sees all of it."""
        if self.campaign.secrets_published:
            return await self.ask_whole(rule, *arguments)
        return await self.ask(side, rule, *arguments)

    async def board(self, side: int | None) -> View:
        return await self.look(side, states.board)

    async def screens(self, unread: Iterable[int]) -> outcomes.Screens:
        """Return what a new window shows to the public, and to each side but the `unread`, from what each knows."""
        return await worked_out(self.work, outcomes.screens, self.seen_by(None), frozenset(unread), slow=self.is_large)

    @property
    def window(self) -> Window:
        if self.latest is None:
            raise Refusal("The campaign has not started. Its moderator starts it with /campaign start.")
        return self.latest

    @property
    def is_open(self) -> bool:
        """Say whether a window is taking orders, or results from the table."""
        return self.latest is not None and self.latest.phase is Phase.OPEN

    @property
    def takes_orders(self) -> bool:
        return self.is_open and not self.window.at_table

    @property
    def ref(self) -> CampaignRef:
        return campaign_ref(self.campaign)

    @property
    def turn_ref(self) -> TurnRef:
        return TurnRef(
            campaign=self.ref,
            window_id=self.window.id,
            turn=self.window.turn,
            stage=self.situation.stage,
            deadline=self.window.deadline,
            moderator_resolves=self.campaign.moderator_resolves,
            paused=self.campaign.paused_at is not None,
            free_text=self.style.own_words,
            at_table=self.window.at_table,
        )

    def side_named(self, typed: str) -> int:
        return self.sides.index(choose(typed, self.sides, "side"))

    def names_of(self, sides: Iterable[int]) -> tuple[str, ...]:
        return names_of(sides, self.sides)

    @property
    def side_ids(self) -> list[int]:
        """What buttons call the sides. A side keeps its id when one before it is removed."""
        removed = self.campaign.removed_sides
        return [each for each in range(len(self.sides) + len(removed)) if each not in removed]

    def side_with_id(self, side_id: int) -> int:
        if side_id not in self.side_ids:
            raise Refusal(f"That side has been removed. The sides are now {listed(self.sides) or 'none'}.")
        return self.side_ids.index(side_id)

    def awaits(self, seat: Seat) -> bool:
        """Say whether the seat can give orders now."""
        return self.takes_orders and seat.side in self.situation.awaited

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

    def require_not_resolving(self) -> None:
        if self.window.phase is Phase.LOCKED:
            raise Refusal("A turn is being resolved. Try again when its report is posted.")

    def require_current(self, window_id: int | None) -> None:
        """Refuse a button that was made for an earlier window."""
        self.require_live()
        if window_id not in (None, self.window.id) and self.window.step:
            raise Refusal(
                f"That was for orders that have closed, so I changed nothing. Turn {self.window.turn} goes on."
            )
        if window_id not in (None, self.window.id):
            raise Refusal(f"That was for a turn that has closed, so I changed nothing. It is turn {self.window.turn}.")

    def require_open(self, window_id: int | None) -> None:
        self.require_current(window_id)
        if self.window.phase is not Phase.OPEN:
            raise Refusal(f"Turn {self.window.turn} has closed, so I changed nothing.")

    def require_orders_open(self, window_id: int | None) -> None:
        self.require_open(window_id)
        if self.window.at_table:
            raise Refusal(f"Turn {self.window.turn}'s orders have closed. /turn battles lists what it waits for.")

    async def scenario(self) -> dict[str, Any]:
        """Load what the first state was set up from. It is large, and few requests need it."""
        if "scenario" in inspect(self.campaign).unloaded:
            await self.work.session.refresh(self.campaign, ["scenario"])
        return self.campaign.scenario

    async def store(self, stored: str, situation: Situation | None = None) -> None:
        if situation:
            states.remember_situation(self.campaign.kind, stored, situation)
        made = await self.work.session.execute(_NEW_SNAPSHOT, {"campaign_id": self.campaign.id, "state": stored})
        self.campaign.snapshot_id, self.stored = made.scalar_one(), stored

    async def original_of(self, window: Window) -> Window:
        """Return the window in which the orders were given, however often it has been replayed since."""
        while window.replays_id:
            window = await self.work.session.get_one(Window, window.replays_id)
        return window

    async def moderators(self, of: Window | None = None) -> tuple[int, ...]:
        """List the moderators or, with `of`, those who also moderated when that window's orders were given."""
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

    @property
    def has_umpires(self) -> bool:
        return self.campaign.umpired or self.secrets.for_moderators

    async def umpires(self, of: Window | None = None) -> tuple[int, ...]:
        """List the moderators who may see the secrets of a window, or of the present one.

        Someone who has played is left out, unless the game cannot be run without reading its secrets.
        """
        if not (self.has_umpires and self.latest):
            return ()
        played = () if self.secrets.for_moderators else await self.seats(Seating.LEFT)
        barred = {seat.user_id for seat in played if seat.left_in_turn}
        return tuple(user for user in await self.moderators(of=of or self.latest) if user not in barred)

    async def viewer_of(self, user_id: int) -> int | None:
        """Say whose view of the state a person has: a side's, the public's, or all of it.

        Umpires see all of it, and so does a keeper who has never played.
        """
        is_keeper = await self.was_made_keeper(user_id) and user_id in await self.moderators_who_never_played()
        return UMPIRE if is_keeper or user_id in await self.umpires() else await self.side_of(user_id)

    async def was_made_keeper(self, user_id: int) -> bool:
        """Say whether the record names someone as knowing the state's secrets, because they wrote them."""
        if not self.secrets.until_the_end:
            return False
        theirs = (RecordEntry.campaign_id == self.campaign.id) & (RecordEntry.user_id == user_id)
        named = exists().where(theirs, RecordEntry.entry["act"].as_string() == KEEPS)
        return bool(await self.work.session.scalar(select(named)))

    async def moderators_who_never_played(self) -> tuple[int, ...]:
        """List the moderators who hold no side, and have held none since the start."""
        seats = await self.seats(Seating.SEATED, Seating.NEXT_TURN, Seating.LEFT)
        players = {seat.user_id for seat in seats if seat.seating is not Seating.LEFT or seat.left_in_turn}
        return tuple(user for user in await self.moderators() if user not in players)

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
    """Return each side's players, and whether it is in or waiting.

    That is all that anyone may learn of another side before the reveal, so it never says why.
    """
    is_in = {sheet.side: sheet.in_at is not None and sheet.in_at <= game.work.now for sheet in sheets}
    return tuple(
        SideStatus(
            name=name,
            players=tuple(seat.user_id for seat in seats if seat.side == side),
            computer=side in game.campaign.computer_sides,
            state=None if side not in is_in else "in" if is_in[side] else "waiting",
            id=side_id,
        )
        for side, (name, side_id) in enumerate(zip(game.sides, game.side_ids, strict=True))
    )


async def moderators_of(work: Work, campaign: Campaign) -> tuple[int, ...]:
    return tuple(await work.session.scalars(_MODERATORS, {"campaign": campaign.id}))
