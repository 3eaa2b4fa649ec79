"""The pretend server: its one channel and its three people."""

from dataclasses import dataclass

import discord
from simcord import ChannelHandle, Env, MemberActor


@dataclass(frozen=True)
class Club:
    war_room: ChannelHandle
    alice: MemberActor
    bob: MemberActor
    moderator: MemberActor

    @property
    def people(self) -> tuple[MemberActor, ...]:
        return self.alice, self.bob, self.moderator


def open_club(env: Env) -> Club:
    env.backend.bot_user.name = "Warturn"
    guild = env.create_guild("Practice")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return Club(
        war_room=guild.create_text_channel("war-room"),
        alice=guild.add_member(env.create_user("Alice")),
        bob=guild.add_member(env.create_user("Bob")),
        moderator=guild.add_member(env.create_user("Moderator"), roles=[managers]),
    )
