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
from bot.client import Warturn, create_bot
from bot.jobs.channels import PERMISSIONS
from bot.settings import Settings

_BOT = 10**12
_CHANNELS_A_SERVER = 20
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
            case "POST", ["interactions", *_]:
                self._arrived(route.webhook_id)
                return {"interaction": {"id": route.webhook_id, "type": 2}}
            case _, ["webhooks", *_]:
                self._arrived(route.webhook_token)
                return _message(0, _BOT)
        raise NotImplementedError(f"The stand-in does not answer {route.key}.")

    def _arrived(self, key: object) -> None:
        if waiting := self._awaited.pop(key, None):
            waiting.set_result(time.perf_counter())

    def _expect(self, key: object) -> asyncio.Future[float]:
        return self._awaited.setdefault(key, asyncio.get_running_loop().create_future())

    def slash(self, campaign: int, user: int, subcommand: str) -> tuple[asyncio.Future[float], asyncio.Future[float]]:
        """Type /campaign `subcommand`. Returns when it was acknowledged, and when it was answered."""
        request_id, options = _new_id(), [{"type": 1, "name": subcommand}]
        event = {
            "id": request_id,
            "application_id": _BOT,
            "type": 2,
            "token": str(request_id),
            "version": 1,
            "attachment_size_limit": 10**7,
            "guild_id": FIRST_SERVER + campaign // CAMPAIGNS_A_SERVER,
            "channel": _channel(CHANNEL + STRIDE * campaign),
            "member": _member(user + STRIDE * campaign),
            "data": {"id": 1, "type": 1, "name": "campaign", "options": options},
        }
        self.bot._connection.parse_interaction_create(event)
        return self._expect(request_id), self._expect(str(request_id))

    def dm(self, campaign: int, user: int, text: str) -> asyncio.Future[float]:
        """Send orders. Returns when the next message to that player was posted."""
        user += STRIDE * campaign
        self.bot._connection.parse_message_create(_message(user + STRIDE // 2, user, text))
        return self._expect(user + STRIDE // 2)

    async def sql(self, statement: str, *values: object) -> list[Any]:
        def run() -> list[Any]:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                return database.execute(statement, values).fetchall()

        return await asyncio.to_thread(run)

    async def count(self, rows: str) -> int:
        return (await self.sql(f"SELECT count(*) FROM {rows}"))[0][0]

    async def skip_catching_up(self) -> None:
        """A start reads every player's DMs back before any turn closes. There are none to read."""
        await self._catching_up.wait()
        await self.sql("UPDATE players SET catch_up_at = NULL")

    async def fall_due(self, campaigns: int) -> None:
        """The deadline of the first so many campaigns is now."""
        now = f"{discord.utils.utcnow():%Y-%m-%d %H:%M:%S.%f}"
        await self.sql("UPDATE windows SET deadline = ?1, due_at = ?1 WHERE id < ?2", now, campaigns * STRIDE)
        self.bot.jobs.wake()


@asynccontextmanager
async def running(path: Path, campaigns: int) -> AsyncIterator[StandIn]:
    async with create_bot(Settings(database_url=url_of(path))) as bot:
        stand_in = StandIn(bot, path)
        bot.http.request = stand_in.request
        async_context.set(stand_in)
        await bot.login("no token")
        for number in range(-(-campaigns // CAMPAIGNS_A_SERVER)):
            bot._connection._add_guild_from_data(_server(number))
        bot._handle_ready()
        await bot.on_connect()
        await bot.on_ready()
        yield stand_in
