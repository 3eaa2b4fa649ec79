"""simcord's preview of one channel, widened to the war room and everyone's DMs.

simcord has no public way to do this, so these classes override private methods of the version that is pinned. Its
checks of the key, the host and the origin, and its content security policy, cover all that is added here.
"""

import json
from contextvars import ContextVar
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar

from aiohttp import web
from simcord import ChannelHandle, Env, MemberActor, SetupError, UserHandle
from simcord.backend.access import can_access_message
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.cli.practice.club import Club
from bot.cli.practice.first_war import FirstWar, Place

_PAGE = Path(__file__).with_name("page")
_ROOM: ContextVar[ChannelHandle] = ContextVar("room")
"""The channel of the browser tab whose request is being served."""


class Rooms(Preview):
    """A preview in which the viewer decides the channel: a member is in the war room, and a user in their DMs."""

    def __init__(self, env: Env, club: Club, war: FirstWar, port: int) -> None:
        self._club, self._war = club, war
        self._places: dict[Place, MemberActor | UserHandle] = {}
        for person in club.people:
            self._places[Place(person.name, dms=True)] = person.user
            self._places[Place(person.name, dms=False)] = person
        self._read_to: dict[int, int] = {}
        """The last message that the visitor has been shown, by channel."""
        self._shown: dict[str, tuple[str, int | None]] = {}
        """For each tab, its messages as published, and the one to scroll to: the first new one, or else the last."""
        super().__init__(
            env,
            club.alice.user.dm_channel,
            tuple(person.user for person in club.people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        # The visitor starts at the briefing, and the first news in the war room is the first turn's.
        self._read_to[club.war_room.id] = self._messages(club.alice)[-1].id

    @property
    def channel(self) -> ChannelHandle:
        return _ROOM.get(self._first_room)

    @channel.setter
    def channel(self, room: ChannelHandle) -> None:
        self._first_room = room

    async def guide(self, page: _Page) -> dict[str, Any]:
        """Bring a tab up to date, and return what its bar shows."""
        shown, _ = self._shown[page.id]
        # simcord refuses a press made on an older publication, so publish only what has changed.
        if self._active_action is None and (page.status == "stale" or shown != repr(self._messages(page.viewer))):
            self._publish(page, reason="refresh")
        place = next(place for place, viewer in self._places.items() if viewer is page.viewer)
        person = {room: self._places[Place(place.person, dms)] for room, dms in (("dms", True), ("war-room", False))}
        return {
            "place": asdict(place),
            "people": [person.name for person in self._club.people],
            "unread": {room: len(self._unread(viewer)) for room, viewer in person.items()},
            "firstNew": str(self._shown[page.id][1]),
            "step": asdict(await self._war.step(place)),
        }

    def _room_of(self, viewer: MemberActor | UserHandle) -> ChannelHandle:
        return viewer.dm_channel if isinstance(viewer, UserHandle) else self._club.war_room

    def _messages(self, viewer: MemberActor | UserHandle) -> list[Any]:
        room = self._room_of(viewer).id
        messages = self.env.backend.messages.get(room, {}).values()
        return [message for message in messages if can_access_message(self.env, room, message, viewer, history=True)]

    def _unread(self, viewer: MemberActor | UserHandle) -> list[int]:
        read_to = self._read_to.get(self._room_of(viewer).id, 0)
        return [message.id for message in self._messages(viewer) if message.id > read_to]

    def _viewer(self, viewer_id: Any) -> MemberActor | UserHandle:
        for place, viewer in self._places.items():
            if viewer_id == f"{place.person}/{'dms' if place.dms else 'war-room'}":
                return viewer
        raise SetupError("There is no such room.")

    async def _action(self, context_id: str | None, body: Any) -> dict[str, Any]:
        token = _ROOM.set(self._room_of(self._get_page(context_id).viewer))
        try:
            return await super()._action(context_id, body)
        finally:
            _ROOM.reset(token)

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        room = self._room_of(page.viewer).id
        if arriving := page.channel_id != room or reason == "initial":
            page.channel_id, page.window_end_id = room, None
        # The page scrolls to the first new message, where simcord would scroll to a target.
        page.target_id = None
        if page is not self._python:
            _, first_new = self._shown.get(page.id, ("", None))
            if unread := self._unread(page.viewer):
                first_new, self._read_to[room], page.window_end_id = unread[0], unread[-1], None
            elif arriving:
                first_new = max((message.id for message in self._messages(page.viewer)), default=None)
            self._shown = {tab: shown for tab, shown in self._shown.items() if tab in self._pages}
            self._shown[page.id] = repr(self._messages(page.viewer)), first_new
        self._advance_presentation_time()
        super()._publish(page, reason=reason)
        # In a DM, simcord leaves a channel's mention as its number.
        war_room = self._club.war_room
        named = json.dumps(page.snapshot["messages"]).replace(f"<#{war_room.id}>", f"#{war_room.name}")
        page.snapshot["messages"] = json.loads(named)


class _Server(PreviewServer):
    preview: Rooms
    _STATIC_FILES: ClassVar[dict[str, str]] = {
        **PreviewServer._STATIC_FILES,
        "/practice.js": str(_PAGE / "practice.js"),
        "/practice.css": str(_PAGE / "practice.css"),
        "/api/guide": "",  # This table is the only way to add a route. `_static` answers it.
    }
    _STATIC_CONTENT_TYPES: ClassVar[dict[str, str]] = {
        **PreviewServer._STATIC_CONTENT_TYPES,
        str(_PAGE / "practice.css"): "text/css",
    }

    async def _index(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._index(request)
        bar = (_PAGE / "practice.html").read_text(encoding="utf-8")
        response.text = (
            (response.text or "").replace("SimCord Preview", "Warturn practice").replace("<body>", f"<body>{bar}")
        )
        return response

    async def _static(self, request: web.Request) -> Any:
        if request.path != "/api/guide":
            return await super()._static(request)
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        try:
            page = self.preview._get_page(request.headers.get("X-Simcord-Context"))
        except SetupError:
            raise web.HTTPGone from None
        return web.json_response(await self.preview.guide(page), headers=self._SECURITY_HEADERS)
