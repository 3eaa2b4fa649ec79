"""Answering an interaction, and the one boundary where errors become answers."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial, wraps
from typing import Any, cast

import discord
from discord import Interaction, app_commands
from discord.utils import MISSING

from bot.jobs.channels import NotInvited
from bot.jobs.errors import report_if_flagged
from bot.jobs.sending import send_post, with_bytes
from bot.render import render
from bot.render.core.post import File, Post, with_note
from bot.render.core.wire import to_edit, to_send
from bot.render.drawn import drawn
from bot.rules.errors import Refusal
from bot.rules.text import storable
from bot.services import Services
from bot.services.core.actor import Actor
from bot.services.core.error_log import log_fault
from bot.services.core.notices import Notice, Said

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]

_FAULT = "Something broke on my side. Check whether that went through before you try it again."
_FLAGGED = "Discord has flagged me as spam, and refused my answer. Only my host can get that lifted."


def command(description: str, name: str = MISSING) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Make a cog's method a slash command.

    A refusal is sent as its answer, so only a fault reaches the tree's error handler.
    """

    def register(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def answering(cog: Any, interaction: Interaction, /, **options: Any) -> None:
            options = {key: storable(value) if type(value) is str else value for key, value in options.items()}
            async with handing_back(interaction):
                await handler(cog, interaction, **options)

        return app_commands.command(name=name, description=description)(answering)

    return register


def services_of(interaction: Interaction) -> Services:
    return cast(Services, cast(Any, interaction.client).services)


def actor_of(interaction: Interaction) -> Actor:
    return Actor(
        user_id=interaction.user.id,
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        request_id=interaction.id,
        sent_at=interaction.created_at,
        manages_server=interaction.guild_id is not None and interaction.permissions.manage_guild,
    )


async def privately(interaction: Interaction) -> Actor:
    """Start a new reply that only the actor sees. The defer fixes that for good."""
    await interaction.response.defer(ephemeral=_in_server(interaction), thinking=True)
    return actor_of(interaction)


async def publicly(interaction: Interaction) -> Actor:
    """Start a new reply that the whole channel sees. Nothing secret can be put in it afterwards."""
    await interaction.response.defer(thinking=True)
    interaction.extras["public"] = True
    return actor_of(interaction)


async def begin(interaction: Interaction, *, private: bool) -> Actor:
    return await (privately if private else publicly)(interaction)


async def in_place(interaction: Interaction) -> Actor:
    """Start a reply that replaces the pressed message, if only the actor can see that one."""
    host = interaction.message
    if host is None or (_in_server(interaction) and not host.flags.ephemeral):
        return await privately(interaction)
    await interaction.response.defer()
    return actor_of(interaction)


async def reply(interaction: Interaction, answer: Notice | Post | Sequence[Post]) -> None:
    if isinstance(answer, Notice):
        answer = await drawn(answer, partial(services_of(interaction).transactions.shares.run, interaction.user.id))
    first, *more = [answer] if isinstance(answer, Post) else answer
    first = await with_bytes(first, services_of(interaction).files)
    await send_post(
        first, lambda post: interaction.edit_original_response(**to_edit(post)), partial(_send_more, interaction)
    )
    await follow_up(interaction, more)


async def follow_up(interaction: Interaction, posts: Sequence[Post], *, private: bool = False) -> None:
    send = partial(_send_more, interaction, private=private)
    for post in posts:
        await send_post(await with_bytes(post, services_of(interaction).files), send, send)


async def _send_more(interaction: Interaction, post: Post, *, private: bool = False) -> None:
    private = private or (_in_server(interaction) and "public" not in interaction.extras)
    await interaction.followup.send(**to_send(post), ephemeral=private)


@asynccontextmanager
async def handing_back(interaction: Interaction, typed: str = "") -> AsyncIterator[None]:
    """Answer a refusal in the block, and send back any typed text, which would otherwise be lost with its modal."""
    try:
        yield
    except Refusal as refusal:
        await report_error(interaction, refusal)
        if typed:
            await follow_up(interaction, [Post("Here is what you typed.", files=[File("typed.txt", typed.encode())])])


async def report_error(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, Refusal):
        text = str(error)
    elif report_if_flagged(error):
        text = _FLAGGED
    else:
        log_fault(log, "answering an interaction", error)
        text = _FAULT
    answer = render(Said(text=text, refusal=True))
    if isinstance(error, NotInvited):
        # A refusal's own words are escaped, so they can make no link.
        answer = with_note(answer[0], f"<{error.link}>")
    try:
        if not interaction.response.is_done():
            await privately(interaction)
        if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
            await reply(interaction, answer)
        else:
            await follow_up(interaction, answer)
    except discord.HTTPException as lost:
        report_if_flagged(lost)
        log.warning("Could not answer an interaction: HTTP %s, code %s", lost.status, lost.code)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    await report_error(interaction, error.original if isinstance(error, app_commands.CommandInvokeError) else error)


def _in_server(interaction: Interaction) -> bool:
    return interaction.guild_id is not None
