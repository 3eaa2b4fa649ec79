"""What has happened in each campaign, read from the rows. Nothing here asks the bot who may see what."""

from dataclasses import dataclass

from sqlalchemy import select

from bot.services.core.loading import game_by_id
from bot.storage.desk_models import Letter
from bot.storage.models import Campaign, Moderator, Seat, Seating, Stage, Submission, Window
from tests.club import whole_state

_CAMPAIGNS = select(
    Campaign.id, Campaign.channel_id, Campaign.kind, Campaign.stage, Campaign.window_id, Campaign.umpired
)
_WINDOWS = select(Window.id, Window.campaign_id, Window.turn, Window.phase, Window.seed)
_SEATS = select(Seat.id, Seat.campaign_id, Seat.user_id, Seat.side, Seat.seating)
_MODERATORS = select(Moderator.campaign_id, Moderator.user_id)
_SUBMISSIONS = select(Submission.id, Submission.window_id, Submission.side, Submission.seat_id, Submission.text)
_LETTERS = select(
    Letter.id, Letter.campaign_id, Letter.side, Letter.to_sides, Letter.to_umpire, Letter.fate, Letter.text
)


@dataclass(frozen=True)
class Facts:
    campaigns: dict
    windows: dict
    seats: dict
    letters: dict
    moderators: list
    submissions: set

    def live_in(self, channel_id):
        here = (each for each in self.campaigns.values() if each.channel_id == channel_id)
        return next((each for each in here if each.stage is not Stage.ENDED), None)

    def seated(self, campaign_id):
        return [s for s in self.seats.values() if s.campaign_id == campaign_id and s.seating is Seating.SEATED]

    def playing(self, campaign_id, sides):
        return {seat.user_id for seat in self.seated(campaign_id) if seat.side in sides}

    def looking_on(self, campaign_id):
        """The moderators who hold no side."""
        return self.moderating(campaign_id) - {seat.user_id for seat in self.seated(campaign_id)}

    def moderating(self, campaign_id):
        return {row.user_id for row in self.moderators if row.campaign_id == campaign_id}

    def turn_of(self, campaign_id):
        return self.windows[self.campaigns[campaign_id].window_id].turn


async def read_facts(table):
    async with table.bot.services.transactions.reading() as work:
        run = work.session.execute
        by_id = [
            {row.id: row for row in await run(query.order_by("id"))}
            for query in (_CAMPAIGNS, _WINDOWS, _SEATS, _LETTERS)
        ]
        return Facts(*by_id, list(await run(_MODERATORS)), set(await run(_SUBMISSIONS)))


async def read_game(table, campaign_id):
    """Give a campaign's kind, state and scenario."""
    async with table.bot.services.transactions.reading() as work:
        game = await game_by_id(work, campaign_id)
        return game.kind, whole_state(game), await game.scenario()
