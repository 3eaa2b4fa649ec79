"""A group at play: the real bot in a simulated server. Few other tests know simcord."""

import copy
import hashlib
import itertools
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

import discord
import simcord

from bot.client import create_bot
from bot.settings import Settings
from tests import settling, shortcuts
from tests.databases import copy_migrated, fresh_database

settling.install()

MINUTE, HOUR = 60, 3600


def seeds(name="test"):
    counter = itertools.count()
    return lambda: hashlib.sha256(f"{name}/{next(counter)}".encode()).digest()


def components(message):
    """A message's buttons and menus, as Discord's JSON."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [component for row in rows for component in row["components"]]


def labels(message):
    return [component["label"] for component in components(message) if "label" in component]


def options(message):
    return [option for component in components(message) for option in component.get("options", ())]


def messages_in(channel, **whose):
    """A channel's messages. The content of each is all of its text, with any that goes on in an embed."""
    messages = channel.history(**whose)
    for message in messages:
        message.content = "\n".join((message.content, *(embed.description for embed in message.embeds)))
    return messages


async def files(message):
    return {attachment.filename: await attachment.read() for attachment in message.attachments}


@dataclass
class Reply:
    """How the bot answered a command or a press."""

    result: object
    host: object = None

    def __post_init__(self):
        assert self.result.acknowledged, "the bot never answered"

    @property
    def message(self):
        return self.result.response or self.host

    @property
    def messages(self):
        return [message for message in (self.message, *self.result.followups) if message]

    @property
    def text(self):
        return "\n".join(message.content for message in self.messages)

    @property
    def private(self):
        return all(message.ephemeral for message in self.messages)


@dataclass
class Person:
    table: "Table"
    member: object

    @property
    def id(self):
        return self.member.id

    @property
    def mention(self):
        return self.member.mention

    @property
    def dm_channel(self):
        return self.member.user.dm_channel

    @property
    def dms(self):
        """What the bot has sent them by DM."""
        return [message for message in messages_in(self.dm_channel) if message.author.bot]

    async def slash(self, command, /, channel=None, **given):
        return Reply(await self.member.slash(channel or self.table.channel, command, **given))

    async def slash_in_dm(self, command, /, **given):
        return Reply(await self.member.user.slash(command, **given))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(self.table.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    async def send(self, text="", attach=()):
        stored = self.table.env.backend.store_attachments(self.dm_channel.id, list(attach))
        return await self.member.user.send_dm(text, attachments=stored)

    async def dm(self, text="", attach=()):
        """Send a DM, and return all that the bot sends back."""
        before = len(self.dms)
        await self.send(text, attach)
        return self.dms_since(before)

    async def edit(self, message, text):
        before = len(self.dms)
        await self.member.user.edit(message, text)
        return self.dms_since(before)

    def dms_since(self, count):
        return "\n".join(message.content for message in self.dms[count:])

    def _hand(self, message):
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return self.member.user if channel_id == self.dm_channel.id else self.member

    async def press(self, where, label):
        message = _holding(where, lambda message: label in labels(message))
        return Reply(await self._hand(message).click(message, label=label), message)

    async def pick(self, where, *wanted):
        """Choose menu options by their labels."""
        message = _holding(where, options)
        menu = next(each for each in components(message) if wanted[0] in [o["label"] for o in each.get("options", ())])
        values = [option["value"] for option in menu["options"] if option["label"] in wanted]
        assert len(values) == len(wanted)
        return Reply(await self._hand(message).select(message, values, custom_id=menu["custom_id"]), message)

    async def fill_in(self, opened, text):
        return Reply(await self._hand(opened.host).submit_modal(opened.result, {"text": text}), opened.host)

    async def fill_in_form(self, opened, **boxes):
        return Reply(await self._hand(opened.host).submit_modal(opened.result, boxes), opened.host)

    def close_dms(self):
        self.table.fail("POST", f"/channels/{self.dm_channel.id}/messages", 403, 50007)


def _holding(where, wanted):
    messages = where.messages if isinstance(where, Reply) else where if isinstance(where, list) else [where]
    return next(message for message in reversed(messages) if wanted(message))


@dataclass
class Table:
    env: object
    settings: Settings
    seeds: object
    threads: bool = False

    def __post_init__(self):
        self.guild = self.env.create_guild("Club")
        self.channel = self.guild.create_text_channel("war")
        self.mod, self.alice, self.bob, self.spectator = map(self.person, ("mod", "alice", "bob", "spectator"))

    def person(self, name, **membership):
        return Person(self, self.guild.add_member(self.env.create_user(name), **membership))

    @property
    def bot(self):
        return self.env.bot

    def posts(self, channel=None):
        """What everyone in the channel can see."""
        return [message for message in messages_in(channel or self.channel) if not message.flags.ephemeral]

    def text(self, channel=None):
        return "\n".join(message.content for message in self.posts(channel))

    def reports(self, channel=None):
        """Each report. One that takes several posts is given as its last, with the text of them all."""
        posts = self.posts(channel)
        starts = [
            index for index, post in enumerate(posts) if post.content.startswith("## Turn") and ":" in _title(post)
        ]
        return [_whole_report(posts[start:]) for start in starts]

    async def start(self, channel=None, name="Kessar", sides=("Crown", "League"), players=None, **given):
        """Create a campaign, seat Alice and Bob, and open turn 1."""
        created = await self.mod.slash("campaign create", channel, name=name, **given)
        assert "You are the moderator" in created.text, created.text
        # The posts wait meanwhile, as they do in a backlog, and so the lobby is edited once and not three times.
        transactions = self.bot.services.transactions
        transactions.reports_wait_until = transactions.clock() + timedelta(minutes=1)
        for player, side in zip(players or (self.alice, self.bob), sides, strict=True):
            await player.slash("campaign join", channel, side=side)
        transactions.reports_wait_until = None
        assert "has started" in (await self.mod.slash("campaign start", channel)).text
        return self

    async def seat(self, side, person, *, let_in_by=None):
        """The moderator invites someone, who accepts. With `let_in_by`, they join that player as a teammate."""
        await self.mod.slash("mod seat", side=side, player=person.member, teammate=bool(let_in_by))
        accepted = await person.press(self.posts(), "Accept")
        return await let_in_by.press(self.posts(), "Let them in") if let_in_by else accepted

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def gateway(self, event):
        """The connection's own events: connect, disconnect, resumed."""
        with self.env._bot_scope():
            self.bot.dispatch(event)
        await self.env.settle()

    def fail(self, method, path, status, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def stop_failing(self):
        self.env.backend.faults.clear()

    async def restart(self):
        old = self.bot
        with shortcuts.taken(self.env, self.settings, threads=self.threads):
            await self.env.restart_bot(create_bot(self.settings, self.seeds))
        await old.services.close()

    @asynccontextmanager
    async def bot_down(self):
        """Nothing inside reaches the bot, which starts afresh afterwards."""
        await self.env.settle()
        await self.env._detach_bot()
        yield
        await self.restart()

    def skip(self, seconds):
        """Move Discord's clock without running anything."""
        self.env.backend.advance_clock(seconds)


def manager(table):
    """Add a member who has Manage Server."""
    role = table.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    return table.person("admin", roles=[role])


def _whole_report(posts):
    last = next((index for index, post in enumerate(posts) if "Record `" in post.content), 0)
    whole = copy.copy(posts[last])
    whole.content = "\n".join(post.content for post in posts[: last + 1])
    return whole


def _title(post):
    return post.content.split("\n")[0]


@asynccontextmanager
async def open_table(folder, seed="test", *, threads=False):
    async with fresh_database(folder) as url:
        copy_migrated(url)
        # Polling would make each simulated day tens of thousands of queries.
        async with table_with(Settings(database_url=url, poll_seconds=HOUR), seed, threads=threads) as table:
            yield table


@asynccontextmanager
async def table_with(settings, seed="test", *, threads=False):
    source = seeds(seed)
    env = simcord.Env(create_bot(settings, source), settle_timeout=30)
    with shortcuts.taken(env, settings, threads=threads):
        await env.start()
    clock = env.time_context()
    clock.__enter__()
    try:
        yield Table(env, settings, source, threads)
    finally:
        await env.shutdown()
        await env.bot.services.close()
        # pytest-asyncio tears a fixture down in another context, where the clock's token cannot be reset.
        with suppress(ValueError):
            clock.__exit__(None, None, None)
    env.raise_errors()
