"""The real bot, with a stand-in for discord.py's HTTP clients that accepts everything at once and keeps nothing.

simcord holds every message and picture in the bot's own process, and lets only one user act at a time.
"""

import asyncio
import itertools
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from benchmarks.club import CAMPAIGNS_A_SERVER, CHANNEL, FIRST_SERVER, STRIDE, url_of
from bot.cli.run import keep_responsive
from bot.client import Warturn, create_bot
from bot.jobs.channels import PERMISSIONS
from bot.settings import Settings

_BOT = 10**12
_CHANNELS_A_SERVER = 20
_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}
Answer = tuple[asyncio.Future[float], asyncio.Future[float]]
"""When an interaction was acknowledged, and when it was answered."""
_counter = itertools.count()


def _new_id() -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_counter) % 2**22


def _user(user_id: int) -> dict[str, Any]:
    return {"id": user_id, "username": "someone", "discriminator": "0", "avatar": None, "bot": user_id == _BOT}


def _member(user_id: int) -> dict[str, Any]:
    return {"user": _user(user_id), "roles": [], "flags": 0, "permissions": "0"}


def _channel(channel_id: int) -> dict[str, Any]:
    return {"id": channel_id, "type": 0, "name": f"war-{channel_id}", "position": 0}


def _message(channel_id: int, author: int, text: str = "") -> dict[str, Any]:
    return {"id": _new_id(), "channel_id": channel_id, "author": _user(author), "content": text, "type": 0}


def _server(number: int) -> dict[str, Any]:
    first = number * CAMPAIGNS_A_SERVER
    homes = [CHANNEL + STRIDE * n for n in range(first, first + CAMPAIGNS_A_SERVER)]
    others = [_new_id() for _ in range(_CHANNELS_A_SERVER - len(homes))]
    return {
        "id": FIRST_SERVER + number,
        "name": f"Club {number}",
        "roles": [{"id": FIRST_SERVER + number, "name": "@everyone", "permissions": PERMISSIONS.value}],
        "members": [_member(_BOT)],
        "channels": [_channel(each) for each in (*homes, *others)],
    }


class StandIn(AsyncWebhookAdapter):
    def __init__(self, bot: Warturn, path: Path) -> None:
        super().__init__()
        self.bot = bot
        self.path = path
        self.posts = 0
        self.last_dm: dict[str, Any] = {}
        self._files: dict[str, bytes] = {}
        self._catching_up = asyncio.Event()
        self._awaited: dict[object, asyncio.Future[float]] = {}

    async def request(self, route: Route, *_: Any, **__: Any) -> Any:
        await asyncio.sleep(0)
        match route.method, route.path.strip("/").split("/"):
            case "GET", ["users", "@me"]:
                return _user(_BOT)
            case "GET", ["oauth2", "applications", "@me"]:
                blank = dict.fromkeys(("name", "description", "icon", "bot_public", "bot_require_code_grant"))
                return {**blank, "id": _BOT, "owner": _user(1), "verify_key": ""}
            case "PUT", ["applications", *_]:
                return []
            case "GET", ["channels", _, "messages"]:
                self._catching_up.set()
                return []
            case "GET", ["guilds", _, "members", _]:
                return _member(int(route.url.rpartition("/")[2]))
            case "POST", ["channels", _, "messages"]:
                self.posts += 1
                self._arrived(route.channel_id)
                return _message(int(route.channel_id or 0), _BOT)
            case "PATCH" | "DELETE", ["channels", _, "messages", _]:
                return _message(int(route.channel_id or 0), _BOT)
            case "POST", ["interactions", *_]:
                self._arrived(route.webhook_id)
                return {"interaction": {"id": route.webhook_id, "type": 2}}
            case _, ["webhooks", *_]:
                self._arrived(route.webhook_token)
                return _message(0, _BOT)
        raise NotImplementedError(f"The stand-in does not answer {route.key}.")

    async def query_members(self, guild: discord.Guild, **_: Any) -> list[discord.Member]:
        """Find nobody, as there is no gateway. The bot then asks for each member by a request."""
        return []

    def _arrived(self, key: object) -> None:
        if waiting := self._awaited.pop(key, None):
            waiting.set_result(time.perf_counter())

    def _expect(self, key: object) -> asyncio.Future[float]:
        return self._awaited.setdefault(key, asyncio.get_running_loop().create_future())

    def slash(self, campaign: int, user: int, name: str, /, **given: Any) -> Answer:
        """Type a command. A bytes option is a file."""
        files = {key: self._attach(value) for key, value in given.items() if isinstance(value, bytes)}
        options = [
            {"type": _OPTION_TYPES[type(value)], "name": key, "value": files[key]["id"] if key in files else value}
            for key, value in given.items()
        ]
        root, *inner = name.split()
        options = [{"type": 1, "name": inner[0], "options": options}] if inner else options
        resolved = {"attachments": {file["id"]: file for file in files.values()}}
        return self._interact(
            campaign, user, 2, {"id": 1, "type": 1, "name": root, "options": options, "resolved": resolved}
        )

    def press(self, campaign: int, user: int, custom_id: str) -> Answer:
        return self._interact(campaign, user, 3, {"component_type": 2, "custom_id": custom_id})

    def _interact(self, campaign: int, user: int, kind: int, data: dict[str, Any]) -> Answer:
        request_id = _new_id()
        event = {
            "id": request_id,
            "application_id": _BOT,
            "type": kind,
            "token": str(request_id),
            "version": 1,
            "attachment_size_limit": 10**7,
            "app_permissions": PERMISSIONS.value,
            "guild_id": FIRST_SERVER + campaign // CAMPAIGNS_A_SERVER,
            "channel": _channel(CHANNEL + STRIDE * campaign),
            "member": _member(user),
            "data": data,
        }
        self.bot._connection.parse_interaction_create(event)
        return self._expect(request_id), self._expect(str(request_id))

    def dm(self, campaign: int, user: int, text: str, file: bytes | None = None) -> asyncio.Future[float]:
        """Send a DM, and return a future for the time at which the next message to that player is posted."""
        user += STRIDE * campaign
        self.last_dm = _message(user + STRIDE // 2, user, text) | {"attachments": [self._attach(file)] if file else []}
        self.bot._connection.parse_message_create(self.last_dm)
        return self._expect(user + STRIDE // 2)

    def _attach(self, data: bytes) -> dict[str, Any]:
        name = str(_new_id())
        self._files[name] = data
        return {"id": name, "filename": "file", "size": len(data), "url": name, "proxy_url": name}

    async def download(self, url: str) -> bytes:
        return bytes(bytearray(self._files.pop(url)))

    async def sql(self, statement: str, *values: object) -> list[Any]:
        def run() -> list[Any]:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                return database.execute(statement, values).fetchall()

        return await asyncio.to_thread(run)

    async def count(self, rows: str) -> int:
        return (await self.sql(f"SELECT count(*) FROM {rows}"))[0][0]

    async def skip_catching_up(self) -> None:
        """Mark all DMs as read.

        A start reads every player's back before any turn closes, and there are none to read.
        """
        await self._catching_up.wait()
        await self.sql("UPDATE players SET catch_up_at = NULL")
        await self.sql("UPDATE campaigns SET compare_at = NULL, unchecked_since = NULL")

    async def fall_due(self, campaigns: int) -> None:
        """Set the deadlines of the first so many campaigns to now."""
        now = f"{discord.utils.utcnow():%Y-%m-%d %H:%M:%S.%f}"
        await self.sql("UPDATE windows SET deadline = ?1, due_at = ?1 WHERE id < ?2", now, campaigns * STRIDE)
        self.bot.jobs.wake()


@asynccontextmanager
async def running(path: Path, campaigns: int) -> AsyncIterator[StandIn]:
    keep_responsive()
    async with create_bot(Settings(database_url=url_of(path))) as bot:
        stand_in = StandIn(bot, path)
        bot.http.request, bot.http.get_from_cdn = stand_in.request, stand_in.download
        bot._connection.query_members = stand_in.query_members
        async_context.set(stand_in)
        await bot.login("no token")
        for number in range(-(-campaigns // CAMPAIGNS_A_SERVER)):
            bot._connection._add_guild_from_data(_server(number))
        bot._handle_ready()
        await bot.on_connect()
        await bot.on_ready()
        yield stand_in
