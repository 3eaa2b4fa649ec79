"""Reading the bot's own messages back. Players' text is escaped in them, so it cannot pass for these lines."""

import re
from collections.abc import Iterator

import discord

from bot.render.core.actions import Action, read_id
from bot.services.delivery.restoring import Trace

_NAME_A_WINDOW = (Action.SAY, Action.RESOLVE, Action.REOPEN, Action.OPEN)
_DIGEST = re.compile(r"^(?:-# )?(?:Dice seed hash|Record) `([0-9a-f]{64})`$", re.MULTILINE)
_ENDED = re.compile(r"<@\d+> ended the campaign")


def windows_named(message: discord.Message, *actions: Action) -> Iterator[tuple[int, int]]:
    """Yield the campaign and window of each of the message's buttons that does one of these things."""
    # discord.py leaves the attribute unset when Discord leaves the field out.
    buttons = (button for row in getattr(message, "components", ()) for button in getattr(row, "children", ()))
    for action, arguments in filter(None, (read_id(button.custom_id or "") for button in buttons)):
        if action in actions:
            yield int(arguments[0]), int(arguments[1])


def traces_in(message: discord.Message, campaign_id: int, channel_id: int, reader: int | None) -> Iterator[Trace]:
    """Yield what a message in the reader's DMs, or else in the campaign's channel, shows of that campaign."""
    for campaign, window_id in windows_named(message, *_NAME_A_WINDOW):
        if campaign == campaign_id:
            yield Trace(message.id, reader, window_id=window_id)
    if reader:
        if message.content.endswith(f" · the final report is in <#{channel_id}>"):
            yield Trace(message.id, reader, is_end=True)
    # The reply to a command can be about any campaign.
    elif message.webhook_id is None:
        text = "\n".join((message.content, *(embed.description or "" for embed in message.embeds)))
        yield from (Trace(message.id, reader, digest=digest) for digest in _DIGEST.findall(text))
        if _ENDED.match(message.content):
            yield Trace(message.id, reader, is_end=True)
