"""Showing the sides' sheets, moving them in and out as a file, and giving from them."""

from contextlib import suppress

from sqlalchemy import select

from bot.rules import amending
from bot.rules.errors import Refusal
from bot.rules.grids import read_grid
from bot.rules.kind import UMPIRE
from bot.rules.side_sheets import Giving, HasSheets, Upload, sheets_of
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game, playing
from bot.services.core.moderators import moderated_game
from bot.services.core.transactions import Transactions, Work
from bot.services.sheets import keepers
from bot.services.sheets.amending import amend, give
from bot.services.sheets.notices import SheetsChanged, SheetsFile, SheetsShown
from bot.storage.models import Snapshot


class Sheets:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def show(self, actor: Actor) -> SheetsShown:
        await self._note_a_look(actor)
        async with self._transactions.reading() as work:
            game = await _game_of(work, actor)
            viewer = await keepers.viewer_of_sheets(game, actor.user_id)
            moderates = actor.user_id in await game.moderators()
            view = await game.ask(viewer, amending.shown, viewer)
            return SheetsShown(
                campaign=game.ref, view=view, remark=_left_out(game, viewer, moderates), moderates=moderates
            )

    @gives_way
    async def download(self, actor: Actor) -> SheetsFile:
        await self._note_a_look(actor)
        async with self._transactions.reading() as work:
            game = await moderated_game(work, actor)
            viewer = await keepers.viewer_of_sheets(game, actor.user_id)
            text = await game.ask(viewer, amending.as_csv, game.campaign.snapshot_id)
            return SheetsFile(campaign=game.ref, text=text, remark=_left_out(game, viewer, moderates=True))

    async def require_moderator(self, actor: Actor) -> None:
        """Refuse an upload before its file is fetched."""
        async with self._transactions.reading() as work:
            sheets_of((await moderated_game(work, actor)).kind)

    async def upload(self, actor: Actor, text: str, *, overwrite: bool) -> SheetsChanged:
        grid = await self._transactions.shares.run(actor.user_id, read_grid, text)
        return await self._upload(actor, Upload(grid, overwrite))

    @gives_way
    async def _upload(self, actor: Actor, upload: Upload) -> SheetsChanged:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor)
            source = (Snapshot.campaign_id == game.campaign.id) & (Snapshot.id == upload.grid.version)
            return await amend(game, actor, (upload, await work.session.scalar(select(Snapshot.state).where(source))))

    @gives_way
    async def give(self, actor: Actor, giving: Giving) -> SheetsChanged:
        async with self._transactions.writing() as work:
            return await give(await _game_of(work, actor), actor, giving)

    async def gift_choices(self, actor: Actor) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """List the sides that a player could give to, and their own counters."""
        async with self._transactions.reading() as work:
            with suppress(Refusal):
                game = await _game_of(work, actor)
                if (side := await game.side_of(actor.user_id)) is not None:
                    others = tuple(game.sides[each] for each in game.situation.playing if each != side)
                    return others, sheets_of(game.kind).counters(game.seen_by(side).known, side)
            return (), ()

    async def _note_a_look(self, actor: Actor) -> None:
        async with self._transactions.reading() as work:
            if not await keepers.is_lobby_umpire(await _game_of(work, actor), actor.user_id):
                return
        async with self._transactions.writing() as work:
            if await keepers.is_lobby_umpire(game := await _game_of(work, actor), actor.user_id):
                await keepers.make_keeper(game, actor.user_id)


async def _game_of(work: Work, actor: Actor) -> Game:
    """Find the channel's campaign or, in a DM, the one with sheets that the person plays in."""
    if actor.guild_id is not None:
        sheets_of((game := await find_game(work, actor)).kind)
        return game
    games = [game for game, _ in await playing(work, actor.user_id) if isinstance(game.kind, HasSheets)]
    if len(games) != 1:
        raise Refusal("I cannot tell which campaign you mean. Use this command in its channel.")
    return games[0]


def _left_out(game: Game, viewer: int | None, moderates: bool) -> str:
    if viewer == UMPIRE or not keepers.has_private_sheets(game):
        return ""
    if moderates:
        return (
            "This leaves out what is private to others. Only umpires see that, and the moderator who wrote the first "
            "private line, if they have never played. Before the start, /mod settings umpire:True makes you one."
        )
    return "Each side sees its private lines once the campaign starts." * (game.latest is None)
