"""Whether the bot can post in a channel, and why not."""

import discord

from bot.rules.errors import Refusal
from bot.rules.text import listed

REMOVED = "I am no longer in that server. Invite me back, and the campaign goes on."
NEEDS = "I need View Channel, Send Messages (in threads too) and Attach Files there."
_LOCKED = "The thread is locked. Someone with Manage Threads can unlock it."
UNREACHABLE = {
    10003: "The channel was deleted.",
    10004: REMOVED,
    50001: f"I cannot see the channel. {NEEDS}",
    50013: f"I lack a permission. {NEEDS}",
    50083: "The thread is archived. Write something in it to open it again.",
    160005: _LOCKED,
    160006: "The server has too many active threads. Close some of them.",
}


def _fault(channel: object, allowed: discord.Permissions) -> str | None:
    needed = {"View Channel": allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    needed["Attach Files"] = allowed.attach_files
    if lacking := [name for name, has in needed.items() if not has]:
        return f"I lack {'a permission' if len(lacking) == 1 else 'permissions'}: {listed(lacking)}."
    # An archived thread is no fault: a post opens it again.
    return _LOCKED if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads else None


async def require_usable(interaction: discord.Interaction) -> None:
    """Before a campaign is put in the interaction's channel."""
    channel = interaction.channel
    if fault := _fault(channel, interaction.app_permissions):
        raise Refusal(f"I could not run a campaign here. {fault} Ask a server admin, or use another channel.")
    if isinstance(channel, discord.Thread) and channel.is_private():
        # Permissions do not say whether the bot has been let in.
        try:
            await interaction.client.fetch_channel(channel.id)
        except discord.Forbidden:
            raise Refusal("I am not in this private thread. Mention me here to let me in, then try again.") from None


async def fault_in(client: discord.Client, guild_id: int, channel_id: int) -> str | None:
    """Raises Discord's error if it gives no clear answer."""
    guild = client.get_guild(guild_id)
    try:
        # Archived threads are not in the cache, so only Discord can say that a channel is gone.
        channel = (guild and guild.get_channel_or_thread(channel_id)) or await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden) as error:
        return REMOVED if guild is None else UNREACHABLE.get(error.code, NEEDS)
    if guild is None or guild.me is None or isinstance(channel, discord.abc.PrivateChannel):
        return None
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return UNREACHABLE[10003]
    return _fault(channel, channel.permissions_for(guild.me))
