"""One contest as one person finds it: what they may know of it, and what they may do about it."""

from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import select

from bot.rules.editing import find
from bot.rules.errors import Refusal
from bot.rules.kind import UMPIRE, Kind, Order
from bot.rules.optional import Contest, Entered, HasResults
from bot.rules.states import known_contests
from bot.rules.text import fold, listed, quoted, some_of
from bot.services.campaigns.consent import held_since
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.loading import find_game
from bot.services.core.moderators import may_moderate
from bot.services.core.transactions import Work
from bot.services.results.notices import Proposed, Settled
from bot.services.results.offering import players_in
from bot.services.results.progress import open_contests, settled
from bot.services.results.tales import tale_with
from bot.storage.models import Phase, Proposal, Window

_MOST_LISTED = 5
_HIDDEN = (
    "I cannot enter that, and cannot say why without showing you who fights. "
    "Name the winner, with losses of none, light, heavy or destroyed."
)


@dataclass(frozen=True)
class Asked:
    """The contest that a command or a button is about. A button also names where it was posted."""

    battle: str
    campaign_id: int | None = None
    window_id: int | None = None


async def game_at_table(work: Work, actor: Actor, campaign_id: int | None, window_id: int | None = None) -> Game:
    game = await find_game(work, actor, campaign_id)
    game.require_current(None)
    window = game.window
    then = await work.session.get(Window, window_id) if window_id else window
    is_this_turn = then and (then.campaign_id, then.turn) == (window.campaign_id, window.turn)
    if not is_this_turn or (then and then is not window and then.phase is not Phase.RESOLVED):
        raise Refusal(f"That was for a turn that has closed, so I changed nothing. It is turn {window.turn}.")
    if not window.at_table:
        how = "" if game.situation.terms else " To fight them at your own table, use /mod settings battles:table."
        raise Refusal(f"No battle waits for a result just now.{how * isinstance(game.kind, HasResults)}")
    if not game.is_open:
        raise Refusal("The results so far are being worked out, so I changed nothing. Look at /turn battles shortly.")
    return game


@dataclass
class Desk:
    game: Game
    actor: Actor
    side: int | None
    contest: Contest
    """The whole contest, which may hold more than `shown` does."""
    shown: Contest
    result: Order | None
    proposal: Proposal | None

    @classmethod
    async def find(cls, work: Work, actor: Actor, asked: Asked) -> "Desk":
        game = await game_at_table(work, actor, asked.campaign_id, asked.window_id)
        desks = await cls.all(game, actor)
        if asked.campaign_id is None:
            return _named(desks, asked.battle)
        if desk := next((desk for desk in desks if desk.contest.key == asked.battle), None):
            return desk
        raise Refusal("That is already settled, so I changed nothing. /turn battles lists what is left.")

    @classmethod
    async def all(cls, game: Game, actor: Actor) -> list["Desk"]:
        side, results = await game.viewer_of(actor.user_id), settled(await game.sheets())
        rows = await game.work.session.scalars(select(Proposal).where(Proposal.campaign_id == game.campaign.id))
        proposals = {row.contest: row for row in rows}
        return [
            cls(game, actor, side, whole, shown, results.get(whole.key), proposals.get(whole.key))
            for whole, shown in zip(open_contests(game), await game.ask(side, known_contests), strict=True)
        ]

    @property
    def party(self) -> int | None:
        return self.contest.party_of(self.side) if self.side in self.game.situation.playing else None

    @property
    def is_hidden(self) -> bool:
        return not self.shown.parties

    async def plays(self) -> bool:
        """Say whether the actor has held a side in this turn. Leaving one is no way to become impartial."""
        return any(seat.user_id == self.actor.user_id for seat in await held_since(self.game, self.game.window.turn))

    async def may_rule(self) -> bool:
        """Say whether the actor's word settles it. That of a moderator who plays does only if the parties' cannot."""
        if not await may_moderate(self.game, self.actor):
            return False
        if not await self.plays():
            return True
        if self.party is not None:
            return not await players_in(self.game, self.contest.parties[1 - self.party])
        held = await held_since(self.game, self.game.window.turn)
        if any(seat.user_id == self.actor.user_id and self.contest.party_of(seat.side) is not None for seat in held):
            return False
        if self.proposal and self.proposal.disputed:
            return True
        is_manned = all([await players_in(self.game, party) for party in self.contest.parties])
        return not is_manned and (self.proposal is not None or not self.is_hidden)

    async def answerers(self, proposal: Proposal) -> tuple[int, ...]:
        """List who is to answer a proposal: the other party, or else the moderators who are in neither."""
        theirs = next(party for party in self.contest.parties if proposal.side not in party)
        if not proposal.disputed and (players := await players_in(self.game, theirs)):
            return players
        parties = await players_in(self.game, *self.contest.parties)
        moderators = await self.game.moderators()
        outsiders = tuple(user for user in moderators if user not in parties)
        return outsiders if proposal.disputed else outsiders or moderators

    async def read(self, entered: Entered) -> Order:
        """Read a result. A moderator who cannot see the battle is not told what is wrong with one."""
        try:
            return await self.game.ask(self.contest.parties[0][0], _read, self.contest.key, entered)
        except Refusal:
            if self.is_hidden:
                raise Refusal(_HIDDEN) from None
            raise

    async def seen_by(self, side: int | None, result: Order) -> tuple[Contest, str]:
        return await self.game.ask(side, _told, result)

    async def as_proposed(self, side: int | None, proposal: Proposal) -> Proposed:
        contest, result = await self.seen_by(side, result_of(proposal))
        asked = await self.answerers(proposal)
        # A photo of the table shows more than a side that only looks on may know.
        is_open = not self.game.secrets.until_the_end or side == UMPIRE or self.contest.party_of(side) is not None
        return Proposed(
            turn=self.game.turn_ref,
            proposal_id=proposal.id,
            contest=contest,
            result=result,
            by=proposal.user_id if contest.parties else None,
            asked=asked,
            disputed=proposal.disputed,
            told=await tale_with(self.game, proposal) if is_open else None,
        )

    async def as_settled(self, side: int | None, result: Order) -> Settled:
        contest, words = await self.seen_by(side, result)
        return Settled(turn=self.game.turn_ref, contest=contest, result=words)


def result_of(proposal: Proposal) -> Order:
    return Order(proposal.contest, proposal.result["verb"], tuple(proposal.result["targets"]))


def _read(kind: Kind[Any], known: Any, key: str, entered: Entered) -> Order:
    return cast(HasResults[Any], kind).read_result(known, key, entered)


def _told(kind: Kind[Any], known: Any, result: Order) -> tuple[Contest, str]:
    contest = next(contest for contest in known_contests(kind, known) if contest.key == result.unit)
    return contest, cast(HasResults[Any], kind).tell_result(known, result)


def _named(desks: list[Desk], typed: str) -> Desk:
    """Find a contest by its title, its point's name or code, or a part of one."""
    fitting = [desk for desk in desks if fold(typed) == fold(desk.shown.title)]
    if not fitting:
        places = {desk.shown.code: desk.shown.place for desk in desks}
        try:
            code = find(typed, places, "battle at", places.__getitem__)
        except Refusal as refusal:
            fitting = [desk for desk in desks if fold(typed) and f" {fold(typed)} " in f" {fold(desk.shown.title)} "]
            if not fitting:
                left = [desk.shown.place for desk in desks if not desk.result] or list(places.values())
                raise Refusal(f"{refusal} Results are awaited at {some_of(left, _MOST_LISTED)}.") from None
        else:
            fitting = [desk for desk in desks if desk.shown.code == code]
    fitting = [desk for desk in fitting if not desk.result] or fitting[:1]
    if fitting[1:]:
        raise Refusal(f"{quoted(typed)} could be {listed((quoted(desk.shown.title) for desk in fitting), 'or')}.")
    return fitting[0]
