"""Stargrunt marker draws: who may see and change them, and their numbers in a channel."""

import math
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import ColumnElement, Select, false, func, select

from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.stargrunt import lookup, muster, platoon, pools
from bot.rules.stargrunt.morale import Check, Correction
from bot.rules.stargrunt.platoon import Platoon
from bot.rules.tables import replaced
from bot.rules.tables.schema import Pool
from bot.rules.text import counted
from bot.services.core.actor import Actor
from bot.services.core.notices import Fields, Notice, Person
from bot.services.core.transactions import Transactions, Work
from bot.services.tools.house_tables import server_tables
from bot.storage.tool_models import MarkerDraw

DRAWS_A_PAGE = 10
_DRAWS_SEARCHED = 25

Step = Callable[[Platoon, Roll], Platoon]


class DrawStub(Notice, tag="DrawStub"):
    """All that others may know of a private draw."""

    number: int
    owner: Person
    drawn_at: datetime


class DrawSheet(Notice, tag="DrawSheet"):
    id: int
    revision: int
    stub: DrawStub
    private: bool
    platoon: Platoon
    news: str = ""


class DrawList(Notice, tag="DrawList"):
    draws: tuple[DrawSheet | DrawStub, ...]
    page: int
    pages: int


class PoolSheet(Notice, tag="PoolSheet"):
    pools: tuple[Pool, ...]
    chosen: Pool | None
    house: bool


class SquadNews(Notice, tag="SquadNews"):
    sheet: DrawSheet
    entry: Check | Correction


class SquadRef(Fields):
    draw_id: int
    unit: str
    private: bool


class Markers:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def prepare(self, actor: Actor, request: muster.Request) -> muster.Muster:
        return muster.read(request, await server_tables(self._transactions, actor))

    async def draw(self, actor: Actor, mustered: muster.Muster, *, private: bool) -> DrawSheet:
        drawn = platoon.draw(mustered, self._roll())
        async with self._transactions.writing() as work:
            await work.lock(f"draws:{actor.channel_id}")
            last = await work.session.scalar(_in_channel(actor).limit(1))
            row = MarkerDraw(
                guild_id=actor.guild_id,
                channel_id=actor.channel_id,
                number=last.number + 1 if last else 1,
                user_id=actor.user_id,
                request_id=actor.request_id,
                private=private,
                draw=drawn.model_dump(mode="json"),
                drawn_at=work.now,
            )
            work.session.add(row)
            await work.session.flush()
            return _sheet(row)

    async def show(self, actor: Actor, number: int | None) -> DrawSheet | DrawStub:
        """Show a draw as the actor may see it. Without a number, show their latest draw here, or else anyone's."""
        async with self._transactions.reading() as work:
            if number is not None:
                return _seen_by(actor, await _numbered(work, actor, number))
            for draws in (_own(actor), _in_channel(actor)):
                if row := await work.session.scalar(draws.limit(1)):
                    return _seen_by(actor, row)
        raise Refusal("Nobody has drawn in this channel yet. Start with /markers draw.")

    async def page(self, actor: Actor, page: int) -> DrawList:
        async with self._transactions.reading() as work:
            total = await work.session.scalar(select(func.count()).where(MarkerDraw.channel_id == actor.channel_id))
            pages = max(1, math.ceil((total or 0) / DRAWS_A_PAGE))
            page = min(page, pages - 1)
            rows = await work.session.scalars(_in_channel(actor).offset(page * DRAWS_A_PAGE).limit(DRAWS_A_PAGE))
            return DrawList(draws=tuple(_seen_by(actor, row) for row in rows), page=page, pages=pages)

    async def own_draws(self, actor: Actor, number: int | None = None) -> list[DrawSheet]:
        """List the actor's latest draws here, or the one of theirs with this number."""
        draws = _own(actor) if number is None else _own(actor).where(_has_number(number))
        async with self._transactions.reading() as work:
            return [_sheet(row) for row in await work.session.scalars(draws.limit(_DRAWS_SEARCHED))]

    async def pools(self, actor: Actor, name: str | None = None, size: int | None = None) -> PoolSheet:
        if name and size:
            raise Refusal("Give a pool's name or a squad size, not both.")
        tables = await server_tables(self._transactions, actor)
        chosen = None
        if name:
            chosen = pools.named(tables.pools, name)
        elif size:
            chosen = pools.for_size(tables.pools, size)
        return PoolSheet(pools=tables.pools, chosen=chosen, house="pools" in replaced(tables))

    async def choose(self, actor: Actor, draw_id: int, revision: int, step: Step) -> DrawSheet:
        """Make a choice, unless the draw has changed since the pressed message showed it."""
        async with self._transactions.writing() as work:
            row = _require_owner(actor, await work.session.get(MarkerDraw, draw_id, with_for_update=True))
            if row.revision != revision:
                return _sheet(row, "That tap was on an older view, so it changed nothing. This is the draw now.")
            self._apply(row, step)
            row.revision += 1
            return _sheet(row)

    async def hidden_draw(self, actor: Actor, number: int | None) -> int:
        """Return the id of a private draw that the actor may reveal, which by default is their latest."""
        async with self._transactions.reading() as work:
            if number is not None:
                return _require_hidden(actor, await _numbered(work, actor, number)).id
            if row := await work.session.scalar(_own(actor).where(MarkerDraw.private).limit(1)):
                return row.id
        raise Refusal("You have no private draw in this channel.")

    async def reveal(self, actor: Actor, draw_id: int) -> DrawSheet:
        async with self._transactions.writing() as work:
            row = _require_hidden(actor, await work.session.get(MarkerDraw, draw_id, with_for_update=True))
            row.private = False
            return _sheet(row, "This draw was private, and is now revealed.")

    async def find_squad(self, actor: Actor, typed: str) -> SquadRef:
        number, words = lookup.split(typed)
        sheets = {sheet.stub.number: sheet for sheet in await self.own_draws(actor, number)}
        if not sheets:
            which = "draw" if number is None else f"draw {number}"
            raise Refusal(f"You have no {which} in this channel. Only its drawer can test or correct a squad.")
        number, unit = lookup.find(words, {number: sheet.platoon for number, sheet in sheets.items()})
        return SquadRef(draw_id=sheets[number].id, unit=unit, private=sheets[number].private)

    async def record(self, actor: Actor, squad: SquadRef, step: Step) -> SquadNews:
        """Run a test or a correction. Neither makes the draw's menus stale."""
        async with self._transactions.writing() as work:
            row = _require_owner(actor, await work.session.get(MarkerDraw, squad.draw_id, with_for_update=True))
            if squad.unit not in Platoon.model_validate(row.draw).units:
                raise Refusal(f"{squad.unit} no longer has a marker.")
            entry = self._apply(row, step).record[-1]
            return SquadNews(sheet=_sheet(row), entry=entry)

    def _apply(self, row: MarkerDraw, step: Step) -> Platoon:
        changed = step(Platoon.model_validate(row.draw), self._roll())
        row.draw = changed.model_dump(mode="json")
        return changed

    def _roll(self) -> Roll:
        return self._transactions.throwaway_dice().stream("markers")


def _in_channel(actor: Actor) -> Select[MarkerDraw]:
    return select(MarkerDraw).where(MarkerDraw.channel_id == actor.channel_id).order_by(MarkerDraw.number.desc())


def _has_number(number: int) -> ColumnElement[bool]:
    """Return the condition that a draw has this number. People can type one that the column could not hold."""
    return MarkerDraw.number == number if abs(number) < 2**31 else false()


def _own(actor: Actor) -> Select[MarkerDraw]:
    return _in_channel(actor).where(MarkerDraw.user_id == actor.user_id)


async def _numbered(work: Work, actor: Actor, number: int) -> MarkerDraw:
    if row := await work.session.scalar(_in_channel(actor).where(_has_number(number))):
        return row
    last = await work.session.scalar(_in_channel(actor).limit(1))
    raise Refusal(f"There is no draw {number}. This channel has had {counted(last.number if last else 0, 'draw')}.")


def _require_owner(actor: Actor, row: MarkerDraw | None) -> MarkerDraw:
    if row is None or row.user_id != actor.user_id:
        raise Refusal("Only the player who drew these markers can do that.")
    return row


def _require_hidden(actor: Actor, row: MarkerDraw | None) -> MarkerDraw:
    row = _require_owner(actor, row)
    if not row.private:
        raise Refusal(f"Draw {row.number} is already public.")
    return row


def _stub(row: MarkerDraw) -> DrawStub:
    return DrawStub(number=row.number, owner=row.user_id, drawn_at=row.drawn_at)


def _sheet(row: MarkerDraw, news: str = "") -> DrawSheet:
    drawn = Platoon.model_validate(row.draw)
    return DrawSheet(id=row.id, revision=row.revision, stub=_stub(row), private=row.private, platoon=drawn, news=news)


def _seen_by(actor: Actor, row: MarkerDraw) -> DrawSheet | DrawStub:
    return _stub(row) if row.private and row.user_id != actor.user_id else _sheet(row)
