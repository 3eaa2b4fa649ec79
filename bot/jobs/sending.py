"""Sending one post, for the outbox, for replies and for the welcome DM."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Literal, TypeVar

import discord

from bot.jobs.errors import NETWORK_ERRORS, UPLOADS_LIMITED, is_final, report_if_flagged
from bot.jobs.intake import Intake
from bot.render.core.file import File
from bot.render.core.post import Post, without_files
from bot.render.core.wire import to_send
from bot.services.core.files import Files
from bot.uploads import plain_name

Reach = Literal["open", "closed", "flagged", "unknown"]
"""What sending a DM showed about the user's DMs.

"flagged" is about the bot, which Discord takes for a spammer, and not about the user.
"""

_Sent = TypeVar("_Sent")


async def send_post(
    post: Post, send: Callable[[Post], Awaitable[_Sent]], send_more: Callable[[Post], Awaitable[object]]
) -> _Sent:
    """Send a post, without its files if the server may not have any. `send_more` takes a note that does not fit."""
    try:
        return await send(post)
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED or not post.files:
            raise
    bare, *notes = without_files(post)
    sent = await send(bare)
    for note in notes:
        await send_more(note)
    return sent


async def try_dm(intake: Intake, user_id: int, post: Post) -> Reach:
    """Send a DM at once, and say what came of it."""
    try:
        channel = await intake.dm_channel(user_id)
        await channel.send(**to_send(post))
    except NETWORK_ERRORS as error:
        if report_if_flagged(error):
            return "flagged"
        return "closed" if isinstance(error, discord.Forbidden) and is_final(error) else "unknown"
    return "open"


async def with_bytes(post: Post, store: Files) -> Post:
    """Read a post's stored files. Any that have been erased are left out."""
    if not (ids := [file.stored[0] for file in post.files if file.stored]):
        return post
    loaded, files = await store.load(ids), []
    for file in post.files:
        if not file.stored:
            files.append(file)
        elif file.stored[0] in loaded:
            name, data = loaded[file.stored[0]]
            files.append(File(plain_name(f"{file.name[:25]}-{name}") if file.name else name, data))
    return replace(post, files=files, content=post.content or "-# These files have been erased." * (not files))
