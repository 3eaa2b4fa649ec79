"""Armies and lobbies are worked on outside the write lock, and no change made meanwhile is lost."""

import asyncio

import pytest

from bot.rules.forces.building import Workshop
from bot.rules.forces.formations import Corps, Echelon
from bot.rules.forces.pricing import Edit
from bot.services.core.loading import game_in
from tests.club import ALICE, BOB, MOD, whole_state

pytestmark = pytest.mark.postgres


CHANNEL = 70


async def raise_army(club, owner, *names):
    armies, fixed = club.services.armies, {"tech_level": 8, "command_skill": 90, "unit_skill": 90}
    await armies.new(club.actor(owner), "Host", fixed, None)
    edits = [Edit(Workshop.add, Echelon.BRIGADE, Corps.REGULAR, name) for name in names]
    await asyncio.gather(*(armies.change(club.actor(owner), "Host", edit) for edit in edits))


async def test_two_sides_that_build_and_field_at_once_lose_no_unit(club):
    services = club.services
    await services.campaigns.create(club.actor(MOD, CHANNEL), "War", None, None)
    for side, player in enumerate((ALICE, BOB)):
        await services.seats.join(club.actor(player, CHANNEL), side)
    await asyncio.gather(raise_army(club, ALICE, "Wolves", "Bears"), raise_army(club, BOB, "Hawks", "Owls"))
    await asyncio.gather(
        *(services.armies.field(club.actor(each, CHANNEL), "Host", None, keep_officers=False) for each in (ALICE, BOB))
    )
    async with services.transactions.reading() as work:
        war = whole_state(await game_in(work, CHANNEL))
    assert [unit.name for unit in war.units.values()] == ["Wolves", "Bears", "Hawks", "Owls"]
