"""Making a live post's messages say something new, with a request only for each one that differs."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.jobs.errors import UNKNOWN_MESSAGE
from bot.jobs.sending import send_post
from bot.render.core.post import Post
from bot.render.core.wire import to_edit
from bot.services.delivery.edits import Revision, Shown


async def revise(
    channel: discord.PartialMessageable,
    revision: Revision,
    chunks: Sequence[Post],
    post: Callable[[int, Post], Awaitable[int]],
    note: Callable[[Sequence[Shown]], Awaitable[None]],
) -> None:
    """Edit, post and delete messages until they are these chunks. Each step is noted, so a retry goes on from it."""
    shown = list(revision.shown)
    for number, chunk in enumerate(chunks):
        old = shown[number] if number < len(shown) else None
        new = Shown(old.id if old else 0, *_digests(chunk))
        if new == old:
            continue
        if old is None or not await _edited(channel.get_partial_message(old.id), chunk, new.files == old.files):
            if old and revision.is_last:
                continue
            new = new._replace(id=await post(number, chunk))
        shown[number : number + 1] = [new]
        await note(shown)
    while len(shown) > len(chunks):
        with suppress(discord.NotFound):
            await channel.get_partial_message(shown.pop().id).delete()
        await note(shown)


def _digests(chunk: Post) -> tuple[str, str]:
    files = hashlib.sha256(b"".join(file.name.encode() + file.data for file in chunk.files))
    return hashlib.sha256(repr((chunk.content, chunk.rows)).encode()).hexdigest(), files.hexdigest()


async def _edited(message: discord.PartialMessage, chunk: Post, same_files: bool) -> bool:
    """Edit a message, and say whether it was still there."""

    async def edit(post: Post) -> None:
        arguments = to_edit(post)
        if same_files:
            del arguments["attachments"]
        await message.edit(**arguments)

    async def leave_out(_note: Post) -> None:
        """Drop a note that does not fit, because each edit would post it again."""

    try:
        await send_post(chunk, edit, leave_out)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return False
    return True
