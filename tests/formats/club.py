"""The simulated server that the fixtures were made in. Their databases hold its ids, so only ever add to its end."""

from datetime import UTC, datetime

import discord

from tests.table import Table

FOUNDED = datetime(2026, 2, 1, tzinfo=UTC)
ROOMS = ("lobby", "midturn", "staged", "freeform", "ended", "queued", "rebellion", "peace", "table", "fog", "umpire")


def found_club(table):
    """A table for each campaign. An id comes from the clock, so each room is made at a moment of its own."""
    rooms = {}
    for number, name in enumerate(ROOMS):
        table.skip((FOUNDED - discord.utils.utcnow()).total_seconds() + number)
        rooms[name] = room = Table(table.env, table.settings, table.seeds)
        room.ids = [room.guild.id, room.channel.id]
        for person in (room.mod, room.alice, room.bob):
            room.ids += [person.id, person.dm_channel.id]
    return rooms
