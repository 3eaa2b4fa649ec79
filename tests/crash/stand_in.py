"""As much of Discord as a campaign played by DM needs, on loopback. It outlives the bot."""

import asyncio
import itertools
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from aiohttp import web
from discord.utils import snowflake_time, time_snowflake

BOT, GUILD = 1, 2
NONCE_WINDOW = timedelta(minutes=3)
"""Discord promises only "a few minutes"."""
_LATENCY = 0.02


@dataclass
class Message:
    id: int
    channel: int
    author: int
    content: str
    nonce: str | None = None
    attached: str = ""
    files: dict = field(default_factory=dict)
    attachments: list = field(default_factory=list)

    @property
    def at(self):
        return snowflake_time(self.id)

    def json(self):
        empty = {name: [] for name in ("embeds", "mentions", "mention_roles")}
        return empty | {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "author": _user(self.author),
            "content": self.content,
            "attachments": self.attachments,
            "type": 0,
            "edited_timestamp": None,
        }


@dataclass
class Fault:
    """How to answer the requests whose "METHOD path" holds `where`. With no status, the answer never comes."""

    where: str
    status: int | None
    body: dict = field(default_factory=dict)
    after_posting: bool = False
    spared: int = 0
    """How many of them are answered properly first."""
    hits: int = 0


def _user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None, "bot": number == BOT}


def _json(data, status=200):
    # discord.py takes a 429 without Via for a ban, and reads JSON only under exactly this content type.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class StandIn:
    """A user's DM channel has the user's id."""

    def __init__(self, clock):
        self.clock = clock
        self.channels = defaultdict(list)
        self.fault = None
        self.requests = self.sending = self.repeats_dropped = 0
        self.sockets = {}
        self.replies = []
        self.heartbeats = 0
        self._held = None
        self._last_id = 0
        self._nonces = {}
        self._sequence = itertools.count(1)

    @property
    def socket(self):
        """Shard 0's, which gets the DMs."""
        return self.sockets.get(0)

    async def open(self):
        app = web.Application(middlewares=[self._faults], client_max_size=10 << 20)
        app.router.add_get("/socket", self._gateway)
        app.router.add_get("/files/{channel}/{message}/{name}", self._download)
        app.router.add_post("/api/channels/{id}/messages", self._post)
        app.router.add_get("/api/channels/{id}/messages", self._history)
        app.router.add_patch("/api/channels/{id}/messages/{message}", self._edit)
        app.router.add_get("/api/channels/{id}", self._channel)
        app.router.add_post("/api/users/@me/channels", self._open_dm)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._acknowledge)
        app.router.add_patch("/api/webhooks/{path:.*}", self._reply)
        app.router.add_route("*", "/api/{path:.*}", self._log_in)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self._url = f"ws://127.0.0.1:{self.port}/socket"

    async def close(self):
        await self._runner.cleanup()

    def posts(self, channel):
        return [message for message in self.channels[channel] if message.author == BOT]

    async def dm(self, user, text, attach=()):
        """The bot hears it only if it is connected. Nothing is replayed."""
        message = self._add(user, user, text)
        for name, data in attach:
            message.files[name], url = data, f"http://127.0.0.1:{self.port}/files/{user}/{message.id}/{name}"
            message.attachments.append({"id": "1", "filename": name, "size": len(data), "url": url, "proxy_url": url})
        await self._dispatch("MESSAGE_CREATE", message.json())
        return message

    async def slash(self, user, channel, command, shard=0, **options):
        group, name = command.split()
        given = [
            {"name": key, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
            for key, value in options.items()
        ]
        data = {"id": "1", "type": 1, "name": group, "options": [{"type": 1, "name": name, "options": given}]}
        await self._interact(user, channel, shard, 2, data)

    async def press(self, user, channel, custom_id, shard=0):
        await self._interact(user, channel, shard, 3, {"component_type": 2, "custom_id": custom_id})

    async def _interact(self, user, channel, shard, kind, data):
        event = {
            "id": str(self._new_id()),
            "application_id": str(BOT),
            "type": kind,
            "token": "token",
            "version": 1,
            "attachment_size_limit": 10 << 20,
            "guild_id": str(GUILD),
            "channel": {"id": str(channel), "type": 0, "name": "war", "position": 0},
            "member": {"user": _user(user), "roles": [], "flags": 0, "permissions": "0"},
            "data": data,
        }
        await self._dispatch("INTERACTION_CREATE", event, shard)

    def fall_silent(self):
        """Shard 0's connection stays open, but nothing comes through it. A new connection works."""
        self._held = (self.socket, [])

    async def speak_again(self):
        socket, frames = self._held
        while frames:
            with suppress(ConnectionError):
                await socket.send_json(frames.pop(0))
        self._held = None

    async def keep_alive(self):
        """Heartbeats keep real time. Without this a skip would look like silence, and a new session wakes every job."""
        for shard in list(self.sockets):
            await self._dispatch("NOTHING", {}, shard)

    def _new_id(self):
        self._last_id = max(self._last_id + 1, time_snowflake(self.clock.now()))
        return self._last_id

    def _add(self, channel, author, *parts):
        self.channels[channel].append(message := Message(self._new_id(), channel, author, *parts))
        return message

    async def _dispatch(self, event, data, shard=0):
        if (socket := self.sockets.get(shard)) is not None:
            await self._send(socket, {"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _send(self, socket, frame):
        if self._held and self._held[0] is socket:
            self._held[1].append(frame)
            return
        with suppress(ConnectionError):
            await socket.send_json(frame)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                asked = json.loads(frame.data)
                if asked["op"] == 1:
                    self.heartbeats += 1
                    await self._send(socket, {"op": 11})
                elif asked["op"] == 2:
                    shard = asked["d"].get("shard", [0, 1])
                    self.sockets[shard[0]] = socket
                    session = {"session_id": "session", "resume_gateway_url": self._url, "shard": shard}
                    await self._dispatch("READY", {"user": _user(BOT), "guilds": [], **session}, shard[0])
                elif asked["op"] == 6:
                    await socket.send_json({"op": 9, "d": False})
        finally:
            self.sockets = {shard: other for shard, other in self.sockets.items() if other is not socket}
        return socket

    @web.middleware
    async def _faults(self, request, handler):
        self.requests += 1
        fault = self.fault
        try:
            if fault is None or fault.where not in f"{request.method} {request.path}":
                return await handler(request)
            if fault.spared:
                fault.spared -= 1
                return await handler(request)
            fault.hits += 1
            await (handler(request) if fault.after_posting else request.read())
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-request.
        if fault.status is None:
            await asyncio.Future()
        return _json({"message": "Out of order", "code": 0, **fault.body}, fault.status)

    async def _post(self, request):
        self.sending += 1
        try:
            body, files = await _read(request)
            attached = "".join(data.decode() for name, data in files.items() if name.endswith(".txt"))
            await asyncio.sleep(_LATENCY)
            nonce = str(body["nonce"])
            message = self._nonces.get(nonce) if body.get("enforce_nonce") else None
            if message and self.clock.now() - message.at < NONCE_WINDOW:
                self.repeats_dropped += 1
            else:
                message = self._add(int(request.match_info["id"]), BOT, body["content"], nonce, attached, files)
                self._nonces[nonce] = message
            await asyncio.sleep(_LATENCY)
            return _json(message.json())
        finally:
            self.sending -= 1

    async def _edit(self, request):
        body, _ = await _read(request)
        ids = request.match_info
        return _json(Message(int(ids["message"]), int(ids["id"]), BOT, body["content"]).json())

    async def _acknowledge(self, request):
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _reply(self, request):
        body, _ = await _read(request)
        self.replies.append(body["content"])
        return _json(Message(self._new_id(), 0, BOT, body["content"]).json())

    async def _history(self, request):
        after = [each for each in self.channels[int(request.match_info["id"])] if each.id > int(request.query["after"])]
        return _json([each.json() for each in reversed(after[: int(request.query["limit"])])])

    async def _download(self, request):
        ids = request.match_info
        [message] = [each for each in self.channels[int(ids["channel"])] if each.id == int(ids["message"])]
        return web.Response(body=message.files[ids["name"]])

    async def _channel(self, request):
        return _json({"id": request.match_info["id"], "type": 0, "guild_id": str(GUILD), "name": "war", "position": 0})

    async def _open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return _json({"id": str(user), "type": 1, "recipients": [_user(user)]})

    async def _log_in(self, request):
        application = {"id": str(BOT), "name": "Warturn", "description": "", "icon": None, "verify_key": ""}
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        answer = {
            "users/@me": _user(BOT),
            "oauth2/applications/@me": application
            | {"owner": _user(3), "bot_public": True, "bot_require_code_grant": False},
            f"applications/{BOT}/commands": [],
            "gateway/bot": {"url": self._url, "shards": 1, "session_start_limit": starts},
        }
        return _json(answer[request.match_info["path"]])


async def _read(request):
    """A post's JSON, and its files."""
    if request.content_type == "application/json":
        return await request.json(), {}
    parts = {part.filename or part.name: await part.read() async for part in await request.multipart()}
    return json.loads(parts.pop("payload_json")), parts
