"""The guided war, Alice against the computer, and what the guide says at each step of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import discord
from simcord import MemberActor

from bot.cli.practice.club import Club
from bot.rules.errors import Refusal
from bot.services import Services
from bot.services.core.actor import Actor

_SCENARIO = Path(__file__).with_name("first-war.toml")
_FIRST_ORDER = "Guards attack Saltmarsh"


@dataclass(frozen=True)
class Place:
    """Who the visitor is, and whether they are in that person's DMs or in the war room."""

    person: str
    dms: bool


@dataclass(frozen=True)
class Step:
    """What the guide says. Its button, if it has one, sends a message, goes to a place, or else lists more to try."""

    text: str
    button: str | None = None
    send: str | None = None
    go: Place | None = None


_DMS, _WAR_ROOM = Place("Alice", dms=True), Place("Alice", dms=False)
_FREE_PLAY = Step("The first war is over, and the server is yours. Make any campaign, or try a battle.", "Show me how")


@dataclass
class FirstWar:
    _club: Club
    _services: Services
    _campaign_id: int
    _reports_read: int = 0
    _ending_read: bool = False

    @classmethod
    async def start(cls, club: Club, services: Services) -> Self:
        """Set the war up with the commands that a group would use."""
        moderator, room = club.moderator, club.war_room
        scenario = (_SCENARIO.name, _SCENARIO.read_bytes())
        await moderator.slash(room, "campaign create", name="First war", file=scenario)
        await club.alice.slash(room, "campaign join", side="Crown")
        await moderator.slash(room, "mod seat", side="League", computer=True)
        await moderator.slash(room, "campaign start")
        return cls(club, services, (await services.queries.status(_actor(club, moderator))).campaign.id)

    async def step(self, place: Place) -> Step:
        """Say what to do next. It is read from the campaign, so it holds however the visitor gives their orders."""
        try:
            return await self._step(place)
        except Refusal:
            return _FREE_PLAY  # The visitor has deleted the campaign, or taken Alice out of it.

    async def _step(self, place: Place) -> Step:
        alice = _actor(self._club, self._club.alice)
        status = await self._services.queries.status(alice, self._campaign_id)
        if status.turn is None:
            self._ending_read |= not place.dms
            if not self._ending_read:
                return Step("The war is over. The last report says who won.", "Read the report", go=_WAR_ROOM)
            return _FREE_PLAY
        turn = status.turn.turn
        if status.stage != "open":
            return Step(f"Turn {turn} is closed. Its report will be posted in the war room.")
        if not place.dms:
            self._reports_read = turn - 1
        if self._reports_read < turn - 1:
            return Step(
                f"Turn {turn - 1} has been fought. Its report is in the war room.", "Read the report", go=_WAR_ROOM
            )
        if place != _DMS:
            if place.dms:
                here = f"These are {place.person}'s DMs. Only Alice plays in this war."
            elif turn == 1:
                here = "Everyone can read the war room, so orders go by DM."
            else:
                here = f"Read what both sides ordered, and what came of it. Then turn {turn} needs your orders."
            return Step(here, "Go to Alice's DMs", go=_DMS)
        standing = await self._services.orders.standing(alice, self._campaign_id, None)
        if standing.stance == "in":
            return Step("You are ready. The turn closes when every side is in, or when its moderator resolves it.")
        if any(line.source != "default" for line in standing.lines):
            return Step(
                "The receipt shows what the bot understood. Send more orders, or end your turn:",
                send="ready",
                button="Send “ready”",
            )
        if turn == 1:
            return Step(
                "You are Alice, leading the Crown against the computer. Read your briefing, then give an order.",
                f"Send “{_FIRST_ORDER}”",
                send=_FIRST_ORDER,
            )
        return Step(
            f"Turn {turn}: read the briefing, then type your orders below. Or let every unit keep its default:",
            "Send “ready”",
            send="ready",
        )


def _actor(club: Club, person: MemberActor) -> Actor:
    now = discord.utils.utcnow()
    return Actor(person.id, person.guild.id, club.war_room.id, discord.utils.time_snowflake(now), now)
