"""Checking whether the bot can post in a channel, and saying why not."""

import discord

from bot.jobs.errors import is_final
from bot.rules.errors import Refusal
from bot.rules.text import listed

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)
REMOVED = "I am no longer in that server. Invite me back, and the campaign goes on."
NEEDS = "I need View Channel, Send Messages (in threads too) and Attach Files there, and Connect in a voice channel."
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


class NotInvited(Refusal):
    """The refusal for a server that has the slash commands without the bot, as the portal's Add App can leave it."""

    def __init__(self, link: str) -> None:
        super().__init__(
            "This server has my commands, but I am not a member of it, so I cannot post here. "
            "Someone with Manage Server can invite me with this link. Then try again."
        )
        self.link = link


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def _fault(channel: object, allowed: discord.Permissions) -> str | None:
    needed = {"View Channel": allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    needed["Attach Files"] = allowed.attach_files
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = allowed.connect
    if lacking := [name for name, has in needed.items() if not has]:
        return f"I lack {'a permission' if len(lacking) == 1 else 'permissions'}: {listed(lacking)}."
    # An archived thread is no fault: a post opens it again.
    return _LOCKED if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads else None


async def require_usable(interaction: discord.Interaction) -> None:
    """Refuse to put a campaign in the interaction's channel if the bot could not post there."""
    channel = interaction.channel
    if interaction.guild_id and interaction.client.get_guild(interaction.guild_id) is None:
        raise NotInvited(invite_link(interaction.client))
    if fault := _fault(channel, interaction.app_permissions):
        raise Refusal(f"I could not run a campaign here. {fault} Ask a server admin, or use another channel.")
    if isinstance(channel, discord.Thread) and channel.is_private():
        # Permissions do not say whether the bot has been let in.
        try:
            await interaction.client.fetch_channel(channel.id)
        except discord.Forbidden as error:
            if not is_final(error):
                raise Refusal("Discord did not let me look at this thread just now. Try again in a minute.") from None
            raise Refusal("I am not in this private thread. Mention me here to let me in, then try again.") from None


async def is_thread(client: discord.Client, channel_id: int) -> bool:
    return isinstance(client.get_channel(channel_id) or await client.fetch_channel(channel_id), discord.Thread)


def may_embed(client: discord.Client, channel_id: int) -> bool:
    """Say whether the bot is known to be allowed an embed. Without Embed Links, Discord would drop it unannounced."""
    channel = client.get_channel(channel_id)
    if channel is None or isinstance(channel, discord.abc.PrivateChannel) or channel.guild.me is None:
        return False
    is_orphan = isinstance(channel, discord.Thread) and channel.parent is None
    return not is_orphan and channel.permissions_for(channel.guild.me).embed_links


async def fault_in(client: discord.Client, guild_id: int, channel_id: int) -> str | None:
    """Say why the bot cannot post in a channel, or return None. Raise Discord's error if it gives no clear answer."""
    guild = client.get_guild(guild_id)
    try:
        # Archived threads are not in the cache, so only Discord can say that a channel is gone.
        channel = (guild and guild.get_channel_or_thread(channel_id)) or await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden) as error:
        if not is_final(error):
            raise
        return REMOVED if guild is None else UNREACHABLE.get(error.code, NEEDS)
    if guild is None or guild.me is None or isinstance(channel, discord.abc.PrivateChannel):
        return None
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return UNREACHABLE[10003]
    return _fault(channel, channel.permissions_for(guild.me))
